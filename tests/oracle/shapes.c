#include "shapes.h"

#include <string.h>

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

static bool broadcast_into(extents *out, const extents *other) {
    out->own_axes |= other->own_axes;
    out->follows_reduction |= other->follows_reduction;
    for (int axis = 0; axis < out->rank; axis++) {
        if (out->at[axis] == 1)
            out->at[axis] = other->at[axis];
        if (other->at[axis] != 1 && other->at[axis] != out->at[axis])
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

/// -1 if there is no such axis.
static int resolve_axis(int axis, int rank) {
    return axis < -rank || axis >= rank ? -1 : (axis + rank) % rank;
}

static verdict shape_reduction(extents *out, const term *reduction) {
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

verdict shape_term(formula_shapes *shapes, const formula *f, int index, const zm_tensor *inputs) {
    const term *t = &f->terms[index];
    extents *out = &shapes->terms[index];
    *out = t->kind == TERM_INPUT ? padded(&inputs[t->input], shapes->space.rank)
                                 : ones(shapes->space.rank);
    for (int i = 0; i < t->n_operands; i++)
        broadcast_into(out, &shapes->terms[t->operands[i]]);
    if (t->kind == TERM_ITERIDX || t->kind == TERM_EXPAND)
        broadcast_into(out, &shapes->space);
    if (t->kind == TERM_ITERIDX)
        return check_iteridx(&shapes->space, t);
    return t->kind == TERM_REDUCE ? shape_reduction(out, t) : VERDICT_VALID;
}

verdict shape_formula(formula_shapes *out, const formula *f, const zm_tensor *inputs) {
    bool needed[MAX_TERMS];
    formula_mark_needed(f, needed);
    verdict found = f->verdict;
    if (found == VERDICT_VALID)
        found = shape_space(&out->space, inputs, f->n_inputs);
    for (int i = 0; i < f->n_terms && found == VERDICT_VALID; i++)
        if (needed[i])
            found = shape_term(out, f, i, inputs);
    for (int i = 0; i < f->n_outputs && found == VERDICT_VALID; i++) {
        const extents *own = &out->terms[f->outputs[i]];
        out->outputs[i] = own->follows_reduction ? *own : out->space;
    }
    return found;
}

int64_t element_count(int rank, const int64_t *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= shape[axis];
    return count;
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
        out.shape[axis] = space->at[axis];
        out.strides[axis] = value->at[axis] == 1 ? 0 : stride;
        stride *= value->at[axis];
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
