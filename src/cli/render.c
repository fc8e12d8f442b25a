#include <stdlib.h>

#include "cli/outputs.h"

static const char help[] =
    "Usage: zipmap render TEMPLATE [NAME=VALUE]... [-o FILE]\n"
    "Fill in a template, or the standard input for -, and print it or save it.\n"
    "\n"
    "  ${name}                        a variable\n"
    "  ${include \"file\" name=value}   another template, with variables of its own\n"
    "  $${                            a literal ${\n"
    "\n"
    "dtype=DTYPE also sets type, size, bits, is_float, lowest, smallest and largest.\n"
    "op=OP also sets operator, arity and expression.\n"
    "\n"
    "  -o, --output FILE   save the text as FILE\n"
    "\n"
    "Example: zipmap render kernel.c.in op=add dtype=f32 -o add_f32.c\n";

static zm_status save_text(const char *text, const char *path) {
    zm_save *save = NULL;
    zm_status status = save_begin(&save, &path, 1);
    if (status == ZM_OK)
        status = zm_save_finish(save, zm_text_writer, text);
    save_end(save);
    return status;
}

static exit_code render(zm_variable *variables, const arguments *given) {
    const zm_template source = {.path = input_path(given->operands[0]),
                                .variables = variables,
                                .n_variables = given->n_operands - 1};
    for (int i = 0; i < source.n_variables; i++)
        TRY(split_assignment(given->operands[i + 1], &variables[i].name, &variables[i].value));
    char *text = NULL;
    TRY(check(zm_render(&text, &source)));
    const zm_status status = save_text(text, given->n_outputs ? given->outputs[0] : "/dev/stdout");
    free(text);
    return check(status);
}

static exit_code run(const arguments *given) {
    if (given->n_operands == 0)
        return fail(EXIT_USAGE, "expected a template");
    if (given->n_outputs > 1)
        return fail(EXIT_USAGE, "render takes one -o");
    zm_variable *variables = calloc((size_t)given->n_operands, sizeof *variables);
    if (!variables)
        return fail(EXIT_FAILED, "out of memory");
    const exit_code code = render(variables, given);
    free(variables);
    return code;
}

const command render_command = {"render", help, TAKES_OUTPUT, run};
