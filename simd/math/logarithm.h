// Logarithms and inverse hyperbolic functions: x = 2^n (1 + f), so log(x) = n log(2) + log(1 + f).
// A special x shows in n alone.
#ifndef ZM_SIMD_MATH_LOGARITHM_H
#define ZM_SIMD_MATH_LOGARITHM_H

#include "simd/math/pairs.h"

/// The u for which log(mantissa) = 2 atanh(u / 2), a series that converges quickly. That is
/// f / (1 + f / 2), and the division's residual adds residual / (1 + u / 2) to the logarithm.
typedef struct log_argument {
    vfloat u, residual;
} log_argument;

ALWAYS_INLINE log_argument log_argument_of(vfloat mantissa) {
    const vfloat f = mantissa - 1, half = v_splat(0.5f);
    const vfloat u = f / v_fma(mantissa, half, half);
    return (log_argument){u, v_fma(-u, f * half, f - u)};
}

/// log(mantissa) + small.
ALWAYS_INLINE pair mantissa_log(vfloat mantissa, vfloat small) {
    const log_argument a = log_argument_of(mantissa);
    const vfloat square = a.u * a.u;
    const vfloat rest = v_fma(a.residual, v_fma(a.u, v_splat(-0.5f), v_splat(1)), small);
    return (pair){a.u, v_fma(a.u * square, polynomial(TERMS(atanh), square), rest)};
}

/// n log(2) + y, for a y that is the logarithm of a mantissa.
ALWAYS_INLINE pair plus_ln2_times(vfloat n, pair y) {
    const vfloat sum = v_fma(n, v_splat(LN2), y.high);
    const vfloat lost = v_fma(n, v_splat(LN2), -sum) + y.high;
    return (pair){sum, v_fma(n, v_splat(LN2_REST), lost) + y.low};
}

/// An infinite logarithm has a NaN for its low part.
ALWAYS_INLINE vfloat rounded_log(pair y) { return y.high + only_where(~v_isnan(y.low), y.low); }

/// log(x) + small.
ALWAYS_INLINE vfloat log_plus(v_parts x, vfloat small) {
    return rounded_log(plus_ln2_times(x.exponent, mantissa_log(x.mantissa, small)));
}

/// Past this, h^2 + 1/4 is h^2 to twice a float's digits, and it may overflow.
#define AREA_LIMIT BY_WIDTH(0x1p30f, 0x1p60)

/// log(2 (h + sqrt(square))), where `square` is near that of `bounded`, which is h up to
/// AREA_LIMIT. It is given half of the argument, so that the sum cannot overflow.
ALWAYS_INLINE vfloat area_of(vfloat h, vfloat bounded, pair square, bool root_is_larger) {
    const vfloat root = v_sqrt(square.high);
    const vfloat residual = v_fma(-root, root, square.high) + square.low;
    const vfloat whole_root = root + (h - bounded), twice = root + root;
    const pair sum = root_is_larger ? fast_two_sum(whole_root, h) : fast_two_sum(h, whole_root);
    const v_parts parts = v_split(sum.high);
    return log_plus((v_parts){parts.mantissa, parts.exponent + 1},
                    v_fma(sum.low, twice, residual) / (twice * sum.high));
}

ALWAYS_INLINE vfloat asinh_float(vfloat x) {
    const vfloat h = v_abs(x) * 0.5f, bounded = v_at_most(AREA_LIMIT, h);
    const vfloat area = area_of(h, bounded, two_fma(bounded, bounded, v_splat(0.25f)), true);
    return v_select(v_abs(x) < SMALL, x, v_copysign(area, x));
}

ALWAYS_INLINE vfloat acosh_float(vfloat x) {
    const vfloat h = x * 0.5f, bounded = within(0, AREA_LIMIT, h);
    const pair square = two_product(bounded, bounded);
    return area_of(h, bounded, fast_two_sum(square.high - 0.25f, square.low), false);
}

// log((1 + |x|) / (1 - |x|)) / 2.
ALWAYS_INLINE vfloat atanh_float(vfloat x) {
    const vfloat a = v_abs(x);
    const pair above = fast_two_sum(v_splat(1), a), below = fast_two_sum(v_splat(1), -a);
    const vfloat ratio = above.high / below.high;
    const vfloat twice = log_plus(v_split(ratio), residual_of(above, below, ratio) / above.high);
    return v_select(a < SMALL, x, v_copysign(twice * 0.5f, x));
}

#if LANE_BITS == 32

// These have bounds that a plain polynomial in f keeps, with no division.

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

#else

// Adding -0 changes nothing, so the compiler leaves it out.
ALWAYS_INLINE vfloat log_float(vfloat x) { return log_plus(v_split(x), v_splat(-0.0)); }

/// The logarithms of 2 and e to some base, each in two parts. `of_2` has so few digits that its
/// product with an exponent is exact.
typedef struct log_base {
    double of_2, of_2_rest, of_e, of_e_rest;
} log_base;

ALWAYS_INLINE vfloat log_to(log_base base, vfloat x) {
    const v_parts parts = v_split(x);
    const pair natural = mantissa_log(parts.mantissa, v_splat(-0.0));
    const pair product = two_product(natural.high, v_splat(base.of_e));
    const pair sum = fast_two_sum(parts.exponent * base.of_2, product.high);
    vfloat rest = v_fma(natural.high, v_splat(base.of_e_rest), product.low + sum.low);
    if (base.of_2_rest != 0)
        rest = v_fma(parts.exponent, v_splat(base.of_2_rest), rest);
    return rounded_log((pair){sum.high, v_fma(natural.low, v_splat(base.of_e), rest)});
}

ALWAYS_INLINE vfloat log2_float(vfloat x) {
    return log_to((log_base){1, 0, LOG2_E, 0x1.777d0ffda0d24p-56}, x);
}

ALWAYS_INLINE vfloat log10_float(vfloat x) {
    return log_to(
        (log_base){0x1.34413509f8p-2, -0x1.80433b83b532ap-44, M_LOG10E, 0x1.95355baaafad3p-57}, x);
}

// log(sum), plus its slope times what rounding took from the sum. Near zero that is no small part
// of the result, and two terms of the series serve.
ALWAYS_INLINE vfloat log1p_float(vfloat x) {
    const pair sum = fast_two_sum(v_splat(1), x);
    const vfloat y = log_plus(v_split(sum.high), sum.low / sum.high);
    return v_select(v_abs(x) < 0x1p-30, v_fma(x * -0.5, x, x), y);
}

#endif

#endif
