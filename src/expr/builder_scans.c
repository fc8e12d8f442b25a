// The public builder's scans, groups and filters: handles in, handles out.
#include <zipmap/graph_scans.h>

#include "expr/builder.h"
#include "expr/sweeps.h"

static const zm_value invalid = {0};

static zm_value scan(zm_graph *graph, const char *caller, zm_reducer reducer, zm_value x,
                     int axis) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, caller, &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_scan(graph, reducer, term, zm_axis(axis)));
}

zm_value zm_cumsum(zm_graph *graph, zm_value x, int axis) {
    return scan(graph, "cumsum", ZM_REDUCE_SUM, x, axis);
}

zm_value zm_cumprod(zm_graph *graph, zm_value x, int axis) {
    return scan(graph, "cumprod", ZM_REDUCE_PROD, x, axis);
}

zm_value zm_cummin(zm_graph *graph, zm_value x, int axis) {
    return scan(graph, "cummin", ZM_REDUCE_MIN, x, axis);
}

zm_value zm_cummax(zm_graph *graph, zm_value x, int axis) {
    return scan(graph, "cummax", ZM_REDUCE_MAX, x, axis);
}

static zm_value groups(zm_graph *graph, const char *caller, zm_reducer reducer, zm_value x,
                       zm_value ids, zm_value count) {
    const zm_term *terms[3];
    if (!zm_find_terms(terms, graph, caller, (zm_value[]){x, ids, count}, 3))
        return invalid;
    return zm_value_of(graph, zm_term_groups(graph, reducer, terms[0], terms[1], terms[2]));
}

zm_value zm_segment_sum(zm_graph *graph, zm_value x, zm_value ids, zm_value count) {
    return groups(graph, "segment_sum", ZM_REDUCE_SUM, x, ids, count);
}

zm_value zm_segment_min(zm_graph *graph, zm_value x, zm_value ids, zm_value count) {
    return groups(graph, "segment_min", ZM_REDUCE_MIN, x, ids, count);
}

zm_value zm_segment_max(zm_graph *graph, zm_value x, zm_value ids, zm_value count) {
    return groups(graph, "segment_max", ZM_REDUCE_MAX, x, ids, count);
}

zm_value zm_bincount(zm_graph *graph, zm_value ids, zm_value weights, zm_value length) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "bincount", (zm_value[]){ids, length}, 2))
        return invalid;
    return zm_value_of(
        graph, zm_term_bincount(graph, terms[0], zm_optional_term(graph, weights), terms[1]));
}

zm_value zm_compress(zm_graph *graph, zm_value mask, zm_value x, int axis, zm_value size,
                     zm_value fill) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "compress", (zm_value[]){mask, x}, 2))
        return invalid;
    return zm_value_of(graph, zm_term_compress(graph, terms[0], terms[1], zm_axis(axis),
                                               zm_optional_term(graph, size),
                                               zm_optional_term(graph, fill)));
}

zm_value zm_masked(zm_graph *graph, zm_value x, zm_value mask) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "masked", (zm_value[]){x, mask}, 2))
        return invalid;
    return zm_value_of(graph, zm_term_masked(graph, terms[0], terms[1]));
}
