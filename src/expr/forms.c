// What all forms share: their integers, their axes and their type.
#include "expr/forms.h"

#include "expr/complex.h"
#include "expr/gathers.h"
#include "expr/types.h"

const zm_term *zm_term_integer(zm_graph *graph, const zm_term *term, const char *role) {
    const zm_dtype dtype = term->type.dtype;
    if (zm_is_complex(dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "%s must be an integer, not complex", role);
    if (dtype == ZM_BOOL || zm_is_float(dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "%s must be an integer, not a %s", role,
                             dtype == ZM_BOOL ? "bool" : "float: to divide, write //");
    if (!term->follows_from_shapes)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "%s cannot depend on a tensor's values or on a float: make it from "
                             "integer literals, x.shape[k] and x.size",
                             role);
    if (zm_misfit(term, ZM_I64))
        return zm_graph_fail(graph, ZM_ERROR_LIMIT, "%s must fit an i64", role);
    return zm_coerce(graph, term, ZM_I64);
}

const zm_term *zm_term_position(zm_graph *graph, const zm_term *term) {
    return term->follows_from_shapes ? zm_term_integer(graph, term, "an index")
                                     : zm_term_indices(graph, term);
}

zm_form_draft zm_draft_form(zm_graph *graph, zm_form_kind kind, const zm_term *value,
                            zm_axes axes) {
    const int count = value != NULL;
    return (zm_form_draft){{kind, .n_values = count, .axes = zm_graph_check_axes(graph, &axes)},
                           .n_operands = count,
                           .operands = {value}};
}

void zm_draft_integer(zm_graph *graph, zm_form_draft *draft, const zm_term *term,
                      const char *role) {
    draft->operands[draft->n_operands++] = zm_term_integer(graph, term, role);
}

/// Gives `term` the common type of `values`, and brings them to it.
static void promote_values(zm_graph *graph, zm_term *term, const zm_term **values, int count) {
    term->type = count == 1 ? values[0]->type : zm_promote(values, count, false);
    const zm_dtype dtype = term->type.dtype;
    if (dtype == ZM_DTYPE_INVALID) {
        zm_refuse_mixed_signs(graph, graph->site.name);
        return;
    }
    term->is_rounded_half = true;
    for (int k = 0; k < count; k++) {
        if (term->type.strength == ZM_WEAK && !zm_is_float(dtype))
            zm_inherit_literals(term, values[k]);
        // A 16-bit float is rounded as it joins, so that the result is a plain copy.
        if (values[k]->type.dtype != dtype)
            values[k] = zm_is_half(dtype) ? zm_convert(graph, values[k], dtype)
                                          : zm_coerce(graph, values[k], dtype);
        term->is_rounded_half &= zm_is_rounded_half(values[k]);
    }
}

static const zm_term *add_form(zm_graph *graph, zm_form_draft *draft) {
    const zm_array_form *form = &draft->form;
    zm_term term = {ZM_TERM_FORM, .n_operands = draft->n_operands, .operands = draft->operands,
                    .form = zm_graph_keep(graph, form, sizeof *form)};
    if (form->n_values > 0) {
        promote_values(graph, &term, draft->operands, form->n_values);
    } else if (form->kind == ZM_FORM_ARANGE) {
        term.type = (zm_type){form->dtype, ZM_TYPED};
    } else {
        term.type = (zm_type){ZM_I64, ZM_WEAK};
        term.follows_from_shapes = true;
    }
    zm_graph_count_operation(graph);
    return zm_graph_add(graph, &term);
}

const zm_term *zm_term_form(zm_graph *graph, zm_form_draft *draft) {
    const int n_values = draft->form.n_values;
    if (!zm_any_complex(draft->operands, n_values))
        return add_form(graph, draft);
    const zm_type type = zm_promote_to_complex(draft->operands, n_values);
    const zm_term *parts[2];
    for (int part = 0; part < 2; part++) {
        zm_form_draft own = *draft;
        for (int k = 0; k < n_values; k++)
            own.operands[k] = zm_term_part(graph, zm_as_complex(graph, draft->operands[k], type),
                                           (zm_complex_part)part);
        parts[part] = add_form(graph, &own);
    }
    return zm_join_parts(graph, parts);
}
