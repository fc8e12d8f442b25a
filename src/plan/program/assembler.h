// Assembling the steps of a pass. One value at a time is held in registers; one that is needed
// after the next has replaced it waits in a spill slot of scratch.
#ifndef ZM_PLAN_PROGRAM_ASSEMBLER_H
#define ZM_PLAN_PROGRAM_ASSEMBLER_H

#include "plan/program/machine.h"
#include "plan/program/steps.h"

typedef struct zm_assembler {
    zm_steps *out;
    const zm_pass *pass;
    const zm_tiling *tiling;
    const zm_target *target;
    zm_arena *arena;
    zm_stage *stage; ///< the next, with its note
    zm_note *note;
    const zm_step *chain; ///< that is open, if one is
    zm_machine_op *held;
    bool fetched;
    size_t lane_size; ///< of the smallest lanes: a smaller value is only ever in memory
    /// By the size of their elements, which must stay the same: a chain runs block by block, and a
    /// wider store would land on later blocks that are still to be read.
    int32_t free_slots[sizeof(zm_lane) + 1];
    int32_t *next_free, *filled_in; ///< by fixed port: the next in its list, and a step
} zm_assembler;

/// Takes all the memory that the program's steps can need, so that nothing after this can fail.
zm_status zm_assembler_start(zm_assembler *a, const zm_program *program);

static inline size_t zm_value_size(const zm_machine_op *op) { return zm_dtype_size(op->dtype); }

/// These two give a port.
int32_t zm_add_fixed_port(zm_assembler *a, zm_fixed_port port);
int32_t zm_take_slot(zm_assembler *a, const zm_machine_op *op);

/// Frees the slots of the op's inputs that nothing needs any more.
void zm_release_inputs(zm_assembler *a, const zm_machine_op *op);

/// Goes on with the open chain if it has lanes of this width, or else starts one.
void zm_open_chain(zm_assembler *a, zm_dtype lanes);
void zm_close_chain(zm_assembler *a);
void zm_close_long_chain(zm_assembler *a);

void zm_add_stage(zm_assembler *a, zm_stage stage, const char *name, zm_form form);
void zm_add_step(zm_assembler *a, zm_step step);

/// Brings a value into registers, or into memory.
void zm_hold(zm_assembler *a, zm_machine_op *op);
void zm_put_in_memory(zm_assembler *a, zm_machine_op *op);

void zm_store_held(zm_assembler *a, int32_t port);

/// Saves the held value if this is its only copy and it is still needed.
void zm_spill(zm_assembler *a);

#endif
