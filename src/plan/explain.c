// Prints a schedule for people to read.
#include <inttypes.h>

#include "core/c_locale.h"
#include "core/error.h"
#include "core/system.h"
#include "plan/schedule.h"

static void print_operand(FILE *out, const zm_kernel *kernel, const zm_pass *pass, int k) {
    const zm_operand *operand = &pass->operands[k];
    const zm_access *access = operand->access;
    switch (operand->role) {
    case ZM_ROLE_INPUT: fputs(kernel->inputs[access->tensor].name, out); break;
    case ZM_ROLE_OUTPUT: fprintf(out, "output%d", access->tensor - kernel->n_inputs); break;
    case ZM_ROLE_COUNTER: fprintf(out, "counter%d", k); break;
    case ZM_ROLE_TABLE: fprintf(out, "offsets%d", k); break;
    case ZM_ROLE_LINE: fprintf(out, "line%d", k); break;
    default: fprintf(out, "%%%" PRId32, operand->node); break;
    }
    if (access->offset)
        fprintf(out, "[%+" PRId64 "]", access->offset);
}

static void print_constant(FILE *out, const zm_fixed_port *port) {
    locale_t caller = zm_c_locale_enter();
    switch (port->dtype) {
    case ZM_F32: fprintf(out, "%g", (double)port->constant->f32); break;
    case ZM_F64: fprintf(out, "%g", port->constant->f64); break;
    case ZM_I8:
    case ZM_I16:
    case ZM_I32: fprintf(out, "%" PRId32, port->constant->i32); break;
    case ZM_U32: fprintf(out, "%" PRIu32, port->constant->u32); break;
    case ZM_I64: fprintf(out, "%" PRId64, port->constant->i64); break;
    default: fprintf(out, "%" PRIu64, port->constant->u64); break;
    }
    zm_c_locale_leave(caller);
}

static void print_port(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan,
                       int32_t port) {
    const int32_t fixed = port - plan->pass.n_ports;
    if (fixed < 0)
        print_operand(out, schedule->kernel, &plan->pass, port);
    else if (plan->steps.fixed_ports[fixed].constant)
        print_constant(out, &plan->steps.fixed_ports[fixed]);
    else
        fprintf(out, "slot%d", fixed);
}

/// The first bank is `_`, and a result goes there unless another is named.
static void print_stage(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan,
                        const zm_planned_stage *stage) {
    static const char *const banks[ZM_MAX_BANKS] = {"_", "_1", "_2"};
    const zm_form form = stage->form;
    fputs("    ", out);
    if (form.result > ZM_BANK)
        fprintf(out, "%s = ", banks[form.result - ZM_BANK]);
    fprintf(out, "%s(", stage->name);
    for (int k = 0; k < ZM_STAGE_OPERANDS && form.operands[k]; k++) {
        fputs(k ? ", " : "", out);
        if (zm_has_port(form, k))
            print_port(out, schedule, plan, stage->ports[k]);
        else
            fputs(banks[form.operands[k] - ZM_BANK], out);
    }
    fputs(")\n", out);
}

static void print_chain(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan,
                        const zm_step *step) {
    fprintf(out, "  chain of %d-bit lanes:\n", step->chain.transfers->lane_bits);
    for (size_t s = step->chain.first; plan->steps.stages[s].run; s++)
        print_stage(out, schedule, plan, &plan->steps.stages[s]);
}

static void print_step(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan,
                       const zm_step *step) {
    if (step->kind == ZM_STEP_CHAIN) {
        print_chain(out, schedule, plan, step);
        return;
    }
    const bool calls = step->kind == ZM_STEP_CALL;
    fputs("  ", out);
    print_port(out, schedule, plan, calls ? step->call.output : step->copy.to);
    fprintf(out, " = %s(", calls ? step->call.node->call.name : "copy");
    for (int k = 0; k < (calls ? step->call.node->n_operands : 1); k++) {
        fputs(k ? ", " : "", out);
        print_port(out, schedule, plan, calls ? step->call.inputs[k] : step->copy.from);
    }
    fputs(")\n", out);
}

static void print_loops(FILE *out, const zm_tiling *tiling) {
    for (int d = tiling->n_dims - 1; d >= 0; d--)
        fprintf(out, "%" PRId64 "%s%s", tiling->dims[d].extent,
                tiling->dims[d].reduced ? " reduced" : "", d ? " x " : ", in tiles of ");
    for (int d = tiling->n_tile_dims - 1; d >= 0; d--)
        fprintf(out, "%" PRId64 "%s", tiling->dims[d].tile, d ? " x " : "\n");
}

static void print_reduction(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan,
                            int k) {
    static const char *const strategies[] = {
        [ZM_ROW_BY_ROW] = "row by row",
        [ZM_ROWS_AT_ONCE] = "rows at once",
        [ZM_ROWS_IN_CHAIN] = "rows in the chain",
        [ZM_COLUMNS] = "columns",
        [ZM_COLUMNS_AT_ONCE] = "columns at once",
        [ZM_COLUMNS_IN_CHAIN] = "columns in the chain",
        [ZM_SHORT_ROWS] = "short rows",
        [ZM_SHORT_COLUMNS] = "short columns",
        [ZM_SHORT_COLUMNS_IN_CHAIN] = "short columns in the chain",
        [ZM_REGROUPED] = "regrouped",
    };
    const zm_reduction *reduction = &plan->pass.reductions[k];
    fputs("  ", out);
    print_operand(out, schedule->kernel, &plan->pass, reduction->result);
    fprintf(out, " = %s(", zm_reducer_name(reduction->node->reduce.reducer));
    print_port(out, schedule, plan, reduction->source);
    fprintf(out, "), %s\n",
            plan->loop.run && plan->loop.reduces ? "in the loop"
                                                 : strategies[plan->tiling.methods[k].strategy]);
}

static void print_gather(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan, int k) {
    fputs("  ", out);
    print_port(out, schedule, plan, k);
    fputs(" is gathered by ", out);
    print_port(out, schedule, plan, plan->pass.operands[k].indices);
    fputs(plan->tiling.traversals[k].mode == ZM_MODE_PACKED ? " into scratch\n"
                                                            : ", a row at a time, in place\n",
          out);
}

static void print_pass(FILE *out, const zm_schedule *schedule, const zm_pass_plan *plan) {
    fprintf(out, "pass %d over ", (int)(plan - schedule->passes) + 1);
    print_loops(out, &plan->tiling);
    if (plan->tiling.overruns_borders)
        fputs("  overruns its rows, into borders that later passes write\n", out);
    if (plan->tiling.overruns_inputs && !plan->tiling.by_lines)
        fputs("  overruns its rows as it reads\n", out);
    if (plan->tiling.n_slabs > 1)
        fprintf(out, "  on each of %" PRId64 " slabs of rows\n", plan->tiling.n_slabs);
    for (int k = 0; plan->inner && k < plan->pass.n_reads; k++)
        if (plan->inner[k])
            fprintf(out, "  pass %d computes %%%" PRId32 " for each tile\n",
                    (int)(plan->inner[k] - schedule->passes) + 1, plan->pass.operands[k].node);
    for (int k = 0; k < plan->pass.n_ports; k++) {
        const zm_traversal *traversal = &plan->tiling.traversals[k];
        if (plan->pass.operands[k].gather) {
            print_gather(out, schedule, plan, k);
        } else if (traversal->mode == ZM_MODE_PACKED || traversal->streams) {
            fputs("  ", out);
            print_port(out, schedule, plan, k);
            fputs(traversal->streams ? " is streamed\n" : " is packed in scratch\n", out);
        }
    }
    if (plan->loop.verdict != ZM_LOOP_NONE_GIVEN)
        fprintf(out, "  runs through %s\n", zm_verdict_text(plan->loop.verdict));
    for (int k = 0; k < plan->steps.count; k++)
        print_step(out, schedule, plan, &plan->steps.steps[k]);
    for (int k = 0; k < plan->pass.n_reductions; k++)
        print_reduction(out, schedule, plan, k);
}

static void print_sweep(FILE *out, const zm_schedule *schedule, const zm_round *round) {
    const zm_sweep_plan *plan = round->sweep;
    const zm_array_form *form = plan->sweep->node->form;
    const char *noun = form->kind == ZM_FORM_SCAN     ? "scan"
                       : form->kind == ZM_FORM_GROUPS ? "group"
                                                      : "filter";
    const int first = (int)(round->passes - schedule->passes) + 1;
    fprintf(out,
            "passes %d to %d run together, on %" PRId64 " slabs, with a %s of %%%" PRId32
            " after pass %d%s\n",
            first, first + round->n_passes - 1, plan->slabs->count, noun,
            plan->sweep->feeds[ZM_FEED_VALUES], first + plan->slabs->swept->n_feeders - 1,
            plan->tallies ? "; a first round finds where each thread starts" : "");
    for (int p = 0; p < plan->slabs->swept->n_feeders; p++)
        if (zm_is_skipped(plan->slabs->swept, p))
            fprintf(out, "pass %d is skipped, as the group reads those tensors in place\n",
                    first + p);
}

static zm_status write_schedule(FILE *stream, const void *content, int index) {
    (void)index;
    const zm_schedule *schedule = content;
    fprintf(stream, "back end: %s\nthreads: %d\n", zm_isa_name(schedule->kernel->isa),
            (int)zm_max64(schedule->n_workers, 1));
    for (int r = 0; r < schedule->n_rounds; r++) {
        const zm_round *round = &schedule->rounds[r];
        const int first = (int)(round->passes - schedule->passes) + 1;
        if (round->kind == ZM_ROUND_TALLY || round->kind == ZM_ROUND_FINISH)
            continue;
        if (round->kind == ZM_ROUND_SWEEP)
            print_sweep(stream, schedule, round);
        if (round->kind == ZM_ROUND_SLABS)
            fprintf(stream, "passes %d to %d run together, on %" PRId64 " slabs of rows\n", first,
                    first + round->n_passes - 1, round->passes->pass.slabs->count);
        for (int p = 0; p < round->n_passes && round->kind != ZM_ROUND_JOIN; p++)
            print_pass(stream, schedule, &round->passes[p]);
    }
    for (int p = schedule->partition.n_passes; p < schedule->n_passes; p++)
        print_pass(stream, schedule, &schedule->passes[p]);
    return ZM_OK;
}

zm_status zm_schedule_explain(const zm_schedule *schedule, FILE *stream) {
    return zm_write_to_stream(stream, write_schedule, schedule);
}
