#include "run/fold.h"

#include <string.h>

#include "plan/tuning.h"
#include "run/box.h"

static zm_partials partials_in(char *memory, const zm_fold *fold, int64_t width) {
    char *second_half = memory + zm_partials_bytes(fold, width) / 2;
    return (zm_partials){.values = memory, .indices = (int64_t *)(void *)second_half};
}

static zm_partials level_in(char *levels, const zm_walk *walk, const zm_fold *fold, int64_t level) {
    const int64_t width = walk->pass->folding.width;
    return partials_in(levels + (size_t)level * zm_partials_bytes(fold, width), fold, width);
}

static zm_partials level_of(const zm_walk *walk, const zm_fold *fold, int level) {
    return level_in(walk->worker->scratch + fold->stack, walk, fold, level);
}

static zm_partials work_of(const zm_walk *walk, const zm_fold *fold) {
    return partials_in(walk->worker->scratch + fold->work, fold, walk->pass->folding.work_width);
}

static zm_partials skip(zm_partials partials, const zm_fold *fold, int64_t count) {
    partials.values += count * fold->size;
    if (fold->locates)
        partials.indices += count;
    return partials;
}

/// How many partials this tile has, counting any gaps that a short line leaves.
static int64_t width_of(const zm_walk *walk) {
    int64_t width = 1;
    for (int d = 0; d < walk->pass->n_tile_dims; d++)
        width += (walk->extents[d] - 1) * walk->pass->folding.partial[d];
    return width;
}

/// Reduces rows of `width` into one: a few in order, and many by halving, which keeps the lanes
/// full however narrow the rows are.
static void fold_rows(const zm_fold *fold, const zm_partials *to, zm_partials from, int64_t rows,
                      int64_t width, const zm_partials *work) {
    const zm_reduction *loops = fold->loops;
    for (const bool many = rows >= ZM_SHORT_ROW; many && rows > 1; from = *work) {
        const int64_t pairs = rows / 2;
        rows -= pairs;
        const zm_partials later = skip(from, fold, rows * width);
        if (pairs < rows) {
            const zm_partials odd = skip(from, fold, pairs * width);
            const zm_partials kept = skip(*work, fold, pairs * width);
            loops->start(&kept, &odd, width);
        }
        loops->join(work, &from, &later, pairs * width);
    }
    loops->start(to, &from, width);
    for (int64_t row = 1; row < rows; row++) {
        const zm_partials next = skip(from, fold, row * width);
        loops->join(to, to, &next, width);
    }
}

static void fold_flat_tile(const zm_walk *walk, const zm_fold *fold, const zm_partials *to,
                           zm_partials from) {
    const zm_pass *pass = walk->pass;
    const zm_folding *folding = &pass->folding;
    const zm_partials work = work_of(walk, fold);
    int64_t width = width_of(walk);
    const int64_t depth = walk->length / width;
    if (folding->grouping == ZM_REDUCED_INSIDE) {
        fold->loops->rows(to, &from, width, depth);
        return;
    }
    if (folding->grouping == ZM_REGROUPED) {
        zm_copy_box(walk->schedule->backend,
                    &(zm_box){fold->size, pass->n_tile_dims, walk->extents, work.values,
                              folding->regrouped, from.values, pass->packed, false});
        from.values = work.values;
        from.fetch.ahead = 0;
        width = folding->width;
    }
    fold_rows(fold, to, from, depth, width, &work);
}

static zm_port *port_of(const zm_walk *walk, const zm_fold *fold) {
    return &walk->worker->ports[walk->pass->first_port + (size_t)fold->source];
}

static bool lines_reduce(const zm_pass *pass) {
    return pass->n_tile_dims > 1 && pass->dims[1].reduced;
}

/// Whether the rows of a tile, or their partials, follow each other in memory to be reduced at
/// once.
static bool has_adjacent_rows(const zm_walk *walk, const zm_fold *fold) {
    const zm_pass *pass = walk->pass;
    return port_of(walk, fold)->folds ||
           (!pass->n_steps && pass->n_folds == 1 && !lines_reduce(pass) &&
            pass->operands[fold->source].line_step == walk->length * fold->size);
}

bool zm_folds_prepare(const zm_walk *walk, int64_t line) {
    const zm_pass *pass = walk->pass;
    const bool along_row = pass->dims[0].reduced;
    // A chain folds a row only in one go: with no tail, and in one span.
    const bool in_one_go =
        !(walk->length & (walk->schedule->backend->block - 1)) && walk->length <= pass->span;
    bool all_wait = true;
    for (const zm_fold *fold = pass->folds; fold < pass->folds + pass->n_folds; fold++) {
        const bool in_chain = pass->operands[fold->source].folding_store;
        port_of(walk, fold)->folds = in_chain && (along_row ? in_one_go : line > 0);
        all_wait &= along_row ? has_adjacent_rows(walk, fold) : in_chain;
    }
    return all_wait;
}

static void fold_row(const zm_walk *walk, const zm_fold *fold, int64_t line,
                     const zm_partials *level, zm_partials from) {
    const bool is_last = line == walk->n_lines - 1;
    const int64_t length = port_of(walk, fold)->folds ? ZM_PARTIALS : walk->length;
    const zm_partials results = lines_reduce(walk->pass) ? work_of(walk, fold) : *level;
    if (!has_adjacent_rows(walk, fold)) {
        const zm_partials to = skip(results, fold, line);
        fold->loops->rows(&to, &from, 1, length);
    } else if (is_last) {
        from.values -= line * length * fold->size;
        fold->loops->rows(&results, &from, walk->n_lines, length);
    }
    if (lines_reduce(walk->pass) && is_last)
        fold_rows(fold, level, results, walk->n_lines, 1, &results);
}

static void fold_columns(const zm_walk *walk, const zm_fold *fold, int64_t line,
                         const zm_partials *level, const zm_partials *from) {
    const zm_pass *pass = walk->pass;
    const zm_partials to = skip(*level, fold, line * pass->folding.partial[1]);
    if (pass->operands[fold->source].folding_store) {
        if (line == walk->n_lines - 1)
            fold->loops->start(&to, from, walk->length);
    } else if (line > 0 && pass->dims[1].reduced) {
        fold->loops->join(&to, &to, from, walk->length);
    } else {
        fold->loops->start(&to, from, walk->length);
    }
}

/// A tile has at most 2^16 values to each result, so its sums of 16-bit values fit 32 bits.
static void widen(const zm_walk *walk, const zm_fold *fold, char *values) {
    const int64_t sign = fold->node->lanes == ZM_I32 ? (int64_t)1 << 31 : 0;
    for (int64_t k = width_of(walk) - 1; k >= 0; k--) {
        uint32_t sum = 0;
        memcpy(&sum, values + k * fold->size, sizeof sum);
        memcpy(values + k * fold->result.size, &(int64_t){(sum ^ sign) - sign}, sizeof(int64_t));
    }
}

void zm_fold_line(const zm_walk *walk, const zm_fold *fold, int64_t line) {
    const zm_pass *pass = walk->pass;
    const zm_operand *position = &pass->folding.position;
    const zm_partials level = level_of(walk, fold, walk->depth);
    zm_partials from = {.values = walk->worker->cursors[fold->source].line,
                        .indices = pass->folding.positions,
                        .fetch = pass->operands[fold->source].fetch};
    if (fold->locates)
        from.base = zm_offset_of(walk, position) + line * position->strides[1];
    if (!pass->by_lines)
        fold_flat_tile(walk, fold, &level, from);
    else if (pass->dims[0].reduced)
        fold_row(walk, fold, line, &level, from);
    else
        fold_columns(walk, fold, line, &level, &from);
    if (fold->tree != fold->loops && line == walk->n_lines - 1)
        widen(walk, fold, level.values);
}

static void join_top(zm_walk *walk) {
    const int64_t width = width_of(walk);
    walk->depth--;
    for (int k = 0; k < walk->pass->n_folds; k++) {
        const zm_fold *fold = &walk->pass->folds[k];
        const zm_partials earlier = level_of(walk, fold, walk->depth - 1);
        const zm_partials later = level_of(walk, fold, walk->depth);
        fold->tree->join(&earlier, &earlier, &later, width);
    }
}

void zm_folds_push(zm_walk *walk, int64_t leaf) {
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

void zm_folds_deliver(zm_walk *walk) {
    const zm_pass *pass = walk->pass;
    flush(walk);
    for (int k = 0; k < pass->n_folds; k++) {
        const zm_fold *fold = &pass->folds[k];
        const zm_operand *result = &fold->result;
        const zm_partials level = level_of(walk, fold, 0);
        const int64_t offset = zm_start_of(walk, result) + zm_offset_of(walk, result);
        zm_copy_box(walk->schedule->backend,
                    &(zm_box){result->size, pass->n_tile_dims, walk->extents,
                              zm_origin_of(walk, result->buffer) + offset * result->size,
                              result->strides, fold->locates ? (char *)level.indices : level.values,
                              pass->folding.partial, true});
    }
}

void zm_folds_save(zm_walk *walk, int64_t unit) {
    flush(walk);
    for (int k = 0; k < walk->pass->n_folds; k++) {
        const zm_fold *fold = &walk->pass->folds[k];
        const zm_partials saved = level_in(fold->subtrees, walk, fold, unit);
        const zm_partials level = level_of(walk, fold, 0);
        fold->tree->start(&saved, &level, width_of(walk));
    }
}

void zm_folds_restore(const zm_walk *walk, int64_t unit) {
    for (int k = 0; k < walk->pass->n_folds; k++) {
        const zm_fold *fold = &walk->pass->folds[k];
        const zm_partials saved = level_in(fold->subtrees, walk, fold, unit);
        const zm_partials level = level_of(walk, fold, walk->depth);
        fold->tree->start(&level, &saved, width_of(walk));
    }
}
