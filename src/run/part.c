#include "run/part.h"

#include "run/line.h"
#include "run/reduction.h"
#include "simd/fpenv.h"

/// Where the share of `part` starts. Shares are fixed, so a core meets the same data at each run.
static int64_t share_start(int64_t count, int part, int n_parts) {
    return count / n_parts * part + zm_min64(part, count % n_parts);
}

/// Runs leaves from where the walk is, until `count` are done or the reduced dims end.
static void run_leaves(zm_walk *walk, int64_t count) {
    int64_t leaf = 0;
    do {
        zm_run_tile(walk);
        zm_push_partials(walk, leaf);
    } while (zm_walk_advance(walk, true) && ++leaf < count);
}

/// Finishes tiles from where the walk is, until `count` are done or the kept dims end.
static void run_tiles(zm_walk *walk, int64_t count) {
    do {
        if (walk->plan->pass.n_reductions) {
            run_leaves(walk, INT64_MAX);
            zm_deliver_results(walk);
        } else {
            zm_run_tile(walk);
        }
    } while (--count > 0 && zm_walk_advance(walk, false));
}

static void run_pass(zm_walk *walk, int part, int n_parts) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_tree *tree = &tiling->tree;
    if (n_parts == 1 && tree->n_subtrees == 1) {
        run_tiles(walk, tiling->n_tiles);
        return;
    }
    const int64_t n_units = tiling->n_tiles * tree->n_subtrees;
    const int64_t first = share_start(n_units, part, n_parts);
    const int64_t end = share_start(n_units, part + 1, n_parts);
    if (tree->n_subtrees == 1) {
        zm_walk_seek(walk, false, first);
        run_tiles(walk, end - first);
        return;
    }
    for (int64_t unit = first; unit < end; unit++) {
        zm_walk_seek(walk, false, unit / tree->n_subtrees);
        zm_walk_seek(walk, true, unit % tree->n_subtrees * tree->subtree);
        run_leaves(walk, tree->subtree);
        zm_save_subtree(walk, unit);
    }
}

static void join_subtrees(zm_walk *walk) {
    int64_t unit = 0;
    do {
        zm_walk_measure(walk);
        for (int64_t subtree = 0; subtree < walk->plan->tiling.tree.n_subtrees; subtree++) {
            zm_restore_subtree(walk, unit++);
            zm_push_partials(walk, subtree);
        }
        zm_deliver_results(walk);
    } while (zm_walk_advance(walk, false));
}

static void locate_slab(zm_slab *slab, const zm_pass *pass, int64_t index) {
    const zm_slabs *slabs = pass->slabs;
    const int64_t *extents = pass->region->extents;
    const int64_t along_rows = zm_ceil_div(extents[slabs->axis], slabs->rows);
    slab->at[slabs->axis] = index % along_rows * slabs->rows;
    slab->rows = zm_min64(slabs->rows, extents[slabs->axis] - slab->at[slabs->axis]);
    index /= along_rows;
    for (zm_axis_set others = slabs->axes & ~zm_only(slabs->axis); others;) {
        const int axis = zm_last_axis(others);
        slab->at[axis] = index % extents[axis];
        index /= extents[axis];
        others &= ~zm_only(axis);
    }
}

static void run_slabs(const zm_worker *worker, const zm_round *round, int part) {
    const zm_pass *first = &round->passes->pass;
    const int64_t count = first->slabs->count;
    const int64_t end = share_start(count, part + 1, round->n_parts);
    for (int64_t index = share_start(count, part, round->n_parts); index < end; index++) {
        zm_slab slab;
        locate_slab(&slab, first, index);
        for (int p = 0; p < round->n_passes; p++) {
            zm_walk walk;
            zm_walk_begin(&walk, worker, &round->passes[p], &slab);
            run_tiles(&walk, INT64_MAX);
        }
    }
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
    if (round->kind == ZM_ROUND_SLABS) {
        run_slabs(worker, round, part);
        return;
    }
    zm_walk walk;
    zm_walk_begin(&walk, worker, round->passes, NULL);
    if (round->kind == ZM_ROUND_PASS)
        run_pass(&walk, part, round->n_parts);
    else
        join_subtrees(&walk);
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
