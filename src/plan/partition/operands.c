// Completes a pass: the nodes behind its sinks, back to those that are in memory, and its operands.
#include <string.h>

#include "core/error.h"
#include "plan/cost.h"
#include "plan/partition/partitioner.h"

typedef struct builder {
    zm_partitioner *p;
    const zm_outline *outline;
    zm_pass *pass;
    zm_operand *operands;
} builder;

static const zm_access no_access = {.tensor = ZM_NO_TENSOR};

static bool is_in_buffer(const builder *b, int32_t n) {
    return b->p->infos[n].writer && b->p->infos[n].writer != b->outline;
}

/// The node that a sink takes from the program.
static int32_t value_of(const builder *b, const zm_sink *sink) {
    return sink->reduces ? b->p->region->nodes[sink->node].operands[0] : sink->node;
}

/// An operand of a node that the pass needs and has not listed yet, or -1.
static int32_t missing_operand(const builder *b, int32_t n) {
    const zm_node *node = &b->p->region->nodes[n];
    for (int k = 0; k < node->n_operands && !is_in_buffer(b, n); k++)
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
        n_reads += kind == ZM_NODE_INDEX ? 2 : kind == ZM_NODE_INPUT || is_in_buffer(b, n);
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
    } else if (node->kind == ZM_NODE_INPUT || is_in_buffer(b, n)) {
        zm_operand read = node->kind == ZM_NODE_INPUT
                              ? zm_tensor_operand(b->p, &region->accesses[node->input], n)
                              : *info->home;
        read.read_later = info->last != b->outline && info->last->zone == ZM_IN_SLABS &&
                          b->outline->zone == ZM_IN_SLABS;
        info->operand = add_operand(b, read);
    }
}

/// A reduction reads its line after the program has run, so it cannot take it from an output, nor
/// from an input that the output may replace.
static void add_store(const builder *b, const zm_sink *sink) {
    zm_value_info *infos = b->p->infos;
    const int written = add_operand(b, *sink->to);
    if (sink->to->role != ZM_ROLE_OUTPUT && infos[sink->node].operand == ZM_NO_OPERAND)
        infos[sink->node].operand = written;
    for (int k = 0; b->outline->reduced && k < b->pass->n_reads; k++)
        if (zm_may_overwrite(sink->to, &b->operands[k]))
            infos[b->operands[k].node].operand = ZM_NO_OPERAND;
}

static zm_reduction start_reduction(const builder *b, const zm_sink *sink) {
    const zm_node *node = &b->p->region->nodes[sink->node];
    zm_value_info *source = &b->p->infos[node->operands[0]];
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
    for (const zm_sink *sink = b->outline->sinks; sink; sink = sink->next)
        if (sink->reduces)
            reductions[pass->n_reductions++] = start_reduction(b, sink);
    pass->n_ports = pass->n_operands;
    pass->reductions = reductions;
    for (const zm_sink *sink = b->outline->sinks; sink; sink = sink->next)
        if (sink->reduces)
            reductions++->result = add_operand(b, *sink->to);
    return b->outline->counted ? add_position(b, b->outline->counted) : ZM_OK;
}

static int64_t cost_of(const builder *b) {
    const zm_pass *pass = b->pass;
    int64_t cost = ZM_REDUCING_COST * (int64_t)pass->n_reductions;
    for (int k = 0; k < pass->n_ports; k++)
        cost += zm_cost_of_transfer(pass->operands[k].size);
    for (int k = 0; k < pass->n_nodes; k++)
        if (!is_in_buffer(b, pass->nodes[k]))
            cost += zm_cost_of_node(&pass->region->nodes[pass->nodes[k]]);
    return cost;
}

static void set_extents(zm_pass *pass) {
    memcpy(pass->extents, pass->region->extents, sizeof pass->extents);
    for (zm_axis_set cut = pass->slabs ? pass->slabs->axes : 0; cut; cut &= cut - 1)
        pass->extents[zm_first_axis(cut)] =
            zm_first_axis(cut) == pass->slabs->axis ? pass->slabs->rows : 1;
}

zm_status zm_complete_pass(zm_pass *out, zm_partitioner *p, const zm_outline *outline) {
    *out = (zm_pass){.region = p->region,
                     .slabs = outline->zone == ZM_IN_SLABS ? p->slabs : NULL,
                     .axes = outline->axes,
                     .reduced = outline->reduced,
                     .position = ZM_NO_OPERAND};
    set_extents(out);
    builder b = {p, outline, out, NULL};
    int most_operands = 1;
    int n_reductions = 0;
    for (const zm_sink *sink = outline->sinks; sink; sink = sink->next) {
        most_operands += list_nodes(&b, value_of(&b, sink)) + 1 + sink->reduces;
        n_reductions += sink->reduces;
    }
    out->nodes = zm_arena_copy(p->arena, p->list, (size_t)out->n_nodes, sizeof *p->list);
    out->operands = b.operands = ZM_NEW(p->arena, zm_operand, most_operands);
    zm_reduction *reductions = ZM_NEW(p->arena, zm_reduction, n_reductions);
    if (!out->nodes || !b.operands || !reductions)
        return zm_out_of_memory();

    for (int k = 0; k < out->n_nodes; k++)
        add_read(&b, out->nodes[k]);
    out->n_reads = out->n_operands;
    for (const zm_sink *sink = outline->sinks; sink; sink = sink->next)
        if (!sink->reduces)
            add_store(&b, sink);
    ZM_TRY(add_reductions(&b, reductions));
    out->work = (double)zm_region_size(p->region, out->axes) * (double)cost_of(&b);
    return ZM_OK;
}
