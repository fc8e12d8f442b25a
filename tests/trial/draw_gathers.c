// Random gathers, whose indices are inputs, views, counters or computed.
#include "drawing.h"

static zm_dtype draw_index_dtype(dice *d) {
    static const zm_dtype dtypes[] = {ZM_I8,  ZM_U8,  ZM_I16, ZM_U16, ZM_I32,
                                      ZM_I32, ZM_U32, ZM_I64, ZM_I64, ZM_U64};
    return ROLL_AMONG(d, dtypes);
}

static int with_literal(drawing *w, zm_op op, int value, int64_t literal) {
    return formula_map(w->formula, op, (int[]){value, formula_integer(w->formula, literal)});
}

/// Indices of that shape, mostly within an axis of `length`.
static int draw_indices(drawing *w, extents shape, int64_t length) {
    dice *d = w->dice;
    int value = shape.rank > 0 && one_in(d, 6) ? draw_arange(w, shape.at[shape.rank - 1])
                                               : w->values[roll(d, w->n_values)];
    value = fit_exactly(w, value, shape);
    const zm_dtype given = w->formula->terms[value].dtype;
    const bool is_integer = !is_real(given) && given != ZM_BOOL;
    if (one_in(d, is_integer ? 2 : 8) && (is_integer || w->is_careless))
        return value;
    if (is_real(given))
        value = with_literal(w, ZM_OP_MULTIPLY, value, 1 + length);
    const zm_dtype dtype = draw_index_dtype(d);
    value = formula_cast(w->formula, value, dtype);
    if (!integer_fits(2 * length + 2, dtype) || one_in(d, 4))
        return value;
    if (one_in(d, 2))
        return with_literal(w, ZM_OP_REMAINDER, value, length + one_in(d, 2));
    value = with_literal(w, ZM_OP_REMAINDER, value, 2 * length + 2);
    return with_literal(w, ZM_OP_SUBTRACT, value, length + 1);
}

/// The length of a new axis, in a value that has `others` elements along the rest.
static int64_t draw_count(drawing *w, int64_t others) {
    static const int counts[] = {1, 2, 3, 5, 16, 17, 40, 128, 300, 700, 5000};
    const int64_t most = 1 + w->max_elements / (2 * others + 1);
    const int64_t count = one_in(w->dice, 60) ? 0 : ROLL_AMONG(w->dice, counts);
    return count < most ? count : most;
}

/// For indices that each pick `row` elements. It is often that of a value, which then needs no
/// view.
static extents draw_index_shape(drawing *w, int64_t row, int least_rank) {
    const extents *existing = shape_of(w, w->values[roll(w->dice, w->n_values)]);
    if (existing->rank >= least_rank && count_of(existing) * row < w->max_elements &&
        one_in(w->dice, 2))
        return *existing;
    extents shape = {.rank = one_in(w->dice, 10) ? least_rank : 1 + one_in(w->dice, 3)};
    for (int axis = 0; axis < shape.rank; row *= shape.at[axis++])
        shape.at[axis] = draw_count(w, row);
    return shape;
}

static extents with_some_ones(dice *d, extents shape, int kept_axis) {
    for (int axis = 0; axis < shape.rank; axis++)
        if (axis != kept_axis && one_in(d, 4))
            shape.at[axis] = 1;
    return shape;
}

static int draw_take(drawing *w, int x, form_kind kind) {
    extents table = *shape_of(w, x);
    term take = form_on(kind, x);
    if (table.rank == 0 || one_in(w->dice, 6))
        table = (extents){.rank = 1, .at = {count_of(&table)}};
    else
        take.axes = (zm_axes){1, {draw_axis(w->dice, table.rank)}};
    const int axis = resolve_axis(take.axes.axis[0], table.rank);
    const int64_t length = table.at[axis], row = count_of(&table) / (length ? length : 1);
    extents shape = with_some_ones(w->dice, table, axis);
    if (kind == FORM_TAKE) {
        take.form.take_mode = (take_mode)roll(w->dice, TAKE_END);
        shape = draw_index_shape(w, row, 0);
    } else if (one_in(w->dice, 2)) {
        shape.at[axis] = draw_count(w, row);
    }
    take.operands[take.n_operands++] = draw_indices(w, shape, length);
    return add_form(w, take);
}

static int draw_advanced_index(drawing *w, int x) {
    dice *d = w->dice;
    const extents table = *shape_of(w, x);
    const int chosen = roll(d, table.rank);
    const int64_t row = count_of(&table) / (table.at[chosen] ? table.at[chosen] : 1);
    const extents shape = draw_index_shape(w, row, 1);
    term index = form_on(FORM_GATHER, x);
    const int skipped = one_in(d, 3) ? roll(d, chosen + 1) : -1;
    if (skipped >= 0)
        add_subscript(&index, SUBSCRIPT_ELLIPSIS);
    for (int axis = skipped < 0 ? 0 : skipped; axis < table.rank; axis++) {
        const int64_t length = table.at[axis];
        if (axis > chosen && skipped < 0 && one_in(d, 3))
            break;
        if (table.rank < MAX_FORM_RANK - 3 && axis < 3 && one_in(d, 10))
            add_subscript(&index, SUBSCRIPT_NEW_AXIS);
        if (axis == chosen || (index.n_operands < 3 && one_in(d, 3))) {
            const extents own = axis == chosen ? shape : with_some_ones(d, shape, -1);
            index.operands[index.n_operands++] = draw_indices(w, own, length);
            add_subscript(&index, SUBSCRIPT_TENSOR);
        } else if (length > 0 && one_in(d, 6)) {
            add_index(w, &index, roll(d, 2 * (int)length) - length);
        } else if (one_in(d, 3)) {
            add_any_slice(w, &index, length, length - roll(d, (int)length / 2 + 1));
        } else {
            add_subscript(&index, SUBSCRIPT_SLICE);
        }
    }
    return add_form(w, index);
}

int draw_gather(drawing *w) {
    const int x = draw_viewed(w), choice = roll(w->dice, 4);
    if (choice < 2 && shape_of(w, x)->rank > 0)
        return draw_advanced_index(w, x);
    return draw_take(w, x, choice % 2 ? FORM_TAKE : FORM_TAKE_ALONG);
}
