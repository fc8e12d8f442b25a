// The shape and strides of an output.
#ifndef ZM_PLAN_SHAPE_LAYOUT_H
#define ZM_PLAN_SHAPE_LAYOUT_H

#include "plan/shape/shapes.h"

/// Whether an output is `{0}`, which asks for a new one.
static inline bool zm_is_blank(const zm_tensor *tensor) {
    return tensor->dtype == ZM_DTYPE_INVALID && tensor->rank == 0 && !tensor->data;
}

/// Sets `out` to the layout of an output, in the rank of its value and with no data. It has the
/// strides of `given`, which is checked, or is row-major if that is blank.
zm_status zm_output_layout(zm_tensor *out, const zm_shapes *shapes, const zm_kernel *kernel,
                           int output, const zm_tensor *given);

#endif
