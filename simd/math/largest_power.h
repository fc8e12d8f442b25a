// A power that is close to the largest double, for which the logarithm needs some 66 bits.
#ifndef ZM_SIMD_MATH_LARGEST_POWER_H
#define ZM_SIMD_MATH_LARGEST_POWER_H

#include "simd/math/edges.h"

/// A number of about 104 bits, as the sum of two doubles.
typedef struct extended {
    double high, low;
} extended;

static inline extended exact_sum(double a, double b) {
    const double sum = a + b, of_b = sum - a;
    return (extended){sum, (a - (sum - of_b)) + (b - of_b)};
}

static inline extended extended_sum(extended a, extended b) {
    const extended sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline extended extended_product(extended a, extended b) {
    const double product = a.high * b.high;
    return exact_sum(product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

static inline extended extended_quotient(double a, extended b) {
    const double quotient = a / b.high;
    return exact_sum(quotient, (fma(-quotient, b.high, a) - quotient * b.low) / b.high);
}

static inline extended times_ln2(int n) {
    return extended_product((extended){n, 0}, (extended){LN2, LN2_REST});
}

// With x = 2^n (1 + s) / (1 - s), log(x) = n log(2) + 2 (s + s^3 / 3 + s^5 / 5 + ...).
static inline extended extended_log(double x) {
    int n = 0;
    if (frexp(x, &n) < M_SQRT1_2)
        n--;
    const double mantissa = ldexp(x, -n);
    const extended s = extended_quotient(mantissa - 1, exact_sum(mantissa, 1));
    const extended square = extended_product(s, s);
    extended series = {0, 0};
    for (int degree = 27; degree > 0; degree -= 2)
        series = extended_sum(extended_product(series, square),
                              extended_quotient(2, (extended){degree, 0}));
    return extended_sum(times_ln2(n), extended_product(s, series));
}

/// x^y, for x > 0 and a power within a few millionths of 2^1024.
static inline double largest_power(double x, double y) {
    const extended logarithm = extended_product((extended){y, 0}, extended_log(x));
    const double r = extended_sum(logarithm, times_ln2(-DBL_MAX_EXP)).high;
    return (1 + (r + r * r / 2)) * 0x1p1023 * 2;
}

#endif
