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

static const zm_record_stages *stages_for(const zm_assembler *a, const zm_machine_op *op) {
    const zm_field *field = field_of(a, op);
    return &(*zm_width_of(a->target->backend, op->dtype)->records)[field->last + 1][field->number];
}

void zm_load_field(zm_assembler *a, zm_machine_op *op) {
    zm_open_chain(a, op->dtype);
    const int bank = zm_cheapest_bank(a);
    zm_vacate(a, bank, 1U << bank);
    zm_add_stage(a, (zm_planned_stage){stages_for(a, op)->load[bank],
                                       "load_field",
                                       {.result = zm_in_bank(bank), .operands = {ZM_MEMORY}},
                                       {op->instruction->port}});
    a->held[bank] = op;
}

void zm_store_records(zm_assembler *a, const zm_machine_op *op) {
    const zm_field *field = field_of(a, op);
    zm_planned_stage stage = {
        stages_for(a, op)->store, "store_records", {.operands = {ZM_MEMORY}}, {field->leader}};
    for (int k = 0, count = 1; k < op->n_inputs; k++) {
        if (k == field->number)
            continue;
        zm_put_in_memory(a, op->inputs[k]);
        stage.form.operands[count] = ZM_MEMORY;
        stage.ports[count++] = op->inputs[k]->memory;
    }
    zm_hold(a, op->inputs[field->number], 0, 0);
    for (int k = 0; k < op->n_inputs; k++)
        op->inputs[k]->uses--;
    zm_add_stage(a, stage);
}
