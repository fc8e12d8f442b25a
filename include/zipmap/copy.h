/// Copies, conversions and comparison. They run on the engine, with the threads and back end of
/// `options`, which may be NULL.
///
/// A `target` is as an output of zm_run: `{0}` is allocated with the source's dtype, and the caller
/// releases it. A given one may have any strides, may overlap the source, and may have another
/// dtype, to which the elements are cast as in a kernel.
#ifndef ZIPMAP_COPY_H
#define ZIPMAP_COPY_H

#include "kernel.h"

/// Copies all of `source`, broadcast to the shape of `target`.
ZM_API zm_status zm_tensor_copy(zm_tensor *target, const zm_tensor *source,
                                const zm_options *options);

/// Copies `count` elements, from and to flat indices. The shapes may differ; an allocated target
/// has rank 1, and needs a `target_first` of 0.
ZM_API zm_status zm_tensor_copy_range(zm_tensor *target, int64_t target_first,
                                      const zm_tensor *source, int64_t source_first, int64_t count,
                                      const zm_options *options);

/// Copies the first `lengths[axis]` elements along each axis, and leaves the rest of `target`.
/// NULL `lengths` take as much as both tensors have.
ZM_API zm_status zm_tensor_copy_truncated(zm_tensor *target, const zm_tensor *source,
                                          const int64_t *lengths, const zm_options *options);

/// A row-major copy in new memory, which the caller releases. With `out == source`, the source is
/// released and the copy takes its place.
ZM_API zm_status zm_tensor_clone(zm_tensor *out, const zm_tensor *source,
                                 const zm_options *options);

/// The same, cast to `dtype`.
ZM_API zm_status zm_tensor_convert(zm_tensor *out, const zm_tensor *source, zm_dtype dtype,
                                   const zm_options *options);

/// Two elements are close if they are equal, or are finite with
/// `|actual - expected| <= absolute + relative * |expected|`. `{0}` asks for equality.
typedef struct zm_tolerance {
    double relative, absolute;
    bool equal_nan; ///< whether a NaN is close to a NaN
    uint64_t reserved[2];
} zm_tolerance;

/// The worst element is the first whose error is the greatest multiple of what it was allowed.
typedef struct zm_comparison {
    bool close;                 ///< whether every element is
    int64_t n_far;              ///< how many are not
    int64_t flat;               ///< where the worst is, in the broadcast shape; -1 if that is empty
    int64_t index[ZM_MAX_RANK]; ///< the same as a multi-index
    zm_scalar actual, expected; ///< its values, or their real parts
    double error;               ///< the distance between them
    uint64_t reserved[4];
} zm_comparison;

/// Compares tensors of any dtypes that broadcast together. A difference is no failure: see `out`.
ZM_API zm_status zm_tensor_allclose(zm_comparison *out, const zm_tensor *actual,
                                    const zm_tensor *expected, zm_tolerance tolerance,
                                    const zm_options *options);

#endif
