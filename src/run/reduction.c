#include "run/reduction.h"

#include <string.h>

#include "core/reducer.h"
#include "plan/tuning.h"
#include "run/pack.h"

static zm_partials partials_in(char *memory, size_t bytes) {
    return (zm_partials){.values = memory, .indices = (int64_t *)(void *)(memory + bytes / 2)};
}

static zm_partials level_of(const zm_walk *walk, int k, int level) {
    const zm_partial_places *places = &walk->plan->scratch.partials[k];
    return partials_in(walk->worker->scratch + places->stack + (size_t)level * places->level_bytes,
                       places->level_bytes);
}

static zm_partials subtree_of(const zm_walk *walk, int k, int64_t unit) {
    const zm_partial_places *places = &walk->plan->scratch.partials[k];
    char *first = walk->worker->execution->subtrees + places->subtrees;
    return partials_in(first + (size_t)unit * places->level_bytes, places->level_bytes);
}

static zm_partials work_of(const zm_walk *walk, int k) {
    const zm_partial_places *places = &walk->plan->scratch.partials[k];
    return partials_in(walk->worker->scratch + places->work, places->work_bytes);
}

static zm_partials skip(zm_partials partials, const zm_method *method, int64_t count) {
    partials.values += count * method->size;
    if (method->gives_index)
        partials.indices += count;
    return partials;
}

/// How many partial results this tile has, counting any gaps that a short line leaves.
static int64_t width_of(const zm_walk *walk) {
    const zm_tiling *tiling = &walk->plan->tiling;
    int64_t width = 1;
    for (int d = 0; d < tiling->n_tile_dims; d++)
        width += (walk->extents[d] - 1) * tiling->tree.strides[d];
    return width;
}

/// Takes in several rows of values at once, whatever their size.
static void take_lines(const zm_walk *walk, const zm_method *method, zm_partials to,
                       const zm_partials *from, zm_lines lines) {
    if (!method->gives_index)
        to.indices = NULL;
    if (method->narrow.size)
        walk->worker->backend->reduce_narrow(method->narrow, &to, from, lines);
    else if (lines.by_columns)
        method->loops->columns(&to, from, lines.count, lines.length);
    else
        method->loops->rows(&to, from, lines.count, lines.length);
}

/// Widens a line of narrow values into `lanes`, and has `from` point there.
static void widen_values(const zm_walk *walk, const zm_method *method, char *lanes,
                         zm_partials *from) {
    from->fetch.ahead = 0;
    take_lines(walk, method, (zm_partials){.values = lanes}, from,
               (zm_lines){1, walk->length, true});
    from->values = lanes;
}

/// Reduces rows of `width` into one: a few in order, and many by halving, which keeps the lanes
/// full however narrow the rows are.
static void join_rows(const zm_method *method, const zm_partials *to, zm_partials from,
                      int64_t rows, int64_t width, const zm_partials *work) {
    const zm_reducer_loops *loops = method->loops;
    for (const bool many = rows >= ZM_SHORT_ROW; many && rows > 1; from = *work) {
        if (rows % 8 == 0 && loops->join_eighths) {
            rows /= 8;
            loops->join_eighths(work, &from, rows * width);
            continue;
        }
        const int64_t pairs = rows / 2;
        rows -= pairs;
        const zm_partials later = skip(from, method, rows * width);
        if (pairs < rows) {
            const zm_partials odd = skip(from, method, pairs * width);
            const zm_partials kept = skip(*work, method, pairs * width);
            loops->start(&kept, &odd, width);
        }
        loops->join(work, &from, &later, pairs * width);
    }
    loops->start(to, &from, width);
    for (int64_t row = 1; row < rows; row++) {
        const zm_partials next = skip(from, method, row * width);
        loops->join(to, to, &next, width);
    }
}

static zm_port *port_of(const zm_walk *walk, int k) {
    const zm_pass_plan *plan = walk->plan;
    return &walk->worker->ports[plan->first_port + (size_t)plan->pass.reductions[k].source];
}

static void reduce_short_columns(const zm_walk *walk, int k, const zm_partials *to,
                                 zm_partials from) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_method *method = &tiling->methods[k];
    const zm_partials work = work_of(walk, k);
    int64_t width = width_of(walk);
    const bool in_chain =
        method->strategy == ZM_SHORT_COLUMNS_IN_CHAIN && port_of(walk, k)->reduces;
    const int64_t rows = (in_chain ? ZM_PARTIALS : walk->length) / width;
    if (method->narrow.size)
        widen_values(
            walk, method,
            work.values + (tiling->tree.work_width - zm_line_length(tiling)) * method->size, &from);
    if (method->strategy == ZM_REGROUPED) {
        zm_copy_tile(walk->worker->backend,
                     &(zm_tile_copy){method->size, tiling->n_tile_dims, walk->extents, work.values,
                                     tiling->tree.regrouped, from.values, tiling->packed, false});
        from.values = work.values;
        from.fetch.ahead = 0;
        width = tiling->tree.width;
    }
    join_rows(method, to, from, rows, width, &work);
}

bool zm_prepare_reductions(const zm_walk *walk, int64_t line) {
    const zm_pass_plan *plan = walk->plan;
    bool all_wait = true;
    for (int k = 0; k < plan->pass.n_reductions; k++) {
        switch (plan->tiling.methods[k].strategy) {
        case ZM_ROWS_IN_CHAIN:
        case ZM_SHORT_COLUMNS_IN_CHAIN:
            // A chain reduces a row only in one go: with no tail, and in one span.
            port_of(walk, k)->reduces = !(walk->length & (walk->worker->backend->block - 1)) &&
                                        walk->length <= plan->scratch.span;
            all_wait &= port_of(walk, k)->reduces;
            break;
        case ZM_COLUMNS_IN_CHAIN: port_of(walk, k)->reduces = line > 0; break;
        case ZM_ROWS_AT_ONCE:
        case ZM_COLUMNS_AT_ONCE: break;
        default: all_wait = false; break;
        }
    }
    return all_wait;
}

static void reduce_row(const zm_walk *walk, int k, int64_t line, const zm_partials *level,
                       zm_partials from) {
    const zm_method *method = &walk->plan->tiling.methods[k];
    const bool is_last = line == walk->n_lines - 1;
    const bool in_chain = port_of(walk, k)->reduces;
    const bool lines_reduce = zm_lines_reduce(&walk->plan->tiling);
    const int64_t length = in_chain ? ZM_PARTIALS : walk->length;
    const zm_partials results = lines_reduce ? work_of(walk, k) : *level;
    if (!in_chain && method->strategy != ZM_ROWS_AT_ONCE) {
        take_lines(walk, method, skip(results, method, line), &from, (zm_lines){1, length, false});
    } else if (is_last) {
        from.values -= line * from.row_bytes;
        take_lines(walk, method, results, &from, (zm_lines){walk->n_lines, length, false});
    }
    if (lines_reduce && is_last)
        join_rows(method, level, results, walk->n_lines, 1, &results);
}

static void reduce_columns(const zm_walk *walk, const zm_method *method, int64_t line,
                           const zm_partials *level, const zm_partials *from) {
    const zm_tiling *tiling = &walk->plan->tiling;
    const zm_partials to = skip(*level, method, line * tiling->tree.strides[1]);
    if (line > 0 && tiling->dims[1].reduced)
        method->loops->join(&to, &to, from, walk->length);
    else if (method->narrow.size)
        take_lines(walk, method, to, from, (zm_lines){1, walk->length, true});
    else
        method->loops->start(&to, from, walk->length);
}

/// `from` is at the tile's last line.
static void reduce_columns_at_once(const zm_walk *walk, const zm_method *method,
                                   const zm_partials *level, zm_partials from) {
    from.values -= (walk->n_lines - 1) * from.row_bytes;
    from.base -= (walk->n_lines - 1) * from.step;
    take_lines(walk, method, *level, &from, (zm_lines){walk->n_lines, walk->length, true});
}

/// A tile has at most 2^16 values to each result, so its sums of 16-bit values fit 32 bits.
static void widen(const zm_walk *walk, const zm_reduction *reduction, char *values) {
    const int64_t sign = reduction->node->lanes == ZM_I32 ? (int64_t)1 << 31 : 0;
    for (int64_t k = width_of(walk) - 1; k >= 0; k--) {
        uint32_t sum = 0;
        memcpy(&sum, values + (size_t)k * sizeof sum, sizeof sum);
        memcpy(values + (size_t)k * sizeof(int64_t), &(int64_t){(sum ^ sign) - sign},
               sizeof(int64_t));
    }
}

void zm_reduce_line(const zm_walk *walk, int k, int64_t line) {
    const zm_pass_plan *plan = walk->plan;
    const zm_reduction *reduction = &plan->pass.reductions[k];
    const zm_method *method = &plan->tiling.methods[k];
    const bool is_last = line == walk->n_lines - 1;
    const zm_partials level = level_of(walk, k, walk->depth);
    const zm_traversal *source = &plan->tiling.traversals[reduction->source];
    zm_partials from = {.values = walk->worker->cursors[reduction->source].line,
                        .row_bytes = source->line_step,
                        .fetch = source->fetch};
    if (method->gives_index) {
        const zm_traversal *position = &plan->tiling.traversals[plan->pass.position];
        from.indices = (int64_t *)(void *)position->table; // which is only read
        from.base = zm_offset_of(walk, position) + line * position->strides[1];
        from.step = position->strides[plan->tiling.dims[0].reduced ? 0 : 1];
    }
    switch (method->strategy) {
    case ZM_ROW_BY_ROW:
    case ZM_ROWS_AT_ONCE:
    case ZM_ROWS_IN_CHAIN: reduce_row(walk, k, line, &level, from); break;
    case ZM_COLUMNS: reduce_columns(walk, method, line, &level, &from); break;
    case ZM_COLUMNS_AT_ONCE:
        if (is_last)
            reduce_columns_at_once(walk, method, &level, from);
        break;
    case ZM_COLUMNS_IN_CHAIN:
        if (is_last)
            method->loops->start(&level, &from, walk->length);
        break;
    case ZM_SHORT_ROWS: {
        const int64_t rows = width_of(walk);
        from.row_bytes = walk->length / rows * source->step;
        take_lines(walk, method, level, &from, (zm_lines){rows, walk->length / rows, false});
        break;
    }
    case ZM_SHORT_COLUMNS:
    case ZM_SHORT_COLUMNS_IN_CHAIN:
    case ZM_REGROUPED: reduce_short_columns(walk, k, &level, from); break;
    }
    if (method->tree != method->loops && is_last)
        widen(walk, reduction, level.values);
}

/// Each byte of the mask that decides an ANY or an ALL.
static unsigned char deciding_byte(const zm_walk *walk, int k) {
    const zm_reducer reducer = walk->plan->pass.reductions[k].node->reduce.reducer;
    return (unsigned char)~zm_reducers[reducer].identity;
}

bool zm_leaf_decides(const zm_walk *walk) {
    for (int k = 0; k < walk->plan->pass.n_reductions; k++)
        if ((unsigned char)*level_of(walk, k, walk->depth).values != deciding_byte(walk, k))
            return false;
    return true;
}

void zm_set_deciding_leaf(const zm_walk *walk) {
    for (int k = 0; k < walk->plan->pass.n_reductions; k++)
        memset(level_of(walk, k, walk->depth).values, deciding_byte(walk, k),
               (size_t)walk->plan->tiling.methods[k].size);
}

static bool joins_rows(const zm_tiling *tiling) {
    return tiling->dims[0].reduced && zm_lines_reduce(tiling);
}

char *zm_results_of_lines(const zm_walk *walk, int k) {
    return (joins_rows(&walk->plan->tiling) ? work_of(walk, k) : level_of(walk, k, walk->depth))
        .values;
}

void zm_take_results_of_lines(const zm_walk *walk, int k) {
    const zm_method *method = &walk->plan->tiling.methods[k];
    const zm_partials level = level_of(walk, k, walk->depth);
    if (joins_rows(&walk->plan->tiling)) {
        const zm_partials rows = work_of(walk, k);
        join_rows(method, &level, rows, walk->n_lines, 1, &rows);
    }
    if (method->tree != method->loops)
        widen(walk, &walk->plan->pass.reductions[k], level.values);
}

static void join_top(zm_walk *walk) {
    const int64_t width = width_of(walk);
    walk->depth--;
    for (int k = 0; k < walk->plan->pass.n_reductions; k++) {
        const zm_partials earlier = level_of(walk, k, walk->depth - 1);
        const zm_partials later = level_of(walk, k, walk->depth);
        walk->plan->tiling.methods[k].tree->join(&earlier, &earlier, &later, width);
    }
}

void zm_push_partials(zm_walk *walk, int64_t leaf) {
    walk->depth++;
    for (; leaf & 1; leaf >>= 1)
        join_top(walk);
}

/// Leaves the result of all leaves at level 0, and the stacks empty.
static void flush(zm_walk *walk) {
    while (walk->depth > 1)
        join_top(walk);
    walk->depth = 0;
}

void zm_deliver_results(zm_walk *walk) {
    const zm_pass *pass = &walk->plan->pass;
    const zm_tiling *tiling = &walk->plan->tiling;
    flush(walk);
    for (int k = 0; k < pass->n_reductions; k++) {
        const int result = pass->reductions[k].result;
        const zm_traversal *traversal = &tiling->traversals[result];
        const zm_method *method = &tiling->methods[k];
        const zm_partials level = level_of(walk, k, 0);
        const int64_t offset = zm_start_of(walk, result) + zm_offset_of(walk, traversal);
        char *to = zm_origin_of(walk, &pass->operands[result]) + offset * method->result_size;
        const char *from = method->gives_index ? (const char *)level.indices : level.values;
        zm_copy_tile(walk->worker->backend,
                     &(zm_tile_copy){method->result_size, tiling->n_tile_dims, walk->extents, to,
                                     traversal->strides, from, tiling->tree.strides, true});
    }
}

void zm_save_subtree(zm_walk *walk, int64_t unit) {
    flush(walk);
    for (int k = 0; k < walk->plan->pass.n_reductions; k++) {
        const zm_partials saved = subtree_of(walk, k, unit);
        const zm_partials level = level_of(walk, k, 0);
        walk->plan->tiling.methods[k].tree->start(&saved, &level, width_of(walk));
    }
}

void zm_restore_subtree(const zm_walk *walk, int64_t unit, int64_t first) {
    for (int k = 0; k < walk->plan->pass.n_reductions; k++) {
        const zm_method *method = &walk->plan->tiling.methods[k];
        const zm_partials level = level_of(walk, k, walk->depth);
        zm_partials saved = subtree_of(walk, k, unit);
        saved.values += first * (method->gives_index ? method->size : method->result_size);
        saved.indices += method->gives_index ? first : 0;
        method->tree->start(&level, &saved, width_of(walk));
    }
}
