#include "compile/finish.h"

#include "core/error.h"

int32_t *zm_count_uses(const zm_emitter *emitter, const zm_kernel_output *outputs, int n_outputs) {
    int32_t *uses = ZM_NEW(emitter->arena, int32_t, emitter->n_nodes);
    if (!uses)
        return NULL;
    for (int k = 0; k < n_outputs; k++)
        uses[outputs[k].node]++;
    for (int32_t node = emitter->n_nodes - 1; node >= 0; node--)
        for (int k = 0; uses[node] > 0 && k < emitter->nodes[node].n_operands; k++)
            uses[emitter->nodes[node].operands[k]]++;
    return uses;
}

static bool is_float_op(const zm_node *node, zm_code code) {
    return node->kind == ZM_NODE_OP && node->code == code && zm_is_float(node->lanes);
}

/// Which operand of a sum or difference to contract, or -1. A product with other readers stays, or
/// `d = a*b; d - d` would not be 0.
static int contracted_side(const zm_node *nodes, const int32_t *uses, const zm_node *sum) {
    if (!is_float_op(sum, ZM_CODE_ADD) && !is_float_op(sum, ZM_CODE_SUBTRACT))
        return -1;
    int side = 1;
    while (side >= 0 && !(is_float_op(&nodes[sum->operands[side]], ZM_CODE_MULTIPLY) &&
                          uses[sum->operands[side]] == 1))
        side--;
    return side;
}

/// In a difference, the operand that is negated is the one that would be a constant.
static int32_t emit_fused(zm_emitter *emitter, const zm_node *sum, int side, const zm_node *product,
                          const int32_t *renumbered) {
    int32_t operands[] = {renumbered[product->operands[0]], renumbered[product->operands[1]],
                          renumbered[sum->operands[1 - side]]};
    if (sum->code == ZM_CODE_SUBTRACT) {
        int32_t *negated = &operands[side == 1 ? 1 : 2];
        *negated = zm_emit_unary(emitter, ZM_CODE_NEGATIVE, sum->lanes, *negated);
    }
    return zm_emit_op(emitter, ZM_CODE_FMA, sum->lanes, operands);
}

zm_status zm_contract(zm_emitter *emitter, zm_kernel_output *outputs, int n_outputs) {
    const zm_emitter old = *emitter;
    const int32_t *uses = zm_count_uses(&old, outputs, n_outputs);
    int32_t *renumbered = ZM_NEW(old.arena, int32_t, old.n_nodes);
    if (!uses || !renumbered)
        return zm_out_of_memory();
    ZM_TRY(zm_emitter_start(emitter, old.arena, old.n_nodes));
    for (int32_t number = 0; number < old.n_nodes; number++) {
        zm_node node = old.nodes[number];
        if (uses[number] == 0)
            continue;
        emitter->site = node.site;
        const int side = contracted_side(old.nodes, uses, &node);
        if (side >= 0) {
            renumbered[number] =
                emit_fused(emitter, &node, side, &old.nodes[node.operands[side]], renumbered);
            continue;
        }
        int32_t operands[ZM_MAX_OPERANDS];
        for (int k = 0; k < node.n_operands; k++)
            operands[k] = renumbered[node.operands[k]];
        node.operands = operands;
        renumbered[number] = zm_emit(emitter, &node);
    }
    for (int k = 0; k < n_outputs; k++)
        outputs[k].node = renumbered[outputs[k].node];
    return emitter->status;
}
