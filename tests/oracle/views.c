// The forms that show the elements of one value in another arrangement.
#include <string.h>

#include "form_rules.h"

/// What one axis of an indexed value's result walks along.
typedef struct stride {
    int axis; ///< of the operand; -1 for a new one
    int64_t step;
} stride;

typedef struct selection {
    extents shape;
    stride strides[ZM_MAX_RANK];
    int64_t first[ZM_MAX_RANK]; ///< the operand's index of the result's first element
} selection;

static void select_axis(selection *s, int axis, int64_t step, int64_t length) {
    s->strides[s->shape.rank] = (stride){axis, step};
    s->shape.at[s->shape.rank++] = length;
}

/// A bound of a slice as a position, which in a backward slice may be -1.
static int64_t clamp_bound(int64_t bound, int64_t extent, bool backward) {
    const int64_t position = bound < 0 ? bound + extent : bound;
    if (position < 0)
        return -backward;
    return position >= extent ? extent - backward : position;
}

static bool select_slice(selection *s, const form_argument *given, const int64_t *values, int axis,
                         int64_t extent) {
    const int64_t step = given[2].kind == ARGUMENT_NONE ? 1 : values[2];
    const bool backward = step < 0;
    int64_t bounds[] = {backward ? extent - 1 : 0, backward ? -1 : extent};
    for (int i = 0; i < 2; i++)
        if (given[i].kind != ARGUMENT_NONE)
            bounds[i] = clamp_bound(values[i], extent, backward);
    if (step == 0)
        return false;
    s->first[axis] = bounds[0];
    select_axis(s, axis, step, (int64_t)range_length(bounds[0], bounds[1], step));
    return true;
}

static int count_subscripts(const array_form *f, subscript_kind kind) {
    int count = 0;
    for (int i = 0; i < subscript_count(f); i++)
        count += f->subscripts[i] == kind;
    return count;
}

static bool select_elements(selection *s, const application *a) {
    const array_form *f = &a->term->form;
    const extents *from = a->shapes[0];
    const int unnamed =
        from->rank - count_subscripts(f, SUBSCRIPT_SLICE) - count_subscripts(f, SUBSCRIPT_INDEX);
    if (unnamed < 0 || count_subscripts(f, SUBSCRIPT_ELLIPSIS) > 1)
        return false;
    int axis = 0;
    const int64_t *values = a->arguments;
    for (int i = 0; i < subscript_count(f); i++, values += SUBSCRIPT_ARGUMENTS) {
        switch (f->subscripts[i]) {
        case SUBSCRIPT_SLICE:
            if (!select_slice(s, subscript_arguments(f, i), values, axis, from->at[axis]))
                return false;
            axis++;
            break;
        case SUBSCRIPT_INDEX:
            if (values[0] < -from->at[axis] || values[0] >= from->at[axis])
                return false;
            s->first[axis] = floor_modulo(values[0], from->at[axis]);
            axis++;
            break;
        case SUBSCRIPT_TENSOR: return false;
        case SUBSCRIPT_NEW_AXIS: select_axis(s, -1, 0, 1); break;
        case SUBSCRIPT_ELLIPSIS:
            for (int k = 0; k < unnamed; k++, axis++)
                select_axis(s, axis, 1, from->at[axis]);
            break;
        }
    }
    for (; axis < from->rank; axis++)
        select_axis(s, axis, 1, from->at[axis]);
    return true;
}

bool shape_index(extents *out, const application *a) {
    selection s = {0};
    const bool valid = select_elements(&s, a);
    *out = s.shape;
    return valid;
}

cell index_element(const application *a, const int64_t *index) {
    selection s = {0};
    select_elements(&s, a);
    for (int axis = 0; axis < s.shape.rank; axis++)
        if (s.strides[axis].axis >= 0)
            s.first[s.strides[axis].axis] += index[axis] * s.strides[axis].step;
    return operand_at(a, 0, s.first);
}

static extents extents_of_arguments(const application *a) {
    extents out = {.rank = a->term->form.n_arguments};
    memcpy(out.at, a->arguments, (size_t)out.rank * sizeof *out.at);
    return out;
}

bool shape_reshape(extents *out, const application *a) {
    *out = extents_of_arguments(a);
    int64_t *inferred = NULL;
    for (int axis = 0; axis < out->rank; axis++) {
        if (out->at[axis] == -1 && !inferred) {
            inferred = &out->at[axis];
            *inferred = 1;
        } else if (out->at[axis] < 0) {
            return false;
        }
    }
    if (inferred && count_of(out) == 0)
        return false;
    if (inferred)
        *inferred = count_of(a->shapes[0]) / count_of(out);
    return count_of(out) == count_of(a->shapes[0]);
}

cell reshape_element(const application *a, const int64_t *index) {
    return operand_element(a, 0, position_in(a->result, index));
}

/// The operand's axis that becomes `axis`, or -1.
static int transposed_axis(const application *a, int axis) {
    const int rank = a->shapes[0]->rank;
    return a->term->axes.count == 0 ? rank - 1 - axis
                                    : resolve_axis(a->term->axes.axis[axis], rank);
}

bool shape_transpose(extents *out, const application *a) {
    out->rank = a->shapes[0]->rank;
    if (a->term->axes.count != 0 && a->term->axes.count != out->rank)
        return false;
    bool taken[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < out->rank; axis++) {
        const int source = transposed_axis(a, axis);
        if (source < 0 || taken[source])
            return false;
        taken[source] = true;
        out->at[axis] = a->shapes[0]->at[source];
    }
    return true;
}

cell transpose_element(const application *a, const int64_t *index) {
    int64_t source[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < a->result->rank; axis++)
        source[transposed_axis(a, axis)] = index[axis];
    return operand_at(a, 0, source);
}

bool shape_squeeze(extents *out, const application *a) {
    const extents *from = a->shapes[0];
    bool named[ZM_MAX_RANK] = {0};
    for (int i = 0; i < a->term->axes.count; i++) {
        const int axis = resolve_axis(a->term->axes.axis[i], from->rank);
        if (axis < 0 || named[axis] || from->at[axis] != 1)
            return false;
        named[axis] = true;
    }
    for (int axis = 0; axis < from->rank; axis++)
        if (a->term->axes.count == 0 ? from->at[axis] != 1 : !named[axis])
            out->at[out->rank++] = from->at[axis];
    return true;
}

bool shape_broadcast(extents *out, const application *a) {
    *out = extents_of_arguments(a);
    const int added = out->rank - a->shapes[0]->rank;
    bool valid = added >= 0;
    for (int axis = 0; axis < out->rank && valid; axis++) {
        const int64_t extent = axis < added ? 1 : a->shapes[0]->at[axis - added];
        valid = out->at[axis] >= 0 && (extent == 1 || extent == out->at[axis]);
    }
    return valid;
}

cell broadcast_element(const application *a, const int64_t *index) {
    const extents *from = a->shapes[0];
    int64_t source[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < from->rank; axis++)
        source[axis] = from->at[axis] == 1 ? 0 : index[axis + a->result->rank - from->rank];
    return operand_at(a, 0, source);
}

/// The axis that a window slides along, or -1.
static int window_axis(const application *a, int window) {
    return a->term->axes.count == 0 ? window
                                    : resolve_axis(a->term->axes.axis[window], a->shapes[0]->rank);
}

bool shape_windows(extents *out, const application *a) {
    const int count = a->term->form.n_arguments;
    *out = *a->shapes[0];
    if (count != (a->term->axes.count == 0 ? out->rank : a->term->axes.count))
        return false;
    for (int i = 0; i < count; i++) {
        const int axis = window_axis(a, i);
        if (axis < 0 || a->arguments[i] < 0 || a->arguments[i] > out->at[axis])
            return false;
        out->at[axis] -= a->arguments[i] - 1;
        out->at[out->rank++] = a->arguments[i];
    }
    return true;
}

cell windows_element(const application *a, const int64_t *index) {
    const int rank = a->shapes[0]->rank;
    int64_t source[ZM_MAX_RANK] = {0};
    memcpy(source, index, (size_t)rank * sizeof *source);
    for (int i = 0; i < a->term->form.n_arguments; i++)
        source[window_axis(a, i)] += index[rank + i];
    return operand_at(a, 0, source);
}
