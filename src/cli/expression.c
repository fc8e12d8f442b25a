#include "cli/expression.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "expr/lexer.h"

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

/// Writes `k = (3\n);` for each integer or bool, and gives the number of lines written. As
/// a literal it can be an axis. As a weak input, k=300 would wrap beside a u8, and 10**k would be 0
/// for k=-3. The compiler checks the names before it reads any text, so none can pass for code.
static int assign_integers(FILE *stream, const expression *e) {
    int lines = 0;
    for (int index = 0; index < e->n_inputs; index++) {
        const zm_param *param = &e->params[index];
        if (param->flags == ZM_PARAM_WEAK && param->dtype != ZM_F64 && param->dtype != ZM_C128 &&
            e->inputs[index].data) {
            (void)fprintf(stream, "%s = (", param->name);
            (void)zm_tensor_print(&e->inputs[index], stream, NULL);
            (void)fputs(");\n", stream);
            lines += 2;
        }
    }
    return lines;
}

static bool has_statement(const char *text) {
    zm_lexer lexer = {.next = text};
    zm_token_kind kind = ZM_TOKEN_SEPARATOR;
    while (kind == ZM_TOKEN_SEPARATOR)
        kind = zm_lex(&lexer).kind;
    return kind != ZM_TOKEN_END;
}

/// Reports the compiler's message, with its "line N" counted in the user's own text.
static exit_code refuse_text(const char *file, int added_lines) {
    static const char lead[] = "line ";
    const char *name = file ? file : "", *colon = file ? ": " : "", *message = zm_last_error();
    if (strncmp(message, lead, strlen(lead)) != 0)
        return fail(EXIT_FAILED, "%s%s%s", name, colon, message);
    char *rest = NULL;
    const long line = strtol(message + strlen(lead), &rest, 10) - added_lines;
    return fail(EXIT_FAILED, "%s%s%s%ld%s", name, colon, lead, line > 0 ? line : 1, rest);
}

static exit_code compile(expression *e, const char *text, const arguments *given) {
    char *source = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&source, &size);
    if (!stream)
        return fail(EXIT_FAILED, "out of memory");
    // Before a blank text, the last assignment would pass for its output.
    const int added_lines =
        !e->numbers_vary && has_statement(text) ? assign_integers(stream, e) : 0;
    const bool written = fputs(text, stream) >= 0 && !ferror(stream);
    if (fclose(stream) != 0 || !written) {
        free(source);
        return fail(EXIT_FAILED, "out of memory");
    }
    const zm_status status =
        zm_compile_text(&e->kernel, source, e->params, e->n_inputs, &given->options);
    free(source);
    return status == ZM_OK ? EXIT_OK : refuse_text(given->expression_file, added_lines);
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
    return compile(e, text, given);
}

void expression_free(expression *e) {
    for (int index = 0; index < e->n_inputs; index++) {
        zm_tensor_release(&e->inputs[index]);
        input_close(&e->files[index]);
    }
    zm_kernel_free(e->kernel);
}
