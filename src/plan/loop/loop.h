// The result of the loop phase: which of its kernel's compiled loops runs a pass, or why none does.
#ifndef ZM_PLAN_LOOP_LOOP_H
#define ZM_PLAN_LOOP_LOOP_H

#include "plan/program/program.h"
#include "simd/loops/abi.h"

/// A larger pass would take long to build, and gains little. The manual states these.
enum { ZM_MAX_LOOP_TERMS = 400, ZM_MAX_LOOP_MATH = 32, ZM_MAX_LOOP_PORTS = 96, ZM_MAX_LOOPS = 48 };

/// How many leaves a loop takes in one call, and for how many reductions at most.
enum { ZM_LEAVES_AT_ONCE = 16, ZM_REDUCTIONS_AT_ONCE = 8 };

typedef enum zm_verdict {
    ZM_LOOP_NONE_GIVEN,
    ZM_LOOP_FOUND,
    ZM_LOOP_NOT_NEEDED, ///< the pass only reduces what is in memory, which takes no stage either
    ZM_LOOP_OTHER_VERSION,
    ZM_LOOP_OTHER_MATH,
    ZM_LOOP_OTHER_PATTERN,
    ZM_LOOP_TOO_LARGE,
    ZM_LOOP_UNSUPPORTED,
} zm_verdict;

/// The ports of a loop are those of its pass, then one for the results of each reduction that it
/// takes in, then one for each constant that depends on the shapes.
typedef struct zm_loop {
    zm_verdict verdict;
    zm_loop_fn run;  ///< if one was found
    zm_loop_key key; ///< if one was looked for
    int64_t length;  ///< of the rows that it gets, if they are always whole
    bool reduces;    ///< it takes in all reductions of the pass; otherwise it takes in none
    bool
        takes_tiles; ///< rather than one line at a time, which something else reads before the next
    bool takes_leaves; ///< several of them from one long row, as if they were rows
    bool in_slabs;     ///< so that it prefetches a whole slab ahead, if at all
    bool is_far;
    int n_ports;
    zm_loop_port *ports; ///< as far as they are the same in every tile
} zm_loop;

/// Looks for the pass among the loops of `kernel`. If one is found, `tiling` is changed to suit it,
/// in ways that change no bits. `numbers` is as for zm_write_program. Fails only for want of
/// memory.
zm_status zm_find_loop(zm_loop *out, zm_tiling *tiling, const zm_pass *pass,
                       const zm_kernel *kernel, const zm_target *target, int32_t *numbers,
                       zm_arena *arena);

bool zm_keys_match(const zm_loop_key *a, const zm_loop_key *b);

/// What zm_plan_explain says of a verdict.
const char *zm_verdict_text(zm_verdict verdict);

#endif
