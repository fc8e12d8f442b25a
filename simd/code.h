// Names for what the kernels compute, and a way to compute it for one value.
#ifndef ZM_SIMD_CODE_H
#define ZM_SIMD_CODE_H

#include <zipmap/op.h>

/// An element-wise operation on lanes of one width. An op's code equals its zm_op.
typedef enum zm_code {
    ZM_CODE_INVALID = 0,
#define ZM_OP(ID, ...) ZM_CODE_##ID,
#include <zipmap/ops.def>
#define ZM_CODE(ID, ...) ZM_CODE_##ID,
#include "codes.def"
    ZM_CODE_END
} zm_code;

typedef struct zm_code_traits {
    const char *name;
    int arity;
    bool commutes; ///< in its first two operands
    bool costly;
} zm_code_traits;

extern const zm_code_traits zm_codes[ZM_CODE_END];

/// One lane. A 32-bit value is in the members of that size, with zeros beyond it.
typedef union zm_lane {
    uint64_t u64;
    int64_t i64;
    double f64;
    uint32_t u32;
    int32_t i32;
    float f32;
} zm_lane;

/// Computes `code` in lanes of `dtype` on the portable back end, so that a folded constant is the
/// same on every CPU. The caller's floating-point modes do not matter.
zm_lane zm_code_evaluate(zm_code code, zm_dtype dtype, const zm_lane *operands);

#endif
