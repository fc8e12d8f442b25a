// Instructions on their way to becoming stages.
#ifndef ZM_PLAN_PROGRAM_MACHINE_H
#define ZM_PLAN_PROGRAM_MACHINE_H

#include "plan/program/program.h"

/// An instruction, or several that are fused, with where its value is as the stages are chosen.
typedef struct zm_machine_op {
    struct zm_machine_op *next;
    const zm_instruction *instruction; ///< the last of them
    zm_instruction_kind kind;
    zm_code code;
    zm_dtype dtype, lanes;
    int n_inputs;
    struct zm_machine_op **inputs;
    zm_dtype converts; ///< if valid, what its last input is, which it converts as it loads
    bool reversed;     ///< that input was the first operand
    int uses;          ///< by ops that have no stage yet
    int cost;          ///< of the longest chain of ops that ends in it
    bool visited;      ///< by the walk that orders the ops
    /// Those of its value, linked by `next` until they are ordered. For a store of records, the
    /// store of another field that it took in.
    struct zm_machine_op *stores;
    struct zm_machine_op *partner; ///< another value that its stage computes, into a slot
    int32_t memory, scalar;        ///< the ports that have its value, or ZM_NO_PORT
} zm_machine_op;

/// Whether a value would be lost, and missed, if it left the registers.
static inline bool zm_needs_saving(const zm_machine_op *op) {
    return op->uses > 0 && op->memory == ZM_NO_PORT && op->scalar == ZM_NO_PORT;
}

/// Notes that the op has its stage, and needs its inputs no more.
static inline void zm_use_inputs(const zm_machine_op *op) {
    for (int k = 0; k < op->n_inputs; k++)
        op->inputs[k]->uses--;
}

/// Fuses the instructions, and links them in an order in which few values wait in slots.
zm_status zm_order_program(zm_machine_op **out, const zm_program *program,
                           const zm_backend *backend, zm_arena *arena);

/// x + a*-b is x - a*b, to the last bit. A product with a conjugate has two such terms.
void zm_fuse_sign(zm_machine_op *op);

/// Makes one stage of an op and those before it, where a pattern fits.
void zm_fuse(zm_machine_op *op, const zm_backend *backend);

#endif
