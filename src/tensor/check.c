#include "tensor/check.h"

#include <inttypes.h>

#include "core/element.h"
#include "core/error.h"
#include "core/reserved.h"
#include "tensor/layout.h"

zm_status zm_check_dtype(zm_dtype dtype) {
    if ((int)dtype <= 0 || (int)dtype >= ZM_DTYPE_END)
        return zm_fail(ZM_ERROR_DTYPE, "%d is not a dtype", (int)dtype);
    return ZM_OK;
}

zm_status zm_check_complex(zm_dtype dtype) {
    if (!zm_is_complex(dtype))
        return zm_fail(ZM_ERROR_DTYPE, "the tensor is %s, not c64 or c128", zm_dtype_name(dtype));
    return ZM_OK;
}

zm_status zm_check_fits(zm_scalar value, zm_dtype dtype) {
    if (value.kind < ZM_KIND_BOOL || value.kind > ZM_KIND_FLOAT)
        return zm_fail(ZM_ERROR_ARGUMENT, "the scalar has no kind: make it with ZM_SCALAR");
    if (zm_scalar_fits(value, dtype))
        return ZM_OK;
    const char *name = zm_dtype_name(dtype);
    if (value.kind == ZM_KIND_FLOAT)
        return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold %.17g", name, value.f);
    if (value.kind == ZM_KIND_SIGNED)
        return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold %" PRId64, name, value.i);
    return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold %" PRIu64, name, value.u);
}

zm_status zm_check_rank(int rank, const int64_t *shape) {
    if (rank < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "rank %d is negative", rank);
    if (rank > ZM_MAX_RANK)
        return zm_fail(ZM_ERROR_LIMIT, "rank %d is past the limit of %d", rank, ZM_MAX_RANK);
    if (rank > 0)
        ZM_REQUIRE(shape);
    return ZM_OK;
}

zm_status zm_check_shape(int rank, const int64_t *shape) {
    ZM_TRY(zm_check_rank(rank, shape));
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++) {
        if (shape[axis] < 0)
            return zm_fail(ZM_ERROR_SHAPE, "shape %s has a negative length",
                           zm_format_shape(rank, shape).text);
        if (shape[axis] > 0 && __builtin_mul_overflow(count, shape[axis], &count))
            return zm_fail(ZM_ERROR_LIMIT, "shape %s overflows the limit of 2^63 - 1 elements",
                           zm_format_shape(rank, shape).text);
    }
    return ZM_OK;
}

/// A stride counts even where its axis is too short to use it, so that any can be made bytes.
static bool span_overflows(const zm_tensor *tensor) {
    const int64_t size = (int64_t)zm_dtype_size(tensor->dtype);
    ptrdiff_t span = size;
    for (int axis = 0; axis < tensor->rank; axis++) {
        const int64_t stride = tensor->strides[axis];
        const int64_t steps = tensor->shape[axis] > 0 ? tensor->shape[axis] - 1 : 0;
        int64_t bytes = 0;
        if (__builtin_mul_overflow(stride, stride < 0 ? -size : size, &bytes) ||
            __builtin_mul_overflow(bytes, steps, &bytes) ||
            __builtin_add_overflow(span, bytes, &span))
            return true;
    }
    return false;
}

zm_status zm_check_layout(const zm_tensor *tensor) {
    ZM_REQUIRE(tensor);
    if (tensor->dtype == ZM_DTYPE_INVALID && tensor->rank == 0 && !tensor->data)
        return zm_fail(ZM_ERROR_DTYPE, "the tensor is {0}: it was never set, or was released");
    ZM_TRY(zm_check_dtype(tensor->dtype));
    ZM_TRY(zm_check_shape(tensor->rank, tensor->shape));
    ZM_TRY(zm_check_reserved(tensor->reserved, sizeof tensor->reserved, "zm_tensor"));
    if (tensor->flags & ~(uint64_t)ZM_TENSOR_READ_ONLY)
        return zm_fail(ZM_ERROR_ARGUMENT, "unknown flags 0x%" PRIx64, tensor->flags);
    if (span_overflows(tensor))
        return zm_fail(ZM_ERROR_LIMIT,
                       "shape %s with strides %s overflows the limit of 2^63 - 1 bytes",
                       zm_format_shape(tensor->rank, tensor->shape).text,
                       zm_format_shape(tensor->rank, tensor->strides).text);
    return ZM_OK;
}

zm_status zm_check_tensor(const zm_tensor *tensor) {
    ZM_TRY(zm_check_layout(tensor));
    if (!tensor->data && zm_count_of(tensor) > 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the tensor has no data: its pointer is NULL, as a "
                                          "descriptor's is until zm_tensor_allocate");
    const size_t size = zm_dtype_alignment(tensor->dtype);
    if ((uintptr_t)tensor->data & (size - 1))
        return zm_fail(ZM_ERROR_ARGUMENT, "%s data must be aligned to %zu bytes",
                       zm_dtype_name(tensor->dtype), size);
    return ZM_OK;
}

zm_status zm_check_writable(const zm_tensor *tensor) {
    ZM_TRY(zm_check_tensor(tensor));
    if (tensor->flags & ZM_TENSOR_READ_ONLY)
        return zm_fail(ZM_ERROR_ARGUMENT, "the tensor is read-only");
    return ZM_OK;
}
