#include "plan/program/program.h"

#include "core/dtype.h"
#include "core/error.h"

typedef struct writer {
    const zm_pass *pass;
    const zm_tiling *tiling;
    int32_t *numbers; ///< of each node's instruction
    zm_instruction *instructions;
    int count;
    int32_t *inputs; ///< room for those of the instructions to come
} writer;

static int32_t add(writer *w, zm_instruction instruction, const int32_t *inputs) {
    instruction.inputs = w->inputs;
    for (int k = 0; k < instruction.n_inputs; k++)
        *w->inputs++ = inputs[k];
    w->instructions[w->count] = instruction;
    return w->count++;
}

static int32_t add_read(writer *w, zm_instruction_kind kind, const zm_node *node, int port) {
    return add(w, (zm_instruction){kind, node->dtype, node->lanes, .port = port}, NULL);
}

/// Whether a counter can be other than 0 at the start of a line.
static bool moves_between_lines(const writer *w, const zm_traversal *counter) {
    const zm_tiling *tiling = w->tiling;
    for (int d = 0; d < tiling->n_dims; d++)
        if (counter->strides[d] &&
            (d >= zm_line_dims(tiling) || tiling->dims[d].tile < tiling->dims[d].extent))
            return true;
    return counter->start != 0 || w->pass->cut;
}

/// A counter is its value at the start of the line plus its table; either may be all zeros.
static int32_t add_counter(writer *w, const zm_node *node, int port) {
    const zm_traversal *counter = &w->tiling->traversals[port];
    if (!counter[1].table)
        return add_read(w, ZM_DO_SPLAT, node, port);
    const int32_t table = add_read(w, ZM_DO_LOAD, node, port + 1);
    if (!moves_between_lines(w, counter))
        return table;
    const int32_t terms[] = {table, add_read(w, ZM_DO_SPLAT, node, port)};
    return add(w, (zm_instruction){ZM_DO_OP, node->dtype, node->dtype, 2, .code = ZM_CODE_ADD},
               terms);
}

/// The code for an op whose second operand is the same all along a line.
static zm_code code_by_scalar(zm_code code, zm_dtype lanes) {
    switch (zm_is_float(lanes) ? ZM_CODE_INVALID : code) {
    case ZM_CODE_LEFT_SHIFT: return ZM_CODE_LEFT_SHIFT_BY;
    case ZM_CODE_RIGHT_SHIFT: return ZM_CODE_RIGHT_SHIFT_BY;
    case ZM_CODE_FLOOR_DIVIDE: return ZM_CODE_FLOOR_DIVIDE_BY;
    case ZM_CODE_REMAINDER: return ZM_CODE_REMAINDER_BY;
    case ZM_CODE_FMOD: return ZM_CODE_FMOD_BY;
    default: return code;
    }
}

static int32_t add_computation(writer *w, const zm_node *node) {
    zm_instruction instruction = {ZM_DO_OP, node->dtype, node->lanes, .n_inputs = node->n_operands};
    switch (node->kind) {
    case ZM_NODE_CONSTANT:
        instruction.kind = ZM_DO_CONSTANT;
        instruction.constant = node->constant;
        break;
    case ZM_NODE_CALL:
        instruction.kind = ZM_DO_CALL;
        instruction.call = node;
        break;
    case ZM_NODE_CONVERT: instruction.kind = ZM_DO_CONVERT; break;
    case ZM_NODE_NARROW: instruction.kind = ZM_DO_NARROW; break;
    default: instruction.code = node->code; break;
    }
    int32_t inputs[ZM_MAX_INPUTS];
    for (int k = 0; k < node->n_operands; k++)
        inputs[k] = w->numbers[node->operands[k]];
    if (instruction.kind == ZM_DO_OP && node->n_operands == 2 &&
        zm_is_scalar(w->instructions[inputs[1]].kind))
        instruction.code = code_by_scalar(node->code, node->lanes);
    return add(w, instruction, inputs);
}

/// The reads of a pass are in the order of its nodes.
static void add_values(writer *w) {
    const zm_pass *pass = w->pass;
    int port = 0;
    for (const int32_t *n = pass->nodes; n < pass->nodes + pass->n_nodes; n++) {
        const zm_node *node = &pass->region->nodes[*n];
        if (port == pass->n_reads || pass->operands[port].node != *n) {
            w->numbers[*n] = add_computation(w, node);
        } else if (pass->operands[port].role == ZM_ROLE_COUNTER) {
            w->numbers[*n] = add_counter(w, node, port);
            port += 2;
        } else if (pass->operands[port].only_indexes) {
            port++;
        } else {
            const bool is_scalar = w->tiling->traversals[port].mode == ZM_MODE_SCALAR;
            w->numbers[*n] = add_read(w, is_scalar ? ZM_DO_SPLAT : ZM_DO_LOAD, node, port++);
        }
    }
}

static void add_writes(writer *w) {
    const zm_pass *pass = w->pass;
    zm_instruction *first = &w->instructions[w->count];
    for (int port = pass->n_reads; port < pass->n_ports; port++) {
        const int32_t n = pass->operands[port].node;
        const zm_dtype dtype = pass->region->nodes[n].dtype;
        add(w, (zm_instruction){ZM_DO_STORE, dtype, dtype, 1, .port = port}, &w->numbers[n]);
    }
    for (int k = 0; k < pass->n_reductions; k++) {
        if (zm_is_in_chain(&w->tiling->methods[k])) {
            zm_instruction *write = &first[pass->reductions[k].source - pass->n_reads];
            write->kind = ZM_DO_REDUCE;
            write->reduction = k;
        }
    }
}

zm_status zm_write_program(zm_program *out, const zm_pass *pass, const zm_tiling *tiling,
                           int32_t *numbers, zm_arena *arena) {
    // A counter has two ports, and takes up to three instructions with two inputs.
    int n_inputs = pass->n_ports;
    for (int k = 0; k < pass->n_nodes; k++)
        n_inputs += pass->region->nodes[pass->nodes[k]].n_operands;
    writer w = {.pass = pass,
                .tiling = tiling,
                .instructions = ZM_NEW(arena, zm_instruction, pass->n_nodes + pass->n_ports),
                .inputs = ZM_NEW(arena, int32_t, n_inputs)};
    w.numbers = numbers;
    if (!w.instructions || !w.inputs)
        return zm_out_of_memory();
    add_values(&w);
    add_writes(&w);
    *out = (zm_program){w.count, w.instructions};
    return ZM_OK;
}
