// Scanning one slab in place, leaf by leaf.
#include <string.h>

#include "run/pack.h"
#include "run/sweep.h"

typedef struct scanner {
    zm_sweeper *s;
    const zm_scan_loops *loops;
    int64_t size;  ///< bytes in an element
    int64_t width; ///< the slab's running results
    zm_running carries, totals;
} scanner;

static zm_running skip(zm_running running, int64_t bytes) {
    return (zm_running){running.values + bytes, running.extras + bytes};
}

/// Where a tally leaves the totals of one of this track's leaves.
static zm_running tally_of(const scanner *c, int64_t leaf) {
    const zm_sweep_plan *plan = c->s->plan;
    const int64_t extent = c->s->round->passes->pass.region->extents[plan->sweep->axis];
    const int64_t bytes = plan->slab.outer * plan->slab.inner * c->size;
    char *at = c->s->worker->execution->subtrees +
               (c->s->track * (extent / plan->scan.leaf) + leaf) * 2 * bytes;
    return (zm_running){at, at + bytes};
}

static void find_carries(const scanner *c, int64_t position) {
    c->loops->reset(c->carries, c->width);
    if (c->s->round->kind != ZM_ROUND_TALLY)
        for (int64_t leaf = 0; leaf < position / c->s->plan->scan.leaf; leaf++)
            c->loops->carry(c->carries, tally_of(c, leaf), c->width);
}

static void end_leaf(const scanner *c, int64_t leaf) {
    if (c->s->round->kind != ZM_ROUND_TALLY) {
        c->loops->carry(c->carries, c->totals, c->width);
        return;
    }
    const zm_running tally = tally_of(c, leaf);
    memcpy(tally.values, c->totals.values, (size_t)(c->width * c->size));
    memcpy(tally.extras, c->totals.extras, (size_t)(c->width * c->size));
}

/// Scans `count` positions from `first` on, of values that are laid out as `shape`.
static void scan_piece(const scanner *c, char *values, zm_slab_shape shape, int64_t first,
                       int64_t count) {
    if (c->s->plan->scan.by_rows) {
        c->loops->rows(values + first * c->size, count, shape.outer, shape.length, &c->carries,
                       &c->totals, c->s->round->kind == ZM_ROUND_TALLY, &c->s->next);
        return;
    }
    const int64_t row = shape.inner * c->size;
    for (int64_t block = 0; block < shape.outer; block++) {
        const zm_running carries = skip(c->carries, block * row);
        const zm_running totals = skip(c->totals, block * row);
        c->loops->columns(values + (block * shape.length + first) * row, count, shape.inner,
                          &carries, &totals);
    }
}

static void scan_leaves(const scanner *c, char *values, zm_slab_shape shape) {
    const zm_sweep_plan *plan = c->s->plan;
    const int64_t extent = c->s->round->passes->pass.region->extents[plan->sweep->axis];
    const int64_t start = c->s->box.at[plan->sweep->axis], leaf = plan->scan.leaf;
    for (int64_t done = 0; done < shape.length;) {
        const int64_t within = (start + done) % leaf;
        const int64_t count = zm_min64(shape.length - done, leaf - within);
        if (within == 0 && !plan->scan.by_rows)
            c->loops->reset(c->totals, c->width);
        scan_piece(c, values, shape, done, count);
        done += count;
        if (within + count == leaf && start + done < extent)
            end_leaf(c, (start + done) / leaf - 1);
    }
}

/// Copies the slab to where all lanes can be busy: to long rows, or else to wide columns.
static void scan_regrouped(const scanner *c, char *values, char *copy) {
    const zm_slab_shape shape = c->s->shape;
    const bool by_rows = c->s->plan->scan.by_rows;
    const int64_t extents[] = {shape.inner, shape.length, shape.outer};
    const int64_t given[] = {1, shape.inner, shape.inner * shape.length};
    const int64_t rows[] = {shape.length, 1, given[2]}, columns[] = {1, c->width, shape.inner};
    const int64_t *regrouped = by_rows ? rows : columns;
    const zm_backend *backend = c->s->worker->backend;
    zm_copy_tile(backend,
                 &(zm_tile_copy){c->size, 3, extents, copy, regrouped, values, given, false});
    scan_leaves(c, copy,
                by_rows ? (zm_slab_shape){c->width, shape.length, 1}
                        : (zm_slab_shape){1, shape.length, c->width});
    if (c->s->round->kind != ZM_ROUND_TALLY)
        zm_copy_tile(backend,
                     &(zm_tile_copy){c->size, 3, extents, values, given, copy, regrouped, false});
}

void zm_scan_slab(zm_sweeper *s, zm_progress *progress) {
    const zm_scan_plan *scan = &s->plan->scan;
    char *const memory = s->worker->locals + s->plan->first_local;
    const size_t array = scan->array_bytes;
    const scanner c = {s,
                       scan->loops,
                       s->plan->slabs->swept->feeds[ZM_FEED_VALUES]->size,
                       s->shape.outer * s->shape.inner,
                       {memory, memory + array},
                       {memory + 2 * array, memory + 3 * array}};
    if (!progress->is_known)
        find_carries(&c, s->box.at[s->plan->sweep->axis]);
    char *values = zm_feed_of(s, ZM_FEED_VALUES);
    if (scan->regroups)
        scan_regrouped(&c, values, memory + 4 * array);
    else
        scan_leaves(&c, values, s->shape);
}
