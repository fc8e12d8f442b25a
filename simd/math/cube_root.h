// The cube root: x = 8^n t, a guess at the root of t, and a series that corrects it.
#ifndef ZM_SIMD_MATH_CUBE_ROOT_H
#define ZM_SIMD_MATH_CUBE_ROOT_H

#include "simd/math/pairs.h"

/// cbrt(1 / (1 - e)) = 1 + e P(e). The guess is so close that f32 needs two of these terms.
static const lane_float cbrt_series[] = {(lane_float)1 / 3, (lane_float)2 / 9, (lane_float)14 / 81,
                                         (lane_float)35 / 243};

/// cbrt(2^j), for j of -1, 0 or 1.
static const lane_float cbrt_of_two_terms[] = {1, 0.23311026f, 0.026810788f};

/// |x| = 8^n 2^j mantissa. An x that is 0, infinite or NaN has a NaN for j.
typedef struct cube_parts {
    vfloat n, j, mantissa;
} cube_parts;

ALWAYS_INLINE cube_parts split_cube(vfloat x) {
    const v_parts parts = v_split(v_abs(x));
    const vfloat n = nearest_whole(parts.exponent, (lane_float)1 / 3, 0).value;
    return (cube_parts){n, v_fma(n, v_splat(-3), parts.exponent), parts.mantissa};
}

/// cbrt(x), from the cube root of its 2^j mantissa.
ALWAYS_INLINE vfloat scaled_root(vfloat x, cube_parts parts, vfloat root) {
    return v_select(v_isnan(parts.j), x, v_copysign(v_scale(root, parts.n), x));
}

ALWAYS_INLINE vfloat cbrt_float(vfloat x) {
    const cube_parts parts = split_cube(x);
    const vfloat t = v_scale(parts.mantissa, parts.j);
    const vfloat guess =
        polynomial(TERMS(cbrt), parts.mantissa) * polynomial(TERMS(cbrt_of_two), parts.j);
    const pair square = two_product(guess, guess);
    const vfloat e = v_fma(-guess, square.low, v_fma(-guess, square.high, t)) / t;
    const vfloat slope = polynomial(cbrt_series, BY_WIDTH(2, 4), e);
    return scaled_root(x, parts, v_fma(guess * e, slope, guess));
}

#if LANE_BITS == 32

ALWAYS_INLINE vfloat cbrt_fast(vfloat x) {
    const cube_parts parts = split_cube(x);
    const vfloat f = parts.mantissa - 1, of_two = polynomial(TERMS(cbrt_of_two), parts.j);
    return scaled_root(x, parts, v_fma(f * of_two, polynomial(TERMS(cbrt_fast), f), of_two));
}

#endif
#endif
