// Validation of tensors that callers hand in. A message gives the cause alone, and the caller of
// these functions puts the operand's name before it.
#ifndef ZM_TENSOR_CHECK_H
#define ZM_TENSOR_CHECK_H

#include <zipmap/tensor.h>

#include "core/error.h"

/// Checks all but the data: dtype, rank, lengths, flags, reserved space, and that neither the
/// product of the nonzero lengths nor the span in bytes overflows.
zm_status zm_check_layout(const zm_tensor *tensor);

/// Checks the layout, and that the data is there (unless the tensor is empty) and aligned.
zm_status zm_check_tensor(const zm_tensor *tensor);

/// Checks the tensor, and that it may be written.
zm_status zm_check_writable(const zm_tensor *tensor);

/// Checks that `dtype` is one.
zm_status zm_check_dtype(zm_dtype dtype);
zm_status zm_check_complex(zm_dtype dtype);

/// Checks that `value` is a scalar, and one that `dtype` takes: see zm_scalar_fits.
zm_status zm_check_fits(zm_scalar value, zm_dtype dtype);

/// Checks that `rank` is within the limit, and that `shape` is there unless it is 0.
zm_status zm_check_rank(int rank, const int64_t *shape);

/// Checks the rank, that no length is negative, and that the nonzero ones' product fits.
zm_status zm_check_shape(int rank, const int64_t *shape);

#endif
