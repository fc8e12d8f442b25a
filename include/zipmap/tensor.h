/// Tensors: strided views of memory.
///
/// Ownership has one rule: release each tensor that a function wrote to an `out`. Such a function
/// never reads or releases what `out` held, unless `out` is its source too, which the result then
/// replaces. A failed call leaves `out` as it was. An output of a run or a copy is read, by
/// contrast: it is a tensor to write into, or `{0}`, to be allocated and then released.
#ifndef ZIPMAP_TENSOR_H
#define ZIPMAP_TENSOR_H

#include "dtype.h"
#include "storage.h"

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

/// Describes the caller's memory, which must outlive the view. NULL `strides` are row-major, and
/// rank 0 needs no `shape`. For const data, cast the pointer and then set ZM_TENSOR_READ_ONLY.
ZM_API zm_status zm_tensor_wrap(zm_tensor *out, void *data, zm_dtype dtype, int rank,
                                const int64_t *shape, const int64_t *strides);

/// Allocates a row-major tensor, aligned to 64 bytes and not filled. The caller releases it.
ZM_API zm_status zm_tensor_create(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape);

/// The same with any strides, in memory of the caller's choice. Either may be NULL.
ZM_API zm_status zm_tensor_create_strided(zm_tensor *out, zm_dtype dtype, int rank,
                                          const int64_t *shape, const int64_t *strides,
                                          const zm_memory *memory);

/// Makes a descriptor: a tensor with no data yet. Questions about layout, views and plans take one.
ZM_API zm_status zm_tensor_describe(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape,
                                    const int64_t *strides);

/// Gives a descriptor new memory, not filled. `memory` may be NULL. The caller releases the tensor.
ZM_API zm_status zm_tensor_allocate(zm_tensor *descriptor, const zm_memory *memory);

/// Lays a descriptor over `storage`, with index 0 at `byte_offset`; every element must lie inside.
/// The tensor takes a reference of its own, and the caller releases it.
ZM_API zm_status zm_tensor_attach(zm_tensor *descriptor, zm_storage *storage, size_t byte_offset);

/// Drops this view's reference to its storage, if it has one, and sets it to `{0}`. NULL is fine.
ZM_API void zm_tensor_release(zm_tensor *tensor);

// The questions below give 0 or false for what is not a valid tensor or descriptor.

/// The number of elements.
ZM_API int64_t zm_tensor_count(const zm_tensor *tensor);

/// The room from the element lowest in memory to the highest, with both and any gaps.
ZM_API int64_t zm_tensor_span_elements(const zm_tensor *tensor);
ZM_API size_t zm_tensor_span_bytes(const zm_tensor *tensor);

/// Whether the elements lie in row-major order with no gaps.
ZM_API bool zm_tensor_is_contiguous(const zm_tensor *tensor);

/// Whether they lie in column-major (Fortran) order with no gaps.
ZM_API bool zm_tensor_is_column_major(const zm_tensor *tensor);

#endif
