// Runs schedules on OpenMP's threads.
#ifndef ZM_RUN_SCHEDULER_H
#define ZM_RUN_SCHEDULER_H

#include "run/line.h"

/// OpenMP's default, within ZM_MAX_THREADS.
int zm_default_threads(void);

/// Runs the rounds of `count` schedules in order, which were planned for `threads`. They share one
/// parallel region, or make no call to OpenMP if every round has a single part.
void zm_run_schedules(const zm_schedule *const *schedules, int count, int threads);

static inline void zm_run_schedule(const zm_schedule *schedule, int threads) {
    if (schedule->is_tiny)
        zm_run_tiny(schedule);
    else
        zm_run_schedules(&(const zm_schedule *){schedule}, 1, threads);
}

#endif
