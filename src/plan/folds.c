// Lays out the partial results of a pass's reductions. Each tile along the reduced dims is a leaf,
// and leaves join pairwise; threads take whole subtrees, so their number changes no bits.
#include "core/error.h"
#include "plan/planner.h"
#include "plan/tuning.h"

void *zm_tabulate(const zm_pass *pass, const zm_operand *counter, const int64_t *layout,
                  zm_arena *arena) {
    const int64_t length = zm_line_length(pass);
    void *table = zm_arena_take(arena, (size_t)(length + ZM_MAX_BLOCK), (size_t)counter->size);
    for (int64_t row = 0; table && row < length / pass->dims[0].tile; row++) {
        int64_t at = 0;
        int64_t value = 0;
        int64_t rest = row;
        for (int d = 1; d < zm_line_dims(pass); rest /= pass->dims[d++].tile) {
            at += rest % pass->dims[d].tile * layout[d];
            value += rest % pass->dims[d].tile * counter->strides[d];
        }
        for (int64_t i = 0; i < pass->dims[0].tile; i++) {
            if (counter->size == sizeof(int64_t))
                ((int64_t *)table)[at + i * layout[0]] = value + i * counter->strides[0];
            else
                ((uint32_t *)table)[at + i * layout[0]] =
                    (uint32_t)(value + i * counter->strides[0]);
        }
    }
    return table;
}

static zm_grouping grouping_of(const zm_pass *pass) {
    const zm_dim *dims = pass->dims;
    const int64_t *position = pass->folding.position.strides;
    if (pass->by_lines)
        return dims[0].reduced ? ZM_REDUCED_INSIDE : ZM_KEPT_INSIDE;
    int groups = 1;
    int64_t row = dims[0].tile;
    bool rising = true;
    for (int d = 1; d < pass->n_tile_dims; d++) {
        groups += dims[d].reduced != dims[d - 1].reduced;
        if (groups == 1) {
            row *= dims[d].tile;
            rising &= position[d] >= position[d - 1];
        }
    }
    if (groups <= 2 && dims[0].reduced && row >= ZM_SHORT_ROW && rising)
        return ZM_REDUCED_INSIDE;
    return groups == 1 || (groups == 2 && !dims[0].reduced) ? ZM_KEPT_INSIDE : ZM_REGROUPED;
}

static void lay_out_partials(zm_pass *pass) {
    zm_folding *folding = &pass->folding;
    folding->grouping = grouping_of(pass);
    folding->width = 1;
    folding->n_leaves = 1;
    for (int d = 0; d < pass->n_dims; d++) {
        if (pass->dims[d].reduced) {
            folding->n_leaves *= zm_pieces(pass->dims[d].extent, pass->dims[d].tile);
        } else {
            folding->partial[d] = folding->width;
            folding->width *= pass->dims[d].tile;
        }
    }
    int64_t row = folding->width;
    for (int d = 0; d < pass->n_tile_dims; d++) {
        folding->regrouped[d] = pass->dims[d].reduced ? row : folding->partial[d];
        row *= pass->dims[d].reduced ? pass->dims[d].tile : 1;
    }
}

/// Takes the largest subtrees that leave no part a tenth more than its share.
static void share_leaves(zm_pass *pass) {
    zm_folding *folding = &pass->folding;
    const int64_t share = zm_pieces(pass->n_tiles * folding->n_leaves, pass->n_parts);
    folding->subtree = 1;
    while (folding->subtree < folding->n_leaves)
        folding->subtree *= 2;
    for (;; folding->subtree /= 2) {
        folding->n_subtrees = zm_pieces(folding->n_leaves, folding->subtree);
        const int64_t busiest = zm_pieces(pass->n_tiles * folding->n_subtrees, pass->n_parts) *
                                zm_least(folding->subtree, folding->n_leaves);
        if (busiest <= share + share / 10 || folding->subtree == 1)
            return;
    }
}

/// Lets the chain reduce a long line that it alone would write and one fold alone read.
static void fold_in_chain(zm_pass *pass) {
    const bool along_row = pass->dims[0].reduced;
    if (!pass->by_lines || !(along_row || (pass->n_tile_dims > 1 && pass->dims[1].reduced)))
        return;
    for (const zm_fold *fold = pass->folds; fold < pass->folds + pass->n_folds; fold++) {
        zm_operand *line = &pass->operands[fold->source];
        if (line->access != ZM_ACCESS_LINE || line->n_folds > 1)
            continue;
        line->folding_store = along_row ? fold->loops->store_row : fold->loops->store_columns;
        // Each row leaves its partials after those of the last, to be reduced in one go.
        if (along_row && line->folding_store)
            line->line_step = ZM_PARTIALS * line->size;
    }
}

static void place_partials(zm_pass *pass, zm_planner *planner) {
    const zm_folding *folding = &pass->folding;
    const size_t levels = (size_t)(65 - __builtin_clzll((uint64_t)folding->n_leaves));
    size_t work = 0;
    size_t work_bytes = 0;
    for (zm_fold *fold = pass->folds; fold < pass->folds + pass->n_folds; fold++) {
        const size_t level = zm_partials_bytes(fold, folding->width);
        fold->stack = zm_take_scratch(planner, levels * level);
        // Folds finish a tile of one line in turn, so they can work in the same place.
        if (pass->by_lines || zm_partials_bytes(fold, folding->work_width) > work_bytes) {
            work_bytes = zm_partials_bytes(fold, folding->work_width);
            work = zm_take_scratch(planner, work_bytes);
        }
        fold->work = work;
        if (folding->n_subtrees > 1)
            fold->subtrees = zm_arena_reserve(planner->arena,
                                              (size_t)(pass->n_tiles * folding->n_subtrees), level);
    }
}

zm_status zm_arrange_folds(zm_pass *pass, zm_planner *planner) {
    zm_folding *folding = &pass->folding;
    lay_out_partials(pass);
    share_leaves(pass);
    fold_in_chain(pass);
    if (pass->by_lines)
        folding->work_width = pass->dims[1].tile;
    else if (folding->grouping != ZM_REDUCED_INSIDE)
        folding->work_width = zm_line_length(pass);
    place_partials(pass, planner);
    if (folding->position.buffer)
        folding->positions = zm_tabulate(
            pass, &folding->position,
            folding->grouping == ZM_REGROUPED ? folding->regrouped : pass->packed, planner->arena);
    return planner->arena->failed ? zm_out_of_memory() : ZM_OK;
}
