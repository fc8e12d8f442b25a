// Runs schedules on OpenMP's threads.
#ifndef ZM_RUN_SCHEDULER_H
#define ZM_RUN_SCHEDULER_H

#include "run/line.h"

/// OpenMP's default, within ZM_MAX_THREADS.
int zm_default_threads(void);

/// Runs all rounds. One of a single part runs on the calling thread, with no call to OpenMP.
void zm_run_rounds(const zm_schedule *schedule);

static inline void zm_run_schedule(const zm_schedule *schedule) {
    if (schedule->is_tiny)
        zm_run_tiny(schedule);
    else
        zm_run_rounds(schedule);
}

#endif
