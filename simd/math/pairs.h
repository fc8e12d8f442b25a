// Numbers of twice a float's digits, as the sum of two floats. A function that carries its leading
// terms so and rounds once, at the end, stays within 1 ULP.
#ifndef ZM_SIMD_MATH_PAIRS_H
#define ZM_SIMD_MATH_PAIRS_H

#include "simd/math/polynomials.h"

/// `low` is much the smaller, though it may be many ULP of `high`.
typedef struct pair {
    vfloat high, low;
} pair;

/// a + b, exactly if a is 0 or has no bit below the last of b, as when it is the larger.
ALWAYS_INLINE pair fast_two_sum(vfloat a, vfloat b) {
    const vfloat sum = a + b;
    return (pair){sum, (a - sum) + b};
}

/// a * b, exactly.
ALWAYS_INLINE pair two_product(vfloat a, vfloat b) {
    const vfloat product = a * b;
    return (pair){product, v_fma(a, b, -product)};
}

/// a * b + c, provided that the difference of c and the rounded result is a float.
ALWAYS_INLINE pair two_fma(vfloat a, vfloat b, vfloat c) {
    const vfloat sum = v_fma(a, b, c);
    return (pair){sum, v_fma(a, b, c - sum)};
}

/// What is left of a when `quotient` times b is taken from it.
ALWAYS_INLINE vfloat residual_of(pair a, pair b, vfloat quotient) {
    return v_fma(-quotient, b.high, a.high) + v_fma(-quotient, b.low, a.low);
}

/// a / b, rounded once, where each low part is within a ULP of its high one.
ALWAYS_INLINE vfloat rounded_quotient(pair a, pair b) {
    const vfloat inverse = 1 / b.high;
    const vfloat quotient = a.high * inverse;
    return v_fma(residual_of(a, b, quotient), inverse, quotient);
}

#endif
