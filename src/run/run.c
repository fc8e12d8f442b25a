// Running a kernel without a plan of the caller's.
#include "core/error.h"
#include "plan/shape/layout.h"
#include "run/plan_cache.h"

zm_status zm_run_into(zm_plan *plan, const zm_tensor *inputs, zm_tensor *outputs,
                      const zm_memory *memory, zm_observer observer) {
    const zm_kernel *kernel = plan->kernel;
    const void *input_data[ZM_MAX_INPUTS];
    void *output_data[ZM_MAX_OUTPUTS];
    for (int k = 0; k < kernel->n_inputs; k++)
        input_data[k] = inputs[k].data;
    for (int k = 0; k < kernel->n_outputs; k++) {
        const zm_tensor *layout = &plan->tensors[kernel->n_inputs + k];
        if (zm_is_blank(&outputs[k]))
            ZM_TRY(zm_tensor_create_strided(&outputs[k], layout->dtype, layout->rank, layout->shape,
                                            NULL, memory));
        output_data[k] = outputs[k].data;
    }
    ZM_TRY(observer ? zm_plan_run_observed(plan, input_data, output_data, observer)
                    : zm_plan_run(plan, input_data, output_data));
    for (int k = 0; k < kernel->n_outputs; k++)
        if (zm_masked_node(kernel, k))
            outputs[k].shape[0] = plan->execution.tensors[kernel->n_inputs + k].length;
    return ZM_OK;
}

zm_status zm_run(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs, zm_tensor *outputs,
                 int n_outputs) {
    ZM_REQUIRE(outputs);
    for (int k = 0; kernel && k < zm_min64(n_outputs, kernel->n_outputs); k++)
        if (zm_masked_node(kernel, k) && !zm_is_blank(&outputs[k]))
            return zm_fail(ZM_ERROR_SHAPE,
                           "output %d is x[mask], whose length only the run can tell: set it to "
                           "{0}, or write compress(mask, x, size=n)",
                           k);
    zm_plan *plan = NULL;
    ZM_TRY(zm_borrow_plan(&plan, kernel, inputs, n_inputs, outputs, n_outputs));
    bool allocated[ZM_MAX_OUTPUTS];
    for (int k = 0; k < n_outputs; k++)
        allocated[k] = zm_is_blank(&outputs[k]);
    const zm_status status = zm_run_into(plan, inputs, outputs, NULL, NULL);
    for (int k = 0; k < n_outputs && status != ZM_OK; k++)
        if (allocated[k])
            zm_tensor_release(&outputs[k]);
    zm_return_plan(plan);
    return status;
}

static zm_status describe(zm_tensor *layouts, const zm_kernel *kernel, const zm_tensor *inputs,
                          zm_arena *arena) {
    zm_shapes shapes;
    ZM_TRY(zm_infer_shapes(&shapes, kernel, inputs, arena));
    for (int k = 0; k < kernel->n_outputs; k++)
        ZM_TRY(zm_output_layout(&layouts[k], &shapes, kernel, k, &(zm_tensor){0}));
    return ZM_OK;
}

zm_status zm_kernel_describe_outputs(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                                     zm_tensor *outputs, int n_outputs) {
    ZM_TRY(zm_check_counts(kernel, inputs, n_inputs, n_outputs));
    ZM_REQUIRE(outputs);
    zm_tensor layouts[ZM_MAX_OUTPUTS];
    zm_arena arena = {0};
    const zm_status status = describe(layouts, kernel, inputs, &arena);
    zm_arena_free(&arena);
    for (int k = 0; k < n_outputs && status == ZM_OK; k++)
        outputs[k] = zm_masked_node(kernel, k) ? (zm_tensor){0} : layouts[k];
    return status;
}
