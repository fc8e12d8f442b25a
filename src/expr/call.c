// Calls of the user's own functions: checking one, and choosing among its overloads.
#include <stdio.h>
#include <string.h>

#include "core/reserved.h"
#include "expr/complex.h"
#include "expr/types.h"

static const char *name_of(const zm_function *function) {
    return function->name ? function->name : "function";
}

static const char *fault_of(const zm_overload *overload, int n_inputs) {
    if (!overload->call)
        return "no code to call";
    if (!overload->inputs)
        return "no list of input dtypes";
    if (overload->flags & ~(uint64_t)ZM_OVERLOAD_WIDEN)
        return "unknown flags";
    for (int k = 0; k < n_inputs; k++)
        if (!zm_dtype_info(overload->inputs[k]))
            return "an invalid input dtype";
    return zm_dtype_info(overload->output) ? NULL : "an invalid output dtype";
}

zm_status zm_function_check(const zm_function *function) {
    ZM_REQUIRE(function);
    ZM_TRY(zm_check_reserved(function->reserved, sizeof function->reserved, "zm_function"));
    const char *name = name_of(function);
    if (function->n_inputs < 1 || function->n_inputs > ZM_MAX_INPUTS)
        return zm_fail(function->n_inputs < 1 ? ZM_ERROR_ARGUMENT : ZM_ERROR_LIMIT,
                       "'%.64s' has %d inputs: a function needs one, and the limit is %d", name,
                       function->n_inputs, ZM_MAX_INPUTS);
    if (function->n_overloads < 1 || !function->overloads)
        return zm_fail(ZM_ERROR_ARGUMENT, "'%.64s' has no overloads", name);
    for (int k = 0; k < function->n_overloads; k++) {
        const zm_overload *overload = &function->overloads[k];
        ZM_TRY(zm_check_reserved(overload->reserved, sizeof overload->reserved, "zm_overload"));
        const char *fault = fault_of(overload, function->n_inputs);
        if (fault)
            return zm_fail(ZM_ERROR_ARGUMENT, "overload %d of '%.64s' has %s", k, name, fault);
    }
    return ZM_OK;
}

/// How well an operand suits a dtype, from worst to best.
typedef enum match { UNSUITED, PROMOTED, ADAPTED, EXACT } match;

static match match_of(const zm_term *operand, zm_dtype dtype) {
    if (operand->type.dtype == dtype)
        return EXACT;
    const zm_term *pair[] = {operand, &(zm_term){ZM_TERM_INPUT, .type = {dtype, ZM_TYPED}}};
    if (zm_promote(pair, 2, false).dtype != dtype || zm_misfit(operand, dtype))
        return UNSUITED;
    return operand->type.strength == ZM_TYPED ? PROMOTED : ADAPTED;
}

/// The first overload of those whose worst match is best, or NULL.
static const zm_overload *choose(const zm_function *function, const zm_term *const *operands) {
    const zm_overload *chosen = NULL;
    match best = UNSUITED;
    for (int candidate = 0; candidate < function->n_overloads; candidate++) {
        const zm_overload *overload = &function->overloads[candidate];
        match worst = EXACT;
        for (int k = 0; k < function->n_inputs; k++) {
            const match one = match_of(operands[k], overload->inputs[k]);
            worst = one < worst ? one : worst;
        }
        if (worst > best) {
            best = worst;
            chosen = overload;
        }
    }
    return chosen;
}

static const zm_term *refuse_operands(zm_graph *graph, const zm_function *function,
                                      const zm_term *const *operands) {
    char given[ZM_MAX_INPUTS * sizeof ", bf16"], first[sizeof given];
    int given_length = 0, first_length = 0;
    for (int k = 0; k < function->n_inputs; k++) {
        const char *comma = k ? ", " : "";
        given_length +=
            sprintf(given + given_length, "%s%s", comma, zm_dtype_name(operands[k]->type.dtype));
        first_length += sprintf(first + first_length, "%s%s", comma,
                                zm_dtype_name(function->overloads[0].inputs[k]));
    }
    return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                         "no overload of '%.64s' takes (%s): cast the operands, say to (%s)",
                         name_of(function), given, first);
}

/// The dtype that an overload's code sees for one that it declares.
static zm_dtype seen_as(const zm_overload *overload, zm_dtype dtype) {
    return (overload->flags & ZM_OVERLOAD_WIDEN) && zm_is_half(dtype) ? ZM_F32 : dtype;
}

const zm_term *zm_term_call(zm_graph *graph, const zm_function *function,
                            const zm_term *const *operands, int count) {
    const char *name = name_of(function);
    if (count != function->n_inputs)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "'%.64s' takes %d operand%s, not %d", name,
                             function->n_inputs, function->n_inputs == 1 ? "" : "s", count);
    const zm_overload *overload = choose(function, operands);
    if (!overload)
        return refuse_operands(graph, function, operands);
    zm_graph_count_operation(graph);

    const zm_term *converted[ZM_MAX_INPUTS];
    for (int k = 0; k < count; k++) {
        const zm_dtype dtype = seen_as(overload, overload->inputs[k]);
        const zm_term *operand = operands[k];
        converted[k] = operand->type.dtype == dtype ? operand : zm_convert(graph, operand, dtype);
    }
    const zm_callee callee = {overload->call, function->context,
                              zm_graph_keep(graph, name, strlen(name) + 1),
                              seen_as(overload, overload->output), 0};
    if (zm_is_complex(overload->output) || zm_any_complex(converted, count))
        return zm_call_complex(graph, &callee, overload->output, converted, count);
    return zm_graph_add(graph, &(zm_term){ZM_TERM_CALL, .type = {overload->output, ZM_TYPED},
                                          .n_operands = count, .operands = converted,
                                          .callee = zm_graph_keep(graph, &callee, sizeof callee)});
}
