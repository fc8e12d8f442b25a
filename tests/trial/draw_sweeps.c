// Random scans, groups and filters.
#include "drawing.h"

static int draw_scan(drawing *w, int x) {
    static const zm_reducer reducers[] = {ZM_REDUCE_SUM,  ZM_REDUCE_SUM, ZM_REDUCE_SUM,
                                          ZM_REDUCE_PROD, ZM_REDUCE_MIN, ZM_REDUCE_MAX};
    const int rank = shape_of(w, x)->rank;
    term scan = form_on(FORM_SCAN, x);
    scan.reducer = ROLL_AMONG(w->dice, reducers);
    if (rank > 0 && !one_in(w->dice, 8))
        scan.axes = (zm_axes){1, {draw_axis(w->dice, rank)}};
    return add_form(w, scan);
}

/// Integers along one axis: from the positions, or from the values of an input.
static int draw_integers(drawing *w, int64_t length) {
    formula *f = w->formula;
    if (one_in(w->dice, 2)) {
        const int i = formula_cast(f, draw_arange(w, length), ZM_I64);
        const int squares = formula_map(f, ZM_OP_MULTIPLY, (int[]){i, i});
        return formula_map(f, ZM_OP_FLOOR_DIVIDE,
                           (int[]){squares, formula_integer(f, 1 + roll(w->dice, 3000))});
    }
    const int input =
        fit_exactly(w, f->inputs[roll(w->dice, f->n_inputs)], (extents){.rank = 1, .at = {length}});
    return is_real(f->terms[input].dtype) || f->terms[input].dtype == ZM_BOOL
               ? formula_cast(f, input, ZM_I32)
               : input;
}

static int draw_groups(drawing *w, int x) {
    static const zm_reducer reducers[] = {ZM_REDUCE_SUM, ZM_REDUCE_SUM, ZM_REDUCE_MIN,
                                          ZM_REDUCE_MAX};
    static const int counts[] = {0, 1, 2, 2, 3, 3, 5, 7, 20, 100};
    formula *f = w->formula;
    if (shape_of(w, x)->rank == 0)
        return draw_scan(w, x);
    const int count = ROLL_AMONG(w->dice, counts);
    int ids = draw_integers(w, shape_of(w, x)->at[0]);
    if (!one_in(w->dice, 5))
        ids = formula_map(f, ZM_OP_REMAINDER, (int[]){ids, formula_integer(f, count + 1)});
    if (one_in(w->dice, 4))
        ids = formula_cast(f, ids,
                           dtype_with(one_in(w->dice, 2) ? ZM_KIND_SIGNED : ZM_KIND_UNSIGNED,
                                      8 << roll(w->dice, 4)));
    const bool counts_ids = one_in(w->dice, 6);
    term groups = form_on(FORM_GROUPS, counts_ids ? ids : x);
    groups.reducer = counts_ids ? ZM_REDUCE_SUM : ROLL_AMONG(w->dice, reducers);
    if (!counts_ids)
        groups.operands[groups.n_operands++] = ids;
    add_argument(w, &groups, count);
    return add_form(w, groups);
}

static int draw_compress(drawing *w, int x) {
    formula *f = w->formula;
    const extents *shape = shape_of(w, x);
    term compress = form_on(FORM_COMPRESS, x);
    int64_t length = count_of(shape);
    if (shape->rank > 0 && (!w->trial->from_text || !one_in(w->dice, 4))) {
        compress.axes = (zm_axes){1, {draw_axis(w->dice, shape->rank)}};
        length = shape->at[resolve_axis(compress.axes.axis[0], shape->rank)];
    } else if (!w->trial->from_text) {
        return draw_scan(w, x); // the builder always takes an axis
    }
    int mask = x;
    if (compress.axes.count > 0 || one_in(w->dice, 2)) {
        const int integers = draw_integers(w, length - (length > 0 && one_in(w->dice, 8)));
        mask = formula_map(f, ZM_OP_REMAINDER,
                           (int[]){integers, formula_integer(f, 2 + roll(w->dice, 4))});
    }
    if (!one_in(w->dice, 4))
        mask = formula_map(f, one_in(w->dice, 2) ? ZM_OP_LESS : ZM_OP_GREATER_EQUAL,
                           (int[]){mask, formula_integer(f, 1)});
    compress.operands[compress.n_operands++] = mask;
    if (one_in(w->dice, 2))
        compress.operands[compress.n_operands++] = formula_integer(f, 1);
    if (one_in(w->dice, 2))
        add_argument(w, &compress, roll(w->dice, (int)length + 3));
    return add_form(w, compress);
}

int draw_sweep(drawing *w) {
    static int (*const draws[])(drawing * w, int x) = {draw_scan, draw_scan, draw_groups,
                                                       draw_compress};
    const int x = draw_viewed(w);
    return ROLL_AMONG(w->dice, draws)(w, x);
}
