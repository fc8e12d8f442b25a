// Making plans.
#include "run/plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "plan/overlap.h"
#include "plan/shape/layout.h"
#include "run/scheduler.h"

zm_status zm_check_counts(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          int n_outputs) {
    ZM_REQUIRE(kernel);
    if (n_inputs != kernel->n_inputs)
        return zm_fail(ZM_ERROR_ARGUMENT, "n_inputs is %d, but the kernel takes %d", n_inputs,
                       kernel->n_inputs);
    if (n_outputs != kernel->n_outputs)
        return zm_fail(ZM_ERROR_ARGUMENT, "n_outputs is %d, but the kernel has %d", n_outputs,
                       kernel->n_outputs);
    if (n_inputs > 0)
        ZM_REQUIRE(inputs);
    return ZM_OK;
}

/// Changes the plan's tensors only on success, but spoils its schedule on failure.
static zm_status lay_out(zm_plan *plan, const zm_tensor *inputs, const zm_tensor *outputs) {
    const zm_kernel *kernel = plan->kernel;
    const int n_tensors = kernel->n_inputs + kernel->n_outputs;
    zm_arena_rewind(&plan->arena);
    zm_tensor *tensors = zm_arena_reserve(&plan->arena, (size_t)n_tensors, sizeof *tensors);
    if (!tensors)
        return zm_out_of_memory();
    zm_shapes shapes;
    ZM_TRY(zm_infer_shapes(&shapes, kernel, inputs, &plan->arena));
    for (int k = 0; k < kernel->n_inputs; k++)
        tensors[k] = inputs[k];
    for (int k = 0; k < kernel->n_outputs; k++) {
        zm_tensor *output = &tensors[kernel->n_inputs + k];
        const zm_tensor *given = outputs ? &outputs[k] : &(zm_tensor){0};
        ZM_TRY(zm_output_layout(output, &shapes, kernel, k, given));
        if (zm_may_overlap_itself(output))
            return zm_fail(ZM_ERROR_OVERLAP, "output %d overlaps itself: shape %s, strides %s", k,
                           zm_format_shape(given->rank, given->shape).text,
                           zm_format_shape(given->rank, given->strides).text);
    }

    zm_regions regions;
    ZM_TRY(zm_make_regions(&regions, kernel, &shapes, tensors, &plan->arena));
    ZM_TRY(zm_schedule_create(&plan->execution.schedule, kernel, &regions, plan->threads,
                              &plan->arena));
    ZM_TRY(zm_equip_execution(&plan->execution, tensors, &plan->arena));
    memcpy(plan->tensors, tensors, (size_t)n_tensors * sizeof *tensors);
    return ZM_OK;
}

zm_status zm_make_plan_in(zm_plan **out, const zm_memory *memory, const zm_kernel *kernel,
                          const zm_tensor *inputs, int n_inputs, const zm_tensor *outputs,
                          int n_outputs, int threads) {
    *out = NULL;
    ZM_TRY(zm_check_counts(kernel, inputs, n_inputs, n_outputs));
    if (threads < 0 || threads > ZM_MAX_THREADS)
        return zm_fail(threads < 0 ? ZM_ERROR_ARGUMENT : ZM_ERROR_LIMIT,
                       "threads is %d: give 0 for the default, or up to the limit of %d", threads,
                       ZM_MAX_THREADS);
    if (threads == 0)
        threads = kernel->threads ? kernel->threads : zm_default_threads();
    zm_plan *plan = malloc(sizeof *plan + (size_t)(n_inputs + n_outputs) * sizeof(zm_tensor));
    if (!plan)
        return zm_out_of_memory();
    *plan = (zm_plan){
        .kernel = zm_kernel_retain(kernel), .threads = threads, .arena = {.memory = memory}};
    const zm_status status = lay_out(plan, inputs, outputs);
    if (status == ZM_OK)
        *out = plan;
    else
        zm_plan_free(plan);
    return status;
}

zm_status zm_make_plan(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                       int n_inputs, const zm_tensor *outputs, int n_outputs, int threads) {
    return zm_make_plan_in(out, NULL, kernel, inputs, n_inputs, outputs, n_outputs, threads);
}

zm_status zm_plan_create(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                         int n_inputs, const zm_tensor *outputs, int n_outputs, int threads) {
    ZM_REQUIRE(out);
    *out = NULL;
    for (int k = 0; kernel && k < kernel->n_outputs; k++)
        if (zm_masked_node(kernel, k))
            return zm_fail(ZM_ERROR_SHAPE,
                           "output %d is x[mask], whose length no plan can know: use zm_run, or "
                           "write compress(mask, x, size=n)",
                           k);
    return zm_make_plan(out, kernel, inputs, n_inputs, outputs, n_outputs, threads);
}

zm_status zm_plan_reshape(zm_plan *plan, const zm_tensor *inputs, int n_inputs,
                          const zm_tensor *outputs, int n_outputs) {
    ZM_REQUIRE(plan);
    ZM_TRY(zm_check_counts(plan->kernel, inputs, n_inputs, n_outputs));
    zm_end_overlap_copy(plan);
    plan->begun = false;
    const zm_status status = lay_out(plan, inputs, outputs);
    // The old layout makes the same allocations as before, which the arena is sure to grant.
    if (status != ZM_OK)
        lay_out(plan, plan->tensors, plan->tensors + n_inputs);
    return status;
}

void zm_plan_free(zm_plan *plan) { // NOLINT(misc-no-recursion): the plans of a copy need no copy
    if (!plan)
        return;
    zm_end_overlap_copy(plan);
    zm_arena_free(&plan->arena);
    zm_kernel_free(plan->kernel);
    free(plan);
}

bool zm_plan_is_compiled(const zm_plan *plan) {
    if (!plan || !plan->kernel->loops)
        return false;
    const zm_schedule *schedule = &plan->execution.schedule;
    for (int p = 0; p < schedule->n_passes; p++)
        if (!schedule->passes[p].loop.run && schedule->passes[p].loop.verdict != ZM_LOOP_NOT_NEEDED)
            return false;
    return true;
}

zm_status zm_plan_explain(const zm_plan *plan, FILE *stream) {
    ZM_REQUIRE(plan);
    ZM_REQUIRE(stream);
    return zm_schedule_explain(&plan->execution.schedule, stream);
}
