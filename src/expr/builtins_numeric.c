// The built-ins that reduce, and the element-wise ones that take keywords.
#include "core/op.h"
#include "expr/builtins.h"
#include "expr/composites.h"
#include "expr/types.h"

/// Within a formula, the axes are those of the call that it stands for.
static zm_reduced_axes axes_of(const zm_call_arguments *call, const zm_argument *axis,
                               const zm_argument *keepdims) {
    return call->over ? *call->over : (zm_reduced_axes){axis->axes, !keepdims->phrase};
}

static const zm_term *drop_unless_kept(zm_graph *graph, const zm_term *reduced,
                                       const zm_argument *axis, const zm_argument *keepdims) {
    return keepdims->number ? reduced : zm_term_squeeze(graph, reduced, axis->axes);
}

static const zm_term *reduce(zm_graph *graph, const zm_call_arguments *call) {
    const zm_argument *axis = &call->at[1], *keepdims = &call->at[2];
    const zm_reduced_axes over = axes_of(call, axis, keepdims);
    const zm_reducer reducer = zm_reducer_find(call->name.text, call->name.length);
    const zm_term *kept = zm_term_reduce(graph, reducer, call->at[0].term, &over, false);
    return drop_unless_kept(graph, kept, axis, keepdims);
}

static const zm_term *extreme(zm_graph *graph, const zm_call_arguments *call) {
    const zm_reducer reducer = zm_token_is(&call->name, "least") ? ZM_REDUCE_MIN : ZM_REDUCE_MAX;
    return zm_term_reduce(graph, reducer, call->at[0].term, call->over, true);
}

static const zm_term *statistic(zm_graph *graph, const zm_call_arguments *call) {
    const zm_argument *axis = &call->at[1], *keepdims = &call->at[2];
    const zm_reduced_axes over = axes_of(call, axis, keepdims);
    const zm_term *kept =
        zm_term_statistic(graph, zm_statistic_find(call->name.text, call->name.length),
                          call->at[0].term, &over, call->at[3].term);
    return drop_unless_kept(graph, kept, axis, keepdims);
}

static const zm_term *clip(zm_graph *graph, const zm_call_arguments *call) {
    const zm_argument *low = &call->at[1], *high = &call->at[2];
    // NumPy too takes a lone bound only by its keyword.
    if (low->phrase && low->phrase->label.kind != ZM_TOKEN_NAME && !high->phrase)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "clip takes 3 operands, not 2: write None for a missing bound");
    return zm_term_clip(graph, call->at[0].term, low->term, high->term);
}

static const zm_term *round_to(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_round(graph, call->at[0].term, call->at[1].number);
}

static const zm_term *nan_to_num(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *replacements[] = {call->at[2].term, call->at[3].term, call->at[4].term};
    return zm_term_nan_to_num(graph, call->at[0].term, replacements);
}

static const zm_term *filled_like(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_filled_like(graph, call->at[0].term, zm_token_is(&call->name, "ones_like"),
                               (zm_dtype)call->at[1].number);
}

/// No expression changes a tensor, so a copy is the value itself.
static const zm_term *itself(zm_graph *graph, const zm_call_arguments *call) {
    (void)graph;
    return call->at[0].term;
}

static const zm_term *absolute_float(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *operands[] = {call->at[0].term, zm_term_literal(graph, zm_scalar_int(1))};
    return zm_term_map(graph, ZM_OP_COPYSIGN, operands, 2);
}

// clang-format off
#define REDUCTION_PARAMETERS                                                                       \
    {"a",        .kind = ZM_TAKES_VALUE},                                                          \
    {"axis",     .kind = ZM_TAKES_AXES},                                                           \
    {"keepdims", .kind = ZM_TAKES_FLAG, .fallback = true}

/// These serve every row of reducers.def and of statistics.def.
static const zm_builtin any_reducer = {NULL, NULL, reduce, 1, 2, {REDUCTION_PARAMETERS}};
static const zm_builtin any_statistic = {NULL, NULL, statistic, 1, 2, {REDUCTION_PARAMETERS}};
static const zm_builtin any_spread = {NULL, NULL, statistic, 1, 2, {REDUCTION_PARAMETERS,
    {"ddof", .kind = ZM_TAKES_VALUE, .alias = "correction"}}};

static const zm_builtin any_extreme = {NULL, NULL, extreme, 1, 1, {{"a", .kind = ZM_TAKES_VALUE}}};

static const zm_builtin functions[] = {
    {"clip", "clip(x, 0, None)", clip, 1, 3, {
        {"a",     .kind = ZM_TAKES_VALUE},
        {"a_min", .kind = ZM_TAKES_VALUE_OR_NONE, .alias = "min"},
        {"a_max", .kind = ZM_TAKES_VALUE_OR_NONE, .alias = "max"}}},
    {"round", "round(x, 2)", round_to, 1, 2, {
        {"a",        .kind = ZM_TAKES_VALUE},
        {"decimals", .kind = ZM_TAKES_LITERAL}}},
    {"around", "around(x, 2)", round_to, 1, 2, {
        {"a",        .kind = ZM_TAKES_VALUE},
        {"decimals", .kind = ZM_TAKES_LITERAL}}},
    {"nan_to_num", "nan_to_num(x, nan=0, posinf=1e9)", nan_to_num, 1, 5, {
        {"x",      .kind = ZM_TAKES_VALUE},
        {"copy",   .kind = ZM_TAKES_FLAG},
        {"nan",    .kind = ZM_TAKES_VALUE},
        {"posinf", .kind = ZM_TAKES_VALUE_OR_NONE},
        {"neginf", .kind = ZM_TAKES_VALUE_OR_NONE}}},
    {"ones_like", "ones_like(x)", filled_like, 1, 2, {
        {"a",     .kind = ZM_TAKES_VALUE},
        {"dtype", .kind = ZM_TAKES_DTYPE}}},
    {"zeros_like", "zeros_like(x)", filled_like, 1, 2, {
        {"a",     .kind = ZM_TAKES_VALUE},
        {"dtype", .kind = ZM_TAKES_DTYPE}}},
    {"copy",     "copy(x)",     itself,         1, 1, {{"a", .kind = ZM_TAKES_VALUE}}},
    {"positive", "positive(x)", itself,         1, 1, {{"x", .kind = ZM_TAKES_VALUE}}},
    {"fabs",     "fabs(x)",     absolute_float, 1, 1, {{"x", .kind = ZM_TAKES_VALUE}}},
};
// clang-format on

const zm_builtin *zm_numeric_builtin_find(const zm_token *name, bool in_formula) {
    if (zm_reducer_find(name->text, name->length))
        return &any_reducer;
    const zm_statistic *found = zm_statistic_find(name->text, name->length);
    if (found)
        return found->takes_ddof ? &any_spread : &any_statistic;
    if (in_formula && (zm_token_is(name, "least") || zm_token_is(name, "greatest")))
        return &any_extreme;
    for (size_t k = 0; k < sizeof functions / sizeof *functions; k++)
        if (zm_token_is(name, functions[k].name))
            return &functions[k];
    return NULL;
}
