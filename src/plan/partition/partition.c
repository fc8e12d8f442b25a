// Takes each region through the steps of the phase.
#include "core/error.h"
#include "plan/partition/partitioner.h"

static zm_status order_axes(zm_partitioner *p) {
    const zm_region *region = p->region;
    zm_voter *voters = ZM_NEW(p->arena, zm_voter, region->n_accesses);
    if (!voters)
        return zm_out_of_memory();
    for (int k = 0; k < region->n_accesses; k++) {
        const zm_access *access = &region->accesses[k];
        const bool counts = access->tensor == ZM_NO_TENSOR;
        voters[k] =
            (zm_voter){access->strides, counts ? 0 : p->regions->tensors[access->tensor].element};
    }
    zm_order_axes(p->order, region->axes, voters, region->n_accesses);
    return ZM_OK;
}

static zm_status cut_slabs(zm_partitioner *p) {
    zm_slabs *slabs = ZM_NEW(p->arena, zm_slabs, 1);
    if (!slabs)
        return zm_out_of_memory();
    p->slabs = slabs;
    ZM_TRY(order_axes(p));
    if (p->region->sweep.node)
        return zm_cut_swept_slabs(slabs, p);
    p->rows_fit = zm_cut_slabs(slabs, p->region, p->order);
    return ZM_OK;
}

static zm_status add_pass(zm_partition *partition, zm_partitioner *p, const zm_outline *outline) {
    zm_pass *pass = ZM_NEW(p->arena, zm_pass, 1);
    partition->passes = zm_arena_extend(p->arena, partition->passes, (size_t)partition->n_passes,
                                        sizeof(zm_pass *));
    if (!pass || !partition->passes)
        return zm_out_of_memory();
    partition->passes[partition->n_passes++] = pass;
    return zm_complete_pass(pass, p, outline);
}

static zm_status partition_region(zm_partition *partition, zm_partitioner *p) {
    const zm_region *given = p->region;
    ZM_TRY(cut_slabs(p));
    const int n_nodes = p->region->n_nodes;
    p->infos = ZM_NEW(p->arena, zm_value_info, n_nodes);
    p->stack = ZM_NEW(p->arena, int32_t, 2 * n_nodes);
    if (!p->infos || !p->stack)
        return zm_out_of_memory();
    p->list = p->stack + n_nodes;
    ZM_TRY(zm_start_temporaries(p));
    zm_outline *outlines = NULL;
    ZM_TRY(zm_outline_passes(&outlines, p));
    ZM_TRY(zm_place_buffers(p, outlines));
    for (const zm_outline *outline = outlines; outline; outline = outline->next)
        ZM_TRY(add_pass(partition, p, outline));
    if (p->swept)
        ZM_TRY(zm_finish_swept(p, outlines));
    p->region = given;
    zm_end_temporaries(p);
    partition->n_inner_passes += p->n_inner_passes;
    if (p->local.bytes > partition->local_bytes)
        partition->local_bytes = p->local.bytes;
    return ZM_OK;
}

static void find_last_readers(zm_temporary *temporaries, const zm_regions *regions) {
    for (int r = 0; r < regions->count; r++) {
        const zm_region *region = &regions->regions[r];
        for (int k = 0; k < region->n_accesses; k++)
            if (region->accesses[k].tensor != ZM_NO_TENSOR)
                temporaries[region->accesses[k].tensor].last = region;
    }
}

zm_status zm_partition_regions(zm_partition *out, const zm_regions *regions, zm_arena *arena) {
    *out = (zm_partition){0};
    zm_pool shared = {0};
    zm_temporary *temporaries = ZM_NEW(arena, zm_temporary, regions->n_tensors);
    if (!temporaries)
        return zm_out_of_memory();
    find_last_readers(temporaries, regions);
    for (int r = 0; r < regions->count; r++) {
        zm_partitioner p = {.regions = regions,
                            .region = &regions->regions[r],
                            .arena = arena,
                            .shared = &shared,
                            .temporaries = temporaries};
        ZM_TRY(partition_region(out, &p));
    }
    out->shared_bytes = shared.bytes;
    zm_allow_overruns(out, regions);
    zm_find_in_place(out, regions->n_inputs);
    zm_forbid_in_place(out, regions->n_inputs);
    return ZM_OK;
}
