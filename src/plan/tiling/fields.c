#include "plan/tiling/fields.h"

#include <string.h>

#include "plan/tiling/tiler.h"

static bool moves_with(const zm_tiling *tiling, const zm_pass *pass, int k, int other) {
    const zm_traversal *traversals = tiling->traversals;
    return (k < pass->n_reads) == (other < pass->n_reads) &&
           traversals[other].mode == traversals[k].mode && zm_is_strided(&pass->operands[other]) &&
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

zm_field zm_field_of(const zm_tiling *tiling, const zm_pass *pass, int k, zm_mode mode) {
    const zm_traversal *traversals = tiling->traversals;
    const int64_t stride = traversals[k].strides[0];
    if (stride < 2 || traversals[k].mode != mode || pass->n_ports > ZM_MOST_GROUPED_PORTS ||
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

/// Whether each line of port `k` is a run of records that no other line or tile reads again, as it
/// could from scratch.
static bool is_one_run(const zm_tiling *tiling, int k) {
    const zm_traversal *traversal = &tiling->traversals[k];
    for (int d = 0; d < tiling->n_dims; d++)
        if (d < zm_line_dims(tiling)
                ? traversal->strides[d] != traversal->n_fields * tiling->packed[d]
                : traversal->strides[d] == 0)
            return false;
    return true;
}

/// A stage reads whole records, so their last field must be in use.
static bool suits_stages(const zm_tiling *tiling, const zm_pass *pass, int k, zm_field field) {
    const int n_fields = tiling->traversals[k].n_fields;
    return pass->operands[k].size >= (int64_t)sizeof(uint32_t) && is_one_run(tiling, k) &&
           (k < pass->n_reads ? field.last + 1 : field.count) == n_fields;
}

static void leave_in_place(zm_tiling *tiling, const zm_pass *pass, int k) {
    zm_traversal *traversal = &tiling->traversals[k];
    const int64_t size = pass->operands[k].size;
    const bool leads = traversal->field.leader == k;
    const bool has_lines = tiling->by_lines && tiling->n_tile_dims > 1;
    if (leads) {
        traversal->mode = ZM_MODE_DIRECT;
        traversal->step = traversal->n_fields * size;
        traversal->line_step = has_lines ? traversal->strides[1] * size : 0;
    } else {
        traversal->mode = ZM_MODE_FIELD;
        traversal->step = traversal->line_step = 0;
    }
    if (leads && traversal->packed_fetch.ahead)
        traversal->fetch = zm_preferred_fetch(traversal->n_fields);
    traversal->streams = leads && traversal->streams_packed && !pass->n_reductions;
    traversal->streams_packed = false;
    traversal->n_fields = 0;
}

void zm_leave_records_in_place(zm_tiling *tiling, const zm_pass *pass) {
    if (!tiling->has_records || zm_line_length(tiling) < ZM_LONG_LINE)
        return;
    bool found = false;
    for (int k = 0; k < pass->n_ports; k++) // a reduction reads its values from scratch
        if (tiling->traversals[k].n_fields &&
            (pass->operands[k].n_reductions || pass->operands[k].inner))
            return;
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_field field = zm_field_of(tiling, pass, k, ZM_MODE_PACKED);
        if (tiling->traversals[k].n_fields && suits_stages(tiling, pass, k, field)) {
            tiling->traversals[k].field = field;
            found = true;
        }
    }
    tiling->has_records = tiling->unpacks = false;
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_traversal *traversal = &tiling->traversals[k];
        if (traversal->field.count)
            leave_in_place(tiling, pass, k);
        tiling->has_records |= traversal->n_fields > 0;
        tiling->unpacks |= k >= pass->n_reads && traversal->mode == ZM_MODE_PACKED;
    }
    if (found) {
        zm_enlarge_tiles(tiling, pass);
        tiling->leading_port = zm_leading_port(tiling, pass);
    }
}
