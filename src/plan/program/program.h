// The first result of the program phase: what a pass computes for one vector of elements, as
// straight-line instructions.
#ifndef ZM_PLAN_PROGRAM_PROGRAM_H
#define ZM_PLAN_PROGRAM_PROGRAM_H

#include "plan/tiling/tiling.h"

typedef enum zm_instruction_kind {
    ZM_DO_LOAD,     ///< the next elements of `port`
    ZM_DO_SPLAT,    ///< the one element of `port`, in every lane
    ZM_DO_CONSTANT, ///< `constant`, in every lane
    ZM_DO_OP,       ///< these four are the nodes of the same names
    ZM_DO_CONVERT,
    ZM_DO_NARROW,
    ZM_DO_CALL,
    ZM_DO_STORE,  ///< its input, to `port`
    ZM_DO_REDUCE, ///< its input, into the line of `reduction`, whose strategy is in the chain
} zm_instruction_kind;

static inline bool zm_is_scalar(zm_instruction_kind kind) {
    return kind == ZM_DO_SPLAT || kind == ZM_DO_CONSTANT;
}

typedef struct zm_instruction {
    zm_instruction_kind kind;
    zm_dtype dtype, lanes; ///< as for a node
    int n_inputs;
    const int32_t *inputs; ///< earlier instructions
    union {
        int port;
        zm_lane constant;
        zm_code code;
        const zm_node *call;
        int reduction;
    };
} zm_instruction;

/// STOREs and REDUCEs come last.
typedef struct zm_program {
    int count;
    const zm_instruction *instructions;
} zm_program;

/// `numbers` is room for a number for each node of the region. Fails only for want of memory.
zm_status zm_write_program(zm_program *out, const zm_pass *pass, const zm_tiling *tiling,
                           int32_t *numbers, zm_arena *arena);

#endif
