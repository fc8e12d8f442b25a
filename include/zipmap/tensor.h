/// Tensors: strided views of memory.
#ifndef ZIPMAP_TENSOR_H
#define ZIPMAP_TENSOR_H

#include "dtype.h"

/// Reference-counted memory.
typedef struct zm_storage zm_storage;

enum { ZM_TENSOR_READ_ONLY = 1 };

/// A view. Copying the struct borrows it: release only what a zm_ function gave you.
typedef struct zm_tensor {
    void *data; ///< the element at index 0 of every axis
    zm_dtype dtype;
    int rank;
    int64_t shape[ZM_MAX_RANK];
    int64_t strides[ZM_MAX_RANK]; ///< in elements, of any sign
    zm_storage *storage;          ///< NULL when the memory is borrowed
    uint64_t flags;               ///< ZM_TENSOR_READ_ONLY or 0
    uint64_t reserved[4];
} zm_tensor;

/// Describes the caller's memory, which must outlive the view. NULL `strides` are row-major.
ZM_API zm_status zm_tensor_wrap(zm_tensor *out, void *data, zm_dtype dtype, int rank,
                                const int64_t *shape, const int64_t *strides);

/// Allocates a row-major tensor, aligned to 64 bytes and not filled. The caller releases it.
ZM_API zm_status zm_tensor_create(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape);

/// Drops this view's reference to its storage, if it has one, and sets it to `{0}`. NULL is fine.
ZM_API void zm_tensor_release(zm_tensor *tensor);

/// The number of elements.
ZM_API int64_t zm_tensor_count(const zm_tensor *tensor);

#endif
