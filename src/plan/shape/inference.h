// What the files that infer shapes share. A rule sets the shape of one node from those of its
// operands. Its message gives the cause alone, and the caller adds the site.
#ifndef ZM_PLAN_SHAPE_INFERENCE_H
#define ZM_PLAN_SHAPE_INFERENCE_H

#include "core/element.h"
#include "plan/shape/shapes.h"

typedef struct zm_inference {
    const zm_kernel *kernel;
    const zm_tensor *inputs;
    zm_arena *arena;
    zm_shape *shapes; ///< by node
} zm_inference;

/// The two sets of rules, for kernels without forms and with them.
zm_status zm_infer_in_one_space(const zm_inference *in, const zm_extents **outputs);
zm_status zm_infer_as_numpy(const zm_inference *in, const zm_extents **outputs);

/// Gives the status of a node's rule, and puts the node's site before the message of a refusal.
zm_status zm_blame_node(const zm_node *node, zm_status status);

typedef zm_status zm_shape_rule(zm_shape *out, const zm_inference *in, const zm_node *node);

zm_shape_rule zm_infer_length, zm_infer_size, zm_infer_checked, zm_infer_arange, zm_infer_reshape,
    zm_infer_broadcast, zm_infer_border;
zm_shape_rule zm_infer_index, zm_infer_slice, zm_infer_transpose, zm_infer_squeeze,
    zm_infer_windows;
zm_shape_rule zm_infer_concatenate, zm_infer_stack, zm_infer_roll, zm_infer_pad;
zm_shape_rule zm_infer_take, zm_infer_take_along;
zm_shape_rule zm_infer_rows, zm_infer_scan, zm_infer_groups, zm_infer_filter;

/// Makes `out` KNOWN if `node` is integer arithmetic on known operands, and does not overflow.
void zm_infer_arithmetic(zm_shape *out, const zm_inference *in, const zm_node *node);

typedef struct zm_integers {
    int count;
    int64_t at[ZM_MAX_OPERANDS];
} zm_integers;

/// The values of a form's integers.
zm_status zm_read_integers(zm_integers *out, const zm_inference *in, const zm_node *node);

/// How many integers Python's `range` has. `step` is not 0.
zm_exact zm_count_steps(int64_t start, int64_t stop, int64_t step);

static inline const zm_extents *zm_operand_extents(const zm_inference *in, const zm_node *node,
                                                   int k) {
    return in->shapes[node->operands[k]].extents;
}

/// Sets the extents of `out` to a copy of `extents`, if their product fits.
zm_status zm_set_extents(zm_shape *out, const zm_inference *in, const zm_extents *extents);

/// Widens the extents of `out` to take in `next`. It shares either one that will do.
zm_status zm_broadcast_extents(zm_shape *out, const zm_inference *in, const zm_extents *next);

/// An axis as written, which may count from the end, as one of `extents`.
zm_status zm_resolve_axis(int *out, int axis, const zm_extents *extents);

/// The same for a list with no repeats, as bits. An empty list stands for all axes.
zm_status zm_resolve_axes(uint32_t *out, const zm_axes *axes, const zm_extents *extents);

/// Sets the origin of a REDUCE over `axes` of `operand`, or of what is left of it if they are
/// empty. A message has the shape `shown`.
zm_status zm_infer_reduced(zm_shape *out, const zm_node *node, const zm_extents *operand,
                           uint32_t axes, const zm_extents *shown);

/// The value of a COUNT.
zm_lane zm_count_reduced(const zm_inference *in, const zm_node *count);

/// For "%s" in a message.
#define ZM_SHAPE_TEXT(extents) zm_format_shape((extents)->rank, (extents)->along).text

#endif
