// Gives a gather its node in a region. That node has one index, and fills what is out of range, so
// the other modes and several indices become integer arithmetic before it.
#include <stdlib.h>

#include "compile/emit.h"
#include "core/element.h"
#include "plan/shape/gathers.h"

/// An index, and the axis of the table that it picks from.
typedef struct indexer {
    int32_t node;
    zm_dtype dtype; ///< that the node is read as
    int64_t length, stride;
} indexer;

static int32_t add_integer(zm_region_draft *region, zm_dtype lanes, int64_t value) {
    zm_lane lane = {0};
    zm_element_store(&lane, lanes, zm_scalar_int(value));
    return zm_add_constant(region, lanes, lane);
}

static int32_t add_with_integer(zm_region_draft *region, zm_code code, zm_dtype lanes, int32_t a,
                                int64_t b) {
    return zm_add_binary(region, code, lanes, a, add_integer(region, lanes, b));
}

/// Brings an index into lanes of at least `size` bytes.
static void widen(zm_region_draft *region, indexer *index, size_t size) {
    while (zm_dtype_size(index->dtype) < size) {
        const zm_dtype lanes = zm_lanes_of(index->dtype);
        const zm_dtype wider =
            lanes != index->dtype ? lanes : zm_integer_dtype(size, zm_is_signed(lanes));
        index->node = zm_add_conversion(region, wider, index->dtype, index->node);
        index->dtype = wider;
    }
}

static size_t lane_size_for(int64_t largest) {
    return largest > INT32_MAX ? sizeof(int64_t) : sizeof(int32_t);
}

static void apply_mode(zm_region_draft *region, indexer *index, zm_take_mode mode) {
    widen(region, index, lane_size_for(index->length));
    const zm_dtype lanes = index->dtype;
    const int64_t last = index->length - 1;
    if (mode == ZM_TAKE_CLIP)
        index->node = zm_add_op(region, ZM_CODE_CLIP, lanes, lanes,
                                (int32_t[]){index->node, add_integer(region, lanes, 0),
                                            add_integer(region, lanes, last)});
    else if (index->length & last)
        index->node = add_with_integer(region, ZM_CODE_REMAINDER, lanes, index->node, last + 1);
    else
        index->node = add_with_integer(region, ZM_CODE_BITWISE_AND, lanes, index->node, last);
}

/// Adds a constant or a counter that stays in range to the strides of `access`, as the first index
/// of `x[arange(n), k]` is. Gives whether the index is such.
static bool fold_into(zm_access *access, const zm_region_draft *region, const indexer *index) {
    const zm_node *node = &region->nodes[index->node];
    if (node->kind != ZM_NODE_CONSTANT && node->kind != ZM_NODE_INDEX)
        return false;
    zm_access counter = {0};
    zm_exact lowest = 0;
    if (node->kind == ZM_NODE_INDEX) {
        counter = region->accesses[node->input];
        lowest = counter.offset;
    } else {
        lowest = zm_exact_of(zm_element_load(&node->constant, index->dtype));
        lowest += lowest < 0 ? index->length : 0;
    }
    const zm_exact start = lowest;
    zm_exact highest = lowest;
    for (int axis = 0; axis < ZM_MAX_RANK; axis++)
        *(counter.strides[axis] < 0 ? &lowest : &highest) +=
            (zm_exact)counter.strides[axis] * (region->table.extents[axis] - 1);
    if (lowest < 0 || highest >= index->length || (highest > INT32_MAX && !zm_is_wide(node->dtype)))
        return false;
    access->offset += (int64_t)start * index->stride;
    for (int axis = 0; axis < ZM_MAX_RANK; axis++)
        access->strides[axis] += counter.strides[axis] * index->stride;
    return true;
}

/// One index for several: their offset from the lowest one in memory, to which `access` moves.
static indexer combine(zm_region_draft *region, zm_access *access, indexer *indices, int count) {
    int64_t lowest = 0, span = 1;
    size_t size = 0;
    for (const indexer *index = indices; index < indices + count; index++) {
        lowest += index->stride < 0 ? index->stride * (index->length - 1) : 0;
        span += llabs(index->stride) * (index->length - 1);
        if (zm_is_wide(index->dtype) || index->length > INT32_MAX)
            size = sizeof(int64_t);
    }
    size = size ? size : lane_size_for(span);
    const zm_dtype lanes = zm_integer_dtype(size, false), mask = zm_mask_for(lanes);
    int32_t offset = 0, in_range = 0;
    for (int k = 0; k < count; k++) {
        indexer *index = &indices[k];
        widen(region, index, size);
        int32_t at = index->node;
        if (zm_is_signed(index->dtype)) // read as unsigned, a negative index is the larger
            at = zm_add_binary(region, ZM_CODE_MINIMUM, lanes, at,
                               add_with_integer(region, ZM_CODE_ADD, lanes, at, index->length));
        const int32_t fits = zm_add_op(region, ZM_CODE_LESS, mask, lanes,
                                       (int32_t[]){at, add_integer(region, lanes, index->length)});
        if (index->stride != 1)
            at = add_with_integer(region, ZM_CODE_MULTIPLY, lanes, at, index->stride);
        offset = k ? zm_add_binary(region, ZM_CODE_ADD, lanes, offset, at) : at;
        in_range = k ? zm_add_binary(region, ZM_CODE_BITWISE_AND, mask, in_range, fits) : fits;
    }
    if (lowest)
        offset = add_with_integer(region, ZM_CODE_ADD, lanes, offset, -lowest);
    access->offset += lowest;
    const int32_t choices[] = {in_range, offset, add_integer(region, lanes, span)};
    return (indexer){zm_add_op(region, ZM_CODE_SELECT, lanes, lanes, choices), lanes, span, 1};
}

/// The access to the elements whose indices are all 0.
static zm_access plain_access(const zm_use *use, const zm_shape *shape, const zm_access *table) {
    int64_t strides[ZM_MAX_RANK];
    for (int axis = 0; axis < shape->extents->rank; axis++) {
        const int source = shape->gathering->sources[axis];
        strides[axis] = source < 0 ? 0 : table->strides[source];
    }
    zm_access access = zm_access_through(use->map, table->tensor, shape->extents->rank, strides);
    access.offset += table->offset;
    return access;
}

static indexer indexer_of(const zm_expansion *e, const zm_use *use, int k, const zm_access *table) {
    const zm_node *gather = &e->kernel->nodes[use->node];
    const int axis = e->shapes->nodes[use->node].gathering->indexed[k];
    const zm_dtype dtype = gather->form->index_dtypes[k];
    const bool is_narrow = zm_dtype_size(e->kernel->nodes[gather->operands[1 + k]].dtype) < 4;
    return (indexer){zm_used_value(&use->operands[k]), is_narrow ? dtype : zm_lanes_of(dtype),
                     zm_extents_of(e, gather->operands[0])->along[axis], table->strides[axis]};
}

int32_t zm_add_gather(const zm_expansion *e, const zm_use *use, const zm_access *table) {
    const zm_node *gather = &e->kernel->nodes[use->node];
    zm_region_draft *region = use->region;
    zm_access access = plain_access(use, &e->shapes->nodes[use->node], table);
    indexer indices[ZM_MAX_RANK];
    int count = 0;
    for (int k = 0; k < use->n_operands; k++) {
        indices[count] = indexer_of(e, use, k, table);
        if (gather->form->take_mode != ZM_TAKE_FILL)
            apply_mode(region, &indices[count], gather->form->take_mode);
        count += !e->arena->failed && !fold_into(&access, region, &indices[count]);
    }
    if (count == 0)
        return zm_add_read(region, gather->dtype, &access);
    indexer index = count > 1 ? combine(region, &access, indices, count) : indices[0];
    if (e->arena->failed)
        return 0;
    // A gather reads its indices from memory, and only what is computed can be put there.
    const zm_node_kind kind = region->nodes[index.node].kind;
    if (kind == ZM_NODE_CONSTANT || kind == ZM_NODE_INDEX)
        index.node = add_with_integer(region, ZM_CODE_ADD, index.dtype, index.node, 0);
    return zm_add_node(
        region, (zm_node){ZM_NODE_GATHER, gather->dtype, index.dtype, 1, &index.node,
                          .gather = {zm_add_access(region, &access), index.length, index.stride}});
}
