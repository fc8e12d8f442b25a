// Terms that need no promotion: inputs, constants, indices and casts.
#include <stdio.h>
#include <string.h>

#include "core/element.h"
#include "expr/complex.h"
#include "expr/types.h"

static const zm_term *refuse_dtype(zm_graph *graph, const char *of, zm_dtype dtype) {
    return zm_graph_fail(graph, ZM_ERROR_DTYPE, "%s has an invalid dtype (%d)", of, (int)dtype);
}

/// The dtype that holds a weak value.
static zm_dtype weak_dtype(zm_dtype dtype) {
    if (dtype == ZM_BOOL || dtype == ZM_U64)
        return dtype;
    return zm_is_float(dtype) ? ZM_F64 : ZM_I64;
}

const zm_term *zm_term_input(zm_graph *graph, const char *name, zm_dtype dtype, bool weak) {
    const int input = graph->n_inputs;
    char position[16];
    if (!name) {
        snprintf(position, sizeof position, "%d", input);
        name = position;
    }
    if (input == ZM_MAX_INPUTS)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT, "more inputs than the limit of %d", input);
    if (dtype == ZM_DTYPE_INVALID)
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "input '%.64s' has no dtype: it was never set, or was released", name);
    if (!zm_dtype_info(dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "input '%.64s' has an invalid dtype (%d)", name,
                             (int)dtype);

    graph->input_names[input] = zm_graph_keep(graph, name, strlen(name) + 1);
    graph->input_dtypes[graph->n_inputs++] = dtype;
    if (zm_is_complex(dtype))
        return zm_complex_input(graph, input, dtype, weak);
    const zm_term *term =
        zm_graph_add(graph, &(zm_term){ZM_TERM_INPUT, .type = {dtype, ZM_TYPED}, .input = input});
    if (!weak)
        return term;
    return zm_graph_add(graph, &(zm_term){ZM_TERM_CAST, .type = {weak_dtype(dtype), ZM_WEAK},
                                          .n_operands = 1, .operands = &term});
}

static const zm_term *refuse_kind(zm_graph *graph) {
    return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                         "a constant's zm_scalar has no valid kind: make it with ZM_SCALAR");
}

static const zm_term *add_constant(zm_graph *graph, zm_type type, zm_scalar value) {
    return zm_graph_add(graph, &(zm_term){ZM_TERM_CONSTANT, .type = type,
                                          .value = zm_scalar_cast(value, type.dtype)});
}

const zm_term *zm_term_literal(zm_graph *graph, zm_scalar value) {
    switch (value.kind) {
    case ZM_KIND_BOOL: return add_constant(graph, (zm_type){ZM_BOOL, ZM_WEAK}, value);
    case ZM_KIND_SIGNED: return add_constant(graph, (zm_type){ZM_I64, ZM_WEAK}, value);
    case ZM_KIND_UNSIGNED:
        return add_constant(graph, (zm_type){value.u > INT64_MAX ? ZM_U64 : ZM_I64, ZM_WEAK},
                            value);
    case ZM_KIND_FLOAT: return add_constant(graph, (zm_type){ZM_F64, ZM_WEAK}, value);
    case ZM_KIND_COMPLEX: break;
    }
    return refuse_kind(graph);
}

const zm_term *zm_term_constant(zm_graph *graph, zm_dtype dtype, zm_scalar value) {
    if (!zm_dtype_info(dtype))
        return refuse_dtype(graph, "a constant", dtype);
    if (value.kind < ZM_KIND_BOOL || value.kind > ZM_KIND_FLOAT)
        return refuse_kind(graph);
    if (!zm_scalar_fits(value, dtype))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "the constant %.17g does not fit %s",
                             zm_scalar_to_double(value), zm_dtype_name(dtype));
    const zm_term *real = add_constant(graph, (zm_type){zm_part_dtype(dtype), ZM_TYPED}, value);
    return zm_is_complex(dtype) ? zm_convert(graph, real, dtype) : real;
}

const zm_term *zm_term_index(zm_graph *graph, int axis, zm_dtype dtype) {
    if (!zm_dtype_info(dtype) || dtype == ZM_BOOL || zm_is_float(zm_part_dtype(dtype)))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "iteridx counts in an integer dtype, not %s: cast its result instead",
                             zm_dtype_name(dtype));
    zm_graph_check_axis(graph, axis);
    zm_graph_count_operation(graph);
    return zm_graph_add(graph, &(zm_term){ZM_TERM_INDEX, .type = {dtype, ZM_TYPED}, .axis = axis});
}

const zm_term *zm_term_cast(zm_graph *graph, const zm_term *operand, zm_dtype dtype) {
    if (!zm_dtype_info(dtype))
        return refuse_dtype(graph, "a cast", dtype);
    zm_graph_count_operation(graph);
    return zm_convert(graph, operand, dtype);
}

static const zm_term *expand(zm_graph *graph, const zm_term *operand, const void *unused) {
    (void)unused;
    return zm_graph_add(graph, &(zm_term){ZM_TERM_EXPAND, .type = operand->type, .n_operands = 1,
                                          .operands = &operand, .least = operand->least,
                                          .greatest = operand->greatest});
}

const zm_term *zm_term_expand(zm_graph *graph, const zm_term *operand) {
    zm_graph_count_operation(graph);
    return zm_part_by_part(graph, operand, expand, NULL);
}
