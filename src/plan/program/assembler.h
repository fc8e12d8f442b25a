// Assembling the steps of a pass. A few values at a time are held in banks of registers; one that
// must make way while it is still needed waits in a spill slot of scratch.
#ifndef ZM_PLAN_PROGRAM_ASSEMBLER_H
#define ZM_PLAN_PROGRAM_ASSEMBLER_H

#include "plan/program/machine.h"
#include "plan/program/steps.h"

enum { ZM_NO_BANK = -1 };

typedef struct zm_assembler {
    zm_steps *out;
    const zm_pass *pass;
    const zm_tiling *tiling;
    const zm_target *target;
    zm_arena *arena;
    const zm_transfers *transfers; ///< of the chain that is open, if one is
    const zm_machine_op *op;       ///< that is being assembled
    zm_machine_op *held[ZM_MAX_BANKS];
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

static inline uint8_t zm_in_bank(int bank) { return (uint8_t)(ZM_BANK + bank); }

/// These two give a port.
int32_t zm_add_fixed_port(zm_assembler *a, zm_fixed_port port);
int32_t zm_take_slot(zm_assembler *a, const zm_machine_op *op);

/// Frees the slots of the op's inputs that nothing needs any more.
void zm_release_inputs(zm_assembler *a, const zm_machine_op *op);

/// Goes on with the open chain if it has lanes of this width, or else starts one.
void zm_open_chain(zm_assembler *a, zm_dtype lanes);
void zm_close_chain(zm_assembler *a);
void zm_close_long_chain(zm_assembler *a);

void zm_add_stage(zm_assembler *a, zm_planned_stage stage);
void zm_add_step(zm_assembler *a, zm_step step);

/// Adds a stage that reads a bank and writes a port.
void zm_store_bank(zm_assembler *a, zm_stage_fn run, const char *name, int bank, int32_t port);

/// Stores a bank's value in a slot if it is still needed and has no port.
void zm_spill(zm_assembler *a, int bank);

#endif
