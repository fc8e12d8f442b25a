// The public builder's views and joins: handles in, handles out.
#include "expr/builder.h"
#include "expr/forms.h"

static const zm_value invalid = {0};

const zm_term *zm_optional_term(zm_graph *graph, zm_value value) {
    const zm_term *term = zm_graph_find(graph, value);
    if (!term && value.handle != 0)
        zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "an argument of %s is not a value of this graph",
                      graph->site.name);
    return term;
}

/// Finds the term of `x`, and those of the list that goes with it.
static bool find_with_list(const zm_term **term, const zm_term **list, zm_graph *graph,
                           const char *caller, zm_value x, const zm_value *values, int count) {
    return zm_find_terms(term, graph, caller, &x, 1) &&
           zm_find_terms(list, graph, caller, values, count);
}

/// Whether `items` is a list of `least` to `most`. If not, it fails the graph.
static bool check_list(zm_graph *graph, const void *items, int count, int least, int most,
                       const char *noun) {
    if (count > most)
        zm_graph_fail(graph, ZM_ERROR_LIMIT, "%s has %d %s: the limit is %d", graph->site.name,
                      count, noun, most);
    else if (count < least || (count > 0 && !items))
        zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%s cannot take %d %s%s", graph->site.name, count,
                      noun, items ? "" : " from NULL");
    else
        return true;
    return false;
}

zm_value zm_axis_length(zm_graph *graph, zm_value x, int axis) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "axis_length", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_length(graph, term, axis));
}

zm_value zm_element_count(zm_graph *graph, zm_value x) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "element_count", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_size(graph, term));
}

zm_value zm_arange(zm_graph *graph, zm_value start, zm_value stop, zm_value step, zm_dtype dtype) {
    const zm_term *end = NULL;
    if (!zm_find_terms(&end, graph, "arange", &stop, 1))
        return invalid;
    return zm_value_of(graph, zm_term_arange(graph, zm_optional_term(graph, start), end,
                                             zm_optional_term(graph, step), dtype));
}

static zm_term_subscript find_subscript(zm_graph *graph, const zm_subscript *given) {
    const zm_subscript_kind kind = given->kind;
    const bool has_bounds = given->start.handle || given->stop.handle || given->step.handle;
    if ((unsigned)kind > ZM_SUBSCRIPT_ELLIPSIS) {
        zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%d is not a kind of subscript", (int)kind);
        return (zm_term_subscript){0};
    }
    if ((has_bounds && kind != ZM_SUBSCRIPT_SLICE) ||
        (given->at.handle != 0) != (kind == ZM_SUBSCRIPT_AT))
        zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                      "a subscript's fields do not suit its kind: `at` goes with ZM_SUBSCRIPT_AT, "
                      "and `start`, `stop` and `step` with ZM_SUBSCRIPT_SLICE");
    return (zm_term_subscript){
        kind,
        {zm_optional_term(graph, kind == ZM_SUBSCRIPT_AT ? given->at : given->start),
         zm_optional_term(graph, given->stop), zm_optional_term(graph, given->step)}};
}

zm_value zm_slice(zm_graph *graph, zm_value x, int axis, zm_value start, zm_value stop,
                  zm_value step) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "slice", &x, 1))
        return invalid;
    const zm_term_subscript slice =
        find_subscript(graph, &(zm_subscript){.start = start, .stop = stop, .step = step});
    return zm_value_of(graph, zm_term_slice(graph, term, axis, &slice));
}

zm_value zm_index(zm_graph *graph, zm_value x, const zm_subscript *subscripts, int count) {
    const zm_term *term = NULL;
    zm_term_subscript found[ZM_MAX_SUBSCRIPTS];
    if (!zm_find_terms(&term, graph, "index", &x, 1) ||
        !check_list(graph, subscripts, count, 0, ZM_MAX_SUBSCRIPTS, "subscripts"))
        return invalid;
    for (int k = 0; k < count; k++)
        found[k] = find_subscript(graph, &subscripts[k]);
    if (graph->status != ZM_OK)
        return invalid;
    return zm_value_of(graph, zm_term_subscripted(graph, term, found, count));
}

zm_value zm_reshape(zm_graph *graph, zm_value x, const zm_value *shape, int rank) {
    const zm_term *term = NULL, *lengths[ZM_MAX_INPUTS];
    if (!find_with_list(&term, lengths, graph, "reshape", x, shape, rank))
        return invalid;
    return zm_value_of(graph,
                       zm_term_reshape(graph, term, (zm_term_shape){.lengths = {rank, lengths}}));
}

zm_value zm_broadcast_to(zm_graph *graph, zm_value x, const zm_value *shape, int rank) {
    const zm_term *term = NULL, *lengths[ZM_MAX_INPUTS];
    if (!find_with_list(&term, lengths, graph, "broadcast_to", x, shape, rank))
        return invalid;
    return zm_value_of(graph,
                       zm_term_broadcast(graph, term, (zm_term_shape){.lengths = {rank, lengths}}));
}

zm_value zm_reshape_like(zm_graph *graph, zm_value x, zm_value model) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "reshape_like", (zm_value[]){x, model}, 2))
        return invalid;
    return zm_value_of(graph, zm_term_reshape(graph, terms[0], (zm_term_shape){.model = terms[1]}));
}

zm_value zm_broadcast_like(zm_graph *graph, zm_value x, zm_value model) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "broadcast_like", (zm_value[]){x, model}, 2))
        return invalid;
    return zm_value_of(graph,
                       zm_term_broadcast(graph, terms[0], (zm_term_shape){.model = terms[1]}));
}

zm_value zm_transpose(zm_graph *graph, zm_value x, zm_axes order) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "transpose", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_transpose(graph, term, order));
}

zm_value zm_squeeze(zm_graph *graph, zm_value x, zm_axes axes) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "squeeze", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_squeeze(graph, term, axes));
}

zm_value zm_sliding_window_view(zm_graph *graph, zm_value x, const zm_value *lengths, int count,
                                zm_axes axes) {
    const zm_term *term = NULL, *list[ZM_MAX_INPUTS];
    if (!find_with_list(&term, list, graph, "sliding_window_view", x, lengths, count))
        return invalid;
    return zm_value_of(graph, zm_term_windows(graph, term, (zm_terms){count, list}, axes));
}

zm_value zm_concatenate(zm_graph *graph, const zm_value *values, int count, int axis) {
    const zm_term *list[ZM_MAX_INPUTS];
    if (!zm_find_terms(list, graph, "concatenate", values, count))
        return invalid;
    return zm_value_of(graph,
                       zm_term_join(graph, ZM_FORM_CONCATENATE, (zm_terms){count, list}, axis));
}

zm_value zm_stack(zm_graph *graph, const zm_value *values, int count, int axis) {
    const zm_term *list[ZM_MAX_INPUTS];
    if (!zm_find_terms(list, graph, "stack", values, count))
        return invalid;
    return zm_value_of(graph, zm_term_join(graph, ZM_FORM_STACK, (zm_terms){count, list}, axis));
}

zm_value zm_roll(zm_graph *graph, zm_value x, zm_value shift, int axis) {
    const zm_term *terms[2];
    if (!zm_find_terms(terms, graph, "roll", (zm_value[]){x, shift}, 2))
        return invalid;
    return zm_value_of(graph,
                       zm_term_roll(graph, terms[0], (zm_terms){1, &terms[1]}, zm_axis(axis)));
}

zm_value zm_diff(zm_graph *graph, zm_value x, int n, int axis) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "diff", &x, 1))
        return invalid;
    return zm_value_of(graph, zm_term_diff(graph, term, n, axis));
}

zm_value zm_pad(zm_graph *graph, zm_value x, const zm_padding *paddings, int count,
                zm_pad_mode mode) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "pad", &x, 1) ||
        !check_list(graph, paddings, count, 1, ZM_MAX_RANK, "paddings"))
        return invalid;
    zm_term_pairs widths = {.count = count}, constants = {0};
    for (int k = 0; k < count; k++) {
        widths.at[k][0] = zm_optional_term(graph, paddings[k].before);
        widths.at[k][1] = zm_optional_term(graph, paddings[k].after);
        constants.at[k][0] = zm_optional_term(graph, paddings[k].constant_before);
        constants.at[k][1] = zm_optional_term(graph, paddings[k].constant_after);
        if (constants.at[k][0] || constants.at[k][1])
            constants.count = count;
    }
    return zm_value_of(graph, zm_term_pad(graph, term, &widths, mode, &constants));
}
