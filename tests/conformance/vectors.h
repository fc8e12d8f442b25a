// Trials on vectors, which the checks share.
#ifndef CONFORMANCE_VECTORS_H
#define CONFORMANCE_VECTORS_H

#include "conformance.h"

enum { MAX_SWEPT_LENGTH = 130 };

#define FOR_EACH_DTYPE(dtype)                                                                      \
    for (zm_dtype dtype = 1; (dtype) < (zm_dtype)REAL_DTYPE_END; (dtype)++)
#define FOR_EACH_OP(op) for (zm_op op = 1; (op) < (zm_op)ZM_OP_END; (op)++)
#define FOR_EACH_REDUCER(r) for (zm_reducer r = 1; (r) < (zm_reducer)ZM_REDUCE_END; (r)++)

/// Adds a vector input that runs through the dtype's first `n_special` special values, each
/// `repeats` times, up to `n_listed` elements; `n_random` of mixed flavours follow.
int add_crossed_vector(trial *t, dice *d, zm_dtype dtype, int n_special, int repeats, int n_listed,
                       int n_random);

/// Adds a vector input with all the special values, then random ones.
int add_vector(trial *t, dice *d, zm_dtype dtype, int length);

/// Adds a vector input of random values, many of them special.
int add_random_vector(trial *t, dice *d, zm_dtype dtype, int length);

/// One op on vectors that pair each special value with each other, then hold random ones.
trial *op_trial(zm_op op, zm_dtype dtype, bool fast_math, bool quick);

trial *cast_trial(zm_dtype from, zm_dtype to);

/// One reducer over `axis` of a row-major matrix.
trial *reducer_trial(dice *d, zm_reducer reducer, zm_dtype dtype, const int64_t *shape, int axis);

/// Checks a trial once, and frees it.
void check_and_free(tally *sum, trial *t);

/// The same for a trial on vectors, whose pieces of each length up to MAX_SWEPT_LENGTH, at odd
/// addresses, must then give the same bits as the whole. It takes one length in `step`.
void sweep_and_free(tally *sum, trial *t, int step);

#endif
