// The second result of the program phase: the program as steps, most of them chains of stages.
#ifndef ZM_PLAN_PROGRAM_STEPS_H
#define ZM_PLAN_PROGRAM_STEPS_H

#include "plan/program/program.h"

typedef enum zm_step_kind { ZM_STEP_CHAIN, ZM_STEP_CALL, ZM_STEP_COPY } zm_step_kind;

/// A stage with the numbers of its ports. Each worker makes a zm_stage of it.
typedef struct zm_planned_stage {
    zm_stage_fn run; ///< NULL after the last of a chain
    const char *name;
    zm_form form;
    int32_t ports[ZM_STAGE_OPERANDS]; ///< of the operands that are in memory or scalars
} zm_planned_stage;

static inline bool zm_has_port(zm_form form, int operand) {
    return form.operands[operand] == ZM_MEMORY || form.operands[operand] == ZM_SCALAR_PORT;
}

/// A stage's copy of a port of the pass, which must follow that port from span to span.
typedef struct zm_port_use {
    int32_t port;
    uint32_t place; ///< of the copy, in bytes from the first zm_stage of the pass
} zm_port_use;

typedef struct zm_step {
    zm_step_kind kind;
    union {
        struct {
            const zm_transfers *transfers;
            size_t first; ///< among the stages of the pass
        } chain;
        struct {
            const zm_node *node;
            const int32_t *inputs;
            int32_t output;
        } call;
        struct {
            int32_t from, to;
            size_t size;
        } copy;
    };
} zm_step;

/// A port that stays put while a pass runs: a constant, or else a spill slot.
typedef struct zm_fixed_port {
    const zm_lane *constant;
    zm_dtype dtype;
    bool is_carried; ///< from one step to another, so that it holds a span rather than a block
} zm_fixed_port;

typedef struct zm_steps {
    int count, n_stages, n_uses, n_fixed_ports;
    int64_t block; ///< elements in the longest block of its chains
    zm_step *steps;
    zm_planned_stage *stages;
    zm_port_use *uses;
    zm_fixed_port *fixed_ports; ///< numbered on from the ports of the pass
    /// For each port of the pass: the inputs that are still read after this output is stored. If
    /// the output lies on one of them, it goes to scratch first.
    uint64_t *hazards;
    bool has_hazards;
    bool runs_once; ///< it calls a user's function or accumulates, so no element may be repeated
} zm_steps;

/// Fails only for want of memory.
zm_status zm_assemble_steps(zm_steps *out, const zm_program *program, const zm_pass *pass,
                            const zm_tiling *tiling, const zm_target *target, zm_arena *arena);

#endif
