// What the suites of tensors, fills and copies share.
#ifndef ZM_TESTS_TENSOR_HELPERS_H
#define ZM_TESTS_TENSOR_HELPERS_H

#include "support/support.h"

#define INDEX(...) ((const int64_t[]){__VA_ARGS__})

/// Two arguments: a rank, and the lengths.
#define SHAPE(...) COUNT_OF(INDEX(__VA_ARGS__)), INDEX(__VA_ARGS__)

/// Two arguments: a count, and that many doubles.
#define VALUES(...) COUNT_OF(((const double[]){__VA_ARGS__})), ((const double[]){__VA_ARGS__})

/// A number from `low` to `high`, both included, of a sequence that is the same in every run.
int64_t some_integer(int64_t low, int64_t high);
uint64_t some_bits(void);

/// A row-major tensor that holds 0, 1, 2 and so on. The caller releases it.
zm_tensor counting_tensor(zm_dtype dtype, int rank, const int64_t *shape);

/// The same values, with the axes in any order in memory, some reversed and some with gaps.
zm_tensor scattered_tensor(zm_dtype dtype, int rank, const int64_t *shape);

zm_scalar scalar_at(const zm_tensor *tensor, int64_t flat);
double value_at(const zm_tensor *tensor, int64_t flat);

/// These end the test unless the tensor has this shape, these values, or the other's bits.
void assert_shape(const zm_tensor *tensor, int rank, const int64_t *shape);
void assert_values(const zm_tensor *tensor, int count, const double *values);
void assert_same_elements(const zm_tensor *a, const zm_tensor *b);

#endif
