// The shapes of slices and of basic indexing.
#include <inttypes.h>

#include "plan/shape/view_draft.h"

/// Python's rule: a negative bound counts from the end, and one out of range is clamped.
static int64_t clamp_bound(int64_t bound, int64_t extent, int64_t step) {
    const int64_t least = step > 0 ? 0 : -1, most = extent + least;
    if (bound < 0)
        bound += extent;
    if (bound < least)
        return least;
    return bound > most ? most : bound;
}

/// Adds the axis that a slice leaves of `source`, and moves `integers` past those of the slice.
static zm_status add_slice(zm_view_draft *draft, const zm_form_subscript *slice,
                           const int64_t **integers, int source, int64_t extent) {
    const int64_t *given = *integers;
    *integers += slice->has_start + slice->has_stop + slice->has_step;
    const int64_t step = slice->has_step ? given[slice->has_start + slice->has_stop] : 1;
    if (step == 0)
        return zm_fail(ZM_ERROR_SHAPE, "the step of a slice is 0");
    const int64_t near = step > 0 ? INT64_MIN : INT64_MAX, far = step > 0 ? INT64_MAX : INT64_MIN;
    const int64_t start = clamp_bound(slice->has_start ? given[0] : near, extent, step);
    const int64_t stop = clamp_bound(slice->has_stop ? given[slice->has_start] : far, extent, step);
    const int64_t length = (int64_t)zm_count_steps(start, stop, step);
    zm_open_axis(draft, source);
    // A step that is never taken may be too large to multiply by a stride.
    zm_add_segment(draft, (zm_segment){length, start, .step = length > 1 ? step : 1});
    return ZM_OK;
}

static zm_status pick_position(zm_view_draft *draft, int64_t index, int source,
                               const zm_extents *x) {
    const int64_t extent = x->along[source];
    if (index < -extent || index >= extent)
        return zm_fail(ZM_ERROR_SHAPE, "%" PRId64 " is out of range for axis %d of the shape %s",
                       index, source, ZM_SHAPE_TEXT(x));
    draft->mapping.start[source] = index < 0 ? index + extent : index;
    return ZM_OK;
}

/// Adds the axes of `x` from `*source` up to `end` as they are.
static void pass_axes(zm_view_draft *draft, const zm_extents *x, int *source, int end) {
    for (; *source < end; ++*source)
        zm_add_plain_axis(draft, *source, x->along[*source]);
}

zm_status zm_infer_index(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_array_form *form = node->form;
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_integers integers;
    ZM_TRY(zm_read_integers(&integers, in, node));
    int taken = 0;
    for (int k = 0; k < form->n_subscripts; k++)
        taken += form->subscripts[k].kind == ZM_SUBSCRIPT_SLICE ||
                 form->subscripts[k].kind == ZM_SUBSCRIPT_AT;
    if (taken > x->rank)
        return zm_fail(ZM_ERROR_SHAPE, "the shape %s has too few axes for %d %s", ZM_SHAPE_TEXT(x),
                       taken, taken == 1 ? "index" : "indices");

    zm_view_draft draft = {.in = in};
    const int64_t *next = integers.at;
    int source = 0;
    for (int k = 0; k < form->n_subscripts; k++) {
        const zm_form_subscript *subscript = &form->subscripts[k];
        switch ((zm_subscript_kind)subscript->kind) {
        case ZM_SUBSCRIPT_SLICE:
            ZM_TRY(add_slice(&draft, subscript, &next, source, x->along[source]));
            source++;
            break;
        case ZM_SUBSCRIPT_AT: ZM_TRY(pick_position(&draft, *next++, source++, x)); break;
        case ZM_SUBSCRIPT_NEW_AXIS: zm_add_plain_axis(&draft, -1, 1); break;
        case ZM_SUBSCRIPT_ELLIPSIS: pass_axes(&draft, x, &source, source + x->rank - taken); break;
        }
    }
    pass_axes(&draft, x, &source, x->rank);
    return zm_finish_view(out, &draft);
}

zm_status zm_infer_slice(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_integers integers;
    int axis = 0, source = 0;
    ZM_TRY(zm_read_integers(&integers, in, node));
    ZM_TRY(zm_resolve_axis(&axis, node->form->axes.axis[0], x));
    zm_view_draft draft = {.in = in};
    const int64_t *next = integers.at;
    pass_axes(&draft, x, &source, axis);
    ZM_TRY(add_slice(&draft, node->form->subscripts, &next, source++, x->along[axis]));
    pass_axes(&draft, x, &source, x->rank);
    return zm_finish_view(out, &draft);
}
