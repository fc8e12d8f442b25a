#include "plan/program/assembler.h"

#include "core/error.h"

zm_status zm_assembler_start(zm_assembler *a, const zm_program *program) {
    // An input may need a spill, a splat, a store, two moves and a change of chain.
    size_t most = (size_t)program->count;
    for (int k = 0; k < program->count; k++)
        most += (size_t)program->instructions[k].n_inputs;
    a->next_free = zm_arena_reserve(a->arena, 2 * most, sizeof(int32_t));
    a->filled_in = zm_arena_reserve(a->arena, 2 * most, sizeof(int32_t));
    *a->out = (zm_steps){.steps = zm_arena_reserve(a->arena, most, sizeof(zm_step)),
                         .stages = zm_arena_reserve(a->arena, 8 * most, sizeof(zm_planned_stage)),
                         .uses = zm_arena_reserve(a->arena, 2 * most + (size_t)a->pass->n_ports,
                                                  sizeof(zm_port_use)),
                         .fixed_ports = zm_arena_reserve(a->arena, 2 * most, sizeof(zm_fixed_port)),
                         .hazards = ZM_NEW(a->arena, uint64_t, a->pass->n_ports)};
    for (size_t size = 0; size <= sizeof(zm_lane); size++)
        a->free_slots[size] = ZM_NO_PORT;
    return a->arena->failed ? zm_out_of_memory() : ZM_OK;
}

int32_t zm_add_fixed_port(zm_assembler *a, zm_fixed_port port) {
    a->out->fixed_ports[a->out->n_fixed_ports] = port;
    return a->pass->n_ports + a->out->n_fixed_ports++;
}

int32_t zm_take_slot(zm_assembler *a, const zm_machine_op *op) {
    int32_t *first = &a->free_slots[zm_value_size(op)];
    int32_t slot = *first;
    if (slot == ZM_NO_PORT)
        slot = zm_add_fixed_port(a, (zm_fixed_port){.dtype = op->dtype});
    else
        *first = a->next_free[slot - a->pass->n_ports];
    a->filled_in[slot - a->pass->n_ports] = a->out->count;
    return slot;
}

void zm_release_inputs(zm_assembler *a, const zm_machine_op *op) {
    for (int k = 0; k < op->n_inputs; k++) {
        zm_machine_op *input = op->inputs[k];
        const int32_t slot = input->memory - a->pass->n_ports;
        if (input->uses > 0 || slot < 0)
            continue;
        a->out->fixed_ports[slot].is_carried |= a->filled_in[slot] != a->out->count;
        a->next_free[slot] = a->free_slots[zm_value_size(input)];
        a->free_slots[zm_value_size(input)] = input->memory;
        input->memory = ZM_NO_PORT;
    }
}

void zm_add_stage(zm_assembler *a, zm_planned_stage stage) {
    zm_steps *out = a->out;
    const size_t ports = (size_t)out->n_stages * sizeof(zm_stage) + offsetof(zm_stage, ports);
    for (int k = 0; k < ZM_STAGE_OPERANDS; k++)
        if (zm_has_port(stage.form, k) && stage.ports[k] < a->pass->n_ports)
            out->uses[out->n_uses++] =
                (zm_port_use){stage.ports[k], (uint32_t)(ports + (size_t)k * sizeof(zm_port))};
    out->stages[out->n_stages++] = stage;
}

void zm_store_bank(zm_assembler *a, zm_stage_fn run, const char *name, int bank, int32_t port) {
    zm_add_stage(
        a, (zm_planned_stage){run, name, {.operands = {ZM_MEMORY, zm_in_bank(bank)}}, {port}});
}

void zm_spill(zm_assembler *a, int bank) {
    zm_machine_op *value = a->held[bank];
    if (!value || !zm_needs_saving(value))
        return;
    value->memory = zm_take_slot(a, value);
    zm_store_bank(a, a->transfers->store[bank], "store", bank, value->memory);
}

void zm_close_chain(zm_assembler *a) {
    if (!a->transfers)
        return;
    for (int bank = 0; bank < ZM_MAX_BANKS; bank++) {
        zm_spill(a, bank);
        a->held[bank] = NULL;
    }
    zm_add_stage(a, (zm_planned_stage){0});
    a->transfers = NULL;
}

void zm_close_long_chain(zm_assembler *a) {
    const zm_steps *out = a->out;
    if (a->transfers &&
        (size_t)out->n_stages - out->steps[out->count - 1].chain.first >= ZM_MAX_CHAIN)
        zm_close_chain(a);
}

void zm_add_step(zm_assembler *a, zm_step step) {
    zm_close_chain(a);
    a->out->steps[a->out->count++] = step;
}

/// Prefetches for all steps of the pass. A reduction does so for what it reads in place, and
/// so does the load of records.
static void add_prefetches(zm_assembler *a) {
    zm_planned_stage stage = {.name = "prefetch"};
    int count = 0;
    for (int32_t port = 0; port < a->pass->n_ports; port++) {
        const zm_fetch fetch = a->tiling->traversals[port].fetch;
        if (!fetch.ahead || a->pass->operands[port].n_reductions ||
            a->tiling->traversals[port].field.count)
            continue;
        if (count == ZM_STAGE_OPERANDS) {
            zm_add_stage(a, stage);
            stage.form = (zm_form){0};
            count = 0;
        }
        if (count == 0)
            stage.run = fetch.to_l1 ? a->transfers->fetch_l1 : a->transfers->fetch_l2;
        stage.form.operands[count] = ZM_MEMORY;
        stage.ports[count++] = port;
    }
    if (count > 0)
        zm_add_stage(a, stage);
    a->fetched = true;
}

void zm_open_chain(zm_assembler *a, zm_dtype lanes) {
    const zm_transfers *transfers = zm_width_of(a->target->backend, lanes)->transfers;
    if (a->transfers == transfers)
        return;
    zm_close_chain(a); // before the step notes where its stages start
    zm_add_step(a,
                (zm_step){.kind = ZM_STEP_CHAIN, .chain = {transfers, (size_t)a->out->n_stages}});
    a->transfers = transfers;
    if (!a->fetched)
        add_prefetches(a);
}
