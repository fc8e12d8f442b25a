#include "run/tile.h"

#include <string.h>

#include "run/chain.h"
#include "run/columns.h"
#include "run/gather.h"
#include "run/inner.h"
#include "run/line.h"
#include "run/loop.h"
#include "run/pack.h"
#include "run/records.h"
#include "run/reduction.h"

int64_t zm_start_of(const zm_walk *walk, int k) {
    const zm_operand *operand = &walk->plan->pass.operands[k];
    int64_t start = walk->plan->tiling.traversals[k].start;
    if (!walk->box || operand->role == ZM_ROLE_TILE)
        return start;
    const int64_t *at = operand->role == ZM_ROLE_LOCAL ? walk->box->in_slab : walk->box->at;
    for (zm_axis_set cut = walk->plan->pass.cut; cut; cut &= cut - 1)
        start += at[zm_first_axis(cut)] * operand->access->strides[zm_first_axis(cut)];
    return start;
}

void zm_walk_begin(zm_walk *walk, const zm_worker *worker, const zm_pass_plan *plan,
                   const zm_box *box) {
    walk->worker = worker;
    walk->plan = plan;
    walk->box = box;
    walk->depth = 0;
    for (int d = 0; d < plan->tiling.n_dims; d++) {
        const zm_dim *dim = &plan->tiling.dims[d];
        walk->ends[d] =
            box && dim->per_position ? dim->per_position * box->extents[dim->axis] : dim->extent;
        walk->at[d] = 0;
    }
    for (int k = 0; k < plan->pass.n_ports; k++) {
        zm_cursor *cursor = &worker->cursors[k];
        cursor->origin = zm_origin_of(walk, &plan->pass.operands[k]);
        cursor->start = zm_start_of(walk, k);
        cursor->held.length = 0;
    }
    if (plan->tiling.has_records)
        zm_match_fields(walk);
}

void zm_walk_seek(zm_walk *walk, bool reduced, int64_t index) {
    for (int d = 0; d < walk->plan->tiling.n_dims; d++) {
        const zm_dim *dim = &walk->plan->tiling.dims[d];
        if (dim->reduced == reduced) {
            const int64_t tiles = zm_ceil_div(walk->ends[d], dim->tile);
            walk->at[d] = index % tiles * dim->tile;
            index /= tiles;
        }
    }
}

int64_t zm_walk_count(const zm_walk *walk) {
    int64_t count = 1;
    for (int d = 0; d < walk->plan->tiling.n_dims; d++)
        if (!walk->plan->tiling.dims[d].reduced)
            count *= zm_ceil_div(walk->ends[d], walk->plan->tiling.dims[d].tile);
    return count;
}

void zm_walk_measure(zm_walk *walk) {
    const zm_tiling *tiling = &walk->plan->tiling;
    walk->n_lines = walk->length = 1;
    for (int d = 0; d < tiling->n_tile_dims; d++) {
        walk->extents[d] = zm_min64(tiling->dims[d].tile, walk->ends[d] - walk->at[d]);
        if (d > 0 && tiling->by_lines)
            walk->n_lines = walk->extents[d];
        else
            walk->length += (walk->extents[d] - 1) * tiling->packed[d];
    }
}

/// An input that is broadcast across tiles is packed once.
static void pack(const zm_walk *walk, int k) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_traversal *traversal = &tiling->traversals[k];
    const int64_t size = walk->plan->pass.operands[k].size;
    zm_cursor *cursor = &walk->worker->cursors[k];
    if (cursor->held.length >= walk->length && cursor->held.n_lines >= walk->n_lines &&
        cursor->held.offset == cursor->offset)
        return;
    cursor->held.length = walk->length;
    cursor->held.n_lines = walk->n_lines;
    cursor->held.offset = cursor->offset;
    if (traversal->n_fields) {
        zm_move_fields(walk, k);
        return;
    }
    const int n_dims = zm_packed_dims(tiling, traversal);
    zm_copy_far_tile(walk->worker->backend,
                     &(zm_tile_copy){size, n_dims, walk->extents, cursor->line, tiling->packed,
                                     cursor->origin + cursor->offset * size, traversal->strides,
                                     false},
                     traversal->packed_fetch, false);
}

static void unpack(const zm_walk *walk, int k) {
    const zm_pass_plan *plan = walk->plan;
    const zm_cursor *cursor = &walk->worker->cursors[k];
    const int64_t size = plan->pass.operands[k].size;
    if (plan->tiling.traversals[k].n_fields) {
        zm_move_fields(walk, k);
        return;
    }
    zm_copy_far_tile(
        walk->worker->backend,
        &(zm_tile_copy){size, plan->tiling.n_tile_dims, walk->extents,
                        cursor->origin + cursor->offset * size, plan->tiling.traversals[k].strides,
                        walk->worker->scratch + plan->scratch.ports[k], plan->tiling.packed, true},
        (zm_fetch){0}, zm_streams_packed(walk, k));
}

static void set_counter(const zm_cursor *cursor, int64_t size) {
    if (size == sizeof(int64_t))
        memcpy(cursor->line, &cursor->offset, sizeof(int64_t));
    else
        memcpy(cursor->line, &(uint32_t){(uint32_t)cursor->offset}, sizeof(uint32_t));
}

static void open_port(const zm_walk *walk, int k, zm_cursor *cursor) {
    const zm_pass_plan *plan = walk->plan;
    const zm_traversal *traversal = &plan->tiling.traversals[k];
    const int64_t size = plan->pass.operands[k].size;
    cursor->offset = cursor->start + zm_offset_of(walk, traversal);
    if (traversal->mode == ZM_MODE_DIRECT || traversal->mode == ZM_MODE_SCALAR) {
        cursor->line = cursor->origin + cursor->offset * size;
        return;
    }
    // A table is only read.
    cursor->line = traversal->table ? (char *)traversal->table
                                    : walk->worker->scratch + plan->scratch.ports[k];
    if (traversal->mode == ZM_MODE_COUNTER)
        set_counter(cursor, size);
    else if (traversal->mode == ZM_MODE_PACKED && k < plan->pass.n_reads && !traversal->fill &&
             !traversal->is_column)
        pack(walk, k);
}

static void next_line(const zm_pass_plan *plan, zm_cursor *cursors) {
    const zm_traversal *traversals = plan->tiling.traversals;
    const int n_ports = plan->pass.n_ports;
    for (int k = 0; k < n_ports; k++) {
        cursors[k].line += traversals[k].line_step;
        if (traversals[k].mode == ZM_MODE_COUNTER) {
            cursors[k].offset += traversals[k].strides[1];
            set_counter(&cursors[k], plan->pass.operands[k].size);
        }
    }
}

static void run_lines(const zm_walk *walk) {
    const zm_pass_plan *plan = walk->plan;
    const zm_pass *pass = &plan->pass;
    zm_cursor *cursors = walk->worker->cursors;
    bool reductions_wait = false;
    for (int64_t line = 0;; line++) {
        const bool is_last = line == walk->n_lines - 1;
        if (plan->tiling.gathers)
            zm_run_gathers(walk, line);
        if (line < 2 && pass->n_reductions)
            reductions_wait = zm_prepare_reductions(walk, line);
        if (plan->loop.run)
            zm_run_loop(walk->worker, plan, walk->length);
        else if (plan->steps.count)
            zm_run_line(walk->worker, plan, walk->length);
        for (int k = 0; k < pass->n_reductions && (is_last || !reductions_wait); k++)
            zm_reduce_line(walk, k, line);
        if (is_last)
            break;
        next_line(plan, cursors);
    }
}

void zm_run_tile(zm_walk *walk) {
    const zm_pass_plan *plan = walk->plan;
    const zm_pass *pass = &plan->pass;
    zm_cursor *cursors = walk->worker->cursors;
    zm_walk_measure(walk);
    if (plan->inner)
        zm_run_inner_passes(walk);
    for (int k = 0; k < pass->n_ports; k++)
        open_port(walk, k, &cursors[k]);
    if (plan->tiling.first_column != ZM_NO_OPERAND)
        zm_pack_columns(walk);
    if (plan->loop.run && plan->loop.takes_tiles)
        zm_run_loop_on_tile(walk);
    else if (walk->n_lines > 1 && zm_suits_one_chain(walk->worker, plan, walk->length))
        zm_run_chain_on_lines(walk->worker, plan, walk->n_lines, walk->length);
    else
        run_lines(walk);
    for (int k = pass->n_reads; plan->tiling.unpacks && k < pass->n_ports; k++)
        if (plan->tiling.traversals[k].mode == ZM_MODE_PACKED)
            unpack(walk, k);
}

/// Runs a leaf of a tree that may stop, and gives whether the results are now decided. Where
/// several workers share one result, any of them may have decided it.
static bool run_deciding_leaf(zm_walk *walk) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_execution *execution = walk->worker->execution;
    atomic_bool *decided = &execution->decided[walk->plan - execution->schedule.passes];
    const bool is_shared = tiling->tree.n_subtrees > 1 && tiling->n_tiles * tiling->n_slabs == 1;
    if (is_shared && atomic_load_explicit(decided, memory_order_relaxed)) {
        zm_walk_measure(walk);
        zm_set_deciding_leaf(walk);
        return true;
    }
    zm_run_tile(walk);
    const bool decides = zm_leaf_decides(walk);
    if (is_shared && decides)
        atomic_store_explicit(decided, true, memory_order_relaxed);
    return decides;
}

void zm_run_leaves(zm_walk *walk, int64_t count) {
    int64_t leaf = 0;
    bool stops = false;
    do {
        const int64_t at_once =
            walk->plan->loop.takes_leaves ? zm_run_loop_on_leaves(walk, leaf, count - leaf) : 0;
        if (at_once)
            leaf += at_once - 1;
        else if (walk->plan->tiling.tree.may_stop)
            stops = run_deciding_leaf(walk);
        else
            zm_run_tile(walk);
        zm_push_partials(walk, leaf);
    } while (!stops && zm_walk_advance(walk, true) && ++leaf < count);
    if (stops)
        zm_walk_seek(walk, true, 0);
}

void zm_run_tiles(zm_walk *walk, int64_t count) {
    do {
        if (walk->plan->pass.n_reductions) {
            zm_run_leaves(walk, INT64_MAX);
            zm_deliver_results(walk);
        } else {
            zm_run_tile(walk);
        }
    } while (--count > 0 && zm_walk_advance(walk, false));
}
