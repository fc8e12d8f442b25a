// A schedule: all that a run does, for one kernel on one set of shapes and strides. It gathers the
// results of the planner's phases, and never changes once it is made.
#ifndef ZM_PLAN_SCHEDULE_H
#define ZM_PLAN_SCHEDULE_H

#include "core/integer.h"
#include "plan/loop/loop.h"
#include "plan/program/scratch.h"
#include "plan/tiling/sweeps.h"

/// One pass, with what each phase has decided about it.
typedef struct zm_pass_plan {
    zm_pass pass;
    zm_loop loop; ///< if a compiled one runs the pass, it has no program and no steps
    zm_program program;
    zm_steps steps;
    zm_scratch scratch;
    size_t first_port, first_stage; ///< among those of all passes
    /// Where its scratch and its cursors start among a worker's. An inner pass has its own after
    /// those of its outer pass, and before them the tile that it fills.
    size_t first_byte, first_cursor, tile;
    const struct zm_pass_plan *const *inner; ///< by port; NULL if it has no inner pass
    zm_tiling tiling;
} zm_pass_plan;

typedef enum zm_round_kind {
    ZM_ROUND_PASS,
    ZM_ROUND_JOIN, ///< of the subtrees that the round before left
    ZM_ROUND_SLABS,
    // The rounds of a sweep, which may lack the first and the last: see zm_sweep_plan.
    ZM_ROUND_TALLY,
    ZM_ROUND_SWEEP,
    ZM_ROUND_FINISH,
} zm_round_kind;

/// Work whose parts may run at the same time.
typedef struct zm_round {
    zm_round_kind kind;
    const zm_pass_plan *passes;
    int n_passes, n_parts;
    int n_portions;  ///< of each part; a thread that is done takes over those that another has left
    int64_t n_units; ///< which the parts share: tiles, subtrees, slices of tiles, or slabs
    const zm_sweep_plan *sweep; ///< or NULL
} zm_round;

/// Where a share of `count` starts. Shares are fixed, so a core meets the same data at each run.
static inline int64_t zm_share_start(int64_t count, int64_t share, int64_t n_shares) {
    return count / n_shares * share + zm_min64(share, count % n_shares);
}

typedef struct zm_schedule {
    const zm_kernel *kernel;
    const zm_backend *backend;
    zm_partition partition;
    int n_passes, n_rounds;
    const zm_pass_plan *passes; ///< those of the rounds, then the inner ones
    const zm_round *rounds;
    bool streams;
    bool is_tiny;  ///< it is one line, shorter than a block
    int n_workers; ///< the most parts in a round
    /// What each worker needs. The passes take turns with the cursors and the scratch.
    size_t n_ports, n_stages, n_cursors, scratch_bytes;
    int64_t n_live_slabs; ///< whose buffers are in use at one time
    size_t subtree_bytes; ///< which the workers share, and the passes take turns with
} zm_schedule;

/// Plans for at most `threads` parts at a time. Fails only for want of memory.
zm_status zm_schedule_create(zm_schedule *out, const zm_kernel *kernel, const zm_regions *regions,
                             int threads, zm_arena *arena);

zm_status zm_schedule_explain(const zm_schedule *schedule, FILE *stream);

#endif
