#include "run/gather.h"

#include <string.h>

#include "plan/tuning.h"
#include "simd/gather.h"

/// One loop over a tile, with its strides in scratch, in the table and in the indices.
typedef struct loop {
    int64_t extent, to, table, index;
} loop;

/// The first element of port `k` in this tile.
static const char *start_of_tile(const zm_walk *walk, int k) {
    const zm_cursor *cursor = &walk->worker->cursors[k];
    return cursor->origin + cursor->offset * walk->plan->pass.operands[k].size;
}

static zm_indexed_axis axis_of(const zm_node *node) {
    return (zm_indexed_axis){node->lanes, node->gather.length, node->gather.stride};
}

/// Drops the dims that do not repeat, and merges those that continue each other.
static int list_loops(loop *loops, const zm_walk *walk, int k) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_traversal *table = &tiling->traversals[k];
    const zm_traversal *indices = &tiling->traversals[walk->plan->pass.operands[k].indices];
    const int n_dims = zm_packed_dims(tiling, table);
    int count = 0;
    for (int d = 0; d < n_dims; d++) {
        const loop next = {walk->extents[d], tiling->packed[d], table->strides[d],
                           indices->strides[d]};
        loop *last = count ? &loops[count - 1] : NULL;
        if (last && next.to == last->to * last->extent &&
            next.table == last->table * last->extent && next.index == last->index * last->extent)
            last->extent *= next.extent;
        else if (next.extent > 1)
            loops[count++] = next;
    }
    return count;
}

static loop take_loop(loop *loops, int *count, int which) {
    const loop taken = loops[which];
    memmove(&loops[which], &loops[which + 1], (size_t)(--*count - which) * sizeof *loops);
    return taken;
}

/// The loop for the back end to run along: the innermost, or the longest if that one is short.
static int choose_rows(const loop *loops, int count) {
    int best = 0;
    for (int d = 1; d < count && loops[0].extent < ZM_FEW_INDICES; d++)
        best = loops[d].extent > loops[best].extent ? d : best;
    return best;
}

static void pack(const zm_walk *walk, int k) {
    const zm_operand *operand = &walk->plan->pass.operands[k];
    const loop once = {1, 1, 0, 1};
    loop loops[ZM_MAX_RANK];
    int count = list_loops(loops, walk, k);
    const bool has_columns = count > 0 && loops[0].index == 0 && loops[0].to == 1;
    const loop columns = has_columns ? take_loop(loops, &count, 0) : once;
    const loop rows = count > 0 ? take_loop(loops, &count, choose_rows(loops, count)) : once;
    zm_gather gather = {.axis = axis_of(operand->gather),
                        .size = operand->size,
                        .index_size = walk->plan->pass.operands[operand->indices].size,
                        .rows = rows.extent,
                        .to_row = rows.to,
                        .table_row = rows.table,
                        .index_row = rows.index,
                        .columns = columns.extent,
                        .table_column = columns.table,
                        .ahead = walk->plan->tiling.traversals[k].rows_ahead};
    memcpy(&gather.fill, walk->plan->tiling.traversals[k].fill, sizeof gather.fill);
    int64_t n_calls = 1;
    for (int d = 0; d < count; d++)
        n_calls *= loops[d].extent;
    for (int64_t call = 0; call < n_calls; call++) {
        char *to = walk->worker->cursors[k].line;
        const char *table = start_of_tile(walk, k);
        const char *indices = start_of_tile(walk, operand->indices);
        for (int64_t d = 0, rest = call; d < count; rest /= loops[d++].extent) {
            const int64_t at = rest % loops[d].extent;
            to += at * loops[d].to * gather.size;
            table += at * loops[d].table * gather.size;
            indices += at * loops[d].index * gather.index_size;
        }
        walk->worker->backend->gather(to, table, indices, &gather);
    }
}

static const char *row_of(const zm_walk *walk, int k, int64_t line) {
    const zm_operand *operands = walk->plan->pass.operands;
    const zm_traversal *traversals = walk->plan->tiling.traversals;
    const int indices = operands[k].indices;
    const zm_indexed_axis axis = axis_of(operands[k].gather);
    const int64_t position =
        zm_position_of(start_of_tile(walk, indices) +
                           line * traversals[indices].strides[1] * operands[indices].size,
                       &axis);
    if (position < 0)
        return traversals[k].fill;
    return start_of_tile(walk, k) + line * traversals[k].line_step +
           position * axis.stride * operands[k].size;
}

/// The CPU cannot guess where the next rows are, but finds the rest of a long one by itself.
static void fetch_rows(const zm_walk *walk, int k, int64_t line) {
    const int64_t ahead = walk->plan->tiling.traversals[k].rows_ahead;
    const int64_t bytes = zm_min64(walk->length * walk->plan->pass.operands[k].size, ahead);
    const int64_t last = zm_min64(line + zm_ceil_div(ahead, bytes), walk->n_lines - 1);
    for (int64_t next = line ? line + zm_ceil_div(ahead, bytes) : 1; next <= last; next++) {
        const char *row = row_of(walk, k, next);
        for (int64_t at = 0; at < bytes; at += ZM_CACHE_LINE)
            __builtin_prefetch(row + at);
    }
}

void zm_run_gathers(const zm_walk *walk, int64_t line) {
    const zm_pass_plan *plan = walk->plan;
    for (int k = 0; k < plan->pass.n_reads; k++) {
        if (!plan->pass.operands[k].gather)
            continue;
        if (plan->tiling.traversals[k].mode == ZM_MODE_DIRECT &&
            plan->tiling.traversals[k].rows_ahead)
            fetch_rows(walk, k, line);
        if (plan->tiling.traversals[k].mode != ZM_MODE_PACKED)
            walk->worker->cursors[k].line = (char *)row_of(walk, k, line); // which is only read
        else if (line == 0)
            pack(walk, k);
    }
}
