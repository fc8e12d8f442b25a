// Running plans: checking a run's pointers, and handing out its rounds.
#include "core/error.h"
#include "plan/overlap.h"
#include "run/part.h"
#include "run/plan.h"
#include "run/scheduler.h"
#include "tensor/check.h"

/// Tensors are numbered with the inputs first, here and in the schedule's buffers.
__attribute__((cold)) static zm_status refuse_data(const zm_plan *plan, int number) {
    zm_tensor tensor = plan->tensors[number];
    tensor.data = plan->schedule.inputs[number].data;
    const zm_status status = zm_check_tensor(&tensor);
    const int output = number - plan->kernel->n_inputs;
    if (output >= 0)
        return zm_fail(status, "output %d: %s", output, zm_last_error());
    return zm_fail(status, "input '%s': %s", plan->kernel->inputs[number].name, zm_last_error());
}

static inline bool take_data(const zm_plan *plan, int number, const void *data) {
    zm_buffer *buffer = &plan->schedule.inputs[number];
    buffer->data = (char *)data; // an input's is never written through
    return data ? ((uintptr_t)data & (uintptr_t)(buffer->size - 1)) == 0
                : plan->footprints[number].size == 0;
}

static inline bool footprints_meet(const zm_plan *plan, int a, int b) {
    const zm_footprint *of = plan->footprints;
    const uintptr_t a_start = (uintptr_t)plan->schedule.inputs[a].data - of[a].before;
    const uintptr_t b_start = (uintptr_t)plan->schedule.inputs[b].data - of[b].before;
    return a_start < b_start + of[b].size && b_start < a_start + of[a].size && of[a].size &&
           of[b].size;
}

static bool may_overlap(const zm_plan *plan, int a, int b) {
    const zm_buffer *buffers = plan->schedule.inputs;
    return zm_may_overlap(&plan->tensors[a], buffers[a].data, &plan->tensors[b], buffers[b].data);
}

/// Refuses outputs that overlap, and finds the inputs that must be copied before one is written.
static inline zm_status check_overlap(uint64_t *overlapped, const zm_plan *plan) {
    const zm_schedule *schedule = &plan->schedule;
    const int n_inputs = plan->kernel->n_inputs;
    for (int output = 0; output < plan->kernel->n_outputs; output++) {
        const int number = n_inputs + output;
        zm_buffer *buffer = &schedule->outputs[output];
        buffer->in_place = false;
        for (int other = 0; other < number; other++) {
            if (!footprints_meet(plan, other, number))
                continue;
            const uint64_t input = other < n_inputs ? (uint64_t)1 << other : 0;
            if (schedule->in_place[output] & input && schedule->inputs[other].data == buffer->data)
                buffer->in_place = true;
            else if (schedule->reads & input && may_overlap(plan, other, number))
                *overlapped |= input;
            else if (!input && may_overlap(plan, other, number))
                return zm_fail(ZM_ERROR_OVERLAP, "outputs %d and %d overlap", other - n_inputs,
                               output);
        }
    }
    return ZM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): a detour's plans have no detours
static inline zm_status begin(zm_plan *plan, const void *const *inputs, void *const *outputs) {
    ZM_REQUIRE(plan);
    const int n_inputs = plan->kernel->n_inputs;
    if (plan->detour)
        zm_detour_end(plan);
    plan->begun = false;
    if (n_inputs > 0)
        ZM_REQUIRE(inputs);
    ZM_REQUIRE(outputs);
    for (int k = 0; k < n_inputs; k++)
        if (!take_data(plan, k, inputs[k]))
            return refuse_data(plan, k);
    for (int k = 0; k < plan->kernel->n_outputs; k++)
        if (!take_data(plan, n_inputs + k, outputs[k]))
            return refuse_data(plan, n_inputs + k);
    uint64_t overlapped = 0;
    ZM_TRY(check_overlap(&overlapped, plan));
    return overlapped ? zm_detour_begin(plan, overlapped, inputs, outputs) : ZM_OK;
}

zm_status zm_plan_run(zm_plan *plan, const void *const *inputs, void *const *outputs) {
    ZM_TRY(begin(plan, inputs, outputs));
    if (!plan->detour) {
        zm_run_schedule(&plan->schedule);
        return ZM_OK;
    }
    for (int k = 0; k <= plan->detour->n_copies; k++)
        zm_run_schedule(&plan->detour->plans[k]->schedule);
    zm_detour_end(plan);
    return ZM_OK;
}

/// The `k`th schedule of the run begun last; NULL after the last.
static const zm_schedule *schedule_at(const zm_plan *plan, int k) {
    if (!plan || !plan->begun || k > (plan->detour ? plan->detour->n_copies : 0))
        return NULL;
    return plan->detour ? &plan->detour->plans[k]->schedule : &plan->schedule;
}

// NOLINTNEXTLINE(misc-no-recursion): a detour's plans have no detours
zm_status zm_plan_begin(zm_plan *plan, const void *const *inputs, void *const *outputs,
                        int *n_rounds) {
    ZM_REQUIRE(n_rounds);
    *n_rounds = 0;
    ZM_TRY(begin(plan, inputs, outputs));
    plan->begun = true;
    for (int k = 0; schedule_at(plan, k); k++)
        *n_rounds += schedule_at(plan, k)->n_rounds;
    return ZM_OK;
}

static const zm_round *find_round(const zm_schedule **schedule, const zm_plan *plan, int round) {
    for (int k = 0; round >= 0 && (*schedule = schedule_at(plan, k)); k++) {
        if (round < (*schedule)->n_rounds)
            return &(*schedule)->rounds[round];
        round -= (*schedule)->n_rounds;
    }
    return NULL;
}

int zm_plan_part_count(const zm_plan *plan, int round) {
    const zm_schedule *schedule = NULL;
    const zm_round *found = find_round(&schedule, plan, round);
    return found ? found->n_parts : 0;
}

zm_status zm_plan_run_part(zm_plan *plan, int round, int part) {
    const zm_schedule *schedule = NULL;
    const zm_round *found = find_round(&schedule, plan, round);
    if (!found || part < 0 || part >= found->n_parts)
        return zm_fail(ZM_ERROR_ARGUMENT,
                       "round %d of the run that zm_plan_begin started has no part %d", round,
                       part);
    zm_run_part(schedule, found, part);
    return ZM_OK;
}
