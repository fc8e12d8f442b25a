// Random formulas: terms are added one by one, and taken back where the rules refuse them.
#include <math.h>

#include "drawing.h"

static void blend(void *out, const void *const *inputs, int64_t count, void *context) {
    const float *a = inputs[0], *b = inputs[1];
    for (int64_t i = 0; i < count; i++)
        ((float *)out)[i] = a[i] * *(const float *)context - b[i];
}

static void mingle(void *out, const void *const *inputs, int64_t count, void *context) {
    const uint8_t *a = inputs[0], *c = inputs[2];
    const int64_t *b = inputs[1];
    (void)context;
    for (int64_t i = 0; i < count; i++)
        ((int16_t *)out)[i] = (int16_t)(c[i] ? a[i] * 37L : b[i] % 30011);
}

static void truth_of_bit(void *out, const void *const *inputs, int64_t count, void *context) {
    const int32_t *a = inputs[0];
    (void)context;
    for (int64_t i = 0; i < count; i++)
        ((uint8_t *)out)[i] = a[i] & 4;
}

static void widen(void *out, const void *const *inputs, int64_t count, void *context) {
    const zm_f16 *a = inputs[0];
    (void)context;
    for (int64_t i = 0; i < count; i++)
        ((double *)out)[i] = load_cell(&a[i], ZM_F16).low;
}

static float blend_weight = 0.75f;

#define FUNCTION(function, data, result, ...)                                                      \
    {                                                                                              \
        .name = #function, .n_inputs = LENGTH_OF(((zm_dtype[]){__VA_ARGS__})), .n_overloads = 1,   \
        .context = (data),                                                                         \
        .overloads = &(const zm_overload){                                                         \
            .call = (function), .output = (result), .inputs = (const zm_dtype[]){__VA_ARGS__}},    \
    }

static const zm_function functions[] = {
    FUNCTION(blend, &blend_weight, ZM_F32, ZM_F32, ZM_F32),
    FUNCTION(mingle, NULL, ZM_I16, ZM_U8, ZM_I64, ZM_BOOL),
    FUNCTION(truth_of_bit, NULL, ZM_BOOL, ZM_I32),
    FUNCTION(widen, NULL, ZM_F64, ZM_F16),
};

/// The most terms that one step adds are those of a polynomial, and of fitting its operands.
enum { MAX_DEGREE = 5, MAX_STEP_TERMS = 2 + 3 * MAX_DEGREE, MAX_FITTING_TERMS = 30 };

static bool has_forms(const drawing *w) { return w->trial->shapes.has_forms; }

int draw_literal(drawing *w) {
    static const int integers[] = {0, 1,  1,   2,   2,    3,  4,  5,  7,
                                   8, 31, 100, 255, 1000, -1, -1, -2, -7};
    static const double reals[] = {0.5, 0.5,  2, 1,    -1,   0,     -0.0, 0.1,      0.25,
                                   3,   -1.5, 6, 1e-3, 1e10, 1e-40, NAN,  INFINITY, -INFINITY};
    if (one_in(w->dice, 20))
        return formula_integer(w->formula, special_value(ZM_I64, roll(w->dice, 1000)).integer);
    const bool beside_real = is_real(w->formula->terms[newest_value(w)].dtype);
    if (one_in(w->dice, 5) == beside_real)
        return formula_integer(w->formula, ROLL_AMONG(w->dice, integers));
    return formula_real(w->formula, reals[roll(w->dice, w->is_plain ? 13 : LENGTH_OF(reals))]);
}

int draw_axis(dice *d, int rank) { return roll(d, 2 * rank) - rank; }

static int beside_newest(drawing *w, int value) {
    return has_forms(w) ? fit_beside(w, value, newest_value(w)) : value;
}

/// The oldest value that nothing reads yet, or -1. The newest does not count.
static int loose_end(const drawing *w) {
    bool is_read[MAX_TERMS] = {0};
    for (int i = 0; i < w->formula->n_terms; i++)
        for (int k = 0; k < w->formula->terms[i].n_operands; k++)
            is_read[w->formula->terms[i].operands[k]] = true;
    for (int i = 0; i < w->n_values - 1; i++)
        if (!is_read[w->values[i]])
            return w->values[i];
    return -1;
}

int draw_operand(drawing *w) {
    const int choice = roll(w->dice, 20);
    if (choice < 5)
        return draw_literal(w);
    if (choice == 5) {
        const zm_dtype dtype = roll_dtype(w->dice);
        return formula_constant(w->formula, dtype, special_value(dtype, roll(w->dice, 1000)));
    }
    if (has_forms(w) && (choice == 6 || choice == 7))
        return draw_position(w);
    if (choice == 6) {
        const zm_dtype dtype = one_in(w->dice, 3) ? roll_dtype(w->dice) : ZM_I32;
        return formula_iteridx(w->formula, draw_axis(w->dice, w->trial->shapes.space.rank), dtype);
    }
    if (choice < 16 && loose_end(w) >= 0)
        return beside_newest(w, loose_end(w));
    return beside_newest(w, w->values[roll(w->dice, w->n_values)]);
}

/// Mostly the newest value, so that chains grow.
static int draw_subject(drawing *w) {
    return one_in(w->dice, 6) ? draw_operand(w) : newest_value(w);
}

static int draw_map(drawing *w) {
    static const zm_op plain[] = {ZM_OP_ADD,      ZM_OP_ADD,      ZM_OP_ADD,      ZM_OP_SUBTRACT,
                                  ZM_OP_SUBTRACT, ZM_OP_MULTIPLY, ZM_OP_MULTIPLY, ZM_OP_MULTIPLY,
                                  ZM_OP_DIVIDE,   ZM_OP_FMA,      ZM_OP_MINIMUM,  ZM_OP_MAXIMUM,
                                  ZM_OP_SELECT,   ZM_OP_SELECT,   ZM_OP_ABS,      ZM_OP_NEGATIVE,
                                  ZM_OP_CLIP,     ZM_OP_TANH};
    zm_op op = ROLL_AMONG(w->dice, plain);
    // Math functions get a second draw, so that they do not blur most results.
    for (int i = 0; i < 2 && !w->is_plain && (i == 0 || op_rows[op].is_math); i++)
        op = (zm_op)(1 + roll(w->dice, ZM_OP_END - 1));
    int operands[MAX_OPERANDS] = {0};
    const int subject = roll(w->dice, op_rows[op].arity);
    for (int i = 0; i < op_rows[op].arity; i++)
        operands[i] = i == subject ? draw_subject(w) : draw_operand(w);
    if (op == ZM_OP_SELECT && !one_in(w->dice, 3)) {
        const int compared[] = {operands[0], draw_operand(w)};
        operands[0] = formula_map(w->formula, (zm_op)(ZM_OP_LESS + roll(w->dice, 6)), compared);
    }
    return formula_map(w->formula, op, operands);
}

/// An op on `a` and `b` in either order, and on `c` if it takes three.
static int map_either_way(drawing *w, zm_op op, int a, int b, int c) {
    return formula_map(w->formula, op, one_in(w->dice, 3) ? (int[]){b, a, c} : (int[]){a, b, c});
}

/// Applies a binary op to `subject` and a drawn operand, in either order.
static int draw_beside(drawing *w, zm_op op, int subject) {
    return map_either_way(w, op, subject, draw_operand(w), 0);
}

/// Pairs of ops that an engine is likely to fuse.
static int draw_pair(drawing *w) {
    static const zm_op pairs[][2] = {
        {ZM_OP_MULTIPLY, ZM_OP_ADD},      {ZM_OP_MULTIPLY, ZM_OP_ADD},
        {ZM_OP_MULTIPLY, ZM_OP_SUBTRACT}, {ZM_OP_MAXIMUM, ZM_OP_MINIMUM},
        {ZM_OP_MINIMUM, ZM_OP_MAXIMUM},   {ZM_OP_SUBTRACT, ZM_OP_MULTIPLY}};
    const zm_op *pair = ROLL_AMONG(w->dice, pairs);
    return draw_beside(w, pair[1], draw_beside(w, pair[0], draw_subject(w)));
}

/// By Horner's rule, mostly with literal coefficients.
static int draw_polynomial(drawing *w) {
    const int x = draw_subject(w);
    const bool fuses = one_in(w->dice, 3);
    int sum = draw_operand(w);
    for (int degree = 2 + roll(w->dice, MAX_DEGREE - 1); degree > 0; degree--) {
        const int coefficient = one_in(w->dice, 8) ? draw_operand(w) : draw_literal(w);
        sum = map_either_way(w, fuses ? ZM_OP_FMA : ZM_OP_MULTIPLY, sum, x, coefficient);
        if (!fuses)
            sum = map_either_way(w, one_in(w->dice, 6) ? ZM_OP_SUBTRACT : ZM_OP_ADD, sum,
                                 coefficient, 0);
    }
    return sum;
}

static int tie_loose_end(drawing *w) {
    const int operands[] = {beside_newest(w, loose_end(w)), newest_value(w)};
    return formula_map(w->formula, one_in(w->dice, 2) ? ZM_OP_ADD : ZM_OP_SUBTRACT, operands);
}

static int draw_call(drawing *w) {
    const zm_function *function = &ROLL_AMONG(w->dice, functions);
    int operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < function->n_inputs; i++) {
        const zm_dtype dtype = function->overloads->inputs[i];
        operands[i] = i == 0 ? draw_subject(w) : draw_operand(w);
        if (w->formula->terms[operands[i]].dtype != dtype || w->formula->terms[operands[i]].weak)
            operands[i] = formula_cast(w->formula, operands[i], dtype);
    }
    return formula_call(w->formula, function, operands);
}

zm_axes draw_axes(dice *d, int rank) {
    const int kind = roll(d, 8);
    if (kind == 0 || rank == 0)
        return (zm_axes){0};
    zm_axes axes = {1, {kind < 3 ? -1 : draw_axis(d, rank)}};
    while (kind > 5 && axes.count < rank && (axes.count == 1 || one_in(d, 2))) {
        const int axis = draw_axis(d, rank);
        axes.axis[axes.count++] = axis;
    }
    return axes;
}

zm_reducer draw_reducer(dice *d) {
    return one_in(d, 4) ? ZM_REDUCE_SUM : (zm_reducer)(1 + roll(d, ZM_REDUCE_END - 1));
}

static int draw_reduction(drawing *w) {
    zm_axes axes = draw_axes(w->dice, w->trial->shapes.space.rank);
    // Reductions over the same axes are the ones that share a pass or a row.
    for (int i = 0; i < w->formula->n_terms; i++)
        if (w->formula->terms[i].kind == TERM_REDUCE && !one_in(w->dice, 3))
            axes = w->formula->terms[i].axes;
    const zm_reducer reducer = draw_reducer(w->dice);
    int operand = draw_subject(w);
    if (!w->trial->from_text && one_in(w->dice, 10))
        operand = formula_expand(w->formula, operand);
    return formula_reduce(w->formula, reducer, operand, axes);
}

static int draw_elementwise(drawing *w) {
    const int choice = roll(w->dice, w->is_plain ? 60 : 24);
    if (choice == 0)
        return draw_call(w);
    if (choice == 4 || choice > 57)
        return draw_polynomial(w);
    if (choice > 3)
        return choice % (w->is_plain ? 4 : 12) == 0 ? draw_pair(w) : draw_map(w);
    const zm_dtype dtype = roll_dtype(w->dice);
    return formula_cast(w->formula, draw_subject(w), dtype);
}

static bool is_too_large(const drawing *w, const extents *shape) {
    double count = 1;
    for (int axis = 0; axis < shape->rank; axis++)
        count *= (double)(shape->at[axis] > 0 ? shape->at[axis] : 1);
    return shape->rank > MAX_FORM_RANK || count > (double)w->max_elements;
}

/// The verdict on the terms from `first` on. What would take too long counts as open.
static verdict judge_step(const drawing *w, int first) {
    formula_shapes *shapes = &w->trial->shapes;
    verdict found = w->formula->verdict;
    for (int i = first; i < w->formula->n_terms && found == VERDICT_VALID; i++) {
        found = shape_term(shapes, w->formula, i, w->trial->inputs);
        if (has_forms(w) && is_too_large(w, &shapes->terms[i]))
            found = VERDICT_OPEN;
    }
    return found;
}

static bool keeps_fault(drawing *w) { return has_forms(w) ? w->is_careless : one_in(w->dice, 60); }

typedef int step_drawer(drawing *w);

/// Adds one value. Returns false if that leaves a formula which must be refused.
static bool step(drawing *w, step_drawer *draw) {
    formula *f = w->formula;
    const int room = MAX_TERMS - MAX_STEP_TERMS - (has_forms(w) ? MAX_FITTING_TERMS : 0);
    for (int attempt = 0; attempt < 20 && f->n_terms <= room; attempt++) {
        const int first = w->n_shaped = f->n_terms, value = draw(w);
        const verdict found = judge_step(w, first);
        if (found == VERDICT_VALID || (found != VERDICT_OPEN && keeps_fault(w))) {
            w->values[w->n_values++] = value;
            return found == VERDICT_VALID;
        }
        f->n_terms = first;
        f->verdict = VERDICT_VALID;
    }
    return true;
}

static int draw_step_count(dice *d, theme about, int64_t n_elements) {
    if (about == THEME_LAYOUTS || about == THEME_REDUCTIONS)
        return roll(d, 4);
    // Some are longer than a chain of stages may be.
    return 2 + roll(d, n_elements < 3000 && one_in(d, 8) ? 80 : 8);
}

static void draw_steps(drawing *w, theme about) {
    const int n_steps = draw_step_count(w->dice, about, count_of(&w->trial->shapes.space));
    bool valid = true;
    for (int i = 0; i < n_steps && valid; i++)
        valid = step(w, about == THEME_NESTED && one_in(w->dice, 3) ? draw_reduction
                                                                    : draw_elementwise);
    for (int i = 0; i < n_steps / 2 && valid && loose_end(w) >= 0; i++)
        valid = step(w, tie_loose_end);
    if (valid && about == THEME_REDUCTIONS)
        step(w, draw_reduction);
}

static step_drawer *choose_step_with_forms(dice *d, theme about, bool is_first, bool is_last) {
    if (about == THEME_GATHERS && (is_first ? !one_in(d, 3) : one_in(d, 2)))
        return is_first || !one_in(d, 3) ? draw_gather : draw_reduction_among_forms;
    if (about == THEME_SWEEPS && (is_first ? !one_in(d, 3) : one_in(d, 3)))
        return draw_sweep;
    if (about == THEME_SWEEPS && !is_first && one_in(d, 2))
        return one_in(d, 4)   ? draw_gather
               : one_in(d, 2) ? draw_reduction_among_forms
                              : draw_elementwise;
    if (about == THEME_REDUCED_VIEWS && !is_first && one_in(d, is_last ? 2 : 3))
        return draw_reduction_among_forms;
    if (!is_last && one_in(d, 3))
        return draw_elementwise;
    return roll(d, 12) < (about == THEME_STENCILS ? 9 : 1) ? draw_stencil : draw_form;
}

static void draw_steps_with_forms(drawing *w, theme about) {
    dice *d = w->dice;
    const int n_steps = 1 + (about == THEME_REDUCED_VIEWS || about == THEME_GATHERS) +
                        roll(d, one_in(d, 6) ? 16 : 5);
    const int careless_step = one_in(d, 5) ? roll(d, n_steps) : -1;
    bool valid = true;
    for (int i = 0; i < n_steps && valid; i++) {
        w->is_careless = i == careless_step;
        valid = step(w, choose_step_with_forms(d, about, i == 0, i == n_steps - 1));
    }
    w->is_careless = false;
    for (int left = roll(d, 3); left > 0 && valid; left--)
        valid = step(w, loose_end(w) >= 0 ? tie_loose_end : draw_elementwise);
}

void draw_formula(dice *d, trial *t, theme about) {
    formula *f = &t->formula;
    drawing w = {.dice = d, .trial = t, .formula = f};
    w.is_plain = about == THEME_EXPRESSIONS ? one_in(d, 3) : !one_in(d, 4);
    t->functions = functions;
    t->n_functions = LENGTH_OF(functions);
    t->shapes.has_forms = draws_forms(about);
    if (!has_forms(&w))
        shape_space(&t->shapes.space, t->inputs, f->n_inputs);
    for (int i = f->n_inputs - 1; i >= 0; i--) {
        shape_term(&t->shapes, f, f->inputs[i], t->inputs);
        w.values[w.n_values++] = f->inputs[i];
        const int64_t allowed = 20000 + 3 * count_of(&t->shapes.terms[f->inputs[i]]);
        w.max_elements = allowed > w.max_elements ? allowed : w.max_elements;
    }
    (has_forms(&w) ? draw_steps_with_forms : draw_steps)(&w, about);
    formula_output(f, newest_value(&w));
    // With no form, inputs of unrelated shapes could broadcast to a vast iteration space.
    if (has_forms(&w) && !formula_has_forms(f)) {
        term whole = form_on(FORM_INDEX, newest_value(&w));
        add_subscript(&whole, SUBSCRIPT_ELLIPSIS);
        f->outputs[0] = formula_form(f, whole);
    }
    while (f->n_outputs < MAX_FORMULA_OUTPUTS && one_in(d, 3))
        formula_output(f, w.values[roll(d, w.n_values)]);
}
