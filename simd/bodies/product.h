// Bodies that take a float apart and put it together, for products that must not overflow on the
// way. src/compile/product.c tells how they combine.
#ifndef ZM_SIMD_BODIES_PRODUCT_H
#define ZM_SIMD_BODIES_PRODUCT_H

#include "simd/vector.h"

/// The floats from this to twice this are whole, and count up in their low bits.
#define WHOLE_FLOATS ((lane_float)((lane_uint)1 << FRACTION_BITS))

static inline vfloat without_exponent(vfloat a) {
    return (vfloat)(((vuint)a & ~(vuint)v_splat(INFINITY)) | (vuint)v_splat(1));
}

/// How a float PROD joins two values.
static inline vfloat multiply_significands_float(vfloat a, vfloat b) {
    return without_exponent(a * b);
}

#ifdef V_TAKES_APART

// A NaN too must give a number from 1 to 2.
static inline vfloat significand_float(vfloat a) { return without_exponent(v_significand(a)); }
static inline vfloat exponent_float(vfloat a) { return v_exponent(v_abs(a)); }

#else

static inline vint is_below_normal(vfloat a) { return v_abs(a) < BY_WIDTH(FLT_MIN, DBL_MIN); }

static inline vfloat made_normal(vfloat a) {
    return a * v_select(is_below_normal(a), v_splat(WHOLE_FLOATS), v_splat(1));
}

static inline vfloat significand_float(vfloat a) { return without_exponent(made_normal(a)); }

static inline vfloat exponent_float(vfloat a) {
    const vuint field = (vuint)v_abs(made_normal(a)) >> FRACTION_BITS;
    const vfloat bias = v_select(
        is_below_normal(a), v_splat(WHOLE_FLOATS + (lane_float)(EXPONENT_BIAS + FRACTION_BITS)),
        v_splat(WHOLE_FLOATS + (lane_float)EXPONENT_BIAS));
    const vfloat exponent = (vfloat)(field | (vuint)v_splat(WHOLE_FLOATS)) - bias;
    return v_select(a == 0, v_splat(-INFINITY), v_select(v_abs(a) < INFINITY, exponent, v_abs(a)));
}

#endif

/// The terms of 2 atanh(s) / log(2) in s^power and s^(power + 2), divided by the former.
static inline vfloat two_terms(vfloat square, int power) {
    return square * (lane_float)(2 * M_LOG2E / (power + 2)) + (lane_float)(2 * M_LOG2E / power);
}

// The series of 2 atanh(s), which is the logarithm of |a| / sqrt(2). Its terms join in pairs, so
// that few operations wait for each other.
static inline vfloat log2_significand_float(vfloat a) {
    const vfloat s = (v_abs(a) - (lane_float)M_SQRT2) / (v_abs(a) + (lane_float)M_SQRT2);
    const vfloat square = s * s, fourth = square * square;
    const vfloat low = two_terms(square, 1) + fourth * two_terms(square, 5);
    const vfloat high = two_terms(square, 9) + fourth * two_terms(square, 13);
    return (low + fourth * fourth * high) * s + (lane_float)0.5;
}

/// For a whole `n` that is the exponent of a normal float.
static inline vfloat two_to_the(vfloat n) {
    return (vfloat)((vuint)(n + (WHOLE_FLOATS + (lane_float)EXPONENT_BIAS)) << FRACTION_BITS);
}

// The power may be no float, but each of its halves is, and only the second product rounds.
static inline vfloat scale_float(vfloat a, vfloat n) {
    const lane_float reach = EXPONENT_BIAS + 2 * FRACTION_BITS;
    const vfloat limited = v_at_most(reach, v_at_least(-reach, n));
    const vfloat half = v_rint(limited * (lane_float)0.5);
    return v_select(v_isnan(n), n, a * two_to_the(half) * two_to_the(limited - half));
}

#endif
