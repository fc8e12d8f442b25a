// A run that says how far it is.
#ifndef ZM_RUN_OBSERVED_H
#define ZM_RUN_OBSERVED_H

#include <zipmap/kernel.h>

/// Takes the fraction of a run's portions that are done. Several threads may call it at once.
typedef void (*zm_observer)(double fraction);

/// As zm_run, and with the same bits, for outputs that have their memory. It calls `observer` after
/// each portion of the work. `threads` of 0 is the default.
zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, int threads, zm_observer observer);

#endif
