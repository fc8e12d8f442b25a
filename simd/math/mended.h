// The functions that SLEEF computes, mended where 3.5 or 3.9 misses the bound: it overflows too
// early at the top of several domains, and loses bits or a sign near zero.
#ifndef ZM_SIMD_MATH_MENDED_H
#define ZM_SIMD_MATH_MENDED_H

#include "simd/math/edges.h"

/// SLEEF's exponentials are sound up to the first, and x * x is finite up to the second.
#define EXP_LIMIT BY_WIDTH(88.0f, 709.0)
#define SQUARE_LIMIT BY_WIDTH(0x1p60f, 0x1p500)

/// Below this, the low half of a number that SLEEF holds in two is subnormal.
#define NEAR_UNDERFLOW BY_WIDTH(0x1p-90f, 0x1p-950)

/// exp(x) 2^shift, for x past EXP_LIMIT.
RARELY_CALLED vfloat scaled_exp(vfloat x, lane_float shift) {
    const vfloat finite = v_minimum(x, v_splat(EXP_LIMIT + 2));
    const vfloat n = v_rint(finite * LOG2_E);
    const vfloat fraction = 1 + V_SLEEF1(expm1, u10, minus_ln2_times(n, finite));
    return fraction * V_SLEEF1(exp2, u10, n + (shift - 4)) * 16;
}

RARELY_CALLED vfloat large_exp(vfloat x) { return scaled_exp(x, 0); }
RARELY_CALLED vfloat large_cosh(vfloat x) { return scaled_exp(v_abs(x), -1); }
RARELY_CALLED vfloat large_sinh(vfloat x) { return v_copysign(large_cosh(x), x); }
RARELY_CALLED vfloat large_log1p(vfloat x) { return V_SLEEF1(log, u10, x); }

// log(2x), though 2x may overflow. The root's error is far below a ULP of its logarithm.
RARELY_CALLED vfloat large_acosh(vfloat x) { return 2 * V_SLEEF1(log, u10, 2 * v_sqrt(x / 2)); }
RARELY_CALLED vfloat large_asinh(vfloat x) { return v_copysign(large_acosh(v_abs(x)), x); }

RARELY_CALLED vfloat tiny_erf(vfloat x) {
    return v_fma(x, v_splat((lane_float)(M_2_SQRTPI - 1)), x);
}

RARELY_CALLED vfloat tiny_hypot(vfloat x, vfloat y) {
    return V_SLEEF2(hypot, u05, x / NEAR_UNDERFLOW, y / NEAR_UNDERFLOW) * NEAR_UNDERFLOW;
}

ALWAYS_INLINE vint nearly_underflows(vfloat x) { return (v_abs(x) < NEAR_UNDERFLOW) & (x != 0); }

ALWAYS_INLINE vfloat mended_sinh(vfloat x, vfloat y) {
    return except_at(v_abs(x) > EXP_LIMIT, large_sinh, x, identity_below(SMALL, x, y));
}

ALWAYS_INLINE vfloat mended_cosh(vfloat x, vfloat y) {
    return except_at(v_abs(x) > EXP_LIMIT, large_cosh, x, y);
}

static inline vfloat cbrt_float(vfloat x) { return V_SLEEF1(cbrt, u10, x); }
static inline vfloat cbrt_fast(vfloat x) { return V_SLEEF1(cbrt, u35, x); }
static inline vfloat tan_float(vfloat x) { return identity_below(SMALL, x, V_SLEEF1(tan, u10, x)); }
static inline vfloat tan_fast(vfloat x) { return V_SLEEF1(tan, u35, x); }
static inline vfloat asin_float(vfloat x) { return V_SLEEF1(asin, u10, x); }
static inline vfloat asin_fast(vfloat x) { return V_SLEEF1(asin, u35, x); }
static inline vfloat acos_float(vfloat x) { return V_SLEEF1(acos, u10, x); }
static inline vfloat acos_fast(vfloat x) { return V_SLEEF1(acos, u35, x); }
static inline vfloat atan_float(vfloat x) { return V_SLEEF1(atan, u10, x); }
static inline vfloat atan_fast(vfloat x) { return V_SLEEF1(atan, u35, x); }
static inline vfloat sinh_float(vfloat x) { return mended_sinh(x, V_SLEEF1(sinh, u10, x)); }
static inline vfloat sinh_fast(vfloat x) { return mended_sinh(x, V_SLEEF1(sinh, u35, x)); }
static inline vfloat cosh_float(vfloat x) { return mended_cosh(x, V_SLEEF1(cosh, u10, x)); }
static inline vfloat cosh_fast(vfloat x) { return mended_cosh(x, V_SLEEF1(cosh, u35, x)); }
static inline vfloat erfc_float(vfloat x) { return V_SLEEF1(erfc, u15, x); }

static inline vfloat asinh_float(vfloat x) {
    const vfloat y = identity_below(SMALL, x, V_SLEEF1(asinh, u10, x));
    return except_at(v_abs(x) > SQUARE_LIMIT, large_asinh, x, y);
}

// Far below zero SLEEF gives infinity, and the root in large_acosh gives the right NaN.
static inline vfloat acosh_float(vfloat x) {
    return except_at(v_abs(x) > SQUARE_LIMIT, large_acosh, x, V_SLEEF1(acosh, u10, x));
}

static inline vfloat atanh_float(vfloat x) {
    return identity_below(SMALL, x, V_SLEEF1(atanh, u10, x));
}

static inline vfloat atan2_float(vfloat y, vfloat x) {
    const vfloat angle = V_SLEEF2(atan2, u10, y, x);
    const vint edge = (v_abs(angle) < NEAR_UNDERFLOW) & (y != 0);
    return v_any(edge) ? v_select(edge, y / x, angle) : angle;
}

static inline vfloat atan2_fast(vfloat y, vfloat x) { return V_SLEEF2(atan2, u35, y, x); }

static inline vfloat hypot_float(vfloat x, vfloat y) {
    const vfloat length = V_SLEEF2(hypot, u05, x, y);
    const vint edge = nearly_underflows(length);
    return v_any(edge) ? v_select(edge, tiny_hypot(x, y), length) : length;
}

static inline vfloat hypot_fast(vfloat x, vfloat y) { return V_SLEEF2(hypot, u35, x, y); }

#if !POLYNOMIALS

static inline vfloat exp_float(vfloat x) {
    return except_at(x > EXP_LIMIT, large_exp, x, V_SLEEF1(exp, u10, x));
}

static inline vfloat expm1_float(vfloat x) {
    return except_at(x > EXP_LIMIT, large_exp, x, identity_below(TINY, x, V_SLEEF1(expm1, u10, x)));
}

static inline vfloat log1p_float(vfloat x) {
    const vfloat y = identity_below(TINY, x, V_SLEEF1(log1p, u10, x));
    return except_at(x > SQUARE_LIMIT, large_log1p, x, y);
}

static inline vfloat tanh_float(vfloat x) {
    return identity_below(SMALL, x, V_SLEEF1(tanh, u10, x));
}

static inline vfloat erf_float(vfloat x) {
    return except_at(nearly_underflows(x), tiny_erf, x, V_SLEEF1(erf, u10, x));
}

static inline vfloat exp2_float(vfloat x) { return V_SLEEF1(exp2, u10, x); }
static inline vfloat log_float(vfloat x) { return V_SLEEF1(log, u10, x); }
static inline vfloat log2_float(vfloat x) { return V_SLEEF1(log2, u10, x); }
static inline vfloat log10_float(vfloat x) { return V_SLEEF1(log10, u10, x); }
static inline vfloat sin_float(vfloat x) { return V_SLEEF1(sin, u10, x); }
static inline vfloat cos_float(vfloat x) { return V_SLEEF1(cos, u10, x); }

static inline vfloat exp_fast(vfloat x) { return exp_float(x); }
static inline vfloat tanh_fast(vfloat x) { return tanh_float(x); }
static inline vfloat erf_fast(vfloat x) { return erf_float(x); }

#endif
#endif
