// Each allocation of a call fails in turn: the call gives a status, leaks nothing and changes no
// output. Or else it does without, and its result is right.
#include <dlpack/dlpack.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "embed/heap.h"
#include "embed/jobs.h"
#include "plan/tuning.h"

enum { SIDE = 96, COUNT = SIDE * SIDE };

/// What the calls read and write. It is the same before each attempt.
static float cells[2][COUNT];
static zm_named x = {.name = "x"};
static zm_tensor y;

static const zm_options two_threads = {.threads = 2};

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void set_up(void) {
    const int64_t shape[] = {SIDE, SIDE};
    zm_grain = 1;
    enter_scratch_folder();
    assert_ok(zm_tensor_wrap(&x.tensor, cells[0], ZM_F32, 2, shape, NULL));
    assert_ok(zm_tensor_wrap(&y, cells[1], ZM_F32, 2, shape, NULL));
}

TestSuite(host_allocation, .init = set_up);

/// All that a call may change: the cells, the file "out", and the number of files.
typedef struct world {
    unsigned char cells[sizeof cells];
    char file[1 << 17];
    size_t n_files;
} world;

static void reset_world(void) {
    for (int i = 0; i < 2 * COUNT; i++)
        cells[i / COUNT][i % COUNT] = (float)(i % 101) / 16;
    write_file("out", "old");
}

static void observe(world *seen) {
    glob_t files;
    memset(seen, 0, sizeof *seen);
    memcpy(seen->cells, cells, sizeof cells);
    FILE *file = fopen("out", "rb");
    cr_assert(file && fread(seen->file, 1, sizeof seen->file, file) > 0 && fclose(file) == 0);
    cr_assert_eq(glob("*", GLOB_PERIOD, NULL, &files), 0);
    seen->n_files = files.gl_pathc;
    globfree(&files);
}

/// `call` releases all that it makes, and leaves its result in the world.
static void fail_each_allocation(zm_status (*call)(const void *), const void *with,
                                 const char *name) {
    static world before, expected, after;
    reset_world();
    observe(&before);
    assert_ok(call(with)); // also whatever is set up once for the process
    observe(&expected);
    cr_assert_neq(memcmp(&before, &expected, sizeof before), 0, "%s has no result", name);

    for (int step = 0;; step++) {
        const int failing = step / 2;
        reset_world();
        heap_watch(failing, step % 2);
        const zm_status status = call(with);
        const heap_report report = heap_stop();
        observe(&after);
        cr_assert_eq(report.leaks, 0, "%s leaks when allocation %d fails", name, failing);
        cr_assert(status == ZM_OK ||
                      (status == ZM_ERROR_MEMORY && strstr(zm_last_error(), "memory")),
                  "%s, when allocation %d fails: %s \"%s\"", name, failing, zm_status_name(status),
                  zm_last_error());
        cr_assert_eq(memcmp(&after, status == ZM_OK ? &expected : &before, sizeof after), 0,
                     "%s leaves wrong outputs when allocation %d fails", name, failing);
        if (report.attempts <= failing) {
            cr_assert(status == ZM_OK && failing > 0, "%s has no allocation to fail", name);
            return;
        }
    }
}

#define ALLOCATION_TEST(name)                                                                      \
    static zm_status name(void);                                                                   \
    static zm_status call_##name(const void *unused) { return (void)unused, name(); }              \
    Test(host_allocation, name) { fail_each_allocation(call_##name, NULL, #name); }                \
    static zm_status name(void)

/// Moves a contiguous tensor that a call made into `y`. After a failure it must still be `{0}`.
static zm_status keep(zm_status status, zm_tensor *made) {
    if (status == ZM_OK) {
        const size_t size = zm_tensor_span_bytes(made);
        memcpy(y.data, made->data, size < sizeof cells[1] ? size : sizeof cells[1]);
    } else {
        cr_assert(!made->data && !made->storage && made->dtype == ZM_DTYPE_INVALID);
    }
    zm_tensor_release(made);
    return status;
}

ZM_FUNCTION(halve, (ZM_F32, ZM_F64), ZM_SAME, (value), { return value / 2; });

/// A text of three outputs: one given, and two allocated.
static zm_status evaluate(const void *text) {
    const zm_options options = {.threads = 2, .n_functions = 1, .functions = &halve};
    zm_tensor outputs[3] = {x.tensor};
    const zm_status status = zm_eval(text, &x, 1, outputs, 3, &options);
    return keep(keep(status, &outputs[1]), &outputs[2]);
}

Test(host_allocation, texts) {
    static char many_names[1 << 14] = "a0 = x\n";
    char *end = strchr(many_names, '\0');
    for (int i = 1; i <= 300; i++)
        end += sprintf(end, "a%d = a%d * 0.5 + %d.25\n", i, i - 1, i);
    sprintf(end, "a300, a200, a100");

    const char *const texts[] = {
        "x + 1.5, i8(x) // 3, where(iteridx(0) < iteridx(1), halve(x), sin(x))",
        "e = exp(x - max(x, axis=1)); e / sum(e, axis=1), argmax(x, axis=1), sum(x)",
        "x - mean(x, axis=0), x / max(x), sum(min(x, axis=0) * max(x, axis=1))",
        "i = i32(x[0]); x[i], (x + 1)[i, i + 1], take(x.T, [0, 1], mode='wrap') + x[0, i[0]]",
        "abs(acosh(x + 1j)), prod(x*1j, axis=0), pad(conj(1j/x), 1)**3",
        many_names,
    };
    for (int i = 0; i < COUNT_OF(texts); i++)
        fail_each_allocation(evaluate, texts[i], texts[i]);
}

ALLOCATION_TEST(an_input_copied_for_overlap) {
    zm_named transposed = x;
    zm_tensor_permute(&transposed.tensor, &x.tensor, NULL);
    zm_tensor outputs[] = {y, x.tensor};
    return zm_eval("x + 1, x * 2", &transposed, 1, outputs, 2, &two_threads);
}

static zm_value long_chain(zm_graph *graph, const zm_value *inputs, void *user) {
    zm_value value = zm_call(graph, user, inputs, 1);
    for (int i = 0; i < 200; i++)
        value = zm_add(graph, value, zm_imm(graph, i));
    return value;
}

ALLOCATION_TEST(a_lambda) {
    zm_tensor sums = {0};
    return keep(zm_zipmapreduce(long_chain, (void *)&halve, &x.tensor, 1, ZM_REDUCE_SUM, zm_axis(0),
                                &sums, &two_threads),
                &sums);
}

ALLOCATION_TEST(a_user_function) { return zm_apply(&halve, &x.tensor, 1, &y, &two_threads); }

/// Plans for one element, then for all. A plan that could not be reshaped must still run.
static zm_status grow_plan(const zm_kernel *kernel) {
    float input = 3, output = 0;
    zm_tensor one = x.tensor;
    one.shape[0] = one.shape[1] = 1;
    zm_plan *plan = NULL;
    zm_status status = zm_plan_create(&plan, kernel, &one, 1, &one, 1, 0);
    if (status != ZM_OK) {
        cr_assert_null(plan);
        return status;
    }
    zm_tensor transposed = {0};
    zm_tensor_permute(&transposed, &x.tensor, NULL);
    status = zm_plan_reshape(plan, &transposed, 1, &y, 1);
    if (status == ZM_OK) {
        status = zm_plan_run(plan, (const void *[]){x.tensor.data}, &x.tensor.data);
    } else {
        assert_ok(zm_plan_run(plan, (const void *[]){&input}, (void *[]){&output}));
        cr_assert_eq(output, 9);
    }
    zm_plan_free(plan);
    return status;
}

ALLOCATION_TEST(a_graph_a_kernel_and_a_plan) {
    zm_graph *g = NULL;
    zm_kernel *kernel = NULL;
    zm_status status = zm_graph_create(&g);
    if (status == ZM_OK) {
        const zm_value input = zm_input(g, "x", ZM_F32);
        const zm_value output = zm_fma(g, input, zm_imm(g, 2), zm_sum(g, input, zm_axis(0)));
        status = zm_compile(&kernel, g, &output, 1, &two_threads);
    }
    if (status == ZM_OK)
        status = grow_plan(kernel);
    zm_kernel_free(kernel);
    zm_graph_free(g);
    return status;
}

static zm_status fill(const void *with) {
    return zm_tensor_fill(&y, *(const zm_fill *)with, &two_threads);
}

Test(host_allocation, fills) {
    const zm_fill fills[] = {zm_fill_one(),
                             zm_fill_identity(),
                             zm_fill_range(ZM_SCALAR(1), ZM_SCALAR(2)),
                             zm_fill_normal(0, 1, 1),
                             zm_fill_glorot(1, 1),
                             zm_fill_bernoulli(0.5, 1),
                             zm_fill_uniform(ZM_SCALAR(0), ZM_SCALAR(1), 1)};
    for (int i = 0; i < COUNT_OF(fills); i++)
        fail_each_allocation(fill, &fills[i], "a fill");
}

static zm_scalar row_of(const int64_t *index, void *context) {
    return (void)context, ZM_SCALAR(index[0]);
}

ALLOCATION_TEST(a_generator) { return zm_tensor_generate(&y, row_of, NULL, 2); }

ALLOCATION_TEST(a_filled_tensor_on_huge_pages) {
    zm_tensor made = {0};
    return keep(zm_tensor_create_filled(&made, ZM_F64, 1, (int64_t[]){1 << 19}, zm_fill_one(),
                                        &two_threads),
                &made);
}

ALLOCATION_TEST(a_conversion) {
    zm_tensor made = {0};
    return keep(zm_tensor_convert(&made, &x.tensor, ZM_BF16, &two_threads), &made);
}

ALLOCATION_TEST(a_range_of_several_pieces) {
    zm_tensor transposed = {0};
    zm_tensor_permute(&transposed, &x.tensor, NULL);
    return zm_tensor_copy_range(&y, 7, &transposed, 50, 3 * SIDE + 5, &two_threads);
}

ALLOCATION_TEST(a_truncated_copy) {
    return zm_tensor_copy_truncated(&y, &x.tensor, (int64_t[]){5, 7}, &two_threads);
}

ALLOCATION_TEST(a_comparison) {
    zm_comparison comparison = {0};
    const zm_status status =
        zm_tensor_allclose(&comparison, &x.tensor, &y, (zm_tolerance){0}, &two_threads);
    if (status == ZM_OK)
        cells[1][0] = (float)comparison.n_far;
    return status;
}

ALLOCATION_TEST(dlpack_out_and_in) {
    DLManagedTensor *managed = NULL;
    zm_tensor imported = {0};
    zm_status status = zm_tensor_to_dlpack(&managed, &x.tensor);
    if (status != ZM_OK)
        return status;
    status = zm_tensor_from_dlpack(&imported, managed);
    if (status != ZM_OK)
        managed->deleter(managed);
    return keep(status, &imported);
}

ALLOCATION_TEST(saving) {
    zm_tensor flipped = {0};
    zm_tensor_flip(&flipped, &x.tensor, zm_axis(1));
    return zm_npy_save(&flipped, "out");
}

ALLOCATION_TEST(saving_as_text) { return zm_savetxt(&x.tensor, "out", NULL); }

static zm_status load(const void *maps) {
    zm_tensor loaded = {0};
    return keep(maps ? zm_npy_map(&loaded, "x.npy", ZM_MAPPING_READ_ONLY)
                     : zm_npy_load(&loaded, "x.npy"),
                &loaded);
}

Test(host_allocation, loading) {
    reset_world();
    assert_ok(zm_npy_save(&x.tensor, "x.npy"));
    fail_each_allocation(load, NULL, "loading");
    fail_each_allocation(load, "maps", "mapping");
}

static zm_status render(const void *source) { return zm_render_to_file(source, "out"); }

Test(host_allocation, rendering) {
    write_file("inner.in", "${name}: ${type} ${operator} ${lowest}\n");
    write_file("outer.in", "${include \"inner.in\" name=a}${include \"inner.in\" name=b}");
    fail_each_allocation(
        render, &(zm_template){.path = "outer.in", .dtype = ZM_F32, .op = ZM_OP_ADD}, "rendering");
}

Test(host_allocation, a_planned_run_has_none) {
    for (int threads = 1; threads <= 3; threads += 2) {
        job_set jobs = jobs_create(threads);
        for (int job = 0; job < N_JOBS; job++) {
            const void *inputs[] = {jobs.input.data};
            zm_tensor output = {0};
            zm_plan *plan = NULL;
            assert_ok(zm_tensor_clone(&output, &jobs.expected[job], NULL));
            assert_ok(zm_plan_create(&plan, jobs.kernels[job], &jobs.input, 1, &output, 1, 0));
            heap_watch(0, true);
            const bool ran = zm_plan_run(plan, inputs, &output.data) == ZM_OK &&
                             run_in_parts(plan, inputs, &output.data) == ZM_OK;
            const int attempts = heap_stop().attempts;
            cr_assert(ran && attempts == 0 && same_bytes(&output, &jobs.expected[job]),
                      "job %d on %d threads made %d allocations", job, threads, attempts);
            zm_plan_free(plan);
            zm_tensor_release(&output);
        }
        jobs_free(&jobs);
    }
}
