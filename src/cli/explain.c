#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/expression.h"

static const char help[] =
    "Usage: zipmap explain 'EXPR' [NAME=VALUE]... [OPTION]...\n"
    "Show an expression's types, fused steps and back end, without running it.\n"
    "\n"
    "A VALUE is as for eval, or a dtype and shape such as 'f32[64,1024]', or\n"
    "a dtype alone, which takes the largest input's shape or else [1024,1024].\n"
    "\n" EXPRESSION_OPTIONS_HELP "\n"
    "Example: zipmap explain 'clip(x + bias, 0, 6)' 'x=f32[64,1024]' 'bias=f32[1024]'\n";

/// The rank of an input that was given as a dtype alone.
enum { SHAPE_UNKNOWN = -1 };

/// Parses "[64, 1024]".
static exit_code parse_shape(zm_tensor *out, zm_dtype dtype, const char *text) {
    int64_t shape[ZM_MAX_RANK];
    int rank = 0;
    const char *at = text + 1;
    for (at += strspn(at, " "); *at >= '0' && *at <= '9'; at += strspn(at, " ")) {
        if (rank == ZM_MAX_RANK)
            return fail(EXIT_USAGE, "the rank of %s is past the limit of %d", text, ZM_MAX_RANK);
        char *end = NULL;
        errno = 0;
        shape[rank++] = strtoll(at, &end, 10);
        if (errno)
            return fail(EXIT_USAGE, "a length in %s does not fit in 64 bits", text);
        at = end + strspn(end, " ");
        if (*at != ',')
            break;
        at++;
    }
    if (strcmp(at, "]") != 0)
        return fail(EXIT_USAGE, "expected a shape such as [64,1024], not '%s'", text);
    return check(zm_tensor_describe(out, dtype, rank, shape, NULL));
}

static exit_code describe_input(expression *e, int index, const char *value) {
    zm_tensor *input = &e->inputs[index];
    const int length = (int)strcspn(value, "[");
    char name[32];
    (void)snprintf(name, sizeof name, "%.*s", length, value);
    zm_dtype dtype = ZM_DTYPE_INVALID;
    if (zm_dtype_parse(&dtype, name) != ZM_OK || names_a_file(value)) {
        if (value[strlen(value) - 1] == ']' && !names_a_file(value))
            return fail(EXIT_USAGE, "'%s' is not a dtype; zipmap info lists them", name);
        return check(input_describe(input, value));
    }
    if (value[length])
        return parse_shape(input, dtype, value + length);
    *input = (zm_tensor){.dtype = dtype, .rank = SHAPE_UNKNOWN};
    return EXIT_OK;
}

static exit_code assume_shapes(expression *e) {
    const zm_tensor usual = {.rank = 2, .shape = {1024, 1024}}, *model = &usual;
    int64_t largest = -1;
    for (int index = 0; index < e->n_inputs; index++) {
        const zm_tensor *input = &e->inputs[index];
        if (input->rank > 0 && zm_tensor_count(input) > largest) {
            largest = zm_tensor_count(input);
            model = input;
        }
    }
    for (int index = 0; index < e->n_inputs; index++) {
        zm_tensor *input = &e->inputs[index];
        if (input->rank != SHAPE_UNKNOWN)
            continue;
        TRY(check(zm_tensor_describe(input, input->dtype, model->rank, model->shape, NULL)));
        (void)printf("assuming %s=%s", e->params[index].name, zm_dtype_name(input->dtype));
        for (int axis = 0; axis < input->rank; axis++)
            (void)printf("%c%" PRId64, axis ? ',' : '[', input->shape[axis]);
        (void)puts("]");
    }
    return EXIT_OK;
}

static exit_code explain(expression *e, zm_plan **plan, const arguments *given) {
    const zm_tensor outputs[ZM_MAX_OUTPUTS] = {0};
    TRY(expression_prepare(e, given, describe_input));
    TRY(assume_shapes(e));
    TRY(check(zm_plan_create(plan, e->kernel, e->inputs, e->n_inputs, outputs,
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
