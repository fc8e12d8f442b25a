/// The builder's statistics, and its other functions that are made of several ops. They fail as the
/// rest of the builder does.
#ifndef ZIPMAP_GRAPH_COMPOSITES_H
#define ZIPMAP_GRAPH_COMPOSITES_H

#include "graph.h"

/// One function for each row of statistics.def: `zm_nanmean(g, x, zm_axis(0))`, and with the number
/// to take from the count of elements, `zm_var(g, x, zm_axis(0), 1)`. Reduced axes stay.
#define ZM_STATISTIC(name, ...)                                                                    \
    ZM_API zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes);
#define ZM_SPREAD(name, ...)                                                                       \
    ZM_API zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes, double ddof);
#include "statistics.def"

/// `round` of a text. It rounds to a multiple of 10^-decimals, a tie to the even one, and keeps the
/// dtype.
ZM_API zm_value zm_around(zm_graph *graph, zm_value x, int decimals);

/// Replaces NaN and the two infinities. A replacement of `{0}` is 0, or the dtype's largest or
/// lowest finite value.
ZM_API zm_value zm_nan_to_num(zm_graph *graph, zm_value x, zm_value for_nan, zm_value for_infinity,
                              zm_value for_minus_infinity);

/// Values with the shape and dtype of `x`, which is not read.
ZM_API zm_value zm_ones_like(zm_graph *graph, zm_value x);
ZM_API zm_value zm_zeros_like(zm_graph *graph, zm_value x);

#endif
