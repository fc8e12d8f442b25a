// Promotion: the type that values take when they meet.
#ifndef ZM_EXPR_TYPES_H
#define ZM_EXPR_TYPES_H

#include "core/dtype.h"
#include "expr/graph.h"

/// The common type of `operands`, which is a float if `to_float`. Its dtype is ZM_DTYPE_INVALID
/// where u64 meets a signed integer.
zm_type zm_promote(const zm_term *const *operands, int count, bool to_float);

/// The complex type that `operands` take, even if they are all real.
zm_type zm_promote_to_complex(const zm_term *const *operands, int count);

/// An integer literal behind `term` that `dtype` cannot hold, or NULL.
const zm_term *zm_misfit(const zm_term *term, zm_dtype dtype);

/// `term` cast to `dtype`, with no check. It is not one of the user's operations.
const zm_term *zm_convert(zm_graph *graph, const zm_term *term, zm_dtype dtype);

/// `term` as an operand of work in `dtype`: a literal must fit, and a 16-bit float means f32.
const zm_term *zm_coerce(zm_graph *graph, const zm_term *term, zm_dtype dtype);

/// `term` in the dtype that `reducer` takes it in.
const zm_term *zm_accumulated(zm_graph *graph, zm_reducer reducer, const zm_term *term);

/// Fails the graph because the operands of `name` have no common dtype.
const zm_term *zm_refuse_mixed_signs(zm_graph *graph, const char *name);

/// Whether `term` is a 16-bit float that has no more precision than its dtype.
bool zm_is_rounded_half(const zm_term *term);

/// Notes that a weak `term`, a select or a form, may pass on the literals of `source`.
void zm_inherit_literals(zm_term *term, const zm_term *source);

#endif
