// The builder of <zipmap/graph_scans.h>, on terms. NULL stands for an optional one that is left
// out.
#ifndef ZM_EXPR_SWEEPS_H
#define ZM_EXPR_SWEEPS_H

#include "expr/forms.h"

/// With no axes, it scans all elements in row-major order.
const zm_term *zm_term_scan(zm_graph *graph, zm_reducer reducer, const zm_term *x, zm_axes axes);

const zm_term *zm_term_groups(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                              const zm_term *ids, const zm_term *count);
const zm_term *zm_term_bincount(zm_graph *graph, const zm_term *ids, const zm_term *weights,
                                const zm_term *length);

/// With no axes, it chooses among all elements in row-major order.
const zm_term *zm_term_compress(zm_graph *graph, const zm_term *mask, const zm_term *x,
                                zm_axes axes, const zm_term *size, const zm_term *fill);
const zm_term *zm_term_masked(zm_graph *graph, const zm_term *x, const zm_term *mask);

#endif
