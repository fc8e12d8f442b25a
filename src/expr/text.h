// From a text to terms.
#ifndef ZM_EXPR_TEXT_H
#define ZM_EXPR_TEXT_H

#include <zipmap/kernel.h>

#include "expr/graph.h"

typedef struct zm_outputs {
    int count;
    const zm_term *terms[ZM_MAX_OUTPUTS];
} zm_outputs;

/// Declares `params` as the inputs of an empty graph, and adds the terms of `source` to it.
zm_status zm_parse_text(zm_outputs *out, zm_graph *graph, const char *source,
                        const zm_param *params, int n_params, const zm_options *options);

#endif
