// Powers of floats and of integers.
#ifndef ZM_SIMD_MATH_POWER_H
#define ZM_SIMD_MATH_POWER_H

#include "simd/math/edges.h"

#if V_HAS_FMA

#include "simd/math/exponential.h"
#include "simd/math/logarithm.h"

/// log(x), with a dozen bits more than a float has, since a large power loses as many. The series
/// is u + u^3 (1/12 + u^2 P(u^2)), and all but P is carried in pairs.
ALWAYS_INLINE pair precise_log(vfloat x) {
    const v_parts parts = v_split(x);
    const log_argument a = log_argument_of(parts.mantissa);
    const pair square = two_product(a.u, a.u), cube = two_product(a.u, square.high);
    const vfloat p = polynomial(TERMS(pow_atanh), square.high);
    const pair factor = two_fma(square.high, p, v_splat((lane_float)1 / 12));
    const vfloat twelfth_rest = v_splat(BY_WIDTH(-0x1.555556p-29f, 0x1.5555555555555p-58));
    const pair sum = two_fma(cube.high, factor.high, a.u);
    vfloat rest = a.residual / v_fma(a.u, v_splat(0.5f), v_splat(1));
    rest = v_fma(v_fma(a.u, square.low, cube.low), factor.high, rest);
    rest = v_fma(cube.high, v_fma(square.low, p, twelfth_rest) + factor.low, rest);
    return plus_ln2_times(parts.exponent, (pair){sum.high, sum.low + rest});
}

ALWAYS_INLINE vfloat rounded_exp(pair x) {
    const scaled_pair power = precise_exp(x);
    return v_scale(power.fraction.high + power.fraction.low, power.n);
}

/// x^y from y log|x|, for any operands, with the special cases of C.
static __attribute__((noinline, unused)) vfloat any_power(vfloat x, vfloat y, vfloat high,
                                                          vfloat low) {
    const lane_float infinity = INFINITY;
    const vfloat bounded = within(EXP_LOWEST, EXP_HIGHEST, high);
    const vfloat magnitude = rounded_exp((pair){bounded, only_where(bounded == high, low)});
    const vint fractional = v_rint(y) != y;
    const vint odd = ~fractional & (v_rint(y * 0.5f) != y * 0.5f);
    const vint undefined = fractional & (x < 0) & (x > -infinity);
    const vint one = (y == 0) | (x == 1) | ((x == -1) & (v_abs(y) == infinity));
    const vuint sign = (vuint)(odd & (vint)x) & SIGN_BIT;
    return v_select(one, v_splat(1), (vfloat)((vuint)magnitude | sign | (vuint)undefined));
}

ALWAYS_INLINE vfloat pow_float(vfloat x, vfloat y) {
    const pair logarithm = precise_log(v_abs(x));
    const pair product = two_product(y, logarithm.high);
    const vfloat low = v_fma(y, logarithm.low, product.low);
    // Read as unsigned, a NaN and a negative number are past the limit too.
    const vint unusual = (vuint)v_copysign(product.high, x) > (vuint)v_splat(EXP_HIGHEST);
    if (__builtin_expect(v_any(unusual), false))
        return any_power(x, y, product.high, low);
    return rounded_exp((pair){product.high, low});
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
