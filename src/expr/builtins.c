#include "expr/builtins.h"

#include "expr/gathers.h"

static const zm_term *iteridx(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_index(graph, call->at[0].number, (zm_dtype)call->at[1].number);
}

static const zm_term *arange(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *start = call->at[0].term, *stop = call->at[1].term, *step = call->at[2].term;
    if (!stop && (!start || call->at[0].phrase->label.kind == ZM_TOKEN_NAME))
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "arange needs a stop, as in arange(10)");
    return zm_term_arange(graph, stop ? start : NULL, stop ? stop : start, step,
                          (zm_dtype)call->at[3].number);
}

static const zm_term *reshape(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_reshape(graph, call->at[0].term, call->at[1].shape);
}

static const zm_term *broadcast_to(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_broadcast(graph, call->at[0].term, call->at[1].shape);
}

static const zm_term *transpose(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_transpose(graph, call->at[0].term, call->at[1].axes);
}

static const zm_term *squeeze(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_squeeze(graph, call->at[0].term, call->at[1].axes);
}

static const zm_term *windows(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_windows(graph, call->at[0].term, call->at[1].terms, call->at[2].axes);
}

static const zm_term *concatenate(zm_graph *graph, const zm_call_arguments *call) {
    const zm_terms values = call->at[0].terms;
    const zm_axes *axes = &call->at[1].axes;
    if (axes->count > 0)
        return zm_term_join(graph, ZM_FORM_CONCATENATE, values, axes->axis[0]);
    const zm_term *flat[ZM_MAX_INPUTS];
    for (int k = 0; k < values.count; k++)
        flat[k] = zm_term_flatten(graph, values.at[k]);
    return zm_term_join(graph, ZM_FORM_CONCATENATE, (zm_terms){values.count, flat}, 0);
}

static const zm_term *stack(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_join(graph, ZM_FORM_STACK, call->at[0].terms, call->at[1].number);
}

static const zm_term *roll(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_roll(graph, call->at[0].term, call->at[1].terms, call->at[2].axes);
}

static const zm_term *diff(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *x = call->at[0].term, *before = call->at[3].term, *after = call->at[4].term;
    const int n = call->at[1].number, axis = call->at[2].number;
    const zm_term *parts[3];
    int count = 0;
    if (before)
        parts[count++] = zm_term_border(graph, before, x, axis);
    parts[count++] = x;
    if (after)
        parts[count++] = zm_term_border(graph, after, x, axis);
    if (count > 1 && n != 0) // NumPy too returns `x` as it is for 0
        x = zm_term_join(graph, ZM_FORM_CONCATENATE, (zm_terms){count, parts}, axis);
    return zm_term_diff(graph, x, n, axis);
}

static const zm_term *pad(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_pad(graph, call->at[0].term, &call->at[1].pairs, (zm_pad_mode)call->at[2].number,
                       &call->at[3].pairs);
}

/// With no axis, a gather picks from the elements in row-major order.
static const zm_term *table_of(zm_graph *graph, const zm_call_arguments *call, int *axis) {
    const zm_axes *axes = &call->at[2].axes;
    *axis = axes->count > 0 ? axes->axis[0] : 0;
    return axes->count > 0 ? call->at[0].term : zm_term_flatten(graph, call->at[0].term);
}

static const zm_term *take(zm_graph *graph, const zm_call_arguments *call) {
    int axis = 0;
    const zm_term *table = call->at[2].phrase ? table_of(graph, call, &axis)
                                              : zm_term_flatten(graph, call->at[0].term);
    return zm_term_take(graph, table, call->at[1].term, axis, (zm_take_mode)call->at[3].number);
}

static const zm_term *take_along_axis(zm_graph *graph, const zm_call_arguments *call) {
    int axis = 0;
    const zm_term *table = table_of(graph, call, &axis);
    return zm_term_take_along(graph, table, call->at[1].term, axis);
}

// clang-format off
static const zm_builtin builtins[] = {
    {"iteridx", "iteridx(0, i64)", iteridx, 1, 2, {
        {"axis",  .kind = ZM_TAKES_AXIS, .alias = "dim"},
        {"dtype", .kind = ZM_TAKES_DTYPE, .fallback = ZM_I32}}},
    {"arange", "arange(0, 10, 2)", arange, 0, 4, {
        {"start", .kind = ZM_TAKES_INTEGER},
        {"stop",  .kind = ZM_TAKES_INTEGER},
        {"step",  .kind = ZM_TAKES_INTEGER},
        {"dtype", .kind = ZM_TAKES_DTYPE, .fallback = ZM_I64}}},
    {"reshape", "reshape(x, (2, -1))", reshape, 2, 2, {
        {"a",     .kind = ZM_TAKES_VALUE},
        {"shape", .kind = ZM_TAKES_SHAPE, .alias = "newshape"}}},
    {"broadcast_to", "broadcast_to(x, (2, 3))", broadcast_to, 2, 2, {
        {"array", .kind = ZM_TAKES_VALUE},
        {"shape", .kind = ZM_TAKES_SHAPE}}},
    {"transpose", "transpose(x, (1, 0))", transpose, 1, 2, {
        {"a",    .kind = ZM_TAKES_VALUE},
        {"axes", .kind = ZM_TAKES_AXES}}},
    {"squeeze", "squeeze(x, axis=0)", squeeze, 1, 2, {
        {"a",    .kind = ZM_TAKES_VALUE},
        {"axis", .kind = ZM_TAKES_AXES}}},
    {"sliding_window_view", "sliding_window_view(x, 3, axis=-1)", windows, 2, 3, {
        {"x",            .kind = ZM_TAKES_VALUE},
        {"window_shape", .kind = ZM_TAKES_INTEGERS},
        {"axis",         .kind = ZM_TAKES_AXES}}},
    {"concatenate", "concatenate((a, b), axis=0)", concatenate, 1, 2, {
        {"arrays", .kind = ZM_TAKES_ARRAYS},
        {"axis",   .kind = ZM_TAKES_AXIS_OR_NONE, .fallback = 0}}},
    {"stack", "stack((a, b), axis=0)", stack, 1, 2, {
        {"arrays", .kind = ZM_TAKES_ARRAYS},
        {"axis",   .kind = ZM_TAKES_AXIS, .fallback = 0}}},
    {"roll", "roll(x, 1, axis=0)", roll, 2, 3, {
        {"a",     .kind = ZM_TAKES_VALUE},
        {"shift", .kind = ZM_TAKES_INTEGERS},
        {"axis",  .kind = ZM_TAKES_AXES}}},
    {"diff", "diff(x, n=1, axis=-1)", diff, 1, 5, {
        {"a",       .kind = ZM_TAKES_VALUE},
        {"n",       .kind = ZM_TAKES_LITERAL, .fallback = 1},
        {"axis",    .kind = ZM_TAKES_AXIS, .fallback = -1},
        {"prepend", .kind = ZM_TAKES_ARRAY},
        {"append",  .kind = ZM_TAKES_ARRAY}}},
    {"pad", "pad(x, ((1, 1), (0, 2)), mode=\"edge\")", pad, 2, 3, {
        {"array",           .kind = ZM_TAKES_VALUE},
        {"pad_width",       .kind = ZM_TAKES_INTEGER_PAIRS},
        {"mode",            .kind = ZM_TAKES_WORD, .words = zm_pad_mode_names},
        {"constant_values", .kind = ZM_TAKES_VALUE_PAIRS}}},
    {"take", "take(x, i, axis=0, mode=\"clip\")", take, 2, 3, {
        {"a",       .kind = ZM_TAKES_ARRAY},
        {"indices", .kind = ZM_TAKES_ARRAY},
        {"axis",    .kind = ZM_TAKES_AXIS_OR_NONE},
        {"mode",    .kind = ZM_TAKES_WORD, .words = zm_take_mode_names}}},
    {"take_along_axis", "take_along_axis(x, k, axis=1)", take_along_axis, 2, 3, {
        {"arr",     .kind = ZM_TAKES_VALUE},
        {"indices", .kind = ZM_TAKES_VALUE},
        {"axis",    .kind = ZM_TAKES_AXIS_OR_NONE, .fallback = -1}}},
};
// clang-format on

const zm_builtin *zm_builtin_find(const zm_token *name, bool in_formula) {
    for (size_t k = 0; k < sizeof builtins / sizeof *builtins; k++)
        if (zm_token_is(name, builtins[k].name))
            return &builtins[k];
    for (const zm_builtin *builtin = zm_sweep_builtins; builtin->name; builtin++)
        if (zm_token_is(name, builtin->name))
            return builtin;
    const zm_builtin *of_complex = zm_complex_builtin_find(name);
    return of_complex ? of_complex : zm_numeric_builtin_find(name, in_formula);
}
