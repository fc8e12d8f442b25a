// Running the compiled loop of a pass.
#ifndef ZM_RUN_LOOP_H
#define ZM_RUN_LOOP_H

#include "run/tile.h"

/// Runs it on one line, where the worker's cursors are. The loop must not reduce.
void zm_run_loop(const zm_worker *worker, const zm_pass_plan *plan, int64_t length);

/// Runs a loop that `takes_tiles` on the tile that the walk is at, once its ports are open.
void zm_run_loop_on_tile(const zm_walk *walk);

/// Runs a loop that `takes_leaves` on up to `most` whole leaves, of which the first is the `leaf`th
/// of its subtree. It pushes all but the last, where it leaves the walk. Gives how many it ran,
/// which is 0 unless there are several.
int64_t zm_run_loop_on_leaves(zm_walk *walk, int64_t leaf, int64_t most);

#endif
