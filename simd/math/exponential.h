// Exponentials and hyperbolic functions: x = n log(2) + r, so exp(x) = 2^n exp(r).
#ifndef ZM_SIMD_MATH_EXPONENTIAL_H
#define ZM_SIMD_MATH_EXPONENTIAL_H

#include "simd/math/pairs.h"

/// Past these, exp rounds to zero, and even half of it to infinity.
#define EXP_LOWEST BY_WIDTH(-105.0f, -746.0)
#define EXP_HIGHEST BY_WIDTH(90.0f, 711.0)

/// exp(x), for x from EXP_LOWEST to EXP_HIGHEST.
ALWAYS_INLINE vfloat bounded_exp(vfloat x) {
    const vfloat one = v_splat(1);
    const vfloat n = nearest_whole(x, LOG2_E, 0).value;
    const vfloat r = minus_ln2_times(n, x);
    return v_scale(v_fma(v_fma(polynomial(TERMS(exp), r), r, one), r, one), n);
}

ALWAYS_INLINE vfloat exp_float(vfloat x) { return bounded_exp(within(EXP_LOWEST, EXP_HIGHEST, x)); }

ALWAYS_INLINE vfloat exp2_float(vfloat x) {
    const vfloat bounded = within(BY_WIDTH(-151, -1076), EXPONENT_BIAS + 2, x);
    const vfloat n = nearest_whole(bounded, 1, 0).value;
    const vfloat r = bounded - n;
    return v_scale(v_fma(polynomial(TERMS(exp2), r), r, v_splat(1)), n);
}

/// 2^n times a pair.
typedef struct scaled_pair {
    pair fraction;
    vfloat n;
} scaled_pair;

/// exp(x), not yet rounded, for x from EXP_LOWEST to EXP_HIGHEST.
ALWAYS_INLINE scaled_pair precise_exp(pair x) {
    const vfloat n = nearest_whole(x.high, LOG2_E, 0).value;
    const vfloat exact = v_fma(n, v_splat(-LN2), x.high);
    const vfloat rest = v_fma(n, v_splat(-LN2_REST), x.low), r = exact + rest;
    const pair line = fast_two_sum(v_splat(1), exact);
    return (scaled_pair){{line.high, v_fma(r * r, polynomial(TERMS(exp), r), line.low + rest)}, n};
}

/// (exp(x) + sign exp(-x)) / 2, for x >= 0. By the addition formulas, that is 2^(n - 1) times
/// (1 + m) cosh(r) + (1 - m) sinh(r), where m = sign 4^-n.
ALWAYS_INLINE vfloat hyperbolic(vfloat x, lane_float sign, bool fast) {
    const vfloat bounded = v_at_most(EXP_HIGHEST, x);
    const vfloat n = nearest_whole(bounded, LOG2_E, 0).value;
    const pair apart = {v_fma(n, v_splat(-LN2), bounded), n * -LN2_REST}; // r, not yet rounded
    const vfloat r = v_fma(n, v_splat(-LN2_REST), apart.high), square = r * r;
    const vfloat m = sign * power_of_two(nearest_whole(v_at_most(32, n), -2, EXPONENT_BIAS));
    const pair even = fast_two_sum(v_splat(1), m);
    const vfloat odd = 1 - m;
    const vfloat cosh_slope = polynomial(TERMS(cosh), square);
    const vfloat sinh_slope = polynomial(TERMS(sinh), square);
    if (fast) {
        const vfloat first = v_fma(even.high * square, cosh_slope, even.high);
        return v_scale(v_fma(odd, v_fma(r * square, sinh_slope, r), first), n - 1);
    }
    const pair line = two_fma(odd, apart.high, even.high);
    const vfloat rest = v_fma(odd, v_fma(r * square, sinh_slope, apart.low), line.low + even.low);
    return v_scale(line.high + v_fma(even.high * square, cosh_slope, rest), n - 1);
}

ALWAYS_INLINE vfloat sinh_float(vfloat x) { return v_copysign(hyperbolic(v_abs(x), -1, false), x); }
ALWAYS_INLINE vfloat cosh_float(vfloat x) { return hyperbolic(v_abs(x), 1, false); }

/// Past these, expm1 rounds to -1 or infinity, and tanh to 1.
#define EXPM1_LOWEST BY_WIDTH(-18.0f, -38.0)
#define EXPM1_HIGHEST BY_WIDTH(89.0f, 710.0)
#define TANH_HIGHEST BY_WIDTH(9.5f, 19.5)

#if LANE_BITS == 32

ALWAYS_INLINE vfloat sinh_fast(vfloat x) { return v_copysign(hyperbolic(v_abs(x), -1, true), x); }
ALWAYS_INLINE vfloat cosh_fast(vfloat x) { return hyperbolic(v_abs(x), 1, true); }

ALWAYS_INLINE vfloat bounded_exp_fast(vfloat x) {
    const vfloat n = nearest_whole(x, LOG2_E, 0).value;
    const vfloat r = minus_ln2_times(n, x);
    return v_scale(v_fma(polynomial(TERMS(exp_fast), r), r, v_splat(1)), n);
}

ALWAYS_INLINE vfloat exp_fast(vfloat x) {
    return bounded_exp_fast(within(EXP_LOWEST, EXP_HIGHEST, x));
}

ALWAYS_INLINE vfloat reduced_expm1(vfloat r) {
    return v_fma(r * r, polynomial(TERMS(expm1), r), r);
}

// 2^n expm1(r) + (2^n - 1), at half scale since 2^n itself may overflow.
ALWAYS_INLINE vfloat expm1_float(vfloat x) {
    const vfloat bounded = within(EXPM1_LOWEST, EXPM1_HIGHEST, x);
    const whole n = nearest_whole(bounded, LOG2_E, EXPONENT_BIAS - 1);
    const vfloat scale = power_of_two(n);
    const vfloat half =
        v_fma(reduced_expm1(minus_ln2_times(n.value, bounded)), scale, scale - 0.5f);
    return v_select(v_abs(x) < TINY, x, half + half);
}

// (1 - e) / (1 + e) with e = exp(-2|x|) = 2^n (1 + p), so that nothing cancels near zero. The
// slope is so small where n is large that LN2_REST is not needed.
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

#else

/// expm1(x) / 2 = 2^(n - 1) expm1(r) + (2^(n - 1) - 1/2). Halved, since 2^n itself may overflow.
ALWAYS_INLINE pair half_expm1(vfloat x) {
    const whole n = nearest_whole(x, LOG2_E, EXPONENT_BIAS - 1);
    const vfloat scale = power_of_two(n);
    const pair r = two_fma(n.value, v_splat(-LN2_REST), v_fma(n.value, v_splat(-LN2), x));
    const pair start = fast_two_sum(scale, v_splat(-0.5));
    const pair line = two_fma(scale, r.high, start.high);
    const vfloat rest = v_fma(r.low, v_fma(scale, r.high, scale), line.low + start.low);
    const vfloat square = r.high * r.high;
    return (pair){line.high, v_fma(scale * square, polynomial(TERMS(expm1), r.high), rest)};
}

ALWAYS_INLINE vfloat expm1_float(vfloat x) {
    const pair half = half_expm1(within(EXPM1_LOWEST, EXPM1_HIGHEST, x));
    return v_select(v_abs(x) < TINY, x, 2 * (half.high + half.low));
}

// h / (h + 1), with h = expm1(2|x|) / 2.
ALWAYS_INLINE vfloat tanh_float(vfloat x) {
    const pair half = half_expm1(2 * v_at_most(TANH_HIGHEST, v_abs(x)));
    const pair h = fast_two_sum(half.high, half.low);
    const pair sum = fast_two_sum(v_at_least(1, h.high), v_at_most(1, h.high));
    return v_copysign(rounded_quotient(h, (pair){sum.high, sum.low + h.low}), x);
}

#endif

#endif
