// Every row of ops.def, on every dtype and with its operands in every form.
#include <math.h>

#include "vectors.h"

enum { SHORT_LENGTH = 150 };

void check_ops(tally *sum, bool quick) {
    FOR_EACH_OP(op) {
        FOR_EACH_DTYPE(dtype) {
            sweep_and_free(sum, op_trial(op, dtype, false, quick), quick ? 13 : 1);
            if (op_rows[op].is_math && is_real(dtype))
                sweep_and_free(sum, op_trial(op, dtype, true, quick), quick ? 13 : 1);
        }
    }
}

typedef enum operand_form { AS_TENSOR, AS_SCALAR, AS_COMPUTED, OPERAND_FORM_END } operand_form;

static int add_scalar(trial *t, zm_dtype dtype, cell value) {
    const int scalar = trial_vector(t, dtype, -1);
    store_cell(trial_element(t, scalar, 0), value, dtype);
    return scalar;
}

static int add_operand(trial *t, dice *d, zm_dtype dtype, operand_form form) {
    if (form == AS_SCALAR)
        return add_scalar(t, dtype, special_value(dtype, roll(d, one_in(d, 2) ? 1000 : 20)));
    const int vector = add_random_vector(t, d, dtype, SHORT_LENGTH);
    if (form == AS_TENSOR)
        return vector;
    // Less a run-time 0 or 1, which the compiler cannot see through. An integer may wrap.
    const int operands[] = {vector,
                            add_scalar(t, dtype, special_value(dtype, is_real(dtype) ? 0 : 2))};
    return formula_map(&t->formula, dtype == ZM_BOOL ? ZM_OP_BITWISE_XOR : ZM_OP_SUBTRACT,
                       operands);
}

/// What becomes of a result: it is stored, goes on in its lanes, or is widened, which shows any
/// bits that were left above a narrow integer.
typedef enum sequel { THEN_STORED, THEN_USED, THEN_WIDENED, SEQUEL_END } sequel;

static int add_sequel(formula *f, int result, sequel then) {
    const zm_op use = is_real(f->terms[result].dtype) ? ZM_OP_NEGATIVE : ZM_OP_INVERT;
    if (then == THEN_STORED)
        return result;
    return then == THEN_USED ? formula_map(f, use, &result) : formula_cast(f, result, ZM_F64);
}

/// `forms` has a digit for each operand, in base OPERAND_FORM_END.
static trial *form_trial(dice *d, zm_op op, zm_dtype dtype, int forms, sequel then) {
    trial *t = trial_create();
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < op_rows[op].arity; i++, forms /= OPERAND_FORM_END)
        operands[i] = add_operand(t, d, dtype, (operand_form)(forms % OPERAND_FORM_END));
    trial_vector(t, ZM_BOOL, SHORT_LENGTH); // unread: the result is a vector even of scalars alone
    t->fast_math = op_rows[op].is_math && one_in(d, 2);
    trial_finish(t, add_sequel(&t->formula, formula_map(&t->formula, op, operands), then));
    return t;
}

void check_operand_forms(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_OP(op) {
        const int n_forms = (int)lround(pow(OPERAND_FORM_END, op_rows[op].arity));
        FOR_EACH_DTYPE(dtype) {
            for (int i = 0; i < n_forms * SEQUEL_END; i++)
                if (!quick || one_in(&d, 8))
                    sweep_and_free(sum,
                                   form_trial(&d, op, dtype, i % n_forms, (sequel)(i / n_forms)),
                                   MAX_SWEPT_LENGTH / 2);
        }
    }
}

static int add_any_operand(trial *t, dice *d, zm_dtype dtype) {
    if (one_in(d, 4))
        return formula_constant(&t->formula, dtype, special_value(dtype, roll(d, 20)));
    return add_operand(t, d, dtype, (operand_form)roll(d, OPERAND_FORM_END));
}

static trial *pair_trial(dice *d, zm_op outer, zm_op inner, zm_dtype dtype) {
    trial *t = trial_create();
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < op_rows[inner].arity; i++)
        operands[i] = add_any_operand(t, d, dtype);
    const int result = formula_map(&t->formula, inner, operands);
    const bool is_condition = outer == ZM_OP_SELECT && op_rows[inner].rule == TYPING_COMPARE;
    const int position = is_condition ? 0 : roll(d, op_rows[outer].arity);
    for (int i = 0; i < op_rows[outer].arity; i++)
        operands[i] = i == position ? result : add_any_operand(t, d, dtype);
    trial_vector(t, ZM_BOOL, SHORT_LENGTH);
    t->fast_math = one_in(d, 8);
    const int last = formula_map(&t->formula, outer, operands);
    trial_finish(t, add_sequel(&t->formula, last, (sequel)roll(d, SEQUEL_END)));
    return t;
}

/// Pairs of the commonest ops are the likely ones to be fused, and so get the most trials.
static int trials_of_pair(zm_op outer, zm_op inner) {
    static const bool is_common[ZM_OP_END] = {
        [ZM_OP_ADD] = true, [ZM_OP_SUBTRACT] = true, [ZM_OP_MULTIPLY] = true,
        [ZM_OP_FMA] = true, [ZM_OP_MINIMUM] = true,  [ZM_OP_MAXIMUM] = true};
    if (outer == ZM_OP_SELECT && op_rows[inner].rule == TYPING_COMPARE)
        return 600;
    if (is_common[outer] && is_common[inner])
        return 200;
    return op_rows[outer].is_math || op_rows[inner].is_math ? 1 : 3;
}

void check_pairs(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_OP(outer) {
        FOR_EACH_OP(inner) {
            for (int left = trials_of_pair(outer, inner); left > 0; left--) {
                const zm_dtype any = roll_dtype(&d), dtypes[] = {ZM_F32, ZM_F64, any, any};
                if (!quick || one_in(&d, 12))
                    check_and_free(sum, pair_trial(&d, outer, inner, ROLL_AMONG(&d, dtypes)));
            }
        }
    }
}

/// An op on vectors but for one operand, which the trial already has.
static trial *finish_beside(trial *t, dice *d, zm_op op, zm_dtype dtype, int position, int given) {
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < op_rows[op].arity; i++)
        operands[i] =
            i == position
                ? given
                : (op_rows[op].arity == 2 ? add_vector : add_random_vector)(t, d, dtype, 100);
    t->from_text = one_in(d, 2);
    trial_finish(t, formula_map(&t->formula, op, operands));
    return t;
}

void check_scalars(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_OP(op) {
        FOR_EACH_DTYPE(dtype) {
            const int n_special = special_count(dtype);
            for (int i = 0; op_rows[op].arity == 2 && i < 2 * n_special; i++) {
                if (!one_in(&d, quick ? 60 : 6))
                    continue;
                trial *t = trial_create();
                const int scalar = add_scalar(t, dtype, special_value(dtype, i));
                check_and_free(sum, finish_beside(t, &d, op, dtype, i / n_special, scalar));
            }
        }
    }
}

static const int64_t integer_literals[] = {0, 1, -1, 2, 3, 8, 32, 255, 256, -129, 65536, INT64_MIN};
static const double real_literals[] = {0, -0.0, 1, -1, 2, 0.5, 0.1, 1e6, 1e-42, INFINITY, NAN};
enum { N_LITERALS = LENGTH_OF(integer_literals) + LENGTH_OF(real_literals) + 1 };

static int add_literal(formula *f, int index) {
    if (index < LENGTH_OF(integer_literals))
        return formula_integer(f, integer_literals[index]);
    index -= LENGTH_OF(integer_literals);
    return index < LENGTH_OF(real_literals) ? formula_real(f, real_literals[index])
                                            : formula_integer(f, UINT64_MAX);
}

/// An op on literals alone, whose result then meets a tensor and so shows whether it stayed weak.
static trial *folding_trial(dice *d, zm_op op) {
    trial *t = trial_create();
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < op_rows[op].arity; i++)
        operands[i] = add_literal(&t->formula, roll(d, N_LITERALS));
    const int folded = formula_map(&t->formula, op, operands);
    return finish_beside(t, d, ZM_OP_ADD, roll_dtype(d), 1, folded);
}

void check_literals(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_OP(op) {
        const int arity = op_rows[op].arity;
        for (int i = 0; i < (quick ? 2 : 15) * arity * arity; i++)
            check_and_free(sum, folding_trial(&d, op));
        FOR_EACH_DTYPE(dtype) {
            for (int i = 0; arity > 1 && i < arity * N_LITERALS; i++) {
                if (quick && !one_in(&d, 16))
                    continue;
                trial *t = trial_create();
                const int literal = add_literal(&t->formula, i / arity);
                check_and_free(sum, finish_beside(t, &d, op, dtype, i % arity, literal));
            }
        }
    }
}

/// A third operand takes a dtype at random.
static trial *promotion_trial(dice *d, zm_op op, zm_dtype first, zm_dtype second) {
    trial *t = trial_create();
    const zm_dtype dtypes[MAX_OPERANDS] = {second, first, roll_dtype(d)};
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < op_rows[op].arity; i++)
        operands[op_rows[op].arity - 1 - i] = add_random_vector(t, d, dtypes[i], SHORT_LENGTH);
    trial_finish(t, formula_map(&t->formula, op, operands));
    return t;
}

void check_promotions(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_OP(op) {
        FOR_EACH_DTYPE(first) {
            FOR_EACH_DTYPE(second) {
                if (op_rows[op].arity > 1 && (!quick || one_in(&d, 8)))
                    check_and_free(sum, promotion_trial(&d, op, first, second));
            }
        }
    }
}
