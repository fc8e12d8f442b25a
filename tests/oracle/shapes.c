#include "shapes.h"

#include <string.h>

#include "form_rules.h"
#include "reduction.h"

static extents ones(int rank) {
    extents out = {.rank = rank};
    for (int axis = 0; axis < rank; axis++)
        out.at[axis] = 1;
    return out;
}

static extents padded(const zm_tensor *tensor, int rank) {
    extents out = ones(rank);
    for (int axis = rank - tensor->rank; axis < rank; axis++) {
        out.at[axis] = tensor->shape[axis - (rank - tensor->rank)];
        out.own_axes |= 1U << axis;
    }
    return out;
}

/// `other` has no more axes than `out`.
static bool broadcast_into(extents *out, const extents *other) {
    const int added = out->rank - other->rank;
    out->own_axes |= other->own_axes << added;
    out->follows_reduction |= other->follows_reduction;
    for (int axis = added; axis < out->rank; axis++) {
        const int64_t extent = other->at[axis - added];
        if (out->at[axis] == 1)
            out->at[axis] = extent;
        if (extent != 1 && extent != out->at[axis])
            return false;
    }
    return true;
}

verdict shape_space(extents *out, const zm_tensor *inputs, int n_inputs) {
    int rank = 0;
    for (int i = 0; i < n_inputs; i++)
        rank = inputs[i].rank > rank ? inputs[i].rank : rank;
    *out = ones(rank);
    for (int i = 0; i < n_inputs; i++) {
        const extents input = padded(&inputs[i], rank);
        if (!broadcast_into(out, &input))
            return VERDICT_BAD_SHAPE;
    }
    return VERDICT_VALID;
}

int resolve_axis(int axis, int rank) {
    return axis < -rank || axis >= rank ? -1 : (axis + rank) % rank;
}

static uint32_t all_axes(int rank) { return (1U << rank) - 1; }

bool has_default_axis(const extents *shape) { return shape->own_axes != all_axes(shape->rank); }

static void drop_reduced_axes(extents *shape) {
    int kept = 0;
    for (int axis = 0; axis < shape->rank; axis++)
        if (!(shape->reduced_axes >> axis & 1))
            shape->at[kept++] = shape->at[axis];
    shape->rank = kept;
    shape->own_axes = all_axes(kept);
}

static verdict shape_reduction(extents *out, const term *reduction, bool has_forms) {
    if (reduction->keepdims == KEEPDIMS_FALSE && has_default_axis(out))
        return VERDICT_BAD_SHAPE;
    out->reduced_axes = reduction->axes.count == 0 ? out->own_axes : 0;
    for (int i = 0; i < reduction->axes.count; i++) {
        const int axis = resolve_axis(reduction->axes.axis[i], out->rank);
        if (axis < 0 || !((out->own_axes & ~out->reduced_axes) >> axis & 1))
            return VERDICT_BAD_SHAPE;
        out->reduced_axes |= 1U << axis;
    }
    for (int axis = 0; axis < out->rank; axis++) {
        if (!(out->reduced_axes >> axis & 1))
            continue;
        if (out->at[axis] == 0 && !reduces_nothing(reduction->reducer))
            return VERDICT_BAD_SHAPE;
        out->at[axis] = 1;
    }
    if (reduction->keepdims == KEEPDIMS_FALSE)
        drop_reduced_axes(out);
    else if (reduction->keepdims == KEEPDIMS_UNSAID || !has_forms)
        out->own_axes &= ~out->reduced_axes;
    out->follows_reduction = true;
    return VERDICT_VALID;
}

static verdict check_iteridx(const extents *space, const term *iteridx) {
    const int axis = resolve_axis(iteridx->axes.axis[0], space->rank);
    if (axis < 0)
        return VERDICT_BAD_SHAPE;
    if (integer_fits(space->at[axis], iteridx->dtype))
        return VERDICT_VALID;
    // The last index fits, though the extent itself does not.
    return integer_fits(space->at[axis] - 1, iteridx->dtype) ? VERDICT_OPEN : VERDICT_BAD_SHAPE;
}

static verdict shape_form(formula_shapes *shapes, const formula *f, int index) {
    const form_rule *rule = &form_rules[f->terms[index].form.kind];
    const application a = apply_form(shapes, f, index);
    extents shape = {0}, *out = &shapes->terms[index];
    bool valid = rule->shape(&shape, &a);
    for (int i = 0; i < a.term->n_operands && a.term->form.kind != FORM_SIZE; i++)
        valid &= !has_default_axis(a.shapes[i]);
    *out = (extents){.rank = valid ? shape.rank : 0};
    memcpy(out->at, shape.at, sizeof out->at);
    out->own_axes = all_axes(out->rank);
    if (valid && f->terms[index].is_length)
        shapes->known[index] = rule->element(&a, NULL);
    return valid ? VERDICT_VALID : VERDICT_BAD_SHAPE;
}

static cell compute_length(const formula_shapes *shapes, const formula *f, const term *t) {
    cell operands[MAX_OPERANDS] = {{0}};
    for (int i = 0; i < t->n_operands; i++)
        operands[i] = shapes->known[t->operands[i]];
    return t->is_literal ? t->value : formula_apply(f, t, operands, false);
}

static int rank_of(const formula_shapes *shapes, const term *t, const zm_tensor *inputs) {
    int rank = t->kind == TERM_INPUT ? inputs[t->input].rank : 0;
    for (int i = 0; i < t->n_operands; i++)
        if (shapes->terms[t->operands[i]].rank > rank)
            rank = shapes->terms[t->operands[i]].rank;
    return shapes->has_forms ? rank : shapes->space.rank;
}

verdict shape_term(formula_shapes *shapes, const formula *f, int index, const zm_tensor *inputs) {
    const term *t = &f->terms[index];
    if (t->kind == TERM_FORM)
        return shape_form(shapes, f, index);
    if (t->is_length)
        shapes->known[index] = compute_length(shapes, f, t);
    extents *out = &shapes->terms[index];
    const int rank = rank_of(shapes, t, inputs);
    *out = t->kind == TERM_INPUT ? padded(&inputs[t->input], rank) : ones(rank);
    for (int i = 0; i < t->n_operands; i++)
        if (!broadcast_into(out, &shapes->terms[t->operands[i]]))
            return VERDICT_BAD_SHAPE;
    if ((t->kind == TERM_ITERIDX || t->kind == TERM_EXPAND) && shapes->has_forms)
        return VERDICT_BAD_SHAPE;
    if (t->kind == TERM_ITERIDX || t->kind == TERM_EXPAND)
        broadcast_into(out, &shapes->space);
    if (t->kind == TERM_ITERIDX)
        return check_iteridx(&shapes->space, t);
    return t->kind == TERM_REDUCE ? shape_reduction(out, t, shapes->has_forms) : VERDICT_VALID;
}

verdict shape_formula(formula_shapes *out, const formula *f, const zm_tensor *inputs) {
    bool needed[MAX_TERMS];
    formula_mark_needed(f, needed);
    verdict found = f->verdict;
    out->has_forms = formula_has_forms(f);
    if (found == VERDICT_VALID && !out->has_forms)
        found = shape_space(&out->space, inputs, f->n_inputs);
    for (int i = 0; i < f->n_terms && found == VERDICT_VALID; i++)
        if (needed[i])
            found = shape_term(out, f, i, inputs);
    for (int i = 0; i < f->n_outputs && found == VERDICT_VALID; i++) {
        const extents *own = &out->terms[f->outputs[i]];
        out->outputs[i] = own->follows_reduction || out->has_forms ? *own : out->space;
    }
    return found;
}

int64_t element_count(int rank, const int64_t *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= shape[axis];
    return count;
}

int64_t count_of(const extents *shape) { return element_count(shape->rank, shape->at); }

int64_t position_in(const extents *shape, const int64_t *index) {
    int64_t position = 0;
    for (int axis = 0; axis < shape->rank; axis++)
        position = position * shape->at[axis] + index[axis];
    return position;
}

int64_t floor_modulo(wide value, int64_t divisor) {
    return (int64_t)((value % divisor + divisor) % divisor);
}

wide range_length(wide start, wide stop, wide step) {
    const int sign = step < 0 ? -1 : 1;
    const wide distance = sign * (stop - start);
    return distance > 0 ? (distance - 1) / (sign * step) + 1 : 0;
}

walk walk_tensor(const zm_tensor *tensor) {
    walk out = {.rank = tensor->rank};
    memcpy(out.shape, tensor->shape, sizeof out.shape);
    memcpy(out.strides, tensor->strides, sizeof out.strides);
    return out;
}

walk walk_broadcast(const extents *space, const extents *value) {
    walk out = {.rank = space->rank};
    int64_t stride = 1;
    for (int axis = space->rank - 1; axis >= 0; axis--) {
        const int own_axis = axis - (space->rank - value->rank);
        const int64_t extent = own_axis < 0 ? 1 : value->at[own_axis];
        out.shape[axis] = space->at[axis];
        out.strides[axis] = extent == 1 ? 0 : stride;
        stride *= extent;
    }
    return out;
}

int64_t walk_next(walk *w) {
    const int64_t present = w->offset;
    for (int axis = w->rank - 1; axis >= 0; axis--) {
        w->offset += w->strides[axis];
        if (++w->index[axis] < w->shape[axis])
            break;
        w->offset -= w->strides[axis] * w->shape[axis];
        w->index[axis] = 0;
    }
    return present;
}
