#include "cli/expression.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compile/compile.h"

static exit_code read_text(const char **out, const char *path) {
    static char text[ZM_MAX_TEXT_BYTES + 2]; // one byte too many, which the compiler refuses
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return fail(EXIT_FAILED, "%s: cannot open: %s", path, strerror(errno));
    const size_t length = fread(text, 1, sizeof text - 1, stream);
    const int error = ferror(stream) ? errno : 0;
    if (stream != stdin)
        (void)fclose(stream);
    if (error)
        return fail(EXIT_FAILED, "%s: cannot read: %s", path, strerror(error));
    if (strlen(text) < length)
        return fail(EXIT_FAILED, "%s: it holds a NUL byte, as UTF-16 does; save it as UTF-8", path);
    *out = text;
    return EXIT_OK;
}

/// Spaces or the CR of a Windows line often follow a number that the shell has read from a file.
static bool is_blank(const char *text) { return !text[strspn(text, " \t\r\n")]; }

/// Whether all of `text` is a number. One too large leaves ERANGE in errno.
static bool parse_number(zm_scalar *out, const char *text) {
    char *end = NULL;
    const int base = strpbrk(text, "xX") ? 16 : 10;
    errno = 0;
    if (strcmp(text, "True") == 0 || strcmp(text, "False") == 0) {
        *out = zm_scalar_bool(text[0] == 'T');
        return true;
    }
    *out = zm_scalar_int(strtoll(text, &end, base));
    if (errno == ERANGE && out->i > 0) {
        errno = 0;
        *out = zm_scalar_uint(strtoull(text, &end, base));
    }
    if (!is_blank(end)) {
        errno = 0;
        *out = zm_scalar_float(strtod(text, &end));
        errno = isinf(out->f) ? errno : 0; // an underflow is only a rounding
    }
    return end != text && is_blank(end);
}

/// Whether all of `text` is a complex number as Python prints one: `2j`, `1-2j` or `(1-2j)`.
static bool parse_complex(zm_complex_scalar *out, const char *text) {
    text += strspn(text, " \t");
    const bool is_enclosed = text[0] == '(';
    text += is_enclosed;
    char *end = NULL;
    *out = (zm_complex_scalar){.imag = strtod(text, &end)};
    const char *sign = end + strspn(end, " ");
    if (end != text && (*sign == '+' || *sign == '-')) {
        text = sign + 1;
        *out = (zm_complex_scalar){out->imag, strtod(text, &end)};
        out->imag = *sign == '-' ? -out->imag : out->imag;
    }
    return end != text && (*end == 'j' || *end == 'J') && (!is_enclosed || end[1] == ')') &&
           is_blank(end + 1 + is_enclosed);
}

static exit_code add_input(expression *e, char *operand, input_reader read_input) {
    static const zm_dtype dtype_of[] = {[ZM_KIND_BOOL] = ZM_BOOL,
                                        [ZM_KIND_SIGNED] = ZM_I64,
                                        [ZM_KIND_UNSIGNED] = ZM_U64,
                                        [ZM_KIND_FLOAT] = ZM_F64};
    if (e->n_inputs == ZM_MAX_INPUTS)
        return fail(EXIT_USAGE, "inputs are past the limit of %d", ZM_MAX_INPUTS);
    const int index = e->n_inputs++;
    zm_param *param = &e->params[index];
    zm_tensor *input = &e->inputs[index];
    const char *value = NULL;
    zm_scalar number;
    zm_complex_scalar pair;
    TRY(split_assignment(operand, &param->name, &value));
    if (!*value)
        return fail(EXIT_USAGE, "%s= has no value", param->name);
    if (parse_complex(&pair, value)) {
        TRY(check(zm_tensor_create(input, ZM_C128, 0, NULL)));
        TRY(check(zm_tensor_set_complex_flat(input, 0, pair)));
        param->flags = ZM_PARAM_WEAK;
    } else if (!parse_number(&number, value)) {
        TRY(read_input(e, index, value));
    } else if (errno == ERANGE) {
        return fail(EXIT_USAGE, "%s=%s does not fit in 64 bits", param->name, value);
    } else {
        TRY(check(zm_tensor_create(input, dtype_of[number.kind], 0, NULL)));
        TRY(check(zm_tensor_set_flat(input, 0, number)));
        param->flags = ZM_PARAM_WEAK;
    }
    param->dtype = input->dtype;
    return EXIT_OK;
}

/// An integer or a bool is a literal, so that it can be an axis. As a weak input, k=300 would wrap
/// beside a u8, and 10**k would be 0 for k=-3.
static bool is_literal(const expression *e, int index) {
    const zm_param *param = &e->params[index];
    return !e->numbers_vary && param->flags == ZM_PARAM_WEAK && param->dtype != ZM_F64 &&
           param->dtype != ZM_C128 && e->inputs[index].data;
}

static exit_code compile(expression *e, const arguments *given) {
    zm_scalar literals[ZM_MAX_INPUTS] = {0};
    for (int index = 0; index < e->n_inputs; index++)
        if (is_literal(e, index))
            TRY(check(zm_tensor_get_flat(&literals[index], &e->inputs[index], 0)));
    const zm_text text = {e->text, e->params, e->n_inputs, literals};
    if (zm_compile_with_literals(&e->kernel, &text, &given->options) == ZM_OK)
        return EXIT_OK;
    const char *file = given->expression_file;
    return fail(EXIT_FAILED, "%s%s%s", file ? file : "", file ? ": " : "", zm_last_error());
}

exit_code expression_prepare(expression *e, const arguments *given, input_reader read_input) {
    const char *text = NULL, *file = given->expression_file;
    int operand = 0;
    if (file)
        TRY(read_text(&text, file));
    else if (given->n_operands > 0)
        text = given->operands[operand++];
    else
        return fail(EXIT_USAGE, "expected an expression");
    if (!file && names_a_file(text) && !strchr(text, '#'))
        return fail(EXIT_USAGE,
                    "expected an expression before '%s'; inputs follow it, as in "
                    "'x + 1' x=in.npy",
                    text);
    for (; operand < given->n_operands; operand++)
        TRY(add_input(e, given->operands[operand], read_input));
    e->text = text;
    return compile(e, given);
}

void expression_free(expression *e) {
    for (int index = 0; index < e->n_inputs; index++) {
        zm_tensor_release(&e->inputs[index]);
        input_close(&e->files[index]);
    }
    zm_kernel_free(e->kernel);
}
