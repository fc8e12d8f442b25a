// Scans, groups and filters in a text.
#include "expr/builtins.h"
#include "expr/sweeps.h"

/// The reducer whose name ends that of the function, after `prefix`.
static zm_reducer reducer_of(const zm_call_arguments *call, const char *prefix) {
    return zm_reducer_find(call->name.text + strlen(prefix), call->name.length - strlen(prefix));
}

static const zm_term *scan(zm_graph *graph, const zm_call_arguments *call) {
    const zm_dtype dtype = (zm_dtype)call->at[2].number;
    const zm_term *x = dtype ? zm_term_cast(graph, call->at[0].term, dtype) : call->at[0].term;
    const zm_axes axes = call->at[1].phrase ? call->at[1].axes : zm_all_axes();
    const zm_term *result = zm_term_scan(graph, reducer_of(call, "cum"), x, axes);
    return dtype && dtype != result->type.dtype ? zm_term_cast(graph, result, dtype) : result;
}

static const zm_term *groups(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_groups(graph, reducer_of(call, "segment_"), call->at[0].term, call->at[1].term,
                          call->at[2].term);
}

static const zm_term *bincount(zm_graph *graph, const zm_call_arguments *call) {
    if (call->at[3].phrase)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "with minlength, the shape would depend on values: write length=, "
                             "which drops the ids past it");
    return zm_term_bincount(graph, call->at[0].term, call->at[1].term, call->at[2].term);
}

static const zm_term *compress(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_compress(graph, call->at[0].term, call->at[1].term,
                            call->at[2].phrase ? call->at[2].axes : zm_all_axes(), call->at[3].term,
                            call->at[4].term);
}

// clang-format off
#define SCAN(name) {name, name "(x, axis=0)", scan, 1, 3, {                                        \
    {"a",     .kind = ZM_TAKES_VALUE},                                                             \
    {"axis",  .kind = ZM_TAKES_AXIS_OR_NONE},                                                      \
    {"dtype", .kind = ZM_TAKES_DTYPE}}}

#define GROUPS(name) {name, name "(x, ids, 10)", groups, 3, 3, {                                   \
    {"data",         .kind = ZM_TAKES_VALUE},                                                      \
    {"segment_ids",  .kind = ZM_TAKES_ARRAY},                                                      \
    {"num_segments", .kind = ZM_TAKES_INTEGER}}}

const zm_builtin zm_sweep_builtins[] = {
    SCAN("cumsum"), SCAN("cumprod"), SCAN("cummin"), SCAN("cummax"),
    GROUPS("segment_sum"), GROUPS("segment_min"), GROUPS("segment_max"),
    {"bincount", "bincount(ids, length=256)", bincount, 1, 2, {
        {"x",         .kind = ZM_TAKES_VALUE},
        {"weights",   .kind = ZM_TAKES_VALUE_OR_NONE},
        {"length",    .kind = ZM_TAKES_INTEGER},
        {"minlength", .kind = ZM_TAKES_INTEGER}}},
    {"compress", "compress(x > 0, x, size=10)", compress, 2, 3, {
        {"condition",  .kind = ZM_TAKES_ARRAY},
        {"a",          .kind = ZM_TAKES_VALUE},
        {"axis",       .kind = ZM_TAKES_AXIS_OR_NONE},
        {"size",       .kind = ZM_TAKES_INTEGER},
        {"fill_value", .kind = ZM_TAKES_VALUE}}},
    {0},
};
// clang-format on
