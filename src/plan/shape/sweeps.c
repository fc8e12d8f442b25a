#include "plan/shape/sweeps.h"

#include "core/dtype.h"
#include "core/error.h"
#include "plan/tuning.h"

static int depth_of(const zm_shape *shape) { return shape->extents->rank - 1 - shape->sweep.axis; }

static bool is_dense(const zm_tensor *tensor, const zm_extents *extents) {
    for (int axis = 0; axis < extents->rank; axis++)
        if (extents->along[axis] > 1 &&
            tensor->strides[axis] != zm_row_major_stride(extents, extents->rank - 1 - axis))
            return false;
    return true;
}

bool zm_claim_output(const zm_expansion *e, int output) {
    const zm_node *masked = zm_masked_node(e->kernel, output);
    // Even rows of no elements must be counted for `x[mask]`.
    const bool is_empty = zm_count_all(e->shapes->outputs[output]) == 0;
    const int32_t n =
        masked && is_empty ? (int32_t)(masked - e->kernel->nodes) : e->kernel->outputs[output].node;
    const int tensor = e->kernel->n_inputs + output;
    zm_expanded_node *own = &e->nodes[n];
    if (!zm_sweeps_into_tensor(e, n) || own->is_output)
        return false;
    own->is_output = is_empty ? masked != NULL : is_dense(&e->tensors[tensor], zm_extents_of(e, n));
    own->tensor = tensor;
    return own->is_output;
}

/// The piece of the values that is swept. It has a loop along that axis even for one position.
static zm_piece swept_piece(const zm_shape *shape) {
    const bool is_empty = zm_count_all(shape->extents) == 0;
    zm_piece piece = {0};
    for (int depth = 0; depth < shape->extents->rank; depth++) {
        const int64_t extent = zm_extent_at(shape->extents, depth);
        if (depth == depth_of(shape))
            piece.loops[piece.n_loops++] = (zm_piece_loop){depth, 1, shape->sweep.length};
        else if (extent > 1 && !is_empty)
            piece.loops[piece.n_loops++] = (zm_piece_loop){depth, 1, extent};
    }
    return piece;
}

/// The axes of a map that move along `depth`.
static zm_axis_set axes_at(const zm_index_map *map, int depth) {
    zm_axis_set axes = 0;
    for (zm_axis_set rest = map->axes; rest; rest &= rest - 1)
        if (map->depth[zm_first_axis(rest)] == depth)
            axes |= zm_only(zm_first_axis(rest));
    return axes;
}

static zm_sweep *start_sweep(const zm_expansion *e, const zm_use *use) {
    const zm_node *node = &e->kernel->nodes[use->node];
    const int depth = depth_of(&e->shapes->nodes[use->node]);
    use->region->sweep = (zm_sweep){.node = node,
                                    .axes = use->map->axes,
                                    .axis = zm_first_axis(axes_at(use->map, depth)),
                                    .n_feeds = node->form->n_values,
                                    .result.tensor = ZM_NO_TENSOR};
    return &use->region->sweep;
}

static void set_result(zm_sweep *sweep, const zm_expansion *e, const zm_use *use) {
    const zm_shape *shape = &e->shapes->nodes[use->node];
    sweep->result.tensor = e->nodes[use->node].tensor;
    for (zm_axis_set axes = sweep->axes; axes; axes &= axes - 1)
        sweep->result.strides[zm_first_axis(axes)] =
            zm_row_major_stride(shape->extents, use->map->depth[zm_first_axis(axes)]);
    if (zm_count_all(shape->extents) > 0)
        sweep->length = shape->extents->along[shape->sweep.axis];
}

zm_status zm_root_sweep(zm_expansion *e, int32_t node) {
    const zm_node *form = &e->kernel->nodes[node];
    const zm_shape *shape = &e->shapes->nodes[node];
    zm_region_draft *region = zm_add_region(e);
    zm_root *root = ZM_NEW(e->arena, zm_root, 1);
    zm_use *feeds = ZM_NEW(e->arena, zm_use, ZM_FEED_END);
    zm_index_map *maps = ZM_NEW(e->arena, zm_index_map, ZM_FEED_END + 1);
    if (!region || !root || !feeds || !maps)
        return zm_out_of_memory();
    zm_index_map *whole = &maps[ZM_FEED_END];
    const zm_piece piece = swept_piece(shape);
    zm_axes axes;
    zm_place_piece(&axes, whole, &region->table, &piece, true);
    root->use = (zm_use){.region = region, .map = whole, .node = node, .operands = feeds};
    e->nodes[node].roots = root;
    zm_sweep *sweep = start_sweep(e, &root->use);
    set_result(sweep, e, &root->use);

    maps[ZM_FEED_VALUES] = *whole;
    zm_add_movement(&maps[ZM_FEED_LABELS], sweep->axis, 0, 1);
    for (int feed = 0; feed < sweep->n_feeds; feed++) {
        // With nothing to write, the mask stands in for the values.
        const zm_feed source = sweep->length ? (zm_feed)feed : ZM_FEED_LABELS;
        const int32_t operand = form->operands[zm_operand_for(form->form, source)];
        maps[feed] = zm_map_to_operand(&maps[source], zm_extents_of(e, operand));
        feeds[root->use.n_operands++] =
            (zm_use){.region = region, .map = &maps[feed], .node = operand};
    }
    return ZM_OK;
}

bool zm_place_scan(const zm_expansion *e, const zm_use *use) {
    const int depth = depth_of(&e->shapes->nodes[use->node]);
    const zm_axis_set along = axes_at(use->map, depth);
    const bool is_alone = e->nodes[use->node].is_stored || !e->nodes[use->node].uses->next;
    if (!is_alone || use->region->sweep.node || zm_count_axes(along) != 1 ||
        use->map->step[zm_first_axis(along)] != 1 || use->map->start[depth] != 0)
        return false;
    start_sweep(e, use);
    return true;
}

/// A filter's mask is repeated along short rows, which can then be kept element by element.
static zm_axis_set axes_of_feed(const zm_sweep *sweep, zm_feed feed) {
    if (feed != ZM_FEED_LABELS)
        return feed == ZM_FEED_VALUES && !sweep->counts ? sweep->axes : 0;
    const bool repeats = sweep->node->form->kind != ZM_FORM_GROUPS &&
                         sweep->result.strides[sweep->axis] <= ZM_FILTERED_ROW;
    return repeats ? sweep->axes & -zm_only(sweep->axis) : zm_only(sweep->axis);
}

static bool only_counts(const zm_expansion *e, const zm_use *use) {
    const zm_sweep *sweep = &use->region->sweep;
    const zm_node *node = sweep->node;
    return !e->arena->failed && node->form->kind == ZM_FORM_GROUPS &&
           node->form->reducer == ZM_REDUCE_SUM && !zm_is_float(node->lanes) &&
           sweep->axes == zm_only(sweep->axis) &&
           !use->region->node_axes[zm_used_value(&use->operands[ZM_FEED_VALUES])].varies;
}

int32_t zm_add_feeds(const zm_expansion *e, const zm_use *use) {
    zm_region_draft *region = use->region;
    zm_sweep *sweep = &region->sweep;
    sweep->counts = only_counts(e, use);
    for (int feed = 0; feed < sweep->n_feeds; feed++) {
        const int32_t operand = zm_used_value(&use->operands[feed]);
        const zm_dtype dtype = e->kernel->nodes[use->operands[feed].node].dtype;
        sweep->feeds[feed] =
            zm_add_node(region, (zm_node){ZM_NODE_FORM, dtype, dtype, 1, .operands = &operand});
        if (!e->arena->failed)
            region->node_axes[sweep->feeds[feed]].varies = axes_of_feed(sweep, (zm_feed)feed);
    }
    return sweep->feeds[ZM_FEED_VALUES];
}
