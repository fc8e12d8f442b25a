// Moves maps past a gather: to its indices, and from its table down to memory.
#include "plan/shape/gathers.h"

zm_index_map zm_map_to_indices(const zm_index_map *map, const zm_gathering *gathering,
                               const zm_extents *indices) {
    const int first = gathering->index_depth;
    zm_index_map shifted = {0};
    for (int depth = 0; depth < indices->rank; depth++)
        shifted.start[depth] = map->start[first + depth];
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        if (map->depth[axis] >= first)
            zm_add_movement(&shifted, axis, map->depth[axis] - first, map->step[axis]);
    }
    return zm_map_to_operand(&shifted, indices);
}

/// Moves a table of the shape `shape` down through one view, if strides can still describe it.
static bool pass_view(zm_table *table, const zm_expansion *e, const zm_extents *shape) {
    const zm_shape *view = &e->shapes->nodes[table->node];
    const int32_t *operands = e->kernel->nodes[table->node].operands;
    zm_index_map map;
    int k = 0;
    switch (view->origin) {
    case ZM_ORIGIN_BROADCAST:
        map = zm_map_to_operand(&table->map, zm_extents_of(e, operands[0]));
        break;
    case ZM_ORIGIN_MAPPING:
        k = zm_map_through_view(&map, &table->map, shape->along, view, e->shapes->nodes, operands);
        break;
    case ZM_ORIGIN_RESHAPE: {
        const zm_extents *operand = zm_extents_of(e, operands[0]);
        const zm_index_map flat = zm_map_flatly(&table->map, view->extents, operand);
        if (!zm_unflatten_map(&map, &flat, shape->along, operand)) {
            map = flat;
            k = zm_is_flat(e, operands[0]) ? 0 : -1;
        }
        break;
    }
    default: return false;
    }
    if (k >= 0)
        *table = (zm_table){operands[k], map};
    return k >= 0;
}

const zm_table *zm_find_table(zm_expansion *e, int32_t gather) {
    zm_table whole = {.node = e->kernel->nodes[gather].operands[0]};
    const zm_extents *shape = zm_extents_of(e, whole.node);
    for (int axis = 0; axis < shape->rank; axis++)
        zm_add_movement(&whole.map, axis, shape->rank - 1 - axis, shape->along[axis] > 1);
    zm_table table = whole;
    while (!e->nodes[table.node].is_stored && pass_view(&table, e, shape)) {
    }
    if (e->nodes[table.node].is_stored || e->shapes->nodes[table.node].origin != ZM_ORIGIN_INPUT) {
        if (!e->nodes[table.node].is_stored &&
            zm_count_all(zm_extents_of(e, table.node)) > zm_count_all(shape))
            table = whole;
        e->nodes[table.node].is_stored = e->nodes[table.node].is_table = true;
    }
    return zm_arena_copy(e->arena, &table, 1, sizeof table);
}
