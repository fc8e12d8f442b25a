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

// The back end takes two loops: the innermost, and the longest of the others.
void zm_copy_tile(const zm_backend *backend, const zm_tile_copy *copy) {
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
                          .outwards = copy->outwards};
    int64_t at[ZM_MAX_RANK];
    for (int d = 2; d < count; d++)
        at[d] = 0;
    int64_t to = 0;
    int64_t from = 0;
    for (;;) {
        backend->move(copy->to + to * copy->size, copy->from + from * copy->size, &move);
        int d = 2;
        for (; d < count && ++at[d] == loops[d].extent; d++) {
            at[d] = 0;
            to -= loops[d].to * (loops[d].extent - 1);
            from -= loops[d].from * (loops[d].extent - 1);
        }
        if (d >= count)
            return;
        to += loops[d].to;
        from += loops[d].from;
    }
}
