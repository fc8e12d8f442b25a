// Decides whether a value is kept for its users, or computed again by each pass that needs it.
#include "plan/partition/partitioner.h"
#include "plan/tuning.h"
#include "simd/abi.h"

/// Whether a value is too large for the cache, and larger than what it comes from. Such a value has
/// an element for each pair of elements of its inputs, as the distances between two sets of points
/// do, so its buffer would grow faster than they do.
static bool is_of_pairs(const zm_partitioner *p, zm_axis_set varies) {
    const int64_t size = zm_region_size(p->region, varies);
    if (size <= ZM_LARGEST_SLAB / ZM_SLAB * zm_slab_size)
        return false;
    for (int k = 0; k < p->region->n_accesses; k++) {
        const zm_access *read = &p->region->accesses[k];
        if (read->tensor != ZM_NO_TENSOR && p->regions->tensors[read->tensor].count >= size &&
            zm_covers(zm_axes_of_access(read), varies))
            return false;
    }
    return true;
}

static bool is_within_slabs(const zm_value_info *info) {
    return info->first->zone == ZM_IN_SLABS && info->last->zone == ZM_IN_SLABS;
}

/// Whether a value is so much smaller than the passes that use it that it is worth one of its own.
static bool is_worth_hoisting(const zm_value_info *info, int64_t size, int64_t needed) {
    return needed / size >= (info->cost >= ZM_COSTLY ? 2 : ZM_HOIST_RATIO) &&
           needed > ZM_PASS_COST / info->cost && needed > ZM_TILE_UNIT;
}

/// Whether a value that several passes need is better stored than computed by each. One beyond the
/// cache is stored only in a series, where that keeps the time linear in the number of steps.
static bool is_worth_sharing(zm_partitioner *p, const zm_value_info *info, zm_axis_set varies) {
    if (info->first == info->last)
        return false;
    const bool costly = info->cost >= ZM_COSTLY;
    if (costly && (p->slabs->axes ? is_within_slabs(info) : p->rows_fit))
        return true;
    const int n_passes = __builtin_popcountll(info->passes);
    if (is_of_pairs(p, varies))
        return (int64_t)info->n_ops * (n_passes - 1) >= ZM_RUNAWAY_COST;
    p->is_series |= costly && n_passes > ZM_MOST_REPEATS;
    return costly && p->is_series;
}

/// An inner pass runs again for each tile of its outer pass. So that costs nothing more, a tile
/// must be able to take in all the positions along which the value repeats.
static bool suits_inner_pass(const zm_partitioner *p, const zm_value_info *info,
                             zm_axis_set varies) {
    const bool meets_slabs = info->first->zone <= ZM_IN_SLABS && info->last->zone >= ZM_IN_SLABS;
    return zm_region_size(p->region, info->needed_along & ~varies) <= ZM_LEAF &&
           (!meets_slabs || zm_covers(varies, p->slabs->axes)) &&
           info->depth < ZM_DEEPEST_INNER_PASS && info->n_passes <= ZM_MOST_INNER_PASSES;
}

/// Whether computed indices are too many for a buffer, and cheap to compute where they are needed.
static bool index_needs_tiles(const zm_partitioner *p, const zm_value_info *info,
                              zm_axis_set varies) {
    return zm_region_size(p->region, varies) > zm_slab_size && !is_within_slabs(info) &&
           zm_region_size(p->region, info->needed_along & ~varies) < ZM_SHORT_ROW &&
           __builtin_popcountll(info->passes) <= ZM_MOST_REPEATS &&
           suits_inner_pass(p, info, varies);
}

zm_keeping zm_choose_keeping(zm_partitioner *p, int32_t node) {
    const zm_value_info *info = &p->infos[node];
    const zm_axis_set varies = p->region->node_axes[node].varies;
    if (info->home || p->region->nodes[node].kind == ZM_NODE_FORM ||
        (info->writer && varies & p->slabs->tally))
        return ZM_IN_BUFFER;
    if (info->is_index)
        return index_needs_tiles(p, info, varies) ? ZM_IN_TILES : ZM_IN_BUFFER;
    if (!info->writer && !is_worth_hoisting(info, zm_region_size(p->region, varies),
                                            zm_region_size(p->region, info->needed_along)))
        return is_worth_sharing(p, info, varies) ? ZM_IN_BUFFER : ZM_NOWHERE;
    const bool is_local = is_within_slabs(info) && zm_covers(varies, p->slabs->axes) &&
                          (!info->writer || info->writer->zone == ZM_IN_SLABS);
    const bool runs_away =
        (int64_t)info->n_ops * (__builtin_popcountll(info->passes) - 1) >= ZM_RUNAWAY_COST;
    return !is_local && !runs_away && is_of_pairs(p, varies) && suits_inner_pass(p, info, varies)
               ? ZM_IN_TILES
               : ZM_IN_BUFFER;
}
