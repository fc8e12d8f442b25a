// Running all lines of a tile, where the program of the pass is one chain.
#ifndef ZM_RUN_CHAIN_H
#define ZM_RUN_CHAIN_H

#include "run/execution.h"

/// Whether zm_run_chain_on_lines can run lines of this length.
bool zm_suits_one_chain(const zm_worker *worker, const zm_pass_plan *plan, int64_t length);

/// The worker's cursors say where the first line is.
void zm_run_chain_on_lines(const zm_worker *worker, const zm_pass_plan *plan, int64_t n_lines,
                           int64_t length);

#endif
