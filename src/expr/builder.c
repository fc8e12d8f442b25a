// The public builder: handles in, handles out.
#include "expr/builder.h"

#include <string.h>

#include "expr/types.h"

static const zm_value invalid = {0};

zm_value zm_value_of(const zm_graph *graph, const zm_term *term) {
    if (graph->status != ZM_OK)
        return invalid;
    return (zm_value){(uint64_t)graph->serial << 32 | (uint32_t)(term->position + 1)};
}

const zm_term *zm_graph_find(const zm_graph *graph, zm_value value) {
    const uint32_t position = (uint32_t)value.handle - 1;
    const bool ours = value.handle >> 32 == graph->serial && position < (uint32_t)graph->n_terms;
    return ours ? graph->terms[position] : NULL;
}

static bool is_open(const zm_graph *graph) { return zm_graph_status(graph) == ZM_OK; }

bool zm_find_terms(const zm_term **terms, zm_graph *graph, const char *caller,
                   const zm_value *values, int count) {
    if (!is_open(graph))
        return false;
    graph->site = zm_site_of((zm_position){0}, caller, strlen(caller));
    if (count < 0 || count > ZM_MAX_INPUTS || (count > 0 && !values)) {
        zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%s cannot take %d operands%s", caller, count,
                      values ? "" : " from NULL");
        return false;
    }
    for (int k = 0; k < count; k++) {
        terms[k] = zm_graph_find(graph, values[k]);
        if (!terms[k]) {
            zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "operand %d of %s is not a value of this graph",
                          k, caller);
            return false;
        }
    }
    return true;
}

zm_dtype zm_value_dtype(const zm_graph *graph, zm_value value) {
    const zm_term *term = graph ? zm_graph_find(graph, value) : NULL;
    return term ? term->type.dtype : ZM_DTYPE_INVALID;
}

zm_value zm_input(zm_graph *graph, const char *name, zm_dtype dtype) {
    return is_open(graph) ? zm_value_of(graph, zm_term_input(graph, name, dtype, false)) : invalid;
}

zm_value zm_weak_input(zm_graph *graph, const char *name, zm_dtype dtype) {
    return is_open(graph) ? zm_value_of(graph, zm_term_input(graph, name, dtype, true)) : invalid;
}

zm_value zm_literal(zm_graph *graph, zm_scalar value) {
    return is_open(graph) ? zm_value_of(graph, zm_term_literal(graph, value)) : invalid;
}

zm_value zm_constant(zm_graph *graph, zm_dtype dtype, zm_scalar value) {
    return is_open(graph) ? zm_value_of(graph, zm_term_constant(graph, dtype, value)) : invalid;
}

zm_value zm_iteridx(zm_graph *graph, int axis) { return zm_iteridx_as(graph, axis, ZM_I32); }

zm_value zm_iteridx_as(zm_graph *graph, int axis, zm_dtype dtype) {
    if (!zm_find_terms(NULL, graph, "iteridx", NULL, 0))
        return invalid;
    return zm_value_of(graph, zm_term_index(graph, axis, dtype));
}

zm_value zm_iteridx_inferred(zm_graph *graph, int axis) {
    if (!is_open(graph))
        return invalid;
    size_t size = 2;
    bool is_signed = graph->n_inputs == 0;
    for (int input = 0; input < graph->n_inputs; input++) {
        const zm_dtype_traits *traits = zm_dtype_info(graph->input_dtypes[input]);
        const size_t own = zm_dtype_size(zm_part_dtype(graph->input_dtypes[input]));
        size = own > size ? own : size;
        is_signed |= traits->kind != ZM_KIND_UNSIGNED;
    }
    return zm_iteridx_as(graph, axis, zm_integer_dtype(size, is_signed));
}

zm_value zm_cast(zm_graph *graph, zm_value value, zm_dtype dtype) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "a cast", &value, 1))
        return invalid;
    return zm_value_of(graph, zm_term_cast(graph, term, dtype));
}

zm_value zm_expand(zm_graph *graph, zm_value value) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, "expand", &value, 1))
        return invalid;
    return zm_value_of(graph, zm_term_expand(graph, term));
}

zm_value zm_map(zm_graph *graph, zm_op op, const zm_value *operands, int n_operands) {
    const zm_term *terms[ZM_MAX_INPUTS];
    if (!zm_find_terms(terms, graph, zm_op_name(op), operands, n_operands))
        return invalid;
    return zm_value_of(graph, zm_term_map(graph, op, terms, n_operands));
}

zm_value zm_reduce(zm_graph *graph, zm_reducer reducer, zm_value value, zm_axes axes) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, zm_reducer_name(reducer), &value, 1))
        return invalid;
    return zm_value_of(
        graph, zm_term_reduce(graph, reducer, term, &(zm_reduced_axes){axes, false}, false));
}

zm_value zm_call(zm_graph *graph, const zm_function *function, const zm_value *operands,
                 int n_operands) {
    const zm_term *terms[ZM_MAX_INPUTS];
    if (!is_open(graph))
        return invalid;
    const zm_status status = zm_function_check(function);
    if (status != ZM_OK)
        zm_graph_fail(graph, status, "%s", zm_last_error());
    if (!zm_find_terms(terms, graph, "a call", operands, n_operands))
        return invalid;
    return zm_value_of(graph, zm_term_call(graph, function, terms, n_operands));
}

#define LIST_1 a
#define LIST_2 a, b
#define LIST_3 a, b, c
#define ZM_OP(ID, name, arity, ...)                                                                \
    zm_value zm_##name(zm_graph *graph, ZM_PP_OPERANDS_##arity) {                                  \
        return zm_map(graph, ZM_OP_##ID, (const zm_value[]){LIST_##arity}, arity);                 \
    }
#include <zipmap/ops.def>

#define ZM_REDUCER(ID, name)                                                                       \
    zm_value zm_##name(zm_graph *graph, zm_value x, zm_axes axes) {                                \
        return zm_reduce(graph, ZM_REDUCE_##ID, x, axes);                                          \
    }
#include <zipmap/reducers.def>
