// The forms whose result is put together from pieces.
#include <stdlib.h>
#include <string.h>

#include "evaluate.h"
#include "form_rules.h"

/// An index that can be copied by assignment.
typedef struct place {
    int64_t at[ZM_MAX_RANK];
} place;

static place place_of(const application *a, const int64_t *index) {
    place out = {0};
    memcpy(out.at, index, (size_t)a->result->rank * sizeof *index);
    return out;
}

/// Whether all operands have one shape, except along `free_axis`, which may be -1 for none.
static bool shapes_agree(const application *a, int free_axis) {
    bool agree = true;
    for (int i = 1; i < a->term->n_operands; i++) {
        agree &= a->shapes[i]->rank == a->shapes[0]->rank;
        for (int axis = 0; agree && axis < a->shapes[0]->rank; axis++)
            agree = axis == free_axis || a->shapes[i]->at[axis] == a->shapes[0]->at[axis];
    }
    return agree;
}

static bool flattens(const application *a) { return a->term->axes.count == 0; }

/// The form's one axis in a rank, or -1.
static int axis_in(const application *a, int rank) {
    return resolve_axis(a->term->axes.axis[0], rank);
}

static int64_t joined_length(const application *a, int operand) {
    const extents *shape = a->shapes[operand];
    return flattens(a) ? count_of(shape) : shape->at[axis_in(a, shape->rank)];
}

bool shape_concatenate(extents *out, const application *a) {
    *out = flattens(a) ? (extents){.rank = 1} : *a->shapes[0];
    const int axis = flattens(a) ? 0 : axis_in(a, out->rank);
    if (axis < 0 || !(flattens(a) || shapes_agree(a, axis)))
        return false;
    out->at[axis] = 0;
    for (int i = 0; i < a->term->n_operands; i++)
        out->at[axis] += joined_length(a, i);
    return true;
}

cell concatenate_element(const application *a, const int64_t *index) {
    place source = place_of(a, index);
    int64_t *along = &source.at[flattens(a) ? 0 : axis_in(a, a->result->rank)];
    int operand = 0;
    while (*along >= joined_length(a, operand))
        *along -= joined_length(a, operand++);
    return flattens(a) ? operand_element(a, operand, *along) : operand_at(a, operand, source.at);
}

bool shape_stack(extents *out, const application *a) {
    out->rank = a->shapes[0]->rank + 1;
    const int added = axis_in(a, out->rank);
    if (added < 0)
        return false;
    for (int axis = 0; axis < out->rank; axis++)
        out->at[axis] =
            axis == added ? a->term->n_operands : a->shapes[0]->at[axis - (axis > added)];
    return shapes_agree(a, -1);
}

cell stack_element(const application *a, const int64_t *index) {
    const int added = axis_in(a, a->result->rank);
    place source = {0};
    for (int axis = 0; axis < a->shapes[0]->rank; axis++)
        source.at[axis] = index[axis + (axis >= added)];
    return operand_at(a, (int)index[added], source.at);
}

bool shape_roll(extents *out, const application *a) {
    *out = *a->shapes[0];
    bool valid = true;
    for (int i = 0; i < a->term->axes.count; i++)
        valid &= resolve_axis(a->term->axes.axis[i], out->rank) >= 0;
    return valid;
}

cell roll_element(const application *a, const int64_t *index) {
    const extents *shape = a->result;
    if (flattens(a))
        return operand_element(
            a, 0, floor_modulo((wide)position_in(shape, index) - a->arguments[0], count_of(shape)));
    place source = place_of(a, index);
    for (int i = 0; i < a->term->axes.count; i++) {
        const int axis = resolve_axis(a->term->axes.axis[i], shape->rank);
        source.at[axis] = floor_modulo((wide)source.at[axis] - a->arguments[i], shape->at[axis]);
    }
    return operand_at(a, 0, source.at);
}

bool shape_diff(extents *out, const application *a) {
    *out = *a->shapes[0];
    const int axis = axis_in(a, out->rank);
    if (axis < 0 || a->arguments[0] <= 0)
        return a->arguments[0] == 0; // as in NumPy, which then never looks at the axis
    out->at[axis] = out->at[axis] > a->arguments[0] ? out->at[axis] - a->arguments[0] : 0;
    return true;
}

static cell difference(cell later, cell earlier, zm_dtype dtype) {
    const cell operands[MAX_OPERANDS] = {later, earlier};
    if (is_unknown(later) || is_unknown(earlier))
        return unknown_cell();
    if (is_real(dtype))
        return reference_real(ZM_OP_SUBTRACT, operands, dtype, false);
    const zm_op op = dtype == ZM_BOOL ? ZM_OP_NOT_EQUAL : ZM_OP_SUBTRACT;
    return integer_cell(wrap_integer(reference_integer(op, operands, dtype), dtype));
}

cell diff_element(const application *a, const int64_t *index) {
    const int64_t order = a->arguments[0];
    cell *run = allocate_zeros(order + 1, sizeof *run);
    place source = place_of(a, index);
    run[0] = operand_at(a, 0, index);
    for (int64_t i = 1; i <= order; i++) {
        source.at[axis_in(a, a->result->rank)]++;
        run[i] = operand_at(a, 0, source.at);
    }
    for (int64_t left = order; left > 0; left--)
        for (int64_t i = 0; i < left; i++)
            run[i] = difference(run[i + 1], run[i], working_dtype(a->term->dtype));
    const cell result = run[0];
    free(run);
    return result;
}

/// The width before an axis, which the one after it follows.
static const int64_t *pad_widths(const application *a, int axis) {
    return a->term->form.n_arguments == 2 ? a->arguments : a->arguments + (ptrdiff_t)2 * axis;
}

static bool can_pad(pad_mode mode, int64_t width, int64_t extent) {
    enum { MAX_REPEATS = 32 }; // a stated limit, which NumPy does not have
    if (width <= 0 || mode == PAD_CONSTANT)
        return width >= 0;
    return mode == PAD_EDGE || extent == 1 ? extent > 0 : width <= MAX_REPEATS * extent;
}

bool shape_pad(extents *out, const application *a) {
    const array_form *f = &a->term->form;
    *out = *a->shapes[0];
    bool valid = f->n_arguments == 2 || f->n_arguments == 2 * out->rank;
    for (int axis = 0; axis < out->rank && valid; axis++) {
        const int64_t *widths = pad_widths(a, axis);
        valid = can_pad(f->mode, widths[0], out->at[axis]) &&
                can_pad(f->mode, widths[1], out->at[axis]);
        out->at[axis] += widths[0] + widths[1];
    }
    return valid && (a->term->n_operands == 1 || count_of(a->shapes[1]) == 1);
}

/// The position inside an axis whose element stands at `outside` too.
static int64_t padding_source(pad_mode mode, int64_t outside, int64_t extent) {
    if (mode == PAD_WRAP)
        return floor_modulo(outside, extent);
    if (mode == PAD_EDGE || extent == 1)
        return outside < 0 ? 0 : extent - 1;
    const int64_t period = 2 * (extent - 1), phase = floor_modulo(outside, period);
    return phase < extent ? phase : period - phase;
}

cell pad_element(const application *a, const int64_t *index) {
    const pad_mode mode = a->term->form.mode;
    place source = place_of(a, index);
    for (int axis = 0; axis < a->result->rank; axis++) {
        const int64_t extent = a->shapes[0]->at[axis];
        source.at[axis] -= pad_widths(a, axis)[0];
        if (source.at[axis] >= 0 && source.at[axis] < extent)
            continue;
        if (mode == PAD_CONSTANT && a->term->n_operands == 1)
            return cast_cell(integer_cell(0), ZM_I64, a->term->dtype);
        if (mode == PAD_CONSTANT)
            return operand_element(a, 1, 0);
        source.at[axis] = padding_source(mode, source.at[axis], extent);
    }
    return operand_at(a, 0, source.at);
}
