// Finds what each node would bring with it if a view moved down through it.
#include "core/error.h"
#include "core/reducer.h"
#include "plan/cost.h"
#include "plan/shape/seams.h"

/// The operands that a node takes elements from; they come first.
static int count_sources(const zm_node *node, const zm_shape *shape) {
    switch (shape->origin) {
    case ZM_ORIGIN_GATHER:
    case ZM_ORIGIN_ELEMENTWISE: return node->n_operands;
    case ZM_ORIGIN_MAPPING: return node->form->n_values;
    case ZM_ORIGIN_BROADCAST:
    case ZM_ORIGIN_REDUCTION:
    case ZM_ORIGIN_RESHAPE: return 1;
    default: return 0;
    }
}

/// Whether strides are those of row-major order, times any one number.
static bool are_row_major(const zm_extents *extents, const int64_t *strides) {
    bool started = false;
    int64_t expected = 0;
    for (int axis = extents->rank - 1; axis >= 0; axis--) {
        if (extents->along[axis] == 1)
            continue;
        if (started && strides[axis] != expected)
            return false;
        started = true;
        if (__builtin_mul_overflow(strides[axis], extents->along[axis], &expected))
            expected = INT64_MIN;
    }
    return true;
}

static bool is_flat_view(const zm_shape *view, const zm_extents *operand) {
    int64_t strides[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < view->extents->rank; axis++) {
        const zm_view_axis *along = &view->mapping->axes[axis];
        if (along->n_segments != 1 || along->segments->operand != 0)
            return false;
        if (along->source >= 0 && view->extents->along[axis] > 1)
            strides[axis] = along->segments->step *
                            zm_row_major_stride(operand, operand->rank - 1 - along->source);
    }
    return are_row_major(view->extents, strides);
}

static bool is_flat(const zm_expansion *e, const zm_node *node, const zm_shape *shape) {
    const int64_t count = zm_count_all(shape->extents);
    if (count == 1)
        return true;
    switch (shape->origin) {
    case ZM_ORIGIN_INPUT: return are_row_major(shape->extents, e->tensors[node->input].strides);
    case ZM_ORIGIN_GATHER:
    case ZM_ORIGIN_SWEEP:
    case ZM_ORIGIN_REDUCTION: return false;
    case ZM_ORIGIN_MAPPING:
        return zm_is_flat(e, node->operands[0]) &&
               is_flat_view(shape, zm_extents_of(e, node->operands[0]));
    default: break;
    }
    for (int k = 0; k < count_sources(node, shape); k++) {
        const int64_t own = zm_count_all(zm_extents_of(e, node->operands[k]));
        if (!zm_is_flat(e, node->operands[k]) || (own != 1 && own != count))
            return false;
    }
    return true;
}

/// A smaller operand is shared by several elements, and a reduction takes in several of its own.
static double cost_of(const zm_expansion *e, const zm_node *node, const zm_shape *shape) {
    const double count = (double)zm_count_all(shape->extents);
    const bool reduces = shape->origin == ZM_ORIGIN_REDUCTION;
    double most = 0;
    for (int k = 0; k < count_sources(node, shape); k++) {
        const zm_expanded_node *operand = &e->nodes[node->operands[k]];
        const double ratio = (double)zm_count_all(zm_extents_of(e, node->operands[k])) / count;
        const double each = (operand->is_stored ? 0 : operand->cost) + reduces * ZM_REDUCING_COST;
        const double cost = each * (reduces || ratio < 1 ? ratio : 1);
        most = cost > most ? cost : most;
    }
    return most + (shape->origin == ZM_ORIGIN_ELEMENTWISE ? zm_cost_of_node(node) : 0);
}

static bool has_many_pieces(const zm_expansion *e, int32_t n) {
    return zm_count_pieces(zm_extents_of(e, n), zm_seams_of(e, n), ZM_ALL_DEPTHS) > ZM_MOST_PIECES;
}

/// Whether an operand of several elements repeats along a short last axis, as a length does for
/// each of x, y and z. Lanes along that axis would need a copy of it for each position.
static bool repeats_along_short_axis(const zm_expansion *e, const zm_node *node,
                                     const zm_extents *extents) {
    const int64_t last = zm_extent_at(extents, 0);
    for (int k = 0; last > 1 && last <= ZM_SHORT_AXIS && k < node->n_operands; k++) {
        const zm_extents *operand = zm_extents_of(e, node->operands[k]);
        if (zm_extent_at(operand, 0) == 1 && zm_count_all(operand) * last == zm_count_all(extents))
            return zm_count_all(operand) > 1;
    }
    return false;
}

/// The depths that a node had better unroll. An element-wise one follows suit where a reduction
/// behind it has, so that both read the same values.
static zm_axis_set short_depths(const zm_expansion *e, int32_t n) {
    const zm_node *node = &e->kernel->nodes[n];
    const zm_shape *shape = &e->shapes->nodes[n];
    if (shape->origin == ZM_ORIGIN_ELEMENTWISE)
        return zm_has(e->nodes[n].unrolled, 0) && repeats_along_short_axis(e, node, shape->extents);
    // Joining the pieces of an ARGMIN would cost more than it saves.
    if (shape->origin != ZM_ORIGIN_REDUCTION || zm_reducer_gives_index(node->reduce.reducer))
        return 0;
    const zm_axis_set depths = zm_reduced_depths(shape);
    const int64_t results = zm_count_all(shape->extents);
    const int64_t each = zm_count_all(zm_extents_of(e, node->operands[0])) / results;
    // Rows that follow each other in memory would have to be shuffled apart.
    const bool interleaves = zm_has(depths, 0) && e->nodes[node->operands[0]].is_flat;
    return results > 1 && each <= (interleaves ? ZM_SHORT_AXIS : ZM_SHORT_REDUCTION) ? depths : 0;
}

static zm_status unroll_short_axes(const zm_expansion *e, int32_t n) {
    const zm_node *node = &e->kernel->nodes[n];
    const zm_shape *shape = &e->shapes->nodes[n];
    zm_expanded_node *own = &e->nodes[n];
    for (int k = 0; k < count_sources(node, shape); k++)
        own->unrolled |= e->nodes[node->operands[k]].unrolled;
    const zm_axis_set depths = short_depths(e, n);
    if (!depths || e->kernel->n_nodes > ZM_MOST_UNROLLED_NODES ||
        zm_count_axes(own->unrolled | depths) > ZM_MOST_UNROLLED_AXES)
        return ZM_OK;
    own->unrolled |= depths;
    if (shape->origin == ZM_ORIGIN_REDUCTION)
        return zm_unroll(&own->reduced_seams, zm_extents_of(e, node->operands[0]), depths,
                         e->arena);
    if (zm_count_pieces(shape->extents, own->seams, ZM_ALL_DEPTHS) > ZM_MOST_PIECES / ZM_SHORT_AXIS)
        return ZM_OK;
    return zm_unroll(&own->seams, shape->extents, depths, e->arena);
}

/// Where pieces would multiply past the limit, the operands that bring them are stored.
static zm_status survey_node(zm_expansion *e, int32_t n) {
    const zm_node *node = &e->kernel->nodes[n];
    const zm_shape *shape = &e->shapes->nodes[n];
    zm_expanded_node *own = &e->nodes[n];
    const int n_sources = count_sources(node, shape);
    for (int k = 0; k < n_sources; k++)
        e->nodes[node->operands[k]].is_stored |= has_many_pieces(e, node->operands[k]);
    ZM_TRY(zm_find_seams(&own->seams, e, n));
    if (has_many_pieces(e, n)) {
        for (int k = 0; k < n_sources; k++)
            e->nodes[node->operands[k]].is_stored |= e->nodes[node->operands[k]].seams.count > 0;
        ZM_TRY(zm_find_seams(&own->seams, e, n));
    }
    if (shape->origin == ZM_ORIGIN_REDUCTION)
        own->reduced_seams = zm_seams_of(e, node->operands[0]);
    ZM_TRY(unroll_short_axes(e, n));
    own->is_flat = is_flat(e, node, shape);
    own->cost = cost_of(e, node, shape);
    // In a series of stencils, each step would shift all cuts of those before it several ways.
    const int64_t pieces = zm_count_pieces(shape->extents, own->seams, ZM_ALL_DEPTHS);
    own->is_stored = pieces > 1 && own->n_views > 1 &&
                     (double)pieces * own->n_views * own->cost > 2 * ZM_TEMPORARY_COST;
    return ZM_OK;
}

static bool has_short_axis(const zm_expansion *e) {
    for (const zm_tensor *input = e->tensors; input < e->tensors + e->kernel->n_inputs; input++)
        for (int axis = 0; axis < input->rank; axis++)
            if (input->shape[axis] > 1 && input->shape[axis] <= ZM_SHORT_REDUCTION)
                return true;
    return false;
}

zm_status zm_survey(zm_expansion *e) {
    if (!e->kernel->uses_forms && !has_short_axis(e))
        return ZM_OK;
    for (int32_t n = 0; n < e->kernel->n_nodes; n++)
        if (e->shapes->nodes[n].origin == ZM_ORIGIN_MAPPING)
            e->nodes[e->kernel->nodes[n].operands[0]].n_views++;
    for (int32_t n = 0; n < e->kernel->n_nodes; n++)
        if (zm_count_all(zm_extents_of(e, n)) > 0)
            ZM_TRY(survey_node(e, n));
    return ZM_OK;
}
