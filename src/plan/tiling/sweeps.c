#include "plan/tiling/sweeps.h"

#include "core/dtype.h"
#include "core/error.h"
#include "plan/cost.h"

enum { CACHE_LINE = 64 };

static int64_t whole_lines(int64_t bytes) { return zm_ceil_div(bytes, CACHE_LINE) * CACHE_LINE; }

static int64_t element_size(const zm_sweep_plan *plan) {
    return plan->slabs->swept->feeds[ZM_FEED_VALUES]->size;
}

/// Parts take whole tracks, unless a tally would pay: it runs all units but those of the last part.
static void share_tracks(zm_sweep_plan *plan, int64_t unit_steps) {
    const int64_t each = zm_ceil_div(plan->n_steps, unit_steps);
    const int64_t parts = zm_min64(plan->n_parts, plan->n_tracks * each);
    const double share = (double)zm_ceil_div(plan->n_tracks * each, parts);
    const double with_tally = share * (2 - 1 / (double)parts);
    plan->tallies = with_tally < (double)(zm_ceil_div(plan->n_tracks, parts) * each);
    plan->unit_steps = plan->tallies ? unit_steps : plan->n_steps;
    plan->n_units = plan->tallies ? plan->n_tracks * each : plan->n_tracks;
}

static void plan_scan(zm_sweep_plan *plan, int64_t extent, const zm_backend *backend) {
    const zm_node *node = plan->sweep->node;
    const zm_slab_shape slab = plan->slab;
    const int64_t size = element_size(plan), width = slab.outer * slab.inner;
    zm_scan_plan *scan = &plan->scan;
    scan->loops = zm_scan_loops_of(backend, node->form->reducer, node->lanes);
    scan->by_rows = slab.inner < ZM_SHORT_ROW && (slab.length >= ZM_SHORT_ROW || width == 1);
    scan->regroups = scan->by_rows ? slab.inner > 1 : slab.inner < ZM_SHORT_ROW && slab.outer > 1;
    scan->leaf = scan->by_rows ? zm_min64(slab.length, ZM_SCAN_LEAF) : ZM_LEAF_LINES;
    scan->array_bytes = (size_t)whole_lines(width * size) + CACHE_LINE;
    plan->local_bytes = 4 * scan->array_bytes +
                        (size_t)(scan->regroups ? whole_lines(width * slab.length * size) : 0);
    share_tracks(plan, zm_ceil_div(scan->leaf, slab.length));
    if (plan->tallies)
        plan->shared_bytes =
            (size_t)(plan->n_tracks * (extent / scan->leaf) * 2 * width * size) + CACHE_LINE;
}

/// Shared memory has the count of all that is chosen, and then that of each unit.
static void plan_filter(zm_sweep_plan *plan, const zm_pass *pass, const zm_target *target) {
    const zm_sweep *sweep = plan->sweep;
    const zm_dtype mask = pass->region->nodes[sweep->feeds[ZM_FEED_LABELS]].dtype;
    plan->filter = zm_filter_loops_of(target->backend, mask);
    share_tracks(plan, 1);
    plan->shared_bytes = (size_t)(1 + plan->n_units) * sizeof(int64_t);
    const double results =
        (double)sweep->length *
        (double)zm_region_size(pass->region, sweep->axes & ~zm_only(sweep->axis));
    if (sweep->n_feeds > ZM_FEED_FILL)
        plan->n_finishing_parts = zm_parts_for(results, target->threads);
}

static int64_t power_of_two_within(int64_t most) {
    return most > 1 ? (int64_t)1 << (63 - __builtin_clzll((uint64_t)most)) : 1;
}

static zm_status plan_groups(zm_sweep_plan *plan, int64_t n_ids, const zm_target *target) {
    const zm_node *node = plan->sweep->node;
    const int64_t n_groups = plan->sweep->length;
    const int64_t width = plan->sweep->result.strides[plan->sweep->axis];
    zm_group_plan *groups = &plan->groups;
    groups->loops = zm_group_loops_of(target->backend, node->form->reducer, node->lanes);
    const int64_t each = (int64_t)groups->loops->planes * groups->loops->cell_size;
    if (n_groups * width > PTRDIFF_MAX / 4 / each)
        return zm_out_of_memory();
    // A line more, which has the spare row and keeps the tables off the same cache sets.
    const int64_t bytes = n_groups * width * each;
    groups->table_bytes = whole_lines(bytes) + CACHE_LINE;

    // Tables beyond the first few are seldom needed, and so must cost less.
    const int64_t affordable = n_ids / n_groups / ZM_IDS_FOR_A_ROW;
    const int64_t worthwhile =
        zm_max64(zm_min64(affordable, ZM_FEW_TABLES), affordable / ZM_FEW_TABLES);
    groups->n_copies = power_of_two_within(zm_min64(
        zm_min64(worthwhile, width < ZM_SHORT_ROW ? ZM_MOST_COPIES : 1), ZM_HOT_TABLES / bytes));
    groups->n_chunks = power_of_two_within(
        zm_min64(zm_min64(worthwhile / groups->n_copies, plan->n_steps / ZM_CHUNK_STEPS),
                 zm_min64(ZM_MOST_CHUNKS, ZM_ALL_TABLES / bytes)));
    const int64_t wanted = zm_ceil_div(plan->n_parts, plan->n_tracks);
    if (node->form->reducer != ZM_REDUCE_SUM || !zm_is_float(node->lanes))
        groups->n_chunks = zm_min64(groups->n_chunks, wanted);
    // Ranges repeat the work on the ids, and gain only the time that is spent waiting for rows.
    const bool is_cold = groups->n_copies == 1 && bytes > zm_cache_bytes / ZM_COLD_TABLE_RATIO;
    groups->n_ranges = is_cold ? zm_min64(zm_ceil_div(wanted, groups->n_chunks), n_groups) : 1;

    const int64_t n_tables = groups->n_chunks * groups->n_copies;
    plan->n_units = plan->n_tracks * groups->n_chunks * groups->n_ranges;
    plan->shared_bytes = (size_t)(n_tables * groups->table_bytes);
    plan->n_finishing_parts =
        zm_parts_for((double)plan->shared_bytes / 2, zm_min64(target->threads, n_groups));
    return ZM_OK;
}

zm_status zm_plan_sweep(zm_sweep_plan *out, const zm_pass *pass, double work,
                        const zm_target *target) {
    const zm_region *region = pass->region;
    const zm_sweep *sweep = &region->sweep;
    const zm_swept *swept = pass->slabs->swept;
    const int64_t extent = region->extents[sweep->axis];
    work += (double)zm_region_size(region, sweep->axes) * (double)ZM_SWEEPING_COST;
    *out = (zm_sweep_plan){.sweep = sweep,
                           .slabs = pass->slabs,
                           .slab = {zm_size_along(pass->extents, swept->outer),
                                    pass->extents[sweep->axis],
                                    zm_size_along(pass->extents, swept->inner)},
                           .n_steps = zm_ceil_div(extent, pass->extents[sweep->axis]),
                           .n_parts = zm_parts_for(work, target->threads)};
    out->n_tracks = pass->slabs->count / out->n_steps;
    switch (sweep->node->form->kind) {
    case ZM_FORM_SCAN: plan_scan(out, extent, target->backend); break;
    case ZM_FORM_GROUPS: ZM_TRY(plan_groups(out, extent, target)); break;
    default: plan_filter(out, pass, target); break;
    }
    out->n_parts = (int)zm_min64(out->n_parts, out->n_units);
    return ZM_OK;
}
