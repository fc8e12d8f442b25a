// Chooses the strategy of each reduction of a pass, and lays out their partial results.
#include "core/dtype.h"
#include "core/reducer.h"
#include "plan/cost.h"
#include "plan/tiling/tiler.h"

bool zm_reduction_rounds(const zm_reduction *reduction) {
    const zm_node *node = reduction->node;
    return zm_is_float(node->lanes) &&
           zm_reducers[node->reduce.reducer].accumulation != ZM_AS_THEY_ARE;
}

/// For a tile that is one line, from how its reduced and kept dims alternate.
static zm_strategy strategy_within_line(const zm_tiling *tiling, const zm_pass *pass) {
    const zm_dim *dims = tiling->dims;
    const int64_t *position =
        pass->position == ZM_NO_OPERAND ? NULL : tiling->traversals[pass->position].strides;
    int groups = 1;
    int64_t row = dims[0].tile;
    bool rising = true;
    for (int d = 1; d < tiling->n_tile_dims; d++) {
        groups += dims[d].reduced != dims[d - 1].reduced;
        if (groups == 1) {
            row *= dims[d].tile;
            rising &= !position || position[d] >= position[d - 1];
        }
    }
    if (groups <= 2 && dims[0].reduced && row >= ZM_SHORT_ROW && rising)
        return ZM_SHORT_ROWS;
    return groups == 1 || (groups == 2 && !dims[0].reduced) ? ZM_SHORT_COLUMNS : ZM_REGROUPED;
}

/// The program can reduce a line that it would otherwise store for this reduction alone, unless a
/// user's function writes that line.
static bool suits_chain(const zm_pass *pass, const zm_reduction *reduction) {
    const zm_operand *line = &pass->operands[reduction->source];
    return line->role == ZM_ROLE_LINE && line->n_reductions == 1 &&
           pass->region->nodes[line->node].kind != ZM_NODE_CALL &&
           !zm_reducer_gives_index(reduction->node->reduce.reducer);
}

static zm_narrow_extreme narrow_extreme_of(const zm_pass *pass, const zm_reduction *reduction) {
    const zm_operand *source = &pass->operands[reduction->source];
    if (source->size >= (int64_t)zm_dtype_size(reduction->node->lanes))
        return (zm_narrow_extreme){0};
    const zm_dtype dtype = pass->region->nodes[source->node].dtype;
    const zm_reducer_traits *traits = &zm_reducers[reduction->node->reduce.reducer];
    return (zm_narrow_extreme){.size = (uint8_t)source->size,
                               .is_signed = zm_is_signed(dtype),
                               .is_least = traits->joins == ZM_OP_MINIMUM ||
                                           traits->joins == ZM_OP_BITWISE_AND,
                               .is_truth = dtype == ZM_BOOL || traits->accumulation == ZM_AS_TRUTH};
}

static zm_strategy strategy_down_columns(const zm_tiling *tiling, const zm_pass *pass,
                                         const zm_reduction *reduction) {
    if (!zm_lines_reduce(tiling))
        return ZM_COLUMNS;
    if (suits_chain(pass, reduction))
        return ZM_COLUMNS_IN_CHAIN;
    const bool gains = zm_reducer_gives_index(reduction->node->reduce.reducer) ||
                       narrow_extreme_of(pass, reduction).size;
    return gains && zm_is_strided(&pass->operands[reduction->source]) ? ZM_COLUMNS_AT_ONCE
                                                                      : ZM_COLUMNS;
}

/// A chain takes short rows in another order than halving does, which only rounding would show.
static bool suits_partials(const zm_tiling *tiling, const zm_pass *pass,
                           const zm_reduction *reduction) {
    int64_t width = 1;
    for (int d = 0; d < tiling->n_tile_dims && !tiling->dims[d].reduced; d++)
        width *= tiling->dims[d].per_position ? ZM_PARTIALS + 1 : tiling->dims[d].extent;
    return ZM_PARTIALS % width == 0 && suits_chain(pass, reduction) &&
           !zm_reduction_rounds(reduction) && !narrow_extreme_of(pass, reduction).size;
}

static zm_strategy strategy_of(const zm_tiling *tiling, const zm_pass *pass,
                               const zm_reduction *reduction) {
    if (!tiling->by_lines) {
        const zm_strategy strategy = strategy_within_line(tiling, pass);
        return strategy == ZM_SHORT_COLUMNS && suits_partials(tiling, pass, reduction)
                   ? ZM_SHORT_COLUMNS_IN_CHAIN
                   : strategy;
    }
    if (!tiling->dims[0].reduced)
        return strategy_down_columns(tiling, pass, reduction);
    if (suits_chain(pass, reduction))
        return ZM_ROWS_IN_CHAIN;
    const bool is_alone = pass->n_ports == 1 && pass->n_reads == 1 && pass->n_reductions == 1;
    return is_alone && !zm_lines_reduce(tiling) ? ZM_ROWS_AT_ONCE : ZM_ROW_BY_ROW;
}

static void choose_method(zm_tiling *tiling, const zm_pass *pass, int k,
                          const zm_backend *backend) {
    const zm_reduction *reduction = &pass->reductions[k];
    const zm_node *node = reduction->node;
    const zm_reducer reducer = node->reduce.reducer;
    const bool gives_index = zm_reducer_gives_index(reducer);
    zm_method *method = &tiling->methods[k];
    *method = (zm_method){
        .strategy = strategy_of(tiling, pass, reduction),
        .loops = zm_reducer_loops_of(backend, reducer, node->lanes),
        .tree = zm_reducer_loops_of(backend, reducer, gives_index ? node->lanes : node->dtype),
        .size = (int64_t)zm_dtype_size(node->lanes),
        .result_size = pass->operands[reduction->result].size,
        .gives_index = gives_index,
        .narrow = narrow_extreme_of(pass, reduction)};
    // Each row leaves its partials after those of the last, to be reduced in one call.
    if (method->strategy == ZM_ROWS_IN_CHAIN)
        tiling->traversals[reduction->source].line_step = ZM_PARTIALS * method->size;
}

static void lay_out_partials(zm_tiling *tiling, const zm_pass *pass) {
    zm_tree *tree = &tiling->tree;
    const zm_dim *dims = tiling->dims;
    tree->width = 1;
    for (int d = 0; d < tiling->n_dims; d++) {
        if (dims[d].reduced) {
            tree->n_leaves *= zm_ceil_div(dims[d].extent, dims[d].tile);
        } else {
            tree->strides[d] = tree->width;
            tree->width *= dims[d].tile;
        }
    }
    int64_t row = tree->width;
    for (int d = 0; d < tiling->n_tile_dims; d++) {
        tree->regrouped[d] = dims[d].reduced ? row : tree->strides[d];
        row *= dims[d].reduced ? dims[d].tile : 1;
    }
    if (tiling->by_lines)
        tree->work_width = dims[1].tile;
    else if (tiling->methods->strategy != ZM_SHORT_ROWS)
        tree->work_width = zm_line_length(tiling);
    // Narrow values are widened into a second half before they are regrouped into the first.
    for (int k = 0; k < pass->n_reductions && tiling->methods->strategy == ZM_REGROUPED; k++)
        if (tiling->methods[k].narrow.size)
            tree->work_width = 2 * zm_line_length(tiling);
}

/// Takes the largest subtrees that leave no part a tenth more than its share, and give each
/// `least`.
static void share_leaves(zm_tree *tree, int64_t n_tiles, int n_parts, int least) {
    const int64_t share = zm_ceil_div(n_tiles * tree->n_leaves, n_parts);
    while (tree->subtree < tree->n_leaves)
        tree->subtree *= 2;
    for (;; tree->subtree /= 2) {
        tree->n_subtrees = zm_ceil_div(tree->n_leaves, tree->subtree);
        const int64_t each = zm_ceil_div(n_tiles * tree->n_subtrees, n_parts);
        const int64_t busiest = each * zm_min64(tree->subtree, tree->n_leaves);
        if ((busiest <= share + share / 10 && each >= least) || tree->subtree == 1)
            return;
    }
}

static void share_joins(zm_tiling *tiling, const zm_pass *pass) {
    zm_tree *tree = &tiling->tree;
    const int64_t n_tiles = tiling->n_slabs * tiling->n_tiles;
    const double work =
        (double)(n_tiles * tree->n_subtrees) * zm_cost_of_join(tree->width, pass->n_reductions);
    const int n_parts = zm_parts_for((double)ZM_AWAKE_RATIO * work, tiling->n_parts);
    tree->slice = tiling->dims[0].tile;
    for (int d = 0; d < tiling->n_tile_dims; d++) {
        const zm_dim *dim = &tiling->dims[d];
        if (dim->reduced || dim->tile == 1)
            continue;
        tree->sliced_dim = d;
        tree->slice = zm_max64(zm_ceil_div(dim->tile, zm_ceil_div(n_parts, n_tiles)),
                               zm_ceil_div(ZM_NARROWEST_SLICE, tree->strides[d]));
    }
    tree->n_slices = zm_ceil_div(tiling->dims[tree->sliced_dim].tile, tree->slice);
    tree->n_joining_parts = (int)zm_min64(n_parts, n_tiles * tree->n_slices);
}

/// Whether the pass gives nothing but the results of ANY and ALL.
static bool only_tests(const zm_pass *pass) {
    for (int k = pass->n_reads; k < pass->n_ports; k++)
        if (pass->operands[k].role != ZM_ROLE_LINE)
            return false;
    for (int k = 0; k < pass->n_reductions; k++)
        if (zm_reducers[pass->reductions[k].node->reduce.reducer].accumulation != ZM_AS_TRUTH)
            return false;
    return true;
}

void zm_arrange_reductions(zm_tiling *tiling, const zm_pass *pass, const zm_backend *backend) {
    for (int k = 0; k < pass->n_reductions; k++)
        choose_method(tiling, pass, k, backend);
    lay_out_partials(tiling, pass);
    tiling->tree.may_stop = tiling->tree.width == 1 && only_tests(pass);
    // A subtree for each portion would make the joins too long.
    share_leaves(&tiling->tree, tiling->n_slabs * tiling->n_tiles, tiling->n_parts,
                 (zm_portions_for(pass->work, tiling->n_parts) + 1) / 2);
    if (tiling->tree.n_subtrees > 1)
        share_joins(tiling, pass);
}
