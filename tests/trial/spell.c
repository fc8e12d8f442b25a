#include "spell.h"

#include <stdlib.h>
#include <string.h>

const char *const input_names[MAX_FORMULA_INPUTS] = {"a", "b", "c", "d", "e", "f",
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

void print_operand(FILE *stream, const formula *f, int index) {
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

void print_operands(FILE *stream, const formula *f, const int *operands, int count) {
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        print_operand(stream, f, operands[i]);
    }
}

void print_axes(FILE *stream, const char *keyword, zm_axes axes) {
    if (axes.count > 0)
        fprintf(stream, axes.count == 1 ? ", %s=%d" : ", %s=(%d", keyword, axes.axis[0]);
    for (int i = 1; i < axes.count; i++)
        fprintf(stream, ", %d", axes.axis[i]);
    fputs(axes.count > 1 ? ")" : "", stream);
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
    print_axes(stream, "axis", t->axes);
    if (t->keepdims != KEEPDIMS_UNSAID)
        fprintf(stream, ", keepdims=%s", t->keepdims == KEEPDIMS_TRUE ? "True" : "False");
    fputc(')', stream);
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
        const bool is_form = f->terms[i].kind == TERM_FORM;
        if (!needed[i] || (f->terms[i].n_operands == 0 && !is_form))
            continue;
        fprintf(stream, "t%d = ", i);
        (is_form ? print_form : print_operation)(stream, f, &f->terms[i]);
        fputs("; ", stream);
    }
    print_operands(stream, f, f->outputs, f->n_outputs);
    fclose(stream);
    return text;
}

void spell_params(zm_param *params, const formula *f) {
    for (int i = 0; i < f->n_inputs; i++) {
        const term *input = &f->terms[f->inputs[i]];
        params[i] = (zm_param){.name = input_names[i],
                               .dtype = input->operand_dtype,
                               .flags = input->weak ? ZM_PARAM_WEAK : 0};
    }
}

zm_status compile_spelling(zm_kernel **out, const formula *f, const char *text,
                           const zm_options *options) {
    zm_param params[MAX_FORMULA_INPUTS] = {{0}};
    spell_params(params, f);
    return zm_compile_text(out, text, params, f->n_inputs, options);
}
