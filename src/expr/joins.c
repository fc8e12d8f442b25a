// Forms that take their elements from several places: joins, rolls, differences and pads.
#include "core/element.h"
#include "expr/forms.h"
#include "expr/types.h"

const zm_term *zm_term_join(zm_graph *graph, zm_form_kind kind, zm_terms values, int axis) {
    if (values.count == 0)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%s needs at least one value",
                             graph->site.name);
    zm_form_draft draft = zm_draft_form(graph, kind, NULL, zm_axis(axis));
    for (int k = 0; k < values.count; k++)
        draft.operands[k] = values.at[k];
    draft.n_operands = draft.form.n_values = values.count;
    return zm_term_form(graph, &draft);
}

/// The length to which two lists broadcast, or 0 if they do not.
static int common_count(int a, int b) {
    if (a == 1 || b == 1)
        return a * b;
    return a == b ? a : 0;
}

static const zm_term *roll_along(zm_graph *graph, const zm_term *x, zm_terms shifts, zm_axes axes) {
    const int count = common_count(shifts.count, axes.count);
    if (count == 0)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "roll needs one shift, or one for each axis: it has %d for %d",
                             shifts.count, axes.count);
    if (count > ZM_MAX_RANK)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT, "roll has more shifts than the limit of %d",
                             ZM_MAX_RANK);
    while (axes.count < count)
        axes.axis[axes.count++] = axes.axis[0];
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_ROLL, x, axes);
    for (int k = 0; k < count; k++)
        zm_draft_integer(graph, &draft, shifts.at[k % shifts.count], "a shift");
    return zm_term_form(graph, &draft);
}

const zm_term *zm_term_roll(zm_graph *graph, const zm_term *x, zm_terms shifts, zm_axes axes) {
    if (axes.count > 0)
        return roll_along(graph, x, shifts, axes);
    const zm_term *rolled = roll_along(graph, zm_term_flatten(graph, x), shifts, zm_axis(0));
    return zm_term_reshape(graph, rolled, (zm_term_shape){.model = x});
}

const zm_term *zm_term_diff(zm_graph *graph, const zm_term *x, int n, int axis) {
    if (n < 0)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "diff needs an n of 0 or more, not %d", n);
    if (n == 0)
        return zm_term_subscripted(graph, x, NULL, 0);
    const zm_term_subscript later = {.parts = {zm_term_literal(graph, zm_scalar_int(1))}};
    const zm_term_subscript earlier = {.parts = {NULL, zm_term_literal(graph, zm_scalar_int(-1))}};
    const zm_op op = x->type.dtype == ZM_BOOL ? ZM_OP_NOT_EQUAL : ZM_OP_SUBTRACT;
    for (; n > 0 && graph->status == ZM_OK; n--) {
        const zm_term *pair[2];
        pair[0] = zm_term_slice(graph, x, axis, &later);
        pair[1] = zm_term_slice(graph, x, axis, &earlier);
        x = zm_term_map(graph, op, pair, 2);
    }
    return x;
}

const char *const zm_pad_mode_names[] = {[ZM_PAD_CONSTANT] = "constant",
                                         [ZM_PAD_EDGE] = "edge",
                                         [ZM_PAD_REFLECT] = "reflect",
                                         [ZM_PAD_WRAP] = "wrap",
                                         NULL};

const zm_term *zm_term_filling(zm_graph *graph, const zm_term *x, const zm_term *constant) {
    const zm_dtype dtype = x->type.dtype;
    if (!constant)
        return zm_term_literal(graph, zm_scalar_bool(false));
    if (x->type.strength == ZM_WEAK || (constant->type.dtype == dtype && !constant->least))
        return constant;
    const zm_term *literal = zm_term_is_literal(constant) ? constant : zm_misfit(constant, dtype);
    if (literal && !zm_scalar_fits(literal->value, dtype))
        return zm_graph_fail(
            graph, ZM_ERROR_DTYPE,
            "the constant %.15g does not fit %s: cast the values to a dtype that holds it",
            zm_scalar_to_double(literal->value), zm_dtype_name(dtype));
    if (zm_term_is_literal(constant))
        return zm_is_float(dtype) ? constant
                                  : zm_term_literal(graph, zm_scalar_cast(constant->value, dtype));
    return zm_term_is_length(constant) && !zm_is_float(dtype) ? zm_coerce(graph, constant, dtype)
                                                              : zm_convert(graph, constant, dtype);
}

/// In a corner the constant of the later axis wins, and so does the later operand of a form. So
/// constants that differ are listed for each axis: for all that there could be, if `count` is 1.
static void draft_constants(zm_graph *graph, zm_form_draft *draft, const zm_term_pairs *constants,
                            int count) {
    bool differ = false;
    for (int k = 0; k < 2 * constants->count; k++)
        differ |= constants->at[k / 2][k % 2] != constants->at[0][0];
    const int n_pairs = count == 1 ? ZM_MAX_RANK : count;
    for (int k = 0; k < (differ ? 2 * n_pairs : 1); k++) {
        const zm_term *constant =
            constants->count > 0 ? constants->at[k / 2 % constants->count][k % 2] : NULL;
        draft->operands[draft->n_operands++] = zm_term_filling(graph, draft->operands[0], constant);
    }
    draft->form.n_values = draft->n_operands;
}

const zm_term *zm_term_pad(zm_graph *graph, const zm_term *x, const zm_term_pairs *widths,
                           zm_pad_mode mode, const zm_term_pairs *constants) {
    if ((unsigned)mode > ZM_PAD_WRAP)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%d is not a mode of pad", (int)mode);
    if (mode != ZM_PAD_CONSTANT && constants->count > 0)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "pad takes no constants in the mode \"%s\"",
                             zm_pad_mode_names[mode]);
    const int count = common_count(widths->count, constants->count ? constants->count : 1);
    if (count == 0)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "pad has widths for %d axes, but constants for %d", widths->count,
                             constants->count);
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_PAD, x, zm_all_axes());
    draft.form.mode = mode;
    if (mode == ZM_PAD_CONSTANT)
        draft_constants(graph, &draft, constants, count);
    for (int k = 0; k < 2 * count; k++) {
        const zm_term *width = widths->at[k / 2 % widths->count][k % 2];
        zm_draft_integer(graph, &draft, width ? width : zm_term_literal(graph, zm_scalar_int(0)),
                         "a width");
    }
    return zm_term_form(graph, &draft);
}
