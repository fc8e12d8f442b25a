// Arithmetic on the shapes and strides of tensors that have passed zm_check_layout.
#ifndef ZM_TENSOR_LAYOUT_H
#define ZM_TENSOR_LAYOUT_H

#include <zipmap/tensor.h>

#include "core/dtype.h"

static inline int64_t zm_count_of(const zm_tensor *tensor) {
    int64_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++)
        count *= tensor->shape[axis];
    return count;
}

/// The bytes that hold a tensor: `size` of them, of which `before` lie before its `data`.
typedef struct zm_footprint {
    size_t before, size;
} zm_footprint;

zm_footprint zm_footprint_of(const zm_tensor *tensor);

/// Whether some bytes of the footprint belong to no element.
bool zm_has_gaps(const zm_tensor *tensor);

/// Whether the footprints of two tensors have no byte in common.
bool zm_are_apart(const zm_tensor *a, const zm_tensor *b);

/// The address `offset` elements past `data`; NULL for a descriptor.
static inline void *zm_element_at(const zm_tensor *tensor, int64_t offset) {
    char *data = tensor->data;
    return data ? data + offset * (int64_t)zm_dtype_size(tensor->dtype) : NULL;
}

/// One part of each element of a complex tensor, borrowed.
zm_tensor zm_part_of(const zm_tensor *tensor, zm_complex_part part);

/// The multi-index of a flat index that is in range.
void zm_unflatten(int64_t *index, int rank, const int64_t *shape, int64_t flat);

/// Sets the strides of `layout` to walk the elements of `source` in the same row-major order, if
/// any can. The two have the same count, which is not 0.
bool zm_restride(zm_tensor *layout, const zm_tensor *source);

#endif
