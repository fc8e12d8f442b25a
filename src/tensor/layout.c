#include "tensor/layout.h"

#include <stdlib.h>

#include "tensor/check.h"

zm_footprint zm_footprint_of(const zm_tensor *tensor) {
    const size_t size = zm_dtype_size(tensor->dtype);
    zm_footprint out = {0, size};
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 0)
            return (zm_footprint){0, 0};
        const int64_t reach = tensor->strides[axis] * (tensor->shape[axis] - 1);
        const size_t bytes = (size_t)(reach < 0 ? -reach : reach) * size;
        out.before += reach < 0 ? bytes : 0;
        out.size += bytes;
    }
    return out;
}

// There is a gap wherever an axis steps further than those with shorter steps reach together.
bool zm_has_gaps(const zm_tensor *tensor) {
    if (zm_count_of(tensor) == 0)
        return false;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 1)
            continue;
        const int64_t step = llabs(tensor->strides[axis]);
        int64_t reach = 0;
        for (int other = 0; other < tensor->rank; other++)
            if (tensor->shape[other] > 1 && llabs(tensor->strides[other]) < step)
                reach += llabs(tensor->strides[other]) * (tensor->shape[other] - 1);
        if (step > reach + 1)
            return true;
    }
    return false;
}

bool zm_are_apart(const zm_tensor *a, const zm_tensor *b) {
    const zm_footprint of_a = zm_footprint_of(a), of_b = zm_footprint_of(b);
    const uintptr_t a_start = (uintptr_t)a->data - of_a.before;
    const uintptr_t b_start = (uintptr_t)b->data - of_b.before;
    return a_start + of_a.size <= b_start || b_start + of_b.size <= a_start;
}

void zm_unflatten(int64_t *index, int rank, const int64_t *shape, int64_t flat) {
    for (int axis = rank - 1; axis >= 0; axis--) {
        index[axis] = flat % shape[axis];
        flat /= shape[axis];
    }
}

// From the innermost axis out, each new axis is cut from a run of evenly spaced elements. A run
// that it does not divide takes in the source's next axis, which must continue the spacing.
bool zm_restride(zm_tensor *layout, const zm_tensor *source) {
    int next = source->rank - 1;
    int64_t run = 1;
    int64_t stride = 1;
    for (int axis = layout->rank - 1; axis >= 0; axis--) {
        const int64_t length = layout->shape[axis];
        for (; run % length != 0; next--) {
            if (source->shape[next] == 1)
                continue;
            int64_t continued = 0;
            if (run == 1)
                stride = source->strides[next];
            else if (__builtin_mul_overflow(stride, run, &continued) ||
                     continued != source->strides[next])
                return false;
            run *= source->shape[next];
        }
        layout->strides[axis] = stride;
        run /= length;
        stride *= run > 1 ? length : 1;
    }
    return true;
}

int64_t zm_tensor_count(const zm_tensor *tensor) {
    return zm_check_layout(tensor) == ZM_OK ? zm_count_of(tensor) : 0;
}

size_t zm_tensor_span_bytes(const zm_tensor *tensor) {
    return zm_check_layout(tensor) == ZM_OK ? zm_footprint_of(tensor).size : 0;
}

int64_t zm_tensor_span_elements(const zm_tensor *tensor) {
    const size_t bytes = zm_tensor_span_bytes(tensor);
    return bytes > 0 ? (int64_t)(bytes / zm_dtype_size(tensor->dtype)) : 0;
}

static bool is_packed(const zm_tensor *tensor, bool row_major) {
    if (zm_check_layout(tensor) != ZM_OK)
        return false;
    bool packed = true;
    int64_t count = 1;
    for (int step = 0; step < tensor->rank; step++) {
        const int axis = row_major ? tensor->rank - 1 - step : step;
        packed = packed && (tensor->shape[axis] == 1 || tensor->strides[axis] == count);
        count *= tensor->shape[axis];
    }
    return packed || count == 0;
}

bool zm_tensor_is_contiguous(const zm_tensor *tensor) { return is_packed(tensor, true); }
bool zm_tensor_is_column_major(const zm_tensor *tensor) { return is_packed(tensor, false); }

zm_tensor zm_part_of(const zm_tensor *tensor, zm_complex_part part) {
    zm_tensor parts = *tensor;
    parts.dtype = zm_part_dtype(tensor->dtype);
    for (int axis = 0; axis < parts.rank; axis++)
        parts.strides[axis] *= 2;
    parts.data = zm_element_at(&parts, zm_count_of(tensor) > 0 ? part : 0);
    return parts;
}
