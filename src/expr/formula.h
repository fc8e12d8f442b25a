// Formulas: short texts of the library's own, which stand for a call wherever it is made.
#ifndef ZM_EXPR_FORMULA_H
#define ZM_EXPR_FORMULA_H

#include "expr/graph.h"

typedef struct zm_variable {
    const char *name; ///< NULL ends a list
    const zm_term *term;
} zm_variable;

/// Adds the terms of `formula`, which sees no name of the user's. Its reductions run over `over`,
/// which may be NULL if it has none. Its terms and its errors have the graph's current site.
const zm_term *zm_expand_formula(zm_graph *graph, const char *formula, const zm_variable *variables,
                                 const zm_reduced_axes *over);

#endif
