// Reading the gathers of a pass.
#ifndef ZM_RUN_GATHER_H
#define ZM_RUN_GATHER_H

#include "run/tile.h"

/// Readies each gather for a line of the tile that the walk is at, once all ports are open. One
/// that is read in place gets the row that its index picks. The others are packed at line 0.
void zm_run_gathers(const zm_walk *walk, int64_t line);

#endif
