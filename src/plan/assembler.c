#include "plan/assembler.h"

#include "core/error.h"

zm_status zm_assembler_start(zm_assembler *a, zm_pass *pass, const zm_planner *planner,
                             const zm_listing *listing) {
    // An input may need a spill, a splat, a store and a change of chain.
    const size_t most = (size_t)listing->n_items + (size_t)listing->n_inputs;
    zm_arena *arena = planner->arena;
    *a = (zm_assembler){.pass = pass, .planner = planner};
    a->stage = zm_arena_reserve(arena, 8 * most, sizeof(zm_stage));
    a->note = zm_arena_reserve(arena, 8 * most, sizeof(zm_note));
    a->next_free = zm_arena_reserve(arena, 2 * most, sizeof(int32_t));
    pass->steps = zm_arena_reserve(arena, most, sizeof(zm_step));
    pass->fixtures = zm_arena_reserve(arena, 2 * most, sizeof(zm_fixture));
    for (size_t size = 0; size <= sizeof(zm_lane); size++)
        a->free_slots[size] = ZM_NO_PORT;
    return arena->failed ? zm_out_of_memory() : ZM_OK;
}

int32_t zm_add_fixture(zm_assembler *a, zm_fixture fixture) {
    a->pass->fixtures[a->pass->n_fixtures] = fixture;
    return a->pass->n_operands + a->pass->n_fixtures++;
}

int32_t zm_take_slot(zm_assembler *a, const zm_item *item) {
    int32_t *first = &a->free_slots[zm_item_size(item)];
    const int32_t slot = *first;
    if (slot == ZM_NO_PORT)
        return zm_add_fixture(a, (zm_fixture){.dtype = item->node->dtype});
    *first = a->next_free[slot - a->pass->n_operands];
    return slot;
}

void zm_release_inputs(zm_assembler *a, const zm_item *item) {
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k];
        const int32_t fixture = input->memory - a->pass->n_operands;
        if (input->uses > 0 || fixture < 0)
            continue;
        a->next_free[fixture] = a->free_slots[zm_item_size(input)];
        a->free_slots[zm_item_size(input)] = input->memory;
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
    a->pass->steps[a->pass->n_steps++] = step;
}

/// Prefetches for all steps of the pass. A fold does so for what it reads in place.
static void fetch(zm_assembler *a) {
    const zm_transfers *transfers = a->chain->chain.transfers;
    int count = ZM_STAGE_OPERANDS;
    for (int32_t port = 0; port < a->pass->n_operands; port++) {
        const zm_operand *operand = &a->pass->operands[port];
        if (!operand->fetch.ahead || operand->n_folds)
            continue;
        if (count == ZM_STAGE_OPERANDS) {
            zm_add_stage(
                a,
                (zm_stage){operand->fetch.to_l1 ? transfers->fetch_l1 : transfers->fetch_l2,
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
    const zm_transfers *transfers = zm_width_of(a->planner->schedule->backend, lanes)->transfers;
    if (a->chain && a->chain->chain.transfers == transfers)
        return;
    zm_close_chain(a); // before the step notes where its stages start
    zm_add_step(a, (zm_step){.kind = ZM_STEP_CHAIN, .chain = {transfers, a->stage, a->note}});
    a->chain = &a->pass->steps[a->pass->n_steps - 1];
    if (!a->fetched)
        fetch(a);
}

void zm_hold(zm_assembler *a, zm_item *item) {
    zm_open_chain(a, item->node->dtype);
    if (a->held == item)
        return;
    zm_spill(a);
    const zm_transfers *transfers = a->chain->chain.transfers;
    if (item->scalar != ZM_NO_PORT) {
        zm_add_stage(a, (zm_stage){.run = transfers->splat, .ports = {item->scalar}}, "splat",
                     ZM_SCALAR_PORT);
    } else {
        zm_add_stage(a, (zm_stage){.run = transfers->load, .ports = {item->memory}}, "load",
                     ZM_MEMORY);
    }
    a->held = item;
}

void zm_put_in_memory(zm_assembler *a, zm_item *item) {
    if (item->memory == ZM_NO_PORT) {
        zm_hold(a, item);
        put_held_in_slot(a);
    }
}
