/// One call from a function and tensors to the result. Outputs behave as in zm_run: `{0}` is
/// allocated, and the caller releases it.
#ifndef ZIPMAP_EVAL_H
#define ZIPMAP_EVAL_H

#include "kernel.h"

/// A tensor, borrowed, and the name that a text knows it by.
typedef struct zm_named {
    const char *name;
    zm_tensor tensor;
    uint32_t flags; ///< ZM_PARAM_WEAK or 0, as in zm_param
    uint64_t reserved[2];
} zm_named;

/// Compiles `source` and runs it once.
ZM_API zm_status zm_eval(const char *source, const zm_named *inputs, int n_inputs,
                         zm_tensor *outputs, int n_outputs, const zm_options *options);

/// Builds the value of one element from one value for each input. It is called once.
typedef zm_value (*zm_lambda)(zm_graph *graph, const zm_value *inputs, void *user);

/// Zips the inputs by broadcasting, maps `lambda` over them, and reduces its full-shaped value over
/// `axes`. To reduce nothing, give ZM_REDUCE_NONE and zm_all_axes().
/// A value that uses <zipmap/graph_views.h> is reduced in its own shape.
ZM_API zm_status zm_zipmapreduce(zm_lambda lambda, void *user, const zm_tensor *inputs,
                                 int n_inputs, zm_reducer reducer, zm_axes axes, zm_tensor *output,
                                 const zm_options *options);

/// Runs one of the caller's own functions over broadcast inputs, on all threads. No input is weak,
/// so an f64 of rank 0 beside an f32 tensor picks the overload for f64.
ZM_API zm_status zm_apply(const zm_function *function, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *output, const zm_options *options);

#endif
