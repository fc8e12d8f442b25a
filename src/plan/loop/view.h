// How a compiled loop sees a tile: as rows, in which it reads more operands in place than stages
// do.
#ifndef ZM_PLAN_LOOP_VIEW_H
#define ZM_PLAN_LOOP_VIEW_H

#include "plan/tiling/tiling.h"

/// Changes a tiling to suit a loop. Gives whether the loop takes in the reductions of the pass.
bool zm_view_as_rows(zm_tiling *tiling, const zm_pass *pass, const zm_target *target);

#endif
