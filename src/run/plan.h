// What is behind a zm_plan.
#ifndef ZM_RUN_PLAN_H
#define ZM_RUN_PLAN_H

#include <zipmap/plan.h>

#include "run/execution.h"
#include "run/observed.h"

/// A run whose outputs overlap inputs: plans that copy those inputs, then one that reads the
/// copies.
typedef struct zm_overlap_copy {
    int n_copies;
    zm_tensor copies[ZM_MAX_INPUTS];
    zm_tensor inputs[ZM_MAX_INPUTS]; ///< of the last plan
    zm_plan *plans[ZM_MAX_INPUTS + 1];
} zm_overlap_copy;

struct zm_plan {
    zm_kernel *kernel;
    int threads;
    zm_arena arena;
    zm_execution execution;
    bool begun;
    zm_overlap_copy *overlap;       ///< of the run begun last, if it needs one
    const zm_tensor *given_outputs; ///< if zm_run made the plan: its outputs, which may be blank

    zm_tensor tensors[]; ///< the layouts of the inputs, then of the outputs
};

/// Checks the arguments that describe a run's tensors.
zm_status zm_check_counts(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          int n_outputs);

zm_status zm_plan_run_observed(zm_plan *plan, const void *const *inputs, void *const *outputs,
                               zm_observer observer);

/// As zm_plan_create, but an output may be `x[mask]`. It gets the shape for a mask that is all
/// true.
zm_status zm_make_plan(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                       int n_inputs, const zm_tensor *outputs, int n_outputs, int threads);

/// The same, with its temporaries and scratch from a caller's allocator, which outlives the plan.
zm_status zm_make_plan_in(zm_plan **out, const zm_memory *memory, const zm_kernel *kernel,
                          const zm_tensor *inputs, int n_inputs, const zm_tensor *outputs,
                          int n_outputs, int threads);

/// Runs a plan once. Each blank output is allocated from `memory`, and is the caller's to release
/// even after a failure. `memory` and `observer` may be NULL.
zm_status zm_run_into(zm_plan *plan, const zm_tensor *inputs, zm_tensor *outputs,
                      const zm_memory *memory, zm_observer observer);

/// Sets the overlap copy of `plan` for a run in which the inputs in `overlapped` must be copied
/// first.
zm_status zm_begin_overlap_copy(zm_plan *plan, uint64_t overlapped, const void *const *inputs,
                                void *const *outputs);

void zm_end_overlap_copy(zm_plan *plan);

#endif
