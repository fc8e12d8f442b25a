// Running the steps of a pass on one line.
#ifndef ZM_RUN_LINE_H
#define ZM_RUN_LINE_H

#include "run/execution.h"

/// Whether an element may be computed twice, so that the blocks of a line may overlap.
bool zm_may_repeat(const zm_worker *worker, const zm_pass_plan *plan);

/// The worker's cursors say where the line is.
void zm_run_line(const zm_worker *worker, const zm_pass_plan *plan, int64_t length);

/// Runs a whole schedule that `is_tiny`. Its ports stay on their pads, so nothing else may run it.
void zm_run_tiny(const zm_execution *execution);

#endif
