// Turns the items of a pass into chains of stages. One value at a time is held in registers; one
// that is needed after the next has replaced it waits in a slot of scratch.
#include "core/error.h"
#include "plan/planner.h"

enum { LARGEST_ELEMENT = 8 };

typedef struct emitter {
    zm_pass *pass;
    const zm_planner *planner;
    const zm_backend *backend;
    zm_stage *stage; ///< the next, with its note
    zm_note *note;
    const zm_step *chain; ///< that is open, if one is
    zm_item *held;
    bool fetched;
    zm_operand *written[ZM_MAX_OUTPUTS]; ///< the outputs so far
    int n_written;
    /// Slots are reused only for elements of the same size: a chain runs block by block, and a
    /// wider store would land on later blocks that are still to be read.
    int32_t free_slots[LARGEST_ELEMENT + 1];
    int32_t *next_free; ///< by fixture
} emitter;

static size_t size_of(const zm_item *item) { return zm_dtype_size(item->node->dtype); }

static const zm_transfers *transfers_for(const emitter *e, zm_dtype dtype) {
    return zm_width_of(e->backend, dtype)->transfers;
}

static int32_t add_fixture(emitter *e, zm_fixture fixture) {
    e->pass->fixtures[e->pass->n_fixtures] = fixture;
    return e->pass->n_operands + e->pass->n_fixtures++;
}

static int32_t take_slot(emitter *e, const zm_item *item) {
    int32_t *first = &e->free_slots[size_of(item)];
    const int32_t slot = *first;
    if (slot == ZM_NO_PORT)
        return add_fixture(e, (zm_fixture){.dtype = item->node->dtype});
    *first = e->next_free[slot - e->pass->n_operands];
    return slot;
}

/// Frees the slots of the inputs that nothing needs any more.
static void release_inputs(emitter *e, const zm_item *item) {
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k];
        const int32_t fixture = input->memory - e->pass->n_operands;
        if (input->uses > 0 || fixture < 0)
            continue;
        e->next_free[fixture] = e->free_slots[size_of(input)];
        e->free_slots[size_of(input)] = input->memory;
        input->memory = ZM_NO_PORT;
    }
}

static void use_inputs(const zm_item *item) {
    for (int k = 0; k < item->n_inputs; k++)
        item->inputs[k]->uses--;
}

static void append(emitter *e, zm_stage stage, const char *name, zm_form form) {
    *e->stage++ = stage;
    *e->note++ = (zm_note){name, form};
}

static void store(emitter *e, int32_t port) {
    append(e, (zm_stage){.run = e->chain->chain.transfers->store, .ports = {port}}, "store",
           ZM_MEMORY);
}

static void put_held_in_slot(emitter *e) {
    e->held->memory = take_slot(e, e->held);
    store(e, e->held->memory);
}

/// Saves the held value if this is its only copy and it is still needed.
static void spill(emitter *e) {
    if (e->held && e->held->uses > 0 && e->held->memory == ZM_NO_PORT &&
        e->held->scalar == ZM_NO_PORT)
        put_held_in_slot(e);
}

static void close_chain(emitter *e) {
    if (!e->chain)
        return;
    spill(e);
    append(e, (zm_stage){0}, NULL, 0);
    e->chain = NULL;
    e->held = NULL;
}

static void close_long_chain(emitter *e) {
    if (e->chain && e->stage - e->chain->chain.stages >= ZM_MAX_CHAIN)
        close_chain(e);
}

static void add_step(emitter *e, zm_step step) {
    close_chain(e);
    e->pass->steps[e->pass->n_steps++] = step;
}

/// Prefetches for all steps of the pass. A fold does so for what it reads in place.
static void fetch(emitter *e) {
    int count = ZM_STAGE_OPERANDS;
    for (int32_t port = 0; port < e->pass->n_operands; port++) {
        if (!e->pass->operands[port].fetch_bytes || e->pass->operands[port].n_folds)
            continue;
        if (count == ZM_STAGE_OPERANDS) {
            append(e,
                   (zm_stage){e->chain->chain.transfers->fetch,
                              {ZM_NO_PORT, ZM_NO_PORT, ZM_NO_PORT, ZM_NO_PORT}},
                   "prefetch", 0);
            count = 0;
        }
        e->note[-1].form |= (zm_form)(ZM_MEMORY << 2 * count);
        e->stage[-1].ports[count++] = port;
    }
    e->fetched = true;
}

static void open_chain(emitter *e, zm_dtype lanes) {
    const zm_transfers *transfers = transfers_for(e, lanes);
    if (e->chain && e->chain->chain.transfers == transfers)
        return;
    close_chain(e); // before the step notes where its stages start
    add_step(e, (zm_step){.kind = ZM_STEP_CHAIN, .chain = {transfers, e->stage, e->note}});
    e->chain = &e->pass->steps[e->pass->n_steps - 1];
    if (!e->fetched)
        fetch(e);
}

static void hold(emitter *e, zm_item *item) {
    open_chain(e, item->node->dtype);
    if (e->held == item)
        return;
    spill(e);
    const zm_transfers *transfers = e->chain->chain.transfers;
    if (item->scalar != ZM_NO_PORT) {
        append(e, (zm_stage){.run = transfers->splat, .ports = {item->scalar}}, "splat",
               ZM_SCALAR_PORT);
    } else {
        append(e, (zm_stage){.run = transfers->load, .ports = {item->memory}}, "load", ZM_MEMORY);
    }
    e->held = item;
}

static void put_in_memory(emitter *e, zm_item *item) {
    if (item->memory == ZM_NO_PORT) {
        hold(e, item);
        put_held_in_slot(e);
    }
}

/// A variant, and the inputs in the order that it takes them.
typedef struct choice {
    const zm_variant *variant;
    zm_item *inputs[ZM_STAGE_OPERANDS];
    zm_item *in_registers;
    int cost; ///< in extra stages
} choice;

enum { IMPOSSIBLE = 100 };

static choice price(const emitter *e, const zm_item *item, const zm_variant *variant, int swap) {
    choice c = {.variant = variant};
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k < 2 ? k ^ swap : k];
        const zm_source source = zm_form_source(variant->form, k);
        c.inputs[k] = input;
        if (source == ZM_SCALAR_PORT && input->scalar == ZM_NO_PORT)
            c.cost += IMPOSSIBLE;
        if (source == ZM_MEMORY && input->memory == ZM_NO_PORT)
            c.cost += input == e->held ? 1 : 3;
        if (source == ZM_REGISTERS && c.in_registers && c.in_registers != input)
            c.cost += IMPOSSIBLE;
        if (source == ZM_REGISTERS)
            c.in_registers = input;
    }
    c.cost += c.in_registers && c.in_registers != e->held;
    return c;
}

// The first variant is always possible.
static choice choose(const emitter *e, const zm_item *item) {
    const zm_variant *variant =
        zm_variants_of(e->backend, item->code, item->lanes, e->planner->kernel->fast_math);
    choice best = price(e, item, variant, 0);
    for (; variant->run && best.cost > 0; variant++) {
        for (int swap = 0; swap <= zm_codes[item->code].commutes; swap++) {
            const choice c = price(e, item, variant, swap);
            if (c.cost < best.cost)
                best = c;
        }
    }
    return best;
}

static void emit_op(emitter *e, zm_item *item) {
    open_chain(e, item->lanes);
    const choice c = choose(e, item);
    zm_stage stage = {.run = c.variant->run};
    for (int k = 0; k < item->n_inputs; k++) {
        const zm_source source = zm_form_source(c.variant->form, k);
        if (source == ZM_MEMORY) {
            put_in_memory(e, c.inputs[k]);
        }
        if (source != ZM_REGISTERS)
            stage.ports[k] = source == ZM_MEMORY ? c.inputs[k]->memory : c.inputs[k]->scalar;
    }
    if (c.in_registers)
        hold(e, c.in_registers);
    use_inputs(item);
    spill(e);
    append(e, stage, zm_codes[item->code].name, c.variant->form);
    e->held = item;
}

static void emit_convert(emitter *e, zm_item *item) {
    put_in_memory(e, item->inputs[0]);
    open_chain(e, item->node->dtype);
    use_inputs(item);
    spill(e);
    const int32_t port = item->inputs[0]->memory;
    append(
        e,
        (zm_stage){.run = e->chain->chain.transfers->convert[item->node->lanes], .ports = {port}},
        "convert", ZM_MEMORY);
    e->held = item;
}

/// Where an item that computes into memory puts its value: with the next item, if that just writes
/// it, or else in a slot.
static int32_t destination(emitter *e, const zm_item *item) {
    const zm_item *next = item->next;
    if (item->uses > 1 || next->kind != ZM_ITEM_WRITE || next->inputs[0] != item)
        return take_slot(e, item);
    // A user's function cannot make streaming stores.
    const bool streams = e->pass->operands[next->operand].streams;
    return item->kind == ZM_ITEM_CALL && streams ? take_slot(e, item) : next->operand;
}

static void emit_narrow(emitter *e, zm_item *item) {
    hold(e, item->inputs[0]);
    use_inputs(item);
    item->memory = destination(e, item);
    append(e,
           (zm_stage){.run = e->chain->chain.transfers->narrow[item->node->dtype],
                      .ports = {item->memory}},
           "narrow", ZM_MEMORY);
}

static zm_status emit_call(emitter *e, zm_item *item) {
    int32_t *ports = ZM_NEW(e->planner->arena, int32_t, item->n_inputs);
    if (!ports)
        return zm_out_of_memory();
    for (int k = 0; k < item->n_inputs; k++) {
        close_long_chain(e);
        put_in_memory(e, item->inputs[k]);
        ports[k] = item->inputs[k]->memory;
    }
    close_chain(e);
    use_inputs(item);
    item->memory = destination(e, item);
    add_step(e, (zm_step){.kind = ZM_STEP_CALL, .call = {item->node, ports, item->memory}});
    return ZM_OK;
}

static void emit_write(emitter *e, const zm_item *item) {
    const int32_t port = item->operand;
    zm_operand *operand = &e->pass->operands[port];
    zm_item *value = item->inputs[0];
    if (value->memory == port) {
        operand->folding_store = NULL; // it is written already
    } else if (size_of(value) < sizeof(uint32_t)) {
        add_step(e, (zm_step){.kind = ZM_STEP_COPY, .copy = {value->memory, port, size_of(value)}});
    } else if (operand->folding_store) {
        hold(e, value);
        append(e, (zm_stage){.run = operand->folding_store, .ports = {port}}, "fold", ZM_MEMORY);
    } else {
        hold(e, value);
        store(e, port);
    }
    use_inputs(item);
    if (value->memory == ZM_NO_PORT && !operand->streams && !operand->folding_store)
        value->memory = port;
    if (operand->buffer && operand->buffer->role == ZM_ROLE_OUTPUT)
        e->written[e->n_written++] = operand;
}

/// Notes the inputs that `item` reads as hazards to an output, which is written no later.
static void note_hazards(const emitter *e, zm_operand *output, const zm_item *item) {
    if (!output->buffer || output->buffer->role != ZM_ROLE_OUTPUT)
        return;
    for (int k = 0; k < item->n_inputs; k++)
        if (item->inputs[k]->node->kind == ZM_NODE_INPUT)
            output->hazards |= (uint64_t)1 << item->inputs[k]->node->input &
                               e->planner->schedule->in_place[output->buffer->number];
}

/// An index is its value at the start of the line plus a table; either may be all zeros.
static zm_status emit_index(emitter *e, zm_item *item) {
    const zm_pass *pass = e->pass;
    const zm_operand *counter = &pass->operands[item->operand];
    bool along_line = false;
    bool between_lines = counter->start != 0 || e->planner->schedule->slabs.axes;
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
    char *table = zm_tabulate(pass, counter, pass->packed, e->planner->arena);
    if (!table)
        return zm_out_of_memory();
    e->pass->operands[item->operand + 1].table = table;
    if (!between_lines) {
        item->memory = item->operand + 1;
        return ZM_OK;
    }
    zm_item offsets = {.node = item->node, .memory = item->operand + 1, .scalar = ZM_NO_PORT};
    zm_item start = {.node = item->node, .memory = ZM_NO_PORT, .scalar = item->operand, .uses = 1};
    zm_item *inputs[] = {&offsets, &start};
    zm_item sum = {
        .code = ZM_CODE_ADD, .lanes = item->node->dtype, .n_inputs = 2, .inputs = inputs};
    emit_op(e, &sum);
    release_inputs(e, &sum);
    e->held = item;
    return ZM_OK;
}

static zm_status emit_item(emitter *e, zm_item *item) {
    const zm_node *node = item->node;
    switch (item->kind) {
    case ZM_ITEM_READ:
        if (e->pass->operands[item->operand].access == ZM_ACCESS_SCALAR)
            item->scalar = item->operand;
        else
            item->memory = item->operand;
        break;
    case ZM_ITEM_CONSTANT: {
        zm_place *place = &e->planner->places[node - e->planner->kernel->nodes];
        item->scalar =
            add_fixture(e, (zm_fixture){.constant = &place->constant, .dtype = node->dtype});
        break;
    }
    case ZM_ITEM_INDEX: return emit_index(e, item);
    case ZM_ITEM_OP: emit_op(e, item); break;
    case ZM_ITEM_CONVERT: emit_convert(e, item); break;
    case ZM_ITEM_NARROW: emit_narrow(e, item); break;
    case ZM_ITEM_CALL: return emit_call(e, item);
    case ZM_ITEM_WRITE: emit_write(e, item); break;
    }
    return ZM_OK;
}

zm_status zm_emit_steps(zm_pass *pass, const zm_planner *planner, const zm_listing *listing) {
    // Upper bounds: an input may need a spill, a splat, a store and a change of chain.
    const size_t most = (size_t)listing->n_items + (size_t)listing->n_inputs;
    zm_arena *arena = planner->arena;
    emitter e = {.pass = pass,
                 .planner = planner,
                 .backend = planner->schedule->backend,
                 .stage = zm_arena_reserve(arena, 8 * most, sizeof(zm_stage)),
                 .note = zm_arena_reserve(arena, 8 * most, sizeof(zm_note)),
                 .next_free = zm_arena_reserve(arena, 2 * most, sizeof(int32_t))};
    pass->steps = zm_arena_reserve(arena, most, sizeof(zm_step));
    pass->fixtures = zm_arena_reserve(arena, 2 * most, sizeof(zm_fixture));
    if (arena->failed)
        return zm_out_of_memory();
    for (int size = 0; size <= LARGEST_ELEMENT; size++)
        e.free_slots[size] = ZM_NO_PORT;
    for (zm_item *item = listing->items; item; item = item->next) {
        close_long_chain(&e);
        for (int k = 0; k < e.n_written; k++)
            note_hazards(&e, e.written[k], item);
        ZM_TRY(emit_item(&e, item));
        // A user's function is promised an output apart from its inputs.
        if (item->kind == ZM_ITEM_CALL && item->memory < pass->n_operands)
            note_hazards(&e, &pass->operands[item->memory], item);
        release_inputs(&e, item);
    }
    close_chain(&e);
    return ZM_OK;
}
