// Gives each use its node in its region, and each root its store.
#include "core/error.h"
#include "plan/shape/gathers.h"
#include "plan/shape/sweeps.h"

static zm_access access_to_temporary(const zm_index_map *map, int tensor,
                                     const zm_extents *extents) {
    int64_t strides[ZM_MAX_RANK];
    for (int axis = 0; axis < extents->rank; axis++)
        strides[axis] = zm_row_major_stride(extents, extents->rank - 1 - axis);
    return zm_access_through(map, tensor, extents->rank, strides);
}

/// The elements that an access counts in a complex tensor are its parts.
static zm_access access_to_tensor(const zm_expansion *e, const zm_index_map *map, int tensor,
                                  zm_complex_part part) {
    zm_access access =
        zm_access_through(map, tensor, e->tensors[tensor].rank, e->tensors[tensor].strides);
    if (!zm_is_complex(e->tensors[tensor].dtype))
        return access;
    access.offset = 2 * access.offset + part;
    for (int axis = 0; axis < ZM_MAX_RANK; axis++)
        access.strides[axis] *= 2;
    return access;
}

static zm_access access_to_counter(const zm_index_map *map, const zm_shape *shape) {
    int64_t strides[ZM_MAX_RANK] = {0};
    strides[shape->counter.axis] = shape->counter.step;
    zm_access access = zm_access_through(map, ZM_NO_TENSOR, shape->extents->rank, strides);
    access.offset += shape->counter.start;
    return access;
}

static int32_t add_gather(const zm_expansion *e, const zm_use *use) {
    const zm_table *table = e->nodes[use->node].table;
    const zm_node *node = &e->kernel->nodes[table->node];
    const zm_expanded_node *home = &e->nodes[table->node];
    const zm_access access =
        home->roots ? access_to_temporary(&table->map, home->tensor, zm_extents_of(e, table->node))
                    : access_to_tensor(e, &table->map, node->input, node->part);
    return zm_add_gather(e, use, &access);
}

static int32_t add_elementwise(const zm_use *use, zm_node node) {
    int32_t operands[ZM_MAX_INPUTS];
    for (int k = 0; k < node.n_operands; k++)
        operands[k] = zm_used_value(&use->operands[k]);
    node.operands = operands;
    return zm_add_node(use->region, node);
}

static int32_t compute(const zm_expansion *e, const zm_use *use) {
    const zm_node *node = &e->kernel->nodes[use->node];
    const zm_shape *shape = &e->shapes->nodes[use->node];
    zm_access access;
    switch (shape->origin) {
    case ZM_ORIGIN_INPUT: access = access_to_tensor(e, use->map, node->input, node->part); break;
    case ZM_ORIGIN_COUNTER: access = access_to_counter(use->map, shape); break;
    case ZM_ORIGIN_KNOWN: return zm_add_constant(use->region, node->dtype, shape->value);
    case ZM_ORIGIN_ELEMENTWISE: return add_elementwise(use, *node);
    case ZM_ORIGIN_REDUCTION: return zm_add_reduction(e, use);
    case ZM_ORIGIN_GATHER: return add_gather(e, use);
    case ZM_ORIGIN_SWEEP: return zm_add_feeds(e, use);
    default: return zm_used_value(use->operands); // a view has done its work on the map
    }
    return zm_add_read(use->region, node->dtype, &access);
}

static void populate_temporary(const zm_expansion *e, int32_t n) {
    const zm_expanded_node *own = &e->nodes[n];
    const zm_extents *extents = zm_extents_of(e, n);
    for (const zm_root *root = own->roots; root; root = root->next) {
        const int32_t value = compute(e, &root->use);
        if (!zm_sweeps_into_tensor(e, n))
            zm_add_store(root->use.region,
                         &(zm_store){value, root->map->axes,
                                     access_to_temporary(root->map, own->tensor, extents)});
    }
    for (zm_use *use = own->uses; use; use = use->next) {
        const zm_access access = access_to_temporary(use->map, own->tensor, extents);
        use->value = zm_add_read(use->region, e->kernel->nodes[n].dtype, &access);
    }
}

zm_status zm_populate(zm_expansion *e) {
    for (int32_t n = 0; n < e->kernel->n_nodes; n++) {
        if (e->nodes[n].roots)
            populate_temporary(e, n);
        else
            for (zm_use *use = e->nodes[n].uses; use; use = use->next)
                use->value = compute(e, use);
    }
    for (const zm_root *root = e->outputs; root; root = root->next)
        zm_add_store(root->use.region,
                     &(zm_store){zm_used_value(&root->use), root->map->axes,
                                 access_to_tensor(e, root->map, root->tensor, root->part)});
    return e->arena->failed ? zm_out_of_memory() : ZM_OK;
}
