/// Element-wise operations and reducers, and their traits.
#ifndef ZIPMAP_OP_H
#define ZIPMAP_OP_H

#include "dtype.h"

/// ZM_OP_ADD, ZM_OP_LESS_EQUAL and so on: one for each row of ops.def.
typedef enum zm_op {
    ZM_OP_INVALID = 0,
#define ZM_OP(ID, ...) ZM_OP_##ID,
#include "ops.def"
} zm_op;

/// ZM_REDUCE_SUM, ZM_REDUCE_ARGMAX and so on: one for each row of reducers.def.
typedef enum zm_reducer {
    ZM_REDUCE_NONE = 0,
#define ZM_REDUCER(ID, name) ZM_REDUCE_##ID,
#include "reducers.def"
} zm_reducer;

// NOLINTBEGIN(bugprone-macro-parentheses): terms of a sum
enum {
    /// One past the last op of this version.
    ZM_OP_END = 1
#define ZM_OP(...) +1
#include "ops.def"
};

enum {
    /// One past the last reducer of this version.
    ZM_REDUCE_END = 1
#define ZM_REDUCER(...) +1
#include "reducers.def"
};
// NOLINTEND(bugprone-macro-parentheses)

/// Facts about an op. The library owns these; later versions may add fields at the end.
typedef struct zm_op_traits {
    const char *name;       ///< "less_equal"
    const char *c_spelling; ///< an operator ("<=") or a function's name ("fma")
    int arity;
} zm_op_traits;

/// NULL if `op` is not one.
ZM_API const zm_op_traits *zm_op_info(zm_op op);

/// Looks up an op by its name or by NumPy's, such as "where" or "arcsin". Fails with ZM_ERROR_NAME.
ZM_API zm_status zm_op_parse(zm_op *out, const char *name);

/// "invalid" if `op` is not one.
ZM_API const char *zm_op_name(zm_op op);

/// Whether `op` takes operands that are all of `dtype`.
ZM_API bool zm_op_accepts(zm_op op, zm_dtype dtype);

/// Looks up a reducer by its name, or as "amin" or "amax". Fails with ZM_ERROR_NAME.
ZM_API zm_status zm_reducer_parse(zm_reducer *out, const char *name);

/// "none" for ZM_REDUCE_NONE, "invalid" for what is no reducer.
ZM_API const char *zm_reducer_name(zm_reducer reducer);

/// The axes of a reduction, negative ones counted from the end: `{2, {0, -1}}`. `{0}` is all axes.
typedef struct zm_axes {
    int count;
    int axis[ZM_MAX_RANK];
} zm_axes;

ZM_API zm_axes zm_axis(int axis);
ZM_API zm_axes zm_all_axes(void);

#endif
