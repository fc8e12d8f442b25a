#include "run/observed.h"

#include "core/error.h"
#include "run/plan.h"
#include "run/scheduler.h"

/// So that there are enough portions to count, however few the threads.
enum { FEWEST_PARTS = 4 };

zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, int threads, zm_observer observer) {
    for (int k = 0; k < n_outputs; k++) {
        if (zm_masked_node(kernel, k)) { // which only zm_run allocates
            observer(0);
            return zm_run(kernel, inputs, n_inputs, outputs, n_outputs);
        }
    }
    threads = threads ? threads : zm_default_threads();
    zm_plan *plan = NULL;
    ZM_TRY(zm_plan_create(&plan, kernel, inputs, n_inputs, outputs, n_outputs,
                          (int)zm_max64(threads, FEWEST_PARTS)));
    plan->threads = threads;
    const void *input_data[ZM_MAX_INPUTS];
    void *output_data[ZM_MAX_OUTPUTS];
    for (int k = 0; k < n_inputs; k++)
        input_data[k] = inputs[k].data;
    for (int k = 0; k < n_outputs; k++)
        output_data[k] = outputs[k].data;
    const zm_status status = zm_plan_run_observed(plan, input_data, output_data, observer);
    zm_plan_free(plan);
    return status;
}
