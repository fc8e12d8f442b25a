// What both sets of rules share.
#include "plan/shape/shapes.h"

#include "core/element.h"
#include "core/reducer.h"
#include "plan/shape/inference.h"
#include "tensor/check.h"

int64_t zm_count_along(const zm_extents *extents, uint32_t axes) {
    int64_t count = 1;
    for (; axes; axes &= axes - 1)
        count *= extents->along[__builtin_ctz(axes)];
    return count;
}

zm_status zm_blame_node(const zm_node *node, zm_status status) {
    if (status != ZM_OK && status != ZM_ERROR_MEMORY)
        zm_locate_error(&node->site);
    return status;
}

zm_status zm_set_extents(zm_shape *out, const zm_inference *in, const zm_extents *extents) {
    ZM_TRY(zm_check_shape(extents->rank, extents->along));
    out->extents = zm_arena_copy(in->arena, extents, 1, sizeof *extents);
    return out->extents ? ZM_OK : zm_out_of_memory();
}

zm_status zm_resolve_axis(int *out, int axis, const zm_extents *extents) {
    if (axis < -extents->rank || axis >= extents->rank)
        return zm_fail(ZM_ERROR_SHAPE, "axis %d is out of range for the shape %s", axis,
                       ZM_SHAPE_TEXT(extents));
    *out = axis < 0 ? axis + extents->rank : axis;
    return ZM_OK;
}

zm_status zm_resolve_axes(uint32_t *out, const zm_axes *axes, const zm_extents *extents) {
    *out = axes->count ? 0 : (1U << extents->rank) - 1;
    for (int k = 0; k < axes->count; k++) {
        int axis = 0;
        ZM_TRY(zm_resolve_axis(&axis, axes->axis[k], extents));
        if (*out >> axis & 1)
            return zm_fail(ZM_ERROR_SHAPE, "axis %d is named twice", axis);
        *out |= 1U << axis;
    }
    return ZM_OK;
}

static zm_lane lane_of(int64_t value, zm_dtype dtype) {
    zm_lane lane = {0};
    zm_element_store(&lane, dtype, zm_scalar_int(value));
    return lane;
}

zm_status zm_infer_reduced(zm_shape *out, const zm_node *node, const zm_extents *operand,
                           uint32_t axes, const zm_extents *shown) {
    const zm_reducer reducer = node->reduce.reducer;
    if (zm_count_along(operand, axes) > 0) {
        out->origin = ZM_ORIGIN_REDUCTION;
        out->reduced = axes;
        return ZM_OK;
    }
    if (!zm_reducers[reducer].has_identity && !node->reduce.may_be_empty)
        return zm_fail(ZM_ERROR_SHAPE,
                       "it has nothing to choose from: it reduces an empty axis of %s",
                       ZM_SHAPE_TEXT(shown));
    out->origin = ZM_ORIGIN_KNOWN;
    out->value = lane_of(zm_reducers[reducer].identity, node->dtype);
    return ZM_OK;
}

zm_lane zm_count_reduced(const zm_inference *in, const zm_node *count) {
    const zm_shape *result = &in->shapes[count->operands[0]];
    if (result->origin == ZM_ORIGIN_KNOWN)
        return lane_of(0, count->dtype);
    const zm_extents *operand = zm_operand_extents(in, &in->kernel->nodes[count->operands[0]], 0);
    const int padding = result->extents->rank - operand->rank;
    return lane_of(zm_count_along(operand, result->reduced >> padding), count->dtype);
}

static zm_status check_input(const zm_kernel_input *declared, const zm_tensor *input) {
    const zm_status status = zm_check_layout(input);
    if (status != ZM_OK)
        return zm_fail(status, "input '%s': %s", declared->name, zm_last_error());
    if (input->dtype != declared->dtype)
        return zm_fail(ZM_ERROR_DTYPE, "input '%s' is %s, but the kernel was compiled for %s",
                       declared->name, zm_dtype_name(input->dtype), zm_dtype_name(declared->dtype));
    return ZM_OK;
}

zm_status zm_infer_shapes(zm_shapes *out, const zm_kernel *kernel, const zm_tensor *inputs,
                          zm_arena *arena) {
    const zm_inference in = {kernel, inputs, arena, ZM_NEW(arena, zm_shape, kernel->n_nodes)};
    if (!in.shapes)
        return zm_out_of_memory();
    for (int k = 0; k < kernel->n_inputs; k++)
        ZM_TRY(check_input(&kernel->inputs[k], &inputs[k]));
    out->nodes = in.shapes;
    return kernel->uses_forms ? zm_infer_as_numpy(&in, out->outputs)
                              : zm_infer_in_one_space(&in, out->outputs);
}
