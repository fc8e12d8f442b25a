// Bodies of the math functions. bounds.def states their errors.
#ifndef ZM_SIMD_MATH_BODIES_H
#define ZM_SIMD_MATH_BODIES_H

#include "simd/math/mended.h"
#include "simd/math/power.h"

#if V_HAS_FMA
#include "simd/math/arcs.h"
#include "simd/math/circular.h"
#include "simd/math/cube_root.h"
#include "simd/math/error_function.h"
#include "simd/math/exponential.h"
#include "simd/math/hypotenuse.h"
#include "simd/math/logarithm.h"
#else
#include "simd/math/without_fma.h"
#endif

ALWAYS_INLINE vfloat rsqrt_float(vfloat x) { return 1 / v_sqrt(x); }

// With e = exp(-|x|), which cannot overflow, this is e / (1 + e) or 1 / (1 + e). The residual of
// the quotient makes up for the rounding of that sum.
ALWAYS_INLINE vfloat sigmoid_float(vfloat x) {
    const vfloat e = exp_float(-v_abs(x));
    const vfloat numerator = v_select(x < 0, e, v_splat(1));
    const vfloat inverse = 1 / (1 + e);
    const vfloat quotient = numerator * inverse;
    return v_fma(v_fma(-quotient, e, numerator - quotient), inverse, quotient);
}

ALWAYS_INLINE vfloat sigmoid_fast(vfloat x) {
#if V_HAS_FMA && LANE_BITS == 32
    const vfloat e = bounded_exp_fast(within(EXP_LOWEST, 20, x)); // past 20, it rounds to 1
    return e / (1 + e);
#else
    return sigmoid_float(x);
#endif
}

// The larger operand, plus log1p(exp(-gap)). What rounding takes from a wide gap would be many ULP
// of its exponential, so it is put back.
static inline vfloat logaddexp_float(vfloat a, vfloat b) {
    const vfloat larger = v_maximum(a, b), smaller = v_minimum(a, b);
    const vfloat gap = v_select(a == b, v_splat(0), larger - smaller);
    const vfloat lost = larger - (gap + smaller); // exact wherever it matters
    const vfloat e = exp_float(-gap);
    return larger + log1p_float(v_fma(e, v_select(v_abs(lost) < 0x1p-10f, -lost, v_splat(0)), e));
}

#endif
