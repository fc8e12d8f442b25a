// Running the inner passes of a pass.
#ifndef ZM_RUN_INNER_H
#define ZM_RUN_INNER_H

#include "run/tile.h"

/// Computes each INNER operand for the tile that the walk is at, and points its cursor there.
void zm_run_inner_passes(const zm_walk *outer);

#endif
