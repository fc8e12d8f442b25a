#include "build.h"

#include <stdlib.h>

#include "spell.h"

static zm_scalar scalar_of(const term *t) {
    if (is_real(t->dtype))
        return zm_scalar_float(t->value.low);
    return integer_fits(t->value.integer, ZM_I64) ? zm_scalar_int((int64_t)t->value.integer)
                                                  : zm_scalar_uint((uint64_t)t->value.integer);
}

static zm_value build_index(zm_graph *graph, const array_form *index, const zm_value *operands,
                            const zm_value *bounds) {
    static const zm_subscript_kind kinds[] = {[SUBSCRIPT_SLICE] = ZM_SUBSCRIPT_SLICE,
                                              [SUBSCRIPT_INDEX] = ZM_SUBSCRIPT_AT,
                                              [SUBSCRIPT_NEW_AXIS] = ZM_SUBSCRIPT_NEW_AXIS,
                                              [SUBSCRIPT_ELLIPSIS] = ZM_SUBSCRIPT_ELLIPSIS,
                                              [SUBSCRIPT_TENSOR] = ZM_SUBSCRIPT_AT};
    const zm_value x = *operands++;
    const int count = subscript_count(index);
    if (count == 1 && index->subscripts[0] == SUBSCRIPT_SLICE)
        return zm_slice(graph, x, 0, bounds[0], bounds[1], bounds[2]);
    zm_subscript subscripts[MAX_SUBSCRIPTS] = {{0}};
    for (int i = 0; i < count; i++, bounds += SUBSCRIPT_ARGUMENTS) {
        subscripts[i] = (zm_subscript){
            .kind = kinds[index->subscripts[i]], .stop = bounds[1], .step = bounds[2]};
        *(index->subscripts[i] == SUBSCRIPT_INDEX ? &subscripts[i].at : &subscripts[i].start) =
            bounds[0];
        if (index->subscripts[i] == SUBSCRIPT_TENSOR)
            subscripts[i].at = *operands++;
    }
    return zm_index(graph, x, subscripts, count);
}

static zm_value flatten(zm_graph *graph, zm_value x) {
    return zm_reshape(graph, x, (zm_value[]){zm_imm(graph, -1)}, 1);
}

static zm_value build_concatenate(zm_graph *graph, const term *t, const zm_value *operands) {
    zm_value pieces[MAX_TERM_OPERANDS] = {{0}};
    for (int i = 0; i < t->n_operands; i++)
        pieces[i] = t->axes.count == 0 ? flatten(graph, operands[i]) : operands[i];
    return zm_concatenate(graph, pieces, t->n_operands, t->axes.count == 0 ? 0 : t->axes.axis[0]);
}

static zm_value build_roll(zm_graph *graph, zm_axes axes, zm_value x, const zm_value *shifts) {
    if (axes.count == 0)
        return zm_reshape_like(graph, zm_roll(graph, flatten(graph, x), shifts[0], 0), x);
    for (int i = 0; i < axes.count; i++)
        x = zm_roll(graph, x, shifts[i], axes.axis[i]);
    return x;
}

static zm_value build_pad(zm_graph *graph, const array_form *pad, const zm_value *operands,
                          const zm_value *widths) {
    static const zm_pad_mode modes[PAD_END] = {ZM_PAD_CONSTANT, ZM_PAD_EDGE, ZM_PAD_REFLECT,
                                               ZM_PAD_WRAP};
    zm_padding paddings[ZM_MAX_RANK];
    for (int i = 0; i < pad->n_arguments; i += 2)
        paddings[i / 2] = (zm_padding){widths[i], widths[i + 1], operands[1], operands[1]};
    return zm_pad(graph, operands[0], paddings, pad->n_arguments / 2, modes[pad->mode]);
}

static zm_value build_take(zm_graph *graph, const term *t, const zm_value *operands) {
    static const zm_take_mode modes[TAKE_END] = {ZM_TAKE_FILL, ZM_TAKE_CLIP, ZM_TAKE_WRAP};
    const zm_value table = t->axes.count == 0 ? flatten(graph, operands[0]) : operands[0];
    const int axis = t->axes.axis[0];
    return t->form.kind == FORM_TAKE
               ? zm_take(graph, table, operands[1], axis, modes[t->form.take_mode])
               : zm_take_along_axis(graph, table, operands[1], axis);
}

static zm_value build_scan(zm_graph *graph, const term *t, zm_value x) {
    static zm_value (*const scans[])(zm_graph * graph, zm_value x,
                                     int axis) = {[ZM_REDUCE_SUM] = zm_cumsum,
                                                  [ZM_REDUCE_PROD] = zm_cumprod,
                                                  [ZM_REDUCE_MIN] = zm_cummin,
                                                  [ZM_REDUCE_MAX] = zm_cummax};
    return scans[t->reducer](graph, t->axes.count ? x : flatten(graph, x), t->axes.axis[0]);
}

static zm_value build_groups(zm_graph *graph, const term *t, const zm_value *operands,
                             zm_value count) {
    if (t->n_operands == 1)
        return zm_bincount(graph, operands[0], ZM_OMITTED, count);
    if (t->reducer == ZM_REDUCE_SUM)
        return zm_segment_sum(graph, operands[0], operands[1], count);
    return (t->reducer == ZM_REDUCE_MIN ? zm_segment_min : zm_segment_max)(graph, operands[0],
                                                                           operands[1], count);
}

static zm_value build_form(zm_graph *graph, const term *t, const zm_value *operands,
                           const zm_value *values) {
    const zm_value x = operands[0];
    const int count = t->form.n_arguments, axis = t->axes.axis[0];
    zm_value arguments[MAX_ARGUMENTS] = {{0}};
    for (int i = 0; i < count; i++) {
        const form_argument given = t->form.arguments[i];
        if (given.kind != ARGUMENT_NONE)
            arguments[i] =
                given.kind == ARGUMENT_TERM ? values[given.value] : zm_imm(graph, given.value);
    }
    switch (t->form.kind) {
    case FORM_GATHER:
    case FORM_INDEX: return build_index(graph, &t->form, operands, arguments);
    case FORM_RESHAPE: return zm_reshape(graph, x, arguments, count);
    case FORM_TRANSPOSE: return zm_transpose(graph, x, t->axes);
    case FORM_SQUEEZE: return zm_squeeze(graph, x, t->axes);
    case FORM_BROADCAST: return zm_broadcast_to(graph, x, arguments, count);
    case FORM_WINDOWS: return zm_sliding_window_view(graph, x, arguments, count, t->axes);
    case FORM_CONCATENATE: return build_concatenate(graph, t, operands);
    case FORM_STACK: return zm_stack(graph, operands, t->n_operands, axis);
    case FORM_ROLL: return build_roll(graph, t->axes, x, arguments);
    case FORM_DIFF: return zm_diff(graph, x, t->form.arguments[0].value, axis);
    case FORM_PAD: return build_pad(graph, &t->form, operands, arguments);
    case FORM_ARANGE: return zm_arange(graph, arguments[0], arguments[1], arguments[2], t->dtype);
    case FORM_EXTENT: return zm_axis_length(graph, x, axis);
    case FORM_SIZE: return zm_element_count(graph, x);
    case FORM_TAKE:
    case FORM_TAKE_ALONG: return build_take(graph, t, operands);
    case FORM_SCAN: return build_scan(graph, t, x);
    case FORM_GROUPS: return build_groups(graph, t, operands, arguments[0]);
    case FORM_COMPRESS: return zm_compress(graph, operands[1], x, axis, arguments[0], operands[2]);
    case FORM_END: break;
    }
    abort();
}

static zm_value build_reduction(zm_graph *graph, const term *t, zm_value x) {
    const zm_value kept = zm_reduce(graph, t->reducer, x, t->axes);
    return t->keepdims == KEEPDIMS_FALSE ? zm_squeeze(graph, kept, t->axes) : kept;
}

static zm_value build_term(zm_graph *graph, const term *t, const zm_value *values) {
    zm_value operands[MAX_TERM_OPERANDS] = {{0}};
    for (int i = 0; i < t->n_operands; i++)
        operands[i] = values[t->operands[i]];
    switch (t->kind) {
    case TERM_INPUT:
        return (t->weak ? zm_weak_input : zm_input)(graph, input_names[t->input], t->operand_dtype);
    case TERM_LITERAL: return zm_literal(graph, scalar_of(t));
    case TERM_CONSTANT: return zm_constant(graph, t->dtype, scalar_of(t));
    case TERM_ITERIDX: return zm_iteridx_as(graph, t->axes.axis[0], t->dtype);
    case TERM_CAST: return zm_cast(graph, operands[0], t->dtype);
    case TERM_EXPAND: return zm_expand(graph, operands[0]);
    case TERM_REDUCE: return build_reduction(graph, t, operands[0]);
    case TERM_FORM: return build_form(graph, t, operands, values);
    case TERM_CALL: return zm_call(graph, t->function, operands, t->n_operands);
    default: return zm_map(graph, t->op, operands, t->n_operands);
    }
}

zm_status compile_built(zm_kernel **out, const formula *f, const zm_options *options) {
    zm_graph *graph = NULL;
    zm_status status = zm_graph_create(&graph);
    if (status != ZM_OK)
        return status;
    bool needed[MAX_TERMS];
    formula_mark_needed(f, needed);
    zm_value values[MAX_TERMS] = {{0}}, outputs[MAX_FORMULA_OUTPUTS];
    for (int i = 0; i < f->n_terms; i++)
        if (needed[i] || f->terms[i].kind == TERM_INPUT)
            values[i] = build_term(graph, &f->terms[i], values);
    for (int i = 0; i < f->n_outputs; i++)
        outputs[i] = values[f->outputs[i]];
    status = zm_compile(out, graph, outputs, f->n_outputs, options);
    zm_graph_free(graph);
    return status;
}
