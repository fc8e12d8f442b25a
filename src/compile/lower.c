#include "compile/lower.h"

#include "core/op.h"
#include "core/reducer.h"

static bool is_narrow_integer(zm_dtype dtype) {
    return dtype != ZM_BOOL && !zm_is_float(dtype) && dtype != zm_lanes_of(dtype);
}

// Read as unsigned, masks have the order of bools: so comparisons, minimum and the like just work.
static zm_dtype ordered_mask(zm_dtype mask) { return zm_is_wide(mask) ? ZM_U64 : ZM_U32; }

int32_t zm_lower_on_masks(zm_emitter *emitter, zm_op op, const int32_t *masks) {
    const int arity = zm_op_info(op)->arity;
    const zm_dtype lanes = zm_common_mask(emitter, masks, arity);
    int32_t at[3] = {0};
    for (int k = 0; k < arity; k++)
        at[k] = zm_emit_mask(emitter, masks[k], lanes);
    switch (op) {
    case ZM_OP_ADD: return zm_emit_op(emitter, ZM_CODE_BITWISE_OR, lanes, at);
    case ZM_OP_MULTIPLY: return zm_emit_op(emitter, ZM_CODE_BITWISE_AND, lanes, at);
    case ZM_OP_FMA:
        return zm_emit_binary(emitter, ZM_CODE_BITWISE_OR, lanes,
                              zm_emit_op(emitter, ZM_CODE_BITWISE_AND, lanes, at), at[2]);
    default: return zm_emit_op(emitter, (zm_code)op, lanes, at);
    }
}

/// Whether an op on narrow integers, wrapped or not as `operands` are, gives a wrapped result.
static bool stays_wrapped(zm_op op, zm_dtype dtype, const zm_lowered *operands) {
    switch (op) {
    case ZM_OP_REMAINDER:
    case ZM_OP_FMOD:
    case ZM_OP_SIGN:
    case ZM_OP_MINIMUM:
    case ZM_OP_MAXIMUM:
    case ZM_OP_FMIN:
    case ZM_OP_FMAX:
    case ZM_OP_BITWISE_COUNT:
    case ZM_OP_CLIP:
    case ZM_OP_RIGHT_SHIFT: return true;
    case ZM_OP_ABS:
    case ZM_OP_FLOOR_DIVIDE: return !zm_is_signed(dtype);
    case ZM_OP_BITWISE_AND:
        return operands[0].unwrapped + operands[1].unwrapped <= !zm_is_signed(dtype);
    case ZM_OP_BITWISE_OR:
    case ZM_OP_BITWISE_XOR: return !operands[0].unwrapped && !operands[1].unwrapped;
    case ZM_OP_SELECT: return !operands[1].unwrapped && !operands[2].unwrapped;
    default: return false;
    }
}

static zm_lowered lower_op(const zm_lowering *lowering, const zm_term *term) {
    zm_emitter *emitter = lowering->emitter;
    const zm_op op = term->op;
    if (zm_op_rule(op) == ZM_RULE_COMPARE)
        return (zm_lowered){.node = zm_lower_comparison(lowering, term)};

    const zm_dtype dtype = term->operands[term->n_operands - 1]->type.dtype;
    const bool wraps = is_narrow_integer(dtype);
    zm_lowered operands[3] = {{0}};
    int32_t nodes[3] = {0};
    for (int k = 0; k < term->n_operands; k++) {
        operands[k] = lowering->values[term->operands[k]->position];
        nodes[k] = wraps && !zm_op_is_modular(op) ? zm_lower_wrapped(lowering, term->operands[k])
                                                  : operands[k].node;
    }
    if (dtype == ZM_BOOL)
        return (zm_lowered){.node = zm_lower_on_masks(emitter, op, nodes)};
    const zm_dtype lanes = zm_lanes_of(dtype);
    if (op == ZM_OP_NEXTAFTER && zm_is_half(term->type.dtype)) {
        const zm_code step =
            term->type.dtype == ZM_F16 ? ZM_CODE_NEXTAFTER_F16 : ZM_CODE_NEXTAFTER_BF16;
        return (zm_lowered){.node = zm_emit_op(emitter, step, lanes, nodes)};
    }
    const int32_t node = op == ZM_OP_SELECT
                             ? zm_emit_select(emitter, lanes, nodes[0], nodes[1], nodes[2])
                             : zm_emit_reduced(emitter, op, lanes, nodes, lowering->fast_math);
    return (zm_lowered){node, wraps && !stays_wrapped(op, dtype, operands)};
}

/// Whether a sum is of small integers or 32-bit masks, cast to 64 bits.
static bool sums_small_values(const zm_lowering *lowering, const zm_term *sum) {
    const zm_term *cast = sum->operands[0];
    if (sum->reduce.reducer != ZM_REDUCE_SUM || cast->kind != ZM_TERM_CAST ||
        zm_is_float(cast->type.dtype))
        return false;
    const zm_term *source = cast->operands[0];
    const zm_dtype lanes = lowering->emitter->nodes[lowering->values[source->position].node].dtype;
    return !zm_is_float(source->type.dtype) && zm_dtype_size(source->type.dtype) <= 2 &&
           zm_dtype_size(lanes) == 4;
}

/// It matters only beside a form. Elsewhere, reductions that differ in it alone are one node.
static bool keeps_by_default(const zm_lowering *lowering, const zm_term *reduction) {
    return lowering->uses_forms && reduction->reduce.keeps_by_default;
}

/// Such values need no cast until a whole tile of them is summed.
static int32_t lower_small_sum(const zm_lowering *lowering, const zm_term *sum) {
    const zm_term *source = sum->operands[0]->operands[0];
    const zm_dtype lanes = zm_lanes_of(source->type.dtype);
    const int32_t operand = zm_lower_cast(lowering, source, lanes).node;
    return zm_emit(lowering->emitter,
                   &(zm_node){ZM_NODE_REDUCE, sum->type.dtype, lanes, 1, &operand,
                              .reduce = {ZM_REDUCE_SUM, sum->reduce.axes,
                                         keeps_by_default(lowering, sum), false}});
}

static int32_t lower_reduction(const zm_lowering *lowering, const zm_term *term) {
    if (sums_small_values(lowering, term))
        return lower_small_sum(lowering, term);
    zm_emitter *emitter = lowering->emitter;
    const zm_reducer reducer = term->reduce.reducer;
    const zm_dtype dtype = term->operands[0]->type.dtype;
    const int32_t operand = zm_lower_wrapped(lowering, term->operands[0]);
    zm_dtype lanes = zm_lanes_of(dtype);
    if (dtype == ZM_BOOL) {
        const zm_dtype mask = zm_mask_for(emitter->nodes[operand].dtype);
        lanes = reducer == ZM_REDUCE_ANY || reducer == ZM_REDUCE_ALL ? mask : ordered_mask(mask);
    }
    const bool gives_index = zm_reducer_gives_index(reducer);
    const zm_node reduction = {ZM_NODE_REDUCE,
                               gives_index ? ZM_I64 : lanes,
                               lanes,
                               1,
                               &operand,
                               .reduce = {reducer == ZM_REDUCE_MEAN ? ZM_REDUCE_SUM : reducer,
                                          term->reduce.axes, keeps_by_default(lowering, term),
                                          term->reduce.may_be_empty}};
    if (reducer == ZM_REDUCE_PROD && zm_is_float(lanes))
        return zm_emit_float_product(emitter, &reduction);
    const int32_t node = zm_emit(emitter, &reduction);
    if (reducer != ZM_REDUCE_MEAN)
        return node;
    const int32_t count =
        zm_emit(emitter, &(zm_node){ZM_NODE_COUNT, lanes, lanes, 1, .operands = &node});
    return zm_emit_binary(emitter, ZM_CODE_DIVIDE, lanes, node, count);
}

int32_t zm_lower_stored(const zm_lowering *lowering, const zm_term *term) {
    const int32_t copy = lowering->copies[term->position];
    if (copy >= 0 && term->type.dtype != ZM_BOOL) // whose bytes may be other than 0 and 1
        return copy;
    return zm_emit_narrow(lowering->emitter, lowering->values[term->position].node,
                          term->type.dtype);
}

static int32_t lower_call(const zm_lowering *lowering, const zm_term *term) {
    const zm_callee *callee = term->callee;
    int32_t operands[ZM_MAX_INPUTS];
    for (int k = 0; k < term->n_operands; k++)
        operands[k] = zm_lower_stored(lowering, term->operands[k]);
    return zm_emit(
        lowering->emitter,
        &(zm_node){ZM_NODE_CALL, callee->writes, callee->writes, term->n_operands, operands,
                   .call = {callee->block, callee->context, callee->name, callee->context_bytes}});
}

static zm_lowered lower_expansion(const zm_lowering *lowering, const zm_term *term) {
    zm_lowered value = lowering->values[term->operands[0]->position];
    const zm_dtype lanes = lowering->emitter->nodes[value.node].dtype;
    value.node = zm_emit(lowering->emitter,
                         &(zm_node){ZM_NODE_SHAPED, lanes, lanes, 1, .operands = &value.node});
    return value;
}

/// A SHAPED or a COMPLEX, whose operands are floats.
static int32_t lower_pair(const zm_lowering *lowering, const zm_term *term, zm_node_kind kind) {
    const zm_dtype dtype = term->type.dtype;
    const int32_t operands[] = {lowering->values[term->operands[0]->position].node,
                                lowering->values[term->operands[1]->position].node};
    return zm_emit(lowering->emitter, &(zm_node){kind, dtype, dtype, 2, .operands = operands});
}

static int32_t lower_input(zm_emitter *emitter, const zm_term *term) {
    const zm_dtype dtype = term->type.dtype;
    return zm_emit(
        emitter, &(zm_node){ZM_NODE_INPUT, dtype, dtype, .input = term->input, .part = term->part});
}

static zm_lowered lower_term(const zm_lowering *lowering, const zm_term *term) {
    zm_emitter *emitter = lowering->emitter;
    const zm_dtype dtype = term->type.dtype, lanes = zm_lanes_of(dtype);
    int32_t node = 0;
    switch (term->kind) {
    case ZM_TERM_CAST: return zm_lower_cast(lowering, term->operands[0], dtype);
    case ZM_TERM_EXPAND: return lower_expansion(lowering, term);
    case ZM_TERM_FORM: return zm_lower_form(lowering, term);
    case ZM_TERM_OP: return lower_op(lowering, term);
    case ZM_TERM_INPUT: node = zm_emit_widen(emitter, lower_input(emitter, term)); break;
    case ZM_TERM_CONSTANT: node = zm_lower_constant(emitter, term->value, dtype); break;
    case ZM_TERM_REDUCE: node = lower_reduction(lowering, term); break;
    case ZM_TERM_CALL: node = zm_emit_widen(emitter, lower_call(lowering, term)); break;
    case ZM_TERM_SHAPED: node = lower_pair(lowering, term, ZM_NODE_SHAPED); break;
    case ZM_TERM_COMPLEX: node = lower_pair(lowering, term, ZM_NODE_COMPLEX); break;
    case ZM_TERM_INDEX:
        node =
            zm_emit(emitter, &(zm_node){ZM_NODE_INDEX, lanes, lanes, .index = {term->axis, dtype}});
        break;
    }
    return (zm_lowered){.node = node};
}

/// The node that has a term's bytes as they are in memory, or -1.
static int32_t lower_copy(const zm_lowering *lowering, const zm_term *term) {
    if (term->kind == ZM_TERM_INPUT)
        return lower_input(lowering->emitter, term);
    if (term->kind == ZM_TERM_COMPLEX)
        return lowering->values[term->position].node;
    if (term->kind == ZM_TERM_CALL && term->callee->writes == term->type.dtype)
        return lower_call(lowering, term);
    return term->kind == ZM_TERM_FORM ? zm_lower_form_copy(lowering, term) : -1;
}

/// Marks the terms that the outputs need, by position. Gives whether a form is among them.
static bool mark_live(bool *live, const zm_graph *graph, const zm_outputs *outputs) {
    bool uses_forms = false;
    for (int k = 0; k < outputs->count; k++) {
        live[outputs->terms[k]->position] = true;
        uses_forms |= outputs->terms[k]->uses_form;
    }
    for (int position = graph->n_terms - 1; position >= 0; position--) {
        const zm_term *term = graph->terms[position];
        for (int k = 0; live[position] && k < term->n_operands; k++)
            live[term->operands[k]->position] = true;
    }
    return uses_forms;
}

/// Refuses a term that needs an iteration space, which a kernel that uses forms does not have.
static zm_status check_beside_forms(const zm_term *term) {
    if (term->kind != ZM_TERM_INDEX && term->kind != ZM_TERM_EXPAND)
        return ZM_OK;
    return zm_fail_at(&term->site, ZM_ERROR_SHAPE,
                      "beside a view, a join, a length or keepdims=False, values have no common "
                      "shape: use %s",
                      term->kind == ZM_TERM_INDEX ? "arange, as in arange(x.shape[0])[:, None]"
                                                  : "zm_broadcast_like");
}

zm_status zm_lower(zm_emitter *emitter, const zm_graph *graph, const zm_outputs *outputs,
                   bool fast_math, zm_kernel_output *out) {
    zm_lowered *values = ZM_NEW(emitter->arena, zm_lowered, graph->n_terms);
    int32_t *copies = ZM_NEW(emitter->arena, int32_t, graph->n_terms);
    bool *live = ZM_NEW(emitter->arena, bool, graph->n_terms);
    if (!values || !copies || !live)
        return zm_out_of_memory();
    const zm_lowering lowering = {emitter, values, copies, fast_math,
                                  mark_live(live, graph, outputs)};
    for (int position = 0; position < graph->n_terms; position++) {
        const zm_term *term = graph->terms[position];
        if (!live[position])
            continue;
        if (lowering.uses_forms)
            ZM_TRY(check_beside_forms(term));
        emitter->site = term->site;
        values[position] = lower_term(&lowering, term);
        copies[position] = lower_copy(&lowering, term);
    }
    for (int k = 0; k < outputs->count; k++) {
        const zm_term *term = outputs->terms[k];
        const int32_t copy = copies[term->position];
        out[k] = (zm_kernel_output){copy >= 0 ? copy : zm_lower_stored(&lowering, term),
                                    term->type.dtype};
    }
    return emitter->status;
}
