// What fills, generators and copies share: above all, running a kernel that reads no tensor.
#ifndef ZM_OPS_PRODUCE_H
#define ZM_OPS_PRODUCE_H

#include <zipmap/kernel.h>

/// The caller's threads and back end, without the options that could change a result.
zm_options zm_exact_options(const zm_options *options);

/// Hands a new tensor to `out` if `status`, that of setting it, is ZM_OK, and else releases it.
zm_status zm_deliver(zm_tensor *out, zm_tensor *fresh, zm_status status);

/// Builds the value of one element of `target`. Errors of the builder may be left in the graph.
typedef zm_status (*zm_recipe)(zm_value *out, zm_graph *graph, const zm_tensor *target,
                               void *context);

/// Sets each element of a checked tensor to a recipe's value, cast to its dtype. The recipe runs
/// in the default floating-point modes.
zm_status zm_produce(const zm_tensor *target, zm_recipe recipe, void *context,
                     const zm_options *options);

/// A checked tensor as one axis if its strides allow that, and otherwise as it is. Borrowed.
zm_tensor zm_flattened(const zm_tensor *tensor);

/// `first` plus the row-major index of an element of `target`, which has an axis, as u64.
zm_value zm_flat_index(zm_graph *graph, const zm_tensor *target, uint64_t first);

/// Applies `call` to a flat index, for a result of `dtype`.
zm_value zm_call_on_index(zm_graph *graph, zm_block_fn call, void *context, zm_dtype dtype,
                          zm_value flat);

#endif
