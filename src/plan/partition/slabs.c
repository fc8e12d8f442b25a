// Where a reduction feeds more work, a few rows go through all passes while they are in cache.
// Neither the threads nor the back end have a say, since slabs shape the loops of reductions.
#include "core/integer.h"
#include "plan/partition/partitioner.h"
#include "plan/tuning.h"
#include "simd/abi.h"

/// The largest reduction that something computes with, or NULL.
static const zm_node_axes *leading_reduction(const zm_region *region) {
    const zm_node_axes *best = NULL;
    int64_t best_size = 0;
    for (const zm_node *node = region->nodes; node < region->nodes + region->n_nodes; node++) {
        for (int k = 0; k < node->n_operands; k++) {
            const zm_node_axes *operand = &region->node_axes[node->operands[k]];
            if (!operand->reduces)
                continue;
            const int64_t size = zm_region_size(region, operand->varies | operand->reduces);
            if (!best || size > best_size || (size == best_size && !best->varies)) {
                best = operand;
                best_size = size;
            }
        }
    }
    return best;
}

/// Whether a result of a reduction is broadcast back over what `reduction` reduces.
static bool is_read_again(const zm_region *region, const zm_node_axes *reduction) {
    for (int n = 0; n < region->n_nodes; n++) {
        const zm_node_axes *axes = &region->node_axes[n];
        if (axes->follows_reduction &&
            zm_covers(axes->varies, reduction->varies | reduction->reduces))
            return true;
    }
    return false;
}

/// The axes of the largest value or store that has all those of `kept`.
static zm_axis_set widest_over(const zm_region *region, zm_axis_set kept) {
    zm_axis_set widest = kept;
    for (int k = 0; k < region->n_nodes + region->n_stores; k++) {
        const zm_axis_set axes = k < region->n_nodes
                                     ? region->node_axes[k].varies | region->node_axes[k].reduces
                                     : region->stores[k - region->n_nodes].axes;
        if (axes != widest && zm_covers(axes, kept) &&
            zm_region_size(region, axes) > zm_region_size(region, widest))
            widest = axes;
    }
    return widest;
}

bool zm_cut_slabs(zm_slabs *out, const zm_region *region, const int *order) {
    const zm_node_axes *reduction = leading_reduction(region);
    if (!reduction)
        return false;
    const zm_axis_set kept = reduction->varies;
    const zm_axis_set all = widest_over(region, kept);
    int64_t size = zm_region_size(region, all & ~kept);
    zm_slabs slabs = {.axes = kept};
    zm_axis_set outside = all;
    for (int k = 0; slabs.axes && !slabs.rows; k++) {
        const int axis = order[k];
        const int64_t run = zm_region_size(region, all & ~outside);
        outside &= ~zm_only(axis);
        if (!zm_has(kept, axis))
            continue;
        int64_t rows = zm_max64(zm_slab_size / size, 1);
        // Inside a reduced axis, a slab is a strip of each row. That pays only if it spares a
        // second trip to memory, and only while the strips are wide.
        if (outside & ~kept)
            rows = is_read_again(region, reduction) ? zm_max64(rows, zm_ceil_div(ZM_STRIP, run))
                                                    : region->extents[axis];
        if (rows < region->extents[axis]) {
            slabs.axis = axis;
            slabs.rows = rows > ZM_TILE_UNIT ? rows - rows % ZM_TILE_UNIT : rows;
        } else {
            size *= region->extents[axis];
            slabs.axes &= ~zm_only(axis);
        }
    }
    const bool rows_fit = size * zm_max64(slabs.rows, 1) <= ZM_LARGEST_SLAB;
    if (!slabs.axes || !rows_fit)
        return rows_fit;
    slabs.count = zm_ceil_div(region->extents[slabs.axis], slabs.rows) *
                  zm_region_size(region, slabs.axes & ~zm_only(slabs.axis));
    if (slabs.count >= ZM_FEWEST_SLABS)
        *out = slabs;
    return true;
}
