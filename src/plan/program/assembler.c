#include "plan/program/assembler.h"

#include "core/error.h"

zm_status zm_assembler_start(zm_assembler *a, const zm_program *program) {
    // An input may need a spill, a splat, a store and a change of chain.
    size_t most = (size_t)program->count;
    for (int k = 0; k < program->count; k++)
        most += (size_t)program->instructions[k].n_inputs;
    a->stage = zm_arena_reserve(a->arena, 8 * most, sizeof(zm_stage));
    a->note = zm_arena_reserve(a->arena, 8 * most, sizeof(zm_note));
    a->next_free = zm_arena_reserve(a->arena, 2 * most, sizeof(int32_t));
    a->filled_in = zm_arena_reserve(a->arena, 2 * most, sizeof(int32_t));
    *a->out = (zm_steps){.steps = zm_arena_reserve(a->arena, most, sizeof(zm_step)),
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

void zm_add_stage(zm_assembler *a, zm_stage stage, const char *name, zm_form form) {
    *a->stage++ = stage;
    *a->note++ = (zm_note){name, form};
}

void zm_store_held(zm_assembler *a, int32_t port) {
    zm_add_stage(a, (zm_stage){.run = a->chain->chain.transfers->store, .ports = {port}}, "store",
                 ZM_MEMORY);
}

static void put_held_in_slot(zm_assembler *a) {
    a->held->memory = zm_take_slot(a, a->held);
    zm_store_held(a, a->held->memory);
}

void zm_spill(zm_assembler *a) {
    if (a->held && a->held->uses > 0 && a->held->memory == ZM_NO_PORT &&
        a->held->scalar == ZM_NO_PORT)
        put_held_in_slot(a);
}

void zm_close_chain(zm_assembler *a) {
    if (!a->chain)
        return;
    zm_spill(a);
    zm_add_stage(a, (zm_stage){0}, NULL, 0);
    a->chain = NULL;
    a->held = NULL;
}

void zm_close_long_chain(zm_assembler *a) {
    if (a->chain && a->stage - a->chain->chain.stages >= ZM_MAX_CHAIN)
        zm_close_chain(a);
}

void zm_add_step(zm_assembler *a, zm_step step) {
    zm_close_chain(a);
    a->out->steps[a->out->count++] = step;
}

/// Prefetches for all steps of the pass. A reduction does so for what it reads in place.
static void add_prefetches(zm_assembler *a) {
    const zm_transfers *transfers = a->chain->chain.transfers;
    int count = ZM_STAGE_OPERANDS;
    for (int32_t port = 0; port < a->pass->n_ports; port++) {
        const zm_fetch fetch = a->tiling->traversals[port].fetch;
        if (!fetch.ahead || a->pass->operands[port].n_reductions)
            continue;
        if (count == ZM_STAGE_OPERANDS) {
            zm_add_stage(a,
                         (zm_stage){fetch.to_l1 ? transfers->fetch_l1 : transfers->fetch_l2,
                                    {ZM_NO_PORT, ZM_NO_PORT, ZM_NO_PORT, ZM_NO_PORT}},
                         "prefetch", 0);
            count = 0;
        }
        a->note[-1].form |= (zm_form)(ZM_MEMORY << 2 * count);
        a->stage[-1].ports[count++] = port;
    }
    a->fetched = true;
}

void zm_open_chain(zm_assembler *a, zm_dtype lanes) {
    const zm_transfers *transfers = zm_width_of(a->target->backend, lanes)->transfers;
    if (a->chain && a->chain->chain.transfers == transfers)
        return;
    zm_close_chain(a); // before the step notes where its stages start
    zm_add_step(a, (zm_step){.kind = ZM_STEP_CHAIN, .chain = {transfers, a->stage, a->note}});
    a->chain = &a->out->steps[a->out->count - 1];
    if (!a->fetched)
        add_prefetches(a);
}

void zm_hold(zm_assembler *a, zm_machine_op *op) {
    zm_open_chain(a, op->dtype);
    if (a->held == op)
        return;
    zm_spill(a);
    const zm_transfers *transfers = a->chain->chain.transfers;
    if (op->scalar != ZM_NO_PORT) {
        zm_add_stage(a, (zm_stage){.run = transfers->splat, .ports = {op->scalar}}, "splat",
                     ZM_SCALAR_PORT);
    } else {
        zm_add_stage(a, (zm_stage){.run = transfers->load, .ports = {op->memory}}, "load",
                     ZM_MEMORY);
    }
    a->held = op;
}

void zm_put_in_memory(zm_assembler *a, zm_machine_op *op) {
    if (op->memory == ZM_NO_PORT) {
        zm_hold(a, op);
        put_held_in_slot(a);
    }
}
