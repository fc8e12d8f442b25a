// What our own functions are made of: an exact or nearly exact reduction, then a polynomial of
// fit.py. Every step is correctly rounded, so the bits are the same on each ISA.
#ifndef ZM_SIMD_MATH_POLYNOMIALS_H
#define ZM_SIMD_MATH_POLYNOMIALS_H

#include "simd/math/coefficients.h"
#include "simd/math/edges.h"

#define TERMS(name) name##_terms, (int)(sizeof name##_terms / sizeof *name##_terms)

/// Horner's rule: takes `sum` on through every `step`-th term from `last` down to `first`.
ALWAYS_INLINE vfloat horner_down(vfloat sum, const lane_float *terms, int last, int first, int step,
                                 vfloat x) {
#pragma GCC unroll 16
    for (int term = last; term >= first; term -= step)
        sum = v_fma(sum, x, v_splat(terms[term]));
    return sum;
}

/// The polynomial of every other term from `first` on.
ALWAYS_INLINE vfloat alternate_terms(const lane_float *terms, int count, int first, vfloat x) {
    const int last = count - 1 - (count - 1 - first) % 2;
    return horner_down(v_splat(terms[last]), terms, last - 2, first, 2, x);
}

// The long ones of f64 run as two chains side by side, since each fma waits for the one before it.
// Their leading terms stay in one chain, which rounds less.
ALWAYS_INLINE vfloat polynomial(const lane_float *terms, int count, vfloat x) {
    if (LANE_BITS == 32 || count < 7)
        return horner_down(v_splat(terms[count - 1]), terms, count - 2, 0, 1, x);
    const int leading = (count + 1) / 6;
    const vfloat rest = v_fma(alternate_terms(terms, count, leading + 1, x * x), x,
                              alternate_terms(terms, count, leading, x * x));
    return horner_down(rest, terms, leading - 1, 0, 1, x);
}

/// A whole number, also as an integer in the low bits of `bits`.
typedef struct whole {
    vfloat value;
    vuint bits;
} whole;

/// The whole number nearest to x * factor; `bias` is added to its bits.
ALWAYS_INLINE whole nearest_whole(vfloat x, lane_float factor, lane_float bias) {
    const vfloat shift = v_splat(WHOLE_SHIFT + bias);
    const vfloat shifted = v_fma(x, v_splat(factor), shift);
    return (whole){shifted - shift, (vuint)shifted};
}

/// 2^n, for an n that was biased as an exponent is.
ALWAYS_INLINE vfloat power_of_two(whole n) { return (vfloat)(n.bits << FRACTION_BITS); }

ALWAYS_INLINE vfloat within(lane_float low, lane_float high, vfloat x) {
    return v_at_most(high, v_at_least(low, x));
}

/// `x` in the lanes of `mask`, and 0 in the rest.
ALWAYS_INLINE vfloat only_where(vint mask, vfloat x) { return (vfloat)((vint)x & mask); }

#endif
