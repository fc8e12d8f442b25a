// Functions that have no kernels of their own, since they are written in terms of other ops.
#ifndef ZM_EXPR_COMPOSITES_H
#define ZM_EXPR_COMPOSITES_H

#include "expr/graph.h"

/// A row of statistics.def.
typedef struct zm_statistic {
    const char *name;
    const char *of_floats, *of_integers, *of_complex;
    bool takes_ddof;
} zm_statistic;

/// NULL if the `length` bytes at `name` name none.
const zm_statistic *zm_statistic_find(const char *name, size_t length);

/// In these, NULL stands for a term that is left out.
const zm_term *zm_term_statistic(zm_graph *graph, const zm_statistic *statistic, const zm_term *x,
                                 const zm_reduced_axes *over, const zm_term *ddof);
const zm_term *zm_term_round(zm_graph *graph, const zm_term *x, int decimals);
const zm_term *zm_term_nan_to_num(zm_graph *graph, const zm_term *x,
                                  const zm_term *const replacements[3]);

/// Ones or zeros in the shape of `x`, and in its dtype unless `dtype` is one.
const zm_term *zm_term_filled_like(zm_graph *graph, const zm_term *x, bool ones, zm_dtype dtype);

#endif
