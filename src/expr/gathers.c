#include "expr/gathers.h"

#include "expr/builder.h"
#include "expr/types.h"

const char *const zm_take_mode_names[] = {
    [ZM_TAKE_FILL] = "fill", [ZM_TAKE_CLIP] = "clip", [ZM_TAKE_WRAP] = "wrap", NULL};

const zm_term *zm_term_indices(zm_graph *graph, const zm_term *term) {
    if (term->type.dtype == ZM_BOOL)
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "an index must be an integer, not a bool: write compress(mask, x, "
                             "axis), where(mask, x, 0), or i32(mask) for the positions 0 and 1");
    if (zm_is_complex(term->type.dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "an index must be an integer, not complex");
    if (zm_is_float(term->type.dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "an index must be an integer, not a float: cast it, as in i32(i), or "
                             "to divide, write //");
    return term;
}

/// There is one of `indices` for each of `axes`.
static const zm_term *add_gather(zm_graph *graph, zm_form_kind kind, const zm_term *x,
                                 const zm_term *const *indices, zm_axes axes, zm_take_mode mode) {
    zm_form_draft draft = zm_draft_form(graph, kind, x, axes);
    draft.form.take_mode = mode;
    for (int k = 0; k < axes.count; k++) {
        draft.form.index_dtypes[k] = (uint8_t)indices[k]->type.dtype;
        draft.operands[draft.n_operands++] = zm_term_indices(graph, indices[k]);
    }
    return zm_term_form(graph, &draft);
}

/// Beside a tensor, NumPy counts a single position as one too.
static bool are_tensors_apart(const zm_term_subscript *subscripts, int count) {
    int runs = 0;
    for (int k = 0; k < count; k++)
        runs += subscripts[k].kind == ZM_SUBSCRIPT_AT &&
                (k == 0 || subscripts[k - 1].kind != ZM_SUBSCRIPT_AT);
    return runs > 1;
}

// The other subscripts make a view, in which each tensor has left its axis whole.
const zm_term *zm_term_gather(zm_graph *graph, const zm_term *x,
                              const zm_term_subscript *subscripts, int count) {
    zm_term_subscript basic[ZM_MAX_SUBSCRIPTS] = {0};
    int n_axes = 0;
    for (int k = 0; k < count; k++) {
        basic[k] = zm_subscript_gathers(&subscripts[k]) ? (zm_term_subscript){0} : subscripts[k];
        n_axes += basic[k].kind == ZM_SUBSCRIPT_SLICE || basic[k].kind == ZM_SUBSCRIPT_NEW_AXIS;
    }
    const zm_term *indices[ZM_MAX_RANK];
    zm_axes axes = {0};
    for (int k = 0, axis = 0; k < count; k++) {
        if (zm_subscript_gathers(&subscripts[k])) {
            indices[axes.count] = subscripts[k].parts[0];
            axes.axis[axes.count++] = axis;
        }
        if (basic[k].kind == ZM_SUBSCRIPT_ELLIPSIS)
            axis -= n_axes; // those after it count from the end
        else
            axis += basic[k].kind != ZM_SUBSCRIPT_AT;
    }
    const zm_term *view = zm_term_basic_index(graph, x, basic, count);
    return add_gather(graph,
                      are_tensors_apart(subscripts, count) ? ZM_FORM_TAKE_APART : ZM_FORM_TAKE,
                      view, indices, axes, ZM_TAKE_FILL);
}

const zm_term *zm_term_take(zm_graph *graph, const zm_term *x, const zm_term *indices, int axis,
                            zm_take_mode mode) {
    if ((unsigned)mode > ZM_TAKE_WRAP)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%d is not a mode of take", (int)mode);
    return add_gather(graph, ZM_FORM_TAKE, x, &indices, zm_axis(axis), mode);
}

const zm_term *zm_term_take_along(zm_graph *graph, const zm_term *x, const zm_term *indices,
                                  int axis) {
    return add_gather(graph, ZM_FORM_TAKE_ALONG, x, &indices, zm_axis(axis), ZM_TAKE_FILL);
}

zm_value zm_take(zm_graph *graph, zm_value x, zm_value indices, int axis, zm_take_mode mode) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "take", (zm_value[]){x, indices}, 2))
        return ZM_OMITTED;
    return zm_value_of(graph, zm_term_take(graph, terms[0], terms[1], axis, mode));
}

zm_value zm_take_along_axis(zm_graph *graph, zm_value x, zm_value indices, int axis) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "take_along_axis", (zm_value[]){x, indices}, 2))
        return ZM_OMITTED;
    return zm_value_of(graph, zm_term_take_along(graph, terms[0], terms[1], axis));
}
