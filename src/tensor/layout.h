// Arithmetic on the shapes and strides of tensors that have passed zm_check_layout.
#ifndef ZM_TENSOR_LAYOUT_H
#define ZM_TENSOR_LAYOUT_H

#include <zipmap/tensor.h>

/// The bytes that hold a tensor: `size` of them, of which `before` lie before its `data`.
typedef struct zm_footprint {
    size_t before, size;
} zm_footprint;

zm_footprint zm_footprint_of(const zm_tensor *tensor);

/// The address `offset` elements past `data`; NULL for a descriptor.
static inline void *zm_element_at(const zm_tensor *tensor, int64_t offset) {
    char *data = tensor->data;
    return data ? data + offset * (int64_t)zm_dtype_size(tensor->dtype) : NULL;
}

/// The multi-index of a flat index that is in range.
void zm_unflatten(int64_t *index, int rank, const int64_t *shape, int64_t flat);

#endif
