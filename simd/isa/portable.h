// The vector layer in plain C, lane by lane, for any CPU. See vector.h.
#ifndef ZM_SIMD_ISA_PORTABLE_H
#define ZM_SIMD_ISA_PORTABLE_H

#include <sleef.h>

#define LIBM(name) BY_WIDTH(name##f, name)

// SLEEF's `purecfma` functions would match the other back ends' bits, but crash without FMA.
#define SLEEF_NAME(name, ulp)                                                                      \
    BY_WIDTH(Sleef_cinz_##name##f1_##ulp##purec, Sleef_cinz_##name##d1_##ulp##purec)
#define V_SLEEF1(name, ulp, x) sleef_of_lanes(SLEEF_NAME(name, ulp), x)
#define V_SLEEF2(name, ulp, x, y) sleef_of_pairs(SLEEF_NAME(name, ulp), x, y)

#define V_HAS_FMA 0

enum { V_CASTS_INTEGERS = true };

// Out of line, since eight copies in each stage would buy nothing but build time.
#define OUT_OF_LINE static __attribute__((noinline, unused))

OUT_OF_LINE vfloat each_lane(lane_float (*function)(lane_float), vfloat x) {
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = function(x[lane]);
    return x;
}

// SLEEF 3.5 declares its results const, so its functions have types of their own.
OUT_OF_LINE vfloat sleef_of_lanes(__typeof__(SLEEF_NAME(exp, u10)) *function, vfloat x) {
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = function(x[lane]);
    return x;
}

OUT_OF_LINE vfloat sleef_of_pairs(__typeof__(SLEEF_NAME(pow, u10)) *function, vfloat x, vfloat y) {
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = function(x[lane], y[lane]);
    return x;
}

OUT_OF_LINE vfloat v_fma(vfloat a, vfloat b, vfloat c) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = LIBM(fma)(a[lane], b[lane], c[lane]);
    return a;
}

ALWAYS_INLINE vfloat v_sqrt(vfloat x) {
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = LIBM(sqrt)(x[lane]);
    return x;
}

ALWAYS_INLINE vfloat v_floor(vfloat x) { return each_lane(LIBM(floor), x); }
ALWAYS_INLINE vfloat v_ceil(vfloat x) { return each_lane(LIBM(ceil), x); }
ALWAYS_INLINE vfloat v_trunc(vfloat x) { return each_lane(LIBM(trunc), x); }
ALWAYS_INLINE vfloat v_rint(vfloat x) { return each_lane(LIBM(rint), x); }

// Equal operands differ at most in the sign of a zero; a mask of ones is a NaN.
ALWAYS_INLINE vfloat v_minimum(vfloat a, vfloat b) {
    return (vfloat)(((vint)a & (a <= b)) | ((vint)b & (b <= a)) | v_isnan(a) | v_isnan(b));
}

ALWAYS_INLINE vfloat v_maximum(vfloat a, vfloat b) { return -v_minimum(-a, -b); }
ALWAYS_INLINE vfloat v_at_least(lane_float low, vfloat x) { return v_maximum(v_splat(low), x); }
ALWAYS_INLINE vfloat v_at_most(lane_float high, vfloat x) { return v_minimum(v_splat(high), x); }
ALWAYS_INLINE vint v_min_int(vint a, vint b) { return v_select_int(a < b, a, b); }
ALWAYS_INLINE vint v_max_int(vint a, vint b) { return v_select_int(a > b, a, b); }
ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) { return v_select_uint(a < b, a, b); }
ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) { return v_select_uint(a > b, a, b); }

ALWAYS_INLINE vuint v_min_narrow(vuint a, vuint b, size_t size) {
    return v_select_uint(size == 1 ? (vint)((vu8)a < (vu8)b) : (vint)((vu16)a < (vu16)b), a, b);
}

ALWAYS_INLINE vuint v_max_narrow(vuint a, vuint b, size_t size) {
    return a ^ b ^ v_min_narrow(a, b, size);
}

ALWAYS_INLINE vuint v_multiply_halves(vuint a, vuint b) {
    typedef uint64_t products __attribute__((vector_size(VECTOR_BYTES)));
    return (vuint)(((products)a & UINT32_MAX) * ((products)b & UINT32_MAX));
}

ALWAYS_INLINE uint64_t v_bits(vint mask) {
    uint64_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint64_t)mask[lane] & (uint64_t)1 << lane;
    return bits;
}

ALWAYS_INLINE bool v_any(vint mask) { return v_bits(mask) != 0; }

ALWAYS_INLINE vuint v_exchange(vuint v, int bytes) {
    const int step = bytes / LANE_BYTES;
#if LANE_BITS == 32
    return (vuint){v[step], v[1 ^ step], v[2 ^ step], v[3 ^ step]};
#else
    return (vuint){v[step], v[1 ^ step]};
#endif
}

ALWAYS_INLINE vuint zip_from(size_t start, vuint a, vuint b, size_t size) {
    char out[VECTOR_BYTES];
    for (size_t at = 0; at < VECTOR_BYTES / 2; at += size) {
        memcpy(out + 2 * at, (const char *)&a + start + at, size);
        memcpy(out + 2 * at + size, (const char *)&b + start + at, size);
    }
    return v_load(out);
}

ALWAYS_INLINE vuint v_zip_low(vuint a, vuint b, size_t size) { return zip_from(0, a, b, size); }
ALWAYS_INLINE vuint v_zip_high(vuint a, vuint b, size_t size) { return zip_from(8, a, b, size); }

#if LANE_BITS == 32

ALWAYS_INLINE vuint v_widen_u8(vbytes v) { return __builtin_convertvector(v, vuint); }
ALWAYS_INLINE vuint v_widen_u16(vhalves v) { return __builtin_convertvector(v, vuint); }
ALWAYS_INLINE vuint v_widen_i8(vbytes v) { return (vuint)((vint)(v_widen_u8(v) << 24) >> 24); }
ALWAYS_INLINE vuint v_widen_i16(vhalves v) { return (vuint)((vint)(v_widen_u16(v) << 16) >> 16); }
ALWAYS_INLINE vbytes v_narrow_8(vuint v) { return __builtin_convertvector(v, vbytes); }
ALWAYS_INLINE vhalves v_narrow_16(vuint v) { return __builtin_convertvector(v, vhalves); }

// Shifted into a float's fields, an f16 is 2^112 times too small, whether subnormal or not.
ALWAYS_INLINE vuint v_widen_f16(vhalves v) {
    const vuint half = v_widen_u16(v);
    const vfloat finite = (vfloat)((half & 0x7FFF) << 13) * 0x1p112F;
    return (vuint)finite | ((vuint)(finite >= 0x1p16F) & 0x7F800000) | (half & 0x8000) << 16;
}

// Adding and removing 2^13 times the value's binade rounds it to f16's precision.
ALWAYS_INLINE vhalves v_narrow_f16(vuint v) {
    const vfloat x = v_select(v_abs((vfloat)v) < 0x1p16F, v_abs((vfloat)v), v_splat(0x1p16F));
    const vfloat binade = (vfloat)v_max_int((vint)x & 0x7F800000, (vint)v_splat(0x1p-14F));
    const vfloat rounded = (x + binade * 0x1p13F) - binade * 0x1p13F;
    const vuint magnitude = (vuint)(rounded * 0x1p-112F) >> 13;
    return v_narrow_16(magnitude | ((vuint)v_isnan((vfloat)v) & 0x200) | (v >> 16 & 0x8000));
}

#endif

/// The type of a vector of two elements.
#define TWO(element) element __attribute__((vector_size(2 * sizeof(element))))

ALWAYS_INLINE vuint v_widen_i32(vhalves v) {
    return (vuint) __builtin_convertvector((TWO(int32_t))v, TWO(int64_t));
}

ALWAYS_INLINE vuint v_widen_u32(vhalves v) {
    return (vuint) __builtin_convertvector((TWO(uint32_t))v, TWO(uint64_t));
}

ALWAYS_INLINE vuint v_widen_f32(vhalves v) {
    return (vuint) __builtin_convertvector((TWO(float))v, TWO(double));
}

#if LANE_BITS == 32

ALWAYS_INLINE vuint v_narrow_64(vuint low, vuint high) {
    const TWO(uint64_t) a = (TWO(uint64_t))low, b = (TWO(uint64_t))high;
    return (vuint){(uint32_t)a[0], (uint32_t)a[1], (uint32_t)b[0], (uint32_t)b[1]};
}

ALWAYS_INLINE vuint v_narrow_f64(vuint low, vuint high) {
    const TWO(double) a = (TWO(double))low, b = (TWO(double))high;
    return (vuint)(vfloat){(float)a[0], (float)a[1], (float)b[0], (float)b[1]};
}

#endif

#include "plain_memory.h"

#endif
