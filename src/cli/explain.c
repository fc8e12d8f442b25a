#include "cli/example.h"
#include "run/plan.h"

static const char help[] =
    "Usage: zipmap explain 'EXPR' [NAME=VALUE]... [OPTION]...\n"
    "Show an expression's types, fused steps and back end, without running it.\n"
    "\n" EXAMPLE_HELP "\n" EXPRESSION_OPTIONS_HELP "\n"
    "Example: zipmap explain 'clip(x + bias, 0, 6)' 'x=f32[64,1024]' 'bias=f32[1024]'\n";

static exit_code explain(expression *e, zm_plan **plan, const arguments *given) {
    const zm_tensor outputs[ZM_MAX_OUTPUTS] = {0};
    TRY(expression_prepare(e, given, example_describe));
    TRY(example_assume_shapes(e, stdout));
    TRY(check(zm_make_plan(plan, e->kernel, e->inputs, e->n_inputs, outputs,
                           zm_kernel_output_count(e->kernel), 0)));
    TRY(check(zm_kernel_explain(e->kernel, stdout)));
    (void)putchar('\n');
    return check(zm_plan_explain(*plan, stdout));
}

static exit_code run(const arguments *given) {
    expression e = {0};
    zm_plan *plan = NULL;
    const exit_code code = explain(&e, &plan, given);
    zm_plan_free(plan);
    expression_free(&e);
    return code;
}

const command explain_command = {"explain", help, TAKES_EXPRESSION, run};
