#include "plan/program/records.h"

#include "plan/program/banks.h"

static const zm_field *field_of(const zm_assembler *a, const zm_machine_op *op) {
    return &a->tiling->traversals[op->instruction->port].field;
}

static bool stores_field(const zm_assembler *a, const zm_machine_op *op) {
    return op->kind == ZM_DO_STORE && zm_is_field(a, op);
}

/// Moves the fields that `earlier` has so far to `later`.
static void take_in(const zm_assembler *a, zm_machine_op *later, zm_machine_op *earlier) {
    later->stores = earlier;
    for (const zm_machine_op *store = earlier; store; store = store->stores)
        later->inputs[field_of(a, store)->number] = earlier->inputs[field_of(a, store)->number];
}

void zm_join_field_stores(const zm_assembler *a, zm_machine_op **ops) {
    for (zm_machine_op *op = *ops; op; op = op->next) {
        if (stores_field(a, op)) {
            op->inputs[field_of(a, op)->number] = op->inputs[0];
            op->n_inputs = field_of(a, op)->count;
        }
    }
    for (zm_machine_op **link = ops; *link;) {
        zm_machine_op *op = *link, *later = stores_field(a, op) ? op->next : NULL;
        while (later &&
               !(stores_field(a, later) && field_of(a, later)->leader == field_of(a, op)->leader))
            later = later->next;
        if (later) {
            take_in(a, later, op);
            *link = op->next;
        } else {
            link = &op->next;
        }
    }
}

static const zm_record_stages *stages_for(const zm_assembler *a, const zm_machine_op *op,
                                          int number) {
    zm_record_table *table = zm_width_of(a->target->backend, op->dtype)->records;
    return &(*table)[field_of(a, op)->last + 1][number];
}

/// A load of the field `number` of the same records that is still to come, or NULL.
static zm_machine_op *waiting_load(const zm_assembler *a, const zm_machine_op *op, int number) {
    for (zm_machine_op *later = op->next; later; later = later->next)
        if (later->kind == ZM_DO_LOAD && zm_is_field(a, later) && later->memory == ZM_NO_PORT &&
            field_of(a, later)->leader == field_of(a, op)->leader &&
            field_of(a, later)->number == number)
            return later;
    return NULL;
}

// The other fields go to slots, even those that nothing needs.
void zm_load_records(zm_assembler *a, zm_machine_op *op) {
    if (op->memory != ZM_NO_PORT)
        return;
    const zm_field *field = field_of(a, op);
    zm_open_chain(a, op->dtype);
    const int bank = zm_cheapest_bank(a);
    zm_vacate(a, bank, 1U << bank);
    zm_planned_stage stage = {stages_for(a, op, field->number)->load[bank],
                              "load_records",
                              {.result = zm_in_bank(bank), .operands = {ZM_MEMORY}},
                              {field->leader}};
    zm_machine_op unused = {.dtype = op->dtype, .memory = ZM_NO_PORT};
    for (int number = 0, count = 1; number <= field->last; number++) {
        if (number == field->number)
            continue;
        zm_machine_op *other = waiting_load(a, op, number);
        other = other ? other : &unused;
        if (other->memory == ZM_NO_PORT)
            other->memory = zm_take_slot(a, other);
        stage.form.operands[count] = ZM_MEMORY;
        stage.ports[count++] = other->memory;
    }
    zm_add_stage(a, stage);
    zm_release_inputs(a, &(zm_machine_op){.n_inputs = 1, .inputs = (zm_machine_op *[]){&unused}});
    a->held[bank] = op;
}

/// The field that a store takes from the first bank: its own, unless only another is in registers.
static int field_in_bank(const zm_assembler *a, const zm_machine_op *op) {
    const int own = field_of(a, op)->number;
    if (zm_bank_of(a, op->inputs[own]) != ZM_NO_BANK)
        return own;
    for (int k = 0; k < op->n_inputs; k++)
        if (op->inputs[k] == a->held[0])
            return k;
    return own;
}

void zm_store_records(zm_assembler *a, const zm_machine_op *op) {
    const zm_field *field = field_of(a, op);
    const int number = field_in_bank(a, op);
    zm_machine_op *own = op->inputs[number];
    zm_planned_stage stage = {
        .name = "store_records", .form.operands = {ZM_MEMORY}, .ports = {field->leader}};
    zm_hold(a, own, 0, 0);
    const int bank = op->n_inputs == 2 ? zm_bank_of(a, op->inputs[!number]) : ZM_NO_BANK;
    if (bank > 0)
        stage.form.operands[1] = zm_in_bank(bank);
    for (int k = 0, count = 1; k < op->n_inputs && bank <= 0; k++) {
        if (k == number)
            continue;
        zm_put_in_memory(a, op->inputs[k]);
        stage.form.operands[count] = ZM_MEMORY;
        stage.ports[count++] = op->inputs[k]->memory;
    }
    zm_hold(a, own, 0, 0); // a scalar may have taken the bank on its way to memory
    zm_use_inputs(op);
    stage.run = stages_for(a, op, number)->store[bank > 0 ? bank : 0];
    zm_add_stage(a, stage);
}
