// The last result of the program phase: where a pass keeps things in its worker's scratch.
#ifndef ZM_PLAN_PROGRAM_SCRATCH_H
#define ZM_PLAN_PROGRAM_SCRATCH_H

#include "plan/program/steps.h"

/// Where the partial results of one reduction are.
typedef struct zm_partial_places {
    size_t stack;    ///< a level for each bit of the count of leaves
    size_t work;     ///< where it reduces a tile
    size_t subtrees; ///< a level for each unit of work, in memory that the workers share
    size_t level_bytes, work_bytes; ///< of which indices, if there are any, take the second half
} zm_partial_places;

typedef struct zm_scratch {
    int64_t span;  ///< elements that go through all steps before the next do
    size_t *ports; ///< where each has its padded tail, packed tile, count, line or spill slot
    zm_partial_places *partials;
    size_t bytes, subtree_bytes;
} zm_scratch;

/// Fails only for want of memory.
zm_status zm_lay_out_scratch(zm_scratch *out, const zm_pass *pass, const zm_tiling *tiling,
                             const zm_steps *steps, bool beyond_cache, zm_arena *arena);

#endif
