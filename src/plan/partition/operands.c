// Completes a pass: the nodes behind its sinks, back to those that are in memory, and its operands.
#include <string.h>

#include "core/dtype.h"
#include "core/error.h"
#include "core/reducer.h"
#include "plan/cost.h"
#include "plan/partition/partitioner.h"

typedef struct builder {
    zm_partitioner *p;
    const zm_outline *outline; ///< of the pass or, if it is an inner one, of the outermost
    const zm_sink *sinks;
    int32_t inner_node; ///< that an inner pass is for, or else -1
    zm_pass *pass;
    zm_operand *operands;
} builder;

static const zm_access no_access = {.tensor = ZM_NO_TENSOR};

/// Whether another pass computes a node for this one.
static bool is_kept(const builder *b, int32_t n) {
    const zm_value_info *info = &b->p->infos[n];
    return info->is_inner ? n != b->inner_node : info->writer && info->writer != b->outline;
}

static bool only_reduces(const zm_sink *sink) {
    while (sink && sink->reduces)
        sink = sink->next;
    return !sink;
}

static bool is_test_for_zero(const zm_node *nodes, const zm_node *node) {
    return node->kind == ZM_NODE_OP && node->code == ZM_CODE_NOT_EQUAL &&
           nodes[node->operands[1]].kind == ZM_NODE_CONSTANT &&
           nodes[node->operands[1]].constant.u64 == 0;
}

/// The node whose values a reduction takes in: its operand or, if that only widens an input of
/// which it wants an extreme, that input.
static int32_t source_of(const builder *b, const zm_node *reduction) {
    const zm_node *nodes = b->p->region->nodes;
    const zm_node *value = &nodes[reduction->operands[0]];
    const zm_accumulation accumulation = zm_reducers[reduction->reduce.reducer].accumulation;
    if (accumulation == ZM_AS_TRUTH && is_test_for_zero(nodes, value))
        value = &nodes[value->operands[0]];
    if (value->kind != ZM_NODE_CONVERT || !only_reduces(b->sinks))
        return reduction->operands[0];
    const zm_node *input = &nodes[value->operands[0]];
    const bool is_narrow = input->kind == ZM_NODE_INPUT && input->dtype == value->lanes &&
                           !zm_is_float(input->dtype) && zm_dtype_size(input->dtype) < 4;
    const zm_dtype order = input->dtype == ZM_BOOL ? ZM_U32 : value->dtype;
    const bool is_extreme = accumulation == ZM_AS_TRUTH ||
                            (accumulation == ZM_AS_THEY_ARE && reduction->lanes == order);
    return is_narrow && is_extreme ? value->operands[0] : reduction->operands[0];
}

/// The node that a sink takes from the program.
static int32_t value_of(const builder *b, const zm_sink *sink) {
    return sink->reduces ? source_of(b, &b->p->region->nodes[sink->node]) : sink->node;
}

/// An operand of a node that the pass needs and has not listed yet, or -1.
static int32_t missing_operand(const builder *b, int32_t n) {
    const zm_node *node = &b->p->region->nodes[n];
    for (int k = 0; k < node->n_operands && !is_kept(b, n); k++)
        if (b->p->infos[node->operands[k]].listed_in != b->pass)
            return node->operands[k];
    return -1;
}

/// Lists the nodes behind `root`, depth first. Gives the most operands that reading them takes.
static int list_nodes(const builder *b, int32_t root) {
    zm_partitioner *p = b->p;
    int n_reads = 0;
    int depth = 0;
    if (p->infos[root].listed_in != b->pass)
        p->stack[depth++] = root;
    while (depth > 0) {
        const int32_t n = p->stack[depth - 1];
        const int32_t missing = missing_operand(b, n);
        if (missing >= 0) {
            p->stack[depth++] = missing;
            continue;
        }
        depth--;
        p->infos[n].listed_in = b->pass;
        p->infos[n].operand = ZM_NO_OPERAND;
        p->list[b->pass->n_nodes++] = n;
        const zm_node_kind kind = p->region->nodes[n].kind;
        n_reads += kind == ZM_NODE_INDEX
                       ? 2
                       : kind == ZM_NODE_INPUT || kind == ZM_NODE_GATHER || is_kept(b, n);
    }
    return n_reads;
}

static int add_operand(const builder *b, zm_operand operand) {
    b->operands[b->pass->n_operands] = operand;
    return b->pass->n_operands++;
}

static void add_read(const builder *b, int32_t n) {
    const zm_region *region = b->p->region;
    const zm_node *node = &region->nodes[n];
    zm_value_info *info = &b->p->infos[n];
    if (node->kind == ZM_NODE_INDEX) {
        const int64_t size = (int64_t)zm_dtype_size(node->dtype);
        add_operand(
            b, (zm_operand){ZM_ROLE_COUNTER, n, size, .access = &region->accesses[node->input]});
        add_operand(b, (zm_operand){ZM_ROLE_TABLE, n, size, .access = &no_access});
    } else if (info->is_inner && is_kept(b, n)) {
        info->operand =
            add_operand(b, (zm_operand){ZM_ROLE_INNER, n, (int64_t)zm_dtype_size(node->dtype),
                                        .access = &no_access});
    } else if (node->kind == ZM_NODE_INPUT || is_kept(b, n)) {
        zm_operand read = node->kind == ZM_NODE_INPUT
                              ? zm_tensor_operand(b->p, &region->accesses[node->input], n)
                              : *info->home;
        read.read_later = info->last != b->outline && info->last->zone == ZM_IN_SLABS &&
                          b->outline->zone == ZM_IN_SLABS;
        info->operand = add_operand(b, read);
    } else if (node->kind == ZM_NODE_GATHER) {
        zm_operand read = zm_tensor_operand(b->p, &region->accesses[node->gather.access], n);
        read.gather = node;
        read.indices = b->p->infos[node->operands[0]].operand;
        b->operands[read.indices].only_indexes = true;
        info->operand = add_operand(b, read);
    }
}

static void give_to_program(const builder *b, int32_t n) {
    if (b->p->infos[n].operand != ZM_NO_OPERAND)
        b->operands[b->p->infos[n].operand].only_indexes = false;
}

/// Finds the indices that are also stored or computed with.
static void find_shared_indices(const builder *b) {
    for (const zm_sink *sink = b->sinks; sink; sink = sink->next)
        give_to_program(b, value_of(b, sink));
    for (const int32_t *n = b->pass->nodes; n < b->pass->nodes + b->pass->n_nodes; n++) {
        const zm_node *node = &b->p->region->nodes[*n];
        for (int k = 0; k < node->n_operands && b->p->infos[*n].operand == ZM_NO_OPERAND; k++)
            give_to_program(b, node->operands[k]);
    }
}

/// A reduction reads its line after the program has run, so it cannot take it from an output, nor
/// from an input that the output may replace.
static void add_store(const builder *b, const zm_sink *sink) {
    zm_value_info *infos = b->p->infos;
    const int written = add_operand(b, *sink->to);
    b->operands[written].node = sink->node; // a feed's buffer gets the value of its operand
    if (sink->to->role != ZM_ROLE_OUTPUT && infos[sink->node].operand == ZM_NO_OPERAND)
        infos[sink->node].operand = written;
    for (int k = 0; b->pass->reduced && k < b->pass->n_reads; k++)
        if (zm_may_overwrite(sink->to, &b->operands[k]))
            infos[b->operands[k].node].operand = ZM_NO_OPERAND;
}

static zm_reduction start_reduction(const builder *b, const zm_sink *sink) {
    const zm_node *node = &b->p->region->nodes[sink->node];
    zm_value_info *source = &b->p->infos[source_of(b, node)];
    if (source->operand == ZM_NO_OPERAND)
        source->operand =
            add_operand(b, (zm_operand){ZM_ROLE_LINE, node->operands[0],
                                        (int64_t)zm_dtype_size(node->lanes), .access = &no_access});
    b->operands[source->operand].n_reductions++;
    return (zm_reduction){.node = node, .source = source->operand};
}

/// Numbers the reduced positions in row-major order, as ARGMIN and ARGMAX report them.
static zm_status add_position(const builder *b, const zm_axes *axes) {
    zm_access *counter = ZM_NEW(b->p->arena, zm_access, 1);
    if (!counter)
        return zm_out_of_memory();
    counter->tensor = ZM_NO_TENSOR;
    int64_t stride = 1;
    for (int k = axes->count - 1; k >= 0; k--) {
        counter->strides[axes->axis[k]] = stride;
        stride *= b->p->region->extents[axes->axis[k]];
    }
    b->pass->position =
        add_operand(b, (zm_operand){ZM_ROLE_COUNTER, .size = sizeof(int64_t), .access = counter});
    return ZM_OK;
}

static zm_status add_reductions(const builder *b, zm_reduction *reductions) {
    zm_pass *pass = b->pass;
    for (const zm_sink *sink = b->sinks; sink; sink = sink->next)
        if (sink->reduces)
            reductions[pass->n_reductions++] = start_reduction(b, sink);
    pass->n_ports = pass->n_operands;
    pass->reductions = reductions;
    const zm_axes *counted = NULL;
    for (const zm_sink *sink = b->sinks; sink; sink = sink->next) {
        if (!sink->reduces)
            continue;
        if (zm_reducer_gives_index(reductions->node->reduce.reducer))
            counted = reductions->node->reduce.axes;
        reductions++->result = add_operand(b, *sink->to);
    }
    return counted ? add_position(b, counted) : ZM_OK;
}

static int64_t cost_of(const builder *b) {
    const zm_pass *pass = b->pass;
    int64_t cost = ZM_REDUCING_COST * (int64_t)pass->n_reductions;
    for (int k = 0; k < pass->n_ports; k++)
        cost += zm_cost_of_transfer(pass->operands[k].size);
    for (int k = 0; k < pass->n_nodes; k++)
        if (!is_kept(b, pass->nodes[k]))
            cost += zm_cost_of_node(&pass->region->nodes[pass->nodes[k]]);
    return cost;
}

static zm_status list_operands(builder *b) {
    zm_partitioner *p = b->p;
    zm_pass *pass = b->pass;
    int most_operands = 1;
    int n_reductions = 0;
    for (const zm_sink *sink = b->sinks; sink; sink = sink->next) {
        most_operands += list_nodes(b, value_of(b, sink)) + 1 + sink->reduces;
        n_reductions += sink->reduces;
        pass->reduced |= sink->reduces ? p->region->node_axes[sink->node].reduces : 0;
    }
    pass->nodes = zm_arena_copy(p->arena, p->list, (size_t)pass->n_nodes, sizeof *p->list);
    pass->operands = b->operands = ZM_NEW(p->arena, zm_operand, most_operands);
    zm_reduction *reductions = ZM_NEW(p->arena, zm_reduction, n_reductions);
    if (!pass->nodes || !b->operands || !reductions)
        return zm_out_of_memory();
    for (int k = 0; k < pass->n_nodes; k++)
        add_read(b, pass->nodes[k]);
    pass->n_reads = pass->n_operands;
    find_shared_indices(b);
    for (const zm_sink *sink = b->sinks; sink; sink = sink->next)
        if (!sink->reduces)
            add_store(b, sink);
    return add_reductions(b, reductions);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than ZM_DEEPEST_INNER_PASS

static zm_status complete(builder *b, zm_axis_set axes);

/// Its extents, and the strides of its result, wait for the tiles of the outer pass.
static zm_status add_inner_pass(const builder *outer, zm_operand *operand) {
    zm_partitioner *p = outer->p;
    const zm_node_axes *axes = &p->region->node_axes[operand->node];
    zm_pass *pass = ZM_NEW(p->arena, zm_pass, 1);
    zm_access *marks = ZM_NEW(p->arena, zm_access, 1);
    if (!pass || !marks)
        return zm_out_of_memory();
    marks->tensor = ZM_NO_TENSOR;
    for (int axis = 0; axis < ZM_MAX_RANK; axis++)
        marks->strides[axis] = zm_has(axes->varies, axis);
    operand->access = marks;
    operand->inner = pass;
    const zm_operand tile = {ZM_ROLE_TILE, operand->node, operand->size, .access = marks};
    const zm_sink sink = {.node = operand->node, .to = &tile, .reduces = axes->reduces != 0};
    ZM_TRY(complete(&(builder){p, outer->outline, &sink, operand->node, pass, NULL},
                    axes->varies | axes->reduces));
    pass->cut = axes->varies;
    p->n_inner_passes++;
    outer->pass->work += pass->work;
    outer->pass->inner_reads |= zm_inputs_of(pass);
    return ZM_OK;
}

static zm_status complete(builder *b, zm_axis_set axes) {
    const zm_region *region = b->p->region;
    *b->pass = (zm_pass){.region = region, .axes = axes, .position = ZM_NO_OPERAND};
    memcpy(b->pass->extents, region->extents, sizeof region->extents);
    ZM_TRY(list_operands(b));
    b->pass->work = (double)zm_region_size(region, axes) * (double)cost_of(b);
    for (int k = 0; k < b->pass->n_reads; k++)
        if (b->operands[k].role == ZM_ROLE_INNER)
            ZM_TRY(add_inner_pass(b, &b->operands[k]));
    return ZM_OK;
}

// NOLINTEND(misc-no-recursion)

zm_status zm_complete_pass(zm_pass *out, zm_partitioner *p, const zm_outline *outline) {
    ZM_TRY(complete(&(builder){p, outline, outline->sinks, -1, out, NULL}, outline->axes));
    if (outline->zone != ZM_IN_SLABS)
        return ZM_OK;
    out->slabs = p->slabs;
    out->cut = p->slabs->axes | p->slabs->tally;
    for (zm_axis_set cut = out->cut; cut; cut &= cut - 1)
        out->extents[zm_first_axis(cut)] = 1;
    out->work /= (double)zm_region_size(p->region, out->axes & p->slabs->tally);
    out->ragged = zm_only(p->slabs->axis);
    out->extents[p->slabs->axis] = p->slabs->rows;
    return ZM_OK;
}
