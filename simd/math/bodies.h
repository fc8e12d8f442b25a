// Bodies of the math functions.
#ifndef ZM_SIMD_MATH_BODIES_H
#define ZM_SIMD_MATH_BODIES_H

#include "simd/vector.h"

#include <sleef.h>

static inline vfloat cbrt_float(vfloat x) { return V_SLEEF1(cbrt, u10, x); }
static inline vfloat exp_float(vfloat x) { return V_SLEEF1(exp, u10, x); }
static inline vfloat exp2_float(vfloat x) { return V_SLEEF1(exp2, u10, x); }
static inline vfloat expm1_float(vfloat x) { return V_SLEEF1(expm1, u10, x); }
static inline vfloat log_float(vfloat x) { return V_SLEEF1(log, u10, x); }
static inline vfloat log2_float(vfloat x) { return V_SLEEF1(log2, u10, x); }
static inline vfloat log10_float(vfloat x) { return V_SLEEF1(log10, u10, x); }
static inline vfloat log1p_float(vfloat x) { return V_SLEEF1(log1p, u10, x); }
static inline vfloat sin_float(vfloat x) { return V_SLEEF1(sin, u10, x); }
static inline vfloat cos_float(vfloat x) { return V_SLEEF1(cos, u10, x); }
static inline vfloat tan_float(vfloat x) { return V_SLEEF1(tan, u10, x); }
static inline vfloat asin_float(vfloat x) { return V_SLEEF1(asin, u10, x); }
static inline vfloat acos_float(vfloat x) { return V_SLEEF1(acos, u10, x); }
static inline vfloat atan_float(vfloat x) { return V_SLEEF1(atan, u10, x); }
static inline vfloat sinh_float(vfloat x) { return V_SLEEF1(sinh, u10, x); }
static inline vfloat cosh_float(vfloat x) { return V_SLEEF1(cosh, u10, x); }
static inline vfloat tanh_float(vfloat x) { return V_SLEEF1(tanh, u10, x); }
static inline vfloat asinh_float(vfloat x) { return V_SLEEF1(asinh, u10, x); }
static inline vfloat acosh_float(vfloat x) { return V_SLEEF1(acosh, u10, x); }
static inline vfloat atanh_float(vfloat x) { return V_SLEEF1(atanh, u10, x); }
static inline vfloat erf_float(vfloat x) { return V_SLEEF1(erf, u10, x); }
static inline vfloat erfc_float(vfloat x) { return V_SLEEF1(erfc, u15, x); }
static inline vfloat atan2_float(vfloat y, vfloat x) { return V_SLEEF2(atan2, u10, y, x); }
static inline vfloat hypot_float(vfloat x, vfloat y) { return V_SLEEF2(hypot, u05, x, y); }
static inline vfloat pow_float(vfloat x, vfloat y) { return V_SLEEF2(pow, u10, x, y); }
static inline vfloat rsqrt_float(vfloat x) { return 1 / v_sqrt(x); }
static inline vfloat sigmoid_float(vfloat x) { return 1 / (1 + exp_float(-x)); }

static inline vuint pow_uint(vuint base, vuint exponent) {
    vuint power = v_splat_uint(1);
    for (; v_any(exponent != 0); exponent >>= 1, base *= base)
        power = v_select_uint((exponent & 1) != 0, power * base, power);
    return power;
}

static inline vuint pow_int(vint base, vint exponent) {
    const vint negative = exponent < 0;
    const vuint power = pow_uint((vuint)base, (vuint)(exponent & (~negative | 1)));
    return power & (vuint)(~negative | (base == 1) | (base == -1));
}

#endif
