// Running plans: checking a run's pointers, and handing out its rounds.
#include "core/error.h"
#include "plan/overlap.h"
#include "run/part.h"
#include "run/plan.h"
#include "run/scheduler.h"
#include "tensor/check.h"

/// Tensors are numbered with the inputs first.
__attribute__((cold)) static zm_status refuse_data(const zm_plan *plan, int number) {
    zm_tensor tensor = plan->tensors[number];
    tensor.data = plan->execution.tensors[number].data;
    const zm_status status = zm_check_tensor(&tensor);
    const int output = number - plan->kernel->n_inputs;
    if (output >= 0)
        return zm_fail(status, "output %d: %s", output, zm_last_error());
    return zm_fail(status, "input '%s': %s", plan->kernel->inputs[number].name, zm_last_error());
}

static inline bool take_data(zm_bound_tensor *binding, const void *data) {
    binding->data = (char *)data; // an input's is never written through
    if (__builtin_expect(!data, false))
        return binding->footprint.size == 0;
    return ((uintptr_t)data & binding->misaligned) == 0;
}

/// Settles what it means that the footprints of an output and an earlier tensor meet. Inputs that
/// must be copied before the output is written are added to `overlapped`.
__attribute__((cold)) static zm_status settle_overlap(uint64_t *overlapped, const zm_plan *plan,
                                                      zm_bound_tensor *output,
                                                      const zm_bound_tensor *other) {
    const zm_partition *partition = &plan->execution.schedule.partition;
    const int n_inputs = plan->kernel->n_inputs;
    const int own_number = (int)(output - plan->execution.tensors);
    const int other_number = (int)(other - plan->execution.tensors);
    const uint64_t input = other_number < n_inputs ? (uint64_t)1 << other_number : 0;
    if (partition->in_place[own_number - n_inputs] & input && other->data == output->data) {
        output->lies_on |= input;
        return ZM_OK;
    }
    if ((input & ~partition->reads) || !output->footprint.size || !other->footprint.size ||
        !zm_may_overlap(&plan->tensors[own_number], output->data, &plan->tensors[other_number],
                        other->data))
        return ZM_OK;
    if (!input)
        return zm_fail(ZM_ERROR_OVERLAP, "outputs %d and %d overlap", other_number - n_inputs,
                       own_number - n_inputs);
    *overlapped |= input;
    return ZM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): the plans of a copy need no copy
static inline zm_status begin(zm_plan *plan, const void *const *inputs, void *const *outputs) {
    ZM_REQUIRE(plan);
    const int n_inputs = plan->kernel->n_inputs;
    const int n_outputs = plan->kernel->n_outputs;
    zm_bound_tensor *bindings = plan->execution.tensors;
    if (plan->overlap)
        zm_end_overlap_copy(plan);
    plan->begun = false;
    if (plan->execution.schedule.n_workers > 1 || plan->execution.schedule.subtree_bytes)
        zm_reset_execution(&plan->execution);
    if (n_inputs > 0)
        ZM_REQUIRE(inputs);
    ZM_REQUIRE(outputs);
    for (int k = 0; k < n_inputs; k++)
        if (!take_data(&bindings[k], inputs[k]))
            return refuse_data(plan, k);
    uint64_t overlapped = 0;
    for (int k = 0; k < n_outputs; k++) {
        zm_bound_tensor *output = &bindings[n_inputs + k];
        if (!take_data(output, outputs[k]))
            return refuse_data(plan, n_inputs + k);
        output->lies_on = 0;
        const uintptr_t start = (uintptr_t)output->data - output->footprint.before;
        const uintptr_t end = start + output->footprint.size;
        for (const zm_bound_tensor *other = bindings; other < output; other++) {
            const uintptr_t other_start = (uintptr_t)other->data - other->footprint.before;
            if (other_start < end && start < other_start + other->footprint.size)
                ZM_TRY(settle_overlap(&overlapped, plan, output, other));
        }
    }
    return overlapped ? zm_begin_overlap_copy(plan, overlapped, inputs, outputs) : ZM_OK;
}

static void execute_all(zm_plan *plan, zm_observer observer) {
    const zm_execution *executions[ZM_MAX_INPUTS + 1];
    const int count = plan->overlap ? plan->overlap->n_copies + 1 : 1;
    for (int k = 0; k < count; k++)
        executions[k] = plan->overlap ? &plan->overlap->plans[k]->execution : &plan->execution;
    zm_execute_all(executions, count, plan->threads, observer);
    for (int k = 0; k < plan->kernel->n_inputs + plan->kernel->n_outputs; k++)
        plan->execution.tensors[k].length = executions[count - 1]->tensors[k].length;
    zm_end_overlap_copy(plan);
}

zm_status zm_plan_run(zm_plan *plan, const void *const *inputs, void *const *outputs) {
    ZM_TRY(begin(plan, inputs, outputs));
    if (plan->overlap)
        execute_all(plan, NULL);
    else
        zm_execute(&plan->execution, plan->threads);
    return ZM_OK;
}

zm_status zm_plan_run_observed(zm_plan *plan, const void *const *inputs, void *const *outputs,
                               zm_observer observer) {
    ZM_TRY(begin(plan, inputs, outputs));
    observer(0);
    execute_all(plan, observer);
    return ZM_OK;
}

/// The `k`th execution of the run begun last; NULL after the last.
static const zm_execution *execution_at(const zm_plan *plan, int k) {
    if (!plan || !plan->begun || k > (plan->overlap ? plan->overlap->n_copies : 0))
        return NULL;
    return plan->overlap ? &plan->overlap->plans[k]->execution : &plan->execution;
}

// NOLINTNEXTLINE(misc-no-recursion): the plans of a copy need no copy
zm_status zm_plan_begin(zm_plan *plan, const void *const *inputs, void *const *outputs,
                        int *n_rounds) {
    ZM_REQUIRE(n_rounds);
    *n_rounds = 0;
    ZM_TRY(begin(plan, inputs, outputs));
    plan->begun = true;
    for (int k = 0; execution_at(plan, k); k++)
        *n_rounds += execution_at(plan, k)->schedule.n_rounds;
    return ZM_OK;
}

static const zm_round *find_round(const zm_execution **execution, const zm_plan *plan, int round) {
    for (int k = 0; round >= 0 && (*execution = execution_at(plan, k)); k++) {
        if (round < (*execution)->schedule.n_rounds)
            return &(*execution)->schedule.rounds[round];
        round -= (*execution)->schedule.n_rounds;
    }
    return NULL;
}

int zm_plan_part_count(const zm_plan *plan, int round) {
    const zm_execution *execution = NULL;
    const zm_round *found = find_round(&execution, plan, round);
    return found ? found->n_parts : 0;
}

zm_status zm_plan_run_part(zm_plan *plan, int round, int part) {
    ZM_REQUIRE(plan);
    if (!plan->begun)
        return zm_fail(ZM_ERROR_ARGUMENT, "no run is under way: call zm_plan_begin first");
    const zm_execution *execution = NULL;
    const zm_round *found = find_round(&execution, plan, round);
    if (!found || part < 0 || part >= found->n_parts)
        return zm_fail(ZM_ERROR_ARGUMENT, "round %d of this run has no part %d", round, part);
    if (execution->schedule.is_tiny)
        zm_run_tiny(execution);
    else
        zm_run_part(execution, found, part);
    return ZM_OK;
}
