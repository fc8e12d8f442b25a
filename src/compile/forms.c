// Views and joins, which pass on their values' bits whatever those mean.
#include "compile/lower.h"

int32_t zm_emit_form(const zm_lowering *lowering, const zm_term *term, zm_dtype dtype,
                     int32_t *operands) {
    for (int k = term->form->n_values; k < term->n_operands; k++) {
        const int32_t position = term->operands[k]->position, copy = lowering->copies[position];
        const bool is_model = k < term->form->n_values + term->form->n_models;
        if (copy >= 0 || is_model)
            operands[k] = copy >= 0 ? copy : lowering->values[position].node;
        else
            operands[k] = zm_lower_wrapped(lowering, term->operands[k]);
    }
    return zm_emit(lowering->emitter, &(zm_node){ZM_NODE_FORM, dtype, dtype, term->n_operands,
                                                 operands, .form = term->form});
}

zm_lowered zm_lower_form(const zm_lowering *lowering, const zm_term *term) {
    // A table that is in memory stays there: only what is picked from it is converted.
    const int32_t copy = zm_form_gathers(term->form) ? zm_lower_form_copy(lowering, term) : -1;
    if (copy >= 0)
        return (zm_lowered){.node = zm_emit_widen(lowering->emitter, copy)};
    if (zm_is_sweep(term->form))
        return (zm_lowered){.node = zm_lower_sweep(lowering, term)};
    const int n_values = term->form->n_values;
    int32_t operands[ZM_MAX_OPERANDS] = {0};
    bool unwrapped = false;
    for (int k = 0; k < n_values; k++) {
        const zm_lowered value = lowering->values[term->operands[k]->position];
        operands[k] = value.node;
        unwrapped |= value.unwrapped;
    }
    zm_dtype lanes = zm_lanes_of(term->type.dtype);
    if (term->type.dtype == ZM_BOOL) {
        lanes = zm_mask_for(zm_common_mask(lowering->emitter, operands, n_values));
        for (int k = 0; k < n_values; k++)
            operands[k] = zm_emit_mask(lowering->emitter, operands[k], lanes);
    }
    return (zm_lowered){zm_emit_form(lowering, term, lanes, operands), unwrapped};
}

int32_t zm_lower_form_copy(const zm_lowering *lowering, const zm_term *term) {
    if (zm_is_sweep(term->form))
        return zm_lower_sweep_copy(lowering, term);
    const int n_values = term->form->n_values;
    int32_t operands[ZM_MAX_OPERANDS];
    for (int k = 0; k < n_values; k++) {
        operands[k] = lowering->copies[term->operands[k]->position];
        if (operands[k] < 0)
            return -1;
    }
    return n_values > 0 ? zm_emit_form(lowering, term, term->type.dtype, operands) : -1;
}
