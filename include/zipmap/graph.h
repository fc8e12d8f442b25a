/// The builder: an expression made by calls instead of text.
///
/// A graph keeps its first error. After one, every call returns an invalid value and zm_compile
/// reports the error, so calls nest without a check on each. One thread uses a graph at a time.
#ifndef ZIPMAP_GRAPH_H
#define ZIPMAP_GRAPH_H

#include "function.h"
#include "op.h"

typedef struct zm_graph zm_graph;

/// A handle to a value of one graph; `{0}` is invalid.
typedef struct zm_value {
    uint64_t handle;
} zm_value;

/// The caller frees the graph. Kernels compiled from it do not need it.
ZM_API zm_status zm_graph_create(zm_graph **out);
ZM_API void zm_graph_free(zm_graph *graph);

/// The graph's first error, which also becomes zm_last_error(); ZM_OK if there is none.
ZM_API zm_status zm_graph_status(const zm_graph *graph);

/// The dtype that `value` would have as an output; ZM_DTYPE_INVALID for an invalid value.
ZM_API zm_dtype zm_value_dtype(const zm_graph *graph, zm_value value);

/// Declares the kernel's next input. `name` is copied, serves messages, and may be NULL. Give each
/// input a statement of its own: C evaluates the arguments of one call in any order.
ZM_API zm_value zm_input(zm_graph *graph, const char *name, zm_dtype dtype);

/// Declares an input that, like a literal, takes the type of what it meets: a learning rate, say.
ZM_API zm_value zm_weak_input(zm_graph *graph, const char *name, zm_dtype dtype);

/// A weak constant, which takes the type of what it meets.
ZM_API zm_value zm_literal(zm_graph *graph, zm_scalar value);

/// A typed constant. A float dtype rounds `value`; any other must hold it exactly.
ZM_API zm_value zm_constant(zm_graph *graph, zm_dtype dtype, zm_scalar value);

/// The same two from any C number: `zm_imm(g, 0.5)`, `zm_imm_as(g, ZM_U64, UINT64_MAX)`.
#define zm_imm(graph, number) zm_literal(graph, ZM_SCALAR(number))
#define zm_imm_as(graph, dtype, number) zm_constant(graph, dtype, ZM_SCALAR(number))

/// The position along an axis of the iteration space, as i32.
ZM_API zm_value zm_iteridx(zm_graph *graph, int axis);

/// The same in another integer dtype. A run whose extent does not fit it is refused.
ZM_API zm_value zm_iteridx_as(zm_graph *graph, int axis, zm_dtype dtype);

/// The same in the widest width of the inputs declared so far, 16 bits at least, and unsigned if
/// they all are.
ZM_API zm_value zm_iteridx_inferred(zm_graph *graph, int axis);

ZM_API zm_value zm_cast(zm_graph *graph, zm_value value, zm_dtype dtype);

/// `value`, broadcast to the whole iteration space.
ZM_API zm_value zm_expand(zm_graph *graph, zm_value value);

/// Applies an op chosen at run time.
ZM_API zm_value zm_map(zm_graph *graph, zm_op op, const zm_value *operands, int n_operands);

/// Applies a reducer chosen at run time. Reduced axes stay, with extent 1.
ZM_API zm_value zm_reduce(zm_graph *graph, zm_reducer reducer, zm_value value, zm_axes axes);

/// Applies one of the caller's own functions.
ZM_API zm_value zm_call(zm_graph *graph, const zm_function *function, const zm_value *operands,
                        int n_operands);

/// One function for each row of ops.def: `zm_add(g, a, b)`, `zm_select(g, condition, a, b)`, ...
#define ZM_PP_OPERANDS_1 zm_value a
#define ZM_PP_OPERANDS_2 zm_value a, zm_value b
#define ZM_PP_OPERANDS_3 zm_value a, zm_value b, zm_value c
#define ZM_OP(ID, name, arity, ...)                                                                \
    ZM_API zm_value zm_##name(zm_graph *graph, ZM_PP_OPERANDS_##arity);
#include "ops.def"

/// One function for each row of reducers.def: `zm_sum(g, x, zm_axis(-1))`, ...
#define ZM_REDUCER(ID, name) ZM_API zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes);
#include "reducers.def"

#endif
