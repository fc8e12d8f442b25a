// The second result of the program phase: the program as steps, most of them chains of stages.
#ifndef ZM_PLAN_PROGRAM_STEPS_H
#define ZM_PLAN_PROGRAM_STEPS_H

#include "plan/program/program.h"

typedef enum zm_step_kind { ZM_STEP_CHAIN, ZM_STEP_CALL, ZM_STEP_COPY } zm_step_kind;

/// What a stage does, for zm_plan_explain.
typedef struct zm_note {
    const char *name;
    zm_form form;
} zm_note;

typedef struct zm_step {
    zm_step_kind kind;
    union {
        struct {
            const zm_transfers *transfers;
            const zm_stage *stages;
            const zm_note *notes;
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
    int count, n_fixed_ports;
    int64_t block; ///< elements in the longest block of its chains
    zm_step *steps;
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
