#include "run/observed.h"

#include "core/error.h"
#include "run/plan.h"
#include "run/scheduler.h"

/// So that there are enough portions to count, however few the threads.
enum { FEWEST_PARTS = 4 };

zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, const zm_supervision *by) {
    const int threads = by->threads ? by->threads : zm_default_threads();
    const int parts = by->observer ? (int)zm_max64(threads, FEWEST_PARTS) : threads;
    zm_plan *plan = NULL;
    ZM_TRY(zm_make_plan_in(&plan, by->memory, kernel, inputs, n_inputs, outputs, n_outputs, parts));
    plan->threads = threads;
    const zm_status status = zm_run_into(plan, inputs, outputs, by->memory, by->observer);
    zm_plan_free(plan);
    return status;
}
