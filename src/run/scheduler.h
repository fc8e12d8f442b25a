// Runs schedules on OpenMP's threads.
#ifndef ZM_RUN_SCHEDULER_H
#define ZM_RUN_SCHEDULER_H

#include "run/line.h"
#include "run/observed.h"
#include "run/part.h"

/// OpenMP's default, within ZM_MAX_THREADS.
int zm_default_threads(void);

/// Runs the rounds of `count` executions in order, which were planned for `threads`. They share one
/// parallel region, or make no call to OpenMP if every round has a single part. `observer` may be
/// NULL.
void zm_execute_all(const zm_execution *const *executions, int count, int threads,
                    zm_observer observer);

static inline void zm_execute(const zm_execution *execution, int threads) {
    const zm_schedule *schedule = &execution->schedule;
    if (schedule->is_tiny)
        zm_run_tiny(execution);
    else if (schedule->n_workers == 1)
        for (int r = 0; r < schedule->n_rounds; r++)
            zm_run_part(execution, &schedule->rounds[r], 0);
    else
        zm_execute_all(&execution, 1, threads, NULL);
}

#endif
