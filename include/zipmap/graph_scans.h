/// Scans, groups and filters in the builder: running sums, sums by label, and compress.
///
/// As with <zipmap/graph_views.h>, a kernel that uses one follows NumPy's rules for shapes, and a
/// count or a size is an integer value that follows from shapes alone. Errors are kept as
/// <zipmap/graph.h> says.
#ifndef ZIPMAP_GRAPH_SCANS_H
#define ZIPMAP_GRAPH_SCANS_H

#include "graph_views.h"

/// Each element is the reduction of those up to it along `axis`, and has that reduction's dtype.
ZM_API zm_value zm_cumsum(zm_graph *graph, zm_value x, int axis);
ZM_API zm_value zm_cumprod(zm_graph *graph, zm_value x, int axis);
ZM_API zm_value zm_cummin(zm_graph *graph, zm_value x, int axis);
ZM_API zm_value zm_cummax(zm_graph *graph, zm_value x, int axis);

/// Reduces the rows of `x` that have the same id, into `count` rows. `ids` has an integer for each
/// position along the first axis of `x`. A row whose id is not from 0 to `count - 1` is dropped,
/// and a group with no rows gets the identity.
ZM_API zm_value zm_segment_sum(zm_graph *graph, zm_value x, zm_value ids, zm_value count);
ZM_API zm_value zm_segment_min(zm_graph *graph, zm_value x, zm_value ids, zm_value count);
ZM_API zm_value zm_segment_max(zm_graph *graph, zm_value x, zm_value ids, zm_value count);

/// How often each id below `length` occurs, or the sum of its `weights`, which are optional.
ZM_API zm_value zm_bincount(zm_graph *graph, zm_value ids, zm_value weights, zm_value length);

/// The positions along `axis` at which `mask` is true, and then `fill`, up to `size` positions.
/// `size` is the length of the axis if left out, and `fill` is 0.
ZM_API zm_value zm_compress(zm_graph *graph, zm_value mask, zm_value x, int axis, zm_value size,
                            zm_value fill);

/// `x[mask]`, for bools with the shape of the first axes of `x`. Its length depends on their
/// values, so it can only be an output that zm_run allocates, and a kernel that has one has no
/// plan.
ZM_API zm_value zm_masked(zm_graph *graph, zm_value x, zm_value mask);

#endif
