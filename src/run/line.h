// Running the steps of a pass on one line.
#ifndef ZM_RUN_LINE_H
#define ZM_RUN_LINE_H

#include "plan/schedule.h"

/// The worker's cursors say where the line is.
void zm_run_line(const zm_backend *backend, const zm_pass *pass, const zm_worker *worker,
                 int64_t length);

/// Runs a whole schedule that `is_tiny`. Its ports stay on their pads, so nothing else may run it.
void zm_run_tiny(const zm_schedule *schedule);

#endif
