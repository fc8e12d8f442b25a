#include "plan/program/rotations.h"

#include "core/dtype.h"
#include "plan/program/banks.h"

/// The instructions on either side of a difference among which its partner is sought.
enum { REACH = 16 };

enum { P, Q, R, S, FACTORS };

/// A scalar is left to the stages that take one as it is.
static bool joins_products(const zm_machine_op *op, zm_code code) {
    if (op->code != code || op->uses == 0)
        return false;
    for (int k = 0; k < 2; k++) {
        const zm_machine_op *product = op->inputs[k];
        if (product->code != ZM_CODE_MULTIPLY || product->uses > 1 || product->lanes != op->lanes ||
            zm_is_scalar(product->inputs[0]->kind) || zm_is_scalar(product->inputs[1]->kind))
            return false;
    }
    return true;
}

static bool is_product_of(const zm_machine_op *product, const zm_machine_op *x,
                          const zm_machine_op *y) {
    return (product->inputs[0] == x && product->inputs[1] == y) ||
           (product->inputs[0] == y && product->inputs[1] == x);
}

static bool fuse_if_partners(zm_machine_op *difference, zm_machine_op *sum) {
    zm_machine_op *const *first = difference->inputs[0]->inputs;
    zm_machine_op *const *second = difference->inputs[1]->inputs;
    for (int order = 0; order < 4; order++) {
        const int swap = order % 2, term = order / 2;
        zm_machine_op *factors[FACTORS] = {first[0], first[1], second[swap], second[!swap]};
        if (!is_product_of(sum->inputs[term], factors[P], factors[S]) ||
            !is_product_of(sum->inputs[!term], factors[R], factors[Q]))
            continue;
        for (int k = 0; k < FACTORS; k++) {
            difference->inputs[k] = factors[k];
            factors[k]->uses--;
        }
        difference->n_inputs = FACTORS;
        difference->partner = sum;
        // This puts the sum after the difference, but is no use of it.
        sum->inputs[0] = difference;
        sum->n_inputs = 1;
        difference->code = sum->code = ZM_CODE_INVALID;
        return true;
    }
    return false;
}

void zm_fuse_rotations(zm_machine_op *ops, int count, const zm_backend *backend) {
    if (backend->lanes32.transfers->n_banks > 1)
        return;
    for (int k = 0; k < count; k++)
        if (ops[k].uses > 0)
            zm_fuse_sign(&ops[k]);
    for (int k = 0; k < count; k++) {
        if (!zm_is_float(ops[k].lanes) || !joins_products(&ops[k], ZM_CODE_SUBTRACT))
            continue;
        for (int i = k < REACH ? 0 : k - REACH; i < count && i <= k + REACH; i++)
            if (joins_products(&ops[i], ZM_CODE_ADD) && ops[i].lanes == ops[k].lanes &&
                fuse_if_partners(&ops[k], &ops[i]))
                break;
    }
}

void zm_emit_rotation(zm_assembler *a, zm_machine_op *op) {
    zm_open_chain(a, op->lanes);
    int held = S;
    while (held > P && op->inputs[held] != a->held[0])
        held--;
    // Both results stay the same if p changes places with q, and r with s.
    const int swap = held % 2;
    const bool holds_r = held >= R;
    zm_machine_op *in_memory[] = {op->inputs[Q ^ swap], op->inputs[(holds_r ? P : R) ^ swap],
                                  op->inputs[S ^ swap]};
    const zm_rotations *stages = zm_width_of(a->target->backend, op->lanes)->rotations;
    zm_planned_stage stage = {
        .run = holds_r ? stages->holding_r : stages->holding_p,
        .name = "rotate",
        .form = {.result = ZM_BANK, .operands = {ZM_MEMORY, ZM_MEMORY, ZM_MEMORY, ZM_MEMORY}}};
    for (int k = 0; k < FACTORS - 1; k++) {
        zm_put_in_memory(a, in_memory[k]);
        stage.ports[k + 1] = in_memory[k]->memory;
    }
    zm_hold(a, op->inputs[held], 0, 0);
    zm_use_inputs(op);
    zm_spill(a, 0);
    stage.ports[0] = op->partner->memory = zm_take_slot(a, op->partner);
    op->partner->n_inputs = 0;
    zm_add_stage(a, stage);
    a->held[0] = op;
}
