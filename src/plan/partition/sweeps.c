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

/// Whether a sink only copies a tensor to a feed, in which a slab is laid out just the same.
static bool copies_to_feed(const zm_partitioner *p, const zm_sink *sink) {
    const zm_node *node = &p->region->nodes[sink->node];
    if (node->kind != ZM_NODE_INPUT || sink->to->role != ZM_ROLE_LOCAL ||
        (sink->to != p->swept->feeds[ZM_FEED_VALUES] &&
         sink->to != p->swept->feeds[ZM_FEED_LABELS]))
        return false;
    const zm_access *access = &p->region->accesses[node->input];
    for (zm_axis_set axes = zm_axes_of_access(sink->to->access); axes; axes &= axes - 1)
        if (access->strides[zm_first_axis(axes)] != sink->to->access->strides[zm_first_axis(axes)])
            return false;
    return true;
}

/// Groups only read their feeds. So a pass that would do no more than copy them need not run.
static zm_status skip_copies(const zm_partitioner *p, const zm_outline *outline, unsigned number) {
    for (const zm_sink *sink = outline->sinks; sink; sink = sink->next)
        if (!copies_to_feed(p, sink))
            return ZM_OK;
    for (const zm_sink *sink = outline->sinks; sink; sink = sink->next) {
        zm_operand *tensor = ZM_NEW(p->arena, zm_operand, 1);
        if (!tensor)
            return zm_out_of_memory();
        const zm_access *access = &p->region->accesses[p->region->nodes[sink->node].input];
        *tensor = zm_tensor_operand(p, access, sink->node);
        for (int feed = 0; feed < p->region->sweep.n_feeds; feed++)
            if (p->swept->feeds[feed] == sink->to)
                p->swept->feeds[feed] = tensor;
    }
    p->swept->skipped |= (uint32_t)1 << number;
    return ZM_OK;
}

zm_status zm_finish_swept(const zm_partitioner *p, const zm_outline *outlines) {
    const zm_sweep *sweep = &p->region->sweep;
    zm_swept *swept = p->swept;
    for (int feed = 0; feed < sweep->n_feeds; feed++)
        swept->feeds[feed] = p->infos[sweep->feeds[feed]].home;
    if (sweep->result.tensor != ZM_NO_TENSOR)
        swept->result = zm_tensor_operand(p, &sweep->result, sweep->feeds[ZM_FEED_VALUES]);
    const zm_outline *last = p->infos[zm_last_feed(sweep)].writer;
    for (const zm_outline *outline = outlines; outline != last->next; outline = outline->next) {
        if (outline->zone != ZM_IN_SLABS)
            continue;
        const unsigned number = (unsigned)swept->n_feeders++;
        if (sweep->node->form->kind == ZM_FORM_GROUPS && number < ZM_SKIPPABLE_PASSES)
            ZM_TRY(skip_copies(p, outline, number));
    }
    return ZM_OK;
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
