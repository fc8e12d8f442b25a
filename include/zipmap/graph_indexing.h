/// Indexing by values in the builder. For `x[i]`, `x[:, i]` and `x[i, j]`, give zm_index a tensor
/// as a subscript's `at`.
///
/// Indices have any integer dtype, and no index reads outside its tensor. A kernel that uses these
/// follows NumPy's rules for shapes, as <zipmap/graph_views.h> says.
#ifndef ZIPMAP_GRAPH_INDEXING_H
#define ZIPMAP_GRAPH_INDEXING_H

#include "graph_views.h"

/// What an index means that is negative, or past the end of its axis.
typedef enum zm_take_mode {
    /// A negative index counts from the end. One that is still out of range gives NaN, or 0 for
    /// integers and bools.
    ZM_TAKE_FILL = 0,
    ZM_TAKE_CLIP, ///< the nearest end, which is the first element for any negative index
    ZM_TAKE_WRAP, ///< the index modulo the length
} zm_take_mode;

/// The elements of `x` at `indices` along an axis, which the axes of `indices` replace.
ZM_API zm_value zm_take(zm_graph *graph, zm_value x, zm_value indices, int axis, zm_take_mode mode);

/// The same with indices of its own for each row along the axis, as zm_argmax gives them. The two
/// have one rank, and broadcast along their other axes. The mode is ZM_TAKE_FILL.
ZM_API zm_value zm_take_along_axis(zm_graph *graph, zm_value x, zm_value indices, int axis);

#endif
