#include "run/part.h"

#include "run/line.h"
#include "run/reduction.h"
#include "simd/fpenv.h"

/// Where the share of `part` starts. Shares are fixed, so a core meets the same data at each run.
static int64_t share_start(int64_t count, int part, int n_parts) {
    return count / n_parts * part + zm_min64(part, count % n_parts);
}

/// Runs the units of work from `first` up to `end`, numbered within the walk's box. They leave
/// their subtrees from the place `saved` on.
static void run_units(zm_walk *walk, int64_t first, int64_t end, int64_t saved) {
    const zm_tree *tree = &walk->plan->tiling.tree;
    if (tree->n_subtrees == 1) {
        zm_walk_seek(walk, false, first);
        zm_run_tiles(walk, end - first);
        return;
    }
    for (int64_t unit = first; unit < end; unit++) {
        zm_walk_seek(walk, false, unit / tree->n_subtrees);
        zm_walk_seek(walk, true, unit % tree->n_subtrees * tree->subtree);
        zm_run_leaves(walk, tree->subtree);
        zm_save_subtree(walk, saved + unit);
    }
}

static void join_subtrees(zm_walk *walk, int64_t saved) {
    do {
        zm_walk_measure(walk);
        for (int64_t subtree = 0; subtree < walk->plan->tiling.tree.n_subtrees; subtree++) {
            zm_restore_subtree(walk, saved++);
            zm_push_partials(walk, subtree);
        }
        zm_deliver_results(walk);
    } while (zm_walk_advance(walk, false));
}

static void locate_slab(zm_box *slab, const zm_pass *pass, int64_t index) {
    const zm_slabs *slabs = pass->slabs;
    const int64_t *extents = pass->region->extents;
    const int64_t along_rows = zm_ceil_div(extents[slabs->axis], slabs->rows);
    slab->at[slabs->axis] = index % along_rows * slabs->rows;
    slab->in_slab[slabs->axis] = 0;
    slab->extents[slabs->axis] =
        zm_min64(slabs->rows, extents[slabs->axis] - slab->at[slabs->axis]);
    index /= along_rows;
    for (zm_axis_set others = slabs->axes & ~zm_only(slabs->axis); others;) {
        const int axis = zm_last_axis(others);
        slab->at[axis] = index % extents[axis];
        slab->in_slab[axis] = 0;
        index /= extents[axis];
        others &= ~zm_only(axis);
    }
}

/// The worker, with the buffers of the `number`th slab that is under way.
static zm_worker with_locals(const zm_worker *worker, int64_t number) {
    zm_worker own = *worker;
    own.locals = worker->execution->locals +
                 (size_t)number * worker->execution->schedule.partition.local_bytes;
    return own;
}

static void run_slabs(const zm_worker *worker, const zm_round *round, int part) {
    const zm_worker own = with_locals(worker, part);
    const zm_pass *first = &round->passes->pass;
    const int64_t count = first->slabs->count;
    const int64_t end = share_start(count, part + 1, round->n_parts);
    for (int64_t index = share_start(count, part, round->n_parts); index < end; index++) {
        zm_box slab;
        locate_slab(&slab, first, index);
        for (int p = 0; p < round->n_passes; p++) {
            zm_walk walk;
            zm_walk_begin(&walk, &own, &round->passes[p], &slab);
            zm_run_tiles(&walk, INT64_MAX);
        }
    }
}

/// Each slab is counted with the units of a whole one, of which a short one lacks the last.
static void run_spread_slabs(const zm_worker *worker, const zm_round *round, int part) {
    const zm_tiling *tiling = &round->passes->tiling;
    const int64_t each = tiling->n_tiles * tiling->tree.n_subtrees;
    const int64_t first = share_start(each * tiling->n_slabs, part, round->n_parts);
    const int64_t end = share_start(each * tiling->n_slabs, part + 1, round->n_parts);
    for (int64_t index = first / each; index * each < end; index++) {
        const zm_worker own = with_locals(worker, index);
        zm_box slab;
        zm_walk walk;
        locate_slab(&slab, &round->passes->pass, index);
        zm_walk_begin(&walk, &own, round->passes, &slab);
        const int64_t from = zm_max64(first - index * each, 0);
        const int64_t to =
            zm_min64(end - index * each, zm_walk_count(&walk) * tiling->tree.n_subtrees);
        if (round->kind == ZM_ROUND_JOIN)
            join_subtrees(&walk, index * each);
        else if (from < to)
            run_units(&walk, from, to, index * each);
    }
}

static void run_pass(const zm_worker *worker, const zm_round *round, int part) {
    const zm_tiling *tiling = &round->passes->tiling;
    const int64_t count = tiling->n_tiles * tiling->tree.n_subtrees;
    zm_walk walk;
    zm_walk_begin(&walk, worker, round->passes, NULL);
    if (round->kind == ZM_ROUND_JOIN)
        join_subtrees(&walk, 0);
    else if (round->n_parts == 1 && tiling->tree.n_subtrees == 1)
        zm_run_tiles(&walk, count);
    else
        run_units(&walk, share_start(count, part, round->n_parts),
                  share_start(count, part + 1, round->n_parts), 0);
}

static void run_one_line(const zm_worker *worker, const zm_pass_plan *plan) {
    const zm_anchor *anchor = worker->execution->anchors + plan->first_port;
    zm_cursor *cursor = worker->cursors;
    for (const zm_anchor *end = anchor + plan->pass.n_ports; anchor < end; anchor++, cursor++)
        cursor->line = *anchor->base + anchor->offset;
    zm_run_line(worker, plan, plan->tiling.dims[0].extent);
}

__attribute__((noinline)) static void run_round(const zm_worker *worker, const zm_round *round,
                                                int part) {
    if (round->kind == ZM_ROUND_SLABS)
        run_slabs(worker, round, part);
    else if (round->passes->pass.slabs)
        run_spread_slabs(worker, round, part);
    else
        run_pass(worker, round, part);
}

void zm_run_part(const zm_execution *execution, const zm_round *round, int part) {
    const zm_fpenv caller = zm_fpenv_enter();
    if (round->passes->tiling.is_one_line)
        run_one_line(execution->workers, round->passes);
    else
        run_round(&execution->workers[part], round, part);
    if (execution->schedule.streams)
        execution->schedule.backend->fence();
    zm_fpenv_leave(caller);
}
