#include "run/part.h"

#include "run/line.h"
#include "run/loop.h"
#include "run/reduction.h"
#include "run/sweep.h"
#include "simd/fpenv.h"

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

/// The same for joins, whose units are slices of tiles.
static void join_slices(zm_walk *walk, int64_t first, int64_t end, int64_t saved) {
    const zm_tree *tree = &walk->plan->tiling.tree;
    const int d = tree->sliced_dim;
    for (int64_t unit = first; unit < end; unit++) {
        const int64_t tile = unit / tree->n_slices;
        const int64_t start = unit % tree->n_slices * tree->slice;
        zm_walk_seek(walk, false, tile);
        zm_walk_measure(walk);
        if (start >= walk->extents[d])
            continue;
        walk->at[d] += start;
        walk->extents[d] = zm_min64(tree->slice, walk->extents[d] - start);
        for (int64_t subtree = 0; subtree < tree->n_subtrees; subtree++) {
            zm_restore_subtree(walk, saved + tile * tree->n_subtrees + subtree,
                               start * tree->strides[d]);
            zm_push_partials(walk, subtree);
        }
        zm_deliver_results(walk);
    }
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

/// Some of the units of a round.
typedef struct range {
    int64_t first, end;
} range;

static void run_slabs(const zm_worker *worker, const zm_round *round, range units) {
    const zm_worker own = with_locals(worker, worker - worker->execution->workers);
    for (int64_t index = units.first; index < units.end; index++) {
        zm_box slab;
        locate_slab(&slab, &round->passes->pass, index);
        for (int p = 0; p < round->n_passes; p++) {
            zm_walk walk;
            zm_walk_begin(&walk, &own, &round->passes[p], &slab);
            zm_run_tiles(&walk, INT64_MAX);
        }
    }
}

static void run_sweep(const zm_worker *worker, const zm_round *round, range parts) {
    for (int64_t part = parts.first; part < parts.end; part++) {
        const zm_worker own = with_locals(worker, part);
        zm_run_sweep(&own, round, (int)part);
    }
}

/// Each slab is counted with the units of a whole one, of which a short one lacks the last.
static void run_spread_slabs(const zm_worker *worker, const zm_round *round, range units) {
    const zm_tiling *tiling = &round->passes->tiling;
    const int64_t each = round->n_units / tiling->n_slabs;
    for (int64_t index = units.first / each; index * each < units.end; index++) {
        const zm_worker own = with_locals(worker, index);
        zm_box slab;
        zm_walk walk;
        locate_slab(&slab, &round->passes->pass, index);
        zm_walk_begin(&walk, &own, round->passes, &slab);
        const int64_t from = zm_max64(units.first - index * each, 0);
        const int64_t to =
            zm_min64(units.end - index * each, zm_walk_count(&walk) * (each / tiling->n_tiles));
        const int64_t saved = index * tiling->n_tiles * tiling->tree.n_subtrees;
        if (round->kind == ZM_ROUND_JOIN)
            join_slices(&walk, from, to, saved);
        else if (from < to)
            run_units(&walk, from, to, saved);
    }
}

static void run_pass(const zm_worker *worker, const zm_round *round, range units) {
    zm_walk walk;
    zm_walk_begin(&walk, worker, round->passes, NULL);
    if (round->kind == ZM_ROUND_JOIN)
        join_slices(&walk, units.first, units.end, 0);
    else if (units.first == 0 && round->passes->tiling.tree.n_subtrees == 1)
        zm_run_tiles(&walk, units.end);
    else
        run_units(&walk, units.first, units.end, 0);
}

static range share_of(range whole, int share, int n_shares) {
    if (n_shares == 1)
        return whole;
    const int64_t count = whole.end - whole.first;
    return (range){whole.first + zm_share_start(count, share, n_shares),
                   whole.first + zm_share_start(count, share + 1, n_shares)};
}

static range units_of(const zm_round *round, int part) {
    return share_of((range){0, round->n_units}, part, round->n_parts);
}

static void run_one_line(const zm_worker *worker, const zm_pass_plan *plan) {
    const zm_anchor *anchor = worker->execution->anchors + plan->first_port;
    zm_cursor *cursor = worker->cursors;
    for (const zm_anchor *end = anchor + plan->pass.n_ports; anchor < end; anchor++, cursor++)
        cursor->line = *anchor->base + anchor->offset;
    if (plan->loop.run)
        zm_run_loop(worker, plan, plan->tiling.dims[0].extent);
    else
        zm_run_line(worker, plan, plan->tiling.dims[0].extent);
}

__attribute__((noinline)) static void run_range(zm_worker *worker, const zm_round *round,
                                                range units) {
    if (!worker->is_ready)
        zm_ready_worker(worker);
    if (round->sweep)
        run_sweep(worker, round, units);
    else if (round->kind == ZM_ROUND_SLABS)
        run_slabs(worker, round, units);
    else if (round->passes->pass.slabs)
        run_spread_slabs(worker, round, units);
    else
        run_pass(worker, round, units);
}

static void leave(const zm_execution *execution, zm_fpenv caller) {
    if (execution->schedule.streams)
        execution->schedule.backend->fence();
    zm_fpenv_leave(caller);
}

void zm_run_part(const zm_execution *execution, const zm_round *round, int part) {
    const zm_fpenv caller = zm_fpenv_enter();
    if (round->passes->tiling.is_one_line)
        run_one_line(execution->workers, round->passes);
    else
        run_range(&execution->workers[part], round, units_of(round, part));
    leave(execution, caller);
}

void zm_run_portion(zm_worker *worker, const zm_round *round, int part, int portion) {
    const zm_fpenv caller = zm_fpenv_enter();
    run_range(worker, round, share_of(units_of(round, part), portion, round->n_portions));
    leave(worker->execution, caller);
}
