// Beyond the cache, large inputs are prefetched, and large outputs are streamed past it. The CPU's
// own prefetcher is little help, since one load instruction of a stage serves many tensors.
#include <stdlib.h>

#include "plan/planner.h"
#include "plan/tuning.h"

static double bytes_of(const zm_buffer *buffer, const zm_space *space) {
    double bytes = (double)buffer->size;
    for (int axis = 0; axis < space->rank; axis++)
        if (buffer->strides[axis])
            bytes *= (double)space->extents[axis];
    return bytes;
}

void zm_weigh_tensors(zm_planner *planner) {
    const zm_kernel *kernel = planner->kernel;
    const zm_schedule *schedule = planner->schedule;
    for (int n = 0; n < kernel->n_nodes; n++)
        if (kernel->nodes[n].kind == ZM_NODE_INPUT)
            planner->bytes += bytes_of(&schedule->inputs[kernel->nodes[n].input], planner->space);
    for (int output = 0; output < kernel->n_outputs; output++)
        planner->bytes += bytes_of(&schedule->outputs[output], planner->space);
    planner->beyond_cache = planner->bytes > (double)zm_cache_bytes;
}

static bool is_large(const zm_operand *operand, const zm_planner *planner) {
    return operand->access == ZM_ACCESS_DIRECT && operand->buffer->role != ZM_ROLE_LOCAL &&
           bytes_of(operand->buffer, planner->space) >= planner->bytes / (4 * ZM_MAX_INPUTS);
}

/// The bytes from an element to the one that is read `lead` bytes later, or a slab later.
static int64_t fetch_distance(const zm_operand *operand, const zm_pass *pass, int64_t lead,
                              const zm_slabs *slabs) {
    int64_t stride = 1;
    const int64_t line = pass->dims[0].tile * operand->size;
    if (slabs) {
        stride = operand->buffer->strides[slabs->axis] * operand->size;
        lead = slabs->rows;
    } else if (operand->line_step && llabs(operand->line_step) > 2 * line) {
        stride = operand->line_step;
        lead = zm_pieces(lead, line);
    }
    return llabs(stride) <= INT32_MAX / lead ? stride * lead : 0;
}

/// Streamed and cached stores that meet in one cache line are slower than either, so the lines of
/// an operand must all be alike in their alignment.
static bool suits_streaming(const zm_operand *operand, const zm_pass *pass) {
    for (int d = 0; d < pass->n_dims; d++) {
        const zm_dim *dim = &pass->dims[d];
        const int64_t positions = d < zm_line_dims(pass) ? dim->tile : 1;
        if (positions < dim->extent &&
            operand->strides[d] * positions * operand->size % ZM_STREAM_ALIGNMENT)
            return false;
    }
    return operand->buffer->role == ZM_ROLE_OUTPUT;
}

void zm_plan_traffic(zm_pass *pass, const zm_planner *planner, bool in_slabs) {
    int n_read = 0;
    for (int k = 0; k < pass->n_operands; k++)
        n_read += !pass->operands[k].writes && is_large(&pass->operands[k], planner);
    const zm_fetch fetch = zm_preferred_fetch(n_read);
    const zm_slabs *slabs = in_slabs ? &planner->schedule->slabs : NULL;
    for (int k = 0; k < pass->n_operands; k++) {
        zm_operand *operand = &pass->operands[k];
        if (!is_large(operand, planner))
            continue;
        if (operand->writes)
            operand->streams = suits_streaming(operand, pass);
        else if (!operand->read_later) // the next slab then arrives while this one's results leave
            operand->fetch =
                (zm_fetch){(int32_t)fetch_distance(operand, pass, fetch.ahead, slabs), fetch.to_l1};
        pass->streams |= operand->streams;
    }
    planner->schedule->streams |= pass->streams;
}
