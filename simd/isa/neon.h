// The vector layer on AArch64's NEON. See vector.h.
#ifndef ZM_SIMD_ISA_NEON_H
#define ZM_SIMD_ISA_NEON_H

#include <arm_neon.h>

#define FLOAT_OP(name) BY_WIDTH(name##q_f32, name##q_f64)

#define SLEEF_NAME(name, ulp)                                                                      \
    BY_WIDTH(Sleef_finz_##name##f4_##ulp##advsimd, Sleef_finz_##name##d2_##ulp##advsimd)
#define V_SLEEF1(name, ulp, x) SLEEF_NAME(name, ulp)(x)
#define V_SLEEF2(name, ulp, x, y) SLEEF_NAME(name, ulp)(x, y)

#define V_HAS_FMA 1

enum { V_CASTS_INTEGERS = true };

ALWAYS_INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) { return FLOAT_OP(vfma)(c, a, b); }
ALWAYS_INLINE vfloat v_sqrt(vfloat x) { return FLOAT_OP(vsqrt)(x); }
ALWAYS_INLINE vfloat v_floor(vfloat x) { return FLOAT_OP(vrndm)(x); }
ALWAYS_INLINE vfloat v_ceil(vfloat x) { return FLOAT_OP(vrndp)(x); }
ALWAYS_INLINE vfloat v_trunc(vfloat x) { return FLOAT_OP(vrnd)(x); }
ALWAYS_INLINE vfloat v_rint(vfloat x) { return FLOAT_OP(vrndn)(x); }
ALWAYS_INLINE vfloat v_minimum(vfloat a, vfloat b) { return FLOAT_OP(vmin)(a, b); }
ALWAYS_INLINE vfloat v_maximum(vfloat a, vfloat b) { return FLOAT_OP(vmax)(a, b); }
ALWAYS_INLINE vfloat v_at_least(lane_float low, vfloat x) { return v_maximum(v_splat(low), x); }
ALWAYS_INLINE vfloat v_at_most(lane_float high, vfloat x) { return v_minimum(v_splat(high), x); }

ALWAYS_INLINE vint v_min_int(vint a, vint b) {
    return BY_WIDTH(vminq_s32(a, b), v_select_int(a < b, a, b));
}

ALWAYS_INLINE vint v_max_int(vint a, vint b) {
    return BY_WIDTH(vmaxq_s32(a, b), v_select_int(a > b, a, b));
}

ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) {
    return BY_WIDTH(vminq_u32(a, b), v_select_uint(a < b, a, b));
}

ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) {
    return BY_WIDTH(vmaxq_u32(a, b), v_select_uint(a > b, a, b));
}

ALWAYS_INLINE vuint v_min_narrow(vuint a, vuint b, size_t size) {
    return size == 1 ? (vuint)vminq_u8((uint8x16_t)a, (uint8x16_t)b)
                     : (vuint)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE vuint v_max_narrow(vuint a, vuint b, size_t size) {
    return size == 1 ? (vuint)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b)
                     : (vuint)vmaxq_u16((uint16x8_t)a, (uint16x8_t)b);
}

ALWAYS_INLINE vuint v_multiply_halves(vuint a, vuint b) {
    return (vuint)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
}

ALWAYS_INLINE bool v_any(vint mask) { return vmaxvq_u32((uint32x4_t)mask) != 0; }

ALWAYS_INLINE uint64_t v_bits(vint mask) {
    return BY_WIDTH(vaddvq_u32((vuint)mask & ((vuint){1, 2, 4, 8})),
                    vaddvq_u64((vuint)mask & ((vuint){1, 2})));
}

ALWAYS_INLINE vuint v_exchange(vuint v, int bytes) {
    const uint32x4_t x = (uint32x4_t)v;
    return (vuint)(bytes == 8 ? vextq_u32(x, x, 2) : vrev64q_u32(x));
}

ALWAYS_INLINE vuint v_zip_low(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
    case 2: return (vuint)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b);
    case 4: return (vuint)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b);
    default: return (vuint)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
    }
}

ALWAYS_INLINE vuint v_zip_high(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
    case 2: return (vuint)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b);
    case 4: return (vuint)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b);
    default: return (vuint)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
    }
}

ALWAYS_INLINE vuint v_widen_u16(vhalves v) { return (vuint)vmovl_u16((uint16x4_t)v); }
ALWAYS_INLINE vuint v_widen_i16(vhalves v) { return (vuint)vmovl_s16((int16x4_t)v); }
ALWAYS_INLINE vuint v_widen_f16(vhalves v) { return (vuint)vcvt_f32_f16((float16x4_t)v); }

ALWAYS_INLINE vuint v_widen_u8(vbytes v) {
    return v_widen_u16((vhalves)vget_low_u16(vmovl_u8((uint8x8_t)vdup_n_u32((uint32_t)v))));
}

ALWAYS_INLINE vuint v_widen_i8(vbytes v) {
    return v_widen_i16((vhalves)vget_low_s16(vmovl_s8((int8x8_t)vdup_n_u32((uint32_t)v))));
}

ALWAYS_INLINE vhalves v_narrow_16(vuint v) { return (vhalves)vmovn_u32((uint32x4_t)v); }
ALWAYS_INLINE vhalves v_narrow_f16(vuint v) { return (vhalves)vcvt_f16_f32((float32x4_t)v); }

ALWAYS_INLINE vbytes v_narrow_8(vuint v) {
    const uint16x4_t halves = (uint16x4_t)v_narrow_16(v);
    return (vbytes)vget_lane_u32((uint32x2_t)vmovn_u16(vcombine_u16(halves, halves)), 0);
}

ALWAYS_INLINE vuint v_widen_i32(vhalves v) { return (vuint)vmovl_s32((int32x2_t)v); }
ALWAYS_INLINE vuint v_widen_u32(vhalves v) { return (vuint)vmovl_u32((uint32x2_t)v); }
ALWAYS_INLINE vuint v_widen_f32(vhalves v) { return (vuint)vcvt_f64_f32((float32x2_t)v); }

ALWAYS_INLINE vuint v_narrow_64(vuint low, vuint high) {
    return (vuint)vmovn_high_u64(vmovn_u64((uint64x2_t)low), (uint64x2_t)high);
}

ALWAYS_INLINE vuint v_narrow_f64(vuint low, vuint high) {
    return (vuint)vcvt_high_f32_f64(vcvt_f32_f64((float64x2_t)low), (float64x2_t)high);
}

#include "plain_exponent.h"
#include "plain_memory.h"

#endif
