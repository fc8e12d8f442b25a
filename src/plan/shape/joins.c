// The shapes of forms whose axes have several segments.
#include <inttypes.h>

#include "plan/shape/view_draft.h"

/// How many times a pad may go over its axis on one side. Each time is a segment.
enum { MAX_PAD_REPEATS = 32 };

/// Checks that the values of a join have one shape, but along the axis `free`, which may be -1.
static zm_status check_alike(const zm_inference *in, const zm_node *node, int free) {
    const zm_extents *first = zm_operand_extents(in, node, 0);
    for (int k = 1; k < node->n_operands; k++) {
        const zm_extents *other = zm_operand_extents(in, node, k);
        bool alike = other->rank == first->rank;
        for (int axis = 0; alike && axis < first->rank; axis++)
            alike = axis == free || other->along[axis] == first->along[axis];
        if (!alike && free < 0)
            return zm_fail(ZM_ERROR_SHAPE, "the shapes %s and %s differ: use broadcast_to",
                           ZM_SHAPE_TEXT(first), ZM_SHAPE_TEXT(other));
        if (!alike)
            return zm_fail(ZM_ERROR_SHAPE, "the shapes %s and %s may differ only along axis %d",
                           ZM_SHAPE_TEXT(first), ZM_SHAPE_TEXT(other), free);
    }
    return ZM_OK;
}

zm_status zm_infer_concatenate(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *first = zm_operand_extents(in, node, 0);
    int joined = 0;
    if (first->rank == 0)
        return zm_fail(ZM_ERROR_SHAPE, "the shape [] has no axis to join along: give it one with "
                                       "x[None], or use stack");
    ZM_TRY(zm_resolve_axis(&joined, node->form->axes.axis[0], first));
    ZM_TRY(check_alike(in, node, joined));
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < first->rank; axis++) {
        zm_add_plain_axis(&draft, axis, first->along[axis]);
        for (int k = 1; axis == joined && k < node->n_operands; k++)
            zm_add_segment(&draft,
                           (zm_segment){zm_operand_extents(in, node, k)->along[axis], 0, 1, k});
    }
    return zm_finish_view(out, &draft);
}

zm_status zm_infer_stack(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *first = zm_operand_extents(in, node, 0);
    const int written = node->form->axes.axis[0], rank = first->rank + 1;
    if (written < -rank || written >= rank)
        return zm_fail(ZM_ERROR_SHAPE, "axis %d is out of range for a stack of the shape %s",
                       written, ZM_SHAPE_TEXT(first));
    ZM_TRY(check_alike(in, node, -1));
    const int added = written < 0 ? written + rank : written;
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < rank; axis++) {
        const int source = axis == added ? -1 : axis - (axis > added);
        zm_add_plain_axis(&draft, source, source < 0 ? 1 : first->along[source]);
        for (int k = 1; source < 0 && k < node->n_operands; k++)
            zm_add_segment(&draft, (zm_segment){1, .operand = k});
    }
    return zm_finish_view(out, &draft);
}

/// The remainder from 0 up to `period`, which is positive.
static int64_t modulo(zm_exact value, int64_t period) {
    return (int64_t)((value % period + period) % period);
}

zm_status zm_infer_roll(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_integers shifts;
    ZM_TRY(zm_read_integers(&shifts, in, node));
    zm_exact total[ZM_MAX_RANK] = {0};
    for (int k = 0; k < shifts.count; k++) {
        int axis = 0;
        ZM_TRY(zm_resolve_axis(&axis, node->form->axes.axis[k], x));
        total[axis] += shifts.at[k];
    }
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < x->rank; axis++) {
        const int64_t extent = x->along[axis], shift = extent ? modulo(total[axis], extent) : 0;
        zm_open_axis(&draft, axis);
        zm_add_segment(&draft, (zm_segment){shift, extent - shift, .step = 1});
        zm_add_segment(&draft, (zm_segment){extent - shift, 0, .step = 1});
    }
    return zm_finish_view(out, &draft);
}

/// Adds `width` positions from `position` on, of an axis that goes on for ever in both directions:
/// by wrapping, or by reflection at its ends. Its `extent` is at least 2.
static void add_repeats(zm_view_draft *draft, zm_pad_mode mode, int64_t extent, zm_exact position,
                        int64_t width) {
    const int64_t run = mode == ZM_PAD_WRAP ? extent : extent - 1;
    while (width > 0) {
        const int64_t offset = modulo(position, run);
        const bool backward = mode == ZM_PAD_REFLECT && (position - offset) / run % 2 != 0;
        const int64_t length = run - offset < width ? run - offset : width;
        zm_add_segment(draft, (zm_segment){length, backward ? run - offset : offset,
                                           .step = backward ? -1 : 1});
        position += length;
        width -= length;
    }
}

/// Adds what lies before an axis of `x`, for `side` 0, or after it, for 1.
static zm_status add_margin(zm_view_draft *draft, const zm_array_form *form, const zm_extents *x,
                            int axis, int side, int64_t width) {
    const int64_t extent = x->along[axis];
    const char *mode = zm_pad_mode_names[form->mode];
    if (width < 0)
        return zm_fail(ZM_ERROR_SHAPE, "the width %" PRId64 " is negative: crop with a slice",
                       width);
    if (form->mode == ZM_PAD_CONSTANT) {
        const int constant = form->n_values > 2 ? 1 + 2 * axis + side : 1;
        zm_add_segment(draft, (zm_segment){width, .operand = constant});
    } else if (extent == 0 && width > 0) {
        return zm_fail(ZM_ERROR_SHAPE, "axis %d of the shape %s has no element for the mode \"%s\"",
                       axis, ZM_SHAPE_TEXT(x), mode);
    } else if (form->mode == ZM_PAD_EDGE || extent <= 1) {
        zm_add_segment(draft, (zm_segment){width, .start = side ? extent - 1 : 0});
    } else if (width > (zm_exact)MAX_PAD_REPEATS * extent) {
        return zm_fail(ZM_ERROR_LIMIT,
                       "a width of %" PRId64
                       " on axis %d of the shape %s is past the limit for the "
                       "mode \"%s\", %d times the axis's length",
                       width, axis, ZM_SHAPE_TEXT(x), mode, MAX_PAD_REPEATS);
    } else {
        add_repeats(draft, form->mode, extent, side ? extent : -width, width);
    }
    return ZM_OK;
}

zm_status zm_infer_pad(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *x = zm_operand_extents(in, node, 0);
    zm_integers widths;
    ZM_TRY(zm_read_integers(&widths, in, node));
    if (widths.count != 2 && widths.count != 2 * x->rank)
        return zm_fail(ZM_ERROR_SHAPE, "the shape %s takes one pair or one for each axis, not %d",
                       ZM_SHAPE_TEXT(x), widths.count / 2);
    for (int k = 1; k < node->form->n_values; k++)
        if (zm_count_all(zm_operand_extents(in, node, k)) != 1)
            return zm_fail(ZM_ERROR_SHAPE, "a constant must be one element, not of the shape %s",
                           ZM_SHAPE_TEXT(zm_operand_extents(in, node, k)));
    zm_view_draft draft = {.in = in};
    for (int axis = 0; axis < x->rank; axis++) {
        const int64_t *pair = &widths.at[widths.count == 2 ? 0 : 2 * axis];
        zm_open_axis(&draft, axis);
        ZM_TRY(add_margin(&draft, node->form, x, axis, 0, pair[0]));
        zm_add_segment(&draft, (zm_segment){x->along[axis], .step = 1});
        ZM_TRY(add_margin(&draft, node->form, x, axis, 1, pair[1]));
    }
    return zm_finish_view(out, &draft);
}
