#include "run/records.h"

#include <string.h>

#include "run/pack.h"

static uintptr_t address_of(const zm_walk *walk, int k) {
    const zm_cursor *cursor = &walk->worker->cursors[k];
    return (uintptr_t)cursor->origin +
           (uintptr_t)(cursor->start * walk->plan->pass.operands[k].size);
}

static bool move_alike(const zm_pass_plan *plan, int a, int b) {
    const zm_traversal *traversals = plan->tiling.traversals;
    return (a < plan->pass.n_reads) == (b < plan->pass.n_reads) &&
           traversals[a].n_fields == traversals[b].n_fields &&
           plan->pass.operands[a].size == plan->pass.operands[b].size &&
           memcmp(traversals[a].strides, traversals[b].strides,
                  (size_t)plan->tiling.n_dims * sizeof(int64_t)) == 0;
}

/// Of the ports that move as `k` does and are in no group yet, the lowest in memory from `least`
/// on.
static int lowest_free(const zm_walk *walk, int k, uintptr_t least) {
    int lowest = ZM_NO_OPERAND;
    for (int other = 0; other < walk->plan->pass.n_ports; other++)
        if (!walk->worker->cursors[other].is_matched && move_alike(walk->plan, k, other) &&
            address_of(walk, other) >= least &&
            (lowest == ZM_NO_OPERAND || address_of(walk, other) < address_of(walk, lowest)))
            lowest = other;
    return lowest;
}

static void start_group(const zm_walk *walk, int first) {
    const zm_pass_plan *plan = walk->plan;
    zm_cursor *cursors = walk->worker->cursors;
    for (int field = 0; field < plan->tiling.traversals[first].n_fields; field++) {
        const uintptr_t address =
            address_of(walk, first) + (uintptr_t)(field * plan->pass.operands[first].size);
        const int port = field ? lowest_free(walk, first, address) : first;
        if (port != ZM_NO_OPERAND && address_of(walk, port) == address) {
            cursors[first].fields[field] = walk->worker->scratch + plan->scratch.ports[port];
            cursors[port].is_matched = true;
        }
    }
}

void zm_match_fields(const zm_walk *walk) {
    zm_cursor *cursors = walk->worker->cursors;
    for (int k = 0; k < walk->plan->pass.n_ports; k++) {
        cursors[k].is_matched = false;
        memset(cursors[k].fields, 0, sizeof cursors[k].fields);
    }
    for (int k = 0; k < walk->plan->pass.n_ports; k++)
        while (walk->plan->tiling.traversals[k].n_fields && !cursors[k].is_matched)
            start_group(walk, lowest_free(walk, k, 0));
}

void zm_move_fields(const zm_walk *walk, int k) {
    const zm_pass_plan *plan = walk->plan;
    const zm_traversal *traversal = &plan->tiling.traversals[k];
    const zm_cursor *cursor = &walk->worker->cursors[k];
    if (!cursor->fields[0])
        return;
    const int64_t size = plan->pass.operands[k].size;
    zm_records records = {.size = size,
                          .n_fields = traversal->n_fields,
                          .count = walk->extents[0],
                          .records = cursor->origin + cursor->offset * size,
                          .outwards = k >= plan->pass.n_reads,
                          .streams = zm_streams_packed(walk, k),
                          .fetch = traversal->packed_fetch};
    memcpy(records.fields, cursor->fields, sizeof records.fields);
    const int n_dims = zm_packed_dims(&plan->tiling, traversal);
    if (n_dims == 1)
        walk->worker->backend->move_records(&records);
    else
        zm_copy_records(walk->worker->backend, &records, n_dims, walk->extents, traversal->strides,
                        plan->tiling.packed);
}
