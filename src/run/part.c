#include "run/part.h"

#include "run/fold.h"
#include "run/line.h"
#include "simd/fpenv.h"

/// Where the share of `part` starts. Shares are fixed, so a core meets the same data at each run.
static int64_t share_start(int64_t count, int part, int n_parts) {
    return count / n_parts * part + zm_least(part, count % n_parts);
}

/// Runs leaves from where the walk is, until `count` are done or the reduced dims end.
static void run_leaves(zm_walk *walk, int64_t count) {
    int64_t leaf = 0;
    do {
        zm_run_tile(walk);
        zm_folds_push(walk, leaf);
    } while (zm_walk_advance(walk, true) && ++leaf < count);
}

/// Finishes tiles from where the walk is, until `count` are done or the kept dims end.
static void run_tiles(zm_walk *walk, int64_t count) {
    do {
        if (walk->pass->n_folds) {
            run_leaves(walk, INT64_MAX);
            zm_folds_deliver(walk);
        } else {
            zm_run_tile(walk);
        }
    } while (--count > 0 && zm_walk_advance(walk, false));
}

static void run_pass(zm_walk *walk, int part, int n_parts) {
    const zm_folding *folding = &walk->pass->folding;
    if (n_parts == 1 && folding->n_subtrees == 1) {
        run_tiles(walk, walk->pass->n_tiles);
        return;
    }
    const int64_t n_units = walk->pass->n_tiles * folding->n_subtrees;
    const int64_t first = share_start(n_units, part, n_parts);
    const int64_t end = share_start(n_units, part + 1, n_parts);
    if (folding->n_subtrees == 1) {
        zm_walk_seek(walk, false, first);
        run_tiles(walk, end - first);
        return;
    }
    for (int64_t unit = first; unit < end; unit++) {
        zm_walk_seek(walk, false, unit / folding->n_subtrees);
        zm_walk_seek(walk, true, unit % folding->n_subtrees * folding->subtree);
        run_leaves(walk, folding->subtree);
        zm_folds_save(walk, unit);
    }
}

static void join_subtrees(zm_walk *walk) {
    int64_t unit = 0;
    do {
        zm_walk_measure(walk);
        for (int64_t subtree = 0; subtree < walk->pass->folding.n_subtrees; subtree++) {
            zm_folds_restore(walk, unit++);
            zm_folds_push(walk, subtree);
        }
        zm_folds_deliver(walk);
    } while (zm_walk_advance(walk, false));
}

static void locate_slab(zm_slab *slab, const zm_schedule *schedule, int64_t index) {
    const zm_slabs *slabs = &schedule->slabs;
    const int64_t *extents = schedule->space.extents;
    const int64_t pieces = zm_pieces(extents[slabs->axis], slabs->rows);
    slab->at[slabs->axis] = index % pieces * slabs->rows;
    slab->rows = zm_least(slabs->rows, extents[slabs->axis] - slab->at[slabs->axis]);
    index /= pieces;
    for (int axis = schedule->space.rank - 1; axis >= 0; axis--) {
        if (zm_has(slabs->axes, axis) && axis != slabs->axis) {
            slab->at[axis] = index % extents[axis];
            index /= extents[axis];
        }
    }
}

static void run_slabs(const zm_schedule *schedule, const zm_round *round, int part) {
    const int64_t count = schedule->slabs.count;
    const int64_t end = share_start(count, part + 1, round->n_parts);
    for (int64_t index = share_start(count, part, round->n_parts); index < end; index++) {
        zm_slab slab;
        locate_slab(&slab, schedule, index);
        for (int p = 0; p < round->n_passes; p++) {
            zm_walk walk;
            zm_walk_begin(&walk, schedule, &round->passes[p], &schedule->workers[part], &slab);
            run_tiles(&walk, INT64_MAX);
        }
    }
}

static void run_one_line(const zm_schedule *schedule, const zm_pass *pass) {
    const zm_worker *worker = schedule->workers;
    const zm_operand *end = pass->operands + pass->n_operands;
    zm_cursor *cursor = worker->cursors;
    for (const zm_operand *operand = pass->operands; operand < end; operand++, cursor++)
        cursor->line = operand->buffer->data;
    zm_run_line(schedule->backend, pass, worker, pass->dims[0].extent);
}

__attribute__((noinline)) static void run_round(const zm_schedule *schedule, const zm_round *round,
                                                int part) {
    if (round->kind == ZM_ROUND_SLABS) {
        run_slabs(schedule, round, part);
        return;
    }
    zm_walk walk;
    zm_walk_begin(&walk, schedule, round->passes, &schedule->workers[part], NULL);
    if (round->kind == ZM_ROUND_PASS)
        run_pass(&walk, part, round->n_parts);
    else
        join_subtrees(&walk);
}

void zm_run_part(const zm_schedule *schedule, const zm_round *round, int part) {
    const zm_fpenv caller = zm_fpenv_enter();
    if (round->kind == ZM_ROUND_PASS && round->passes->is_one_line)
        run_one_line(schedule, round->passes);
    else
        run_round(schedule, round, part);
    if (schedule->streams)
        schedule->backend->fence();
    zm_fpenv_leave(caller);
}
