// Chooses the stages and steps for each instruction of a program.
#include "core/error.h"
#include "plan/program/banks.h"
#include "plan/program/records.h"
#include "plan/program/rotations.h"
#include "plan/program/small_lanes.h"
#include "plan/program/variants.h"

/// Adds the stage that computes `op`, after those that bring its inputs to where its form wants
/// them.
static void emit_stage(zm_assembler *a, zm_machine_op *op, zm_machine_op *const *inputs,
                       zm_planned_stage stage) {
    const uint8_t *locations = stage.form.operands;
    zm_bank_set taken = 0;
    for (int k = 0; k < op->n_inputs; k++) {
        if (locations[k] == ZM_MEMORY)
            zm_put_in_memory(a, inputs[k]);
        if (locations[k] >= ZM_BANK)
            taken |= 1U << (locations[k] - ZM_BANK);
        else
            stage.ports[k] = locations[k] == ZM_MEMORY ? inputs[k]->memory : inputs[k]->scalar;
    }
    const int bank = stage.form.result - ZM_BANK;
    taken |= 1U << bank;
    for (int k = 0; k < op->n_inputs; k++)
        if (locations[k] >= ZM_BANK)
            zm_hold(a, inputs[k], locations[k] - ZM_BANK, taken);
    zm_use_inputs(op);
    if (stage.form.loses_banks) {
        zm_vacate_others(a);
        zm_spill(a, bank);
    } else {
        zm_vacate(a, bank, taken);
    }
    zm_add_stage(a, stage);
    a->held[bank] = op;
}

static void emit_op(zm_assembler *a, zm_machine_op *op) {
    zm_open_chain(a, op->lanes);
    const zm_choice c = zm_choose_variant(a);
    emit_stage(a, op, c.inputs,
               (zm_planned_stage){.run = c.variant->run,
                                  .name = zm_codes[op->code].name,
                                  .form = c.variant->form});
}

static void emit_convert(zm_assembler *a, zm_machine_op *op) {
    zm_put_in_memory(a, op->inputs[0]);
    zm_open_chain(a, op->dtype);
    const int bank = zm_cheapest_bank(a);
    emit_stage(a, op, op->inputs,
               (zm_planned_stage){.run = a->transfers->convert[op->lanes][bank],
                                  .name = "convert",
                                  .form = {.result = zm_in_bank(bank), .operands = {ZM_MEMORY}}});
}

static void emit_converting_op(zm_assembler *a, zm_machine_op *op) {
    zm_open_chain(a, op->dtype);
    const zm_converting_ops *ops = &a->transfers->converting[op->converts];
    zm_planned_stage stage = {.run = op->reversed ? ops->subtract_from : ops->subtract,
                              .name =
                                  op->reversed ? "subtract_from_converted" : "subtract_converted",
                              .form = {.result = ZM_BANK, .operands = {ZM_BANK, ZM_MEMORY}}};
    if (op->code != ZM_CODE_SUBTRACT) {
        stage.run = op->code == ZM_CODE_ADD ? ops->add : ops->multiply;
        stage.name = op->code == ZM_CODE_ADD ? "add_converted" : "multiply_converted";
    }
    emit_stage(a, op, op->inputs, stage);
}

/// Where an op that computes into memory puts its value: where the next op stores it, if that is
/// all it is for, or else in a slot.
static int32_t destination(zm_assembler *a, const zm_machine_op *op) {
    const zm_machine_op *next = op->next;
    if (op->uses > 1 || next->kind != ZM_DO_STORE || next->inputs[0] != op || zm_is_field(a, next))
        return zm_take_slot(a, op);
    // A user's function cannot make streaming stores.
    const int32_t port = next->instruction->port;
    return op->kind == ZM_DO_CALL && a->tiling->traversals[port].streams ? zm_take_slot(a, op)
                                                                         : port;
}

static void emit_narrow(zm_assembler *a, zm_machine_op *op) {
    zm_hold(a, op->inputs[0], 0, 0);
    zm_use_inputs(op);
    op->memory = destination(a, op);
    zm_store_bank(a, a->transfers->narrow[op->dtype], "narrow", 0, op->memory);
}

static zm_status emit_call(zm_assembler *a, zm_machine_op *op) {
    int32_t *ports = ZM_NEW(a->arena, int32_t, op->n_inputs);
    if (!ports)
        return zm_out_of_memory();
    for (int k = 0; k < op->n_inputs; k++) {
        zm_close_long_chain(a);
        zm_put_in_memory(a, op->inputs[k]);
        ports[k] = op->inputs[k]->memory;
    }
    zm_close_chain(a);
    a->out->runs_once = true;
    zm_use_inputs(op);
    op->memory = destination(a, op);
    zm_add_step(
        a, (zm_step){.kind = ZM_STEP_CALL, .call = {op->instruction->call, ports, op->memory}});
    return ZM_OK;
}

static void emit_store(zm_assembler *a, const zm_machine_op *op) {
    const int32_t port = op->instruction->port;
    zm_machine_op *value = op->inputs[0];
    const bool is_narrow = zm_value_size(value) < a->lane_size;
    if (value->memory != port && is_narrow) {
        zm_add_step(a, (zm_step){.kind = ZM_STEP_COPY,
                                 .copy = {value->memory, port, zm_value_size(value)}});
    } else if (value->memory != port) {
        const int bank = zm_hold_anywhere(a, value);
        zm_store_bank(a, a->transfers->store[bank], "store", bank, port);
    }
    zm_use_inputs(op);
    if (value->memory == ZM_NO_PORT && !a->tiling->traversals[port].streams)
        value->memory = port;
}

static void emit_reduce(zm_assembler *a, const zm_machine_op *op) {
    const zm_method *method = &a->tiling->methods[op->instruction->reduction];
    zm_stage_fn run = method->loops->store_row;
    if (method->strategy == ZM_SHORT_COLUMNS_IN_CHAIN)
        run = method->loops->store_short_columns;
    else if (method->strategy == ZM_COLUMNS_IN_CHAIN)
        run = method->loops->store_columns;
    a->out->runs_once |= method->strategy == ZM_COLUMNS_IN_CHAIN;
    zm_hold(a, op->inputs[0], 0, ~0U);
    zm_use_inputs(op);
    zm_vacate_others(a);
    zm_store_bank(a, run, "reduce", 0, a->pass->reductions[op->instruction->reduction].source);
}

static zm_status emit(zm_assembler *a, zm_machine_op *op) {
    const zm_instruction *instruction = op->instruction;
    switch (op->kind) {
    case ZM_DO_LOAD:
        if (zm_is_field(a, op))
            zm_load_records(a, op);
        else
            op->memory = instruction->port;
        break;
    case ZM_DO_SPLAT: op->scalar = instruction->port; break;
    case ZM_DO_CONSTANT:
        op->scalar =
            zm_add_fixed_port(a, (zm_fixed_port){&instruction->constant, op->dtype, false});
        break;
    case ZM_DO_OP:
        if (op->partner)
            zm_emit_rotation(a, op);
        else if (op->memory == ZM_NO_PORT) // or else it is a partner
            (op->converts ? emit_converting_op : emit_op)(a, op);
        break;
    case ZM_DO_CONVERT: emit_convert(a, op); break;
    case ZM_DO_NARROW: emit_narrow(a, op); break;
    case ZM_DO_CALL: return emit_call(a, op);
    case ZM_DO_STORE: (zm_is_field(a, op) ? zm_store_records : emit_store)(a, op); break;
    case ZM_DO_REDUCE: emit_reduce(a, op); break;
    }
    return ZM_OK;
}

static bool is_output(const zm_pass *pass, int32_t port) {
    return port < pass->n_ports && pass->operands[port].role == ZM_ROLE_OUTPUT;
}

/// Notes the inputs that `op` reads as hazards to the output at `port`, which is stored no later.
static void note_hazards(const zm_assembler *a, int32_t port, const zm_machine_op *op) {
    const zm_field *field = &a->tiling->traversals[port].field;
    const int32_t written = field->count ? field->leader : port;
    for (int k = 0; k < op->n_inputs; k++) {
        const zm_machine_op *input = op->inputs[k];
        if (input->kind != ZM_DO_LOAD && input->kind != ZM_DO_SPLAT)
            continue;
        const zm_operand *read = &a->pass->operands[input->instruction->port];
        if (zm_may_overwrite(&a->pass->operands[port], read)) {
            a->out->hazards[written] |= (uint64_t)1 << read->access->tensor;
            a->out->has_hazards = true;
        }
    }
}

zm_status zm_assemble_steps(zm_steps *out, const zm_program *program, const zm_pass *pass,
                            const zm_tiling *tiling, const zm_target *target, zm_arena *arena) {
    zm_assembler a = {.out = out,
                      .pass = pass,
                      .tiling = tiling,
                      .target = target,
                      .arena = arena,
                      .lane_size = sizeof(uint32_t)};
    zm_program in_lanes = *program;
    ZM_TRY(zm_choose_small_lanes(&in_lanes, &a.lane_size, pass, zm_line_length(tiling),
                                 target->backend, arena));
    zm_machine_op *ops = NULL;
    ZM_TRY(zm_order_program(&ops, &in_lanes, target->backend, arena));
    zm_join_field_stores(&a, &ops);
    ZM_TRY(zm_assembler_start(&a, &in_lanes));
    out->block = zm_block_of(target->backend, a.lane_size);
    int32_t stored[ZM_MAX_STORES];
    int n_stored = 0;
    for (zm_machine_op *op = ops; op; op = op->next) {
        a.op = op;
        zm_close_long_chain(&a);
        for (int k = 0; k < n_stored; k++)
            note_hazards(&a, stored[k], op);
        ZM_TRY(emit(&a, op));
        // A user's function is promised an output apart from its inputs.
        if (op->kind == ZM_DO_CALL && is_output(pass, op->memory))
            note_hazards(&a, op->memory, op);
        for (const zm_machine_op *store = op; store && store->kind == ZM_DO_STORE;
             store = store->stores)
            if (is_output(pass, store->instruction->port))
                stored[n_stored++] = store->instruction->port;
        zm_release_inputs(&a, op);
    }
    zm_close_chain(&a);
    return ZM_OK;
}
