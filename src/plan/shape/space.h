// The iteration space, and the shape that each node of a kernel has in it.
#ifndef ZM_PLAN_SHAPE_SPACE_H
#define ZM_PLAN_SHAPE_SPACE_H

#include "plan/shape/regions.h"

/// Axes of extent 1 are in none of these sets but `own`.
typedef struct zm_shape {
    zm_axis_set axes;   ///< along which NumPy's array for it would extend
    zm_axis_set varies; ///< those of them along which it can change
    zm_axis_set own;    ///< that a reduction may name: neither padding nor already reduced
    zm_axis_set over;   ///< that a REDUCE reduces
    bool reduced;       ///< there is a reduction behind it
} zm_shape;

typedef struct zm_space {
    int rank;
    int64_t extents[ZM_MAX_RANK];
    zm_axis_set axes; ///< whose extent is not 1
    zm_shape *shapes; ///< one for each node
} zm_space;

/// Checks the inputs, and all that the kernel asks of their shapes.
zm_status zm_space_create(zm_space *space, const zm_kernel *kernel, const zm_tensor *inputs,
                          zm_arena *arena);

/// The number of elements that span `axes`.
int64_t zm_space_size(const zm_space *space, zm_axis_set axes);

/// An axis as written, which may count from the end.
static inline int zm_space_axis(const zm_space *space, int axis) {
    return axis < 0 ? axis + space->rank : axis;
}

zm_axis_set zm_output_axes(const zm_space *space, const zm_kernel *kernel, int output);

/// Whether an output is `{0}`, which asks for a new one.
static inline bool zm_is_blank(const zm_tensor *tensor) {
    return tensor->dtype == ZM_DTYPE_INVALID && tensor->rank == 0 && !tensor->data;
}

/// Sets `out` to the layout of an output, in the rank of the space and with no data. It has the
/// strides of `given`, which is checked, or is row-major if that is blank.
zm_status zm_output_layout(zm_tensor *out, const zm_space *space, const zm_kernel *kernel,
                           int output, const zm_tensor *given);

/// `tensors` are the inputs and then the outputs, the latter from zm_output_layout.
zm_status zm_make_regions(zm_regions *out, const zm_space *space, const zm_kernel *kernel,
                          const zm_tensor *tensors, zm_arena *arena);

#endif
