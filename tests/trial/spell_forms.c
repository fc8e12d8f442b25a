// The forms as text.
#include "oracle/form_rules.h"
#include "spell.h"

static void print_argument(FILE *stream, const formula *f, form_argument given) {
    if (given.kind == ARGUMENT_LITERAL)
        fprintf(stream, "%d", given.value);
    else if (given.kind == ARGUMENT_TERM)
        print_operand(stream, f, given.value);
}

/// One argument as it is, and any other number as a tuple.
static void print_arguments(FILE *stream, const formula *f, const form_argument *list, int count) {
    fputs(count == 1 ? "" : "(", stream);
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        print_argument(stream, f, list[i]);
    }
    fputs(count == 1 ? "" : ")", stream);
}

static void print_subscript(FILE *stream, const formula *f, subscript_kind kind,
                            const form_argument *bounds) {
    if (kind == SUBSCRIPT_NEW_AXIS || kind == SUBSCRIPT_ELLIPSIS)
        fputs(kind == SUBSCRIPT_NEW_AXIS ? "None" : "...", stream);
    print_argument(stream, f, bounds[0]);
    if (kind != SUBSCRIPT_SLICE)
        return;
    fputc(':', stream);
    print_argument(stream, f, bounds[1]);
    fputs(bounds[2].kind == ARGUMENT_NONE ? "" : ":", stream);
    print_argument(stream, f, bounds[2]);
}

static void print_subscripts(FILE *stream, const formula *f, const term *t) {
    const array_form *index = &t->form;
    const int *tensors = t->operands + 1;
    for (int i = 0; i < subscript_count(index); i++) {
        fputs(i == 0 ? "[" : ", ", stream);
        if (index->subscripts[i] == SUBSCRIPT_TENSOR)
            print_operand(stream, f, *tensors++);
        print_subscript(stream, f, index->subscripts[i], subscript_arguments(index, i));
    }
    fputc(']', stream);
}

static void print_padding(FILE *stream, const formula *f, const term *t) {
    static const char *const modes[PAD_END] = {"constant", "edge", "reflect", "wrap"};
    const bool is_nested = t->form.n_arguments > 2;
    for (int i = 0; i < t->form.n_arguments; i += 2) {
        fputs(i == 0 && is_nested ? ", (" : ", ", stream);
        print_arguments(stream, f, &t->form.arguments[i], 2);
    }
    fputs(is_nested ? ")" : "", stream);
    if (t->form.mode != PAD_CONSTANT)
        fprintf(stream, ", mode=\"%s\"", modes[t->form.mode]);
    if (t->n_operands == 2) {
        fputs(", constant_values=", stream);
        print_operand(stream, f, t->operands[1]);
    }
}

/// What stands between the brackets of a call.
static void print_call(FILE *stream, const formula *f, const term *t) {
    const form_kind kind = t->form.kind;
    if (kind == FORM_ARANGE) {
        for (int i = 0; i < t->form.n_arguments; i++) {
            fputs(i == 0 ? "" : ", ", stream);
            print_argument(stream, f, t->form.arguments[i]);
        }
        if (t->dtype != ZM_I64)
            fprintf(stream, ", dtype=%s", zm_dtype_name(t->dtype));
    } else if (kind == FORM_CONCATENATE || kind == FORM_STACK) {
        fputc('(', stream);
        print_operands(stream, f, t->operands, t->n_operands);
        fputs(t->n_operands == 1 ? ",)" : ")", stream);
        fputs(t->axes.count == 0 ? ", axis=None" : "", stream);
    } else if (kind == FORM_TAKE || kind == FORM_TAKE_ALONG) {
        static const char *const modes[TAKE_END] = {"", ", mode='clip'", ", mode='wrap'"};
        print_operands(stream, f, t->operands, t->n_operands);
        fputs(modes[t->form.take_mode], stream);
        fputs(kind == FORM_TAKE_ALONG && t->axes.count == 0 ? ", axis=None" : "", stream);
    } else {
        print_operand(stream, f, t->operands[0]);
        if (kind == FORM_PAD) {
            print_padding(stream, f, t);
        } else if (kind != FORM_TRANSPOSE && kind != FORM_SQUEEZE) {
            fputs(", ", stream);
            print_arguments(stream, f, t->form.arguments, t->form.n_arguments);
        }
    }
    print_axes(stream, kind == FORM_TRANSPOSE ? "axes" : "axis", t->axes);
}

static void print_sweep(FILE *stream, const formula *f, const term *t) {
    const form_kind kind = t->form.kind;
    const char *keyword = kind == FORM_COMPRESS ? ", size=" : ", num_segments=";
    if (kind == FORM_COMPRESS) {
        fputs("compress(", stream);
        print_operands(stream, f, (int[]){t->operands[1], t->operands[0]}, 2);
    } else if (kind == FORM_GROUPS && t->n_operands == 1) {
        fputs("bincount(", stream);
        print_operand(stream, f, t->operands[0]);
        keyword = ", length=";
    } else {
        fprintf(stream, "%s%s(", form_rules[kind].name, zm_reducer_name(t->reducer));
        print_operands(stream, f, t->operands, t->n_operands);
    }
    if (t->form.n_arguments > 0) {
        fputs(keyword, stream);
        print_argument(stream, f, t->form.arguments[0]);
    }
    if (t->n_operands == 3) {
        fputs(", fill_value=", stream);
        print_operand(stream, f, t->operands[2]);
    }
    print_axes(stream, "axis", t->axes);
    fputc(')', stream);
}

void print_form(FILE *stream, const formula *f, const term *t) {
    const form_kind kind = t->form.kind;
    if (kind == FORM_SCAN || kind == FORM_GROUPS || kind == FORM_COMPRESS) {
        print_sweep(stream, f, t);
        return;
    }
    const bool is_reversal = kind == FORM_TRANSPOSE && t->axes.count == 0;
    if (kind != FORM_INDEX && kind != FORM_GATHER && kind != FORM_EXTENT && kind != FORM_SIZE &&
        !is_reversal) {
        fprintf(stream, "%s(", form_rules[kind].name);
        print_call(stream, f, t);
        fputc(')', stream);
        return;
    }
    print_operand(stream, f, t->operands[0]);
    if (kind == FORM_INDEX || kind == FORM_GATHER)
        print_subscripts(stream, f, t);
    else if (kind == FORM_EXTENT)
        fprintf(stream, ".shape[%d]", t->axes.axis[0]);
    else
        fputs(is_reversal ? ".T" : ".size", stream);
}
