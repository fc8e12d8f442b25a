// Ops on literals alone.
#ifndef ZM_EXPR_FOLD_H
#define ZM_EXPR_FOLD_H

#include "expr/graph.h"

/// Holds any integer literal, from the lowest i64 to the largest u64.
__extension__ typedef __int128 zm_exact;

static inline zm_exact zm_exact_of(zm_scalar integer) {
    return integer.kind == ZM_KIND_SIGNED ? (zm_exact)integer.i : (zm_exact)integer.u;
}

/// The literal that `op` gives. `common` is the dtype that the op's rule promotes them to.
const zm_term *zm_fold(zm_graph *graph, zm_op op, zm_dtype common, const zm_term *const *literals);

#endif
