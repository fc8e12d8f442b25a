// The host's threads and OpenMP. CMakeLists.txt runs this suite again where OpenMP grants fewer
// threads than are asked for, and CI runs it under ThreadSanitizer.
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "embed/jobs.h"
#include "support/census.h"

enum { N_CALLERS = 4 };

/// One of several threads that do `work` at once.
typedef struct caller {
    bool (*work)(const struct caller *self);
    int number;
    void *shared;
    pthread_barrier_t *barrier;
    bool passed;
} caller;

static void *start_caller(void *argument) {
    caller *self = argument;
    pthread_barrier_wait(self->barrier);
    self->passed = self->work(self);
    return NULL;
}

static void assert_all_callers_pass(bool (*work)(const caller *), void *shared) {
    pthread_barrier_t barrier;
    pthread_t threads[N_CALLERS];
    caller callers[N_CALLERS];
    cr_assert_eq(pthread_barrier_init(&barrier, NULL, N_CALLERS), 0);
    for (int i = 0; i < N_CALLERS; i++) {
        callers[i] = (caller){.work = work, .number = i, .shared = shared, .barrier = &barrier};
        cr_assert_eq(pthread_create(&threads[i], NULL, start_caller, &callers[i]), 0);
    }
    for (int i = 0; i < N_CALLERS; i++) {
        cr_assert_eq(pthread_join(threads[i], NULL), 0);
        cr_expect(callers[i].passed, "caller %d", i);
    }
    pthread_barrier_destroy(&barrier);
}

Test(host_threads, any_thread_count_gives_the_same_bits) {
    const int counts[] = {0, 2, 3, 7, 64};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        job_set jobs = jobs_create(counts[i]);
        cr_assert(jobs_pass(&jobs), "%d threads", counts[i]);
        jobs_free(&jobs);
    }
}

Test(host_threads, one_thread_starts_no_other_and_more_do) {
    const int before = take_census().count;
    job_set serial = jobs_create(1), threaded = jobs_create(3);
    cr_assert(jobs_pass(&serial));
    cr_assert_eq(take_census().count, before);
    cr_assert(jobs_pass(&threaded));
    if (omp_get_thread_limit() > 1 && !omp_get_dynamic())
        cr_assert_gt(take_census().count, before);
    jobs_free(&serial);
    jobs_free(&threaded);
}

static bool run_jobs(const caller *self) {
    bool passed = true;
    for (int i = 0; i < 4; i++)
        passed &= jobs_pass(self->shared);
    return passed;
}

Test(host_threads, many_callers_share_a_kernel) {
    for (int threads = 1; threads <= 3; threads += 2) {
        job_set jobs = jobs_create(threads);
        assert_all_callers_pass(run_jobs, &jobs);
        jobs_free(&jobs);
    }
}

static bool evaluate_and_fail(const caller *self) {
    char text[32];
    double result = 0;
    zm_tensor output = {0};
    snprintf(text, sizeof text, "%d + 0.5", self->number);
    const bool evaluated = zm_tensor_wrap(&output, &result, ZM_F64, 0, NULL, NULL) == ZM_OK &&
                           zm_eval(text, NULL, 0, &output, 1, NULL) == ZM_OK;
    snprintf(text, sizeof text, "missing_%d", self->number);
    const zm_status status = zm_eval(text, NULL, 0, &output, 1, NULL);
    pthread_barrier_wait(self->barrier); // every caller has failed by now
    return evaluated && result == self->number + 0.5 && status == ZM_ERROR_NAME &&
           strstr(zm_last_error(), text);
}

Test(host_threads, first_calls_may_coincide_and_each_keeps_its_error) {
    assert_all_callers_pass(evaluate_and_fail, NULL);
}

static bool view_and_release(const caller *self) {
    zm_tensor *mine = (zm_tensor *)self->shared + self->number;
    bool passed = true;
    for (int i = 0; i < 1000; i++) {
        zm_tensor view = {0};
        passed &= zm_tensor_view(&view, mine) == ZM_OK;
        zm_tensor_release(&view);
    }
    zm_tensor_release(mine);
    return passed;
}

static void count_release(void *data, size_t size, void *context) {
    (void)data, (void)size;
    ++*(atomic_int *)context;
}

Test(host_threads, storage_is_freed_once_by_whichever_is_last) {
    float data = 0;
    atomic_int releases = 0;
    zm_storage *storage = NULL;
    zm_tensor tensors[N_CALLERS];
    assert_ok(zm_storage_adopt(&storage, &data, sizeof data, count_release, &releases));
    for (int i = 0; i < N_CALLERS; i++) {
        assert_ok(zm_tensor_describe(&tensors[i], ZM_F32, 0, NULL, NULL));
        assert_ok(zm_tensor_attach(&tensors[i], storage, 0));
    }
    zm_storage_release(storage);
    assert_all_callers_pass(view_and_release, tensors);
    cr_assert(releases == 1);
}

typedef struct pooled_run {
    zm_plan *plan;
    int n_rounds;
} pooled_run;

static bool run_own_parts(const caller *self) {
    const pooled_run *run = self->shared;
    bool passed = true;
    for (int round = 0; round < run->n_rounds; round++) {
        if (self->number < zm_plan_part_count(run->plan, round))
            passed &= zm_plan_run_part(run->plan, round, self->number) == ZM_OK;
        pthread_barrier_wait(self->barrier);
    }
    return passed;
}

Test(host_threads, the_hosts_own_pool_runs_a_plan) {
    job_set jobs = jobs_create(N_CALLERS);
    for (int job = 0; job < N_JOBS; job++) {
        const zm_tensor *expected = &jobs.expected[job];
        zm_tensor output = {0};
        pooled_run run = {0};
        assert_ok(zm_tensor_create_filled(&output, expected->dtype, expected->rank, expected->shape,
                                          zm_fill_one(), NULL));
        assert_ok(zm_plan_create(&run.plan, jobs.kernels[job], &jobs.input, 1, &output, 1, 0));
        assert_ok(zm_plan_begin(run.plan, (const void *[]){jobs.input.data}, &output.data,
                                &run.n_rounds));
        assert_all_callers_pass(run_own_parts, &run);
        cr_assert(same_bytes(&output, expected), "job %d", job);
        zm_plan_free(run.plan);
        zm_tensor_release(&output);
    }
    jobs_free(&jobs);
}

Test(host_threads, inside_the_callers_openmp_region) {
    job_set jobs = jobs_create(3);
    // LLVM 14's race detector for OpenMP crashes now and then where one team starts another.
    for (int levels = 1; levels <= (SANITIZED ? 1 : 2); levels++) {
        atomic_int failures = 0;
        omp_set_max_active_levels(levels);
#pragma omp parallel num_threads(3)
        {
            failures += !jobs_pass(&jobs);
            // A barrier of ours that bound to this team would wait for the others for ever.
#pragma omp single
            failures += !jobs_pass(&jobs);
        }
        cr_assert(failures == 0, "%d active levels", levels);
    }
    jobs_free(&jobs);
}

Test(host_threads, the_callers_openmp_settings_are_kept) {
    omp_set_num_threads(5);
    const int dynamic = omp_get_dynamic(), levels = omp_get_max_active_levels();
    job_set jobs = jobs_create(3);
    cr_assert(jobs_pass(&jobs));
    cr_assert_eq(omp_get_max_threads(), 5);
    cr_assert_eq(omp_get_dynamic(), dynamic);
    cr_assert_eq(omp_get_max_active_levels(), levels);
    jobs_free(&jobs);
}

/// Doubles its block by a threaded call of its own.
static void twice_by_zipmap(void *out, const void *const *inputs, int64_t count, void *context) {
    zm_named x = {.name = "x"};
    zm_tensor result = {0};
    if (zm_tensor_wrap(&x.tensor, (void *)inputs[0], ZM_F32, 1, &count, NULL) != ZM_OK ||
        zm_tensor_wrap(&result, out, ZM_F32, 1, &count, NULL) != ZM_OK ||
        zm_eval("x + x", &x, 1, &result, 1, &(zm_options){.threads = 2}) != ZM_OK)
        ++*(atomic_int *)context;
}

Test(host_threads, from_a_user_function) {
    job_set jobs = jobs_create(1);
    atomic_int failures = 0;
    const zm_overload overload = {
        .call = twice_by_zipmap, .output = ZM_F32, .inputs = (zm_dtype[]){ZM_F32}};
    const zm_function twice = {.name = "twice",
                               .n_inputs = 1,
                               .overloads = &overload,
                               .n_overloads = 1,
                               .context = &failures};
    const zm_named x = {.name = "x", .tensor = jobs.input};
    for (int threads = 1; threads <= 3; threads += 2) {
        const zm_options options = {.threads = threads, .n_functions = 1, .functions = &twice};
        zm_tensor got = {0}, wanted = {0};
        assert_ok(zm_eval("e = exp(x); sum(twice(e) * e, axis=1)", &x, 1, &got, 1, &options));
        assert_ok(zm_eval("e = exp(x); sum((e + e) * e, axis=1)", &x, 1, &wanted, 1, &options));
        cr_assert(failures == 0 && same_bytes(&got, &wanted), "%d threads", threads);
        zm_tensor_release(&got);
        zm_tensor_release(&wanted);
    }
    jobs_free(&jobs);
}
