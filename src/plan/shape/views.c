// The shapes of forms that lay the elements of one value out anew.
#include <inttypes.h>
#include <string.h>

#include "plan/shape/view_draft.h"
#include "tensor/check.h"

/// The shape that a RESHAPE or a BROADCAST asks for, which is not checked yet.
static zm_status read_shape(zm_extents *out, const zm_inference *in, const zm_node *node) {
    if (node->form->n_models > 0) {
        *out = *zm_operand_extents(in, node, 1);
        return ZM_OK;
    }
    zm_integers lengths;
    ZM_TRY(zm_read_integers(&lengths, in, node));
    *out = (zm_extents){.rank = lengths.count};
    memcpy(out->along, lengths.at, (size_t)lengths.count * sizeof *lengths.at);
    return ZM_OK;
}

zm_status zm_infer_reshape(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_extents asked;
    ZM_TRY(read_shape(&asked, in, node));
    zm_extents extents = asked;
    int64_t *rest = NULL;
    for (int axis = 0; axis < extents.rank; axis++) {
        if (extents.along[axis] >= 0)
            continue;
        if (rest || extents.along[axis] != -1)
            return zm_fail(ZM_ERROR_SHAPE,
                           "%s is no shape: one length may be -1, and no other "
                           "negative",
                           ZM_SHAPE_TEXT(&asked));
        rest = &extents.along[axis];
        *rest = 1;
    }
    ZM_TRY(zm_check_shape(extents.rank, extents.along));
    const int64_t count = zm_count_all(x), given = zm_count_all(&extents);
    if (rest && given == 0)
        return zm_fail(ZM_ERROR_SHAPE, "in %s, the -1 beside a 0 could stand for any length",
                       ZM_SHAPE_TEXT(&asked));
    if (rest ? count % given != 0 : count != given)
        return zm_fail(ZM_ERROR_SHAPE, "the %" PRId64 " elements of the shape %s do not fill %s",
                       count, ZM_SHAPE_TEXT(x), ZM_SHAPE_TEXT(&asked));
    if (rest)
        *rest = count / given;
    out->origin = ZM_ORIGIN_RESHAPE;
    return zm_set_extents(out, in, &extents);
}

zm_status zm_infer_broadcast(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_extents extents;
    ZM_TRY(read_shape(&extents, in, node));
    const int padding = extents.rank - x->rank;
    bool fits = padding >= 0;
    for (int own = 0; fits && own < x->rank; own++)
        fits = x->along[own] == 1 || x->along[own] == extents.along[own + padding];
    if (!fits)
        return zm_fail(ZM_ERROR_SHAPE, "the shape %s does not broadcast to %s", ZM_SHAPE_TEXT(x),
                       ZM_SHAPE_TEXT(&extents));
    out->origin = ZM_ORIGIN_BROADCAST;
    return zm_set_extents(out, in, &extents);
}

zm_status zm_infer_border(zm_shape *out, const zm_inference *in, const zm_node *node) {
    out->origin = ZM_ORIGIN_BROADCAST;
    out->extents = zm_operand_extents(in, node, 0);
    if (out->extents->rank > 0)
        return ZM_OK;
    zm_extents extents = *zm_operand_extents(in, node, 1);
    int axis = 0;
    ZM_TRY(zm_resolve_axis(&axis, node->form->axes.axis[0], &extents));
    extents.along[axis] = 1;
    return zm_set_extents(out, in, &extents);
}

zm_status zm_infer_transpose(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    const zm_axes *order = &node->form->axes;
    uint32_t named = 0;
    ZM_TRY(zm_resolve_axes(&named, order, x));
    if (order->count != 0 && order->count != x->rank)
        return zm_fail(ZM_ERROR_SHAPE, "the order must name all %d axes of the shape %s, not %d",
                       x->rank, ZM_SHAPE_TEXT(x), order->count);
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < x->rank; axis++) {
        const int source =
            order->count ? (order->axis[axis] + x->rank) % x->rank : x->rank - 1 - axis;
        zm_add_plain_axis(&draft, source, x->along[source]);
    }
    return zm_finish_view(out, &draft);
}

zm_status zm_infer_squeeze(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    uint32_t named = 0;
    ZM_TRY(zm_resolve_axes(&named, &node->form->axes, x));
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < x->rank; axis++) {
        const bool is_named = named >> axis & 1;
        if (is_named && x->along[axis] == 1)
            continue;
        if (is_named && node->form->axes.count > 0)
            return zm_fail(ZM_ERROR_SHAPE, "axis %d of the shape %s does not have length 1", axis,
                           ZM_SHAPE_TEXT(x));
        zm_add_plain_axis(&draft, axis, x->along[axis]);
    }
    return zm_finish_view(out, &draft);
}

zm_status zm_infer_windows(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    const zm_axes *axes = &node->form->axes;
    zm_integers lengths;
    ZM_TRY(zm_read_integers(&lengths, in, node));
    if (axes->count == 0 && lengths.count != x->rank)
        return zm_fail(ZM_ERROR_SHAPE,
                       "the shape %s needs a window of %d lengths, not %d: or name the axes, as "
                       "in axis=-1",
                       ZM_SHAPE_TEXT(x), x->rank, lengths.count);
    zm_extents places = *x; // at which a window can start
    int sources[ZM_MAX_RANK];
    for (int k = 0; k < lengths.count; k++) {
        ZM_TRY(zm_resolve_axis(&sources[k], axes->count ? axes->axis[k] : k, x));
        int64_t *room = &places.along[sources[k]];
        if (lengths.at[k] < 0 || lengths.at[k] > *room ||
            __builtin_sub_overflow(*room, lengths.at[k] - 1, room))
            return zm_fail(ZM_ERROR_SHAPE,
                           "a window of %" PRId64 " does not fit axis %d of the shape %s",
                           lengths.at[k], sources[k], ZM_SHAPE_TEXT(x));
    }
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < x->rank; axis++)
        zm_add_plain_axis(&draft, axis, places.along[axis]);
    for (int k = 0; k < lengths.count; k++)
        zm_add_plain_axis(&draft, sources[k], lengths.at[k]);
    return zm_finish_view(out, &draft);
}
