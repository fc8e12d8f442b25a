// The plans that a kernel keeps from its last runs, so that zm_run need not plan a layout again.
//
// A run takes a plan out of its slot and puts it back afterwards. So no plan has two callers, and
// there is no lock for a fork to leave taken.
#ifndef ZM_RUN_PLAN_CACHE_H
#define ZM_RUN_PLAN_CACHE_H

#include "run/plan.h"

/// As zm_plan_create with the kernel's threads, but it may give a plan that the kernel has kept.
/// The plan holds no reference to the kernel, and goes back to zm_return_plan.
zm_status zm_borrow_plan(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                         int n_inputs, const zm_tensor *outputs, int n_outputs);

/// Leaves the plan with its kernel, or frees it if it is too large for that.
void zm_return_plan(zm_plan *plan);

#endif
