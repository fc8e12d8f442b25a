// Comparisons between any two dtypes, in the narrowest lanes that give the exact answer.
#include <math.h>

#include "compile/lower.h"
#include "core/element.h"

static bool lanes_hold(const zm_lowering *lowering, zm_dtype lanes, const zm_term *term) {
    zm_scalar value = {0};
    if (!zm_lower_read(lowering, term, &value))
        return zm_holds(lanes, term->type.dtype);
    if (zm_is_float(lanes))
        return zm_scalar_cast(value, lanes).f == zm_scalar_to_double(value);
    return zm_scalar_fits(value, lanes);
}

static int32_t in_lanes(const zm_lowering *lowering, const zm_term *term, zm_dtype lanes) {
    return zm_lower_cast(lowering, term, lanes).node;
}

/// The first integer lanes that hold both terms, or ZM_DTYPE_INVALID.
static zm_dtype integer_lanes(const zm_lowering *lowering, const zm_term *a, const zm_term *b) {
    static const zm_dtype candidates[] = {ZM_I32, ZM_U32, ZM_I64, ZM_U64};
    for (size_t k = 0; k < sizeof candidates / sizeof *candidates; k++)
        if (lanes_hold(lowering, candidates[k], a) && lanes_hold(lowering, candidates[k], b))
            return candidates[k];
    return ZM_DTYPE_INVALID;
}

static int32_t compare_in(const zm_lowering *lowering, const zm_term *comparison, zm_dtype lanes) {
    const int32_t a = in_lanes(lowering, comparison->operands[0], lanes);
    const int32_t b = in_lanes(lowering, comparison->operands[1], lanes);
    return zm_emit_binary(lowering->emitter, (zm_code)comparison->op, lanes, a, b);
}

/// A u64 with a signed integer. Where the latter is negative, it is below the u64 as it is below 0.
static int32_t compare_across_signs(const zm_lowering *lowering, const zm_term *comparison) {
    zm_emitter *emitter = lowering->emitter;
    const int side = zm_is_signed(comparison->operands[1]->type.dtype);
    const int32_t zero = zm_emit_integer(emitter, ZM_I64, 0);
    int32_t with_zero[] = {zero, zero};
    with_zero[side] = zm_emit_integer(emitter, ZM_I64, -1);
    const int32_t if_negative = zm_emit_op(emitter, (zm_code)comparison->op, ZM_I64, with_zero);
    const int32_t negative =
        zm_emit_binary(emitter, ZM_CODE_LESS, ZM_I64,
                       in_lanes(lowering, comparison->operands[side], ZM_I64), zero);
    return zm_emit_select(emitter, ZM_I64, negative, if_negative,
                          compare_in(lowering, comparison, ZM_U64));
}

/// An integer of 32 bits or fewer with a float constant on the given side: `i < 2.5` is `i < 3`.
/// Gives -1 if that does not apply.
static int32_t compare_with_bound(const zm_lowering *lowering, const zm_term *comparison,
                                  int side) {
    const zm_op op = comparison->op;
    const zm_term *integer = comparison->operands[1 - side];
    const zm_dtype dtype = integer->type.dtype;
    zm_scalar bound = {0};
    if (zm_is_float(dtype) || zm_is_wide(dtype) ||
        !zm_lower_read(lowering, comparison->operands[side], &bound))
        return -1;
    if (op != ZM_OP_EQUAL && op != ZM_OP_NOT_EQUAL) {
        const bool rounds_up = (op == ZM_OP_LESS || op == ZM_OP_GREATER_EQUAL) == (side == 1);
        bound.f = rounds_up ? ceil(bound.f) : floor(bound.f);
    }
    const zm_dtype lanes = dtype == ZM_U32 ? ZM_U32 : ZM_I32;
    if (!zm_scalar_fits(bound, lanes))
        return -1;
    int32_t operands[2] = {0};
    operands[1 - side] = in_lanes(lowering, integer, lanes);
    operands[side] = zm_emit_constant(lowering->emitter, lanes, bound);
    return zm_emit_op(lowering->emitter, (zm_code)op, lanes, operands);
}

int32_t zm_lower_comparison(const zm_lowering *lowering, const zm_term *comparison) {
    const zm_term *a = comparison->operands[0], *b = comparison->operands[1];
    if (a->type.dtype == ZM_BOOL && b->type.dtype == ZM_BOOL)
        return zm_lower_on_masks(lowering->emitter, comparison->op,
                                 (const int32_t[]){lowering->values[a->position].node,
                                                   lowering->values[b->position].node});
    if (!zm_is_float(a->type.dtype) && !zm_is_float(b->type.dtype)) {
        const zm_dtype lanes = integer_lanes(lowering, a, b);
        return lanes ? compare_in(lowering, comparison, lanes)
                     : compare_across_signs(lowering, comparison);
    }
    const int32_t bounded = compare_with_bound(lowering, comparison, zm_is_float(b->type.dtype));
    if (bounded >= 0)
        return bounded;
    const bool fits_f32 = lanes_hold(lowering, ZM_F32, a) && lanes_hold(lowering, ZM_F32, b);
    return compare_in(lowering, comparison, fits_f32 ? ZM_F32 : ZM_F64);
}
