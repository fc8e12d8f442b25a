/// Plans: a kernel fixed to shapes and strides, so that a run pays no set-up and no allocation.
#ifndef ZIPMAP_PLAN_H
#define ZIPMAP_PLAN_H

#include "kernel.h"

/// Serves one caller at a time.
typedef struct zm_plan zm_plan;

/// Plans for tensors laid out as these are; their data is not looked at. An output set to `{0}`
/// stands for a row-major one, whose memory each run is given, and NULL `outputs` for all such.
/// `threads` of 0 takes the kernel's. The caller frees the plan, and may free the kernel first.
ZM_API zm_status zm_plan_create(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                                int n_inputs, const zm_tensor *outputs, int n_outputs, int threads);

/// Plans again for other shapes and strides, reusing the plan's memory. A failure leaves the plan
/// as it was. Call it between runs, not between the parts of one.
ZM_API zm_status zm_plan_reshape(zm_plan *plan, const zm_tensor *inputs, int n_inputs,
                                 const zm_tensor *outputs, int n_outputs);

/// NULL is fine.
ZM_API void zm_plan_free(zm_plan *plan);

/// Runs on one `data` pointer for each input and output, checking their alignment and overlap as
/// zm_run does. It allocates only where an overlap calls for a copy of an input.
ZM_API zm_status zm_plan_run(zm_plan *plan, const void *const *inputs, void *const *outputs);

/// Starts a run on the caller's own threads, with no OpenMP. All that can fail happens here. The
/// run is done when its rounds are, in order; the parts of one round may run at the same time.
///
///     zm_plan_begin(plan, inputs, outputs, &n_rounds);
///     for (int round = 0; round < n_rounds; round++)
///         pool_for (part = 0; part < zm_plan_part_count(plan, round); part++)
///             zm_plan_run_part(plan, round, part);
ZM_API zm_status zm_plan_begin(zm_plan *plan, const void *const *inputs, void *const *outputs,
                               int *n_rounds);

/// The parts in a round of the run begun last: at most the plan's threads; 0 for no such round.
ZM_API int zm_plan_part_count(const zm_plan *plan, int round);

/// Runs one part. Fails only if there is no such part.
ZM_API zm_status zm_plan_run_part(zm_plan *plan, int round, int part);

/// Whether the plan runs wholly through loops that were compiled with the program, with no stages.
/// zm_plan_explain tells why a pass does not. False for NULL.
ZM_API bool zm_plan_is_compiled(const zm_plan *plan);

/// Prints the plan's back end, passes and fused steps, for people to read; the layout may change.
ZM_API zm_status zm_plan_explain(const zm_plan *plan, FILE *stream);

#endif
