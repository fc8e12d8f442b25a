#include "spell.h"

#include <stdlib.h>
#include <string.h>

static const char *const input_names[MAX_FORMULA_INPUTS] = {"a", "b", "c", "d", "e", "f",
                                                            "g", "h", "i", "j", "k", "l"};

/// Python's operators. Any other op is called by its name.
static const char *const operators[ZM_OP_END] = {
    [ZM_OP_ADD] = "+",          [ZM_OP_SUBTRACT] = "-",       [ZM_OP_MULTIPLY] = "*",
    [ZM_OP_DIVIDE] = "/",       [ZM_OP_FLOOR_DIVIDE] = "//",  [ZM_OP_REMAINDER] = "%",
    [ZM_OP_NEGATIVE] = "-",     [ZM_OP_LESS] = "<",           [ZM_OP_LESS_EQUAL] = "<=",
    [ZM_OP_EQUAL] = "==",       [ZM_OP_NOT_EQUAL] = "!=",     [ZM_OP_GREATER] = ">",
    [ZM_OP_BITWISE_AND] = "&",  [ZM_OP_GREATER_EQUAL] = ">=", [ZM_OP_BITWISE_OR] = "|",
    [ZM_OP_BITWISE_XOR] = "^",  [ZM_OP_INVERT] = "~",         [ZM_OP_LEFT_SHIFT] = "<<",
    [ZM_OP_RIGHT_SHIFT] = ">>", [ZM_OP_POW] = "**",
};

static void print_number(FILE *stream, const term *t) {
    cell_text number = format_cell(t->value, t->dtype);
    if (is_real(t->dtype)) {
        const cell_text precise = number;
        snprintf(number.text, sizeof number.text, "%g", t->value.low);
        if (strtod(number.text, NULL) != t->value.low)
            number = precise;
    }
    const bool needs_point = is_real(t->dtype) && !strpbrk(number.text, ".en");
    const bool needs_brackets = t->kind == TERM_CONSTANT || number.text[0] == '-';
    fprintf(stream, needs_brackets ? "%s(%s%s)" : "%s%s%s",
            t->kind == TERM_CONSTANT ? zm_dtype_name(t->dtype) : "", number.text,
            needs_point ? ".0" : "");
}

static void print_operand(FILE *stream, const formula *f, int index) {
    const term *t = &f->terms[index];
    if (t->kind == TERM_INPUT)
        fputs(input_names[t->input], stream);
    else if (t->kind == TERM_LITERAL || t->kind == TERM_CONSTANT)
        print_number(stream, t);
    else if (t->kind == TERM_ITERIDX && t->dtype == ZM_I32)
        fprintf(stream, "iteridx(%d)", t->axes.axis[0]);
    else if (t->kind == TERM_ITERIDX)
        fprintf(stream, "iteridx(%d, %s)", t->axes.axis[0], zm_dtype_name(t->dtype));
    else
        fprintf(stream, "t%d", index);
}

static void print_operands(FILE *stream, const formula *f, const int *operands, int count) {
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        print_operand(stream, f, operands[i]);
    }
}

static const char *callee_of(const term *t) {
    switch (t->kind) {
    case TERM_CAST: return zm_dtype_name(t->dtype);
    case TERM_REDUCE: return zm_reducer_name(t->reducer);
    case TERM_CALL: return t->function->name;
    case TERM_EXPAND: return "expand"; // only the builder has it
    default: return t->op == ZM_OP_SELECT ? "where" : op_rows[t->op].name;
    }
}

static void print_operation(FILE *stream, const formula *f, const term *t) {
    if (t->kind == TERM_MAP && operators[t->op]) {
        print_operands(stream, f, t->operands, t->n_operands - 1);
        fprintf(stream, t->n_operands == 1 ? "%s" : " %s ", operators[t->op]);
        print_operand(stream, f, t->operands[t->n_operands - 1]);
        return;
    }
    fprintf(stream, "%s(", callee_of(t));
    print_operands(stream, f, t->operands, t->n_operands);
    if (t->axes.count == 1)
        fprintf(stream, ", axis=%d", t->axes.axis[0]);
    for (int i = 0; t->axes.count > 1 && i < t->axes.count; i++)
        fprintf(stream, i == 0 ? ", axis=(%d" : ", %d", t->axes.axis[i]);
    fputs(t->axes.count > 1 ? "))" : ")", stream);
}

char *spell_formula(const formula *f) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        abort();
    bool needed[MAX_TERMS];
    formula_mark_needed(f, needed);
    for (int i = 0; i < f->n_terms; i++) {
        if (!needed[i] || f->terms[i].n_operands == 0)
            continue;
        fprintf(stream, "t%d = ", i);
        print_operation(stream, f, &f->terms[i]);
        fputs("; ", stream);
    }
    print_operands(stream, f, f->outputs, f->n_outputs);
    fclose(stream);
    return text;
}

zm_status compile_spelling(zm_kernel **out, const formula *f, const char *text,
                           const zm_options *options) {
    zm_param params[MAX_FORMULA_INPUTS] = {{0}};
    for (int i = 0; i < f->n_inputs; i++) {
        const term *input = &f->terms[f->inputs[i]];
        params[i] = (zm_param){.name = input_names[i],
                               .dtype = input->operand_dtype,
                               .flags = input->weak ? ZM_PARAM_WEAK : 0};
    }
    return zm_compile_text(out, text, params, f->n_inputs, options);
}

static zm_scalar scalar_of(const term *t) {
    if (is_real(t->dtype))
        return zm_scalar_float(t->value.low);
    return integer_fits(t->value.integer, ZM_I64) ? zm_scalar_int((int64_t)t->value.integer)
                                                  : zm_scalar_uint((uint64_t)t->value.integer);
}

static zm_value build_term(zm_graph *graph, const term *t, const zm_value *values) {
    zm_value operands[MAX_OPERANDS] = {{0}};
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
    case TERM_REDUCE: return zm_reduce(graph, t->reducer, operands[0], t->axes);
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
