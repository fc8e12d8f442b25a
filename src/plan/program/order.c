// Puts a program in the order that its stages run in: depth first, each value followed by its
// stores.
#include "core/error.h"
#include "plan/cost.h"
#include "plan/program/rotations.h"

/// The costliest input goes first, as it is likely to need the most slots. NULL when all have gone.
static zm_machine_op *next_input(const zm_machine_op *op) {
    zm_machine_op *next = NULL;
    for (int k = 0; k < op->n_inputs; k++) {
        zm_machine_op *input = op->inputs[k];
        if (!input->visited && (!next || input->cost > next->cost))
            next = input;
    }
    return next;
}

/// Appends the unvisited ops behind `root`, and gives the list's new end.
static zm_machine_op **append_tree(zm_machine_op **end, zm_machine_op *root, zm_machine_op **stack,
                                   const zm_backend *backend) {
    int depth = 0;
    if (!root->visited)
        stack[depth++] = root;
    while (depth > 0) {
        zm_machine_op *op = stack[depth - 1];
        if (!op->visited)
            zm_fuse(op, backend);
        op->visited = true;
        zm_machine_op *input = next_input(op);
        if (input) {
            stack[depth++] = input;
            continue;
        }
        depth--;
        op->next = op->stores;
        for (*end = op; *end;)
            end = &(*end)->next;
    }
    return end;
}

static bool is_store(zm_instruction_kind kind) {
    return kind == ZM_DO_STORE || kind == ZM_DO_REDUCE;
}

static int cost_of(const zm_instruction *instruction) {
    if (instruction->kind == ZM_DO_OP)
        return zm_cost_of_code(instruction->code);
    return instruction->kind == ZM_DO_CALL ? ZM_COSTLY : instruction->n_inputs > 0;
}

/// `ops` has those of the earlier instructions.
static zm_status start_op(zm_machine_op *op, zm_machine_op *ops, const zm_instruction *instruction,
                          zm_arena *arena) {
    *op =
        (zm_machine_op){.instruction = instruction,
                        .kind = instruction->kind,
                        .code = instruction->kind == ZM_DO_OP ? instruction->code : ZM_CODE_INVALID,
                        .dtype = instruction->dtype,
                        .lanes = instruction->lanes,
                        .n_inputs = instruction->n_inputs,
                        .memory = ZM_NO_PORT,
                        .scalar = ZM_NO_PORT};
    if (op->n_inputs == 0)
        return ZM_OK;
    // With room for the inputs of any pattern that it may become.
    op->inputs = ZM_NEW(arena, zm_machine_op *, zm_max64(op->n_inputs, ZM_STAGE_OPERANDS));
    if (!op->inputs)
        return zm_out_of_memory();
    for (int k = 0; k < op->n_inputs; k++) {
        op->inputs[k] = &ops[instruction->inputs[k]];
        op->cost = (int)zm_max64(op->cost, op->inputs[k]->cost + cost_of(instruction));
    }
    if (is_store(op->kind)) {
        op->next = op->inputs[0]->stores;
        op->inputs[0]->stores = op;
    }
    return ZM_OK;
}

zm_status zm_order_program(zm_machine_op **out, const zm_program *program,
                           const zm_backend *backend, zm_arena *arena) {
    const size_t count = (size_t)program->count;
    zm_machine_op *ops = zm_arena_reserve(arena, count, sizeof *ops);
    zm_machine_op **stack = zm_arena_reserve(arena, count, sizeof(zm_machine_op *));
    if (!ops || !stack)
        return zm_out_of_memory();
    for (int k = 0; k < program->count; k++)
        ZM_TRY(start_op(&ops[k], ops, &program->instructions[k], arena));
    // An op that no store needs does not count as a user.
    for (int k = program->count - 1; k >= 0; k--)
        for (int i = 0; i < ops[k].n_inputs && (ops[k].uses || is_store(ops[k].kind)); i++)
            ops[k].inputs[i]->uses++;
    zm_fuse_rotations(ops, program->count, backend);
    *out = NULL;
    for (int k = program->count - 1; k >= 0 && is_store(ops[k].kind); k--)
        out = append_tree(out, ops[k].inputs[0], stack, backend);
    return ZM_OK;
}
