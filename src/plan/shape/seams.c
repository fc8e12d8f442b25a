#include "plan/shape/seams.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/integer.h"
#include "plan/tuning.h"

typedef struct collector {
    zm_arena *arena;
    const zm_extents *extents; ///< of the node
    zm_seam *seams;
    int count;
} collector;

static void add(collector *c, zm_seam seam) {
    if (seam.at <= seam.is_split || seam.at >= zm_extent_at(c->extents, seam.depth) ||
        c->arena->failed)
        return;
    c->seams = zm_arena_extend(c->arena, c->seams, (size_t)c->count, sizeof seam);
    if (c->seams)
        c->seams[c->count++] = seam;
}

static int compare(const void *left, const void *right) {
    const zm_seam *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth - b->depth;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return b->is_split - a->is_split;
}

/// Sorts the seams, and drops those that come twice, and splits for which there is no loop left.
static zm_seams finish(const collector *c) {
    if (c->count == 0)
        return (zm_seams){0};
    qsort(c->seams, (size_t)c->count, sizeof *c->seams, compare);
    int spare_loops = ZM_MAX_RANK - c->extents->rank;
    int kept = 0;
    for (const zm_seam *seam = c->seams; seam < c->seams + c->count; seam++)
        if ((kept == 0 || compare(seam, &c->seams[kept - 1])) &&
            (!seam->is_split || spare_loops-- > 0))
            c->seams[kept++] = *seam;
    return (zm_seams){kept, c->seams};
}

static bool has_split(zm_seams seams, int depth) {
    for (int k = 0; k < seams.count; k++)
        if (seams.seams[k].depth == depth && seams.seams[k].is_split)
            return true;
    return false;
}

/// Carries the seams of an operand's axis at `source` over to a segment that starts at `first`.
static void add_in_segment(collector *c, int depth, int64_t first, zm_segment segment,
                           zm_seams seams, int source) {
    for (int k = 0; k < seams.count && segment.step; k++) {
        const zm_seam *seam = &seams.seams[k];
        const int64_t distance =
            segment.step > 0 ? seam->at - segment.start : segment.start - seam->at + 1;
        const int64_t steps = distance > 0 ? zm_ceil_div(distance, llabs(segment.step)) : 0;
        if (seam->depth == source && steps < segment.length)
            add(c, (zm_seam){depth, .at = first + steps});
    }
}

/// The other axis of a view that moves along the same axis of its operand, or -1.
static int twin_of(const zm_shape *view, int axis) {
    const zm_view_axis *axes = view->mapping->axes;
    for (int other = 0; other < view->extents->rank; other++)
        if (other != axis && axes[other].source == axes[axis].source &&
            view->extents->along[other] > 1)
            return other;
    return -1;
}

/// A short window over a cut is taken position by position. Each is then a plain slice.
static void add_windows(collector *c, const zm_shape *view, int axis, int window, zm_seams seams,
                        int source) {
    const int last = view->extents->rank - 1;
    const zm_segment *across = view->mapping->axes[window].segments;
    zm_segment slice = *view->mapping->axes[axis].segments;
    const int before = c->count;
    for (int64_t k = 0; k < across->length; k++, slice.start += across->step)
        add_in_segment(c, last - axis, 0, slice, seams, source);
    for (int64_t k = c->count > before; k > 0 && k < across->length; k++)
        add(c, (zm_seam){last - window, .at = k});
}

/// Adds the seams that one segment of a view's axis has from one operand.
static void add_from_operand(collector *c, const zm_shape *view, int axis, int64_t first,
                             const zm_segment *segment, const zm_extents *operand, zm_seams seams) {
    const zm_view_axis *along = &view->mapping->axes[axis];
    if (along->source < 0 || seams.count == 0 || zm_count_all(operand) == 1)
        return;
    const int depth = view->extents->rank - 1 - axis, source = operand->rank - 1 - along->source;
    const int twin = twin_of(view, axis);
    if (twin >= 0) {
        if (twin > axis && view->extents->along[twin] <= ZM_SHORT_WINDOW &&
            !has_split(seams, source))
            add_windows(c, view, axis, twin, seams, source);
    } else if (!has_split(seams, source)) {
        add_in_segment(c, depth, first, *segment, seams, source);
    } else if (along->n_segments == 1 && segment->step == 1 &&
               segment->length == operand->along[along->source]) {
        for (int k = 0; k < seams.count; k++)
            if (seams.seams[k].depth == source)
                add(c, (zm_seam){depth, seams.seams[k].is_split, seams.seams[k].at});
    }
}

static void collect_view(collector *c, const zm_expansion *e, const zm_node *node,
                         const zm_shape *view) {
    for (int axis = 0; axis < view->extents->rank; axis++) {
        const zm_view_axis *along = &view->mapping->axes[axis];
        int64_t first = 0;
        for (int s = 0; s < along->n_segments; first += along->segments[s++].length) {
            const zm_segment *segment = &along->segments[s];
            add(c, (zm_seam){view->extents->rank - 1 - axis, .at = first});
            // An axis that is not joined runs through every operand.
            const int end = along->n_segments > 1 ? segment->operand + 1 : node->form->n_values;
            for (int k = segment->operand; k < end; k++)
                add_from_operand(c, view, axis, first, segment, zm_extents_of(e, node->operands[k]),
                                 zm_seams_of(e, node->operands[k]));
        }
    }
}

/// Adds a seam that is `offset` elements into the node, in row-major order.
static void add_at_offset(collector *c, int64_t offset, bool is_split) {
    int depth = 0;
    for (; depth < c->extents->rank && offset >= zm_extent_at(c->extents, depth); depth++) {
        if (offset % zm_extent_at(c->extents, depth))
            return;
        offset /= zm_extent_at(c->extents, depth);
    }
    add(c, (zm_seam){depth, is_split, offset});
}

/// Cuts the node so that each piece lies wholly before `offset` or wholly after. Where that is in
/// the middle of a row, the row is set apart from its neighbours too.
static void add_around_offset(collector *c, int64_t offset) {
    bool is_inside = false;
    for (int depth = 0; depth < c->extents->rank; depth++) {
        const int64_t at = offset % zm_extent_at(c->extents, depth);
        add(c, (zm_seam){depth, .at = at});
        add(c, (zm_seam){depth, .at = at + is_inside});
        is_inside |= at > 0;
        offset /= zm_extent_at(c->extents, depth);
    }
}

static void collect_reshape(collector *c, const zm_extents *operand, zm_seams seams) {
    for (int depth = 1; depth < operand->rank; depth++)
        add_at_offset(c, zm_row_major_stride(operand, depth), true);
    for (int k = 0; k < seams.count; k++) {
        const zm_seam *seam = &seams.seams[k];
        const int64_t stride = zm_row_major_stride(operand, seam->depth);
        const bool repeats = stride * zm_extent_at(operand, seam->depth) < zm_count_all(operand);
        if (seam->is_split || repeats)
            add_at_offset(c, seam->at * stride, seam->is_split);
        else
            add_around_offset(c, seam->at * stride);
    }
}

/// An operand's seams stay where they are, but along the axes that a reduction has made 1 long.
static void collect_operands(collector *c, const zm_expansion *e, const int32_t *operands,
                             int count) {
    for (int k = 0; k < count; k++) {
        const zm_seams seams = zm_seams_of(e, operands[k]);
        for (int s = 0; s < seams.count; s++)
            add(c, seams.seams[s]);
    }
}

/// A gather has the seams of its indices. Its table is in memory, where there are none.
static void collect_gather(collector *c, const zm_expansion *e, const zm_node *node, int depth) {
    for (int k = 1; k < node->n_operands; k++) {
        const zm_seams seams = zm_seams_of(e, node->operands[k]);
        for (int s = 0; s < seams.count; s++)
            add(c, (zm_seam){seams.seams[s].depth + depth, seams.seams[s].is_split,
                             seams.seams[s].at});
    }
}

/// The seams of an element-wise node, if they are just those of one operand.
static bool share_seams(zm_seams *out, const zm_expansion *e, const zm_node *node, int rank) {
    *out = (zm_seams){0};
    for (int k = 0; k < node->n_operands; k++) {
        const zm_seams seams = zm_seams_of(e, node->operands[k]);
        if (seams.count && ((out->count && out->seams != seams.seams) ||
                            zm_extents_of(e, node->operands[k])->rank != rank))
            return false;
        *out = seams.count ? seams : *out;
    }
    return true;
}

zm_status zm_find_seams(zm_seams *out, const zm_expansion *e, int32_t n) {
    const zm_node *node = &e->kernel->nodes[n];
    const zm_shape *shape = &e->shapes->nodes[n];
    collector c = {e->arena, shape->extents, NULL, 0};
    switch (shape->origin) {
    case ZM_ORIGIN_ELEMENTWISE:
        if (share_seams(out, e, node, shape->extents->rank))
            return ZM_OK;
        collect_operands(&c, e, node->operands, node->n_operands);
        break;
    case ZM_ORIGIN_BROADCAST:
    case ZM_ORIGIN_REDUCTION: collect_operands(&c, e, node->operands, 1); break;
    case ZM_ORIGIN_MAPPING: collect_view(&c, e, node, shape); break;
    case ZM_ORIGIN_GATHER: collect_gather(&c, e, node, shape->gathering->index_depth); break;
    case ZM_ORIGIN_RESHAPE:
        if (!zm_is_flat(e, node->operands[0]))
            collect_reshape(&c, zm_extents_of(e, node->operands[0]),
                            zm_seams_of(e, node->operands[0]));
        break;
    default: break;
    }
    if (e->arena->failed)
        return zm_out_of_memory();
    *out = finish(&c);
    return ZM_OK;
}

zm_status zm_unroll(zm_seams *seams, const zm_extents *extents, zm_axis_set depths,
                    zm_arena *arena) {
    collector c = {arena, extents, NULL, 0};
    for (int k = 0; k < seams->count; k++)
        if (!zm_has(depths, seams->seams[k].depth))
            add(&c, seams->seams[k]);
    for (; depths; depths &= depths - 1)
        for (int64_t at = 1; at < zm_extent_at(extents, zm_first_axis(depths)); at++)
            add(&c, (zm_seam){zm_first_axis(depths), .at = at});
    if (arena->failed)
        return zm_out_of_memory();
    *seams = finish(&c);
    return ZM_OK;
}
