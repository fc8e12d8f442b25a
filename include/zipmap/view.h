/// Views: other layouts of the same memory, with no copy. They take descriptors too.
///
/// A view holds its own reference to the storage, so it may outlive `source`, and the caller
/// releases it. With `out == source` the tensor changes in place and no reference is added.
/// A negative axis counts from the end; a bad axis or shape fails with ZM_ERROR_SHAPE.
#ifndef ZIPMAP_VIEW_H
#define ZIPMAP_VIEW_H

#include "op.h"
#include "tensor.h"

/// All of `source`, as it is.
ZM_API zm_status zm_tensor_view(zm_tensor *out, const zm_tensor *source);

/// The same elements in the same row-major order. One length may be -1, for what is left. Fails
/// where no strides can do that: clone the source first.
ZM_API zm_status zm_tensor_reshape(zm_tensor *out, const zm_tensor *source, int rank,
                                   const int64_t *shape);

/// Drops `axes`, which must have length 1. zm_all_axes() drops all that do.
ZM_API zm_status zm_tensor_squeeze(zm_tensor *out, const zm_tensor *source, zm_axes axes);

/// Adds an axis of length 1, which is `axis` of the result.
ZM_API zm_status zm_tensor_unsqueeze(zm_tensor *out, const zm_tensor *source, int axis);

/// Makes axis `order[i]` of the source axis `i`. A NULL `order` reverses the axes: the transpose.
ZM_API zm_status zm_tensor_permute(zm_tensor *out, const zm_tensor *source, const int *order);

/// Python's `start:stop:step` along one axis. A negative bound counts from the end, and one out of
/// range is clamped, so INT64_MIN and INT64_MAX stand for the two ends. `step` is not 0.
ZM_API zm_status zm_tensor_slice(zm_tensor *out, const zm_tensor *source, int axis, int64_t start,
                                 int64_t stop, int64_t step);

/// Reverses the order along `axes`.
ZM_API zm_status zm_tensor_flip(zm_tensor *out, const zm_tensor *source, zm_axes axes);

/// Repeats `source` up to `shape`, by NumPy's rule. A view that repeats an element is read-only.
ZM_API zm_status zm_tensor_broadcast(zm_tensor *out, const zm_tensor *source, int rank,
                                     const int64_t *shape);

/// The same bytes as another dtype. One of another size rescales the last axis, which must have no
/// gaps; the data and the other strides must suit the new size.
ZM_API zm_status zm_tensor_reinterpret(zm_tensor *out, const zm_tensor *source, zm_dtype dtype);

#endif
