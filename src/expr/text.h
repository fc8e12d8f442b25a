// From a text to terms.
#ifndef ZM_EXPR_TEXT_H
#define ZM_EXPR_TEXT_H

#include <zipmap/kernel.h>

#include "expr/graph.h"

typedef struct zm_outputs {
    int count;
    const zm_term *terms[ZM_MAX_OUTPUTS];
} zm_outputs;

typedef struct zm_text {
    const char *source;
    const zm_param *params;
    int n_params;
    /// NULL, or one for each param. Where one has a kind, the param's name stands for that literal.
    const zm_scalar *literals;
} zm_text;

/// Declares the params as the inputs of an empty graph, and adds the terms of the source to it.
zm_status zm_parse_text(zm_outputs *out, zm_graph *graph, const zm_text *text,
                        const zm_options *options);

#endif
