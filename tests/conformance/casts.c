// Every cast, and the 16-bit floats in full.
#include <math.h>

#include "vectors.h"

enum { N_HALVES = 1 << 16 };

static trial *detour_trial(dice *d, zm_dtype from, zm_dtype through, zm_dtype to) {
    trial *t = trial_create();
    const int between = formula_cast(&t->formula, add_vector(t, d, from, 150), through);
    trial_finish(t, formula_cast(&t->formula, between, to));
    return t;
}

static trial *constant_trial(dice *d, zm_dtype from, zm_dtype to) {
    trial *t = trial_create();
    const int constant = formula_constant(&t->formula, from, special_value(from, roll(d, 1000)));
    t->from_text = one_in(d, 2);
    trial_finish(t, formula_cast(&t->formula, constant, to));
    return t;
}

void check_casts(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_DTYPE(from) {
        FOR_EACH_DTYPE(to) {
            sweep_and_free(sum, cast_trial(from, to), quick ? 5 : 1);
            FOR_EACH_DTYPE(through) {
                if (quick && !one_in(&d, 8))
                    continue;
                check_and_free(sum, detour_trial(&d, from, through, to));
                check_and_free(sum, constant_trial(&d, from, to));
            }
        }
    }
}

/// Adds an input that holds every 16-bit pattern, in an order set by the odd `step`.
static int add_all_halves(trial *t, zm_dtype dtype, int step) {
    const int vector = trial_vector(t, dtype, N_HALVES);
    uint16_t *bits = trial_element(t, vector, 0);
    for (int i = 0; i < N_HALVES; i++)
        bits[i] = (uint16_t)(i * step);
    return vector;
}

/// Casts to a 16-bit float from each point midway between two of them, and from its neighbours.
static trial *tie_trial(zm_dtype from, zm_dtype half) {
    trial *t = trial_create();
    const int vector = trial_vector(t, from, 3L * N_HALVES);
    for (int i = 0; i < N_HALVES; i++) {
        const double value = load_cell(&(uint16_t){(uint16_t)i}, half).low;
        const double gap = isfinite(value) ? (double)spacing_at(value, half) : 0;
        const double tie = value + copysign(gap / 2, value);
        const double nudge = isfinite(value) ? (double)spacing_at(tie, from) : 0;
        for (int side = -1; side <= 1; side++)
            store_cell(trial_element(t, vector, 3L * i + side + 1), real_cell(tie + side * nudge),
                       from);
    }
    trial_finish(t, formula_cast(&t->formula, vector, half));
    return t;
}

static void check_half(tally *sum, zm_dtype half, bool quick) {
    FOR_EACH_DTYPE(other) {
        if (quick && !is_real(other))
            continue;
        trial *t = trial_create();
        trial_finish(t, formula_cast(&t->formula, add_all_halves(t, half, 1), other));
        check_and_free(sum, t);
        if (is_real(other) && !is_half(other))
            check_and_free(sum, tie_trial(other, half));
    }
    FOR_EACH_OP(op) {
        if (quick && op != ZM_OP_FMA)
            continue;
        trial *t = trial_create();
        int operands[MAX_OPERANDS] = {0};
        for (int i = 0; i < op_rows[op].arity; i++)
            operands[i] = add_all_halves(t, half, 1 + 6002 * i);
        trial_finish(t, formula_map(&t->formula, op, operands));
        check_and_free(sum, t);
    }
}

void check_halves(tally *sum, bool quick) {
    FOR_EACH_DTYPE(dtype) {
        if (is_half(dtype))
            check_half(sum, dtype, quick);
    }
}
