#include "plan/shape/space.h"

#include <inttypes.h>
#include <string.h>

#include "core/element.h"
#include "core/error.h"
#include "tensor/check.h"

int64_t zm_space_size(const zm_space *space, zm_axis_set axes) {
    return zm_size_along(space->extents, axes);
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

static zm_status broadcast(zm_space *space, const zm_kernel *kernel, const zm_tensor *inputs) {
    for (int i = 0; i < kernel->n_inputs; i++) {
        ZM_TRY(check_input(&kernel->inputs[i], &inputs[i]));
        if (inputs[i].rank > space->rank)
            space->rank = inputs[i].rank;
    }
    for (int axis = 0; axis < space->rank; axis++) {
        int first = 0;
        space->extents[axis] = 1;
        for (int i = 0; i < kernel->n_inputs; i++) {
            const int own = axis - space->rank + inputs[i].rank;
            if (own < 0 || inputs[i].shape[own] == 1 ||
                inputs[i].shape[own] == space->extents[axis])
                continue;
            if (zm_has(space->axes, axis))
                return zm_fail(ZM_ERROR_SHAPE,
                               "inputs '%s' and '%s' do not broadcast: their shapes are %s and %s",
                               kernel->inputs[first].name, kernel->inputs[i].name,
                               zm_format_shape(inputs[first].rank, inputs[first].shape).text,
                               zm_format_shape(inputs[i].rank, inputs[i].shape).text);
            space->extents[axis] = inputs[i].shape[own];
            space->axes |= zm_only(axis);
            first = i;
        }
    }
    const zm_status status = zm_check_shape(space->rank, space->extents);
    return status == ZM_OK ? ZM_OK : zm_fail(status, "the broadcast %s", zm_last_error());
}

static zm_shape whole(const zm_space *space, zm_axis_set varies) {
    return (zm_shape){.axes = space->axes, .varies = varies, .own = zm_only(space->rank) - 1};
}

static zm_shape shape_of_input(const zm_space *space, const zm_tensor *input) {
    zm_shape shape = {0};
    for (int own = 0; own < input->rank; own++) {
        const zm_axis_set axis = zm_only(own + space->rank - input->rank);
        shape.own |= axis;
        if (input->shape[own] != 1)
            shape.axes |= axis;
        // An empty input has no element to repeat, whatever its strides.
        if (input->shape[own] == 0 || (input->shape[own] > 1 && input->strides[own] != 0))
            shape.varies |= axis;
    }
    return shape;
}

static zm_status check_axis(const zm_space *space, int axis, const char *user) {
    if (axis < -space->rank || axis >= space->rank)
        return zm_fail(ZM_ERROR_SHAPE, "%s: axis %d is out of range for the shape %s", user, axis,
                       zm_format_shape(space->rank, space->extents).text);
    return ZM_OK;
}

static zm_status shape_index(zm_shape *shape, const zm_space *space, const zm_node *node) {
    ZM_TRY(check_axis(space, node->index.axis, "iteridx"));
    const int axis = zm_space_axis(space, node->index.axis);
    const int64_t extent = space->extents[axis];
    if (extent > 0 && !zm_scalar_fits(zm_scalar_int(extent - 1), node->index.dtype))
        return zm_fail(ZM_ERROR_DTYPE,
                       "iteridx: axis %d has %" PRId64 " positions, which do not fit %s: ask for a "
                       "wider dtype",
                       node->index.axis, extent, zm_dtype_name(node->index.dtype));
    *shape = whole(space, space->axes & zm_only(axis));
    return ZM_OK;
}

static zm_status named_axes(zm_axis_set *named, const zm_space *space, const zm_axes *axes,
                            zm_axis_set own, const char *reducer) {
    *named = axes->count ? 0 : zm_only(space->rank) - 1;
    for (int k = 0; k < axes->count; k++) {
        const int written = axes->axis[k];
        ZM_TRY(check_axis(space, written, reducer));
        const int axis = zm_space_axis(space, written);
        if (zm_has(*named, axis))
            return zm_fail(ZM_ERROR_SHAPE, "%s: axis %d is named twice", reducer, axis);
        if (!zm_has(own, axis))
            return zm_fail(ZM_ERROR_SHAPE,
                           "%s: axis %d is already reduced, or is only padding for this value. "
                           "Axes are numbered in the broadcast shape %s; a negative axis, such as "
                           "-1, counts from its end",
                           reducer, written, zm_format_shape(space->rank, space->extents).text);
        *named |= zm_only(axis);
    }
    return ZM_OK;
}

static zm_status shape_reduction(zm_shape *shape, const zm_space *space, const zm_node *node) {
    const zm_shape *operand = &space->shapes[node->operands[0]];
    const zm_reducer reducer = node->reduce.reducer;
    zm_axis_set named = 0;
    ZM_TRY(named_axes(&named, space, node->reduce.axes, operand->own, zm_reducer_name(reducer)));
    *shape = (zm_shape){.axes = operand->axes & ~named,
                        .varies = operand->axes & ~named,
                        .own = operand->own & ~named,
                        .over = operand->axes & named,
                        .reduced = true};
    if (zm_space_size(space, shape->over) > 0)
        return ZM_OK;
    if (reducer == ZM_REDUCE_MIN || reducer == ZM_REDUCE_MAX || reducer == ZM_REDUCE_ARGMIN ||
        reducer == ZM_REDUCE_ARGMAX)
        return zm_fail(ZM_ERROR_SHAPE, "%s of nothing has no value: it reduces an empty axis of %s",
                       zm_reducer_name(reducer), zm_format_shape(space->rank, space->extents).text);
    shape->varies = 0;
    return ZM_OK;
}

static zm_shape shape_of_operands(const zm_space *space, const zm_node *node) {
    zm_shape shape = {0};
    for (int k = 0; k < node->n_operands; k++) {
        const zm_shape *operand = &space->shapes[node->operands[k]];
        shape.axes |= operand->axes;
        shape.own |= operand->own;
        shape.reduced |= operand->reduced;
        if (k == 0 || node->kind != ZM_NODE_SHAPED)
            shape.varies |= operand->varies;
    }
    if (node->kind == ZM_NODE_SHAPED && node->n_operands == 1) {
        shape.axes = space->axes;
        shape.own = whole(space, 0).own;
    }
    return shape;
}

zm_status zm_space_create(zm_space *space, const zm_kernel *kernel, const zm_tensor *inputs,
                          zm_arena *arena) {
    *space = (zm_space){.shapes = ZM_NEW(arena, zm_shape, kernel->n_nodes)};
    if (!space->shapes)
        return zm_out_of_memory();
    ZM_TRY(broadcast(space, kernel, inputs));
    for (int n = 0; n < kernel->n_nodes; n++) {
        const zm_node *node = &kernel->nodes[n];
        zm_shape *shape = &space->shapes[n];
        switch (node->kind) {
        case ZM_NODE_INPUT: *shape = shape_of_input(space, &inputs[node->input]); break;
        case ZM_NODE_INDEX: ZM_TRY(shape_index(shape, space, node)); break;
        case ZM_NODE_REDUCE: ZM_TRY(shape_reduction(shape, space, node)); break;
        case ZM_NODE_COUNT: break;
        default: *shape = shape_of_operands(space, node); break;
        }
    }
    return ZM_OK;
}

zm_axis_set zm_output_axes(const zm_space *space, const zm_kernel *kernel, int output) {
    const zm_shape *shape = &space->shapes[kernel->outputs[output].node];
    return shape->reduced ? shape->axes : space->axes;
}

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

zm_status zm_output_layout(zm_tensor *out, const zm_space *space, const zm_kernel *kernel,
                           int output, const zm_tensor *given) {
    const zm_axis_set axes = zm_output_axes(space, kernel, output);
    *out = (zm_tensor){.dtype = kernel->outputs[output].dtype, .rank = space->rank};
    int64_t stride = 1;
    for (int axis = space->rank - 1; axis >= 0; axis--) {
        out->shape[axis] = zm_has(axes, axis) ? space->extents[axis] : 1;
        out->strides[axis] = stride;
        stride *= out->shape[axis] ? out->shape[axis] : 1;
    }
    const zm_status status = zm_is_blank(given) ? zm_check_layout(out) : adopt_layout(out, given);
    return status == ZM_OK ? ZM_OK : zm_fail(status, "output %d: %s", output, zm_last_error());
}

static zm_lane lane_of(int64_t value, zm_dtype dtype) {
    switch (dtype) {
    case ZM_F32: return (zm_lane){.f32 = (float)value};
    case ZM_F64: return (zm_lane){.f64 = (double)value};
    default: return (zm_lane){.i64 = value};
    }
}

static zm_node constant_like(const zm_node *node, int64_t value) {
    return (zm_node){ZM_NODE_CONSTANT, node->dtype, node->dtype,
                     .constant = lane_of(value, node->dtype)};
}

static zm_access access_to(const zm_tensor *tensors, int number, const zm_space *space) {
    const zm_tensor *tensor = &tensors[number];
    zm_access access = {.tensor = number};
    for (int own = 0; own < tensor->rank; own++)
        if (tensor->shape[own] > 1)
            access.strides[own + space->rank - tensor->rank] = tensor->strides[own];
    return access;
}

static zm_tensor_size size_of(const zm_tensor *tensor) {
    zm_tensor_size size = {(int64_t)zm_dtype_size(tensor->dtype), 1};
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->strides[axis])
            size.count *= tensor->shape[axis];
    return size;
}

/// Settles what a node takes from the shapes.
static zm_node resolve(zm_node node, const zm_shape *shape, const zm_space *space,
                       zm_arena *arena) {
    if (node.kind == ZM_NODE_COUNT)
        return constant_like(&node, zm_space_size(space, space->shapes[node.operands[0]].over));
    if (node.kind != ZM_NODE_REDUCE)
        return node;
    const zm_reducer reducer = node.reduce.reducer;
    if (zm_space_size(space, shape->over) == 0)
        return constant_like(&node, reducer == ZM_REDUCE_ALL ? -1 : reducer == ZM_REDUCE_PROD);
    zm_axes axes = {0};
    for (zm_axis_set over = shape->over; over; over &= over - 1)
        axes.axis[axes.count++] = zm_first_axis(over);
    node.reduce.axes = zm_arena_copy(arena, &axes, 1, sizeof axes);
    return node;
}

static int32_t skip_shaped(const zm_node *nodes, int32_t node) {
    return nodes[node].kind == ZM_NODE_SHAPED ? nodes[node].operands[0] : node;
}

zm_status zm_make_regions(zm_regions *out, const zm_space *space, const zm_kernel *kernel,
                          const zm_tensor *tensors, zm_arena *arena) {
    const int n_tensors = kernel->n_inputs + kernel->n_outputs;
    int n_accesses = 0;
    for (int n = 0; n < kernel->n_nodes; n++)
        n_accesses +=
            kernel->nodes[n].kind == ZM_NODE_INPUT || kernel->nodes[n].kind == ZM_NODE_INDEX;
    zm_region *region = ZM_NEW(arena, zm_region, 1);
    zm_node *nodes = ZM_NEW(arena, zm_node, kernel->n_nodes);
    zm_node_axes *axes = ZM_NEW(arena, zm_node_axes, kernel->n_nodes);
    zm_access *accesses = ZM_NEW(arena, zm_access, n_accesses);
    zm_store *stores = ZM_NEW(arena, zm_store, kernel->n_outputs);
    zm_tensor_size *sizes = ZM_NEW(arena, zm_tensor_size, n_tensors);
    if (arena->failed)
        return zm_out_of_memory();
    *region = (zm_region){space->axes, {0},  kernel->n_nodes, 0,     kernel->n_outputs,
                          nodes,       axes, accesses,        stores};
    memcpy(region->extents, space->extents, sizeof region->extents);
    for (int n = 0; n < kernel->n_nodes; n++) {
        const zm_shape *shape = &space->shapes[n];
        zm_node *node = &nodes[n];
        *node = resolve(kernel->nodes[n], shape, space, arena);
        axes[n] = (zm_node_axes){shape->axes, shape->varies, shape->over, shape->reduced};
        int32_t *operands = ZM_NEW(arena, int32_t, node->n_operands);
        if (!operands)
            return zm_out_of_memory();
        for (int k = 0; k < node->n_operands; k++)
            operands[k] = skip_shaped(nodes, node->operands[k]);
        node->operands = operands;
        if (node->kind != ZM_NODE_INPUT && node->kind != ZM_NODE_INDEX)
            continue;
        zm_access *access = &accesses[region->n_accesses];
        *access = node->kind == ZM_NODE_INPUT ? access_to(tensors, node->input, space)
                                              : (zm_access){.tensor = ZM_NO_TENSOR};
        if (node->kind == ZM_NODE_INDEX)
            access->strides[zm_space_axis(space, node->index.axis)] = 1;
        node->input = region->n_accesses++;
    }
    for (int k = 0; k < kernel->n_outputs; k++)
        stores[k] = (zm_store){skip_shaped(nodes, kernel->outputs[k].node),
                               zm_output_axes(space, kernel, k),
                               access_to(tensors, kernel->n_inputs + k, space)};
    for (int k = 0; k < n_tensors; k++)
        sizes[k] = size_of(&tensors[k]);
    *out = (zm_regions){1, region, kernel->n_inputs, kernel->n_outputs, n_tensors, sizes};
    return ZM_OK;
}
