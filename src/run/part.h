// One thread's share of a round.
#ifndef ZM_RUN_PART_H
#define ZM_RUN_PART_H

#include "run/execution.h"

/// Runs in our floating-point modes, whatever the calling thread's are. Not for a tiny schedule.
void zm_run_part(const zm_execution *execution, const zm_round *round, int part);

/// Runs one portion of a part, in a round of several parts. The worker may be that of any of them.
void zm_run_portion(zm_worker *worker, const zm_round *round, int part, int portion);

#endif
