// Random shapes, strides, values and overlaps.
#include <string.h>

#include "draw.h"

enum { MAX_DRAWN_RANK = 6 };

static void add_axis(extents *space, int64_t extent) { space->at[space->rank++] = extent; }

static void add_axes(dice *d, extents *space, int count, int least, int greatest) {
    for (int i = 0; i < count; i++)
        add_axis(space, least + roll(d, greatest - least + 1));
}

/// Enough elements for several tiles, leaves and threads at the usual thresholds.
static void draw_large_space(dice *d, extents *space) {
    static const int inner_extents[] = {1, 2, 3, 4, 7, 33, 130, 500, 1024, 4100, 9000, 40000};
    const int count = 50000 + roll(d, 250000), inner = ROLL_AMONG(d, inner_extents);
    const int middle = one_in(d, 3) ? 2 + roll(d, 40) : 1;
    add_axis(space, count / inner / middle + 1);
    if (middle > 1 && inner * middle < count)
        add_axis(space, middle);
    if (inner > 1)
        add_axis(space, inner);
}

static void draw_usual_space(dice *d, extents *space) {
    static const int boundaries[] = {16, 16, 32, 32, 64, 128, 128, 256, 512, 2048, 4096};
    switch (roll(d, 7)) {
    case 0: add_axes(d, space, roll(d, MAX_DRAWN_RANK + 1), 1, 4); break;
    case 1: add_axes(d, space, 3 + roll(d, 2), 1, 11); break;
    case 2: add_axes(d, space, 2, 1, one_in(d, 3) ? 200 : 70); break;
    case 3: add_axes(d, space, 1, 1, one_in(d, 3) ? 20000 : 600); break;
    case 4:
        add_axes(d, space, roll(d, 2), 2, 4);
        add_axes(d, space, 1, 2, 700);
        add_axes(d, space, 1, 2, one_in(d, 4) ? 15 : 5);
        break;
    default:
        add_axes(d, space, roll(d, 3), 1, 4);
        add_axis(space, ROLL_AMONG(d, boundaries));
        space->at[space->rank - 1] += roll(d, 5) - 2;
    }
}

static void shuffle(dice *d, int64_t *list, int count) {
    for (int i = count - 1; i > 0; i--) {
        const int other = roll(d, i + 1);
        const int64_t held = list[i];
        list[i] = list[other];
        list[other] = held;
    }
}

static extents draw_space(dice *d, theme about) {
    extents space = {0};
    const bool is_large = one_in(d, about == THEME_EXPRESSIONS || draws_forms(about) ? 80 : 20);
    (is_large ? draw_large_space : draw_usual_space)(d, &space);
    if (space.rank < MAX_DRAWN_RANK && one_in(d, 10))
        add_axis(&space, 1);
    if (one_in(d, 4))
        shuffle(d, space.at, space.rank);
    if (space.rank > 0 && one_in(d, 40))
        space.at[roll(d, space.rank)] = 0;
    return space;
}

/// Permutes, steps, pads and flips the axes. No two elements share an address.
static void draw_strides(dice *d, zm_tensor *tensor) {
    const int order_kind = roll(d, 3);
    int64_t order[ZM_MAX_RANK] = {0};
    for (int i = 0; i < tensor->rank; i++)
        order[i] = order_kind == 0 ? i : tensor->rank - 1 - i;
    if (order_kind == 1)
        shuffle(d, order, tensor->rank);
    int64_t stride = one_in(d, 4) ? 2 + roll(d, 3) : 1;
    for (int i = 0; i < tensor->rank; i++) {
        const int64_t axis = order[i];
        tensor->strides[axis] = one_in(d, 5) ? -stride : stride;
        stride *= tensor->shape[axis] > 0 ? tensor->shape[axis] : 1;
        stride += one_in(d, 4) ? 1 + roll(d, 5) : 0;
        if (tensor->shape[axis] == 1 && one_in(d, 3))
            tensor->strides[axis] = roll(d, 2000) - 1000; // never used
    }
}

/// A shape that broadcasts to the space.
static zm_tensor draw_part(dice *d, const extents *space, zm_dtype dtype) {
    const int dropped = one_in(d, 3) ? roll(d, space->rank + 1) : 0;
    int64_t shape[ZM_MAX_RANK] = {0};
    for (int axis = dropped; axis < space->rank; axis++)
        shape[axis - dropped] = one_in(d, 2) ? 1 : space->at[axis];
    return row_major_tensor(dtype, space->rank - dropped, shape);
}

static zm_tensor draw_input_layout(dice *d, const extents *space, zm_dtype dtype, bool is_part,
                                   theme about) {
    zm_tensor layout =
        is_part ? draw_part(d, space, dtype) : row_major_tensor(dtype, space->rank, space->at);
    if (one_in(d, about == THEME_EXPRESSIONS ? 5 : 2))
        draw_strides(d, &layout);
    // A zero stride, or windows that slide over the same elements.
    if (layout.rank > 0 && one_in(d, 10)) {
        const int axis = roll(d, layout.rank);
        layout.strides[axis] = one_in(d, 4);
        layout.flags = ZM_TENSOR_READ_ONLY;
    }
    return layout;
}

static void draw_weak_input(dice *d, trial *t, const extents *space) {
    static const zm_dtype dtypes[] = {ZM_F64, ZM_F64, ZM_I64, ZM_F32, ZM_I32};
    const zm_dtype dtype = ROLL_AMONG(d, dtypes);
    trial_input(t, one_in(d, 6) ? draw_part(d, space, dtype) : row_major_tensor(dtype, 0, NULL),
                true, 0);
    fill_with_samples(d, &t->inputs[t->formula.n_inputs - 1],
                      one_in(d, 2) ? FLAVOUR_POSITIVE : FLAVOUR_MODERATE);
}

void draw_inputs(dice *d, trial *t, theme about) {
    const extents space = draw_space(d, about);
    const int count = 1 + roll(d, one_in(d, 10) ? MAX_FORMULA_INPUTS - 1 : 3);
    const zm_dtype usual_dtype = one_in(d, 3) ? ZM_F32 : roll_dtype(d);
    const flavour usual_flavour = (flavour)roll(d, one_in(d, 2) ? FLAVOUR_SPRINKLED : FLAVOUR_END);
    const int64_t n_elements = element_count(space.rank, space.at);
    for (int i = 0; i < count; i++) {
        const zm_dtype dtype = one_in(d, 4) ? roll_dtype(d) : usual_dtype;
        const bool is_part = count > 1 && one_in(d, i == 0 ? 6 : 2);
        const bool is_apart = draws_forms(about) && i > 0 && one_in(d, 3);
        const extents own_space = is_apart ? draw_space(d, about) : space;
        const zm_tensor layout = draw_input_layout(d, &own_space, dtype, is_part, about);
        trial_input(t, layout, false, one_in(d, 3) ? 8 * n_elements : 0);
        fill_with_samples(d, &t->inputs[i],
                          one_in(d, 6) ? (flavour)roll(d, FLAVOUR_END) : usual_flavour);
    }
    if (one_in(d, 5))
        draw_weak_input(d, t, &space);
}

static void drop_unit_axes(dice *d, zm_tensor *tensor) {
    int kept = 0;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 1 && !one_in(d, 3))
            continue;
        tensor->shape[kept] = tensor->shape[axis];
        tensor->strides[kept++] = tensor->strides[axis];
    }
    tensor->rank = kept;
}

/// Moves an output of the input's strides to any place within it, and at times turns it round.
static int64_t draw_corner(dice *d, zm_tensor *over, const zm_tensor *under) {
    int64_t offset = 0;
    for (int axis = 0; axis < over->rank; axis++) {
        offset += roll(d, (int)(under->shape[axis] - over->shape[axis]) + 1) * over->strides[axis];
        if (over->shape[axis] > 0 && one_in(d, 12)) {
            offset += (over->shape[axis] - 1) * over->strides[axis];
            over->strides[axis] = -over->strides[axis];
        }
    }
    return offset;
}

static bool fits_within(const zm_tensor *over, const zm_tensor *under, bool exactly) {
    bool fits = true;
    for (int axis = 0; axis < over->rank; axis++)
        fits &= exactly ? over->shape[axis] == under->shape[axis]
                        : over->shape[axis] <= under->shape[axis];
    return fits;
}

/// Lays an output over an input: exactly, a few elements off, or anyhow. False if it does not fit.
static bool overlay(dice *d, trial *t, int output, int input, theme about) {
    const zm_tensor *under = &t->inputs[input];
    buffer *home = &t->buffers[t->input_homes[input]];
    zm_tensor over = t->outputs[output];
    const int64_t size = bytes_of(over.dtype);
    int64_t start = BUFFER_MARGIN - reach_of(&over).first;
    if (over.rank == under->rank && !(under->flags & ZM_TENSOR_READ_ONLY) && !one_in(d, 4) &&
        fits_within(&over, under, !draws_forms(about))) {
        memcpy(over.strides, under->strides, sizeof over.strides);
        start = ((unsigned char *)under->data - home->bytes) / size * size;
        start += draws_forms(about) ? size * draw_corner(d, &over, under) : 0;
    }
    start += one_in(d, draws_forms(about) ? 5 : 2) ? size * (roll(d, 9) - 4) : 0;
    if (start + reach_of(&over).first < 0 || start + reach_of(&over).end > home->size)
        return false;
    over.data = home->bytes + start;
    home->alignment = size > home->alignment ? size : home->alignment;
    t->outputs[output] = over;
    t->output_homes[output] = t->input_homes[input];
    return true;
}

void draw_outputs(dice *d, trial *t, theme about) {
    trial_shape_outputs(t);
    // The first input is the one that forms are mostly applied to.
    const int first_input = draws_forms(about) && !one_in(d, 4) ? 0 : roll(d, t->formula.n_inputs);
    for (int i = 0; i < t->formula.n_outputs; i++) {
        t->left_to_library[i] |= one_in(d, 5);
        if (!t->left_to_library[i]) {
            if (one_in(d, about == THEME_LAYOUTS ? 2 : 4))
                draw_strides(d, &t->outputs[i]);
            if (one_in(d, 5))
                drop_unit_axes(d, &t->outputs[i]);
            // Each output takes another input, so that outputs never overlap each other.
            if (i < t->formula.n_inputs &&
                one_in(d, about == THEME_LAYOUTS || draws_forms(about) ? 2 : 4) &&
                overlay(d, t, i, (first_input + i) % t->formula.n_inputs, about))
                continue;
        }
        t->output_homes[i] = trial_house(t, &t->outputs[i], 0);
    }
}
