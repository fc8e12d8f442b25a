// Our own f32 functions: an exact or nearly exact reduction, then a polynomial of fit.py. Every
// step is correctly rounded, so the bits are the same on each ISA.
#ifndef ZM_SIMD_MATH_POLYNOMIALS_H
#define ZM_SIMD_MATH_POLYNOMIALS_H

#include "simd/math/coefficients.h"
#include "simd/math/edges.h"

#define TERMS(name) name##_terms, (int)(sizeof name##_terms / sizeof *name##_terms)

ALWAYS_INLINE vfloat polynomial(const float *terms, int count, vfloat x) {
    vfloat sum = v_splat(terms[count - 1]);
#pragma GCC unroll 16
    for (int term = count - 2; term >= 0; term--)
        sum = v_fma(sum, x, v_splat(terms[term]));
    return sum;
}

/// A whole number, also as an integer in the low bits of `bits`.
typedef struct whole {
    vfloat value;
    vuint bits;
} whole;

/// The whole number nearest to x * factor; `bias` is added to its bits. A sum of this size has no
/// bits left for a fraction.
ALWAYS_INLINE whole nearest_whole(vfloat x, float factor, float bias) {
    const vfloat shift = v_splat(0x1.8p23f + bias);
    const vfloat shifted = v_fma(x, v_splat(factor), shift);
    return (whole){shifted - shift, (vuint)shifted};
}

enum { EXPONENT_BIAS = FLT_MAX_EXP - 1 };

/// 2^n, for an n that was biased as an exponent is.
ALWAYS_INLINE vfloat power_of_two(whole n) { return (vfloat)(n.bits << (FLT_MANT_DIG - 1)); }

ALWAYS_INLINE vfloat within(float low, float high, vfloat x) {
    return v_at_most(high, v_at_least(low, x));
}

// Exponentials: x = n log(2) + r, so exp(x) = 2^n exp(r).

/// Past these, exp rounds to zero or infinity.
#define EXP_LOWEST (-105.0f)
#define EXP_HIGHEST 89.0f

/// exp(x), for x from EXP_LOWEST to EXP_HIGHEST.
ALWAYS_INLINE vfloat bounded_exp(vfloat x, bool fast) {
    const vfloat one = v_splat(1);
    const vfloat n = nearest_whole(x, LOG2_E, 0).value;
    const vfloat r = minus_ln2_times(n, x);
    const vfloat slope =
        fast ? polynomial(TERMS(exp_fast), r) : v_fma(polynomial(TERMS(exp), r), r, one);
    return v_scale(v_fma(slope, r, one), n);
}

ALWAYS_INLINE vfloat exp_float(vfloat x) {
    return bounded_exp(within(EXP_LOWEST, EXP_HIGHEST, x), false);
}

ALWAYS_INLINE vfloat exp_fast(vfloat x) {
    return bounded_exp(within(EXP_LOWEST, EXP_HIGHEST, x), true);
}

ALWAYS_INLINE vfloat exp2_float(vfloat x) {
    const vfloat bounded = within(-151, 129, x);
    const vfloat n = nearest_whole(bounded, 1, 0).value;
    const vfloat r = bounded - n;
    return v_scale(v_fma(polynomial(TERMS(exp2), r), r, v_splat(1)), n);
}

ALWAYS_INLINE vfloat reduced_expm1(vfloat r) {
    return v_fma(r * r, polynomial(TERMS(expm1), r), r);
}

// 2^n expm1(r) + (2^n - 1), at half scale since 2^n itself may overflow.
ALWAYS_INLINE vfloat expm1_float(vfloat x) {
    const vfloat bounded = within(-18, EXP_HIGHEST, x);
    const whole n = nearest_whole(bounded, LOG2_E, EXPONENT_BIAS - 1);
    const vfloat scale = power_of_two(n);
    const vfloat half =
        v_fma(reduced_expm1(minus_ln2_times(n.value, bounded)), scale, scale - 0.5f);
    return v_select(v_abs(x) < TINY, x, half + half);
}

/// Past this, tanh rounds to 1. Its slope is so small where n is large that LN2_REST is not needed.
#define TANH_HIGHEST 9.5f

// (1 - e) / (1 + e) with e = exp(-2|x|) = 2^n (1 + p), so that nothing cancels near zero.
ALWAYS_INLINE vfloat tanh_float(vfloat x) {
    const vfloat bounded = v_at_most(TANH_HIGHEST, v_abs(x));
    const whole n = nearest_whole(bounded, -2 * LOG2_E, EXPONENT_BIAS);
    const vfloat p = reduced_expm1(v_fma(n.value, v_splat(-LN2), bounded * -2));
    const vfloat scale = power_of_two(n);
    return v_copysign(v_fma(p, scale, scale - 1) / v_fma(p, scale, scale + 1), x);
}

// The addition formula, for x = n log(2) / 2 + r: tanh of the first term is (2^n - 1) / (2^n + 1).
ALWAYS_INLINE vfloat tanh_fast(vfloat x) {
    const vfloat bounded = v_at_most(TANH_HIGHEST, v_abs(x));
    const whole n = nearest_whole(bounded, 2 * LOG2_E, EXPONENT_BIAS);
    const vfloat r = v_fma(n.value, v_splat(-LN2 / 2), bounded);
    const vfloat square = r * r;
    const vfloat t = v_fma(r * square, polynomial(TERMS(tanh), square), r);
    const vfloat below = power_of_two(n) - 1, above = power_of_two(n) + 1;
    return v_copysign(v_fma(t, above, below) / v_fma(t, below, above), x);
}

// Logarithms: x = 2^n (1 + f), so log(x) = n log(2) + f + f^2 P(f). A special x shows in n alone.

ALWAYS_INLINE vfloat log_float(vfloat x) {
    const v_parts parts = v_split(x);
    const vfloat f = parts.mantissa - 1;
    return v_fma(parts.exponent, v_splat(LN2), v_fma(f * f, polynomial(TERMS(log), f), f));
}

/// With the factor given in two parts, log(1 + f) times it is f (factor + excess).
ALWAYS_INLINE vfloat log_excess(vfloat f, float factor, float rest) {
    return v_fma(f * factor, polynomial(TERMS(log), f), v_splat(rest));
}

ALWAYS_INLINE vfloat log2_float(vfloat x) {
    const v_parts parts = v_split(x);
    const vfloat f = parts.mantissa - 1;
    return parts.exponent + v_fma(f, v_splat(LOG2_E), f * log_excess(f, LOG2_E, 0x1.4ae0cp-26f));
}

// Both parts of log10(2) are positive, so an infinite exponent stays infinite.
ALWAYS_INLINE vfloat log10_float(vfloat x) {
    const v_parts parts = v_split(x);
    const vfloat f = parts.mantissa - 1;
    const float log10_e = 0x1.bcb7b2p-2f;
    const vfloat excess = log_excess(f, log10_e, -0x1.5b235ep-27f);
    const vfloat small = v_fma(f, excess, parts.exponent * 0x1.09f7ap-26f);
    return v_fma(parts.exponent, v_splat(0x1.344134p-2f), v_fma(f, v_splat(log10_e), small));
}

// log(sum), plus its slope times what rounding took from the sum.
ALWAYS_INLINE vfloat log1p_float(vfloat x) {
    const vfloat sum = x + 1;
    const vfloat lost = x - (sum - 1);
    const vfloat correction = v_select(v_abs(lost) > 0, lost / sum, v_splat(0));
    const v_parts parts = v_split(sum);
    const vfloat f = parts.mantissa - 1;
    const vfloat y = f + v_fma(f * f, polynomial(TERMS(log), f), correction);
    return v_copysign(v_fma(parts.exponent, v_splat(LN2), y), x);
}

// Sine and cosine: x = n pi / 2 + r, and n's last two bits pick a polynomial and a sign.

/// Past this, three floats of pi are too few.
#define TRIGONOMETRIC_LIMIT 0x1p18f

RARELY_CALLED vfloat large_sin(vfloat x) { return V_SLEEF1(sin, u10, x); }
RARELY_CALLED vfloat large_cos(vfloat x) { return V_SLEEF1(cos, u10, x); }

/// sin(x + quarters pi / 2), for x from 0 to TRIGONOMETRIC_LIMIT.
ALWAYS_INLINE vfloat turned_sin(vfloat x, float quarters) {
    const whole n = nearest_whole(x, (float)M_2_PI, quarters);
    vfloat r = v_fma(n.value, v_splat(-0x1.921fb6p+0f), x);
    r = v_fma(n.value, v_splat(0x1.777a5cp-25f), r);
    r = v_fma(n.value, v_splat(0x1.ee59dap-50f), r);
    const vfloat square = r * r;
    const vfloat sine = v_fma(r * square, polynomial(TERMS(sin), square), r);
    const vfloat cosine = v_fma(square, polynomial(TERMS(cos), square), v_splat(1));
    const vfloat y = v_select((vint)(n.bits << 31) < 0, cosine, sine);
    return (vfloat)((vuint)y ^ (n.bits << 30 & SIGN_BIT));
}

ALWAYS_INLINE vfloat usual_sin(vfloat x) {
    return (vfloat)((vuint)turned_sin(v_abs(x), 0) ^ ((vuint)x & SIGN_BIT));
}

ALWAYS_INLINE vfloat usual_cos(vfloat x) { return turned_sin(v_abs(x), 1); }

ALWAYS_INLINE vfloat sin_float(vfloat x) {
    return mended(usual_sin, x, NOWHERE, v_abs(x) > TRIGONOMETRIC_LIMIT, large_sin);
}

ALWAYS_INLINE vfloat cos_float(vfloat x) {
    return mended(usual_cos, x, NOWHERE, v_abs(x) > TRIGONOMETRIC_LIMIT, large_cos);
}

// The error function: the eighth root of erfc is so smooth that one polynomial covers it. With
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

#endif
