#include "vectors.h"

#include <stdlib.h>
#include <string.h>

#include "trial/spell.h"

int add_crossed_vector(trial *t, dice *d, zm_dtype dtype, int n_special, int repeats, int n_listed,
                       int n_random) {
    const int vector = trial_vector(t, dtype, n_listed + n_random);
    for (int i = 0; i < n_listed; i++)
        store_cell(trial_element(t, vector, i), special_value(dtype, i / repeats % n_special),
                   dtype);
    static const flavour flavours[] = {FLAVOUR_SPECIAL, FLAVOUR_SPECIAL,  FLAVOUR_BITS,
                                       FLAVOUR_SMALL,   FLAVOUR_MODERATE, FLAVOUR_POSITIVE,
                                       FLAVOUR_SCALED};
    for (int i = n_listed; i < n_listed + n_random; i++)
        store_sample(d, trial_element(t, vector, i), dtype, ROLL_AMONG(d, flavours));
    return vector;
}

int add_vector(trial *t, dice *d, zm_dtype dtype, int length) {
    const int n_special = special_count(dtype);
    return add_crossed_vector(t, d, dtype, n_special, 1, n_special, length - n_special);
}

int add_random_vector(trial *t, dice *d, zm_dtype dtype, int length) {
    return add_crossed_vector(t, d, dtype, 1, 1, 0, length);
}

trial *op_trial(zm_op op, zm_dtype dtype, bool fast_math, bool quick) {
    trial *t = trial_create();
    dice d = {op * REAL_DTYPE_END + dtype};
    const int arity = op_rows[op].arity;
    // The most special values come first, so a shorter list keeps those.
    const int most = arity == 1 ? special_count(dtype) : (quick ? 60 : 156) / (arity * arity - 2);
    const int n_special = most < special_count(dtype) ? most : special_count(dtype);
    int operands[MAX_OPERANDS] = {0}, n_listed = 1;
    for (int i = 0; i < arity; i++)
        n_listed *= n_special;
    for (int i = 0, repeats = 1; i < arity; i++, repeats *= n_special)
        operands[i] =
            add_crossed_vector(t, &d, dtype, n_special, repeats, n_listed, quick ? 300 : 1500);
    t->fast_math = fast_math;
    t->from_text = dtype % 2 == op % 2;
    trial_finish(t, formula_map(&t->formula, op, operands));
    return t;
}

trial *cast_trial(zm_dtype from, zm_dtype to) {
    trial *t = trial_create();
    dice d = {from * REAL_DTYPE_END + to};
    trial_finish(t, formula_cast(&t->formula, add_vector(t, &d, from, 1000), to));
    return t;
}

trial *reducer_trial(dice *d, zm_reducer reducer, zm_dtype dtype, const int64_t *shape, int axis) {
    trial *t = trial_create();
    const int input = trial_input(t, row_major_tensor(dtype, 2, shape), false, 0);
    const bool wants_units = reducer == ZM_REDUCE_PROD && one_in(d, 2);
    fill_with_samples(d, &t->inputs[0],
                      wants_units ? FLAVOUR_UNITS : (flavour)roll(d, FLAVOUR_END));
    trial_finish(t, formula_reduce(&t->formula, reducer, input, (zm_axes){1, {axis}}));
    return t;
}

void check_and_free(tally *sum, trial *t) {
    check_trial_once(sum, t);
    trial_free(t);
}

/// Runs on `length` elements of each vector, from `start` on.
static zm_status run_piece(const zm_kernel *kernel, const trial *t, int64_t start, int64_t length,
                           void *out) {
    zm_tensor inputs[MAX_FORMULA_INPUTS], output = t->outputs[0];
    for (int i = 0; i < t->formula.n_inputs; i++) {
        inputs[i] = t->inputs[i];
        inputs[i].shape[0] = inputs[i].rank == 1 ? length : 0;
        inputs[i].data = trial_element(t, t->formula.inputs[i], inputs[i].rank == 1 ? start : 0);
    }
    output.shape[0] = length;
    output.data = out;
    return zm_run(kernel, inputs, t->formula.n_inputs, &output, 1);
}

static bool piece_agrees(const zm_kernel *kernel, const trial *t, int64_t start, int64_t length,
                         const uint64_t *whole) {
    enum { ROOM = MAX_SWEPT_LENGTH + 256 };
    const zm_dtype dtype = t->outputs[0].dtype;
    const int64_t size = bytes_of(dtype);
    _Alignas(64) unsigned char room[ROOM * sizeof(uint64_t)];
    memset(room, BUFFER_FILLER, sizeof room);
    unsigned char *out = room + (64 + start % 61) * size;
    bool agrees = run_piece(kernel, t, start, length, out) == ZM_OK;
    for (int64_t i = 0; i < length; i++)
        agrees &= canonical_bits(out + i * size, dtype) == whole[start + i];
    memset(out, BUFFER_FILLER, (size_t)(length * size));
    return agrees && room[0] == BUFFER_FILLER && memcmp(room, room + 1, sizeof room - 1) == 0;
}

static void sweep_lengths(tally *sum, const trial *t, setting how, int step) {
    outcome whole = trial_run(t, how);
    char *text = spell_formula(&t->formula);
    zm_kernel *kernel = NULL;
    dice d = {(uint64_t)sum->runs};
    if (trial_compile(&kernel, t, text, how) != ZM_OK || !whole.bits[0])
        abort(); // check_trial has just done both
    for (int length = 1 + roll(&d, step); length <= MAX_SWEPT_LENGTH; length += step) {
        const int start = roll(&d, (int)t->outputs[0].shape[0] - length);
        sum->runs++;
        if (piece_agrees(kernel, t, start, length, whole.bits[0]))
            continue;
        if (tally_trial_failure(sum, t, how, "a piece differs from the whole, or spills over"))
            fprintf(stderr, "  %d elements from %d on\n", length, start);
        break;
    }
    zm_kernel_free(kernel);
    free(text);
    outcome_free(&whole);
}

void sweep_and_free(tally *sum, trial *t, int step) {
    const bool has_values = check_trial_once(sum, t) && t->verdict == VERDICT_VALID;
    for (zm_isa isa = ZM_ISA_PORTABLE; has_values && isa < (zm_isa)ZM_ISA_END; isa++)
        if (zm_isa_available(isa))
            sweep_lengths(sum, t, (setting){.isa = isa, .threads = 1}, step);
    trial_free(t);
}
