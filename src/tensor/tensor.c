#include <zipmap/tensor.h>

#include "core/error.h"
#include "tensor/check.h"
#include "tensor/layout.h"
#include "tensor/storage.h"

zm_status zm_tensor_describe(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape,
                             const int64_t *strides) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_dtype(dtype));
    ZM_TRY(zm_check_shape(rank, shape));
    zm_tensor tensor = {.dtype = dtype, .rank = rank};
    int64_t packed = 1;
    for (int axis = rank - 1; axis >= 0; axis--) {
        tensor.shape[axis] = shape[axis];
        tensor.strides[axis] = strides ? strides[axis] : packed;
        packed *= shape[axis] > 0 ? shape[axis] : 1;
    }
    ZM_TRY(zm_check_layout(&tensor));
    *out = tensor;
    return ZM_OK;
}

zm_status zm_tensor_wrap(zm_tensor *out, void *data, zm_dtype dtype, int rank, const int64_t *shape,
                         const int64_t *strides) {
    ZM_REQUIRE(out);
    zm_tensor tensor;
    ZM_TRY(zm_tensor_describe(&tensor, dtype, rank, shape, strides));
    tensor.data = data;
    ZM_TRY(zm_check_tensor(&tensor));
    *out = tensor;
    return ZM_OK;
}

static zm_status check_descriptor(const zm_tensor *descriptor) {
    ZM_TRY(zm_check_layout(descriptor));
    if (descriptor->data || descriptor->storage)
        return zm_fail(ZM_ERROR_ARGUMENT, "the tensor has data already");
    return ZM_OK;
}

zm_status zm_tensor_attach(zm_tensor *descriptor, zm_storage *storage, size_t byte_offset) {
    ZM_TRY(check_descriptor(descriptor));
    ZM_REQUIRE(storage);
    const zm_footprint needed = zm_footprint_of(descriptor);
    const size_t size = zm_storage_size(storage);
    if (byte_offset > size || needed.before > byte_offset ||
        needed.size - needed.before > size - byte_offset)
        return zm_fail(ZM_ERROR_ARGUMENT,
                       "the tensor needs %zu bytes before offset %zu and %zu from there on, but "
                       "the storage has %zu in all",
                       needed.before, byte_offset, needed.size - needed.before, size);
    char *data = zm_storage_data(storage);
    zm_tensor tensor = *descriptor;
    tensor.data = data ? data + byte_offset : NULL;
    ZM_TRY(zm_check_tensor(&tensor));
    tensor.storage = zm_storage_retain(storage);
    if (zm_storage_is_read_only(storage))
        tensor.flags |= ZM_TENSOR_READ_ONLY;
    *descriptor = tensor;
    return ZM_OK;
}

zm_status zm_tensor_allocate(zm_tensor *descriptor, const zm_memory *memory) {
    ZM_TRY(check_descriptor(descriptor));
    const zm_footprint needed = zm_footprint_of(descriptor);
    zm_storage *storage = NULL;
    ZM_TRY(zm_storage_create(&storage, needed.size, memory));
    const zm_status status = zm_tensor_attach(descriptor, storage, needed.before);
    zm_storage_release(storage);
    return status;
}

zm_status zm_tensor_create_strided(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape,
                                   const int64_t *strides, const zm_memory *memory) {
    ZM_REQUIRE(out);
    zm_tensor tensor;
    ZM_TRY(zm_tensor_describe(&tensor, dtype, rank, shape, strides));
    ZM_TRY(zm_tensor_allocate(&tensor, memory));
    *out = tensor;
    return ZM_OK;
}

zm_status zm_tensor_create(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape) {
    return zm_tensor_create_strided(out, dtype, rank, shape, NULL, NULL);
}

void zm_tensor_release(zm_tensor *tensor) {
    if (!tensor)
        return;
    zm_storage *storage = tensor->storage;
    *tensor = (zm_tensor){0};
    zm_storage_release(storage);
}
