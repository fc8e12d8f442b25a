#include "compile/emit.h"

#include "core/element.h"
#include "core/error.h"
#include "core/op.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/// What sets a node apart from others of its kind: all of it, but for a REDUCE, a CALL and a FORM.
static uint64_t detail_of(const zm_node *node) {
    switch (node->kind) {
    case ZM_NODE_INPUT: return (uint64_t)node->input << 1 | node->part;
    case ZM_NODE_CONSTANT: return node->constant.u64;
    case ZM_NODE_INDEX: return (uint64_t)node->index.axis << 32 | node->index.dtype;
    case ZM_NODE_OP: return node->code;
    case ZM_NODE_CALL: return mix((uintptr_t)node->call.block, (uintptr_t)node->call.context);
    case ZM_NODE_REDUCE: {
        uint64_t hash = node->reduce.reducer;
        for (int k = 0; k < node->reduce.axes->count; k++)
            hash = mix(mix(hash, 0), (uint64_t)node->reduce.axes->axis[k]);
        return hash;
    }
    case ZM_NODE_FORM: {
        uint64_t hash = 0;
        const unsigned char *bytes = (const unsigned char *)node->form;
        for (size_t k = 0; k < sizeof *node->form; k++)
            hash = mix(hash, bytes[k]);
        return hash;
    }
    default: return 0;
    }
}

static bool alike(const zm_node *a, const zm_node *b) {
    if (a->kind != b->kind || a->dtype != b->dtype || a->lanes != b->lanes ||
        a->n_operands != b->n_operands || detail_of(a) != detail_of(b))
        return false;
    for (int k = 0; k < a->n_operands; k++)
        if (a->operands[k] != b->operands[k])
            return false;
    if (a->kind == ZM_NODE_REDUCE)
        return a->reduce.reducer == b->reduce.reducer &&
               a->reduce.keeps_by_default == b->reduce.keeps_by_default &&
               a->reduce.may_be_empty == b->reduce.may_be_empty &&
               memcmp(a->reduce.axes, b->reduce.axes, sizeof(zm_axes)) == 0;
    if (a->kind == ZM_NODE_FORM)
        return memcmp(a->form, b->form, sizeof(zm_array_form)) == 0;
    return a->kind != ZM_NODE_CALL ||
           (a->call.block == b->call.block && a->call.context == b->call.context);
}

/// The slot of a node like this one, or the empty slot where it would go.
static int32_t *slot_for(const zm_emitter *emitter, const zm_node *node) {
    uint64_t hash = mix(mix(node->kind << 8 | node->dtype, 0), detail_of(node));
    for (int k = 0; k < node->n_operands; k++)
        hash = mix(hash, (uint64_t)node->operands[k]);
    for (hash = mix(hash, 0);; hash++) {
        int32_t *slot = &emitter->table[hash & (emitter->table_size - 1)];
        if (*slot < 0 || alike(&emitter->nodes[*slot], node))
            return slot;
    }
}

/// Keeps the table at most half full once it holds `count` nodes.
static bool make_room(zm_emitter *emitter, int count) {
    size_t size = emitter->table_size ? emitter->table_size : 64;
    while (size < 2 * (size_t)count)
        size *= 2;
    if (size == emitter->table_size)
        return true;
    int32_t *table = zm_arena_reserve(emitter->arena, size, sizeof *table);
    if (!table)
        return false;
    emitter->table = memset(table, -1, size * sizeof *table);
    emitter->table_size = size;
    for (int32_t node = 0; node < emitter->n_nodes; node++)
        *slot_for(emitter, &emitter->nodes[node]) = node;
    return true;
}

static int32_t run_out(zm_emitter *emitter) {
    emitter->status = zm_out_of_memory();
    return 0;
}

int32_t zm_emit(zm_emitter *emitter, const zm_node *node) {
    if (emitter->status != ZM_OK || !make_room(emitter, emitter->n_nodes + 1))
        return run_out(emitter);
    int32_t *slot = slot_for(emitter, node);
    if (*slot >= 0)
        return *slot;
    zm_node *nodes =
        zm_arena_extend(emitter->arena, emitter->nodes, (size_t)emitter->n_nodes, sizeof *node);
    const int32_t *operands =
        zm_arena_copy(emitter->arena, node->operands, (size_t)node->n_operands, sizeof(int32_t));
    if (!nodes || !operands)
        return run_out(emitter);
    *slot = emitter->n_nodes++;
    nodes[*slot] = *node;
    nodes[*slot].operands = operands;
    nodes[*slot].site = emitter->site;
    emitter->nodes = nodes;
    return *slot;
}

zm_status zm_emitter_start(zm_emitter *emitter, zm_arena *arena, int expected_nodes) {
    *emitter = (zm_emitter){.arena = arena};
    if (!make_room(emitter, expected_nodes))
        return zm_out_of_memory();
    zm_emit_integer(emitter, ZM_I32, 0);
    return emitter->status;
}

static int32_t emit_lane(zm_emitter *emitter, zm_dtype lanes, zm_lane lane) {
    return zm_emit(emitter, &(zm_node){ZM_NODE_CONSTANT, lanes, lanes, .constant = lane});
}

int32_t zm_emit_constant(zm_emitter *emitter, zm_dtype lanes, zm_scalar value) {
    zm_lane lane = {0};
    zm_element_store(&lane, lanes, value);
    return emit_lane(emitter, lanes, lane);
}

int32_t zm_emit_integer(zm_emitter *emitter, zm_dtype lanes, int64_t value) {
    return zm_emit_constant(emitter, lanes, zm_scalar_int(value));
}

int32_t zm_emit_float(zm_emitter *emitter, zm_dtype lanes, double value) {
    return zm_emit_constant(emitter, lanes, zm_scalar_float(value));
}

static bool is_constant(const zm_emitter *emitter, int32_t node) {
    return emitter->nodes[node].kind == ZM_NODE_CONSTANT;
}

bool zm_read_constant(const zm_emitter *emitter, int32_t node, zm_dtype lanes, zm_scalar *value) {
    if (!is_constant(emitter, node))
        return false;
    *value = zm_element_load(&emitter->nodes[node].constant, lanes);
    return true;
}

static bool is_op(zm_code code) { return (int)code < ZM_OP_END; }

static zm_dtype result_dtype(zm_code code, zm_dtype lanes) {
    if (code == ZM_CODE_TO_FLOAT)
        return zm_is_wide(lanes) ? ZM_F64 : ZM_F32;
    if (code == ZM_CODE_TO_I32)
        return zm_is_wide(lanes) ? ZM_I64 : ZM_I32;
    const zm_rule rule = is_op(code) ? zm_op_rule((zm_op)code) : ZM_RULE_ARITHMETIC;
    return rule == ZM_RULE_COMPARE || rule == ZM_RULE_TEST ? zm_mask_for(lanes) : lanes;
}

/// Puts a constant second and otherwise the earlier node first, so that `a*b` is `b*a`.
static bool in_order(const zm_emitter *emitter, int32_t a, int32_t b) {
    return is_constant(emitter, a) == is_constant(emitter, b) ? a <= b : is_constant(emitter, b);
}

int32_t zm_emit_op(zm_emitter *emitter, zm_code code, zm_dtype lanes, const int32_t *operands) {
    const int arity = zm_codes[code].arity;
    int32_t ordered[3] = {0};
    memcpy(ordered, operands, (size_t)arity * sizeof *operands);
    if (zm_codes[code].commutes && !in_order(emitter, operands[0], operands[1])) {
        ordered[0] = operands[1];
        ordered[1] = operands[0];
    }
    zm_lane constants[3] = {{0}};
    // Folding runs on the portable back end, whose math functions may differ in the last bit.
    bool folds = !(is_op(code) && zm_op_is_math((zm_op)code) && zm_is_float(lanes));
    for (int k = 0; folds && k < arity; k++) {
        folds = is_constant(emitter, ordered[k]);
        if (folds)
            constants[k] = emitter->nodes[ordered[k]].constant;
    }
    const zm_dtype dtype = result_dtype(code, lanes);
    if (folds)
        return emit_lane(emitter, dtype, zm_code_evaluate(code, lanes, constants));
    return zm_emit(emitter, &(zm_node){ZM_NODE_OP, dtype, lanes, arity, ordered, .code = code});
}

int32_t zm_emit_unary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a) {
    return zm_emit_ternary(emitter, code, lanes, a, 0, 0);
}

int32_t zm_emit_binary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a, int32_t b) {
    return zm_emit_ternary(emitter, code, lanes, a, b, 0);
}

int32_t zm_emit_ternary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a, int32_t b,
                        int32_t c) {
    return zm_emit_op(emitter, code, lanes, (const int32_t[]){a, b, c});
}

int32_t zm_emit_select(zm_emitter *emitter, zm_dtype lanes, int32_t mask, int32_t a, int32_t b) {
    return zm_emit_ternary(emitter, ZM_CODE_SELECT, lanes, zm_emit_mask(emitter, mask, lanes), a,
                           b);
}

int32_t zm_emit_resize(zm_emitter *emitter, int32_t node, zm_dtype from, zm_dtype to) {
    const zm_node *source = &emitter->nodes[node];
    zm_scalar value = {0};
    if (zm_is_wide(from) == zm_is_wide(to))
        return node;
    if (zm_read_constant(emitter, node, from, &value))
        return zm_emit_constant(emitter, to, value);
    const bool undoes_widening = zm_is_wide(from) && source->kind == ZM_NODE_CONVERT &&
                                 zm_is_float(source->lanes) == zm_is_float(to);
    if (undoes_widening)
        return source->operands[0];
    if (!zm_is_float(from))
        to = zm_integer_dtype(zm_dtype_size(to), zm_is_signed(from));
    return zm_emit(emitter, &(zm_node){ZM_NODE_CONVERT, to, from, 1, .operands = &node});
}

int32_t zm_emit_mask(zm_emitter *emitter, int32_t mask, zm_dtype lanes) {
    return zm_emit_resize(emitter, mask, zm_mask_for(emitter->nodes[mask].dtype),
                          zm_mask_for(lanes));
}

zm_dtype zm_common_mask(const zm_emitter *emitter, const int32_t *masks, int count) {
    for (int k = 0; k < count; k++)
        if (!is_constant(emitter, masks[k]) && !zm_is_wide(emitter->nodes[masks[k]].dtype))
            return ZM_U32;
    return ZM_U64;
}

int32_t zm_emit_widen(zm_emitter *emitter, int32_t node) {
    const zm_dtype dtype = emitter->nodes[node].dtype, lanes = zm_lanes_of(dtype);
    if (dtype == lanes)
        return node;
    return zm_emit(emitter, &(zm_node){ZM_NODE_CONVERT, lanes, dtype, 1, .operands = &node});
}

int32_t zm_emit_narrow(zm_emitter *emitter, int32_t node, zm_dtype dtype) {
    const zm_dtype lanes = zm_lanes_of(dtype);
    const zm_node *source = &emitter->nodes[node];
    if (dtype == lanes)
        return node;
    if (dtype == ZM_BOOL) // even one that was just loaded, which leaves it as 0 or 1
        node = zm_emit_mask(emitter, node, lanes);
    else if (source->kind == ZM_NODE_CONVERT && source->lanes == dtype)
        return source->operands[0];
    else if (source->kind == ZM_NODE_OP && zm_is_half(dtype) &&
             source->code == (dtype == ZM_F16 ? ZM_CODE_ROUND_F16 : ZM_CODE_ROUND_BF16))
        node = source->operands[0];
    return zm_emit(emitter, &(zm_node){ZM_NODE_NARROW, dtype, lanes, 1, .operands = &node});
}
