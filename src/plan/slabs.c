// Where a reduction feeds more work, a few rows go through all passes while they are in cache.
// Neither the threads nor the back end have a say, since slabs shape the loops of reductions.
#include "plan/planner.h"
#include "plan/tuning.h"

/// The largest reduction that something computes with, or NULL.
static const zm_shape *leading_reduction(const zm_planner *planner) {
    const zm_shape *shapes = planner->space->shapes;
    const zm_shape *best = NULL;
    int64_t best_size = 0;
    for (int n = 0; n < planner->kernel->n_nodes; n++) {
        const zm_node *node = &planner->kernel->nodes[n];
        for (int k = 0; k < node->n_operands; k++) {
            const zm_shape *operand = &shapes[node->operands[k]];
            const int64_t size = zm_space_size(planner->space, operand->axes | operand->over);
            if (operand->over &&
                (!best || size > best_size || (size == best_size && !best->axes))) {
                best = operand;
                best_size = size;
            }
        }
    }
    return best;
}

/// Whether a result of a reduction is broadcast back over what `reduction` reduces.
static bool is_read_again(const zm_planner *planner, const zm_shape *reduction) {
    for (int n = 0; n < planner->kernel->n_nodes; n++) {
        const zm_shape *shape = &planner->space->shapes[n];
        if (shape->reduced && zm_covers(shape->axes, reduction->axes | reduction->over))
            return true;
    }
    return false;
}

void zm_cut_slabs(zm_planner *planner) {
    const zm_space *space = planner->space;
    const zm_shape *reduction = zm_space_size(space, space->axes) ? leading_reduction(planner) : 0;
    if (!reduction)
        return;
    const zm_axis_set kept = reduction->axes;
    int64_t size = zm_space_size(space, space->axes & ~kept);
    zm_slabs slabs = {.axes = kept};
    zm_axis_set outside = space->axes;
    for (int k = 0; slabs.axes && !slabs.rows; k++) {
        const int axis = planner->order[k];
        const int64_t run = zm_space_size(space, space->axes & ~outside);
        outside &= ~zm_only(axis);
        if (!zm_has(kept, axis))
            continue;
        int64_t rows = zm_most(zm_slab_size / size, 1);
        // Inside a reduced axis, a slab is a strip of each row. That pays only if it spares a
        // second trip to memory, and only while the strips are wide.
        if (outside & ~kept)
            rows = is_read_again(planner, reduction) ? zm_most(rows, zm_pieces(ZM_STRIP, run))
                                                     : space->extents[axis];
        if (rows < space->extents[axis]) {
            slabs.axis = axis;
            slabs.rows = rows > ZM_MAX_BLOCK ? rows - rows % ZM_MAX_BLOCK : rows;
        } else {
            size *= space->extents[axis];
            slabs.axes &= ~zm_only(axis);
        }
    }
    planner->rows_fit = size * zm_most(slabs.rows, 1) <= ZM_LARGEST_SLAB;
    if (!slabs.axes || !planner->rows_fit)
        return;
    slabs.count = zm_pieces(space->extents[slabs.axis], slabs.rows) *
                  zm_space_size(space, slabs.axes & ~zm_only(slabs.axis));
    if (slabs.count >= ZM_FEWEST_SLABS)
        planner->schedule->slabs = slabs;
}
