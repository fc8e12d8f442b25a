#include "plan/loop/fields.h"

#include <string.h>

#include "plan/loop/loop.h"

static bool moves_with(const zm_tiling *tiling, const zm_pass *pass, int k, int other) {
    const zm_traversal *traversals = tiling->traversals;
    return (k < pass->n_reads) == (other < pass->n_reads) &&
           traversals[other].mode == ZM_MODE_DIRECT &&
           pass->operands[other].access->tensor == pass->operands[k].access->tensor &&
           pass->operands[other].size == pass->operands[k].size &&
           memcmp(pass->operands[other].access->strides, pass->operands[k].access->strides,
                  sizeof pass->operands[k].access->strides) == 0;
}

/// Of the ports that move with `k` and start at `least` or above, the lowest.
static int lowest_from(const zm_tiling *tiling, const zm_pass *pass, int k, int64_t least) {
    const zm_traversal *traversals = tiling->traversals;
    int lowest = k;
    for (int other = 0; other < pass->n_ports; other++)
        if (traversals[other].start >= least &&
            traversals[other].start < traversals[lowest].start &&
            moves_with(tiling, pass, k, other))
            lowest = other;
    return lowest;
}

zm_field zm_field_of(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_traversal *traversals = tiling->traversals;
    const int64_t stride = traversals[k].strides[0];
    if (stride < 2 || traversals[k].mode != ZM_MODE_DIRECT || pass->n_ports > ZM_MAX_LOOP_PORTS ||
        pass->operands[k].access->tensor == ZM_NO_TENSOR)
        return (zm_field){.leader = k, .count = 1};
    int leader = lowest_from(tiling, pass, k, INT64_MIN);
    while (traversals[k].start - traversals[leader].start >= stride)
        leader = lowest_from(tiling, pass, k, traversals[leader].start + stride);
    zm_field field = {leader, .number = (int)(traversals[k].start - traversals[leader].start)};
    for (int other = 0; other < pass->n_ports; other++) {
        const int64_t number = traversals[other].start - traversals[leader].start;
        if (number >= 0 && number < stride && moves_with(tiling, pass, k, other)) {
            field.last = number > field.last ? (int)number : field.last;
            field.count++;
        }
    }
    return field;
}
