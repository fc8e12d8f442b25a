#include <stdlib.h>

#include "invocation.h"
#include "job.h"
#include "probes.h"
#include "workloads.h"

enum { REPEATS = 101, SHORT_LINES = 100, LONG_LINES = 100 * SHORT_LINES };

typedef struct source {
    const char *text;
    zm_param params[ZM_MAX_INPUTS];
    int n_params;
    zm_options options;
} source;

static void compile(void *context) {
    const source *given = context;
    zm_kernel *kernel;
    require(zm_compile_text(&kernel, given->text, given->params, given->n_params, &given->options));
    zm_kernel_free(kernel);
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

static double median_seconds(const workload *load) {
    inputs in;
    inputs_describe(&in, load->inputs, 1);
    source given = {load->expression, .n_params = in.count,
                    .options = {.fast_math = load->flags & FAST_MATH}};
    describe_params(given.params, &in);
    double times[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double start = now();
        compile(&given);
        times[i] = now() - start;
    }
    return median(times, REPEATS);
}

/// Each line has a new name and a new constant, so that every table of the compiler grows.
static char *long_text(int lines) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        quit("out of memory");
    for (int i = 0; i < lines; i++)
        fprintf(stream, "v%05d = v%05d*x + %05d.5\n", i + 1, i, i);
    fprintf(stream, "v%05d", lines);
    if (fclose(stream) != 0)
        quit("out of memory");
    return text;
}

static void probe_linearity(void) {
    char *texts[] = {long_text(SHORT_LINES), long_text(LONG_LINES)};
    source sources[2];
    contender runners[2];
    for (int i = 0; i < 2; i++) {
        sources[i] = (source){texts[i],
                              {{.name = "x", .dtype = ZM_F32}, {.name = "v00000", .dtype = ZM_F32}},
                              .n_params = 2};
        runners[i] = (contender){.call = compile, .context = &sources[i]};
    }
    race(runners, 2);
    double few = runners[0].seconds / SHORT_LINES, many = runners[1].seconds / LONG_LINES;
    printf("  a line takes %.2f us among %d, and %.2f us among %d\n", 1e6 * few, SHORT_LINES,
           1e6 * many, LONG_LINES);
    free(texts[0]);
    free(texts[1]);
}

void probe_compile(void) {
    double times[n_workloads];
    for (int i = 0; i < n_workloads; i++)
        times[i] = 1e6 * median_seconds(&workloads[i]);
    double middle = median(times, n_workloads);
    printf("  the workloads take %.1f to %.1f us, median %.1f\n", times[0], times[n_workloads - 1],
           middle);
    probe_linearity();
}
