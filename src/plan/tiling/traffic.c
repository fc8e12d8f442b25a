// Beyond the cache, large inputs are prefetched, and large outputs are streamed past it. The CPU's
// own prefetcher is little help, since one load instruction of a stage serves many tensors.
#include <stdlib.h>

#include "plan/tiling/tiler.h"

zm_target zm_target_of(const zm_kernel *kernel, const zm_regions *regions, int threads) {
    zm_target target = {zm_backend_of(kernel->isa), kernel->fast_math, .threads = threads};
    for (int k = 0; k < regions->n_inputs + regions->n_outputs; k++)
        target.bytes += (double)regions->tensors[k].count * (double)regions->tensors[k].element;
    target.beyond_cache = target.bytes > (double)zm_cache_bytes;
    return target;
}

static bool is_large(const zm_tiling *tiling, const zm_pass *pass, int k, const zm_target *target) {
    const zm_operand *operand = &pass->operands[k];
    const int64_t count = zm_region_size(pass->region, zm_axes_of_access(operand->access));
    return tiling->traversals[k].mode == ZM_MODE_DIRECT && operand->role < ZM_ROLE_LOCAL &&
           (double)count * (double)operand->size >= target->bytes / (4 * ZM_MAX_INPUTS);
}

/// The bytes from an element to the one that is read `lead` bytes later, or a slab later.
static int32_t fetch_distance(const zm_tiling *tiling, const zm_pass *pass, int k, int64_t lead) {
    const zm_operand *operand = &pass->operands[k];
    const int64_t line_step = tiling->traversals[k].line_step;
    const int64_t line = tiling->dims[0].tile * operand->size;
    int64_t stride = 1;
    if (pass->slabs && tiling->n_slabs == 1) {
        stride = operand->access->strides[pass->slabs->axis] * operand->size;
        lead = pass->slabs->rows;
    } else if (llabs(line_step) > 2 * line) {
        stride = line_step;
        lead = zm_ceil_div(lead, line);
    }
    return llabs(stride) <= INT32_MAX / lead ? (int32_t)(stride * lead) : 0;
}

/// Streamed and cached stores that meet in one cache line are slower than either, so the lines of
/// an operand must all be alike in their alignment.
static bool suits_streaming(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_operand *operand = &pass->operands[k];
    for (int d = 0; d < tiling->n_dims; d++) {
        const zm_dim *dim = &tiling->dims[d];
        const int64_t positions = d < zm_line_dims(tiling) ? dim->tile : 1;
        if (positions < dim->extent &&
            tiling->traversals[k].strides[d] * positions * operand->size % ZM_STREAM_ALIGNMENT)
            return false;
    }
    return operand->role == ZM_ROLE_OUTPUT;
}

void zm_plan_traffic(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    int n_large_reads = 0;
    for (int k = 0; k < pass->n_reads; k++)
        n_large_reads += is_large(tiling, pass, k, target);
    const zm_fetch fetch = zm_preferred_fetch(n_large_reads);
    for (int k = 0; k < pass->n_ports; k++) {
        zm_traversal *traversal = &tiling->traversals[k];
        if (!is_large(tiling, pass, k, target))
            continue;
        if (k >= pass->n_reads)
            traversal->streams = suits_streaming(tiling, pass, k);
        // The last pass over a slab fetches the next one, while its own results leave.
        else if (!pass->operands[k].read_later || tiling->n_slabs > 1)
            traversal->fetch =
                (zm_fetch){fetch_distance(tiling, pass, k, fetch.ahead), fetch.to_l1};
        tiling->streams |= traversal->streams;
    }
}
