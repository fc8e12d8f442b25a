// Taking rows into the tables of their groups, and collecting those into the result.
#include "run/sweep.h"

/// The rows of `count` tables from the `first` on, for one of `n_ranges` ranges of the groups.
static zm_tables tables_of(const zm_sweeper *s, int64_t first, int64_t count, int64_t range,
                           int64_t n_ranges) {
    const zm_sweep *sweep = s->plan->sweep;
    const zm_group_plan *groups = &s->plan->groups;
    const int64_t width = sweep->result.strides[sweep->axis];
    const int64_t row = width * groups->loops->planes * groups->loops->cell_size;
    const int64_t start = zm_share_start(sweep->length, range, n_ranges);
    return (zm_tables){s->worker->execution->subtrees + first * groups->table_bytes + start * row,
                       zm_share_start(sweep->length, range + 1, n_ranges) - start,
                       width,
                       count,
                       groups->table_bytes,
                       width == 1 && n_ranges == 1 && sweep->length <= INT32_MAX};
}

static void scatter_unit(zm_sweeper *s, int64_t track, int64_t chunk, int64_t range) {
    const zm_sweep_plan *plan = s->plan;
    const zm_group_plan *groups = &plan->groups;
    const zm_swept *swept = plan->slabs->swept;
    zm_tables tables =
        tables_of(s, chunk * groups->n_copies, groups->n_copies, range, groups->n_ranges);
    const int64_t first_id = zm_share_start(plan->sweep->length, range, groups->n_ranges);
    const int64_t first = zm_share_start(plan->n_steps, chunk, groups->n_chunks);
    const int64_t end = zm_share_start(plan->n_steps, chunk + 1, groups->n_chunks);
    for (int64_t step = first; step < end; step++) {
        zm_feed_slab(s, track, step);
        if (step == first) {
            tables.rows += zm_track_offset(s) * groups->loops->cell_size;
            groups->loops->reset(&tables, s->shape.inner);
        }
        groups->loops->scatter(&tables,
                               &(zm_labelled){zm_feed_of(s, ZM_FEED_VALUES),
                                              zm_feed_of(s, ZM_FEED_LABELS), s->shape.length,
                                              s->shape.inner, swept->feeds[ZM_FEED_LABELS]->size,
                                              first_id, plan->sweep->counts},
                               &s->next);
    }
}

void zm_scatter_groups(zm_sweeper *s) {
    const zm_sweep_plan *plan = s->plan;
    const int64_t n_chunks = plan->groups.n_chunks, n_ranges = plan->groups.n_ranges;
    const int64_t end = zm_share_start(plan->n_units, s->part + 1, plan->n_parts);
    for (int64_t unit = zm_share_start(plan->n_units, s->part, plan->n_parts); unit < end; unit++)
        scatter_unit(s, unit / n_ranges / n_chunks, unit / n_ranges % n_chunks, unit % n_ranges);
}

void zm_collect_groups(const zm_sweeper *s) {
    const zm_group_plan *groups = &s->plan->groups;
    const int n_parts = s->round->n_parts;
    const zm_tables tables = tables_of(s, 0, groups->n_chunks * groups->n_copies, s->part, n_parts);
    const int64_t first = zm_share_start(s->plan->sweep->length, s->part, n_parts);
    groups->loops->collect(
        zm_result_of(s) + first * tables.width * s->plan->slabs->swept->result.size, &tables);
}
