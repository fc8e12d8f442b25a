// Powers of floats and of integers.
#ifndef ZM_SIMD_MATH_POWER_H
#define ZM_SIMD_MATH_POWER_H

#include "simd/math/edges.h"

#if POLYNOMIALS

#include "simd/math/polynomials.h"

// The lanes of a vfloat as doubles. They fill two registers, so no function takes or returns them.
typedef double vdouble __attribute__((vector_size(2 * VECTOR_BYTES)));
typedef uint64_t vdouble_bits __attribute__((vector_size(2 * VECTOR_BYTES)));

/// 2^(y log2(x)) for x >= 0. The product needs some 34 bits, so it is computed in doubles.
ALWAYS_INLINE vfloat positive_power(vfloat x, vfloat y) {
    const double *a = pow_log2_terms, *b = pow_exp2_terms;
    const v_parts parts = v_split(x);
    const vdouble mantissa = __builtin_convertvector(parts.mantissa, vdouble);
    const vdouble s = (mantissa - 1) / (mantissa + 1), z = s * s, z2 = z * z;
    const vdouble log_slope = (a[0] + a[1] * z) + z2 * ((a[2] + a[3] * z) + a[4] * z2);
    const vdouble logarithm = __builtin_convertvector(parts.exponent, vdouble) + s * log_slope;
    const vdouble product = __builtin_convertvector(y, vdouble) * logarithm;

    const double shift = 0x1.8p52 + (DBL_MAX_EXP - 1); // as in nearest_whole
    const vdouble shifted = product + shift, r = product - (shifted - shift);
    const vdouble scale = (vdouble)((vdouble_bits)shifted << (DBL_MANT_DIG - 1));
    const vdouble r2 = r * r;
    const vdouble slope = (b[0] + b[1] * r) + r2 * ((b[2] + b[3] * r) + r2 * (b[4] + b[5] * r));
    const vfloat power = __builtin_convertvector((1 + r * slope) * scale, vfloat);

    const vfloat size = __builtin_convertvector(product, vfloat);
    return v_select(size > 256, v_splat(INFINITY), v_select(size < -256, v_splat(0), power));
}

ALWAYS_INLINE vfloat pow_float(vfloat x, vfloat y) {
    const vint fractional = v_rint(y) != y;
    const vint odd = ~fractional & (v_rint(y * 0.5f) != y * 0.5f);
    const vint undefined = fractional & (x < 0) & (x > -INFINITY);
    const vint one = (y == 0) | (x == 1) | ((x == -1) & (v_abs(y) == INFINITY));
    const vuint sign = (vuint)(odd & (vint)x) & SIGN_BIT;
    return v_select(one, v_splat(1),
                    (vfloat)((vuint)positive_power(v_abs(x), y) | sign | (vuint)undefined));
}

#elif LANE_BITS == 32

static inline vfloat pow_float(vfloat x, vfloat y) { return V_SLEEF2(pow, u10, x, y); }

#else

#include "simd/math/largest_power.h"

/// SLEEF gives infinity for powers up to a millionth below the largest double.
RARELY_CALLED vfloat mended_overflow(vfloat x, vfloat y, vfloat power) {
    const vfloat size = y * V_SLEEF1(log2, u10, v_abs(x));
    for (int lane = 0; lane < LANES; lane++)
        if (isinf(power[lane]) && size[lane] < DBL_MAX_EXP + 1e-6)
            power[lane] = copysign(largest_power(fabs(x[lane]), y[lane]), power[lane]);
    return power;
}

static inline vfloat pow_float(vfloat x, vfloat y) {
    const vfloat power = V_SLEEF2(pow, u10, x, y);
    return v_any(v_abs(power) > DBL_MAX) ? mended_overflow(x, y, power) : power;
}

#endif

static inline vuint pow_uint(vuint base, vuint exponent) {
    vuint power = v_splat_uint(1);
    for (; v_any(exponent != 0); exponent >>= 1, base *= base)
        power = v_select_uint((exponent & 1) != 0, power * base, power);
    return power;
}

// Under a negative exponent only 1 and -1 give more than 0, and then only its parity counts.
static inline vuint pow_int(vint base, vint exponent) {
    const vint negative = exponent < 0;
    const vuint power = pow_uint((vuint)base, (vuint)(exponent & (~negative | 1)));
    return power & (vuint)(~negative | (base == 1) | (base == -1));
}

#endif
