// The functions that SLEEF computes on every back end, for all lanes or the extreme ones. They are
// mended where 3.5 or 3.9 misses the bound: it overflows too early at the top of several domains,
// and loses bits or a sign near zero.
#ifndef ZM_SIMD_MATH_MENDED_H
#define ZM_SIMD_MATH_MENDED_H

#include "simd/math/edges.h"

/// Below this, the low half of a number that SLEEF holds in two is subnormal.
#define NEAR_UNDERFLOW BY_WIDTH(0x1p-90f, 0x1p-950)

#define UNMENDED(body, name, ulp)                                                                  \
    ALWAYS_INLINE vfloat body(vfloat x) { return V_SLEEF1(name, ulp, x); }

UNMENDED(asin_fast, asin, u35)
UNMENDED(acos_fast, acos, u35)
UNMENDED(atan_fast, atan, u35)

UNMENDED(finite_sin, sin, u10)
UNMENDED(finite_cos, cos, u10)
UNMENDED(finite_tan, tan, u10)
UNMENDED(finite_tan_fast, tan, u35)
UNMENDED(usual_lgamma, lgamma, u10)

/// A NaN for each lane that is not finite. Shown one, SLEEF would give its whole vector the slow
/// reduction that huge angles need.
ALWAYS_INLINE vfloat of_angle(unary function, vfloat x) {
    const vint finite = v_abs(x) < (lane_float)INFINITY;
    return (vfloat)((vint)function((vfloat)((vint)x & finite)) | ~finite);
}

ALWAYS_INLINE vfloat sleef_sin(vfloat x) { return of_angle(finite_sin, x); }
ALWAYS_INLINE vfloat sleef_cos(vfloat x) { return of_angle(finite_cos, x); }
ALWAYS_INLINE vfloat tan_fast(vfloat x) { return of_angle(finite_tan_fast, x); }

ALWAYS_INLINE vfloat sleef_tan(vfloat x) {
    return v_select(v_abs(x) < SMALL, x, of_angle(finite_tan, x));
}

// Stirling's formula, whose later terms are far below a ULP here.
RARELY_CALLED vfloat large_lgamma(vfloat x) {
    return x * V_SLEEF1(log, u10, x * (lane_float)(1 / M_E));
}

ALWAYS_INLINE vfloat lgamma_float(vfloat x) {
    return mended(usual_lgamma, x, NOWHERE, x > BY_WIDTH(0x1p120f, 0x1p1010), large_lgamma);
}

RARELY_CALLED vfloat mend_atan2(vint edge, vfloat y, vfloat x) {
    return v_select(edge, y / x, V_SLEEF2(atan2, u10, y, x));
}

ALWAYS_INLINE vfloat sleef_atan2(vfloat y, vfloat x) {
    const vint edge = v_abs(y) * (1 / NEAR_UNDERFLOW) < x;
    if (v_any(edge))
        return mend_atan2(edge, y, x);
    return V_SLEEF2(atan2, u10, y, x);
}

RARELY_CALLED vfloat mend_hypot(vint edge, vfloat x, vfloat y) {
    const vfloat scale = v_select(edge, v_splat(NEAR_UNDERFLOW), v_splat(1));
    return V_SLEEF2(hypot, u05, x / scale, y / scale) * scale;
}

ALWAYS_INLINE vfloat sleef_hypot(vfloat x, vfloat y) {
    const vint edge = v_abs(x) + v_abs(y) < NEAR_UNDERFLOW;
    if (v_any(edge))
        return mend_hypot(edge, x, y);
    return V_SLEEF2(hypot, u05, x, y);
}

ALWAYS_INLINE vfloat atan2_fast(vfloat y, vfloat x) { return V_SLEEF2(atan2, u35, y, x); }

#endif
