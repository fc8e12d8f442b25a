// Scans, groups and filters, in the lanes that their kernels take.
#include "compile/lower.h"

static const zm_term *operand_of(const zm_term *term, zm_feed feed) {
    return term->operands[zm_operand_for(term->form, feed)];
}

/// The lanes in which `node`, the value of `term`, has its order. For a mask they are unsigned.
static zm_dtype ordered_lanes(const zm_emitter *emitter, const zm_term *term, int32_t node) {
    if (term->type.dtype != ZM_BOOL)
        return zm_lanes_of(term->type.dtype);
    return zm_is_wide(emitter->nodes[node].dtype) ? ZM_U64 : ZM_U32;
}

/// An empty group has the identity of its lanes, which may be past the range of a narrow integer.
static int32_t within_range(zm_emitter *emitter, const zm_term *term, int32_t node) {
    const zm_dtype dtype = term->type.dtype, lanes = zm_lanes_of(dtype);
    if (dtype == lanes || dtype == ZM_BOOL || zm_is_float(dtype))
        return node;
    const bool is_signed = zm_is_signed(dtype);
    const int64_t highest = ((int64_t)1 << (8 * zm_dtype_size(dtype) - is_signed)) - 1;
    if (term->form->reducer == ZM_REDUCE_MIN)
        return zm_emit_binary(emitter, ZM_CODE_MINIMUM, lanes, node,
                              zm_emit_integer(emitter, lanes, highest));
    return is_signed ? zm_emit_binary(emitter, ZM_CODE_MAXIMUM, lanes, node,
                                      zm_emit_integer(emitter, lanes, -highest - 1))
                     : node;
}

/// A float product is in f64 whatever its dtype.
static int32_t lower_scan_or_groups(const zm_lowering *lowering, const zm_term *term) {
    zm_emitter *emitter = lowering->emitter;
    const bool groups = term->form->kind == ZM_FORM_GROUPS;
    const int32_t values = zm_lower_wrapped(lowering, operand_of(term, ZM_FEED_VALUES));
    const zm_dtype lanes = ordered_lanes(emitter, term, values);
    const bool widens = lanes == ZM_F32 && term->form->reducer == ZM_REDUCE_PROD;
    const zm_dtype inner = widens ? ZM_F64 : lanes;
    int32_t operands[ZM_MAX_OPERANDS] = {zm_emit_resize(emitter, values, lanes, inner)};
    if (groups)
        operands[1] = zm_lower_wrapped(lowering, operand_of(term, ZM_FEED_LABELS));
    const int32_t result =
        zm_emit_resize(emitter, zm_emit_form(lowering, term, inner, operands), inner, lanes);
    return groups ? within_range(emitter, term, result) : result;
}

/// `values` and `fill` are nodes with the size of `dtype`. The mask is as wide, or has 32 bits.
static int32_t emit_filter(const zm_lowering *lowering, const zm_term *term, zm_dtype dtype,
                           int32_t values, int32_t fill) {
    int32_t operands[ZM_MAX_OPERANDS] = {fill};
    const int32_t mask = lowering->values[operand_of(term, ZM_FEED_LABELS)->position].node;
    operands[zm_operand_for(term->form, ZM_FEED_VALUES)] = values;
    operands[zm_operand_for(term->form, ZM_FEED_LABELS)] =
        zm_emit_mask(lowering->emitter, mask, dtype);
    return zm_emit_form(lowering, term, dtype, operands);
}

int32_t zm_lower_sweep(const zm_lowering *lowering, const zm_term *term) {
    zm_emitter *emitter = lowering->emitter;
    if (term->form->kind == ZM_FORM_MASKED)
        return zm_emit_widen(emitter, zm_lower_sweep_copy(lowering, term));
    if (term->form->kind != ZM_FORM_COMPRESS)
        return lower_scan_or_groups(lowering, term);
    const int32_t values = zm_lower_wrapped(lowering, operand_of(term, ZM_FEED_VALUES));
    const zm_dtype lanes = ordered_lanes(emitter, term, values);
    const int32_t fill = zm_lower_wrapped(lowering, operand_of(term, ZM_FEED_FILL));
    return emit_filter(lowering, term, lanes, values,
                       term->type.dtype == ZM_BOOL ? zm_emit_mask(emitter, fill, lanes) : fill);
}

int32_t zm_lower_sweep_copy(const zm_lowering *lowering, const zm_term *term) {
    const zm_term *values = operand_of(term, ZM_FEED_VALUES);
    const int32_t copy = lowering->copies[values->position];
    if (term->form->kind == ZM_FORM_MASKED)
        return emit_filter(lowering, term, term->type.dtype,
                           copy >= 0 ? copy : zm_lower_stored(lowering, values), 0);
    if (term->form->kind != ZM_FORM_COMPRESS || copy < 0)
        return -1;
    return emit_filter(lowering, term, term->type.dtype, copy,
                       zm_lower_stored(lowering, operand_of(term, ZM_FEED_FILL)));
}
