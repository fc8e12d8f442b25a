// The shapes of scans, groups and filters.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "plan/shape/inference.h"

static const zm_extents *extents_of(const zm_inference *in, const zm_node *node, zm_feed feed) {
    return zm_operand_extents(in, node, zm_operand_for(node->form, feed));
}

zm_status zm_infer_scan(zm_shape *out, const zm_inference *in, const zm_node *node) {
    out->extents = extents_of(in, node, ZM_FEED_VALUES);
    ZM_TRY(zm_resolve_axis(&out->sweep.axis, node->form->axes.axis[0], out->extents));
    out->sweep.length = out->extents->along[out->sweep.axis];
    out->origin = out->sweep.length > 1 ? ZM_ORIGIN_SWEEP : ZM_ORIGIN_BROADCAST;
    return ZM_OK;
}

static zm_lane identity_of(zm_reducer reducer, zm_dtype lanes) {
    zm_lane lane = {0};
    // A cast from a float saturates.
    if (reducer != ZM_REDUCE_SUM)
        zm_element_store(&lane, lanes,
                         zm_scalar_float(reducer == ZM_REDUCE_MIN ? INFINITY : -INFINITY));
    return lane;
}

/// Sets the extents to those of the values, but for the form's integer, if it has one, along the
/// axis that is swept.
static zm_status resize_axis(zm_shape *out, const zm_inference *in, const zm_node *node,
                             const char *role) {
    zm_extents extents = *extents_of(in, node, ZM_FEED_VALUES);
    zm_integers integers;
    ZM_TRY(zm_read_integers(&integers, in, node));
    if (integers.count > 0 && integers.at[0] < 0)
        return zm_fail(ZM_ERROR_SHAPE, "%s is %" PRId64 ", but cannot be negative", role,
                       integers.at[0]);
    if (integers.count > 0)
        extents.along[out->sweep.axis] = integers.at[0];
    return zm_set_extents(out, in, &extents);
}

zm_status zm_infer_groups(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = extents_of(in, node, ZM_FEED_VALUES);
    const zm_extents *ids = extents_of(in, node, ZM_FEED_LABELS);
    if (ids->rank != 1)
        return zm_fail(ZM_ERROR_SHAPE,
                       "the ids must have one axis, not the shape %s: write reshape(ids, -1)",
                       ZM_SHAPE_TEXT(ids));
    if (x->rank == 0 || x->along[0] != ids->along[0])
        return zm_fail(ZM_ERROR_SHAPE,
                       "the %" PRId64 " ids must label the first axis of the shape %s",
                       ids->along[0], ZM_SHAPE_TEXT(x));
    *out = (zm_shape){ZM_ORIGIN_SWEEP, .sweep = {0, ids->along[0]}};
    ZM_TRY(resize_axis(out, in, node, "the number of groups"));
    if (ids->along[0] == 0)
        *out = (zm_shape){ZM_ORIGIN_KNOWN, out->extents,
                          .value = identity_of(node->form->reducer, node->lanes)};
    return ZM_OK;
}

static bool starts_with(const zm_extents *whole, const zm_extents *start) {
    return start->rank <= whole->rank &&
           memcmp(whole->along, start->along, (size_t)start->rank * sizeof *start->along) == 0;
}

/// With no axis, the models are the values and the mask as they were before they were flattened.
static zm_status check_flattened(const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, node->form->n_values);
    const zm_extents *mask = zm_operand_extents(in, node, node->form->n_values + 1);
    if (mask->rank == 1 || (mask->rank == x->rank && starts_with(x, mask)))
        return ZM_OK;
    return zm_fail(ZM_ERROR_SHAPE, "the mask must have one axis or the shape %s, not the shape %s",
                   ZM_SHAPE_TEXT(x), ZM_SHAPE_TEXT(mask));
}

zm_status zm_infer_filter(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = extents_of(in, node, ZM_FEED_VALUES);
    const zm_extents *mask = extents_of(in, node, ZM_FEED_LABELS);
    ZM_TRY(zm_resolve_axis(&out->sweep.axis, node->form->axes.axis[0], x));
    if (node->form->n_models > 0)
        ZM_TRY(check_flattened(in, node));
    if (mask->rank != 1 || mask->along[0] > x->along[out->sweep.axis])
        return zm_fail(ZM_ERROR_SHAPE,
                       "the mask must have one axis, no longer than axis %d of the shape %s, not "
                       "the shape %s",
                       out->sweep.axis, ZM_SHAPE_TEXT(x), ZM_SHAPE_TEXT(mask));
    if (node->form->kind == ZM_FORM_COMPRESS &&
        zm_count_all(extents_of(in, node, ZM_FEED_FILL)) != 1)
        return zm_fail(ZM_ERROR_SHAPE, "the fill must have one element, not the shape %s",
                       ZM_SHAPE_TEXT(extents_of(in, node, ZM_FEED_FILL)));
    out->sweep.length = mask->along[0];
    out->origin = out->sweep.length > 0 ? ZM_ORIGIN_SWEEP : ZM_ORIGIN_BROADCAST;
    return resize_axis(out, in, node, "the size");
}

zm_status zm_infer_rows(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    const zm_extents *mask = zm_operand_extents(in, node, 1);
    if (!starts_with(x, mask))
        return zm_fail(ZM_ERROR_SHAPE, "a mask of the shape %s does not fit the first axes of %s",
                       ZM_SHAPE_TEXT(mask), ZM_SHAPE_TEXT(x));
    zm_extents rows = {1 + x->rank - mask->rank, {zm_count_all(mask)}};
    if (rows.rank > ZM_MAX_RANK)
        return zm_fail(ZM_ERROR_LIMIT, "the result has more axes than the limit on rank, %d",
                       ZM_MAX_RANK);
    for (int axis = 1; axis < rows.rank; axis++)
        rows.along[axis] = x->along[mask->rank + axis - 1];
    out->origin = ZM_ORIGIN_RESHAPE;
    return zm_set_extents(out, in, &rows);
}
