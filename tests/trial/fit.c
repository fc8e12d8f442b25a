// The pieces that forms are drawn from, and fitting values to each other's shapes with them.
#include "drawing.h"

/// Past this many terms, arguments are literals, which need no terms of their own.
enum { ROOM_FOR_LENGTHS = 90 };

const extents *shape_of(drawing *w, int value) {
    for (; w->n_shaped < w->formula->n_terms; w->n_shaped++)
        shape_term(&w->trial->shapes, w->formula, w->n_shaped, w->trial->inputs);
    return &w->trial->shapes.terms[value];
}

term form_on(form_kind kind, int operand) {
    return (term){.form.kind = kind, .n_operands = 1, .operands = {operand}};
}

static int apply_literal(formula *f, zm_op op, int value, int64_t literal) {
    return formula_map(f, op, (int[]){value, formula_integer(f, literal)});
}

/// A term that equals `value` for the present shape of `source`, and follows it in others.
static int draw_length(drawing *w, int source, int64_t value) {
    const extents *shape = shape_of(w, source);
    term measure =
        form_on(shape->rank == 0 || one_in(w->dice, 8) ? FORM_SIZE : FORM_EXTENT, source);
    int64_t present = count_of(shape);
    if (measure.form.kind == FORM_EXTENT) {
        measure.axes = (zm_axes){1, {draw_axis(w->dice, shape->rank)}};
        for (int axis = 0; axis < shape->rank; axis++)
            if (shape->at[axis] == value)
                measure.axes.axis[0] = axis;
        present = shape->at[resolve_axis(measure.axes.axis[0], shape->rank)];
    }
    int length = formula_form(w->formula, measure);
    if (present != value && one_in(w->dice, 2)) {
        length = apply_literal(w->formula, ZM_OP_FLOOR_DIVIDE, length, 2);
        present /= 2;
    }
    if (value < 0) {
        length = formula_map(w->formula, ZM_OP_NEGATIVE, &length);
        present = -present;
    }
    return present == value ? length
                            : apply_literal(w->formula, ZM_OP_SUBTRACT, length, present - value);
}

static form_argument draw_argument(drawing *w, const term *form, int64_t value) {
    const int source = form->n_operands > 0 ? form->operands[0] : newest_value(w);
    if (w->formula->n_terms > ROOM_FOR_LENGTHS || !one_in(w->dice, 10) ||
        has_default_axis(shape_of(w, source)))
        return literal_argument((int)value);
    return (form_argument){ARGUMENT_TERM, draw_length(w, source, value)};
}

void add_argument(drawing *w, term *form, int64_t value) {
    form->form.arguments[form->form.n_arguments++] = draw_argument(w, form, value);
}

void add_subscript(term *index, subscript_kind kind) {
    index->form.subscripts[subscript_count(&index->form)] = kind;
    index->form.n_arguments += SUBSCRIPT_ARGUMENTS;
}

void add_index(drawing *w, term *index, int64_t position) {
    index->form.arguments[index->form.n_arguments] = draw_argument(w, index, position);
    add_subscript(index, SUBSCRIPT_INDEX);
}

/// A bound at the `side` of an axis, -1 or 1: mostly left out, else at or far past that side.
static form_argument draw_outer_bound(drawing *w, const term *index, int64_t extent, int side) {
    if (!one_in(w->dice, 5))
        return (form_argument){0};
    if (one_in(w->dice, 4) && w->formula->n_terms < ROOM_FOR_LENGTHS)
        return (form_argument){ARGUMENT_TERM,
                               formula_integer(w->formula, side > 0 ? INT64_MAX : INT64_MIN)};
    return draw_argument(w, index, side * (extent + (side < 0) + roll(w->dice, 3)));
}

static form_argument draw_inner_bound(drawing *w, const term *index, int64_t extent,
                                      int64_t position) {
    return draw_argument(w, index, one_in(w->dice, 2) ? position : position - extent);
}

void add_slice(drawing *w, term *index, int64_t extent, int64_t first, int64_t step,
               int64_t length) {
    form_argument *out = index->form.arguments + index->form.n_arguments;
    const int side = step > 0 ? 1 : -1;
    const int64_t stop = first + length * step;
    const bool from_side = first == (step > 0 ? 0 : extent - 1) || extent == 0;
    out[0] = from_side ? draw_outer_bound(w, index, extent, -side)
                       : draw_inner_bound(w, index, extent, first);
    out[1] = stop < 0 || stop >= extent ? draw_outer_bound(w, index, extent, side)
                                        : draw_inner_bound(w, index, extent, stop);
    if (step != 1 || one_in(w->dice, 10))
        out[2] = draw_argument(w, index, step);
    add_subscript(index, SUBSCRIPT_SLICE);
}

/// From 0 to `most`, and often one of those two.
static int64_t draw_up_to(dice *d, int64_t most) {
    return one_in(d, 2) ? most * roll(d, 2) : roll(d, (int)most + 1);
}

void add_any_slice(drawing *w, term *index, int64_t extent, int64_t length) {
    static const int steps[] = {1, 1, 1, 2, 2, 3, 4, 17};
    int64_t step = ROLL_AMONG(w->dice, steps);
    if ((length - 1) * step >= extent)
        step = 1;
    const int64_t span = length == 0 ? extent > 0 : (length - 1) * step + 1;
    const int64_t lowest = draw_up_to(w->dice, extent - span);
    if (one_in(w->dice, 5))
        add_slice(w, index, extent, lowest + span - 1, -step, length);
    else
        add_slice(w, index, extent, lowest, step, length);
}

/// A literal, or the last element of any value.
static int draw_pad_constant(drawing *w, int padded) {
    if (!one_in(w->dice, 4))
        return is_real(w->formula->terms[padded].dtype)
                   ? draw_literal(w)
                   : formula_integer(w->formula, roll(w->dice, 2));
    term last = form_on(FORM_INDEX, w->values[roll(w->dice, w->n_values)]);
    for (int axis = 0; axis < shape_of(w, last.operands[0])->rank; axis++)
        add_index(w, &last, -1);
    return last.form.n_arguments == 0 ? last.operands[0] : add_form(w, last);
}

int pad_by(drawing *w, int value, const int64_t *widths) {
    const extents *shape = shape_of(w, value);
    term pad = form_on(FORM_PAD, value);
    pad.form.mode = (pad_mode)roll(w->dice, PAD_END);
    bool is_uniform = true;
    for (int i = 0; i < 2 * shape->rank; i++) {
        is_uniform &= widths[i] == widths[i % 2];
        if (shape->at[i / 2] == 0 && !w->is_careless)
            pad.form.mode = PAD_CONSTANT;
    }
    for (int i = 0; i < (is_uniform ? 2 : 2 * shape->rank); i++)
        add_argument(w, &pad, widths[i]);
    if (pad.form.mode == PAD_CONSTANT && one_in(w->dice, 2))
        pad.operands[pad.n_operands++] = draw_pad_constant(w, value);
    return add_form(w, pad);
}

/// Changes one number of a form, which may well leave it right.
static void spoil(dice *d, term *form) {
    if (form->axes.count > 0 && (form->form.n_arguments == 0 || one_in(d, 3))) {
        int *axis = &form->axes.axis[roll(d, form->axes.count)];
        *axis += roll(d, 7) - 3;
    } else if (form->form.n_arguments > 0) {
        form_argument *given = &form->form.arguments[roll(d, form->form.n_arguments)];
        if (given->kind == ARGUMENT_LITERAL)
            given->value = one_in(d, 2) ? roll(d, 3) - 2 : given->value + 1 + roll(d, 3);
    }
}

int add_form(drawing *w, term form) {
    if (w->is_careless)
        spoil(w->dice, &form);
    return formula_form(w->formula, form);
}

/// Gives `value` the rank of `shape`, and no axis longer than that has.
static int cut_to(drawing *w, int value, const extents *shape) {
    const extents *own = shape_of(w, value);
    const int extra = own->rank - shape->rank;
    term index = form_on(FORM_INDEX, value);
    bool changes = extra != 0;
    for (int axis = extra < 0 ? extra : 0; axis < own->rank; axis++) {
        if (axis < 0) {
            add_subscript(&index, SUBSCRIPT_NEW_AXIS);
        } else if (axis < extra) {
            add_index(w, &index, roll(w->dice, (int)own->at[axis]));
        } else if (own->at[axis] > shape->at[axis - extra]) {
            add_any_slice(w, &index, own->at[axis], shape->at[axis - extra]);
            changes = true;
        } else {
            add_subscript(&index, SUBSCRIPT_SLICE);
        }
    }
    return changes ? add_form(w, index) : value;
}

int fit_exactly(drawing *w, int value, extents shape) {
    if (shape.rank > MAX_FORM_RANK || shape_of(w, value)->rank > MAX_FORM_RANK)
        return value;
    const int cut = cut_to(w, value, &shape);
    const extents *own = shape_of(w, cut);
    int64_t widths[ZM_MAX_RANK][2] = {{0}};
    bool grows = false, broadcasts = true;
    for (int axis = 0; axis < own->rank && own->rank == shape.rank; axis++) {
        const int64_t missing = shape.at[axis] - own->at[axis];
        widths[axis][0] = draw_up_to(w->dice, missing);
        widths[axis][1] = missing - widths[axis][0];
        grows |= missing > 0;
        broadcasts &= missing == 0 || own->at[axis] == 1;
    }
    if (!grows || !broadcasts)
        return grows ? pad_by(w, cut, (const int64_t *)widths) : cut;
    term broadcast = form_on(FORM_BROADCAST, cut);
    for (int axis = 0; axis < shape.rank; axis++)
        add_argument(w, &broadcast, shape.at[axis]);
    return add_form(w, broadcast);
}

int fit_beside(drawing *w, int value, int other) {
    extents shape = *shape_of(w, value);
    const extents *theirs = shape_of(w, other);
    if (has_default_axis(&shape))
        return value;
    for (int back = 1; back <= shape.rank && back <= theirs->rank; back++) {
        int64_t *extent = &shape.at[shape.rank - back];
        if (*extent != 1 && theirs->at[theirs->rank - back] != 1)
            *extent = theirs->at[theirs->rank - back];
    }
    return fit_exactly(w, value, shape);
}
