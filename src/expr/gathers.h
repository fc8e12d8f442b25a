// Indexing by values, on terms. Messages name the graph's current site.
#ifndef ZM_EXPR_GATHERS_H
#define ZM_EXPR_GATHERS_H

#include "expr/forms.h"

/// `term`, if its elements can be indices.
const zm_term *zm_term_indices(zm_graph *graph, const zm_term *term);

static inline bool zm_subscript_gathers(const zm_term_subscript *subscript) {
    return subscript->kind == ZM_SUBSCRIPT_AT && !subscript->parts[0]->follows_from_shapes;
}

/// `x[...]` where some of up to ZM_MAX_SUBSCRIPTS subscripts gather, ZM_MAX_RANK at the most.
const zm_term *zm_term_gather(zm_graph *graph, const zm_term *x,
                              const zm_term_subscript *subscripts, int count);

const zm_term *zm_term_take(zm_graph *graph, const zm_term *x, const zm_term *indices, int axis,
                            zm_take_mode mode);
const zm_term *zm_term_take_along(zm_graph *graph, const zm_term *x, const zm_term *indices,
                                  int axis);

#endif
