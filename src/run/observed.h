// A run that says how far it is, and takes its memory from the caller.
#ifndef ZM_RUN_OBSERVED_H
#define ZM_RUN_OBSERVED_H

#include <zipmap/kernel.h>

/// Takes the fraction of a run's portions that are done. Several threads may call it at once.
typedef void (*zm_observer)(double fraction);

typedef struct zm_supervision {
    int threads;             ///< 0 is the default
    zm_observer observer;    ///< called after each portion of the work; may be NULL
    const zm_memory *memory; ///< an allocator for temporaries and for outputs that are blank
} zm_supervision;

/// As zm_run, and with the same bits. The caller releases the outputs, even after a failure.
zm_status zm_run_observed(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs, const zm_supervision *by);

#endif
