#include "cli/example.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// The rank of an input that was given as a dtype alone.
enum { SHAPE_UNKNOWN = -1 };

typedef struct layout {
    int order[ZM_MAX_RANK]; ///< of the axes in memory, outermost first
    int64_t step;
} layout;

static bool take(const char **at, const char *word) {
    const bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static exit_code parse_order(layout *out, int rank, const char **at) {
    const char *start = *at;
    unsigned seen = 0;
    for (int k = 0; k < rank && **at >= '0' && **at <= '9'; k++) {
        out->order[k] = *(*at)++ - '0';
        seen |= 1U << out->order[k];
    }
    if (seen != (1U << rank) - 1 || (**at && **at != ':'))
        return fail(EXIT_USAGE, "order=%s must name each of the %d axes once", start, rank);
    return EXIT_OK;
}

static exit_code parse_step(layout *out, const char **at) {
    enum { LARGEST = 1 << 30 };
    char *end = NULL;
    out->step = strtoll(*at, &end, 10);
    if (!out->step || out->step < -LARGEST || out->step > LARGEST)
        return fail(EXIT_USAGE, "step=%s must be a number other than 0, within 2^30", *at);
    *at = end;
    return EXIT_OK;
}

static exit_code lay_out(zm_tensor *input, const layout *wanted) {
    int64_t span = llabs(wanted->step);
    for (int k = input->rank - 1; k >= 0; k--) {
        const int axis = wanted->order[k];
        input->strides[axis] = k == input->rank - 1 ? wanted->step : span;
        if (__builtin_mul_overflow(span, input->shape[axis], &span))
            return fail(EXIT_USAGE, "with step=%" PRId64 ", the strides do not fit in 64 bits",
                        wanted->step);
    }
    return EXIT_OK;
}

/// Parses ":order=10:step=2:weak".
static exit_code parse_modifiers(zm_tensor *input, zm_param *param, const char *at) {
    layout wanted = {.step = 1};
    for (int axis = 0; axis < input->rank; axis++)
        wanted.order[axis] = axis;
    if (!*at)
        return EXIT_OK;
    while (*at) {
        if (take(&at, ":weak"))
            param->flags = ZM_PARAM_WEAK;
        else if (input->rank != SHAPE_UNKNOWN && take(&at, ":order="))
            TRY(parse_order(&wanted, input->rank, &at));
        else if (input->rank != SHAPE_UNKNOWN && take(&at, ":step="))
            TRY(parse_step(&wanted, &at));
        else
            return fail(EXIT_USAGE, "expected :weak or, after a shape, :order= or :step=, not '%s'",
                        at);
    }
    if (input->rank == SHAPE_UNKNOWN) // a weak input is a scalar
        return check(zm_tensor_describe(input, input->dtype, 0, NULL, NULL));
    return lay_out(input, &wanted);
}

/// Parses "[64, 1024]", up to any colon.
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
    if (at[0] != ']' || (at[1] && at[1] != ':'))
        return fail(EXIT_USAGE, "expected a shape such as [64,1024], not '%s'", text);
    return check(zm_tensor_describe(out, dtype, rank, shape, NULL));
}

exit_code example_describe(expression *e, int index, const char *value) {
    zm_tensor *input = &e->inputs[index];
    const int length = (int)strcspn(value, "[:");
    char name[32];
    (void)snprintf(name, sizeof name, "%.*s", length, value);
    zm_dtype dtype = ZM_DTYPE_INVALID;
    if (zm_dtype_parse(&dtype, name) != ZM_OK || names_a_file(value)) {
        if ((value[strlen(value) - 1] == ']' || strstr(value, "]:")) && !names_a_file(value))
            return fail(EXIT_USAGE, "'%s' is not a dtype; zipmap info lists them", name);
        return check(input_describe(input, value));
    }
    *input = (zm_tensor){.dtype = dtype, .rank = SHAPE_UNKNOWN};
    if (value[length] == '[')
        TRY(parse_shape(input, dtype, value + length));
    return parse_modifiers(input, &e->params[index], value + strcspn(value, ":"));
}

exit_code example_assume_shapes(expression *e, FILE *report) {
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
        if (!report)
            continue;
        (void)fprintf(report, "assuming %s=%s", e->params[index].name, zm_dtype_name(input->dtype));
        for (int axis = 0; axis < input->rank; axis++)
            (void)fprintf(report, "%c%" PRId64, axis ? ',' : '[', input->shape[axis]);
        (void)fputs("]\n", report);
    }
    return EXIT_OK;
}
