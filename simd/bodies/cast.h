// Bodies of the casts within one lane width.
#ifndef ZM_SIMD_BODIES_CAST_H
#define ZM_SIMD_BODIES_CAST_H

#include "simd/vector.h"

#if LANE_BITS == 64

// For an ISA with no casts of 64-bit integers. Each half becomes the low bits of a power of two;
// taking the powers away is exact, so only the last addition rounds.
static inline vfloat float_of_halves(vuint a, lane_float bias) {
    const vfloat high = (vfloat)(a >> 32 | (vuint)v_splat(0x1p84));
    const vfloat low = (vfloat)((a & UINT32_MAX) | (vuint)v_splat(0x1p52));
    return (high - (0x1p84 + 0x1p52 + bias)) + low;
}

static inline vuint truncated_magnitude(vfloat a) {
    const vuint significand = (vuint)a << 11 | SIGN_BIT;
    const vuint shift = 1023 + 63 - ((vuint)v_abs(a) >> 52);
    return (significand >> (shift & 63)) & (vuint)((vint)shift < 64);
}

/// Replaces the `dropped` bits by whether any was set, which is all that later rounding needs.
static inline vuint sticky(vuint a, lane_uint dropped) {
    return (a | ((a & dropped) + dropped)) & ~dropped;
}

// 13 bits stay: two more than f16 keeps, and few enough for f32 to hold a subnormal bf16 exactly.
static inline vuint round_odd_float(vfloat a) { return sticky((vuint)a, ((lane_uint)1 << 40) - 1); }

static inline vuint round_odd_uint(vuint a) {
    return v_select_uint(a >> 53 == 0, a, sticky(a, 0x7FF));
}

static inline vuint round_odd_int(vint a) {
    const vint exact = ((vuint)a + ((lane_uint)1 << 53)) >> 54 == 0;
    return v_select_uint(exact, (vuint)a, sticky((vuint)a, 0x7FF));
}

#else

static inline vuint round_f16_float(vfloat a) { return v_widen_f16(v_narrow_f16((vuint)a)); }

/// The nearest bf16 in the upper half, and anything in the lower.
static inline vuint rounded_to_bf16(vuint a) {
    const vuint nearest_even = a + 0x7FFF + (a >> 16 & 1);
    return v_select_uint(v_isnan((vfloat)a), (vuint)v_splat(NAN), nearest_even);
}

static inline vuint round_bf16_float(vfloat a) { return rounded_to_bf16((vuint)a) & 0xFFFF0000; }

#endif

static inline vfloat to_float_int(vint a) {
#if LANE_BITS == 64
    if (!V_CASTS_INTEGERS)
        return float_of_halves((vuint)a ^ SIGN_BIT, 0x1p63);
#endif
    return __builtin_convertvector(a, vfloat);
}

static inline vfloat to_float_uint(vuint a) {
#if LANE_BITS == 64
    if (!V_CASTS_INTEGERS)
        return float_of_halves(a, 0);
#endif
    return __builtin_convertvector(a, vfloat);
}

/// Truncates a value that is in the range of a signed lane.
static inline vuint truncated(vfloat a) {
#if LANE_BITS == 64
    if (!V_CASTS_INTEGERS)
        return (truncated_magnitude(a) ^ (vuint)(a < 0)) - (vuint)(a < 0);
#endif
    return (vuint) __builtin_convertvector(a, vint);
}

// These two are named for their result; the operand's bits are a float's.
static inline vuint from_float_int(vint bits) {
    const lane_float limit = (lane_float)SIGN_BIT;
    const vfloat a = (vfloat)bits;
    const vuint below = truncated((vfloat)((vint)v_at_least(-limit, a) & (a < limit)));
    return below | (vuint)(a >= limit) >> 1;
}

// A double holds both limits exactly.
static inline vuint to_i32_float(vfloat a) {
#if LANE_BITS == 64
    const vfloat number = (vfloat)((vint)a & ~v_isnan(a));
    const vfloat bounded = v_at_most(INT32_MAX, v_at_least(INT32_MIN, number));
    if (V_CASTS_INTEGERS)
        return truncated(bounded);
    return (vuint)(v_trunc(bounded) + WHOLE_SHIFT) - (vuint)v_splat(WHOLE_SHIFT);
#else
    return from_float_int((vint)a);
#endif
}

static inline vuint from_float_uint(vuint bits) {
    const lane_float half = (lane_float)SIGN_BIT;
    const vfloat a = (vfloat)bits;
    const vint upper = a >= half;
    const vint over = a >= 2 * half;
    const vfloat lower = (vfloat)((vint)v_select(upper, a - half, a) & (a > 0) & ~over);
    return truncated(lower) | ((vuint)upper & SIGN_BIT) | (vuint)over;
}

#endif
