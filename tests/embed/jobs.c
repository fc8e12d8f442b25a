#include "embed/jobs.h"

#include <string.h>

#include "plan/tuning.h"

static const char *const texts[N_JOBS] = {
    "where(x > 0, tanh(x), 0.5*x) + iteridx(0)",
    "u8(100*x) // 3",
    "sum(x*x)",
    "sum(x, axis=0)",
    "argmax(x, axis=1)",
    "e = exp(x - max(x, axis=1)); e / sum(e, axis=1)",
    "x - mean(x, axis=0)",
    "x / max(abs(x))",
};

zm_kernel *compile_xy(const char *text, zm_dtype dtype, int n_inputs, const zm_options *options) {
    const zm_param params[] = {{.name = "x", .dtype = dtype}, {.name = "y", .dtype = dtype}};
    zm_kernel *kernel = NULL;
    assert_ok(zm_compile_text(&kernel, text, params, n_inputs, options));
    return kernel;
}

job_set jobs_create(int threads) {
    const zm_options serial = {.threads = 1};
    job_set jobs = {0};
    zm_grain = 1;
    assert_ok(zm_tensor_create_filled(&jobs.input, ZM_F32, 2, (int64_t[]){203, 301},
                                      zm_fill_normal(0, 1, 1), &serial));
    for (int job = 0; job < N_JOBS; job++) {
        zm_kernel *alone = compile_xy(texts[job], ZM_F32, 1, &serial);
        assert_ok(zm_run(alone, &jobs.input, 1, &jobs.expected[job], 1));
        zm_kernel_free(alone);
        jobs.kernels[job] = compile_xy(texts[job], ZM_F32, 1, &(zm_options){.threads = threads});
    }
    return jobs;
}

void jobs_free(job_set *jobs) {
    for (int job = 0; job < N_JOBS; job++) {
        zm_kernel_free(jobs->kernels[job]);
        zm_tensor_release(&jobs->expected[job]);
    }
    zm_tensor_release(&jobs->input);
}

bool same_bytes(const zm_tensor *a, const zm_tensor *b) {
    const size_t size = zm_tensor_span_bytes(a);
    return size == zm_tensor_span_bytes(b) && memcmp(a->data, b->data, size) == 0;
}

static bool job_passes(const job_set *jobs, int job) {
    const zm_tensor *expected = &jobs->expected[job];
    zm_tensor output = {0};
    if (zm_tensor_create(&output, expected->dtype, expected->rank, expected->shape) != ZM_OK)
        return false;
    // Fresh memory may hold the last run's result, which would hide a part that was never run.
    memset(output.data, 0xEE, zm_tensor_span_bytes(&output));
    const bool passes = zm_run(jobs->kernels[job], &jobs->input, 1, &output, 1) == ZM_OK &&
                        same_bytes(&output, expected);
    zm_tensor_release(&output);
    return passes;
}

bool jobs_pass(const job_set *jobs) {
    for (int job = 0; job < N_JOBS; job++)
        if (!job_passes(jobs, job))
            return false;
    return true;
}

zm_status run_in_parts(zm_plan *plan, const void *const *inputs, void *const *outputs) {
    int n_rounds = 0;
    zm_status status = zm_plan_begin(plan, inputs, outputs, &n_rounds);
    for (int round = 0; round < n_rounds; round++)
        for (int part = zm_plan_part_count(plan, round) - 1; part >= 0 && status == ZM_OK; part--)
            status = zm_plan_run_part(plan, round, part);
    return status;
}
