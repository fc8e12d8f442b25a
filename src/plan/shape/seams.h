// How a node's seams follow from those of its operands.
//
// Seams are advice. If one is missing, a map fails to move down and the value is stored instead; if
// one is not needed, there is a piece too many. But a join always has those of its own segments.
#ifndef ZM_PLAN_SHAPE_SEAMS_H
#define ZM_PLAN_SHAPE_SEAMS_H

#include "plan/shape/expansion.h"

/// Fails only for want of memory.
zm_status zm_find_seams(zm_seams *out, const zm_expansion *e, int32_t node);

/// Adds a cut at each position along the `depths` of a value. Fails only for want of memory.
zm_status zm_unroll(zm_seams *seams, const zm_extents *extents, zm_axis_set depths,
                    zm_arena *arena);

#endif
