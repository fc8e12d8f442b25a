// What the math functions share: constants, and ways to treat the edges of a domain apart.
#ifndef ZM_SIMD_MATH_EDGES_H
#define ZM_SIMD_MATH_EDGES_H

#include "simd/vector.h"

#include <sleef.h>

/// For lanes that ordinary data does not reach.
#define RARELY_CALLED static __attribute__((cold, noinline, unused))

#define LOG2_E BY_WIDTH(0x1.715476p+0f, 0x1.71547652b82fep+0)
#define LN2 BY_WIDTH(0x1.62e43p-1f, 0x1.62e42fefa39efp-1)
#define LN2_REST BY_WIDTH(-0x1.05c61p-29f, 0x1.abc9e3b39803fp-56)

/// Below TINY, x + x^2 rounds to x; below SMALL, x + x^3 does.
#define TINY BY_WIDTH(0x1p-25f, 0x1p-54)
#define SMALL BY_WIDTH(0x1p-13f, 0x1p-27)

typedef vfloat (*unary)(vfloat x);

RARELY_CALLED vfloat mend_lanes(unary usual, vfloat x, vint same, vint edge, unary other) {
    const vfloat y = v_select(same, x, usual(x));
    return v_any(edge) ? v_select(edge, other(x), y) : y;
}

/// `x` in the lanes of `same`, `other(x)` in those of `edge`, and `usual(x)` in the rest. The
/// branch only saves time, so no lane's result depends on its neighbours. It comes first, since a
/// test that waits for the result costs several times as much.
ALWAYS_INLINE vfloat mended(unary usual, vfloat x, vint same, vint edge, unary other) {
    return v_any(same | edge) ? mend_lanes(usual, x, same, edge, other) : usual(x);
}

#define NOWHERE v_splat_int(0)

/// x - n log(2), for a whole n that makes it small.
ALWAYS_INLINE vfloat minus_ln2_times(vfloat n, vfloat x) {
    return v_fma(n, v_splat(-LN2_REST), v_fma(n, v_splat(-LN2), x));
}

#endif
