// A run whose outputs overlap its inputs other than exactly: those inputs are copied first.
#include <stdlib.h>

#include "core/error.h"
#include "run/plan.h"

// NOLINTBEGIN(misc-no-recursion): the plans of a copy need no copy

static zm_status compile_identity(zm_kernel **out, zm_dtype dtype, zm_isa isa) {
    zm_graph *graph = NULL;
    ZM_TRY(zm_graph_create(&graph));
    const zm_value input = zm_input(graph, NULL, dtype);
    const zm_status status = zm_compile(out, graph, &input, 1, &(zm_options){.isa = isa});
    zm_graph_free(graph);
    return status;
}

/// The axis with the smallest stride, of those not in `done` that have several elements, or -1.
static int innermost_axis(const zm_tensor *tensor, zm_axis_set done) {
    int inner = -1;
    for (int axis = 0; axis < tensor->rank; axis++)
        if (!zm_has(done, axis) && tensor->shape[axis] > 1 &&
            (inner < 0 || llabs(tensor->strides[axis]) <= llabs(tensor->strides[inner])))
            inner = axis;
    return inner;
}

/// Allocates a tensor whose axes have the order and directions of those of `source`, and a gap of
/// one element wherever it has a gap. Both then get the same loops, and so sums of the same bits.
static zm_status create_alike(zm_tensor *out, const zm_tensor *source) {
    int64_t strides[ZM_MAX_RANK] = {0};
    int64_t count = 1;
    uint64_t adjoining = 1; // the stride in `source` that would leave no gap
    zm_axis_set done = 0;
    for (int axis = 0; (axis = innermost_axis(source, done)) >= 0; done |= zm_only(axis)) {
        const uint64_t given = (uint64_t)llabs(source->strides[axis]);
        const int64_t stride = count + (given != adjoining);
        strides[axis] = source->strides[axis] < 0 ? -stride : stride;
        adjoining = given * (uint64_t)source->shape[axis];
        if (__builtin_mul_overflow(stride, source->shape[axis], &count) || count == INT64_MAX)
            return zm_out_of_memory();
    }
    return zm_tensor_create_strided(out, source->dtype, source->rank, source->shape, strides, NULL);
}

/// Begins a plan that copies `input`, and turns `input` into a view of the copy.
static zm_status begin_copy(zm_plan *plan, zm_tensor *input) {
    zm_tensor source = *input;
    for (int axis = 0; axis < source.rank; axis++)
        if (source.strides[axis] == 0)
            source.shape[axis] = 1;
    zm_overlap_copy *overlap = plan->overlap;
    zm_tensor *copy = &overlap->copies[overlap->n_copies];
    zm_plan **copier = &overlap->plans[overlap->n_copies++];
    ZM_TRY(create_alike(copy, &source));
    zm_kernel *identity = NULL;
    ZM_TRY(compile_identity(&identity, source.dtype, plan->kernel->isa));
    const zm_status status = zm_plan_create(copier, identity, &source, 1, copy, 1, plan->threads);
    zm_kernel_free(identity);
    ZM_TRY(status);
    input->data = copy->data;
    for (int axis = 0; axis < source.rank; axis++)
        input->strides[axis] = copy->strides[axis];
    int n_rounds = 0;
    return zm_plan_begin(*copier, &(const void *){source.data}, &copy->data, &n_rounds);
}

/// Sets `enough` unless the new strides, by changing the passes, rule out another in-place input.
static zm_status begin_plans(bool *enough, zm_plan *plan, uint64_t overlapped,
                             const void *const *inputs, void *const *outputs) {
    const zm_kernel *kernel = plan->kernel;
    zm_tensor *views = plan->overlap->inputs;
    const void *data[ZM_MAX_INPUTS];
    for (int k = 0; k < kernel->n_inputs; k++) {
        views[k] = plan->tensors[k];
        views[k].data = (void *)inputs[k];
        if (overlapped >> k & 1)
            ZM_TRY(begin_copy(plan, &views[k]));
        data[k] = views[k].data;
    }
    zm_plan *last = NULL;
    ZM_TRY(zm_make_plan(&last, kernel, views, kernel->n_inputs, plan->tensors + kernel->n_inputs,
                        kernel->n_outputs, plan->threads));
    plan->overlap->plans[plan->overlap->n_copies] = last;
    int n_rounds = 0;
    ZM_TRY(zm_plan_begin(last, data, outputs, &n_rounds));
    *enough = !last->overlap;
    return ZM_OK;
}

zm_status zm_begin_overlap_copy(zm_plan *plan, uint64_t overlapped, const void *const *inputs,
                                void *const *outputs) {
    plan->overlap = calloc(1, sizeof *plan->overlap);
    if (!plan->overlap)
        return zm_out_of_memory();
    bool enough = false;
    const zm_status status = begin_plans(&enough, plan, overlapped, inputs, outputs);
    if (enough)
        return ZM_OK;
    zm_end_overlap_copy(plan);
    return status != ZM_OK ? status
                           : zm_begin_overlap_copy(plan, plan->execution.schedule.partition.reads,
                                                   inputs, outputs);
}

void zm_end_overlap_copy(zm_plan *plan) {
    zm_overlap_copy *overlap = plan->overlap;
    if (!overlap)
        return;
    for (int k = 0; k <= overlap->n_copies; k++)
        zm_plan_free(overlap->plans[k]);
    for (int k = 0; k < overlap->n_copies; k++)
        zm_tensor_release(&overlap->copies[k]);
    free(overlap);
    plan->overlap = NULL;
}

// NOLINTEND(misc-no-recursion)
