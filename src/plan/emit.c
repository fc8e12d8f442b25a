// Chooses the stages and steps for each item of a pass.
#include "core/error.h"
#include "plan/assembler.h"

static void use_inputs(const zm_item *item) {
    for (int k = 0; k < item->n_inputs; k++)
        item->inputs[k]->uses--;
}

/// A variant, and the inputs in the order that it takes them.
typedef struct choice {
    const zm_variant *variant;
    zm_item *inputs[ZM_STAGE_OPERANDS];
    zm_item *in_registers;
    int cost; ///< in extra stages
} choice;

enum { IMPOSSIBLE = 100 };

static choice price(const zm_assembler *a, const zm_item *item, const zm_variant *variant,
                    int swap) {
    choice c = {.variant = variant};
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k < 2 ? k ^ swap : k];
        const zm_source source = zm_form_source(variant->form, k);
        c.inputs[k] = input;
        if (source == ZM_SCALAR_PORT && input->scalar == ZM_NO_PORT)
            c.cost += IMPOSSIBLE;
        if (source == ZM_MEMORY && input->memory == ZM_NO_PORT)
            c.cost += input == a->held ? 1 : 3;

        if (source == ZM_REGISTERS && c.in_registers && c.in_registers != input)
            c.cost += IMPOSSIBLE;
        if (source == ZM_REGISTERS)
            c.in_registers = input;
    }
    c.cost += c.in_registers && c.in_registers != a->held;
    return c;
}

// The first variant is always possible.
static choice choose(const zm_assembler *a, const zm_item *item) {
    const zm_variant *variant = zm_variants_of(a->planner->schedule->backend, item->code,
                                               item->lanes, a->planner->kernel->fast_math);
    choice best = price(a, item, variant, 0);
    for (; variant->run && best.cost > 0; variant++) {
        for (int swap = 0; swap <= zm_codes[item->code].commutes; swap++) {
            const choice c = price(a, item, variant, swap);
            if (c.cost < best.cost)
                best = c;
        }
    }
    return best;
}

static void emit_op(zm_assembler *a, zm_item *item) {
    zm_open_chain(a, item->lanes);
    const choice c = choose(a, item);
    zm_stage stage = {.run = c.variant->run};
    for (int k = 0; k < item->n_inputs; k++) {
        const zm_source source = zm_form_source(c.variant->form, k);
        if (source == ZM_MEMORY)
            zm_put_in_memory(a, c.inputs[k]);
        if (source != ZM_REGISTERS)
            stage.ports[k] = source == ZM_MEMORY ? c.inputs[k]->memory : c.inputs[k]->scalar;
    }
    if (c.in_registers)
        zm_hold(a, c.in_registers);
    use_inputs(item);
    zm_spill(a);
    zm_add_stage(a, stage, zm_codes[item->code].name, c.variant->form);
    a->held = item;
}

static void emit_convert(zm_assembler *a, zm_item *item) {
    zm_put_in_memory(a, item->inputs[0]);
    zm_open_chain(a, item->node->dtype);
    use_inputs(item);
    zm_spill(a);
    const int32_t port = item->inputs[0]->memory;
    zm_add_stage(
        a,
        (zm_stage){.run = a->chain->chain.transfers->convert[item->node->lanes], .ports = {port}},
        "convert", ZM_MEMORY);
    a->held = item;
}

/// Where an item that computes into memory puts its value: with the next item, if that just writes
/// it, or else in a slot.
static int32_t destination(zm_assembler *a, const zm_item *item) {
    const zm_item *next = item->next;
    if (item->uses > 1 || next->kind != ZM_ITEM_WRITE || next->inputs[0] != item)
        return zm_take_slot(a, item);
    // A user's function cannot make streaming stores.
    const bool streams = a->pass->operands[next->operand].streams;
    return item->kind == ZM_ITEM_CALL && streams ? zm_take_slot(a, item) : next->operand;
}

static void emit_narrow(zm_assembler *a, zm_item *item) {
    zm_hold(a, item->inputs[0]);
    use_inputs(item);
    item->memory = destination(a, item);
    zm_add_stage(a,
                 (zm_stage){.run = a->chain->chain.transfers->narrow[item->node->dtype],
                            .ports = {item->memory}},
                 "narrow", ZM_MEMORY);
}

static zm_status emit_call(zm_assembler *a, zm_item *item) {
    int32_t *ports = ZM_NEW(a->planner->arena, int32_t, item->n_inputs);
    if (!ports)
        return zm_out_of_memory();
    for (int k = 0; k < item->n_inputs; k++) {
        zm_close_long_chain(a);
        zm_put_in_memory(a, item->inputs[k]);
        ports[k] = item->inputs[k]->memory;
    }
    zm_close_chain(a);
    use_inputs(item);
    item->memory = destination(a, item);
    zm_add_step(a, (zm_step){.kind = ZM_STEP_CALL, .call = {item->node, ports, item->memory}});
    return ZM_OK;
}

static void emit_write(zm_assembler *a, const zm_item *item) {
    const int32_t port = item->operand;
    zm_operand *operand = &a->pass->operands[port];
    zm_item *value = item->inputs[0];
    if (value->memory == port) {
        operand->folding_store = NULL; // it is written already
    } else if (zm_item_size(value) < sizeof(uint32_t)) {
        zm_add_step(
            a, (zm_step){.kind = ZM_STEP_COPY, .copy = {value->memory, port, zm_item_size(value)}});
    } else if (operand->folding_store) {
        zm_hold(a, value);
        zm_add_stage(a, (zm_stage){.run = operand->folding_store, .ports = {port}}, "fold",
                     ZM_MEMORY);
    } else {
        zm_hold(a, value);
        zm_store_held(a, port);
    }
    use_inputs(item);
    if (value->memory == ZM_NO_PORT && !operand->streams && !operand->folding_store)
        value->memory = port;
}

static bool is_output(const zm_pass *pass, int32_t port) {
    const zm_buffer *buffer = port < pass->n_operands ? pass->operands[port].buffer : NULL;
    return buffer && buffer->role == ZM_ROLE_OUTPUT;
}

/// Notes the inputs that `item` reads as hazards to an output, which is written no later.
static void note_hazards(const zm_assembler *a, zm_operand *output, const zm_item *item) {
    for (int k = 0; k < item->n_inputs; k++)
        if (item->inputs[k]->node->kind == ZM_NODE_INPUT)
            output->hazards |= (uint64_t)1 << item->inputs[k]->node->input &
                               a->planner->schedule->in_place[output->buffer->number];
}

/// An index is its value at the start of the line plus a table; either may be all zeros.
static zm_status emit_index(zm_assembler *a, zm_item *item) {
    const zm_pass *pass = a->pass;
    const zm_operand *counter = &pass->operands[item->operand];
    bool along_line = false;
    bool between_lines = counter->start != 0 || a->planner->schedule->slabs.axes;
    for (int d = 0; d < pass->n_dims; d++) {
        const bool in_line = d < zm_line_dims(pass);
        along_line |= counter->strides[d] && in_line;
        between_lines |=
            counter->strides[d] && (!in_line || pass->dims[d].tile < pass->dims[d].extent);
    }
    if (!along_line) {
        item->scalar = item->operand;
        return ZM_OK;
    }
    char *table = zm_tabulate(pass, counter, pass->packed, a->planner->arena);
    if (!table)
        return zm_out_of_memory();
    a->pass->operands[item->operand + 1].table = table;
    if (!between_lines) {
        item->memory = item->operand + 1;
        return ZM_OK;
    }
    zm_item offsets = {.node = item->node, .memory = item->operand + 1, .scalar = ZM_NO_PORT};
    zm_item start = {.node = item->node, .memory = ZM_NO_PORT, .scalar = item->operand, .uses = 1};
    zm_item *inputs[] = {&offsets, &start};
    zm_item sum = {
        .code = ZM_CODE_ADD, .lanes = item->node->dtype, .n_inputs = 2, .inputs = inputs};
    emit_op(a, &sum);
    zm_release_inputs(a, &sum);
    a->held = item;
    return ZM_OK;
}

static zm_status emit_item(zm_assembler *a, zm_item *item) {
    const zm_node *node = item->node;
    switch (item->kind) {
    case ZM_ITEM_READ:
        if (a->pass->operands[item->operand].access == ZM_ACCESS_SCALAR)
            item->scalar = item->operand;
        else
            item->memory = item->operand;
        break;
    case ZM_ITEM_CONSTANT: {
        zm_place *place = &a->planner->places[node - a->planner->kernel->nodes];
        item->scalar =
            zm_add_fixture(a, (zm_fixture){.constant = &place->constant, .dtype = node->dtype});
        break;
    }
    case ZM_ITEM_INDEX: return emit_index(a, item);
    case ZM_ITEM_OP: emit_op(a, item); break;
    case ZM_ITEM_CONVERT: emit_convert(a, item); break;
    case ZM_ITEM_NARROW: emit_narrow(a, item); break;
    case ZM_ITEM_CALL: return emit_call(a, item);
    case ZM_ITEM_WRITE: emit_write(a, item); break;
    }
    return ZM_OK;
}

zm_status zm_emit_steps(zm_pass *pass, const zm_planner *planner, const zm_listing *listing) {
    zm_assembler a;
    ZM_TRY(zm_assembler_start(&a, pass, planner, listing));
    zm_operand *written[ZM_MAX_OUTPUTS];
    int n_written = 0;
    for (zm_item *item = listing->items; item; item = item->next) {
        zm_close_long_chain(&a);
        for (int k = 0; k < n_written; k++)
            note_hazards(&a, written[k], item);
        ZM_TRY(emit_item(&a, item));
        // A user's function is promised an output apart from its inputs.
        if (item->kind == ZM_ITEM_CALL && is_output(pass, item->memory))
            note_hazards(&a, &pass->operands[item->memory], item);
        if (item->kind == ZM_ITEM_WRITE && is_output(pass, item->operand))
            written[n_written++] = &pass->operands[item->operand];
        zm_release_inputs(&a, item);
    }
    zm_close_chain(&a);
    return ZM_OK;
}
