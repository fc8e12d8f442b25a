/// The caller's own compiled functions, as operations.
#ifndef ZIPMAP_FUNCTION_H
#define ZIPMAP_FUNCTION_H

#include "dtype.h"

/// Computes `count` contiguous results from `count` contiguous elements of each input. `out`
/// overlaps no input. It is called from many threads at once, in no order and perhaps twice for
/// one element, so the results must depend on the elements and `context` alone.
typedef void (*zm_block_fn)(void *out, const void *const *inputs, int64_t count, void *context);

/// A function's code for one choice of dtypes.
typedef struct zm_overload {
    zm_block_fn call;
    zm_dtype output;
    const zm_dtype *inputs; ///< one for each of the function's inputs
    uint64_t reserved[2];
} zm_overload;

/// A call takes the overload whose dtypes match, or else the first that its operands promote to.
/// The library copies what it needs, except what `context` points to.
typedef struct zm_function {
    const char *name;
    int n_inputs;
    const zm_overload *overloads;
    int n_overloads;
    void *context;
    uint64_t reserved[4];
} zm_function;

#endif
