// Writing what a mask chooses from one slab, and the fill after all that is chosen.
#include <string.h>

#include "plan/tuning.h"
#include "run/pack.h"
#include "run/sweep.h"

/// The count of all that is chosen, and then that of each slab.
static int64_t *counts_of(const zm_sweeper *s) {
    return (int64_t *)(void *)s->worker->execution->subtrees;
}

static const zm_operand *masks_of(const zm_sweeper *s) {
    return s->plan->slabs->swept->feeds[ZM_FEED_LABELS];
}

/// How many masks a position has: one, or one for each element of its row.
static int64_t repeats_of(const zm_sweeper *s) {
    const zm_axis_set along = zm_axes_of_access(masks_of(s)->access);
    return along & s->plan->slabs->swept->inner ? s->shape.inner : 1;
}

static int64_t count_chosen(const zm_sweeper *s) {
    const int64_t repeats = repeats_of(s);
    return s->plan->filter->count(zm_feed_of(s, ZM_FEED_LABELS), s->shape.length * repeats) /
           repeats;
}

/// Where a slab's chosen positions go.
typedef struct target {
    char *at;
    int64_t room;  ///< positions before the result ends
    int64_t size;  ///< bytes in an element
    int64_t block; ///< elements from one outer position to the next
} target;

/// For masks that go with the elements of a block one to one. Gives the count of positions.
static int64_t keep_elements(const zm_sweeper *s, target to) {
    const int64_t inner = s->shape.inner, length = s->shape.length * inner;
    const char *masks = zm_feed_of(s, ZM_FEED_LABELS);
    char *values = zm_feed_of(s, ZM_FEED_VALUES);
    int64_t kept = 0;
    for (int64_t block = 0; block < s->shape.outer; block++, values += length * to.size) {
        kept = s->plan->filter->keep(values, to.size, masks, length) / inner;
        memcpy(to.at + block * to.block * to.size, values,
               (size_t)(zm_min64(kept, to.room) * inner * to.size));
    }
    return kept;
}

/// Copies each run of chosen positions, for all blocks at once.
static int64_t keep_runs(const zm_sweeper *s, target to) {
    const zm_slab_shape shape = s->shape;
    const int64_t pitch = repeats_of(s) * masks_of(s)->size, row = shape.inner * to.size;
    const char *masks = zm_feed_of(s, ZM_FEED_LABELS), *values = zm_feed_of(s, ZM_FEED_VALUES);
    int64_t kept = 0;
    for (int64_t first = 0, end = 0; first < shape.length; first = ++end) {
        while (end < shape.length && masks[end * pitch])
            end++;
        const int64_t count = zm_min64(end - first, to.room - kept);
        if (count > 0)
            zm_copy_tile(s->worker->backend,
                         &(zm_tile_copy){to.size, 2, (int64_t[]){count * shape.inner, shape.outer},
                                         to.at + kept * row, (int64_t[]){1, to.block},
                                         values + first * row,
                                         (int64_t[]){1, shape.length * shape.inner}, true});
        kept += end - first;
    }
    return kept;
}

static int64_t keep(const zm_sweeper *s, int64_t before) {
    const zm_sweep *sweep = s->plan->sweep;
    if (before >= sweep->length)
        return count_chosen(s);
    const int64_t size = s->plan->slabs->swept->result.size;
    const int64_t row = sweep->result.strides[sweep->axis];
    const target to = {zm_result_of(s) + (zm_track_offset(s) + before * row) * size,
                       sweep->length - before, size, sweep->length * row};
    const bool fills_lanes = s->shape.length * s->shape.inner >= ZM_SHORT_ROW;
    return fills_lanes && repeats_of(s) == s->shape.inner ? keep_elements(s, to) : keep_runs(s, to);
}

void zm_filter_slab(const zm_sweeper *s, zm_progress *progress) {
    const zm_sweep_plan *plan = s->plan;
    int64_t *counts = counts_of(s);
    if (s->round->kind == ZM_ROUND_TALLY) {
        counts[1 + s->track * plan->n_steps + s->step] = count_chosen(s);
        return;
    }
    if (!progress->is_known) {
        progress->kept = 0;
        for (int64_t step = 0; step < s->step; step++)
            progress->kept += counts[1 + s->track * plan->n_steps + step];
    }
    progress->kept += keep(s, progress->kept);
    if (s->track > 0 || s->step < plan->n_steps - 1)
        return;
    counts[0] = progress->kept;
    const zm_execution *execution = s->worker->execution;
    const zm_kernel *kernel = execution->schedule.kernel;
    for (int k = 0; k < kernel->n_outputs; k++)
        if (zm_masked_node(kernel, k) == plan->sweep->node)
            execution->tensors[kernel->n_inputs + k].length = progress->kept;
}

void zm_fill_filter(const zm_sweeper *s) {
    const zm_sweep *sweep = s->plan->sweep;
    const int64_t row = sweep->result.strides[sweep->axis], block = sweep->length * row;
    const int64_t kept = zm_min64(counts_of(s)[0], sweep->length) * row;
    const zm_axis_set outer = sweep->axes & (zm_only(sweep->axis) - 1);
    const int64_t strides[] = {1, block};
    int64_t extents[] = {block - kept, zm_region_size(s->round->passes->pass.region, outer)};
    // The parts share the blocks or, if those are few, the end of each.
    const int shared = extents[1] >= s->round->n_parts;
    const int64_t first = zm_share_start(extents[shared], s->part, s->round->n_parts);
    extents[shared] = zm_share_start(extents[shared], s->part + 1, s->round->n_parts) - first;
    const int64_t size = s->plan->slabs->swept->result.size;
    if (extents[0] > 0)
        zm_copy_tile(s->worker->backend,
                     &(zm_tile_copy){size, 2, extents,
                                     zm_result_of(s) + (kept + first * strides[shared]) * size,
                                     strides, zm_feed_of(s, ZM_FEED_FILL), (int64_t[]){0, 0},
                                     true});
}
