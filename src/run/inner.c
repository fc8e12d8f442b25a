#include "run/inner.h"

/// The outer pass's tile, along the axes of one of its INNER operands.
static zm_box box_of(const zm_walk *outer, const zm_traversal *traversal) {
    const zm_tiling *tiling = &outer->plan->tiling;
    zm_box box = {0};
    for (zm_axis_set cut = outer->plan->pass.cut; cut; cut &= cut - 1) {
        box.at[zm_first_axis(cut)] = outer->box->at[zm_first_axis(cut)];
        box.in_slab[zm_first_axis(cut)] = outer->box->in_slab[zm_first_axis(cut)];
    }
    for (int d = 0; d < tiling->n_dims; d++) {
        if (!traversal->strides[d])
            continue;
        const int axis = tiling->dims[d].axis;
        box.at[axis] += outer->at[d];
        box.in_slab[axis] += outer->at[d];
        box.extents[axis] = d < tiling->n_tile_dims ? outer->extents[d] : 1;
    }
    return box;
}

void zm_run_inner_passes(const zm_walk *outer) {
    char *scratch = outer->worker->scratch - outer->plan->first_byte;
    zm_cursor *cursors = outer->worker->cursors - outer->plan->first_cursor;
    for (int k = 0; k < outer->plan->pass.n_reads; k++) {
        const zm_pass_plan *plan = outer->plan->inner[k];
        if (!plan)
            continue;
        const zm_traversal *traversal = &outer->plan->tiling.traversals[k];
        const zm_box box = box_of(outer, traversal);
        zm_worker worker = *outer->worker;
        worker.scratch = scratch + plan->first_byte;
        worker.cursors = cursors + plan->first_cursor;
        worker.tile = scratch + plan->tile;
        zm_walk walk;
        zm_walk_begin(&walk, &worker, plan, &box);
        zm_run_tiles(&walk, INT64_MAX);
        // Wherever the outer tile is, its elements start at those of the inner one.
        outer->worker->cursors[k] =
            (zm_cursor){.origin = worker.tile, .start = -zm_offset_of(outer, traversal)};
    }
}
