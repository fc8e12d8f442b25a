// A reduction across the slabs of a scan, as in `sum(cumsum(p) < u)`, would need the whole scan in
// memory. So it is split in two: one within each slab, and one of those results. They lie along a
// new axis, the tally, which counts the slabs along the axis that they cut in rows.
#include "compile/emit.h"
#include "core/error.h"
#include "core/integer.h"
#include "core/reducer.h"
#include "plan/partition/partitioner.h"

/// What an ARGMIN or an ARGMAX turns into, at the most.
enum { MOST_NEW_NODES = 14 };

/// A copy of the region, while it gains nodes.
typedef struct splitter {
    const zm_partitioner *p;
    zm_slabs *slabs;
    zm_region *region;
    zm_node *nodes;
    zm_node_axes *node_axes;
} splitter;

static int32_t add_node(const splitter *s, zm_node node, zm_node_axes axes) {
    node.operands =
        zm_arena_copy(s->p->arena, node.operands, (size_t)node.n_operands, sizeof(int32_t));
    s->nodes[s->region->n_nodes] = node;
    s->node_axes[s->region->n_nodes] = axes;
    return s->region->n_nodes++;
}

static int32_t add_reduction(const splitter *s, zm_node like, int32_t operand, zm_axis_set varies,
                             zm_axis_set reduces) {
    zm_axes *axes = ZM_NEW(s->p->arena, zm_axes, 1);
    for (zm_axis_set rest = reduces; axes && rest; rest &= rest - 1)
        axes->axis[axes->count++] = zm_first_axis(rest);
    like.operands = &operand;
    like.reduce.axes = axes;
    return add_node(s, like, (zm_node_axes){varies, reduces, true});
}

static int32_t add_computed(const splitter *s, zm_node node) {
    zm_node_axes axes = {.follows_reduction = true};
    for (int k = 0; k < node.n_operands; k++)
        axes.varies |= s->node_axes[node.operands[k]].varies;
    return add_node(s, node, axes);
}

static int32_t add_binary(const splitter *s, zm_code code, zm_dtype dtype, zm_dtype lanes,
                          int32_t a, int32_t b) {
    return add_computed(s, (zm_node){ZM_NODE_OP, dtype, lanes, 2, (int32_t[]){a, b}, .code = code});
}

/// The slabs that a reduction takes in lie along these axes.
static zm_axis_set across_slabs(const zm_slabs *slabs, zm_node_axes axes) {
    return (axes.reduces & slabs->axes & ~zm_only(slabs->axis)) | slabs->tally;
}

static int32_t reduce_each_slab(const splitter *s, zm_node node, zm_node_axes axes) {
    const zm_axis_set across = across_slabs(s->slabs, axes);
    return add_reduction(s, node, node.operands[0], axes.varies | across, axes.reduces & ~across);
}

static int32_t reduce_slabs(const splitter *s, zm_node like, int32_t each, zm_node_axes axes) {
    like.lanes = like.dtype;
    return add_reduction(s, like, each, axes.varies, across_slabs(s->slabs, axes));
}

/// The least index among the slabs that have the extreme, or a NaN.
static int32_t locate(const splitter *s, zm_node node, zm_node_axes axes) {
    const zm_dtype lanes = node.lanes, mask = zm_mask_for(lanes);
    zm_node extreme = node;
    extreme.dtype = lanes;
    extreme.reduce.reducer =
        node.reduce.reducer == ZM_REDUCE_ARGMIN ? ZM_REDUCE_MIN : ZM_REDUCE_MAX;
    const int32_t each = reduce_each_slab(s, extreme, axes);
    const int32_t within = reduce_each_slab(s, node, axes);
    const int32_t best = reduce_slabs(s, extreme, each, axes);
    const int32_t is_best = add_binary(s, ZM_CODE_EQUAL, mask, lanes, each, best);
    const int32_t is_nan = add_binary(s, ZM_CODE_NOT_EQUAL, mask, lanes, each, each);
    int32_t wins = add_binary(s, ZM_CODE_BITWISE_OR, mask, mask, is_best, is_nan);
    if (!zm_is_wide(mask))
        wins = add_computed(s, (zm_node){ZM_NODE_CONVERT, ZM_I64, mask, 1, .operands = &wins});

    const int32_t start =
        add_node(s, (zm_node){ZM_NODE_INDEX, ZM_I64, ZM_I64, .input = s->region->n_accesses - 1},
                 (zm_node_axes){.varies = s->slabs->tally});
    const int32_t index = add_binary(s, ZM_CODE_ADD, ZM_I64, ZM_I64, start, within);
    const int32_t none =
        add_node(s, (zm_node){ZM_NODE_CONSTANT, ZM_I64, ZM_I64, .constant.i64 = INT64_MAX},
                 (zm_node_axes){0});
    const int32_t candidate =
        add_computed(s, (zm_node){ZM_NODE_OP, ZM_I64, ZM_I64, 3, (int32_t[]){wins, index, none},
                                  .code = ZM_CODE_SELECT});
    node.reduce.reducer = ZM_REDUCE_MIN;
    return reduce_slabs(s, node, candidate, axes);
}

static int32_t split(const splitter *s, zm_node node, zm_node_axes axes) {
    if (zm_reducer_gives_index(node.reduce.reducer))
        return locate(s, node, axes);
    return reduce_slabs(s, node, reduce_each_slab(s, node, axes), axes);
}

/// For a node whose operands are ready in the slabs.
static bool can_split(const zm_slabs *slabs, const zm_node *node, zm_node_axes axes) {
    return zm_has(axes.reduces, slabs->axis) &&
           zm_covers(axes.varies | axes.reduces, slabs->axes) &&
           (!zm_reducer_gives_index(node->reduce.reducer) || axes.reduces == zm_only(slabs->axis));
}

/// Marks the reductions to split, and gives their count. `zones` has room for each node.
static int mark(bool *splits, zm_zone *zones, const zm_partitioner *p) {
    int count = 0;
    for (int32_t n = 0; n < p->region->n_nodes; n++) {
        const zm_node *node = &p->region->nodes[n];
        const zm_node_axes axes = p->region->node_axes[n];
        for (int k = 0; k < node->n_operands; k++)
            zones[n] = zones[node->operands[k]] > zones[n] ? zones[node->operands[k]] : zones[n];
        splits[n] = zones[n] == ZM_IN_SLABS && can_split(p->slabs, node, axes);
        count += splits[n];
        if (zm_ends_pass(node))
            zones[n] = zm_zone_for(p, zones[n], axes.varies);
    }
    return count;
}

/// Gives the copy the tally, and as its last access a counter of where each slab starts.
static void add_tally(const splitter *s, zm_partitioner *p, zm_access *accesses) {
    zm_region *region = s->region;
    const int tally = zm_first_axis(~region->axes);
    s->slabs->tally = zm_only(tally);
    p->order[zm_count_axes(region->axes)] = tally;
    region->axes |= zm_only(tally);
    region->extents[tally] = zm_ceil_div(region->extents[s->slabs->axis], s->slabs->rows);
    for (int k = 0; k < region->n_accesses; k++)
        accesses[k] = region->accesses[k];
    accesses[region->n_accesses].tensor = ZM_NO_TENSOR;
    accesses[region->n_accesses++].strides[tally] = s->slabs->rows;
    region->accesses = accesses;
}

static zm_status copy_region(zm_slabs *slabs, zm_partitioner *p, const bool *splits, int n_splits) {
    const zm_region *old = p->region;
    const int most = old->n_nodes + MOST_NEW_NODES * n_splits;
    const splitter s = {p, slabs, zm_arena_copy(p->arena, old, 1, sizeof *old),
                        ZM_NEW(p->arena, zm_node, most), ZM_NEW(p->arena, zm_node_axes, most)};
    zm_access *accesses = ZM_NEW(p->arena, zm_access, old->n_accesses + 1);
    zm_store *stores = zm_arena_copy(p->arena, old->stores, (size_t)old->n_stores, sizeof *stores);
    int32_t *numbers = ZM_NEW(p->arena, int32_t, old->n_nodes);
    if (!s.region || !s.nodes || !s.node_axes || !accesses || !stores || !numbers)
        return zm_out_of_memory();
    add_tally(&s, p, accesses);
    s.region->n_nodes = 0;
    for (int32_t n = 0; n < old->n_nodes; n++) {
        zm_node node = old->nodes[n];
        int32_t operands[ZM_MAX_OPERANDS] = {0};
        for (int k = 0; k < node.n_operands; k++)
            operands[k] = numbers[node.operands[k]];
        node.operands = operands;
        numbers[n] = (splits[n] ? split : add_node)(&s, node, old->node_axes[n]);
    }
    for (int k = 0; k < old->n_stores; k++)
        stores[k].node = numbers[stores[k].node];
    s.region->sweep.feeds[ZM_FEED_VALUES] = numbers[old->sweep.feeds[ZM_FEED_VALUES]];
    s.region->nodes = s.nodes;
    s.region->node_axes = s.node_axes;
    s.region->stores = stores;
    p->region = s.region;
    return p->arena->failed ? zm_out_of_memory() : ZM_OK;
}

zm_status zm_split_reductions(zm_slabs *slabs, zm_partitioner *p) {
    if (slabs->count == 1 || slabs->rows == 1 || zm_count_axes(p->region->axes) == ZM_MAX_RANK)
        return ZM_OK;
    bool *splits = ZM_NEW(p->arena, bool, p->region->n_nodes);
    zm_zone *zones = ZM_NEW(p->arena, zm_zone, p->region->n_nodes);
    if (!splits || !zones)
        return zm_out_of_memory();
    const int n_splits = mark(splits, zones, p);
    return n_splits ? copy_region(slabs, p, splits, n_splits) : ZM_OK;
}
