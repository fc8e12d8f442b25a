#include "cli/expression.h"
#include "cli/mapping.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "core/error.h"
#include "run/observed.h"

static const char help[] =
    "Usage: zipmap eval 'EXPR' [NAME=VALUE]... [-o OUT.npy]... [OPTION]...\n"
    "Evaluate an expression, and print its outputs or save them.\n"
    "\n"
    "A VALUE is a .npy file, FILE.npz:ARRAY, - for the standard input, or a number,\n"
    "which takes the type of what it meets.\n"
    "\n"
    "  -o, --output FILE   save the next output as .npy, or as text if FILE ends in .csv;\n"
    "                      - is the standard output\n" //
    EXPRESSION_OPTIONS_HELP
    "      --precision N   print at most N digits after the point (default: 8)\n"
    "      --full          print every element of a large tensor\n"
    "\n"
    "Example: zipmap eval 'e = exp(x - max(x, axis=-1)); e / sum(e, axis=-1)' x=in.npy\n";

static exit_code load_input(expression *e, int index, const char *value) {
    const zm_status status = input_open(&e->inputs[index], &e->files[index], value);
    if (status == ZM_ERROR_IO && !names_a_file(value))
        return fail(EXIT_FAILED, "%s; a value is a .npy file or one number, such as 0.5 or True",
                    zm_last_error());
    return check(status);
}

static void report_computing(double fraction) { progress_report("computing", fraction); }

static zm_status compute(const expression *e, outputs *out, const arguments *given) {
    ZM_TRY(zm_kernel_describe_outputs(e->kernel, e->inputs, e->n_inputs, out->tensors, out->count));
    ZM_TRY(outputs_allocate(out, given->n_outputs ? given->outputs : NULL));
    const zm_supervision by = {given->options.threads,
                               progress_is_watched() ? report_computing : NULL, &spilling_memory};
    ZM_TRY(zm_run_observed(e->kernel, e->inputs, e->n_inputs, out->tensors, out->count, &by));
    progress_pause();
    for (int index = 0; index < e->n_inputs; index++)
        ZM_TRY(input_check_unchanged(&e->files[index]));
    return ZM_OK;
}

static exit_code evaluate(expression *e, outputs *out, const arguments *given) {
    progress_start();
    TRY(expression_prepare(e, given, load_input));
    const int count = out->count = zm_kernel_output_count(e->kernel);
    if (given->n_outputs > 0 && given->n_outputs != count)
        return fail(EXIT_USAGE, "the expression has %d output%s, so it takes %d -o, not %d", count,
                    count == 1 ? "" : "s", count, given->n_outputs);
    TRY(check(compute(e, out, given)));
    if (given->n_outputs > 0)
        return check(outputs_save(out));
    for (int index = 0; index < count; index++)
        if (zm_tensor_print(&out->tensors[index], stdout, &given->print) != ZM_OK)
            return fail(EXIT_FAILED, "standard output: %s", zm_last_error());
    return EXIT_OK;
}

static exit_code run(const arguments *given) {
    expression e = {0};
    outputs out = {0};
    const exit_code code = evaluate(&e, &out, given);
    outputs_free(&out);
    expression_free(&e);
    return code;
}

const command eval_command = {"eval", help, TAKES_EXPRESSION | TAKES_OUTPUT | TAKES_PRINT, run};
