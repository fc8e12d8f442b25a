#include "run/observed.h"

#include <stdatomic.h>

#include <zipmap/plan.h>

#include "core/error.h"
#include "run/scheduler.h"

/// Each part has scratch memory of its own, so more of them are not free.
enum { PARTS_PER_THREAD = 16, MIN_PARTS = 64 };

/// A multiple of `threads`, so that no thread is idle at the end of a round.
static int part_count(int threads) {
    int each = (MIN_PARTS + threads - 1) / threads;
    each = each > PARTS_PER_THREAD ? each : PARTS_PER_THREAD;
    return threads * (each < ZM_MAX_THREADS / threads ? each : ZM_MAX_THREADS / threads);
}

static void run_rounds(zm_plan *plan, int n_rounds, int threads, zm_observer observer) {
    int64_t total = 0;
    int widest = 1;
    for (int round = 0; round < n_rounds; round++) {
        const int n_parts = zm_plan_part_count(plan, round);
        total += n_parts;
        widest = n_parts > widest ? n_parts : widest;
    }
    atomic_llong done = 0;
    observer(0);
#pragma omp parallel num_threads(widest < threads ? widest : threads)
    for (int round = 0; round < n_rounds; round++) {
        const int n_parts = zm_plan_part_count(plan, round);
#pragma omp for schedule(dynamic)
        for (int part = 0; part < n_parts; part++) {
            (void)zm_plan_run_part(plan, round, part);
            observer((double)++done / (double)total);
        }
    }
}

zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, int threads, zm_observer observer) {
    threads = threads ? threads : zm_default_threads();
    zm_plan *plan = NULL;
    if (zm_plan_create(&plan, kernel, inputs, n_inputs, outputs, n_outputs, part_count(threads))) {
        observer(0); // there may yet be memory for one part a thread
        return zm_run(kernel, inputs, n_inputs, outputs, n_outputs);
    }
    const void *input_data[ZM_MAX_INPUTS];
    void *output_data[ZM_MAX_OUTPUTS];
    for (int k = 0; k < n_inputs; k++)
        input_data[k] = inputs[k].data;
    for (int k = 0; k < n_outputs; k++)
        output_data[k] = outputs[k].data;
    int n_rounds = 0;
    const zm_status status = zm_plan_begin(plan, input_data, output_data, &n_rounds);
    if (status == ZM_OK)
        run_rounds(plan, n_rounds, threads, observer);
    zm_plan_free(plan);
    return status;
}
