// Random forms, and the ways in which real programs combine them.
#include "drawing.h"

int draw_viewed(drawing *w) {
    int choice = one_in(w->dice, 6) ? roll(w->dice, w->n_values) : w->n_values - 1;
    while (has_default_axis(shape_of(w, w->values[choice])) && !w->is_careless)
        choice--;
    return w->values[choice];
}

static zm_axes one_axis(dice *d, int rank) { return (zm_axes){1, {draw_axis(d, rank)}}; }

/// Most of an axis, or any part of it; seldom none.
static int64_t draw_part_of(dice *d, int64_t extent) {
    if (extent == 0 || one_in(d, 40))
        return 0;
    const int64_t length = one_in(d, 2) ? extent - roll(d, 3) : 1 + roll(d, (int)extent);
    return length > 0 ? length : 1;
}

static int draw_index(drawing *w, int x) {
    const extents *shape = shape_of(w, x);
    term index = form_on(FORM_INDEX, x);
    // The axes from `gap` up to `resume` are not named.
    const int gap = roll(w->dice, shape->rank + 1);
    const int resume = gap + roll(w->dice, shape->rank - gap + (gap > 0 || shape->rank == 0));
    const int new_axis = one_in(w->dice, 4) ? roll(w->dice, shape->rank + 1) : -1;
    for (int axis = 0; axis <= shape->rank; axis++) {
        if (axis == gap && (resume < shape->rank || gap == 0 || one_in(w->dice, 2))) {
            add_subscript(&index, SUBSCRIPT_ELLIPSIS);
            axis = resume;
        } else if (axis == gap) {
            break;
        }
        if (axis == new_axis)
            add_subscript(&index, SUBSCRIPT_NEW_AXIS);
        if (axis == shape->rank)
            break;
        const int64_t extent = shape->at[axis];
        if (extent > 0 && one_in(w->dice, extent < 5 ? 4 : 10))
            add_index(w, &index, roll(w->dice, 2 * (int)extent) - extent);
        else
            add_any_slice(w, &index, extent,
                          one_in(w->dice, 4) ? extent : draw_part_of(w->dice, extent));
    }
    return add_form(w, index);
}

/// Makes an axis two, by a divisor near a drawn one. That may be 1.
static void split_axis(dice *d, extents *shape, int axis) {
    int64_t divisor = 2 + roll(d, one_in(d, 3) ? 64 : 6);
    while (shape->at[axis] % divisor != 0)
        divisor--;
    for (int later = shape->rank++; later > axis; later--)
        shape->at[later] = shape->at[later - 1];
    const int side = roll(d, 2);
    shape->at[axis + side] /= divisor;
    shape->at[axis + 1 - side] = divisor;
}

static int draw_reshape(drawing *w, int x) {
    const extents *from = shape_of(w, x);
    const int merges_one_in = 1 + roll(w->dice, 4);
    extents shape = {.rank = count_of(from) != 1 || one_in(w->dice, 2), .at = {1}};
    for (int axis = 0; axis < from->rank && shape.rank > 0; axis++) {
        if (axis > 0 && !one_in(w->dice, merges_one_in))
            shape.at[shape.rank++] = 1;
        shape.at[shape.rank - 1] *= from->at[axis];
    }
    for (int left = roll(w->dice, 3); left > 0 && shape.rank > 0; left--)
        split_axis(w->dice, &shape, roll(w->dice, shape.rank));
    term reshape = form_on(FORM_RESHAPE, x);
    const int inferred = roll(w->dice, 2 * shape.rank);
    for (int axis = 0; axis < shape.rank; axis++)
        add_argument(w, &reshape, axis == inferred ? -1 : shape.at[axis]);
    return add_form(w, reshape);
}

static int draw_transpose(drawing *w, int x) {
    term transpose = form_on(FORM_TRANSPOSE, x);
    zm_axes *order = &transpose.axes;
    order->count = one_in(w->dice, 3) ? 0 : shape_of(w, x)->rank;
    for (int axis = 0; axis < order->count; axis++) {
        const int other = roll(w->dice, axis + 1);
        order->axis[axis] = order->axis[other];
        order->axis[other] = one_in(w->dice, 4) ? axis - order->count : axis;
    }
    return add_form(w, transpose);
}

static int draw_squeeze(drawing *w, int x) {
    const extents *shape = shape_of(w, x);
    term squeeze = form_on(FORM_SQUEEZE, x);
    for (int axis = 0; axis < shape->rank; axis++)
        if (shape->at[axis] == 1 && one_in(w->dice, 2))
            squeeze.axes.axis[squeeze.axes.count++] =
                one_in(w->dice, 2) ? axis : axis - shape->rank;
    return add_form(w, squeeze);
}

static int draw_broadcast(drawing *w, int x) {
    static const int repeats[] = {1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 8, 17, 33, 70, 0};
    const extents *shape = shape_of(w, x);
    term broadcast = form_on(FORM_BROADCAST, x);
    for (int axis = -roll(w->dice, 3); axis < shape->rank; axis++)
        add_argument(w, &broadcast,
                     axis < 0 || shape->at[axis] == 1 ? ROLL_AMONG(w->dice, repeats)
                                                      : shape->at[axis]);
    return add_form(w, broadcast);
}

static int draw_windows(drawing *w, int x) {
    extents shape = *shape_of(w, x);
    term windows = form_on(FORM_WINDOWS, x);
    const bool along_all = shape.rank == 0 || (shape.rank < 4 && one_in(w->dice, 3));
    const int count = along_all ? shape.rank : 1 + one_in(w->dice, 3);
    for (int i = 0; i < count; i++) {
        const int axis = along_all ? i : draw_axis(w->dice, shape.rank);
        int64_t *extent = &shape.at[resolve_axis(axis, shape.rank)];
        const int64_t short_length = 2 + roll(w->dice, 4);
        const int64_t length = short_length > *extent || one_in(w->dice, 4)
                                   ? draw_part_of(w->dice, *extent)
                                   : short_length;
        *extent -= length - 1;
        add_argument(w, &windows, length);
        if (!along_all)
            windows.axes.axis[windows.axes.count++] = axis;
    }
    return add_form(w, windows);
}

/// A cheap op on two values, in which order matters more often than not.
static int combine(drawing *w, int a, int b) {
    static const zm_op ops[] = {ZM_OP_ADD,      ZM_OP_ADD,      ZM_OP_SUBTRACT,
                                ZM_OP_SUBTRACT, ZM_OP_MULTIPLY, ZM_OP_MAXIMUM};
    return formula_map(w->formula, ROLL_AMONG(w->dice, ops), (int[]){a, b});
}

/// A piece to join to `x`. Along `free_axis`, unless that is -1, it may have any length.
static int draw_piece(drawing *w, int x, int free_axis) {
    extents shape = *shape_of(w, x);
    if (free_axis >= 0 && one_in(w->dice, 2))
        shape.at[free_axis] =
            one_in(w->dice, 2) ? roll(w->dice, 4) : draw_part_of(w->dice, shape.at[free_axis]);
    const int piece = fit_exactly(w, one_in(w->dice, 2) ? x : draw_viewed(w), shape);
    return one_in(w->dice, 2) ? combine(w, piece, draw_literal(w)) : piece;
}

static int draw_join(drawing *w, form_kind kind, int x) {
    const int rank = shape_of(w, x)->rank;
    term join = {.form.kind = kind, .axes = one_axis(w->dice, rank + (kind == FORM_STACK))};
    if (kind == FORM_CONCATENATE && (rank == 0 || one_in(w->dice, 12)))
        join.axes.count = 0;
    const int free_axis = kind == FORM_STACK ? -1 : resolve_axis(join.axes.axis[0], rank);
    join.n_operands = one_in(w->dice, 2) ? 2 : 1 + roll(w->dice, MAX_TERM_OPERANDS);
    const int own_place = roll(w->dice, join.n_operands);
    for (int i = 0; i < join.n_operands; i++)
        join.operands[i] = i == own_place ? x : draw_piece(w, x, free_axis);
    return add_form(w, join);
}

static int draw_concatenate(drawing *w, int x) { return draw_join(w, FORM_CONCATENATE, x); }
static int draw_stack(drawing *w, int x) { return draw_join(w, FORM_STACK, x); }

static int draw_roll(drawing *w, int x) {
    const extents *shape = shape_of(w, x);
    term rolled = form_on(FORM_ROLL, x);
    rolled.axes.count = shape->rank == 0 || one_in(w->dice, 6) ? 0 : 1 + roll(w->dice, 5) / 3;
    for (int i = 0; i < rolled.axes.count; i++)
        rolled.axes.axis[i] = draw_axis(w->dice, shape->rank);
    for (int i = 0; i == 0 || i < rolled.axes.count; i++) {
        const int farthest = one_in(w->dice, 3) ? 2 * (int)count_of(shape) : 2;
        add_argument(w, &rolled, roll(w->dice, 2 * farthest + 1) - farthest);
    }
    return add_form(w, rolled);
}

static int draw_diff(drawing *w, int x) {
    term diff = form_on(FORM_DIFF, x);
    diff.axes = one_axis(w->dice, shape_of(w, x)->rank);
    diff.form.arguments[diff.form.n_arguments++] =
        literal_argument(one_in(w->dice, 3) ? roll(w->dice, 5) : 1);
    return add_form(w, diff);
}

static int draw_pad(drawing *w, int x) {
    const extents *shape = shape_of(w, x);
    const bool is_uniform = shape->rank < 4 && one_in(w->dice, 3);
    int64_t widths[2 * ZM_MAX_RANK] = {0};
    for (int i = 0; i < 2 * shape->rank; i++) {
        // Some are wider than the axis, which is then repeated.
        const int widest = one_in(w->dice, 8) ? 3 * (int)shape->at[i / 2] + 3 : 3;
        if (is_uniform && i >= 2)
            widths[i] = widths[i % 2];
        else if (is_uniform || roll(w->dice, shape->rank + 1) < 2)
            widths[i] = roll(w->dice, widest + 1);
    }
    return pad_by(w, x, widths);
}

/// Takes an axis apart, mixes the parts and joins them again, as a rotary embedding does.
static int draw_remix(drawing *w, int x) {
    const extents *shape = shape_of(w, x);
    if (shape->rank == 0)
        return draw_stack(w, x);
    const int axis = one_in(w->dice, 2) ? shape->rank - 1 : roll(w->dice, shape->rank);
    const int64_t extent = shape->at[axis];
    const bool by_index = extent >= 2 && extent <= 4, interleaves = one_in(w->dice, 2);
    const int count = by_index ? (int)extent : 2;
    int parts[MAX_TERM_OPERANDS] = {0};
    for (int i = 0; i < count; i++) {
        term index = form_on(FORM_INDEX, x);
        for (int before = 0; before < axis; before++)
            add_subscript(&index, SUBSCRIPT_SLICE);
        if (by_index)
            add_index(w, &index, i);
        else
            add_slice(w, &index, extent, interleaves ? i : i * (extent / 2), 1 + interleaves,
                      extent / 2);
        parts[i] = add_form(w, index);
    }
    term join = {.form.kind = by_index || interleaves ? FORM_STACK : FORM_CONCATENATE,
                 .n_operands = count,
                 .axes = {1, {axis + (interleaves && !by_index)}}};
    for (int i = 0; i < count; i++)
        join.operands[i] = combine(w, parts[i], parts[(i + 1) % count]);
    return add_form(w, join);
}

int draw_form(drawing *w) {
    static int (*const draws[])(drawing * w, int x) = {
        draw_index,   draw_index,   draw_index,       draw_index,       draw_reshape,
        draw_reshape, draw_reshape, draw_transpose,   draw_transpose,   draw_broadcast,
        draw_windows, draw_windows, draw_concatenate, draw_concatenate, draw_stack,
        draw_roll,    draw_roll,    draw_diff,        draw_pad,         draw_pad,
        draw_remix,   draw_squeeze};
    const int x = draw_viewed(w);
    return ROLL_AMONG(w->dice, draws)(w, x);
}

/// One neighbour of each element: by a roll, or by a slice that leaves out `margins` in all.
static int draw_neighbour(drawing *w, int x, const int *margins, bool rolls) {
    const extents *shape = shape_of(w, x);
    term tap = form_on(rolls ? FORM_ROLL : FORM_INDEX, x);
    for (int axis = 0; axis < shape->rank; axis++) {
        const int offset = roll(w->dice, margins[axis] + 1), shift = offset - margins[axis] / 2;
        if (!rolls) {
            add_slice(w, &tap, shape->at[axis], offset, 1, shape->at[axis] - margins[axis]);
        } else if (shift != 0) {
            tap.axes.axis[tap.axes.count++] = axis;
            add_argument(w, &tap, shift);
        }
    }
    return tap.form.n_arguments == 0 ? x : add_form(w, tap);
}

int draw_stencil(drawing *w) {
    enum { INTERIOR, PERIODIC, PADDED, N_BORDERS };
    const int border = roll(w->dice, N_BORDERS);
    int x = draw_viewed(w), margins[ZM_MAX_RANK] = {0};
    const extents *shape = shape_of(w, x);
    int64_t widths[ZM_MAX_RANK][2] = {{0}};
    for (int axis = 0; axis < shape->rank; axis++) {
        if (roll(w->dice, shape->rank + 1) < 2)
            margins[axis] = one_in(w->dice, 2) ? 2 : 1 + roll(w->dice, 4);
        if (border == INTERIOR && margins[axis] >= shape->at[axis])
            margins[axis] = 0;
        widths[axis][0] = margins[axis] / 2;
        widths[axis][1] = margins[axis] - widths[axis][0];
    }
    if (border == PADDED)
        x = pad_by(w, x, (const int64_t *)widths);
    int sum = draw_neighbour(w, x, margins, border == PERIODIC);
    for (int left = 1 + roll(w->dice, 4); left > 0; left--) {
        const int neighbour = draw_neighbour(w, x, margins, border == PERIODIC);
        sum = combine(w, sum,
                      one_in(w->dice, 4) ? combine(w, neighbour, draw_literal(w)) : neighbour);
    }
    return sum;
}

int draw_reduction_among_forms(drawing *w) {
    static const keepdims choices[] = {KEEPDIMS_UNSAID, KEEPDIMS_TRUE,  KEEPDIMS_TRUE,
                                       KEEPDIMS_FALSE,  KEEPDIMS_FALSE, KEEPDIMS_FALSE};
    const int x = one_in(w->dice, 2) ? newest_value(w) : draw_viewed(w);
    const zm_reducer reducer = draw_reducer(w->dice);
    const zm_axes axes = draw_axes(w->dice, shape_of(w, x)->rank);
    keepdims keep = ROLL_AMONG(w->dice, choices);
    if (keep == KEEPDIMS_UNSAID && !w->trial->from_text)
        keep = KEEPDIMS_TRUE; // the builder has no default
    return formula_reduce_keeping(w->formula, reducer, x, axes, keep);
}

int draw_arange(drawing *w, int64_t length) {
    static const int steps[] = {1, 1, 1, 1, 2, 3, -1, -5};
    const int64_t start = one_in(w->dice, 2) ? 0 : roll(w->dice, 41) - 20;
    const int step = ROLL_AMONG(w->dice, steps), slack = roll(w->dice, step < 0 ? -step : step);
    term arange = {.form.kind = FORM_ARANGE};
    arange.dtype = one_in(w->dice, 2) ? ZM_I64 : roll_dtype(w->dice);
    add_argument(w, &arange, start);
    add_argument(w, &arange, start + length * step + (step < 0 ? slack : -slack));
    add_argument(w, &arange, step);
    return add_form(w, arange);
}

int draw_position(drawing *w) {
    const extents *shape = shape_of(w, newest_value(w));
    const int axis = roll(w->dice, shape->rank);
    if (shape->rank == 0 || one_in(w->dice, 3)) {
        term length = form_on(shape->rank == 0 ? FORM_SIZE : FORM_EXTENT, newest_value(w));
        length.axes = (zm_axes){shape->rank > 0, {axis}};
        return add_form(w, length);
    }
    if (w->is_careless && one_in(w->dice, 2))
        return formula_iteridx(w->formula, axis, ZM_I32);
    term column = form_on(FORM_INDEX, draw_arange(w, shape->at[axis]));
    for (int later = axis; later < shape->rank; later++)
        add_subscript(&column, later == axis ? SUBSCRIPT_SLICE : SUBSCRIPT_NEW_AXIS);
    return axis == shape->rank - 1 ? column.operands[0] : add_form(w, column);
}
