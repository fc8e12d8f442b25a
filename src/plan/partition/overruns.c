// Which passes may overrun their rows, and go on to the next as one long line. Reading what lies
// between two rows is mostly harmless. Writing it is left to the pass that has the bulk of an
// output, between the edges of a `roll` or a `pad`. That runs first, and those of the edges write
// over it.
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

static bool reads_between_rows(const zm_pass *pass, const zm_regions *regions) {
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

/// Whether a later pass that reads no output can run before this one.
static bool can_wait(const zm_pass *pass) {
    for (int k = pass->n_reads; k < pass->n_operands; k++)
        if (pass->operands[k].role == ZM_ROLE_SHARED)
            return false;
    return !pass->slabs;
}

/// Moves pass `p` before all others that write its outputs, if it can, and marks it.
static void lead_edges(zm_pass **passes, int p, int n_inputs) {
    zm_pass *bulk = passes[p];
    const uint64_t outputs = outputs_of(bulk, n_inputs);
    int first = 0;
    while (!(outputs_of(passes[first], n_inputs) & outputs))
        first++;
    for (int k = first; k < p; k++)
        if (!can_wait(passes[k]))
            return;
    memmove(&passes[first + 1], &passes[first], (size_t)(p - first) * sizeof(zm_pass *));
    passes[first] = bulk;
    bulk->writes_between_rows = true;
}

void zm_allow_overruns(zm_partition *partition, const zm_regions *regions) {
    for (int p = 0; p < partition->n_passes; p++) {
        zm_pass *pass = partition->passes[p];
        pass->reads_between_rows = reads_between_rows(pass, regions);
        if (pass->reads_between_rows && writes_only_bulk(pass, regions))
            lead_edges(partition->passes, p, regions->n_inputs);
    }
}
