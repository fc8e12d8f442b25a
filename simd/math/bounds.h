// The table of bounds.def, for the tests and tools that hold the math functions to it.
#ifndef ZM_SIMD_MATH_BOUNDS_H
#define ZM_SIMD_MATH_BOUNDS_H

#include <math.h>

#include <zipmap/op.h>

/// The stated error in ULP, in f32 or f64. A function that states none is held to 0, and so fails.
static inline double error_bound(zm_op op, zm_dtype dtype, bool fast_math) {
    static const double bounds[ZM_OP_END][3] = {
#define ZM_BOUND(ID, f32, fast_f32, f64) [ZM_OP_##ID] = {f32, fast_f32, f64},
#define ZM_CANCELS(ID, size)
#include "simd/math/bounds.def"
    };
    return bounds[op][dtype == ZM_F32 ? fast_math : 2];
}

/// The size of the terms that cancel in op(a, b), or 0. A smaller result has their ULP.
static inline double cancelled_size(zm_op op, double a, double b) {
    // clang-format off
    switch (op) {
#define ZM_BOUND(...)
#define ZM_CANCELS(ID, size) case ZM_OP_##ID: return fmax(size, 0);
#include "simd/math/bounds.def"
    default: return 0;
    }
    // clang-format on
}

#endif
