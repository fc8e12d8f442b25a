/// Views and joins in the builder: slices, reshapes, rolls and pads of any value, as in NumPy.
///
/// A kernel that uses one follows NumPy's rules for shapes. Its inputs need not broadcast together,
/// an axis counts in the rank of the value that it belongs to, and zm_compile refuses zm_iteridx
/// and zm_expand. Shapes are checked by the run or the plan.
///
/// A bound, length, width or shift is an integer value that follows from shapes alone: a constant,
/// zm_axis_length, zm_element_count, or integer arithmetic on those. A negative axis counts from
/// the end. Arrays are read during the call only, and errors are kept as <zipmap/graph.h> says.
#ifndef ZIPMAP_GRAPH_VIEWS_H
#define ZIPMAP_GRAPH_VIEWS_H

#include "graph.h"

/// Stands for an optional value that is left out, as a field that is not set does.
#ifdef __cplusplus
#define ZM_OMITTED (zm_value{})
#else
#define ZM_OMITTED ((zm_value){0})
#endif

/// `x.shape[axis]` and `x.size`, as weak integers.
ZM_API zm_value zm_axis_length(zm_graph *graph, zm_value x, int axis);
ZM_API zm_value zm_element_count(zm_graph *graph, zm_value x);

/// The integers from `start` up to `stop`, which is not among them. `start` and `step` are
/// optional. A run is refused if an integer `dtype` cannot hold them all.
ZM_API zm_value zm_arange(zm_graph *graph, zm_value start, zm_value stop, zm_value step,
                          zm_dtype dtype);

/// Python's `start:stop:step` along one axis. Each of the three is optional.
ZM_API zm_value zm_slice(zm_graph *graph, zm_value x, int axis, zm_value start, zm_value stop,
                         zm_value step);

typedef enum zm_subscript_kind {
    ZM_SUBSCRIPT_SLICE = 0, ///< `start:stop:step`, each optional
    ZM_SUBSCRIPT_AT,        ///< the position `at`, which drops the axis, or a tensor of them
    ZM_SUBSCRIPT_NEW_AXIS,  ///< `None`: an axis of length 1
    ZM_SUBSCRIPT_ELLIPSIS,  ///< `...`: all the axes that no other subscript takes
} zm_subscript_kind;

/// What stands between two commas of `x[...]`. `{0}` is `:`. Set only the fields of its kind.
typedef struct zm_subscript {
    zm_subscript_kind kind;
    zm_value at;
    zm_value start, stop, step;
} zm_subscript;

/// NumPy's indexing. With `one` for `zm_imm(g, 1)`, `x[1:, ..., 1]` has the subscripts
/// `{{.start = one}, {.kind = ZM_SUBSCRIPT_ELLIPSIS}, {ZM_SUBSCRIPT_AT, .at = one}}`.
ZM_API zm_value zm_index(zm_graph *graph, zm_value x, const zm_subscript *subscripts, int count);

/// The same elements in the same row-major order. One length may be -1, for what is left.
ZM_API zm_value zm_reshape(zm_graph *graph, zm_value x, const zm_value *shape, int rank);

/// Repeats `x` up to `shape`.
ZM_API zm_value zm_broadcast_to(zm_graph *graph, zm_value x, const zm_value *shape, int rank);

/// The same two with the shape of `model`, whose elements are not read.
ZM_API zm_value zm_reshape_like(zm_graph *graph, zm_value x, zm_value model);
ZM_API zm_value zm_broadcast_like(zm_graph *graph, zm_value x, zm_value model);

/// Makes axis `order.axis[i]` of `x` axis `i`. zm_all_axes() reverses the axes, as `x.T` does.
ZM_API zm_value zm_transpose(zm_graph *graph, zm_value x, zm_axes order);

/// Drops `axes`, which must have length 1; zm_all_axes() drops all that do. So `keepdims=False` is
/// `zm_squeeze(g, zm_sum(g, x, axes), axes)`.
ZM_API zm_value zm_squeeze(zm_graph *graph, zm_value x, zm_axes axes);

/// Every window of `lengths`, one length for each of `axes`. The axes of a window come last.
ZM_API zm_value zm_sliding_window_view(zm_graph *graph, zm_value x, const zm_value *lengths,
                                       int count, zm_axes axes);

/// Joins up to ZM_MAX_INPUTS values along an axis that they have, or along a new one. Their dtypes
/// are promoted as those of an op's operands are.
ZM_API zm_value zm_concatenate(zm_graph *graph, const zm_value *values, int count, int axis);
ZM_API zm_value zm_stack(zm_graph *graph, const zm_value *values, int count, int axis);

/// Moves each element `shift` places along an axis; those that pass the end come round.
ZM_API zm_value zm_roll(zm_graph *graph, zm_value x, zm_value shift, int axis);

/// Each element less the one before it, `n` times over. For bools, whether the two differ.
ZM_API zm_value zm_diff(zm_graph *graph, zm_value x, int n, int axis);

/// What lies beyond the ends of `a b c`.
typedef enum zm_pad_mode {
    ZM_PAD_CONSTANT = 0, ///< `0 0 | a b c | 0 0`
    ZM_PAD_EDGE,         ///< `a a | a b c | c c`
    ZM_PAD_REFLECT,      ///< `c b | a b c | b a`
    ZM_PAD_WRAP,         ///< `b c | a b c | a b`
} zm_pad_mode;

/// The padding of one axis. Each field is optional, and 0 if left out.
typedef struct zm_padding {
    zm_value before, after;                   ///< how many elements to add
    zm_value constant_before, constant_after; ///< for ZM_PAD_CONSTANT; each of one element
} zm_padding;

/// Takes a padding for each axis of `x`, or one for them all. Constants are cast to its dtype.
ZM_API zm_value zm_pad(zm_graph *graph, zm_value x, const zm_padding *paddings, int count,
                       zm_pad_mode mode);

#endif
