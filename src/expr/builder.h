// What the files of the public builder share.
#ifndef ZM_EXPR_BUILDER_H
#define ZM_EXPR_BUILDER_H

#include "expr/graph.h"

/// The handle of `term`, or an invalid one if the graph has failed.
zm_value zm_value_of(const zm_graph *graph, const zm_term *term);

/// Starts a call of the builder, which messages will know as `caller`, and finds the terms of up
/// to ZM_MAX_INPUTS `values`. If it cannot, the graph is NULL or has failed.
bool zm_find_terms(const zm_term **terms, zm_graph *graph, const char *caller,
                   const zm_value *values, int count);

/// The term of a value that may be left out, or NULL.
const zm_term *zm_optional_term(zm_graph *graph, zm_value value);

#endif
