// Ops on literals alone.
#ifndef ZM_EXPR_FOLD_H
#define ZM_EXPR_FOLD_H

#include "core/element.h"
#include "expr/graph.h"

/// The literal that `op` gives. `common` is the dtype that the op's rule promotes them to.
const zm_term *zm_fold(zm_graph *graph, zm_op op, zm_dtype common, const zm_term *const *operands);

/// The true result of an op on integers, or some number beyond 64 bits if that is too large.
zm_exact zm_integer_result(zm_op op, zm_dtype common, const zm_scalar *literals);

#endif
