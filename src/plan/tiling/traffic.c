// Beyond the cache, large inputs are prefetched, and large outputs are streamed past it. The CPU's
// own prefetcher is little help, since one load instruction of a stage serves many tensors.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plan/tiling/tiler.h"

zm_target zm_target_of(const zm_kernel *kernel, const zm_regions *regions, int threads) {
    zm_target target = {zm_backend_of(kernel->isa), kernel->fast_math, .threads = threads};
    for (int k = 0; k < regions->n_inputs + regions->n_outputs; k++)
        target.bytes += (double)regions->tensors[k].count * (double)regions->tensors[k].element;
    target.beyond_cache = target.bytes > (double)zm_cache_bytes;
    return target;
}

static bool has_many_bytes(const zm_pass *pass, int k, const zm_target *target) {
    const zm_operand *operand = &pass->operands[k];
    const int64_t count = zm_region_size(pass->region, zm_axes_of_access(operand->access));
    return operand->role < ZM_ROLE_LOCAL && !operand->gather &&
           (double)count * (double)operand->size >= target->bytes / (4 * ZM_MAX_INPUTS);
}

static bool is_large(const zm_tiling *tiling, const zm_pass *pass, int k, const zm_target *target) {
    return tiling->traversals[k].mode == ZM_MODE_DIRECT && has_many_bytes(pass, k, target);
}

/// Packing reads in bursts, so the next tiles must arrive while the program runs.
static zm_fetch fetch_of_tiles(const zm_tiling *tiling, const zm_traversal *traversal,
                               int64_t size) {
    int d = 0;
    while (d < tiling->n_dims - 1 && tiling->dims[d].tile == tiling->dims[d].extent)
        d++;
    const double bytes =
        2.0 * (double)tiling->dims[d].tile * (double)(traversal->strides[d] * size);
    return (zm_fetch){.ahead = fabs(bytes) <= INT32_MAX ? (int32_t)bytes : 0};
}

/// Records and contiguous rows are fetched and streamed as they are packed.
static void plan_packing(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    const bool has_long_rows = tiling->dims[0].extent >= ZM_SHORT_ROW;
    for (int k = 0; k < pass->n_ports && has_long_rows; k++) {
        zm_traversal *traversal = &tiling->traversals[k];
        if (traversal->mode != ZM_MODE_PACKED || !has_many_bytes(pass, k, target) ||
            (!traversal->n_fields && traversal->strides[0] != 1))
            continue;
        if (k < pass->n_reads)
            traversal->packed_fetch = fetch_of_tiles(tiling, traversal, pass->operands[k].size);
        traversal->streams_packed = pass->operands[k].role == ZM_ROLE_OUTPUT;
        tiling->streams |= traversal->streams_packed;
    }
}

/// The bytes from an element to the one that is read `lead` bytes later, or a slab later.
static int32_t fetch_distance(const zm_tiling *tiling, const zm_pass *pass, int k, int64_t lead) {
    const zm_operand *operand = &pass->operands[k];
    const int64_t line_step = tiling->traversals[k].line_step;
    const int64_t line = tiling->dims[0].tile * operand->size;
    int64_t stride = 1;
    if (pass->slabs && tiling->n_slabs == 1) {
        const zm_sweep *sweep = &pass->region->sweep;
        const int next =
            sweep->node && zm_has(pass->cut, sweep->axis) ? sweep->axis : pass->slabs->axis;
        stride = operand->access->strides[next] * operand->size;
        lead = pass->extents[next];
    } else if (llabs(line_step) > 2 * line) {
        stride = line_step;
        lead = zm_ceil_div(lead, line);
    }
    return llabs(stride) <= INT32_MAX / lead ? (int32_t)(stride * lead) : 0;
}

/// A reduction takes in a line from its first element on.
static bool allows_head(const zm_tiling *tiling, const zm_pass *pass, int64_t shortest) {
    return pass->n_reductions == 0 && zm_line_length(tiling) >= shortest;
}

/// Whether the port `leader` goes through the cache lines of port `k` shortly before it does, as
/// the views of a stencil follow its last row.
static bool leads(const zm_tiling *tiling, const zm_pass *pass, int leader, int k) {
    const zm_access *own = pass->operands[k].access, *other = pass->operands[leader].access;
    const zm_traversal *traversal = &tiling->traversals[k];
    if (own->tensor == ZM_NO_TENSOR || own->tensor != other->tensor ||
        memcmp(own->strides, other->strides, sizeof own->strides) != 0)
        return false;
    const int64_t size = pass->operands[k].size;
    int64_t gap = tiling->traversals[leader].start - traversal->start;
    if (gap <= 0 || gap > ZM_REUSE_BYTES / size)
        return false;
    for (int d = tiling->n_dims - 1; d > 0; d--)
        if (traversal->strides[d] > 0)
            gap -=
                (gap + traversal->strides[d] / 2) / traversal->strides[d] * traversal->strides[d];
    return tiling->n_dims == 1 || llabs(gap) * size < ZM_CACHE_LINE;
}

static bool comes_from_memory(const zm_tiling *tiling, const zm_pass *pass, int k,
                              const zm_target *target) {
    for (int leader = 0; leader < pass->n_reads; leader++)
        if (is_large(tiling, pass, leader, target) && leads(tiling, pass, leader, k))
            return false;
    return is_large(tiling, pass, k, target);
}

/// Streamed and cached stores that meet in one cache line are slower than either. So lines that are
/// too short to be given a head must all be alike in their alignment. The edges of the others are
/// streamed 4 bytes at a time, if they can be.
static bool suits_streaming(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_operand *operand = &pass->operands[k];
    int64_t alignment = ZM_STREAM_ALIGNMENT;
    if (allows_head(tiling, pass, ZM_LONG_LINE))
        alignment = zm_line_length(tiling) * operand->size < ZM_RAGGED_STREAM_BYTES ? 4 : 1;
    for (int d = 0; d < tiling->n_dims; d++) {
        const zm_dim *dim = &tiling->dims[d];
        const int64_t positions = d < zm_line_dims(tiling) ? dim->tile : 1;
        if (positions < dim->extent &&
            tiling->traversals[k].strides[d] * positions * operand->size % alignment)
            return false;
    }
    return operand->role == ZM_ROLE_OUTPUT;
}

static void plan_gathers(zm_tiling *tiling, const zm_pass *pass) {
    for (int k = 0; k < pass->n_reads; k++) {
        const zm_node *node = pass->operands[k].gather;
        if (node && (node->gather.length - 1) * llabs(node->gather.stride) >=
                        ZM_LARGE_TABLE_BYTES / pass->operands[k].size)
            tiling->traversals[k].rows_ahead = ZM_ROW_FETCH_BYTES;
    }
}

/// A scan or a group along one dense line takes longer than its passes, and reads no tensor itself.
/// So memory has the most time if the next slab is fetched there.
static bool suits_sweep(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_swept *swept = pass->slabs ? pass->slabs->swept : NULL;
    if (!swept || swept->inner || swept->outer || tiling->n_dims > 1)
        return false;
    const zm_sweep *sweep = &pass->region->sweep;
    const zm_form_kind kind = sweep->node->form->kind;
    return (kind == ZM_FORM_SCAN || kind == ZM_FORM_GROUPS) &&
           pass->operands[k].access->strides[sweep->axis] == 1;
}

static void plan_transfers(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    int n_fetched = 0;
    for (int k = 0; k < pass->n_reads; k++)
        n_fetched += comes_from_memory(tiling, pass, k, target);
    // What is fetched a slab ahead waits among other lines, as if there were several tensors.
    const bool in_slabs = pass->slabs && tiling->n_slabs == 1;
    const zm_fetch fetch = zm_preferred_fetch(n_fetched + in_slabs);
    // The last pass over a slab fetches the next one, while its own results leave.
    for (int k = 0; k < pass->n_reads; k++) {
        if (!comes_from_memory(tiling, pass, k, target))
            continue;
        if (suits_sweep(tiling, pass, k))
            tiling->traversals[k].is_fetched_by_sweep = true;
        else if (!pass->operands[k].read_later || tiling->n_slabs > 1)
            tiling->traversals[k].fetch =
                (zm_fetch){fetch_distance(tiling, pass, k, fetch.ahead), fetch.to_l1};
    }
    for (int k = pass->n_reads; k < pass->n_ports; k++) {
        tiling->traversals[k].streams =
            is_large(tiling, pass, k, target) && suits_streaming(tiling, pass, k);
        tiling->streams |= tiling->traversals[k].streams;
    }
    plan_packing(tiling, pass, target);
    plan_gathers(tiling, pass);
}

/// A store that straddles cache lines costs the most. Tensors tend to start at the same place in a
/// cache line, and then aligning the smallest elements aligns the others well enough to stream.
int zm_leading_port(const zm_tiling *tiling, const zm_pass *pass) {
    if (!allows_head(tiling, pass, tiling->streams ? ZM_LONG_LINE : ZM_ALIGNED_LINE))
        return ZM_NO_OPERAND;
    int best = ZM_NO_OPERAND;
    for (int k = pass->n_reads; k < pass->n_ports; k++) {
        const zm_traversal *traversal = &tiling->traversals[k];
        if (traversal->mode == ZM_MODE_DIRECT && traversal->streams == tiling->streams &&
            traversal->step > 0 && ZM_CACHE_LINE % traversal->step == 0 &&
            (best == ZM_NO_OPERAND || traversal->step < tiling->traversals[best].step))
            best = k;
    }
    return best;
}

/// Of a short row that is broadcast down a tile. A whole line of it would crowd the L1 cache.
static bool repeats_each_block(const zm_tiling *tiling, const zm_pass *pass, int k,
                               const zm_backend *backend) {
    for (int d = 1; d < tiling->n_tile_dims; d++)
        if (tiling->traversals[k].strides[d])
            return false;
    return tiling->traversals[k].mode == ZM_MODE_PACKED && zm_is_strided(&pass->operands[k]) &&
           !tiling->by_lines && !tiling->overruns_inputs && tiling->n_tile_dims > 1 &&
           !tiling->dims[0].per_position && backend->block / 2 % tiling->dims[0].tile == 0;
}

void zm_plan_traffic(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    if (target->beyond_cache)
        plan_transfers(tiling, pass, target);
    for (int k = 0; k < pass->n_reads; k++)
        tiling->traversals[k].repeats = repeats_each_block(tiling, pass, k, target->backend);
    tiling->leading_port = zm_leading_port(tiling, pass);
}
