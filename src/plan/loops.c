// Turns the axes of a pass into loops that follow memory: sorted, turned forwards, and merged.
#include <stdlib.h>

#include "plan/planner.h"

/// An operand's say in the order of the loops. A scattered store costs more than a scattered load.
static int64_t weight_of(const zm_operand *operand) {
    if (!operand->buffer || operand->buffer->role == ZM_ROLE_COUNTER)
        return 0;
    return operand->size * (operand->writes ? 3 : 2);
}

/// Positive if axis `a` is inside `b` in most operands, 0 if none has both.
static int64_t vote(int a, int b, const zm_operand *operands, int n_operands) {
    int64_t votes = 0;
    for (int k = 0; k < n_operands; k++) {
        const int64_t weight = weight_of(&operands[k]);
        const int64_t along_a = weight ? llabs(operands[k].buffer->strides[a]) : 0;
        const int64_t along_b = weight ? llabs(operands[k].buffer->strides[b]) : 0;
        if (along_a && along_b)
            votes += weight * ((along_a < along_b) - (along_a > along_b));
    }
    return votes;
}

int zm_order_axes(int *order, zm_axis_set axes, const zm_operand *operands, int n_operands) {
    int count = 0;
    for (int axis = ZM_MAX_RANK - 1; axis >= 0; axis--) {
        if (!zm_has(axes, axis))
            continue;
        int position = count;
        for (int k = count - 1; k >= 0; k--) {
            const int64_t votes = vote(axis, order[k], operands, n_operands);
            if (votes < 0)
                break;
            if (votes > 0)
                position = k;
        }
        for (int k = count++; k > position; k--)
            order[k] = order[k - 1];
        order[position] = axis;
    }
    return count;
}

/// The `k`th of all that has strides along the dims of a pass; NULL after the last.
static zm_operand *strided(zm_pass *pass, int k) {
    if (k < pass->n_operands)
        return &pass->operands[k];
    k -= pass->n_operands;
    if (k < pass->n_folds)
        return &pass->folds[k].result;
    return k == pass->n_folds ? &pass->folding.position : NULL;
}

static int64_t stride_along(const zm_operand *operand, int axis) {
    return operand->buffer ? operand->buffer->strides[axis] : 0;
}

static bool runs_backwards(const zm_pass *pass, int axis) {
    const zm_buffer *position = pass->folding.position.buffer;
    int64_t votes = 0;
    for (int k = 0; k < pass->n_operands; k++) {
        const int64_t stride = stride_along(&pass->operands[k], axis);
        votes += weight_of(&pass->operands[k]) * ((stride < 0) - (stride > 0));
    }
    return votes > 0 && !(position && position->strides[axis]);
}

static bool continues(zm_pass *pass, int d) {
    const zm_dim *inner = &pass->dims[d - 1];
    if (inner->reduced != pass->dims[d].reduced || inner->per_slab_row)
        return false;
    const zm_operand *operand = NULL;
    for (int k = 0; (operand = strided(pass, k)); k++) {
        int64_t next = 0;
        if (__builtin_mul_overflow(operand->strides[d - 1], inner->extent, &next) ||
            operand->strides[d] != next)
            return false;
    }
    return true;
}

static void add_dim(zm_pass *pass, zm_dim dim, int axis) {
    const int d = pass->n_dims;
    const bool backwards = !dim.per_slab_row && runs_backwards(pass, axis);
    zm_operand *operand = NULL;
    pass->dims[d] = dim;
    for (int k = 0; (operand = strided(pass, k)); k++) {
        const int64_t stride = stride_along(operand, axis);
        operand->strides[d] = backwards ? -stride : stride;
        operand->start += backwards ? stride * (dim.extent - 1) : 0;
    }
    if (d > 0 && continues(pass, d)) {
        pass->dims[d - 1].per_slab_row = dim.per_slab_row * pass->dims[d - 1].extent;
        pass->dims[d - 1].extent *= dim.extent;
    } else {
        pass->n_dims++;
    }
}

/// A tile ends with the rows of its slab, so they move outwards until it can hold a block.
static void widen_inside_slab(int *order, int count, const zm_planner *planner) {
    const zm_slabs *slabs = &planner->schedule->slabs;
    int64_t tile = slabs->rows;
    for (int k = 0; k + 1 < count && tile < ZM_MAX_BLOCK; k++) {
        if (order[k] == slabs->axis) {
            order[k] = order[k + 1];
            order[k + 1] = slabs->axis;
        }
        tile *= zm_least(planner->space->extents[order[k]], ZM_MAX_BLOCK);
    }
}

void zm_nest_loops(zm_pass *pass, const zm_planner *planner, const zm_draft *draft) {
    const zm_slabs *slabs = &planner->schedule->slabs;
    const zm_axis_set cut = draft->zone == ZM_IN_SLABS ? slabs->axes : 0;
    const zm_axis_set of_rows = cut && slabs->rows > 1 ? zm_only(slabs->axis) : 0;
    int order[ZM_MAX_RANK];
    const int count =
        zm_order_axes(order, (draft->axes & ~cut) | of_rows, pass->operands, pass->n_operands);
    if (of_rows)
        widen_inside_slab(order, count, planner);
    for (int k = 0; k < count; k++) {
        const int axis = order[k];
        const bool is_rows = zm_has(of_rows, axis);
        add_dim(pass,
                (zm_dim){.extent = is_rows ? slabs->rows : planner->space->extents[axis],
                         .tile = 1,
                         .per_slab_row = is_rows,
                         .reduced = zm_has(draft->over, axis)},
                axis);
    }
    if (pass->n_dims == 0)
        pass->dims[pass->n_dims++] = (zm_dim){.extent = 1, .tile = 1};
}
