// Each op of ops.def on one element.
#ifndef ORACLE_REFERENCE_H
#define ORACLE_REFERENCE_H

#include <zipmap/op.h>

#include "number.h"

enum { MAX_OPERANDS = 3 };

/// The `rule` column of ops.def.
typedef enum typing_rule {
    TYPING_ARITHMETIC,
    TYPING_NUMERIC,
    TYPING_QUOTIENT,
    TYPING_ROUNDING,
    TYPING_BITWISE,
    TYPING_SHIFT,
    TYPING_FLOAT,
    TYPING_TEST,
    TYPING_COMPARE,
    TYPING_LOGIC,
    TYPING_SELECT,
    TYPING_COUNT,
    TYPING_STEP,
} typing_rule;

typedef struct op_row {
    const char *name;
    int arity;
    typing_rule rule;
    bool is_math;
} op_row;

extern const op_row op_rows[ZM_OP_END];

/// The result on exact integers of `dtype`, not yet wrapped. The low 64 bits of a product or power
/// are always right, and one that needs more than 64 comes out too large to fit them.
wide reference_integer(zm_op op, const cell *operands, zm_dtype dtype);

/// The results that are right for known operands of the working `dtype`. A truth is 0 or 1.
cell reference_real(zm_op op, const cell *operands, zm_dtype dtype, bool fast_math);

#endif
