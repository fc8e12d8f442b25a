#include "run/box.h"

typedef struct loop {
    int64_t extent, to, from;
} loop;

/// Drops the dims that do not repeat, and merges those that continue each other on both sides.
static int gather_loops(loop *loops, const zm_box *box) {
    int count = 0;
    for (int d = 0; d < box->n_dims; d++) {
        const loop next = {box->extents[d], box->to_strides[d], box->from_strides[d]};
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
void zm_copy_box(const zm_backend *backend, const zm_box *box) {
    loop loops[ZM_MAX_RANK];
    loops[0] = loops[1] = (loop){1, 1, 1};
    const int count = gather_loops(loops, box);
    for (int d = 2; d < count; d++) {
        const loop other = loops[d];
        if (other.extent > loops[1].extent) {
            loops[d] = loops[1];
            loops[1] = other;
        }
    }
    const zm_move move = {.size = box->size,
                          .columns = loops[0].extent,
                          .rows = loops[1].extent,
                          .to_column = loops[0].to,
                          .to_row = loops[1].to,
                          .from_column = loops[0].from,
                          .from_row = loops[1].from,
                          .outwards = box->outwards};
    int64_t at[ZM_MAX_RANK];
    for (int d = 2; d < count; d++)
        at[d] = 0;
    int64_t to = 0;
    int64_t from = 0;
    for (;;) {
        backend->move(box->to + to * box->size, box->from + from * box->size, &move);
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
