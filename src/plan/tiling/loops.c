// Turns the axes of a pass into loops that follow memory: sorted, turned forwards, and merged.
#include <string.h>

#include "core/error.h"
#include "plan/tiling/tiler.h"

/// An operand's say in the order of the loops. A scattered store costs more than a scattered load.
static int64_t weight_of(const zm_pass *pass, int k) {
    const zm_operand *operand = &pass->operands[k];
    return zm_has_memory(operand) ? operand->size * (k < pass->n_reads ? 2 : 3) : 0;
}

/// ARGMIN and ARGMAX must meet their values in order, to find the first of a tie, and an inner pass
/// fills its tile forwards.
static bool runs_backwards(const zm_pass *pass, int axis) {
    if (pass->position != ZM_NO_OPERAND && pass->operands[pass->position].access->strides[axis])
        return false;
    int64_t votes = 0;
    for (int k = 0; k < pass->n_ports; k++) {
        const int64_t stride = pass->operands[k].access->strides[axis];
        if (stride && pass->operands[k].inner)
            return false;
        votes += weight_of(pass, k) * ((stride < 0) - (stride > 0));
    }
    return votes > 0;
}

/// Whether, in every operand, a step along dim `d` is `pitch` steps along the dim inside it.
static bool has_pitch(const zm_tiling *tiling, int n_operands, int d, int64_t pitch) {
    const zm_dim *inner = &tiling->dims[d - 1];
    if (inner->reduced != tiling->dims[d].reduced || inner->per_position)
        return false;
    for (int k = 0; k < n_operands; k++) {
        const int64_t *strides = tiling->traversals[k].strides;
        int64_t next = 0;
        if (__builtin_mul_overflow(strides[d - 1], pitch, &next) || strides[d] != next)
            return false;
    }
    return true;
}

/// How many positions to run after each row of dim 0 to reach the next along dim 1, or 0 if there
/// are too many. They are fewer than a row has, so no element of this pass lies among them.
static int64_t overrun_of(const zm_tiling *tiling, const zm_pass *pass) {
    const int64_t *strides = tiling->traversals[pass->n_reads].strides;
    const int64_t length = tiling->dims[0].extent;
    const int64_t pitch = strides[1] / strides[0];
    return pitch > length && pitch - length <= zm_widest_overrun(pass, length) ? pitch - length : 0;
}

/// Makes dim `d` part of the one inside it, if it goes on where that ends.
static bool merge_dim(zm_tiling *tiling, const zm_pass *pass, int d) {
    zm_dim *inner = &tiling->dims[d - 1];
    const zm_dim *outer = &tiling->dims[d];
    const int64_t overrun = d == 1 && pass->may_write_between_rows ? overrun_of(tiling, pass) : 0;
    const int64_t pitch = inner->extent + overrun;
    if (!has_pitch(tiling, pass->n_operands, d, pitch))
        return false;
    inner->per_position = outer->per_position * pitch;
    inner->extent = outer->extent * pitch - overrun;
    inner->axis = outer->axis;
    tiling->overruns_borders |= overrun > 0;
    return true;
}

static void add_dim(zm_tiling *tiling, const zm_pass *pass, int axis) {
    const int d = tiling->n_dims;
    const zm_dim dim = {.extent = pass->extents[axis],
                        .tile = 1,
                        .axis = axis,
                        .per_position = zm_has(pass->ragged, axis),
                        .reduced = zm_has(pass->reduced, axis)};
    const bool backwards = !dim.per_position && runs_backwards(pass, axis);
    tiling->dims[d] = dim;
    for (int k = 0; k < pass->n_operands; k++) {
        const int64_t stride = pass->operands[k].access->strides[axis];
        tiling->traversals[k].strides[d] = backwards ? -stride : stride;
        tiling->traversals[k].start += backwards ? stride * (dim.extent - 1) : 0;
    }
    if (d == 0 || !merge_dim(tiling, pass, d))
        tiling->n_dims++;
}

/// A tile ends with the rows of its slab, so they move outwards until it can hold a block.
static void widen_inside_slab(int *order, int count, const zm_pass *pass) {
    const zm_slabs *slabs = pass->slabs;
    int64_t tile = slabs->rows;
    for (int k = 0; k + 1 < count && tile < ZM_TILE_UNIT; k++) {
        if (order[k] == slabs->axis) {
            order[k] = order[k + 1];
            order[k + 1] = slabs->axis;
        }
        tile *= zm_min64(pass->region->extents[order[k]], ZM_TILE_UNIT);
    }
}

/// Puts the axes along which an INNER operand repeats inside the others, so that a tile takes them
/// in and its inner pass need not run again for them.
static void move_repeats_inside(int *order, int count, const zm_pass *pass) {
    zm_axis_set repeats = 0;
    for (int k = 0; k < pass->n_reads; k++)
        if (pass->operands[k].inner)
            repeats |= ~pass->operands[k].inner->cut;
    for (int k = 0, moved = 0; k < count; k++) {
        const int axis = order[k];
        if (zm_has(repeats, axis)) {
            memmove(&order[moved + 1], &order[moved], (size_t)(k - moved) * sizeof *order);
            order[moved++] = axis;
        }
    }
}

zm_status zm_nest_loops(zm_tiling *tiling, const zm_pass *pass, zm_arena *arena) {
    zm_voter *voters = ZM_NEW(arena, zm_voter, pass->n_ports);
    if (!voters)
        return zm_out_of_memory();
    for (int k = 0; k < pass->n_ports; k++)
        voters[k] = (zm_voter){pass->operands[k].access->strides, weight_of(pass, k)};
    for (int k = 0; k < pass->n_operands; k++)
        tiling->traversals[k].start = pass->operands[k].access->offset;

    zm_axis_set looped = 0;
    for (zm_axis_set axes = pass->axes; axes; axes &= axes - 1)
        if (pass->extents[zm_first_axis(axes)] > 1)
            looped |= zm_only(zm_first_axis(axes));
    int order[ZM_MAX_RANK];
    const int count = zm_order_axes(order, looped, voters, pass->n_ports);
    if (pass->slabs && pass->slabs->rows > 1)
        widen_inside_slab(order, count, pass);
    move_repeats_inside(order, count, pass);
    for (int k = 0; k < count; k++)
        add_dim(tiling, pass, order[k]);
    if (tiling->n_dims == 0)
        tiling->dims[tiling->n_dims++] = (zm_dim){.extent = 1, .tile = 1};
    return ZM_OK;
}
