// The shapes of gathers: `x[i, j]`, `take` and `take_along_axis`.
#include "plan/shape/inference.h"

static zm_status finish(zm_shape *out, const zm_inference *in, const zm_extents *extents,
                        const zm_gathering *gathering, const zm_extents *table) {
    ZM_TRY(zm_set_extents(out, in, extents));
    if (zm_count_all(table) == 0 && zm_count_all(extents) > 0)
        return zm_fail(ZM_ERROR_SHAPE, "there is nothing to take from the empty shape %s",
                       ZM_SHAPE_TEXT(table));
    out->origin = ZM_ORIGIN_GATHER;
    out->gathering = zm_arena_copy(in->arena, gathering, 1, sizeof *gathering);
    return out->gathering ? ZM_OK : zm_out_of_memory();
}

zm_status zm_infer_take(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *table = zm_operand_extents(in, node, 0);
    zm_gathering gathering = {0};
    uint32_t indexed = 0;
    ZM_TRY(zm_resolve_axes(&indexed, &node->form->axes, table));
    for (int k = 0; k < node->form->axes.count; k++)
        ZM_TRY(zm_resolve_axis(&gathering.indexed[k], node->form->axes.axis[k], table));
    zm_shape indices = {.extents = zm_operand_extents(in, node, 1)};
    for (int k = 2; k < node->n_operands; k++)
        ZM_TRY(zm_broadcast_extents(&indices, in, zm_operand_extents(in, node, k)));
    const int n_plain = table->rank - node->form->axes.count;
    if (n_plain + indices.extents->rank > ZM_MAX_RANK)
        return zm_fail(ZM_ERROR_LIMIT, "the result has more axes than the limit of %d",
                       ZM_MAX_RANK);

    const int first = node->form->kind == ZM_FORM_TAKE_APART ? 0 : gathering.indexed[0];
    gathering.index_depth = n_plain - first;
    zm_extents extents = {0};
    for (int source = 0; source < table->rank; source++) {
        for (int k = 0; source == first && k < indices.extents->rank; k++) {
            gathering.sources[extents.rank] = -1;
            extents.along[extents.rank++] = indices.extents->along[k];
        }
        if (!(indexed >> source & 1)) {
            gathering.sources[extents.rank] = source;
            extents.along[extents.rank++] = table->along[source];
        }
    }
    return finish(out, in, &extents, &gathering, table);
}

zm_status zm_infer_take_along(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *table = zm_operand_extents(in, node, 0);
    const zm_extents *indices = zm_operand_extents(in, node, 1);
    zm_gathering gathering = {0};
    ZM_TRY(zm_resolve_axis(gathering.indexed, node->form->axes.axis[0], table));
    if (indices->rank != table->rank)
        return zm_fail(ZM_ERROR_SHAPE,
                       "the indices %s need as many axes as the shape %s: add one as in k[:, None]",
                       ZM_SHAPE_TEXT(indices), ZM_SHAPE_TEXT(table));
    zm_extents extents = *indices;
    for (int axis = 0; axis < table->rank; axis++) {
        const bool is_plain = axis != gathering.indexed[0] && table->along[axis] != 1;
        gathering.sources[axis] = is_plain ? axis : -1;
        if (is_plain && indices->along[axis] != 1 && indices->along[axis] != table->along[axis])
            return zm_fail(ZM_ERROR_SHAPE,
                           "the shape %s and the indices %s do not broadcast along axis %d",
                           ZM_SHAPE_TEXT(table), ZM_SHAPE_TEXT(indices), axis);
        if (is_plain)
            extents.along[axis] = table->along[axis];
    }
    return finish(out, in, &extents, &gathering, table);
}
