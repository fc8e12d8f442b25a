// The length of a vector of two parts.
#ifndef ZM_SIMD_MATH_HYPOTENUSE_H
#define ZM_SIMD_MATH_HYPOTENUSE_H

#include "simd/math/mended.h"
#include "simd/math/pairs.h"

/// Between this and its inverse, a square and its rounding error are both normal floats.
#define HYPOT_LIMIT BY_WIDTH(0x1p39f, 0x1p450)

RARELY_CALLED vfloat extreme_hypot(vfloat x, vfloat y) { return sleef_hypot(x, y); }

/// Unless `fast`, the sum of the squares is rounded only once. The root halves that error.
ALWAYS_INLINE vfloat hypotenuse(vfloat x, vfloat y, bool fast) {
    const vint a = (vint)v_abs(x), b = (vint)v_abs(y); // as an integer, a NaN is the largest
    const vfloat large = (vfloat)v_max_int(a, b), small = (vfloat)v_min_int(a, b);
    const pair first = two_product(large, large), second = two_product(small, small);
    const pair sum = fast_two_sum(first.high, second.high);
    const vfloat root = v_sqrt(fast ? v_fma(large, large, second.high)
                                    : sum.high + (sum.low + (first.low + second.low)));
    const vint extreme =
        ((vint)large > (vint)v_splat(HYPOT_LIMIT)) | ((large < 1 / HYPOT_LIMIT) & (large > 0));
    return v_any(extreme) ? v_select(extreme, extreme_hypot(x, y), root) : root;
}

ALWAYS_INLINE vfloat hypot_float(vfloat x, vfloat y) { return hypotenuse(x, y, false); }
ALWAYS_INLINE vfloat hypot_fast(vfloat x, vfloat y) { return hypotenuse(x, y, true); }

#endif
