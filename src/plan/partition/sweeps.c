// Cuts a region that has a sweep into slabs. The passes before the sweep fill its feeds for one
// slab, it works on those, and the passes after a scan read its result from there.
#include "core/error.h"
#include "core/integer.h"
#include "plan/partition/partitioner.h"
#include "plan/tuning.h"
#include "simd/abi.h"

/// Of the swept axis a slab has a power of two, so that it starts where a scan's leaf does or lies
/// within one.
static int64_t rows_along(int64_t extent, int64_t room, bool is_swept) {
    if (extent <= room)
        return extent;
    if (is_swept)
        return (int64_t)1 << (63 - __builtin_clzll((uint64_t)room));
    return room > ZM_MAX_BLOCK ? room - room % ZM_MAX_BLOCK : room;
}

/// A slab has the innermost axes whole, part of the next, and one position of the others. So it is
/// dense in any buffer. The outermost axis counts as cut even if it is whole.
static void cut(zm_slabs *slabs, zm_swept *swept, const zm_partitioner *p) {
    const zm_sweep *sweep = &p->region->sweep;
    int64_t room = zm_max64(zm_slab_size / (ZM_SLAB / ZM_SWEPT_SLAB), 1);
    *slabs = (zm_slabs){.axes = sweep->axes, .swept = swept};
    for (const int *axis = p->order; !slabs->rows; axis++) {
        if (!zm_has(sweep->axes, *axis))
            continue;
        const int64_t extent = p->region->extents[*axis];
        if (*axis != sweep->axis)
            *(zm_has(slabs->axes, sweep->axis) ? &swept->inner : &swept->outer) |= zm_only(*axis);
        if (extent > room || slabs->axes == zm_only(*axis)) {
            slabs->axis = *axis;
            slabs->rows = rows_along(extent, room, *axis == sweep->axis);
        } else {
            room /= extent;
            slabs->axes &= ~zm_only(*axis);
        }
    }
    slabs->count = zm_ceil_div(p->region->extents[slabs->axis], slabs->rows) *
                   zm_region_size(p->region, slabs->axes & ~zm_only(slabs->axis));
}

zm_status zm_cut_swept_slabs(zm_slabs *out, zm_partitioner *p) {
    p->swept = ZM_NEW(p->arena, zm_swept, 1);
    if (!p->swept)
        return zm_out_of_memory();
    // A tensor that a sweep writes is in row-major order, and so must its slabs be.
    if (p->region->sweep.result.tensor != ZM_NO_TENSOR)
        zm_order_axes(p->order, p->region->axes, NULL, 0);
    cut(out, p->swept, p);
    return zm_split_reductions(out, p);
}

void zm_finish_swept(const zm_partitioner *p, const zm_outline *outlines) {
    const zm_sweep *sweep = &p->region->sweep;
    zm_swept *swept = p->swept;
    for (int feed = 0; feed < sweep->n_feeds; feed++)
        swept->feeds[feed] = p->infos[sweep->feeds[feed]].home;
    if (sweep->result.tensor != ZM_NO_TENSOR)
        swept->result = zm_tensor_operand(p, &sweep->result, sweep->feeds[ZM_FEED_VALUES]);
    const zm_outline *last = p->infos[sweep->feeds[ZM_FEED_VALUES]].writer;
    for (const zm_outline *outline = outlines; outline != last->next; outline = outline->next)
        swept->n_feeders += outline->zone == ZM_IN_SLABS;
}

void zm_forbid_in_place(zm_partition *partition, int n_inputs) {
    for (int p = 0; p < partition->n_passes; p++) {
        const zm_slabs *slabs = partition->passes[p]->slabs;
        if (!slabs || !slabs->swept || (p > 0 && partition->passes[p - 1]->slabs == slabs))
            continue;
        if (slabs->swept->result.role == ZM_ROLE_OUTPUT)
            partition->in_place[slabs->swept->result.access->tensor - n_inputs] = 0;
        for (int feeder = p; feeder < p + slabs->swept->n_feeders; feeder++) {
            const zm_pass *pass = partition->passes[feeder];
            for (int k = pass->n_reads; k < pass->n_operands; k++)
                if (pass->operands[k].role == ZM_ROLE_OUTPUT)
                    partition->in_place[pass->operands[k].access->tensor - n_inputs] = 0;
        }
    }
}
