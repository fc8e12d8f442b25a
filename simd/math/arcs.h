// Inverse circular functions: a multiple of pi / 4, and a series in a t that is at most 1/2.
#ifndef ZM_SIMD_MATH_ARCS_H
#define ZM_SIMD_MATH_ARCS_H

#include "simd/math/mended.h"
#include "simd/math/pairs.h"

/// eighths pi / 4 + angle, for a whole `eighths` within 4 of zero. The first part of pi has so few
/// digits that the product is exact.
ALWAYS_INLINE vfloat plus_eighths(vfloat eighths, pair angle) {
    const pair sum = fast_two_sum(eighths * BY_WIDTH(0x1.921fb8p-1f, M_PI_4), angle.high);
    const vfloat rest = v_splat(BY_WIDTH(-0x1.5dde98p-24f, 0x1.1a62633145c07p-55));
    return sum.high + (v_fma(eighths, rest, sum.low) + angle.low);
}

/// asin(a) for a from 0 to 1. In the lanes of `steep`, where a is past 1/2, it is acos(a) instead,
/// which is 2 asin(sqrt((1 - a) / 2)).
ALWAYS_INLINE pair lesser_arc(vfloat a, vint steep) {
    const vfloat z = v_select(steep, v_fma(a, v_splat(-0.5f), v_splat(0.5f)), a * a);
    const vfloat root = v_sqrt(z);
    const vfloat lead = v_select(steep, root + root, a);
    const vfloat rest = only_where(steep, v_fma(-root, root, z)) / v_at_least(TINY, root);
    return (pair){lead, v_fma(lead * z, polynomial(TERMS(asin), z), rest)};
}

// The sign is set last, so it does no harm to find acos(a) - pi / 2, which is -asin(a).
ALWAYS_INLINE vfloat asin_float(vfloat x) {
    const vint steep = v_abs(x) > 0.5f;
    return v_copysign(plus_eighths(only_where(steep, v_splat(-2)), lesser_arc(v_abs(x), steep)), x);
}

// Likewise up to its sign, this is asin(a) -+ pi / 2, or acos(a) less pi for a negative x.
ALWAYS_INLINE vfloat acos_float(vfloat x) {
    const vint steep = v_abs(x) > 0.5f;
    const vfloat side = v_copysign(v_splat(2), x);
    return v_abs(plus_eighths(v_select(steep, side - 2, -side), lesser_arc(v_abs(x), steep)));
}

/// eighths pi / 4 + atan(small / large). Past a ratio of 1/2, the point (large, small) turns back
/// by pi / 4, to (large + small, small - large), and that difference is exact.
ALWAYS_INLINE vfloat turned_atan(vfloat eighths, vfloat small, vfloat large) {
    const vint turns = small + small > large;
    const vfloat rise = small - only_where(turns, large);
    const pair run = fast_two_sum(large, only_where(turns, small));
    const vfloat inverse = 1 / run.high;
    const vfloat t = rise * inverse, z = t * t;
    const vfloat residual = v_fma(-t, run.low, v_fma(-t, run.high, rise));
    const vfloat rest = residual * v_fma(-z, inverse, inverse);
    return plus_eighths(eighths + only_where(turns, v_splat(1)),
                        (pair){t, v_fma(t * z, polynomial(TERMS(atan), z), rest)});
}

/// Between this and its inverse, no step of turned_atan overflows or underflows.
#define ATAN_LIMIT BY_WIDTH(0x1p60f, 0x1p500)

ALWAYS_INLINE vfloat atan_float(vfloat x) {
    const vfloat a = v_abs(x);
    const vfloat eighths = only_where(a > 1, v_splat(-2));
    return v_copysign(turned_atan(eighths, v_at_most(1, a), within(1, ATAN_LIMIT, a)), x);
}

RARELY_CALLED vfloat extreme_atan2(vfloat y, vfloat x) { return sleef_atan2(y, x); }

ALWAYS_INLINE vfloat atan2_float(vfloat y, vfloat x) {
    const vint steep = v_abs(y) > v_abs(x);
    const vfloat small = v_abs(v_select(steep, x, y)), large = v_abs(v_select(steep, y, x));
    const vfloat side = v_copysign(v_splat(2), x);
    const vfloat angle = v_copysign(
        turned_atan(v_select(steep, -side, side - 2), small, v_at_least(1 / ATAN_LIMIT, large)), y);
    const vint extreme = (large > ATAN_LIMIT) | ((small < 1 / ATAN_LIMIT) & (small > 0));
    return v_any(extreme) ? v_select(extreme, extreme_atan2(y, x), angle) : angle;
}

#endif
