// Each limit: a call at it works, and one past it is refused. All run under a cap on memory and
// processor time, on a thread with a stack of 128 KiB.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "embed/jobs.h"

enum { STACK_BYTES = 128 << 10, MEMORY_CAP = 512 << 20, SECONDS_CAP = 20 };

typedef struct capped {
    void (*body)(void);
} capped;

static void *start_capped(void *argument) {
    ((const capped *)argument)->body();
    return NULL;
}

static void run_capped(void (*body)(void)) {
    // A sanitizer reserves terabytes, pads every frame and is several times slower.
    const rlim_t slack = SANITIZED ? 8 : 1;
    if (!SANITIZED)
        cr_assert_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}), 0);
    const struct rlimit seconds = {slack * SECONDS_CAP, slack * SECONDS_CAP};
    cr_assert_eq(setrlimit(RLIMIT_CPU, &seconds), 0);

    pthread_attr_t attributes;
    pthread_t thread;
    cr_assert_eq(pthread_attr_init(&attributes), 0);
    cr_assert_eq(pthread_attr_setstacksize(&attributes, slack * STACK_BYTES), 0);
    cr_assert_eq(pthread_create(&thread, &attributes, start_capped, &(capped){body}), 0);
    cr_assert_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}

#define CAPPED_TEST(name)                                                                          \
    static void name(void);                                                                        \
    Test(host_limits, name) { run_capped(name); }                                                  \
    static void name(void)

static const zm_options two_threads = {.threads = 2};

static char text[ZM_MAX_TEXT_BYTES + 2];
static size_t length;

static void repeat(const char *piece, int times) {
    const size_t size = strlen(piece);
    cr_assert_lt(length + size * (size_t)times, sizeof text);
    for (int i = 0; i < times; i++, length += size)
        memcpy(text + length, piece, size + 1);
}

/// Evaluates the text so far on an f64 `x` of ones, and starts a new text.
static zm_status evaluate(double *last) {
    zm_named x = {.name = "x"};
    zm_tensor result = {0};
    assert_ok(zm_tensor_create_filled(&x.tensor, ZM_F64, 2, (int64_t[]){3, 150}, zm_fill_one(),
                                      &two_threads));
    const zm_status status = zm_eval(text, &x, 1, &result, 1, &two_threads);
    if (status == ZM_OK)
        *last = ((const double *)result.data)[zm_tensor_count(&result) - 1];
    zm_tensor_release(&result);
    zm_tensor_release(&x.tensor);
    length = 0;
    return status;
}

static void assert_text_gives(double expected) {
    double last = 0;
    assert_ok(evaluate(&last));
    cr_assert_eq(last, expected, "%.40s... gave %g, not %g", text, last, expected);
}

static void assert_text_is_past(const char *limit) {
    assert_refused(evaluate(&(double){0}), ZM_ERROR_LIMIT, limit);
}

CAPPED_TEST(ordinary_work) {
    job_set jobs = jobs_create(2);
    cr_assert(jobs_pass(&jobs));
    jobs_free(&jobs);
}

CAPPED_TEST(text_bytes) {
    const char *const fillers[] = {" ", "\n", "#"};
    for (int i = 0; i < COUNT_OF(fillers); i++) {
        repeat("x", 1);
        repeat(fillers[i], ZM_MAX_TEXT_BYTES - 1);
        assert_text_gives(1);
        repeat("x", 1);
        repeat(fillers[i], ZM_MAX_TEXT_BYTES);
        assert_text_is_past("1048576");
    }
}

static void nest(const char *open, const char *close, int depth) {
    repeat(open, depth);
    repeat("x", 1);
    repeat(close, depth);
}

CAPPED_TEST(nesting) {
    static const struct {
        const char *open, *close;
        double value;
    } forms[] = {
        {"(", ")", 1},
        {"abs(", ")", 1},
        {"x + (", ")", ZM_MAX_NESTING + 1},
        {"where(x, x, ", ")", 1},
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        nest(forms[i].open, forms[i].close, ZM_MAX_NESTING);
        assert_text_gives(forms[i].value);
        nest(forms[i].open, forms[i].close, ZM_MAX_NESTING + 1);
        assert_text_is_past("256");
    }
    const char *const prefixes[] = {"(", "-", "x**"};
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        nest(prefixes[i], "", ZM_MAX_TEXT_BYTES / 4);
        assert_text_is_past("");
    }
}

CAPPED_TEST(operations_in_a_chain) {
    nest("", " + x", ZM_MAX_OPERATIONS);
    assert_text_gives(ZM_MAX_OPERATIONS + 1);
    nest("", " + x", ZM_MAX_OPERATIONS + 1);
    assert_text_is_past("65536");
}

CAPPED_TEST(operations_that_are_all_alive_at_once) {
    enum { N = ZM_MAX_OPERATIONS / 3 };
    char piece[48];
    repeat("a0 = x\n", 1);
    for (int i = 1; i < N; i++) {
        snprintf(piece, sizeof piece, "a%d = a%d + x\n", i, i - 1);
        repeat(piece, 1);
    }
    repeat("x", 1);
    for (int i = N - 1; i >= 0; i--) {
        snprintf(piece, sizeof piece, " + a%d", i);
        repeat(piece, 1);
    }
    assert_text_gives(1 + N * (N + 1.0) / 2);
}

CAPPED_TEST(operations_that_are_reductions) {
    enum { N = ZM_MAX_OPERATIONS / 4 };
    const char *const steps[] = {"y = x + max(y, axis=1); y = x + min(y, axis=1)\n",
                                 "y = x + max(y, axis=0); y = x + min(y, axis=1)\n"};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        repeat("y = x\n", 1);
        repeat(steps[i], N);
        repeat("y", 1);
        assert_text_gives(1 + 2 * N);
    }
}

CAPPED_TEST(operations_in_the_builder) {
    zm_graph *graph = NULL;
    zm_kernel *kernel = NULL;
    assert_ok(zm_graph_create(&graph));
    zm_value value = zm_input(graph, "x", ZM_F32);
    for (int i = 0; i < ZM_MAX_OPERATIONS; i++)
        value = zm_sin(graph, value);
    assert_ok(zm_compile(&kernel, graph, &value, 1, NULL));
    value = zm_sin(graph, value);
    zm_kernel_free(kernel);
    assert_refused(zm_compile(&kernel, graph, &value, 1, NULL), ZM_ERROR_LIMIT, "65536");
    zm_graph_free(graph);
}

CAPPED_TEST(rank) {
    int64_t shape[ZM_MAX_RANK + 1];
    zm_named x = {.name = "x"};
    zm_tensor result = {0};
    for (int axis = 0; axis <= ZM_MAX_RANK; axis++)
        shape[axis] = 2;
    assert_ok(zm_tensor_create_filled(&x.tensor, ZM_I64, ZM_MAX_RANK, shape, zm_fill_one(),
                                      &two_threads));
    assert_ok(zm_tensor_permute(&x.tensor, &x.tensor, NULL)); // so that no two axes merge
    assert_ok(
        zm_eval("x + sum(x, axis=(0, 2, 4, 6, 8, 10, 12, 14))", &x, 1, &result, 1, &two_threads));
    cr_assert_eq(((const int64_t *)result.data)[65535], 257);
    zm_tensor_release(&result);

    assert_refused(zm_tensor_create(&result, ZM_I64, ZM_MAX_RANK + 1, shape), ZM_ERROR_LIMIT, "16");
    assert_refused(zm_tensor_unsqueeze(&result, &x.tensor, 0), ZM_ERROR_LIMIT, "16");
    x.tensor.rank++;
    assert_refused(zm_eval("x", &x, 1, &result, 1, NULL), ZM_ERROR_LIMIT, "16");
    zm_tensor_release(&x.tensor);
}

CAPPED_TEST(inputs_and_outputs) {
    static zm_named inputs[ZM_MAX_INPUTS + 1];
    static zm_tensor outputs[ZM_MAX_OUTPUTS + 1];
    static char terms[ZM_MAX_INPUTS + 1][8];
    static int32_t data[2 * 1000];
    data[0] = 1;
    for (int i = 0; i <= ZM_MAX_INPUTS; i++) {
        snprintf(terms[i], sizeof terms[i], "+x%d", i);
        inputs[i].name = terms[i] + 1;
        assert_ok(zm_tensor_wrap(&inputs[i].tensor, data, ZM_I32, 1, (int64_t[]){1000},
                                 (int64_t[]){i % 3}));
    }
    repeat("s = 0", 1);
    for (int i = 0; i < ZM_MAX_INPUTS; i++)
        repeat(terms[i], 1);
    repeat("; s", 1);
    repeat(", s", ZM_MAX_OUTPUTS - 1);
    assert_refused(zm_eval(text, inputs, ZM_MAX_INPUTS + 1, outputs, ZM_MAX_OUTPUTS, NULL),
                   ZM_ERROR_LIMIT, "64");
    assert_ok(zm_eval(text, inputs, ZM_MAX_INPUTS, outputs, ZM_MAX_OUTPUTS, &two_threads));
    for (int i = 0; i < ZM_MAX_OUTPUTS; i++) {
        cr_assert_eq(*(const int32_t *)outputs[i].data, ZM_MAX_INPUTS);
        zm_tensor_release(&outputs[i]);
    }
    repeat(", s", 1);
    assert_refused(zm_eval(text, inputs, ZM_MAX_INPUTS, outputs, ZM_MAX_OUTPUTS + 1, NULL),
                   ZM_ERROR_LIMIT, "16");
}

CAPPED_TEST(threads) {
    zm_kernel *kernel = compile_xy("x", ZM_F32, 1, &(zm_options){.threads = ZM_MAX_THREADS});
    zm_kernel_free(kernel);
    assert_refused(
        zm_compile_text(&kernel, "1", NULL, 0, &(zm_options){.threads = ZM_MAX_THREADS + 1}),
        ZM_ERROR_LIMIT, "1024");
}

CAPPED_TEST(sizes_that_overflow) {
    const int64_t big = INT64_C(1) << 32;
    float value = 1;
    zm_named inputs[] = {{.name = "x"}, {.name = "y"}};
    zm_tensor result = {0};
    assert_ok(zm_tensor_describe(&result, ZM_U8, 2, (int64_t[]){big, big / 4}, NULL));
    assert_refused(zm_tensor_create(&result, ZM_U8, 2, (int64_t[]){big, big / 2}), ZM_ERROR_LIMIT,
                   "");
    assert_refused(zm_tensor_create(&result, ZM_F64, 2, (int64_t[]){big, big / 4}), ZM_ERROR_LIMIT,
                   "");
    assert_refused(
        zm_tensor_wrap(&result, &value, ZM_F32, 1, (int64_t[]){3}, (int64_t[]){INT64_MIN}),
        ZM_ERROR_LIMIT, "");

    // Each input is valid; only the space that they broadcast to is too large.
    result = (zm_tensor){0};
    const int64_t repeated[] = {0, 0};
    assert_ok(zm_tensor_wrap(&inputs[0].tensor, &value, ZM_F32, 2, (int64_t[]){big, 1}, repeated));
    assert_ok(zm_tensor_wrap(&inputs[1].tensor, &value, ZM_F32, 2, (int64_t[]){1, big}, repeated));
    assert_refused(zm_eval("x + y", inputs, 2, &result, 1, NULL), ZM_ERROR_LIMIT, "");
    assert_refused(zm_eval("sum(x + y)", inputs, 2, &result, 1, NULL), ZM_ERROR_LIMIT, "");
    if (!SANITIZED)
        assert_refused(zm_eval("x + 1", inputs, 1, &result, 1, NULL), ZM_ERROR_MEMORY, "memory");
}

/// Writes a .npy file of one byte, 7, whose header is padded to `size` bytes.
static void write_npy(const char *path, uint32_t size) {
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    fprintf(file, "\x93NUMPY\2%c%c%c%c%c", 0, size & 255, size >> 8 & 255, size >> 16 & 255,
            size >> 24);
    fprintf(file, "%-*s\n\7", (int)size - 1,
            "{'descr': '|u1', 'fortran_order': False, 'shape': (), }");
    cr_assert_eq(fclose(file), 0);
}

CAPPED_TEST(npy_header) {
    zm_tensor tensor = {0};
    enter_scratch_folder();
    write_npy("at.npy", 1 << 20);
    assert_ok(zm_npy_load(&tensor, "at.npy"));
    cr_assert_eq(*(const uint8_t *)tensor.data, 7);
    assert_ok(zm_npy_save(&tensor, "saved.npy"));
    zm_tensor_release(&tensor);
    write_npy("past.npy", (1 << 20) + 1);
    assert_refused(zm_npy_load(&tensor, "past.npy"), ZM_ERROR_LIMIT, "past.npy");
}
