#include "plan/shape/region_draft.h"

#include <string.h>

/// An axis for `loop` that is not among `taken`, or -1.
static int find_axis(zm_axis_table *table, const zm_piece_loop *loop, zm_axis_set taken,
                     bool by_depth) {
    int alike = -1;
    for (zm_axis_set rest = table->axes & ~taken; rest; rest &= ~zm_only(zm_last_axis(rest))) {
        const int axis = zm_last_axis(rest);
        if (table->extents[axis] == loop->extent && table->depths[axis] == loop->depth)
            return axis;
        if (table->extents[axis] == loop->extent && !by_depth && alike < 0)
            alike = axis;
    }
    const zm_axis_set vacant = ZM_ALL_DEPTHS & ~table->axes;
    if (alike >= 0 || !vacant)
        return alike;
    // Where no operand has a say, a later axis gets the inner loop, as in row-major order.
    const zm_axis_set up_to_usual = vacant & (zm_only(ZM_MAX_RANK - loop->depth) - 1);
    const int axis = up_to_usual ? zm_last_axis(up_to_usual) : zm_first_axis(vacant);
    table->axes |= zm_only(axis);
    table->extents[axis] = loop->extent;
    table->depths[axis] = (int8_t)loop->depth;
    return axis;
}

bool zm_place_piece(zm_axes *out, zm_index_map *map, zm_axis_table *table, const zm_piece *piece,
                    bool by_depth) {
    *out = (zm_axes){.count = piece->n_loops};
    for (int k = 0; k < piece->n_loops; k++) {
        const zm_piece_loop *loop = &piece->loops[k];
        const int axis = find_axis(table, loop, map->axes, by_depth);
        if (axis < 0)
            return false;
        zm_add_movement(map, axis, loop->depth, loop->step);
        out->axis[piece->n_loops - 1 - k] = axis;
    }
    for (int depth = 0; depth < ZM_MAX_RANK; depth++)
        map->start[depth] += piece->start[depth];
    return true;
}

static zm_node_axes axes_of(const zm_region_draft *region, const zm_node *node) {
    zm_node_axes axes = {0};
    if (node->kind == ZM_NODE_INPUT || node->kind == ZM_NODE_INDEX)
        axes.varies = zm_axes_of_access(&region->accesses[node->input]);
    if (node->kind == ZM_NODE_GATHER)
        axes.varies = zm_axes_of_access(&region->accesses[node->gather.access]);
    for (int k = 0; k < node->n_operands; k++) {
        axes.varies |= region->node_axes[node->operands[k]].varies;
        axes.follows_reduction |= region->node_axes[node->operands[k]].follows_reduction;
    }
    if (node->kind != ZM_NODE_REDUCE)
        return axes;
    for (int k = 0; k < node->reduce.axes->count; k++)
        axes.reduces |= zm_only(node->reduce.axes->axis[k]);
    axes.varies &= ~axes.reduces;
    axes.follows_reduction = true;
    return axes;
}

int32_t zm_add_node(zm_region_draft *region, zm_node node) {
    zm_arena *arena = region->arena;
    const size_t count = (size_t)region->n_nodes;
    if (arena->failed)
        return 0;
    node.operands = zm_arena_copy(arena, node.operands, (size_t)node.n_operands, sizeof(int32_t));
    region->nodes = zm_arena_extend(arena, region->nodes, count, sizeof node);
    region->node_axes = zm_arena_extend(arena, region->node_axes, count, sizeof(zm_node_axes));
    if (!node.operands || !region->nodes || !region->node_axes)
        return 0;
    region->nodes[count] = node;
    region->node_axes[count] = axes_of(region, &node);
    return region->n_nodes++;
}

int zm_add_access(zm_region_draft *region, const zm_access *access) {
    if (region->arena->failed)
        return 0;
    region->accesses = zm_arena_extend(region->arena, region->accesses, (size_t)region->n_accesses,
                                       sizeof *access);
    if (!region->accesses)
        return 0;
    region->accesses[region->n_accesses] = *access;
    return region->n_accesses++;
}

int32_t zm_add_read(zm_region_draft *region, zm_dtype dtype, const zm_access *access) {
    const zm_node_kind kind = access->tensor == ZM_NO_TENSOR ? ZM_NODE_INDEX : ZM_NODE_INPUT;
    return zm_add_node(region,
                       (zm_node){kind, dtype, dtype, .input = zm_add_access(region, access)});
}

int32_t zm_add_constant(zm_region_draft *region, zm_dtype dtype, zm_lane value) {
    return zm_add_node(region, (zm_node){ZM_NODE_CONSTANT, dtype, dtype, .constant = value});
}

int32_t zm_add_op(zm_region_draft *region, zm_code code, zm_dtype dtype, zm_dtype lanes,
                  const int32_t *operands) {
    return zm_add_node(
        region, (zm_node){ZM_NODE_OP, dtype, lanes, zm_codes[code].arity, operands, .code = code});
}

int32_t zm_add_binary(zm_region_draft *region, zm_code code, zm_dtype lanes, int32_t a, int32_t b) {
    return zm_add_op(region, code, lanes, lanes, (const int32_t[]){a, b});
}

int32_t zm_add_conversion(zm_region_draft *region, zm_dtype to, zm_dtype from, int32_t value) {
    return zm_add_node(region, (zm_node){ZM_NODE_CONVERT, to, from, 1, .operands = &value});
}

void zm_add_store(zm_region_draft *region, const zm_store *store) {
    if (!region->stores)
        region->stores = ZM_NEW(region->arena, zm_store, region->n_roots);
    if (region->stores)
        region->stores[region->n_stores++] = *store;
}

zm_region zm_finish_region(const zm_region_draft *draft) {
    zm_region region = {.n_nodes = draft->n_nodes,
                        .n_accesses = draft->n_accesses,
                        .n_stores = draft->n_stores,
                        .nodes = draft->nodes,
                        .node_axes = draft->node_axes,
                        .accesses = draft->accesses,
                        .stores = draft->stores,
                        .sweep = draft->sweep};
    memcpy(region.extents, draft->table.extents, sizeof region.extents);
    for (int n = 0; n < draft->n_nodes; n++)
        region.axes |= draft->node_axes[n].varies | draft->node_axes[n].reduces;
    for (int k = 0; k < draft->n_stores; k++)
        region.axes |= draft->stores[k].axes;
    return region;
}
