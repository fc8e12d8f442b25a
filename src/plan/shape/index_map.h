// Which element of a node is meant at each position along the axes of a region. A view changes this
// map and nothing else, which is why it costs no copy.
#ifndef ZM_PLAN_SHAPE_INDEX_MAP_H
#define ZM_PLAN_SHAPE_INDEX_MAP_H

#include "plan/shape/access.h"
#include "plan/shape/shapes.h"

/// A node's axes are numbered by their *depth* here, from 0 for the last one, as broadcasting lines
/// them up. A step along the region's `axis` moves `step[axis]` along the node's `depth[axis]`.
/// What does not apply is 0.
typedef struct zm_index_map {
    int64_t start[ZM_MAX_RANK]; ///< by depth
    int64_t step[ZM_MAX_RANK];
    uint8_t depth[ZM_MAX_RANK];
    zm_axis_set axes; ///< whose step is not 0
} zm_index_map;

static inline int64_t zm_extent_at(const zm_extents *extents, int depth) {
    return depth < extents->rank ? extents->along[extents->rank - 1 - depth] : 1;
}

/// The elements between neighbours at `depth`, in row-major order.
int64_t zm_row_major_stride(const zm_extents *extents, int depth);

/// Orders maps as strcmp orders strings.
int zm_compare_maps(const zm_index_map *a, const zm_index_map *b);

void zm_add_movement(zm_index_map *map, int axis, int depth, int64_t step);

/// The map of an operand that is broadcast to the node of `map`.
zm_index_map zm_map_to_operand(const zm_index_map *map, const zm_extents *operand);

/// The map of the operand that a view of the shape `view` takes its elements from. Gives that
/// operand's number, or -1 if they lie in several segments. `region` has the region's extents.
int zm_map_through_view(zm_index_map *out, const zm_index_map *map, const int64_t *region,
                        const zm_shape *view, const zm_shape *shapes, const int32_t *operands);

/// The map of the operand of a reshape, as offsets in row-major order along its last axis that is
/// longer than 1. They run past the end of that axis, which only a flat value allows.
zm_index_map zm_map_flatly(const zm_index_map *map, const zm_extents *from, const zm_extents *to);

/// Spreads such offsets over the axes of `extents`. Fails if they carry from one to the next.
bool zm_unflatten_map(zm_index_map *out, const zm_index_map *flat, const int64_t *region,
                      const zm_extents *extents);

/// The access to a tensor whose `strides` are listed from its first axis on.
zm_access zm_access_through(const zm_index_map *map, int tensor, int rank, const int64_t *strides);

#endif
