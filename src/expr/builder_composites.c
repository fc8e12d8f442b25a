// The builder of <zipmap/graph_composites.h>.
#include <zipmap/graph_composites.h>

#include <string.h>

#include "expr/builder.h"
#include "expr/composites.h"

static const zm_value invalid = {0};

static zm_value statistic(zm_graph *graph, const char *name, zm_value x, zm_axes axes,
                          double ddof) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, name, &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_statistic(graph, zm_statistic_find(name, strlen(name)), term,
                                                &(zm_reduced_axes){axes, false},
                                                zm_term_literal(graph, zm_scalar_float(ddof))));
}

#define ZM_STATISTIC(name, ...)                                                                    \
    zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes) {                                \
        return statistic(graph, #name, x, axes, 0);                                                \
    }
#define ZM_SPREAD(name, ...)                                                                       \
    zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes, double ddof) {                   \
        return statistic(graph, #name, x, axes, ddof);                                             \
    }
#include <zipmap/statistics.def>

zm_value zm_around(zm_graph *graph, zm_value x, int decimals) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "round", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_round(graph, term, decimals));
}

zm_value zm_nan_to_num(zm_graph *graph, zm_value x, zm_value for_nan, zm_value for_infinity,
                       zm_value for_minus_infinity) {
    const zm_value values[] = {x, for_nan, for_infinity, for_minus_infinity};
    const zm_term *terms[4] = {0};
    for (int k = 0; k < 4; k++)
        if ((k == 0 || values[k].handle) &&
            !zm_find_terms(&terms[k], graph, "nan_to_num", &values[k], 1))
            return invalid;
    return zm_value_of(graph, zm_term_nan_to_num(graph, terms[0], &terms[1]));
}

static zm_value filled_like(zm_graph *graph, zm_value x, bool ones) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, ones ? "ones_like" : "zeros_like", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_filled_like(graph, term, ones, ZM_DTYPE_INVALID));
}

zm_value zm_ones_like(zm_graph *graph, zm_value x) { return filled_like(graph, x, true); }
zm_value zm_zeros_like(zm_graph *graph, zm_value x) { return filled_like(graph, x, false); }
