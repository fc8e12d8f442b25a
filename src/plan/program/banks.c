#include "plan/program/banks.h"

/// The ops that are searched for a value's next use. One that waits longer counts as spilled
/// anyway.
enum { LOOKAHEAD = 32 };

int zm_bank_of(const zm_assembler *a, const zm_machine_op *value) {
    for (int bank = 0; bank < ZM_MAX_BANKS; bank++)
        if (a->held[bank] == value)
            return bank;
    return ZM_NO_BANK;
}

static int uses_by(const zm_machine_op *op, const zm_machine_op *value) {
    int count = 0;
    for (int k = 0; k < op->n_inputs; k++)
        count += op->inputs[k] == value;
    return count;
}

static bool takes_any_bank(const zm_assembler *a, const zm_machine_op *op) {
    if (op->kind != ZM_DO_OP)
        return op->kind != ZM_DO_NARROW && op->kind != ZM_DO_REDUCE &&
               (op->kind != ZM_DO_STORE || op->n_inputs == 1);
    return !op->converts && zm_is_common(a->target->backend, op->code, op->lanes);
}

static bool empties_banks(const zm_assembler *a, const zm_machine_op *op) {
    return op->kind == ZM_DO_CALL || op->kind == ZM_DO_REDUCE ||
           (zm_codes[op->code].costly && !takes_any_bank(a, op));
}

/// How many ops come before a value's next use, or LOOKAHEAD if no bank could keep it until then.
static int distance_to_use(const zm_assembler *a, const zm_machine_op *value) {
    int distance = 0;
    for (const zm_machine_op *op = a->op->next; op && distance < LOOKAHEAD; op = op->next) {
        if (uses_by(op, value))
            return distance;
        if (empties_banks(a, op))
            break;
        distance++;
    }
    return LOOKAHEAD;
}

static bool has_twin(const zm_assembler *a, int bank) {
    for (int other = 0; other < ZM_MAX_BANKS; other++)
        if (other != bank && a->held[other] == a->held[bank])
            return true;
    return false;
}

static int free_bank(const zm_assembler *a, zm_bank_set taken) {
    for (int bank = 0; bank < a->transfers->n_banks; bank++)
        if (!(taken >> bank & 1) && (!a->held[bank] || a->held[bank]->uses == 0))
            return bank;
    return ZM_NO_BANK;
}

static int price_of_overwriting(const zm_assembler *a, int bank) {
    const zm_machine_op *value = a->held[bank];
    if (!value || value->uses == uses_by(a->op, value) || has_twin(a, bank))
        return 0;
    const int nearness = LOOKAHEAD - distance_to_use(a, value);
    if (nearness == 0)
        return 1 + zm_needs_saving(value);
    if (!zm_needs_saving(value))
        return ZM_READ_PRICE + nearness;
    const bool can_move = free_bank(a, 0) != ZM_NO_BANK;
    return (can_move ? ZM_MOVE_PRICE : ZM_SPILL_PRICE + ZM_READ_PRICE) + nearness;
}

/// Whether the next stage will want the result in the first bank.
static bool is_wanted_first(const zm_assembler *a) {
    const zm_machine_op *next = a->op->next;
    while (next && next->n_inputs == 0)
        next = next->next;
    return next && uses_by(next, a->op) && !takes_any_bank(a, next);
}

void zm_price_banks(const zm_assembler *a, int *overwriting, int *result) {
    const int n_banks = a->transfers->n_banks;
    const bool wanted_first = n_banks > 1 && is_wanted_first(a);
    for (int bank = 0; bank < n_banks; bank++) {
        overwriting[bank] = price_of_overwriting(a, bank);
        // The first bank would then have to make way all the same.
        result[bank] = bank > 0 && wanted_first ? ZM_MOVE_PRICE + overwriting[0] : 0;
    }
}

int zm_cheapest_bank(const zm_assembler *a) {
    int overwriting[ZM_MAX_BANKS] = {0}, result[ZM_MAX_BANKS] = {0};
    zm_price_banks(a, overwriting, result);
    int best = 0;
    for (int bank = 1; bank < a->transfers->n_banks; bank++)
        if (overwriting[bank] + result[bank] < overwriting[best] + result[best])
            best = bank;
    return best;
}

static void move(zm_assembler *a, int to, int from) {
    zm_add_stage(
        a, (zm_planned_stage){.run = a->transfers->move[to][from],
                              .name = "move",
                              .form = {.result = zm_in_bank(to), .operands = {zm_in_bank(from)}}});
    a->held[to] = a->held[from];
}

void zm_vacate(zm_assembler *a, int bank, zm_bank_set taken) {
    const zm_machine_op *value = a->held[bank];
    if (!value || !zm_needs_saving(value) || has_twin(a, bank))
        return;
    const int refuge = free_bank(a, taken);
    const bool is_worth_a_bank = !empties_banks(a, a->op) &&
                                 (uses_by(a->op, value) || distance_to_use(a, value) < LOOKAHEAD);
    if (refuge != ZM_NO_BANK && is_worth_a_bank)
        move(a, refuge, bank);
    else
        zm_spill(a, bank);
}

void zm_vacate_others(zm_assembler *a) {
    for (int bank = 1; bank < ZM_MAX_BANKS; bank++) {
        if (a->held[bank] != a->held[0])
            zm_spill(a, bank);
        a->held[bank] = NULL;
    }
}

void zm_hold(zm_assembler *a, zm_machine_op *value, int bank, zm_bank_set taken) {
    zm_open_chain(a, value->dtype);
    if (a->held[bank] == value)
        return;
    zm_vacate(a, bank, taken);
    const int from = zm_bank_of(a, value);
    const uint8_t to = zm_in_bank(bank);
    if (from != ZM_NO_BANK)
        move(a, bank, from);
    else if (value->scalar != ZM_NO_PORT)
        zm_add_stage(a, (zm_planned_stage){a->transfers->splat[bank],
                                           "splat",
                                           {.result = to, .operands = {ZM_SCALAR_PORT}},
                                           {value->scalar}});
    else
        zm_add_stage(a, (zm_planned_stage){a->transfers->load[bank],
                                           "load",
                                           {.result = to, .operands = {ZM_MEMORY}},
                                           {value->memory}});
    a->held[bank] = value;
}

int zm_hold_anywhere(zm_assembler *a, zm_machine_op *value) {
    zm_open_chain(a, value->dtype);
    int bank = zm_bank_of(a, value);
    if (bank == ZM_NO_BANK) {
        bank = zm_cheapest_bank(a);
        zm_hold(a, value, bank, 0);
    }
    return bank;
}

void zm_put_in_memory(zm_assembler *a, zm_machine_op *value) {
    if (value->memory != ZM_NO_PORT)
        return;
    const int bank = zm_hold_anywhere(a, value);
    value->memory = zm_take_slot(a, value);
    zm_store_bank(a, a->transfers->store[bank], "store", bank, value->memory);
}
