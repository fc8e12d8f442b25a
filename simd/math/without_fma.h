// The functions that are our own where there is an FMA, from SLEEF and mended as in mended.h.
#ifndef ZM_SIMD_MATH_WITHOUT_FMA_H
#define ZM_SIMD_MATH_WITHOUT_FMA_H

#include "simd/math/mended.h"

/// SLEEF's exponentials are sound up to the first, and x * x is finite up to the second.
#define EXP_LIMIT BY_WIDTH(88.0f, 709.0)
#define SQUARE_LIMIT BY_WIDTH(0x1p60f, 0x1p500)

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

// log(2x), though 2x may overflow. The root's error is far below a ULP of its logarithm.
RARELY_CALLED vfloat large_acosh(vfloat x) { return 2 * V_SLEEF1(log, u10, 2 * v_sqrt(x / 2)); }
RARELY_CALLED vfloat large_asinh(vfloat x) { return v_copysign(large_acosh(v_abs(x)), x); }

ALWAYS_INLINE vfloat mended_near_zero(unary usual, vfloat x) {
    return mended(usual, x, v_abs(x) < SMALL, NOWHERE, usual);
}

UNMENDED(cbrt_float, cbrt, u10)
UNMENDED(cbrt_fast, cbrt, u35)
UNMENDED(exp2_float, exp2, u10)
UNMENDED(log_float, log, u10)
UNMENDED(log2_float, log2, u10)
UNMENDED(log10_float, log10, u10)
UNMENDED(asin_float, asin, u10)
UNMENDED(acos_float, acos, u10)
UNMENDED(atan_float, atan, u10)
UNMENDED(erfc_float, erfc, u15)

UNMENDED(usual_exp, exp, u10)
UNMENDED(usual_expm1, expm1, u10)
UNMENDED(usual_log1p, log1p, u10)
UNMENDED(usual_tanh, tanh, u10)
UNMENDED(usual_erf, erf, u10)
UNMENDED(usual_sinh, sinh, u10)
UNMENDED(usual_sinh_fast, sinh, u35)
UNMENDED(usual_cosh, cosh, u10)
UNMENDED(usual_cosh_fast, cosh, u35)
UNMENDED(usual_asinh, asinh, u10)
UNMENDED(usual_acosh, acosh, u10)
UNMENDED(usual_atanh, atanh, u10)

ALWAYS_INLINE vfloat sin_float(vfloat x) { return sleef_sin(x); }
ALWAYS_INLINE vfloat cos_float(vfloat x) { return sleef_cos(x); }
ALWAYS_INLINE vfloat tan_float(vfloat x) { return sleef_tan(x); }
ALWAYS_INLINE vfloat atan2_float(vfloat y, vfloat x) { return sleef_atan2(y, x); }
ALWAYS_INLINE vfloat hypot_float(vfloat x, vfloat y) { return sleef_hypot(x, y); }
ALWAYS_INLINE vfloat hypot_fast(vfloat x, vfloat y) { return V_SLEEF2(hypot, u35, x, y); }

ALWAYS_INLINE vfloat atanh_float(vfloat x) { return mended_near_zero(usual_atanh, x); }

ALWAYS_INLINE vfloat sinh_float(vfloat x) {
    return mended(usual_sinh, x, v_abs(x) < SMALL, v_abs(x) > EXP_LIMIT, large_sinh);
}

ALWAYS_INLINE vfloat sinh_fast(vfloat x) {
    return mended(usual_sinh_fast, x, NOWHERE, v_abs(x) > EXP_LIMIT, large_sinh);
}

ALWAYS_INLINE vfloat cosh_float(vfloat x) {
    return mended(usual_cosh, x, NOWHERE, v_abs(x) > EXP_LIMIT, large_cosh);
}

ALWAYS_INLINE vfloat cosh_fast(vfloat x) {
    return mended(usual_cosh_fast, x, NOWHERE, v_abs(x) > EXP_LIMIT, large_cosh);
}

ALWAYS_INLINE vfloat asinh_float(vfloat x) {
    return mended(usual_asinh, x, v_abs(x) < SMALL, v_abs(x) > SQUARE_LIMIT, large_asinh);
}

ALWAYS_INLINE vfloat acosh_float(vfloat x) {
    return mended(usual_acosh, x, NOWHERE, x > SQUARE_LIMIT, large_acosh);
}

ALWAYS_INLINE vfloat exp_float(vfloat x) {
    return mended(usual_exp, x, NOWHERE, x > EXP_LIMIT, large_exp);
}

ALWAYS_INLINE vfloat expm1_float(vfloat x) {
    return mended(usual_expm1, x, v_abs(x) < TINY, x > EXP_LIMIT, large_exp);
}

ALWAYS_INLINE vfloat log1p_float(vfloat x) {
    return mended(usual_log1p, x, v_abs(x) < TINY, x > SQUARE_LIMIT, log_float);
}

ALWAYS_INLINE vfloat tanh_float(vfloat x) { return mended_near_zero(usual_tanh, x); }

RARELY_CALLED vfloat tiny_erf(vfloat x) {
    return v_fma(x, v_splat((lane_float)(M_2_SQRTPI - 1)), x);
}

ALWAYS_INLINE vfloat erf_float(vfloat x) {
    return mended(usual_erf, x, NOWHERE, v_abs(x) < NEAR_UNDERFLOW, tiny_erf);
}

ALWAYS_INLINE vfloat exp_fast(vfloat x) { return exp_float(x); }
ALWAYS_INLINE vfloat tanh_fast(vfloat x) { return tanh_float(x); }
ALWAYS_INLINE vfloat erf_fast(vfloat x) { return erf_float(x); }

#endif
