#include "run/pack.h"

typedef struct loop {
    int64_t extent, to, from;
} loop;

/// Drops the dims that do not repeat, and merges those that continue each other on both sides.
static int gather_loops(loop *loops, const zm_tile_copy *copy) {
    int count = 0;
    for (int d = 0; d < copy->n_dims; d++) {
        const loop next = {copy->extents[d], copy->to_strides[d], copy->from_strides[d]};
        if (next.extent == 1 || next.to == 0)
            continue;
        loop *last = count ? &loops[count - 1] : NULL;
        if (last && next.to == last->to * last->extent && next.from == last->from * last->extent)
            last->extent *= next.extent;
        else
            loops[count++] = next;
    }
    return count;
}

/// Counts through the loops from `first` on, and keeps the offsets on both sides. Gives false after
/// the last position.
static bool advance(int64_t *at, int64_t *to, int64_t *from, const loop *loops, int first,
                    int count) {
    for (int d = first; d < count; d++) {
        const int64_t step = ++at[d] < loops[d].extent ? 1 : 1 - loops[d].extent;
        *to += step * loops[d].to;
        *from += step * loops[d].from;
        if (at[d] < loops[d].extent)
            return true;
        at[d] = 0;
    }
    return false;
}

// The back end takes two loops: the innermost, and the longest of the others.
void zm_copy_far_tile(const zm_backend *backend, const zm_tile_copy *copy, zm_fetch fetch,
                      bool streams) {
    loop loops[ZM_MAX_RANK];
    loops[0] = loops[1] = (loop){1, 1, 1};
    const int count = gather_loops(loops, copy);
    for (int d = 2; d < count; d++) {
        const loop other = loops[d];
        if (other.extent > loops[1].extent) {
            loops[d] = loops[1];
            loops[1] = other;
        }
    }
    const zm_move move = {.size = copy->size,
                          .columns = loops[0].extent,
                          .rows = loops[1].extent,
                          .to_column = loops[0].to,
                          .to_row = loops[1].to,
                          .from_column = loops[0].from,
                          .from_row = loops[1].from,
                          .outwards = copy->outwards,
                          .streams = streams,
                          .fetch = fetch};
    int64_t at[ZM_MAX_RANK];
    for (int d = 2; d < count; d++)
        at[d] = 0;
    int64_t to = 0;
    int64_t from = 0;
    do
        backend->move(copy->to + to * copy->size, copy->from + from * copy->size, &move);
    while (advance(at, &to, &from, loops, 2, count));
}

void zm_copy_records(const zm_backend *backend, const zm_records *first, int n_dims,
                     const int64_t *extents, const int64_t *strides, const int64_t *field_strides) {
    loop loops[ZM_MAX_RANK];
    int64_t at[ZM_MAX_RANK];
    for (int d = 1; d < n_dims; d++) {
        loops[d] = (loop){extents[d], field_strides[d], strides[d]};
        at[d] = 0;
    }
    int64_t in_fields = 0;
    int64_t in_records = 0;
    zm_records row = *first;
    do {
        row.records = first->records + in_records * row.size;
        for (int k = 0; k < row.n_fields; k++)
            row.fields[k] = first->fields[k] ? first->fields[k] + in_fields * row.size : NULL;
        backend->move_records(&row);
    } while (advance(at, &in_fields, &in_records, loops, 1, n_dims));
}
