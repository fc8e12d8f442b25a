// A reduction over several pieces is one for each, and element-wise ops that join their results. A
// piece of one element needs no reduction at all, so an axis of length 1 costs nothing.
#include "compile/emit.h"
#include "core/reducer.h"
#include "plan/shape/expansion.h"

static int32_t add_index(zm_region_draft *region, int64_t value) {
    return zm_add_constant(region, ZM_I64, (zm_lane){.i64 = value});
}

/// `like`, a REDUCE, over piece `k`, which has loops.
static int32_t reduce_piece(const zm_use *use, int k, zm_node like) {
    const int32_t operand = zm_used_value(&use->operands[k]);
    like.operands = &operand;
    like.reduce.axes = &use->pieces[k].axes;
    return zm_add_node(use->region, like);
}

/// Whether a reduction sums a 64-bit integer constant, which takes no pass.
static bool counts_elements(const zm_region_draft *region, const zm_node *sum, int32_t operand) {
    return sum->reduce.reducer == ZM_REDUCE_SUM && sum->lanes == ZM_I64 && !region->arena->failed &&
           region->nodes[operand].kind == ZM_NODE_CONSTANT;
}

static int32_t add_count(zm_region_draft *region, const zm_node *sum, int32_t constant,
                         const zm_piece *piece) {
    zm_lane total = region->nodes[constant].constant;
    for (int l = 0; l < piece->n_loops; l++)
        total.u64 *= (uint64_t)piece->loops[l].extent;
    return zm_add_constant(region, sum->dtype, total);
}

static int32_t value_of_piece(const zm_use *use, int k, const zm_node *node) {
    const int32_t element = zm_used_value(&use->operands[k]);
    if (counts_elements(use->region, node, element))
        return add_count(use->region, node, element, &use->pieces[k].piece);
    if (use->pieces[k].axes.count > 0)
        return reduce_piece(use, k, *node);
    if (zm_is_wide(node->dtype) != zm_is_wide(node->lanes))
        return zm_add_conversion(use->region, node->dtype, node->lanes, element);
    // A sum starts from 0, so that of -0 is 0.
    if (k == 0 && node->reduce.reducer == ZM_REDUCE_SUM && zm_is_float(node->lanes))
        return zm_add_binary(use->region, ZM_CODE_ADD, node->lanes, element,
                             zm_add_constant(use->region, node->lanes, (zm_lane){0}));
    return element;
}

/// How far apart ARGMIN and ARGMAX count neighbours at `depth`.
static int64_t index_stride(const zm_extents *operand, zm_axis_set reduced, int depth) {
    int64_t stride = 1;
    for (int inner = 0; inner < depth; inner++)
        stride *= zm_has(reduced, inner) ? zm_extent_at(operand, inner) : 1;
    return stride;
}

/// The index of the extreme of piece `k`, counted among the elements of all pieces.
static int32_t index_of_piece(const zm_expansion *e, const zm_use *use, int k) {
    const zm_node *node = &e->kernel->nodes[use->node];
    const zm_extents *operand = zm_extents_of(e, node->operands[0]);
    const zm_axis_set reduced = zm_reduced_depths(&e->shapes->nodes[use->node]);
    const zm_piece *piece = &use->pieces[k].piece;
    zm_region_draft *region = use->region;
    int64_t first = 0;
    for (int depth = 0; depth < operand->rank; depth++)
        first += piece->start[depth] * index_stride(operand, reduced, depth);
    int32_t index = add_index(region, first);
    int32_t rest = piece->n_loops ? reduce_piece(use, k, *node) : 0;
    for (int l = 0; l < piece->n_loops; l++) {
        const zm_piece_loop *loop = &piece->loops[l];
        int32_t steps = rest;
        if (l + 1 < piece->n_loops) {
            const int32_t extent = add_index(region, loop->extent);
            steps = zm_add_binary(region, ZM_CODE_REMAINDER, ZM_I64, rest, extent);
            rest = zm_add_binary(region, ZM_CODE_FLOOR_DIVIDE, ZM_I64, rest, extent);
        }
        const int64_t stride = loop->step * index_stride(operand, reduced, loop->depth);
        steps = zm_add_binary(region, ZM_CODE_MULTIPLY, ZM_I64, steps, add_index(region, stride));
        index = zm_add_binary(region, ZM_CODE_ADD, ZM_I64, index, steps);
    }
    return index;
}

/// `index` where `value` is the extreme `best` or a NaN, and elsewhere the largest index there is.
static int32_t index_if_best(zm_region_draft *region, zm_dtype lanes, int32_t value, int32_t best,
                             int32_t index) {
    const zm_dtype mask = zm_mask_for(lanes);
    const int32_t is_best = zm_add_op(region, ZM_CODE_EQUAL, mask, lanes, (int32_t[]){value, best});
    const int32_t is_nan =
        zm_add_op(region, ZM_CODE_NOT_EQUAL, mask, lanes, (int32_t[]){value, value});
    int32_t wins = zm_add_binary(region, ZM_CODE_BITWISE_OR, mask, is_best, is_nan);
    if (!zm_is_wide(mask))
        wins = zm_add_conversion(region, ZM_I64, mask, wins);
    return zm_add_op(region, ZM_CODE_SELECT, ZM_I64, ZM_I64,
                     (int32_t[]){wins, index, add_index(region, INT64_MAX)});
}

static int32_t add_located(const zm_expansion *e, const zm_use *use) {
    const zm_node *node = &e->kernel->nodes[use->node];
    if (use->n_operands == 1)
        return use->pieces->axes.count ? reduce_piece(use, 0, *node) : add_index(use->region, 0);
    zm_node extreme = *node;
    extreme.dtype = node->lanes;
    extreme.reduce.reducer =
        node->reduce.reducer == ZM_REDUCE_ARGMIN ? ZM_REDUCE_MIN : ZM_REDUCE_MAX;
    const zm_code joins = (zm_code)zm_reducers[node->reduce.reducer].joins;
    zm_region_draft *region = use->region;
    int32_t so_far = value_of_piece(use, 0, &extreme);
    int32_t index = index_of_piece(e, use, 0);
    for (int k = 1; k < use->n_operands; k++) {
        const int32_t value = value_of_piece(use, k, &extreme);
        const int32_t best = zm_add_binary(region, joins, node->lanes, so_far, value);
        const int32_t earlier = index_if_best(region, node->lanes, so_far, best, index);
        const int32_t later =
            index_if_best(region, node->lanes, value, best, index_of_piece(e, use, k));
        index = zm_add_binary(region, ZM_CODE_MINIMUM, ZM_I64, earlier, later);
        so_far = best;
    }
    return index;
}

int32_t zm_add_reduction(const zm_expansion *e, const zm_use *use) {
    const zm_node *node = &e->kernel->nodes[use->node];
    const zm_reducer_traits *traits = &zm_reducers[node->reduce.reducer];
    if (traits->gives_index)
        return add_located(e, use);
    int32_t result = value_of_piece(use, 0, node);
    for (int k = 1; k < use->n_operands; k++)
        result = zm_add_binary(use->region, (zm_code)traits->joins, node->dtype, result,
                               value_of_piece(use, k, node));
    return result;
}
