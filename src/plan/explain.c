// Prints a schedule for people to read.
#include <inttypes.h>

#include "core/c_locale.h"
#include "core/error.h"
#include "plan/schedule.h"

static void print_buffer(FILE *out, const zm_schedule *schedule, const zm_buffer *buffer) {
    const zm_kernel *kernel = schedule->kernel;
    switch (buffer->role) {
    case ZM_ROLE_INPUT: fputs(kernel->inputs[buffer->number].name, out); break;
    case ZM_ROLE_OUTPUT: fprintf(out, "output%d", buffer->number); break;
    case ZM_ROLE_COUNTER:
        fprintf(out, "iteridx%d", kernel->nodes[buffer->number].index.axis);
        break;
    default: fprintf(out, "%%%d", buffer->number); break;
    }
}

static void print_constant(FILE *out, const zm_fixture *fixture) {
    locale_t caller = zm_c_locale_enter();
    switch (fixture->dtype) {
    case ZM_F32: fprintf(out, "%g", (double)fixture->constant->f32); break;
    case ZM_F64: fprintf(out, "%g", fixture->constant->f64); break;
    case ZM_I32: fprintf(out, "%" PRId32, fixture->constant->i32); break;
    case ZM_U32: fprintf(out, "%" PRIu32, fixture->constant->u32); break;
    case ZM_I64: fprintf(out, "%" PRId64, fixture->constant->i64); break;
    default: fprintf(out, "%" PRIu64, fixture->constant->u64); break;
    }
    zm_c_locale_leave(caller);
}

static void print_port(FILE *out, const zm_schedule *schedule, const zm_pass *pass, int32_t port) {
    const int32_t fixture = port - pass->n_operands;
    if (fixture >= 0 && pass->fixtures[fixture].constant)
        print_constant(out, &pass->fixtures[fixture]);
    else if (fixture >= 0)
        fprintf(out, "slot%d", fixture);
    else if (pass->operands[port].buffer)
        print_buffer(out, schedule, pass->operands[port].buffer);
    else
        fprintf(out, pass->operands[port].writes ? "line%d" : "offsets%d", port);
}

static void print_chain(FILE *out, const zm_schedule *schedule, const zm_pass *pass,
                        const zm_step *step) {
    const bool wide = step->chain.transfers == schedule->backend->wide.transfers;
    fprintf(out, "  chain of %d-bit lanes:\n", wide ? 64 : 32);
    for (int s = 0; step->chain.stages[s].run; s++) {
        const zm_note *note = &step->chain.notes[s];
        fprintf(out, "    %s(", note->name);
        for (int k = 0; k < ZM_STAGE_OPERANDS && zm_form_source(note->form, k); k++) {
            fputs(k ? ", " : "", out);
            if (zm_form_source(note->form, k) == ZM_REGISTERS)
                fputs("_", out);
            else
                print_port(out, schedule, pass, step->chain.stages[s].ports[k]);
        }
        fputs(")\n", out);
    }
}

static void print_step(FILE *out, const zm_schedule *schedule, const zm_pass *pass,
                       const zm_step *step) {
    if (step->kind == ZM_STEP_CHAIN) {
        print_chain(out, schedule, pass, step);
        return;
    }
    const bool calls = step->kind == ZM_STEP_CALL;
    fputs("  ", out);
    print_port(out, schedule, pass, calls ? step->call.output : step->copy.to);
    fprintf(out, " = %s(", calls ? step->call.node->call.name : "copy");
    for (int k = 0; k < (calls ? step->call.node->n_operands : 1); k++) {
        fputs(k ? ", " : "", out);
        print_port(out, schedule, pass, calls ? step->call.inputs[k] : step->copy.from);
    }
    fputs(")\n", out);
}

static void print_loops(FILE *out, const zm_pass *pass) {
    for (int d = pass->n_dims - 1; d >= 0; d--)
        fprintf(out, "%" PRId64 "%s%s", pass->dims[d].extent,
                pass->dims[d].reduced ? " reduced" : "", d ? " x " : ", in tiles of ");
    for (int d = pass->n_tile_dims - 1; d >= 0; d--)
        fprintf(out, "%" PRId64 "%s", pass->dims[d].tile, d ? " x " : "\n");
}

static void print_pass(FILE *out, const zm_schedule *schedule, const zm_pass *pass) {
    fprintf(out, "pass %d over ", (int)(pass - schedule->passes) + 1);
    print_loops(out, pass);
    for (int k = 0; k < pass->n_operands; k++) {
        const zm_operand *operand = &pass->operands[k];
        if (operand->access == ZM_ACCESS_PACKED || operand->streams) {
            fputs("  ", out);
            print_port(out, schedule, pass, k);
            fputs(operand->streams ? " is streamed\n" : " is packed in scratch\n", out);
        }
    }
    for (int k = 0; k < pass->n_steps; k++)
        print_step(out, schedule, pass, &pass->steps[k]);
    for (int k = 0; k < pass->n_folds; k++) {
        fputs("  ", out);
        print_buffer(out, schedule, pass->folds[k].result.buffer);
        fprintf(out, " = %s(", zm_reducer_name(pass->folds[k].node->reduce.reducer));
        print_port(out, schedule, pass, pass->folds[k].source);
        fputs(")\n", out);
    }
}

zm_status zm_schedule_explain(const zm_schedule *schedule, FILE *stream) {
    fprintf(stream, "back end: %s\nshape: %s\nthreads: %d\n", zm_isa_name(schedule->kernel->isa),
            zm_format_shape(schedule->space.rank, schedule->space.extents).text,
            (int)zm_most(schedule->n_workers, 1));
    for (int r = 0; r < schedule->n_rounds; r++) {
        const zm_round *round = &schedule->rounds[r];
        const int first = (int)(round->passes - schedule->passes) + 1;
        if (round->kind == ZM_ROUND_SLABS)
            fprintf(stream, "passes %d to %d run together, on %" PRId64 " slabs of rows\n", first,
                    first + round->n_passes - 1, schedule->slabs.count);
        for (int p = 0; p < round->n_passes && round->kind != ZM_ROUND_JOIN; p++)
            print_pass(stream, schedule, &round->passes[p]);
    }
    return ferror(stream) ? zm_fail(ZM_ERROR_IO, "cannot write the explanation") : ZM_OK;
}
