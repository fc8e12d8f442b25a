#include <signal.h>
#include <string.h>

#include "cli/expression.h"

static const char help[] =
    "Usage: zipmap eval 'EXPR' [NAME=VALUE]... [-o OUT.npy]... [OPTION]...\n"
    "Evaluate an expression, and print its outputs or save them.\n"
    "\n"
    "A VALUE is a .npy file, - for the standard input, or a number, which takes the\n"
    "type of what it meets.\n"
    "\n"
    "  -o, --output FILE   save the next output as a .npy file; - is the standard output\n" //
    EXPRESSION_OPTIONS_HELP
    "      --precision N   print at most N digits after the point (default: 8)\n"
    "      --full          print every element of a large tensor\n"
    "\n"
    "Example: zipmap eval 'e = exp(x - max(x, axis=-1)); e / sum(e, axis=-1)' x=in.npy\n";

static exit_code load_input(expression *e, int index, const char *value) {
    const zm_status status = zm_npy_load(&e->inputs[index], input_path(value));
    if (status == ZM_ERROR_IO && !strstr(value, ".npy"))
        return fail(EXIT_FAILED, "%s; a value is a .npy file or one number, such as 0.5 or True",
                    zm_last_error());
    return check(status);
}

static exit_code evaluate(expression *e, zm_tensor *outputs, const arguments *given) {
    TRY(expression_prepare(e, given, load_input));
    const int count = zm_kernel_output_count(e->kernel);
    if (given->n_outputs > 0 && given->n_outputs != count)
        return fail(EXIT_USAGE, "the expression has %d output%s, so it takes %d -o, not %d", count,
                    count == 1 ? "" : "s", count, given->n_outputs);
    TRY(check(zm_run(e->kernel, e->inputs, e->n_inputs, outputs, count)));
    if (given->n_outputs > 0) {
        (void)signal(SIGPIPE, SIG_IGN); // dying of it would leave temporary files behind
        return check(zm_npy_save_all(outputs, given->outputs, count));
    }
    for (int index = 0; index < count; index++)
        if (zm_tensor_print(&outputs[index], stdout, &given->print) != ZM_OK)
            return fail(EXIT_FAILED, "standard output: %s", zm_last_error());
    return EXIT_OK;
}

static exit_code run(const arguments *given) {
    expression e = {0};
    zm_tensor outputs[ZM_MAX_OUTPUTS] = {0};
    const exit_code code = evaluate(&e, outputs, given);
    for (int index = 0; index < ZM_MAX_OUTPUTS; index++)
        zm_tensor_release(&outputs[index]);
    expression_free(&e);
    return code;
}

const command eval_command = {"eval", help, TAKES_EXPRESSION | TAKES_OUTPUT | TAKES_PRINT, run};
