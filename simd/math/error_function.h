// The error function and its complement.
#ifndef ZM_SIMD_MATH_ERROR_FUNCTION_H
#define ZM_SIMD_MATH_ERROR_FUNCTION_H

#include "simd/math/exponential.h"

/// Past this, erfc rounds to 0.
#define ERFC_HIGHEST BY_WIDTH(10.1f, 27.3)

/// erfc(a) = exp(-a^2) (1 + p) / (1 + 2a), for a >= 0. The p stays below 0.3, and is smooth in
/// a / (a + 3).
ALWAYS_INLINE vfloat positive_erfc(vfloat a) {
    const vfloat bounded = v_at_most(ERFC_HIGHEST, a);
    const vfloat s = bounded / (bounded + 3);
    const vfloat p = s * polynomial(TERMS(erfc), s - 0.5f);
    const scaled_pair bell = precise_exp(two_product(-bounded, bounded));
    const pair e = bell.fraction;
    const pair above = fast_two_sum(e.high, v_fma(e.high, p, v_fma(e.low, p, e.low)));
    return v_scale(rounded_quotient(above, fast_two_sum(v_splat(1), bounded + bounded)), bell.n);
}

ALWAYS_INLINE vfloat erfc_float(vfloat x) {
    const vfloat y = positive_erfc(v_abs(x));
    return v_select(x < 0, 2 - y, y);
}

#if LANE_BITS == 32

// The eighth root of erfc is so smooth that one polynomial covers it. With
// w = k (1 - erfc^(1/k)), squaring the root takes w to w - w^2 / 2k and halves k; at k = 1, w is
// erf.

/// Past this, erf rounds to 1.
#define ERF_HIGHEST 4.0f

ALWAYS_INLINE vfloat erf_fast(vfloat x) {
    const vfloat bounded = v_at_most(ERF_HIGHEST, v_abs(x));
    vfloat w = v_fma(bounded, polynomial(TERMS(erf), bounded), bounded);
    w = v_fma(w * -0.0625f, w, w);
    w = v_fma(w * -0.125f, w, w);
    return v_copysign(v_fma(w * -0.25f, w, w), x);
}

// The steps change only w's excess over |x|, which is small, and so are their rounding errors.
ALWAYS_INLINE vfloat erf_float(vfloat x) {
    const vfloat bounded = v_at_most(ERF_HIGHEST, v_abs(x));
    vfloat excess = bounded * polynomial(TERMS(erf), bounded);
    vfloat w = bounded + excess;
    excess = v_fma(w * -0.0625f, w, excess);
    w = bounded + excess;
    w = bounded + v_fma(w * -0.125f, w, excess);
    return v_copysign(v_fma(w * -0.25f, w, w), x);
}

#else

// From 0.85 on, erfc is below 1/4, and so its error is a fraction of a ULP of erf.
ALWAYS_INLINE vfloat erf_float(vfloat x) {
    const vfloat a = v_abs(x);
    const vfloat small = v_fma(a, polynomial(TERMS(erf), a * a), a);
    return v_copysign(v_select(a < 0.85, small, 1 - positive_erfc(a)), x);
}

#endif

#endif
