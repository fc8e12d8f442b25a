#include "plan/shape/index_map.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int64_t zm_row_major_stride(const zm_extents *extents, int depth) {
    int64_t stride = 1;
    while (depth > 0)
        stride *= zm_extent_at(extents, --depth);
    return stride;
}

int zm_compare_maps(const zm_index_map *a, const zm_index_map *b) {
    return a == b ? 0 : memcmp(a, b, offsetof(zm_index_map, axes));
}

void zm_add_movement(zm_index_map *map, int axis, int depth, int64_t step) {
    if (step == 0)
        return;
    map->step[axis] = step;
    map->depth[axis] = (uint8_t)depth;
    map->axes |= zm_only(axis);
}

zm_index_map zm_map_to_operand(const zm_index_map *map, const zm_extents *operand) {
    zm_index_map out = {0};
    for (int depth = 0; depth < operand->rank; depth++)
        if (zm_extent_at(operand, depth) != 1)
            out.start[depth] = map->start[depth];
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        if (zm_extent_at(operand, map->depth[axis]) != 1)
            zm_add_movement(&out, axis, map->depth[axis], map->step[axis]);
    }
    return out;
}

/// Whether the map stays within the `length` positions from `first` on, at `depth`.
static bool stays_within(const zm_index_map *map, const int64_t *region, int depth, int64_t first,
                         int64_t length) {
    int64_t lowest = map->start[depth], highest = lowest;
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        if (map->depth[axis] == depth)
            *(map->step[axis] < 0 ? &lowest : &highest) += map->step[axis] * (region[axis] - 1);
    }
    return lowest >= first && highest - first < length;
}

/// The segment that has the map's start at `depth`, and in `first` where that segment starts.
static const zm_segment *segment_at(int64_t *first, const zm_index_map *map, int depth,
                                    const zm_view_axis *along) {
    const zm_segment *segment = along->segments;
    *first = 0;
    while (segment < along->segments + along->n_segments - 1 &&
           map->start[depth] - *first >= segment->length)
        *first += segment++->length;
    return segment;
}

int zm_map_through_view(zm_index_map *out, const zm_index_map *map, const int64_t *region,
                        const zm_shape *view, const zm_shape *shapes, const int32_t *operands) {
    const int rank = view->extents->rank;
    const zm_segment *segments[ZM_MAX_RANK];
    int64_t firsts[ZM_MAX_RANK];
    int operand = 0;
    for (int depth = 0; depth < rank; depth++) {
        const zm_view_axis *along = &view->mapping->axes[rank - 1 - depth];
        segments[depth] = segment_at(&firsts[depth], map, depth, along);
        if (along->n_segments > 1 &&
            !stays_within(map, region, depth, firsts[depth], segments[depth]->length))
            return -1;
        operand = segments[depth]->operand > operand ? segments[depth]->operand : operand;
    }
    const zm_extents *source = shapes[operands[operand]].extents;
    *out = (zm_index_map){0};
    if (zm_count_all(source) == 1)
        return operand;
    for (int axis = 0; axis < source->rank; axis++)
        out->start[source->rank - 1 - axis] = view->mapping->start[axis];
    for (int depth = 0; depth < rank; depth++) {
        const int along = view->mapping->axes[rank - 1 - depth].source;
        if (along < 0 || source->along[along] == 1)
            continue;
        const int to = source->rank - 1 - along;
        const zm_segment *segment = segments[depth];
        out->start[to] += segment->start + (map->start[depth] - firsts[depth]) * segment->step;
        for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
            const int axis = zm_first_axis(rest);
            if (map->depth[axis] == depth)
                zm_add_movement(out, axis, to, map->step[axis] * segment->step);
        }
    }
    return operand;
}

static int first_long_depth(const zm_extents *extents) {
    int depth = 0;
    while (depth < extents->rank - 1 && zm_extent_at(extents, depth) == 1)
        depth++;
    return depth;
}

zm_index_map zm_map_flatly(const zm_index_map *map, const zm_extents *from, const zm_extents *to) {
    zm_index_map flat = {0};
    const int last = first_long_depth(to);
    for (int depth = 0; depth < from->rank; depth++)
        flat.start[last] += map->start[depth] * zm_row_major_stride(from, depth);
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        zm_add_movement(&flat, axis, last,
                        map->step[axis] * zm_row_major_stride(from, map->depth[axis]));
    }
    return flat;
}

bool zm_unflatten_map(zm_index_map *out, const zm_index_map *flat, const int64_t *region,
                      const zm_extents *extents) {
    *out = (zm_index_map){0};
    int64_t offset = flat->start[first_long_depth(extents)];
    for (int depth = 0; depth < extents->rank; offset /= zm_extent_at(extents, depth++))
        out->start[depth] = offset % zm_extent_at(extents, depth);
    for (zm_axis_set rest = flat->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        int64_t step = flat->step[axis];
        int depth = 0;
        for (; depth < extents->rank && llabs(step) >= zm_extent_at(extents, depth); depth++) {
            if (step % zm_extent_at(extents, depth))
                return false;
            step /= zm_extent_at(extents, depth);
        }
        zm_add_movement(out, axis, depth, step);
    }
    for (int depth = 0; depth < extents->rank; depth++)
        if (!stays_within(out, region, depth, 0, zm_extent_at(extents, depth)))
            return false;
    return true;
}

zm_access zm_access_through(const zm_index_map *map, int tensor, int rank, const int64_t *strides) {
    zm_access access = {.tensor = tensor};
    for (int depth = 0; depth < rank; depth++)
        access.offset += map->start[depth] * strides[rank - 1 - depth];
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1) {
        const int axis = zm_first_axis(rest);
        access.strides[axis] = map->step[axis] * strides[rank - 1 - map->depth[axis]];
    }
    return access;
}
