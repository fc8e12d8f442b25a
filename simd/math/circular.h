// Circular functions: x = n pi / 2 + r, and the last two bits of n pick a polynomial and a sign.
#ifndef ZM_SIMD_MATH_CIRCULAR_H
#define ZM_SIMD_MATH_CIRCULAR_H

#include "simd/math/mended.h"
#include "simd/math/pairs.h"

#define HALF_PI BY_WIDTH(0x1.921fb6p+0f, 0x1.921fb54442d18p+0)
#define HALF_PI_SECOND BY_WIDTH(-0x1.777a5cp-25f, 0x1.1a626331p-54)
#define HALF_PI_THIRD BY_WIDTH(-0x1.ee59dap-50f, 0x1.1701b839a252p-88)

/// Past this, those three parts of pi / 2 are too few.
#define TRIGONOMETRIC_LIMIT BY_WIDTH(0x1p18f, 0x1p20)

/// Whether x is past TRIGONOMETRIC_LIMIT but finite. A sum of bits that takes infinity round to the
/// negative integers makes that one comparison.
ALWAYS_INLINE vint is_large_angle(vfloat x) {
    const lane_uint binade = (lane_uint)1 << FRACTION_BITS;
    return (vint)((vuint)v_abs(x) + binade) > (vint)v_splat(2 * TRIGONOMETRIC_LIMIT);
}

#if LANE_BITS == 32

ALWAYS_INLINE pair minus_half_pi_times(vfloat n, vfloat x) {
    const pair second = two_product(n, v_splat(-HALF_PI_SECOND));
    const pair r = fast_two_sum(v_fma(n, v_splat(-HALF_PI), x), second.high);
    return (pair){r.high, v_fma(n, v_splat(-HALF_PI_THIRD), r.low + second.low)};
}

/// sin(x + quarters pi / 2), for x from 0 to TRIGONOMETRIC_LIMIT.
ALWAYS_INLINE vfloat turned_sin(vfloat x, float quarters) {
    const whole n = nearest_whole(x, (float)M_2_PI, quarters);
    vfloat r = v_fma(n.value, v_splat(-HALF_PI), x);
    r = v_fma(n.value, v_splat(-HALF_PI_SECOND), r);
    r = v_fma(n.value, v_splat(-HALF_PI_THIRD), r);
    const vfloat square = r * r;
    const vfloat sine = v_fma(r * square, polynomial(TERMS(sin), square), r);
    const vfloat cosine = v_fma(square, polynomial(TERMS(cos), square), v_splat(1));
    const vfloat y = v_select((vint)(n.bits << 31) < 0, cosine, sine);
    return (vfloat)((vuint)y ^ (n.bits << 30 & SIGN_BIT));
}

#else

/// The second part of pi / 2 has so few digits that its product with n is exact.
ALWAYS_INLINE pair minus_half_pi_times(vfloat n, vfloat x) {
    const pair r = two_fma(n, v_splat(-HALF_PI_SECOND), v_fma(n, v_splat(-HALF_PI), x));
    return (pair){r.high, v_fma(n, v_splat(-HALF_PI_THIRD), r.low)};
}

/// sin(x + quarters pi / 2), for x from 0 to TRIGONOMETRIC_LIMIT. The leading term, which is r or
/// 1 - r^2 / 2, is added last to keep within 1 ULP.
ALWAYS_INLINE vfloat turned_sin(vfloat x, double quarters) {
    const whole n = nearest_whole(x, M_2_PI, quarters);
    const pair r = minus_half_pi_times(n.value, x);
    const vint odd = (n.bits & 1) != 0;
    const vfloat z = r.high * r.high;
    const pair bend = two_fma(z, v_splat(-0.5), v_splat(1));
    const vfloat slope = v_select(odd, -r.high, bend.high);
    const vfloat lost = v_fma(r.low, slope, only_where(odd, bend.low));
    const vfloat factor = z * v_select(odd, z, r.high);
    const vfloat tail = v_select(odd, polynomial(TERMS(cos_tail), z), polynomial(TERMS(sin), z));
    const vfloat y = v_select(odd, bend.high, r.high) + v_fma(factor, tail, lost);
    return (vfloat)((vuint)y ^ (n.bits << 62 & SIGN_BIT));
}

#endif

RARELY_CALLED vfloat large_sin(vfloat x) { return sleef_sin(x); }
RARELY_CALLED vfloat large_cos(vfloat x) { return sleef_cos(x); }
RARELY_CALLED vfloat large_tan(vfloat x) { return sleef_tan(x); }

ALWAYS_INLINE vfloat usual_sin(vfloat x) {
    return (vfloat)((vuint)turned_sin(v_abs(x), 0) ^ ((vuint)x & SIGN_BIT));
}

ALWAYS_INLINE vfloat usual_cos(vfloat x) { return turned_sin(v_abs(x), 1); }

ALWAYS_INLINE vfloat sin_float(vfloat x) {
    return mended(usual_sin, x, NOWHERE, is_large_angle(x), large_sin);
}

ALWAYS_INLINE vfloat cos_float(vfloat x) {
    return mended(usual_cos, x, NOWHERE, is_large_angle(x), large_cos);
}

ALWAYS_INLINE pair select_pair(vint mask, pair a, pair b) {
    return (pair){v_select(mask, a.high, b.high), v_select(mask, a.low, b.low)};
}

// sin(r) / cos(r), or for an odd n, -cos(r) / sin(r).
ALWAYS_INLINE vfloat usual_tan(vfloat x) {
    const whole n = nearest_whole(v_abs(x), (lane_float)M_2_PI, 0);
    const pair r = minus_half_pi_times(n.value, v_abs(x));
    const vfloat z = r.high * r.high, cube = r.high * z;
    const pair bend = two_fma(r.high, r.high * -0.5f, v_splat(1));
    const pair sine =
        fast_two_sum(r.high, v_fma(cube, polynomial(TERMS(sin), z), r.low * bend.high));
    const pair cosine = fast_two_sum(
        bend.high, v_fma(z * z, polynomial(TERMS(cos_tail), z), v_fma(-r.high, r.low, bend.low)));
    const vuint odd_sign = n.bits << (LANE_BITS - 1);
    const vint odd = (vint)odd_sign < 0;
    const vfloat y =
        rounded_quotient(select_pair(odd, cosine, sine), select_pair(odd, sine, cosine));
    return (vfloat)((vuint)y ^ odd_sign ^ ((vuint)x & SIGN_BIT));
}

ALWAYS_INLINE vfloat tan_float(vfloat x) {
    return mended(usual_tan, x, NOWHERE, is_large_angle(x), large_tan);
}

#endif
