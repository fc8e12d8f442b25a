#include "check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "oracle/evaluate.h"
#include "samples.h"

enum { MAX_PRINTED_FAILURES = 12 };

bool tally_failure(tally *sum, const char *format, ...) {
    if (sum->failures++ >= MAX_PRINTED_FAILURES)
        return false;
    va_list arguments;
    va_start(arguments, format);
    fputs("FAILED: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return true;
}

bool tally_trial_failure(tally *sum, const trial *t, setting how, const char *what) {
    if (!tally_failure(sum, "%s", what))
        return false;
    trial_print(t, stderr);
    setting_print(how, stderr);
    return true;
}

static int64_t output_count(const trial *t, int output) {
    return element_count(t->outputs[output].rank, t->outputs[output].shape);
}

/// Prints a position of an output, and what the inputs hold there.
static void print_position(const trial *t, int output, int64_t position) {
    const extents *shape = &t->shapes.outputs[output];
    walk at = walk_broadcast(shape, shape);
    for (int64_t i = 0; i < position; i++)
        walk_next(&at);
    fprintf(stderr, "  output %d at [", output);
    for (int axis = 0; axis < at.rank; axis++)
        fprintf(stderr, axis == 0 ? "%" PRId64 : ", %" PRId64, at.index[axis]);
    fputc(']', stderr);
    const bool is_elementwise = !shape->follows_reduction && !t->shapes.has_forms;
    for (int i = 0; i < t->formula.n_inputs && is_elementwise; i++) {
        const zm_tensor *input = &t->inputs[i];
        const char *element = input->data;
        for (int axis = 0; axis < input->rank; axis++)
            element += at.index[axis + at.rank - input->rank] % input->shape[axis] *
                       input->strides[axis] * bytes_of(input->dtype);
        fprintf(stderr, ", %c = %s", 'a' + i,
                format_cell(load_cell(element, input->dtype), input->dtype).text);
    }
    fputc('\n', stderr);
}

/// The runs of one trial so far.
typedef struct hearing {
    tally *sum;
    const trial *trial;
    bool brings_bools;
    cell *expected[MAX_FORMULA_OUTPUTS];
    outcome first; ///< which later runs must equal
    setting first_setting;
} hearing;

/// Whether the trial brings bools of its own, whose bytes a plain copy keeps, as in NumPy.
static bool brings_bools(const formula *f) {
    bool found = false;
    for (int i = 0; i < f->n_terms; i++)
        found |= f->terms[i].dtype == ZM_BOOL &&
                 (f->terms[i].kind == TERM_INPUT || f->terms[i].kind == TERM_CALL);
    return found;
}

/// A computed bool must be 0 or 1, so it is read as a byte.
static cell cell_of_bits(const hearing *h, uint64_t bits, zm_dtype dtype) {
    return load_cell(&bits, dtype == ZM_BOOL && !h->brings_bools ? ZM_U8 : dtype);
}

static bool is_right(const hearing *h, const outcome *result, int output, int64_t position) {
    const zm_dtype dtype = h->trial->outputs[output].dtype;
    const uint64_t bits = result->bits[output][position];
    if (h->first.compiled)
        return bits == h->first.bits[output][position];
    return cell_admits(h->expected[output][position], cell_of_bits(h, bits, dtype), dtype);
}

static void report_value(const hearing *h, const outcome *result, setting how, int output,
                         int64_t position) {
    const zm_dtype dtype = h->trial->outputs[output].dtype;
    if (!tally_trial_failure(h->sum, h->trial, how,
                             h->first.compiled ? "two runs differ" : "a wrong value"))
        return;
    print_position(h->trial, output, position);
    fprintf(stderr, "  got %s",
            format_cell(cell_of_bits(h, result->bits[output][position], dtype), dtype).text);
    if (h->expected[output])
        fprintf(stderr, ", right is %s", format_cell(h->expected[output][position], dtype).text);
    fputc('\n', stderr);
    if (h->first.compiled) {
        fprintf(stderr, "  but %s from",
                format_cell(cell_of_bits(h, h->first.bits[output][position], dtype), dtype).text);
        setting_print(h->first_setting, stderr);
    }
}

static bool judge_values(const hearing *h, const outcome *result, setting how) {
    if (!h->first.compiled && h->sum->without_oracle)
        return true;
    for (int output = 0; output < h->trial->formula.n_outputs; output++) {
        const int64_t count = output_count(h->trial, output);
        for (int64_t i = 0; i < count; i++) {
            if (is_right(h, result, output, i))
                continue;
            report_value(h, result, how, output, i);
            return false;
        }
    }
    return true;
}

/// What is wrong with a run's status, or NULL.
static const char *judge_status(const trial *t, const outcome *result) {
    if (result->fault)
        return result->fault;
    if (t->verdict == VERDICT_VALID)
        return result->status == ZM_OK ? NULL : zm_last_error();
    if (result->status == ZM_OK)
        return "accepted, but must be refused";
    if (t->verdict == VERDICT_BAD_DTYPE && (result->compiled || result->status != ZM_ERROR_DTYPE))
        return "refused, but not as a type error when compiling";
    return NULL;
}

static bool hear_run(hearing *h, setting how) {
    outcome result = trial_run(h->trial, how);
    h->sum->runs++;
    const char *complaint = judge_status(h->trial, &result);
    if (complaint)
        tally_trial_failure(h->sum, h->trial, how, complaint);
    const bool has_values = !complaint && result.status == ZM_OK;
    const bool right = has_values ? judge_values(h, &result, how) : !complaint;
    if (has_values && !h->first.compiled) {
        h->first = result;
        h->first_setting = how;
    } else {
        outcome_free(&result);
    }
    return right;
}

static void add_up_output(const hearing *h, int output) {
    tally *sum = h->sum;
    const int64_t count = output_count(h->trial, output);
    for (int64_t i = 0; h->first.compiled && i < count; i++)
        sum->digest = scramble_bits(sum->digest + 1) ^ h->first.bits[output][i];
    for (int64_t i = 0; h->expected[output] && i < count; i++) {
        const cell expected = h->expected[output][i];
        if (is_exact(expected, h->trial->outputs[output].dtype))
            sum->exact++;
        else
            ++*(is_unknown(expected) ? &sum->unknown : &sum->ranged);
    }
}

bool check_trial(tally *sum, const trial *t, const setting *settings, int n_settings) {
    if (t->verdict == VERDICT_OPEN)
        return true;
    hearing h = {.sum = sum, .trial = t, .brings_bools = brings_bools(&t->formula)};
    sum->trials++;
    sum->refusals += t->verdict != VERDICT_VALID;
    if (t->verdict == VERDICT_VALID && !sum->without_oracle)
        evaluate_formula(h.expected, &t->formula, &t->shapes, t->inputs, t->fast_math);
    bool right = true;
    for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END && right; isa++) {
        if (!zm_isa_available(isa))
            continue;
        if (h.first_setting.isa == ZM_ISA_PORTABLE && trial_uses_math(t))
            outcome_free(&h.first);
        for (int i = 0; i < n_settings && right; i++) {
            setting how = settings[i];
            how.isa = isa;
            right = hear_run(&h, how);
        }
    }
    for (int output = 0; output < t->formula.n_outputs; output++) {
        if (right)
            add_up_output(&h, output);
        free(h.expected[output]);
    }
    outcome_free(&h.first);
    return right;
}

bool check_trial_once(tally *sum, const trial *t) {
    return check_trial(sum, t, &(setting){.threads = 1}, 1);
}

void tally_print(const tally *sum, const char *name, FILE *stream) {
    fprintf(stream,
            "%-12s %6" PRId64 " trials (%" PRId64 " refused), %" PRId64 " runs; elements: %" PRId64
            " exact, %" PRId64 " in a range, %" PRId64 " left to the back ends; %" PRId64
            " failures\n",
            name, sum->trials, sum->refusals, sum->runs, sum->exact, sum->ranged, sum->unknown,
            sum->failures);
}
