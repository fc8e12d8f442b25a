// The plan API. The property test compares its results with zm_run's on random trials.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "notation.h"
#include "simd/abi.h"
#include "trial/run.h"

#define INPUTS(...) ((const void *[]){__VA_ARGS__})
#define OUTPUTS(...) ((void *[]){__VA_ARGS__})

/// A plan with one row-major output. Its kernel is gone, and it never saw the data.
static zm_plan *plan_of(const char *text, zm_tensor *inputs, int n_inputs, int threads) {
    zm_kernel *kernel = kernel_of(text, inputs, n_inputs, NULL);
    for (int i = 0; i < n_inputs; i++)
        inputs[i].data = inputs[i].storage = NULL;
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, inputs, n_inputs, &(zm_tensor){0}, 1, threads));
    zm_kernel_free(kernel);
    return plan;
}

Test(plan_api, each_run_reads_its_own_data) {
    const zm_tensor a = tensor_of("f32[2,2] 1 2 3 4"), b = tensor_of("f32[2,2] 8 6 4 0");
    const zm_tensor two = tensor_of("f32[] 2"), out = tensor_of("f32[2,2]");
    zm_plan *plan = plan_of("(a - min(a, axis=1)) * (b + 1)", TENSORS(a, two), 0);
    assert_ok(zm_plan_run(plan, INPUTS(a.data, two.data), OUTPUTS(out.data)));
    assert_tensor(out, "f32[2,2] 0 3 0 3");
    *(float *)two.data = 4;
    assert_ok(zm_plan_run(plan, INPUTS(b.data, two.data), OUTPUTS(out.data)));
    assert_tensor(out, "f32[2,2] 10 0 20 0");
    zm_plan_free(plan);
    zm_plan_free(NULL);
}

Test(plan_api, overlap_is_checked_on_each_run) {
    const zm_tensor memory = tensor_of("i32[2001]"), a = view_of(memory, 0, "2000", "1");
    const zm_tensor apart = tensor_of("i32[2000]"), end = view_of(memory, 1998, "3", "1");
    int32_t *data = memory.data;
    zm_plan *plan = plan_of("a + iteridx(0)", TENSORS(a), 0);
    assert_ok(zm_plan_run(plan, INPUTS(apart.data), OUTPUTS(data)));
    assert_tensor(end, "i32[3] 1998 1999 0");
    assert_ok(zm_plan_run(plan, INPUTS(data), OUTPUTS(data + 1)));
    for (int i = 0; i < 2000; i++)
        cr_assert_eq(data[i + 1], 2 * i);
    assert_ok(zm_plan_run(plan, INPUTS(data + 1), OUTPUTS(data + 1)));
    assert_tensor(end, "i32[3] 5991 5994 5997");
    zm_plan_free(plan);
}

Test(plan_api, bad_pointers_are_refused_and_change_nothing) {
    const zm_tensor a = tensor_of("i32[2] 1 2"), memory = tensor_of("i32[5] 9");
    int32_t *data = memory.data;
    zm_kernel *kernel = kernel_of("a, -a", &a, 1, NULL);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, &a, 1, TENSORS(a, a), 0));
    assert_refused(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(data, data + 1)), ZM_ERROR_OVERLAP,
                   "overlap");
    assert_refused(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(data, (char *)data + 9)),
                   ZM_ERROR_ARGUMENT, "aligned");
    assert_refused(zm_plan_run(plan, INPUTS(NULL), OUTPUTS(data, data + 2)), ZM_ERROR_ARGUMENT, "");
    assert_refused(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(data, NULL)), ZM_ERROR_ARGUMENT, "");
    assert_refused(zm_plan_begin(plan, INPUTS(a.data), OUTPUTS(data, data), &(int){0}),
                   ZM_ERROR_OVERLAP, "overlap");
    assert_tensor(memory, "i32[5] 9 9 9 9 9");
    assert_ok(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(data, data + 2)));
    assert_tensor(memory, "i32[5] 1 2 -1 -2 9");
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

Test(plan_api, a_plan_follows_a_growing_sequence) {
    const zm_tensor ones = tensor_of("f32[3,6000] 1"), out = tensor_of("f32[3]");
    zm_tensor a = view_of(ones, 0, "3,0", "6000,1");
    zm_plan *plan = plan_of("sum(a + max(iteridx(1) == 0, axis=1), axis=1)", TENSORS(ones), 2);
    for (a.shape[1] = 1; a.shape[1] <= 6000; a.shape[1] += 1 + a.shape[1] / 8) {
        assert_ok(zm_plan_reshape(plan, &a, 1, &out, 1));
        assert_ok(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(out.data)));
        for (int row = 0; row < 3; row++)
            cr_assert_eq(((float *)out.data)[row], (float)(2 * a.shape[1]));
    }
    zm_plan_free(plan);
}

Test(plan_api, a_failed_reshape_leaves_the_plan_as_it_was) {
    const zm_tensor a = tensor_of("f32[2,2] 1 2 3 4"), b = tensor_of("f32[2] 10 20");
    const zm_tensor out = tensor_of("f32[2,1]"), none = {0};
    zm_plan *plan = plan_of("max(a + b, axis=1)", TENSORS(a, b), 0);
    assert_refused(zm_plan_reshape(plan, TENSORS(a, tensor_of("f32[3]")), &none, 1), ZM_ERROR_SHAPE,
                   "[3]");
    assert_refused(zm_plan_reshape(plan, TENSORS(b, b), &none, 1), ZM_ERROR_SHAPE, "axis");
    assert_refused(zm_plan_reshape(plan, TENSORS(a, tensor_of("u8[2]")), &none, 1), ZM_ERROR_DTYPE,
                   "u8");
    assert_refused(
        zm_plan_reshape(plan, TENSORS(tensor_of("f32[5,2]"), b), TENSORS(view_of(a, 0, "5", "0"))),
        ZM_ERROR_OVERLAP, "overlap");
    assert_ok(zm_plan_run(plan, INPUTS(a.data, b.data), OUTPUTS(out.data)));
    assert_tensor(out, "f32[2,1] 22 24");
    zm_plan_free(plan);
}

typedef struct part {
    zm_plan *plan;
    int round, index;
    zm_status status;
} part;

static void *run_part(void *argument) {
    part *job = argument;
    job->status = zm_plan_run_part(job->plan, job->round, job->index);
    return NULL;
}

enum { POOL_SIZE = 4 };

/// Returns the number of parts.
static int run_round_on_threads(zm_plan *plan, int round) {
    const int n_parts = zm_plan_part_count(plan, round);
    cr_assert(0 < n_parts && n_parts <= POOL_SIZE);
    pthread_t threads[POOL_SIZE];
    part jobs[POOL_SIZE];
    for (int i = 0; i < n_parts; i++) {
        jobs[i] = (part){plan, round, i, ZM_OK};
        cr_assert_eq(pthread_create(&threads[i], NULL, run_part, &jobs[i]), 0);
    }
    for (int i = 0; i < n_parts; i++)
        cr_assert(pthread_join(threads[i], NULL) == 0 && jobs[i].status == ZM_OK);
    assert_refused(zm_plan_run_part(plan, round, n_parts), ZM_ERROR_ARGUMENT, "part");
    assert_refused(zm_plan_run_part(plan, round, -1), ZM_ERROR_ARGUMENT, "part");
    return n_parts;
}

Test(plan_api, every_shape_is_shared_among_the_callers_threads) {
    static const char *const cases[][3] = {
        {"exp(a)", "2,300000", "300000,1"},
        {"exp(a)", "200000,3", "1,200000"},
        {"sum(exp(a))", "600000", "1"},
        {"sum(exp(a), axis=1)", "200000,3", "3,1"},
        {"sum(exp(a), axis=0)", "200000,3", "3,1"},
        {"sum(exp(a), axis=0)", "3,200000", "200000,1"},
        {"argmax(exp(a), axis=1)", "2,300000", "300000,1"},
        {"e = exp(a - max(a, axis=1)); e / sum(e, axis=1)", "600,1000", "1,600"},
        {"e = exp(a - max(a)); e / sum(e)", "600000", "1"},
    };
    const zm_tensor memory = tensor_of("f32[600000] 0.1 -0.7 1.3 0.9 0.2 -1.1 0.4");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const zm_tensor a = view_of(memory, 0, cases[i][1], cases[i][2]),
                        out = tensor_of("f32[600000]");
        zm_tensor alone = {0};
        assert_ok(run_text(cases[i][0], &a, 1, &alone, 1, &(zm_options){.threads = 1}));
        zm_plan *plan = plan_of(cases[i][0], TENSORS(a), POOL_SIZE);
        int n_rounds = 0, most_parts = 0;
        assert_ok(zm_plan_begin(plan, INPUTS(a.data), OUTPUTS(out.data), &n_rounds));
        for (int round = 0; round < n_rounds; round++) {
            const int n_parts = run_round_on_threads(plan, round);
            most_parts = n_parts > most_parts ? n_parts : most_parts;
        }
        cr_assert_eq(most_parts, POOL_SIZE, "%s of [%s] has %d parts", cases[i][0], cases[i][1],
                     most_parts);
        cr_assert_eq(zm_plan_part_count(plan, n_rounds), 0);
        cr_assert_arr_eq(out.data, alone.data,
                         (size_t)zm_tensor_count(&alone) * zm_dtype_size(alone.dtype));
        zm_tensor_release(&alone);
        zm_plan_free(plan);
    }
}

Test(plan_api, a_run_in_parts_leaves_no_pointer_behind) {
    const zm_tensor a = tensor_of("f32[2] 1 2"), out = tensor_of("f32[2]");
    const zm_tensor two = tensor_of("f32[] 2"), three = tensor_of("f32[] 3");
    zm_plan *plan = plan_of("a * b", TENSORS(a, two), 1);
    assert_ok(zm_plan_begin(plan, INPUTS(a.data, two.data), OUTPUTS(out.data), &(int){0}));
    assert_ok(zm_plan_run_part(plan, 0, 0));
    assert_tensor(out, "f32[2] 2 4");
    assert_ok(zm_plan_run(plan, INPUTS(a.data, three.data), OUTPUTS(out.data)));
    assert_tensor(out, "f32[2] 3 6");
    assert_tensor(two, "f32[] 2");
    zm_plan_free(plan);
}

/// The parts in the first round of `a * 2` on 1,000 elements and three threads.
static int parts_of_small_work(void) {
    const zm_tensor a = tensor_of("f32[1000]");
    zm_plan *plan = plan_of("a * 2", TENSORS(a), 3);
    assert_ok(zm_plan_begin(plan, INPUTS(a.data), OUTPUTS(a.data), &(int){0}));
    const int n_parts = zm_plan_part_count(plan, 0);
    zm_plan_free(plan);
    return n_parts;
}

// Without the second half, the tests that compare thread counts could pass on one thread.
Test(plan_api, small_work_stays_on_one_thread_unless_a_test_splits_it) {
    cr_assert_eq(parts_of_small_work(), 1);
    set_thresholds((setting){.split_finely = true});
    cr_assert_gt(parts_of_small_work(), 1);
}

/// Frees the plan. The caller frees the text.
static char *explanation_of(zm_plan *plan) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    zm_plan_free(plan);
    return text;
}

Test(plan_api, an_explanation_names_the_back_end) {
    char *text = explanation_of(plan_of("sum(exp(a))", TENSORS(tensor_of("f32[100]")), 0));
    zm_isa isa = ZM_ISA_AUTO;
    assert_ok(zm_isa_default(&isa));
    cr_assert(strstr(text, zm_isa_name(isa)) && strstr(text, "exp"), "%s", text);
    free(text);
}

static void add_all(void *out, const void *const *inputs, int64_t count, void *context) {
    (void)context;
    memset(out, 0, (size_t)count * sizeof(float));
    for (int k = 0; k < ZM_MAX_INPUTS; k++)
        for (int64_t i = 0; i < count; i++)
            ((float *)out)[i] += ((const float *)inputs[k])[i];
}

// Without tail calls, each stage of a chain takes a frame of the stack.
Test(plan_api, chains_stay_short_before_a_call_of_many_scalars) {
    zm_dtype dtypes[ZM_MAX_INPUTS];
    char source[8 * ZM_MAX_INPUTS] = "f(a";
    for (int k = 0; k < ZM_MAX_INPUTS; k++) {
        dtypes[k] = ZM_F32;
        snprintf(source + strlen(source), 8, k + 1 < ZM_MAX_INPUTS ? ", %d" : ")", k);
    }
    const zm_overload overload = {.call = add_all, .output = ZM_F32, .inputs = dtypes};
    const zm_function f = {
        .name = "f", .n_inputs = ZM_MAX_INPUTS, .overloads = &overload, .n_overloads = 1};
    const zm_tensor a = tensor_of("f32[2] 1 2"), out = tensor_of("f32[2]");
    zm_kernel *kernel = kernel_of(source, &a, 1, &(zm_options){.functions = &f, .n_functions = 1});
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, &a, 1, NULL, 1, 0));
    zm_kernel_free(kernel);
    assert_ok(zm_plan_run(plan, INPUTS(a.data), OUTPUTS(out.data)));
    assert_tensor(out, "f32[2] 1954 1955");

    char *text = explanation_of(plan);
    int n_stages = 0, longest = 0;
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        n_stages = strncmp(line, "\n    ", 5) == 0 ? n_stages + 1 : 0;
        longest = n_stages > longest ? n_stages : longest;
    }
    cr_assert(0 < longest && longest <= ZM_MAX_CHAIN + 2, "a chain has %d stages", longest);
    free(text);
}

// The output would have the slab's 16 rows innermost, which fill an eighth of a block.
Test(plan_api, a_slab_of_few_rows_keeps_long_lines_for_a_transposed_output) {
    const zm_tensor x = view_of(tensor_of("f32[262144] 1"), 0, "1024,256", "1,1024");
    const zm_tensor out = tensor_of("f32[1024,256]");
    zm_kernel *kernel = kernel_of("a / sum(a, axis=0)", &x, 1, NULL);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, &x, 1, &out, 1, 0));
    zm_kernel_free(kernel);
    assert_ok(zm_plan_run(plan, INPUTS(x.data), OUTPUTS(out.data)));
    cr_assert_arr_eq(out.data, tensor_of("f32[1024,256] 0.0009765625").data,
                     262144 * sizeof(float));

    char *text = explanation_of(plan);
    cr_assert(strstr(text, "pass 2 over 16 x 1024, in tiles of 16 x 1024"), "%s", text);
    free(text);
}
