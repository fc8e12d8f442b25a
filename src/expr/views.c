// Forms with one value at most: lengths, `arange`, indexing and changes of layout.
#include "expr/gathers.h"
#include "expr/types.h"

static const zm_term *literal(zm_graph *graph, int64_t value) {
    return zm_term_literal(graph, zm_scalar_int(value));
}

static const zm_term *add_with_model(zm_graph *graph, zm_form_kind kind, const zm_term *value,
                                     const zm_term *model, zm_axes axes) {
    zm_form_draft draft = zm_draft_form(graph, kind, value, axes);
    draft.form.n_models = 1;
    draft.operands[draft.n_operands++] = model;
    return zm_term_form(graph, &draft);
}

static const zm_term *add_with_lengths(zm_graph *graph, zm_form_kind kind, const zm_term *value,
                                       zm_terms lengths, zm_axes axes) {
    if (lengths.count > ZM_MAX_RANK)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT, "%s has %d lengths: the limit on rank is %d",
                             graph->site.name, lengths.count, ZM_MAX_RANK);
    zm_form_draft draft = zm_draft_form(graph, kind, value, axes);
    for (int k = 0; k < lengths.count; k++)
        zm_draft_integer(graph, &draft, lengths.at[k], "a length");
    return zm_term_form(graph, &draft);
}

const zm_term *zm_term_length(zm_graph *graph, const zm_term *x, int axis) {
    return add_with_model(graph, ZM_FORM_LENGTH, NULL, x, zm_axis(axis));
}

const zm_term *zm_term_size(zm_graph *graph, const zm_term *x) {
    return add_with_model(graph, ZM_FORM_SIZE, NULL, x, zm_all_axes());
}

const zm_term *zm_term_checked(zm_graph *graph, zm_form_kind kind, const zm_term *length,
                               zm_dtype dtype) {
    zm_form_draft draft = zm_draft_form(graph, kind, NULL, zm_all_axes());
    draft.form.dtype = dtype;
    zm_draft_integer(graph, &draft, length, "a length");
    return zm_term_form(graph, &draft);
}

const zm_term *zm_term_arange(zm_graph *graph, const zm_term *start, const zm_term *stop,
                              const zm_term *step, zm_dtype dtype) {
    if (!zm_dtype_info(dtype) || dtype == ZM_BOOL)
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "arange gives integers or floats, not %s",
                             zm_dtype_name(dtype));
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_ARANGE, NULL, zm_all_axes());
    const bool converts = zm_is_float(zm_part_dtype(dtype));
    draft.form.dtype = converts ? ZM_I64 : dtype;
    zm_draft_integer(graph, &draft, start ? start : literal(graph, 0), "a bound");
    zm_draft_integer(graph, &draft, stop, "a bound");
    zm_draft_integer(graph, &draft, step ? step : literal(graph, 1), "a step");
    const zm_term *integers = zm_term_form(graph, &draft);
    return converts ? zm_convert(graph, integers, dtype) : integers;
}

static void draft_subscript(zm_graph *graph, zm_form_draft *draft,
                            const zm_term_subscript *subscript) {
    const zm_term *const *parts = subscript->parts;
    zm_form_subscript *out = &draft->form.subscripts[draft->form.n_subscripts++];
    if (subscript->kind != ZM_SUBSCRIPT_SLICE) {
        out->kind = (uint8_t)subscript->kind;
        if (subscript->kind == ZM_SUBSCRIPT_AT)
            draft->operands[draft->n_operands++] = zm_term_position(graph, parts[0]);
        return;
    }
    *out = (zm_form_subscript){ZM_SUBSCRIPT_SLICE, parts[0] != NULL, parts[1] != NULL,
                               parts[2] != NULL};
    for (int k = 0; k < 3; k++)
        if (parts[k])
            zm_draft_integer(graph, draft, parts[k], k < 2 ? "a bound" : "a step");
}

const zm_term *zm_term_subscripted(zm_graph *graph, const zm_term *x,
                                   const zm_term_subscript *subscripts, int count) {
    int of_kind[ZM_SUBSCRIPT_ELLIPSIS + 1] = {0};
    for (int k = 0; k < count; k++)
        of_kind[subscripts[k].kind]++;
    if (of_kind[ZM_SUBSCRIPT_ELLIPSIS] > 1)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "an index may have only one '...'");
    if (of_kind[ZM_SUBSCRIPT_SLICE] + of_kind[ZM_SUBSCRIPT_AT] > ZM_MAX_RANK ||
        of_kind[ZM_SUBSCRIPT_NEW_AXIS] > ZM_MAX_RANK)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT,
                             "an index has more axes than the limit on rank, %d", ZM_MAX_RANK);
    for (int k = 0; k < count; k++)
        if (zm_subscript_gathers(&subscripts[k]))
            return zm_term_gather(graph, x, subscripts, count);
    return zm_term_basic_index(graph, x, subscripts, count);
}

const zm_term *zm_term_basic_index(zm_graph *graph, const zm_term *x,
                                   const zm_term_subscript *subscripts, int count) {
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_INDEX, x, zm_all_axes());
    for (int k = 0; k < count; k++)
        draft_subscript(graph, &draft, &subscripts[k]);
    return zm_term_form(graph, &draft);
}

const zm_term *zm_term_slice(zm_graph *graph, const zm_term *x, int axis,
                             const zm_term_subscript *slice) {
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_SLICE, x, zm_axis(axis));
    draft_subscript(graph, &draft, slice);
    return zm_term_form(graph, &draft);
}

static const zm_term *add_with_shape(zm_graph *graph, zm_form_kind kind, const zm_term *x,
                                     zm_term_shape shape) {
    return shape.model ? add_with_model(graph, kind, x, shape.model, zm_all_axes())
                       : add_with_lengths(graph, kind, x, shape.lengths, zm_all_axes());
}

const zm_term *zm_term_reshape(zm_graph *graph, const zm_term *x, zm_term_shape shape) {
    return add_with_shape(graph, ZM_FORM_RESHAPE, x, shape);
}

const zm_term *zm_term_flatten(zm_graph *graph, const zm_term *x) {
    const zm_term *all = literal(graph, -1);
    return zm_term_reshape(graph, x, (zm_term_shape){.lengths = {1, &all}});
}

const zm_term *zm_term_broadcast(zm_graph *graph, const zm_term *x, zm_term_shape shape) {
    return add_with_shape(graph, ZM_FORM_BROADCAST, x, shape);
}

const zm_term *zm_term_border(zm_graph *graph, const zm_term *border, const zm_term *x, int axis) {
    return add_with_model(graph, ZM_FORM_BORDER, border, x, zm_axis(axis));
}

const zm_term *zm_term_transpose(zm_graph *graph, const zm_term *x, zm_axes order) {
    return add_with_lengths(graph, ZM_FORM_TRANSPOSE, x, (zm_terms){0}, order);
}

const zm_term *zm_term_squeeze(zm_graph *graph, const zm_term *x, zm_axes axes) {
    return add_with_lengths(graph, ZM_FORM_SQUEEZE, x, (zm_terms){0}, axes);
}

const zm_term *zm_term_windows(zm_graph *graph, const zm_term *x, zm_terms lengths, zm_axes axes) {
    if (axes.count != 0 && axes.count != lengths.count)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "%s needs a length for each axis that it names: it has %d for %d",
                             graph->site.name, lengths.count, axes.count);
    return add_with_lengths(graph, ZM_FORM_WINDOWS, x, lengths, axes);
}
