// Every cast between dtypes, from the few that lanes have.
#include "compile/lower.h"
#include "core/element.h"

bool zm_holds(zm_dtype dtype, zm_dtype source) {
    const zm_dtype_traits *to = zm_dtype_info(dtype), *from = zm_dtype_info(source);
    if (dtype == source || source == ZM_BOOL)
        return true;
    if (from->is_float && !to->is_float)
        return false;
    return to->size > from->size && !(from->kind == ZM_KIND_SIGNED && to->kind == ZM_KIND_UNSIGNED);
}

int32_t zm_lower_constant(zm_emitter *emitter, zm_scalar value, zm_dtype dtype) {
    value = zm_scalar_cast(value, dtype);
    if (dtype == ZM_BOOL)
        return zm_emit_integer(emitter, ZM_I32, value.u ? -1 : 0);
    return zm_emit_constant(emitter, zm_lanes_of(dtype), value);
}

bool zm_lower_read(const zm_lowering *lowering, const zm_term *term, zm_scalar *value) {
    const zm_dtype dtype = term->type.dtype;
    if (!zm_read_constant(lowering->emitter, lowering->values[term->position].node,
                          zm_lanes_of(dtype), value))
        return false;
    if (!zm_is_float(dtype))
        *value = zm_scalar_cast(*value, dtype);
    return true;
}

int32_t zm_lower_wrapped(const zm_lowering *lowering, const zm_term *term) {
    zm_emitter *emitter = lowering->emitter;
    const zm_lowered value = lowering->values[term->position];
    if (!value.unwrapped)
        return value.node;
    const zm_dtype_traits *traits = zm_dtype_info(term->type.dtype);
    if (traits->kind == ZM_KIND_UNSIGNED)
        return zm_emit_binary(emitter, ZM_CODE_BITWISE_AND, ZM_U32, value.node,
                              zm_emit_constant(emitter, ZM_U32, traits->largest));
    const int32_t spare = zm_emit_integer(emitter, ZM_I32, 32 - 8 * (int64_t)traits->size);
    const int32_t raised = zm_emit_binary(emitter, ZM_CODE_LEFT_SHIFT, ZM_I32, value.node, spare);
    return zm_emit_binary(emitter, ZM_CODE_RIGHT_SHIFT, ZM_I32, raised, spare);
}

static int32_t from_bool(zm_emitter *emitter, int32_t mask, zm_dtype lanes) {
    const int32_t one = zm_emit_integer(emitter, lanes, 1);
    if (zm_is_float(lanes))
        return zm_emit_select(emitter, lanes, mask, one, zm_emit_integer(emitter, lanes, 0));
    return zm_emit_binary(emitter, ZM_CODE_BITWISE_AND, lanes, zm_emit_mask(emitter, mask, lanes),
                          one);
}

static int32_t float_to_float(zm_emitter *emitter, int32_t node, zm_dtype from, zm_dtype to) {
    if (!zm_is_half(to))
        return zm_emit_resize(emitter, node, from, to);
    if (from == ZM_F64)
        node = zm_emit_resize(emitter, zm_emit_unary(emitter, ZM_CODE_ROUND_ODD, from, node), from,
                              ZM_F32);
    const zm_code round = to == ZM_F16 ? ZM_CODE_ROUND_F16 : ZM_CODE_ROUND_BF16;
    const zm_node *source = &emitter->nodes[node];
    const bool is_rounded = (source->kind == ZM_NODE_CONVERT && source->lanes == to) ||
                            (source->kind == ZM_NODE_OP && source->code == round);
    return is_rounded ? node : zm_emit_unary(emitter, round, ZM_F32, node);
}

static int32_t integer_to_float(zm_emitter *emitter, int32_t node, zm_dtype from, zm_dtype to) {
    // Signed conversions are the ones that every instruction set has.
    zm_dtype lanes = zm_holds(ZM_I32, from) ? ZM_I32 : from;
    // On the way to f16, what f32 would round is past the largest f16 in any case.
    const bool needs_f64 = to == ZM_F64 || (to == ZM_BF16 && !zm_holds(ZM_F32, from));
    if (zm_is_wide(lanes) && to != ZM_F64) {
        node = zm_emit_unary(emitter, ZM_CODE_ROUND_ODD, lanes, node);
    } else if (!zm_is_wide(lanes) && needs_f64) {
        node = zm_emit_resize(emitter, node, lanes, ZM_I64);
        lanes = ZM_I64;
    }
    node = zm_emit_unary(emitter, ZM_CODE_TO_FLOAT, lanes, node);
    return float_to_float(emitter, node, zm_is_wide(lanes) ? ZM_F64 : ZM_F32, to);
}

static int32_t float_to_integer(zm_emitter *emitter, int32_t node, zm_dtype from, zm_dtype to) {
    if (zm_dtype_size(to) >= zm_dtype_size(from)) {
        node = zm_emit_resize(emitter, node, from, zm_is_wide(to) ? ZM_F64 : ZM_F32);
        return zm_emit_unary(emitter, ZM_CODE_FROM_FLOAT, to, node);
    }
    const zm_dtype lanes = to == ZM_U32 ? ZM_I64 : ZM_I32;
    const zm_dtype_traits *traits = zm_dtype_info(to);
    if (zm_is_wide(from) == zm_is_wide(lanes))
        node = zm_emit_unary(emitter, ZM_CODE_FROM_FLOAT, lanes, node);
    else
        node = zm_emit_resize(emitter, zm_emit_unary(emitter, ZM_CODE_TO_I32, from, node), ZM_I64,
                              lanes);
    if (to == lanes)
        return node;
    const int32_t lowest = zm_emit_constant(emitter, lanes, traits->lowest);
    const int32_t largest = zm_emit_constant(emitter, lanes, traits->largest);
    node = zm_emit_ternary(emitter, ZM_CODE_CLIP, lanes, node, lowest, largest);
    return zm_emit_resize(emitter, node, lanes, zm_lanes_of(to));
}

static zm_lowered integer_to_integer(const zm_lowering *lowering, const zm_term *term,
                                     zm_dtype to) {
    const zm_dtype from = term->type.dtype, lanes = zm_lanes_of(to);
    const zm_lowered value = lowering->values[term->position];
    if (to == from)
        return value;
    const bool widens = zm_dtype_size(to) > zm_dtype_size(from);
    const int32_t node = widens ? zm_lower_wrapped(lowering, term) : value.node;
    return (zm_lowered){zm_emit_resize(lowering->emitter, node, zm_lanes_of(from), lanes),
                        to != lanes && !zm_holds(to, from)};
}

static zm_lowered cast_value(const zm_lowering *lowering, const zm_term *term, zm_dtype to) {
    zm_emitter *emitter = lowering->emitter;
    const zm_dtype from = term->type.dtype, lanes = zm_lanes_of(from);
    zm_scalar constant = {0};
    if (zm_lower_read(lowering, term, &constant))
        return (zm_lowered){.node = zm_lower_constant(emitter, constant, to)};
    if (from != ZM_BOOL && to != ZM_BOOL && !zm_is_float(from) && !zm_is_float(to))
        return integer_to_integer(lowering, term, to);

    int32_t node = zm_lower_wrapped(lowering, term);
    if (from == ZM_BOOL)
        node = to == ZM_BOOL ? node : from_bool(emitter, node, zm_lanes_of(to));
    else if (to == ZM_BOOL)
        node = zm_emit_binary(emitter, ZM_CODE_NOT_EQUAL, lanes, node,
                              zm_emit_integer(emitter, lanes, 0));
    else if (!zm_is_float(from))
        node = integer_to_float(emitter, node, from, to);
    else if (zm_is_float(to))
        node = float_to_float(emitter, node, lanes, to);
    else
        node = float_to_integer(emitter, node, lanes, to);
    return (zm_lowered){.node = node};
}

/// Casts the branches of a weak `where` and not its result, so that `where(x > 0, 1.0, 0.1) * x`
/// needs no 64-bit lanes. `budget` counts down the selects, which bounds both time and depth.
// NOLINTNEXTLINE(misc-no-recursion)
static zm_lowered cast_choices(const zm_lowering *lowering, const zm_term *term, zm_dtype to,
                               int *budget) {
    if (term->kind != ZM_TERM_OP || term->op != ZM_OP_SELECT || term->type.strength != ZM_WEAK ||
        to == ZM_BOOL || --*budget < 0)
        return cast_value(lowering, term, to);
    const int32_t mask = lowering->values[term->operands[0]->position].node;
    const zm_lowered a = cast_choices(lowering, term->operands[1], to, budget);
    const zm_lowered b = cast_choices(lowering, term->operands[2], to, budget);
    return (zm_lowered){zm_emit_select(lowering->emitter, zm_lanes_of(to), mask, a.node, b.node),
                        a.unwrapped || b.unwrapped};
}

zm_lowered zm_lower_cast(const zm_lowering *lowering, const zm_term *term, zm_dtype dtype) {
    int budget = 32;
    return cast_choices(lowering, term, dtype, &budget);
}
