// Which passes may overrun their rows: go on from each to the next, as one long line. What lies
// between two rows may be read unless it is a gap in a user's tensor. It may be written only by the
// pass that has the bulk of an output, since the passes of the borders can then write over it.
#include <string.h>

#include "plan/partition/partitioner.h"

/// A user's function must see no element that the text does not give it.
static bool calls_function(const zm_pass *pass) {
    for (int k = 0; k < pass->n_nodes; k++)
        if (pass->region->nodes[pass->nodes[k]].kind == ZM_NODE_CALL)
            return true;
    return false;
}

/// The gaps of a user's tensor may hold anything, or not be mapped.
static bool is_readable_between_rows(const zm_operand *read, const zm_regions *regions) {
    if (read->gather || read->inner || read->role == ZM_ROLE_OUTPUT)
        return false;
    return read->role != ZM_ROLE_INPUT || !regions->tensors[read->access->tensor].has_gaps;
}

/// Whether other passes write all that lies between the rows of `write`. With more than half of
/// each output, one pass at most can qualify for it, and has no second store to it.
static bool writes_bulk(const zm_operand *write, const zm_pass *pass, const zm_regions *regions) {
    if (write->role != ZM_ROLE_OUTPUT)
        return false;
    const zm_tensor_size *tensor = &regions->tensors[write->access->tensor];
    const int64_t count = zm_region_size(pass->region, pass->axes);
    return !tensor->has_gaps && count < tensor->count && count > tensor->count / 2;
}

static bool may_read_between_rows(const zm_pass *pass, const zm_regions *regions) {
    for (int k = 0; k < pass->n_reads; k++)
        if (!is_readable_between_rows(&pass->operands[k], regions))
            return false;
    return !pass->slabs && !pass->n_reductions && !calls_function(pass);
}

static bool writes_only_bulk(const zm_pass *pass, const zm_regions *regions) {
    for (int k = pass->n_reads; k < pass->n_ports; k++)
        if (!writes_bulk(&pass->operands[k], pass, regions))
            return false;
    return true;
}

/// A bit for each output that a pass writes.
static uint64_t outputs_of(const zm_pass *pass, int n_inputs) {
    uint64_t outputs = 0;
    for (int k = pass->n_reads; k < pass->n_operands; k++)
        if (pass->operands[k].role == ZM_ROLE_OUTPUT)
            outputs |= (uint64_t)1 << (pass->operands[k].access->tensor - n_inputs);
    return outputs;
}

/// Whether an output could lie on an input that `pass` reads and `bulk` does not. That input would
/// have to be copied if `bulk` wrote the output first.
static bool would_lose_in_place(const zm_pass *pass, const zm_pass *bulk) {
    const uint64_t inputs = zm_inputs_of(bulk);
    for (int k = pass->n_reads; k < pass->n_ports; k++)
        for (const zm_operand *read = pass->operands; read < pass->operands + pass->n_reads; read++)
            if (zm_may_overwrite(&pass->operands[k], read) && !(inputs >> read->access->tensor & 1))
                return true;
    return false;
}

/// Whether `pass` can run after `bulk`: it fills no buffer that `bulk` may read, and does not run
/// on slabs together with its neighbours.
static bool can_wait(const zm_pass *pass, const zm_pass *bulk) {
    for (int k = pass->n_reads; k < pass->n_operands; k++)
        if (pass->operands[k].role == ZM_ROLE_SHARED)
            return false;
    return !pass->slabs && !would_lose_in_place(pass, bulk);
}

/// Moves pass `p` before all others that write its outputs, if it can, and marks it.
static void move_before_borders(zm_pass **passes, int p, int n_inputs) {
    zm_pass *bulk = passes[p];
    const uint64_t outputs = outputs_of(bulk, n_inputs);
    int first = 0;
    while (!(outputs_of(passes[first], n_inputs) & outputs))
        first++;
    for (int k = first; k < p; k++)
        if (!can_wait(passes[k], bulk))
            return;
    memmove(&passes[first + 1], &passes[first], (size_t)(p - first) * sizeof(zm_pass *));
    passes[first] = bulk;
    bulk->may_write_between_rows = true;
}

void zm_allow_overruns(zm_partition *partition, const zm_regions *regions) {
    for (int p = 0; p < partition->n_passes; p++) {
        zm_pass *pass = partition->passes[p];
        pass->may_read_between_rows = may_read_between_rows(pass, regions);
        if (pass->may_read_between_rows && writes_only_bulk(pass, regions))
            move_before_borders(partition->passes, p, regions->n_inputs);
    }
}
