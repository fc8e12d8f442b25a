#include "plan/shape/layout.h"

#include "core/error.h"
#include "tensor/check.h"

/// Copies the strides of `given` if its shape is that of `out`, less some axes of extent 1.
static bool take_strides(zm_tensor *out, const zm_tensor *given) {
    int own = 0;
    for (int axis = 0; axis < out->rank; axis++) {
        if (own < given->rank && given->shape[own] == out->shape[axis])
            out->strides[axis] = given->strides[own++];
        else if (out->shape[axis] != 1)
            return false;
    }
    return own == given->rank;
}

static zm_status adopt_layout(zm_tensor *out, const zm_tensor *given) {
    ZM_TRY(zm_check_layout(given));
    if (given->flags & ZM_TENSOR_READ_ONLY)
        return zm_fail(ZM_ERROR_ARGUMENT, "the tensor is read-only");
    if (given->dtype != out->dtype)
        return zm_fail(
            ZM_ERROR_DTYPE,
            "the tensor is %s, but the result is %s: cast the result, or give a tensor of %s",
            zm_dtype_name(given->dtype), zm_dtype_name(out->dtype), zm_dtype_name(out->dtype));
    if (!take_strides(out, given))
        return zm_fail(ZM_ERROR_SHAPE, "the tensor has the shape %s, but the result has %s",
                       zm_format_shape(given->rank, given->shape).text,
                       zm_format_shape(out->rank, out->shape).text);
    return ZM_OK;
}

zm_status zm_output_layout(zm_tensor *out, const zm_shapes *shapes, const zm_kernel *kernel,
                           int output, const zm_tensor *given) {
    const zm_extents *extents = shapes->outputs[output];
    *out = (zm_tensor){.dtype = kernel->outputs[output].dtype, .rank = extents->rank};
    int64_t stride = 1;
    for (int axis = extents->rank - 1; axis >= 0; axis--) {
        out->shape[axis] = extents->along[axis];
        out->strides[axis] = stride;
        stride *= out->shape[axis] ? out->shape[axis] : 1;
    }
    const zm_status status = zm_is_blank(given) ? zm_check_layout(out) : adopt_layout(out, given);
    return status == ZM_OK ? ZM_OK : zm_fail(status, "output %d: %s", output, zm_last_error());
}
