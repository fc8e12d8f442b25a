// A run that says how far it is.
#ifndef ZM_RUN_OBSERVED_H
#define ZM_RUN_OBSERVED_H

#include <zipmap/kernel.h>

/// Takes the fraction of a run's parts that are done. Several threads may call it at once.
typedef void (*zm_observer)(double fraction);

/// As zm_run, and with the same bits, for outputs that have their memory. It cuts each round into
/// many parts, and calls `observer` after each. `threads` of 0 is the default. It is for the
/// command: unlike zm_run, it may not be called in the child of a fork.
zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, int threads, zm_observer observer);

#endif
