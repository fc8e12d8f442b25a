// Scans, groups and filters. Each gives all its elements at once, as one by one they would take
// quadratic time.
#include <math.h>
#include <stdlib.h>

#include "evaluate.h"
#include "form_rules.h"
#include "reduction.h"

/// A shape as seen from one axis. With no axis, all elements lie along it.
typedef struct split {
    int64_t outer, length, inner;
} split;

static int axis_of(const application *a) {
    return resolve_axis(a->term->axes.axis[0], a->shapes[0]->rank);
}

static split split_at(const extents *shape, int axis) {
    return (split){element_count(axis, shape->at), shape->at[axis],
                   element_count(shape->rank - axis - 1, shape->at + axis + 1)};
}

static split split_values(const application *a) {
    return a->term->axes.count ? split_at(a->shapes[0], axis_of(a))
                               : (split){1, count_of(a->shapes[0]), 1};
}

bool shape_scan(extents *out, const application *a) {
    *out = a->term->axes.count ? *a->shapes[0] : (extents){1, .at = {count_of(a->shapes[0])}};
    return a->term->axes.count == 0 || axis_of(a) >= 0;
}

void scan_elements(cell *out, const application *a) {
    const split s = split_values(a);
    cell *line = allocate_zeros(s.length, sizeof *line);
    for (int64_t k = 0; k < s.outer * s.inner; k++) {
        const int64_t start = k / s.inner * s.length * s.inner + k % s.inner;
        for (int64_t i = 0; i < s.length; i++)
            line[i] = a->values[0][start + i * s.inner];
        reference_scan(a->term->reducer, line, s.length, a->dtypes[0]);
        for (int64_t i = 0; i < s.length; i++)
            out[start + i * s.inner] = line[i];
    }
    free(line);
}

/// The ids are the last operand. `bincount` with no weights has no other.
bool shape_groups(extents *out, const application *a) {
    const extents *x = a->shapes[0], *ids = a->shapes[a->term->n_operands - 1];
    *out = *x;
    out->at[0] = a->arguments[0];
    return ids->rank == 1 && x->rank > 0 && x->at[0] == ids->at[0] && a->arguments[0] >= 0;
}

static cell empty_group(zm_reducer reducer, zm_dtype dtype) {
    const bool is_least = reducer == ZM_REDUCE_MAX;
    if (is_real(dtype))
        return real_cell(is_least ? -INFINITY : INFINITY);
    return integer_cell(is_least ? least_integer(dtype) : greatest_integer(dtype));
}

void groups_elements(cell *out, const application *a) {
    const split s = split_at(a->shapes[0], 0);
    const cell *ids = a->values[a->term->n_operands - 1];
    const bool counts = a->term->n_operands == 1;
    const zm_dtype id_dtype = a->dtypes[a->term->n_operands - 1];
    const int64_t n_groups = a->result->at[0];
    // The members of each group, as a list of positions from 1 on.
    int64_t *first = allocate_zeros(n_groups, sizeof *first);
    int64_t *next = allocate_zeros(s.length, sizeof *next);
    cell *members = allocate_zeros(s.length, sizeof *members);
    bool is_known = true;
    for (int64_t i = 0; i < s.length; i++) {
        is_known &= is_exact(ids[i], id_dtype);
        if (is_known && ids[i].integer >= 0 && ids[i].integer < n_groups) {
            next[i] = first[(int64_t)ids[i].integer];
            first[(int64_t)ids[i].integer] = i + 1;
        }
    }
    for (int64_t k = 0; k < n_groups * s.inner; k++) {
        int64_t count = 0;
        for (int64_t i = first[k / s.inner]; i; i = next[i - 1])
            members[count++] =
                counts ? integer_cell(1) : a->values[0][(i - 1) * s.inner + k % s.inner];
        if (!is_known)
            out[k] = unknown_cell();
        else if (count == 0 && !reduces_nothing(a->term->reducer))
            out[k] = empty_group(a->term->reducer, a->term->dtype);
        else
            out[k] = reference_reduction(a->term->reducer, members, count,
                                         counts ? ZM_I64 : a->dtypes[0]);
    }
    free(members);
    free(next);
    free(first);
}

/// The operands are the values, the mask and any fill.
bool shape_compress(extents *out, const application *a) {
    const extents *x = a->shapes[0], *mask = a->shapes[1];
    if (!shape_scan(out, a) || (a->term->n_operands == 3 && count_of(a->shapes[2]) != 1))
        return false;
    bool is_alike = a->term->axes.count == 0 && mask->rank == x->rank;
    for (int axis = 0; is_alike && axis < x->rank; axis++)
        is_alike = mask->at[axis] == x->at[axis];
    int64_t *length = &out->at[a->term->axes.count ? axis_of(a) : 0];
    const bool fits = is_alike || (mask->rank == 1 && mask->at[0] <= *length);
    if (a->term->form.n_arguments > 0)
        *length = a->arguments[0];
    return fits && *length >= 0;
}

void compress_elements(cell *out, const application *a) {
    const split s = split_values(a);
    const int64_t size = a->result->at[a->term->axes.count ? axis_of(a) : 0];
    const zm_dtype dtype = a->term->dtype;
    const cell fill = a->term->n_operands == 3 ? cast_cell(a->values[2][0], a->dtypes[2], dtype)
                                               : cast_cell(integer_cell(0), ZM_I64, dtype);
    for (int64_t k = 0; k < s.outer * s.inner; k++) {
        const int64_t block = k / s.inner, column = k % s.inner;
        int64_t kept = 0;
        bool is_known = true;
        for (int64_t i = 0; i < count_of(a->shapes[1]) && kept < size && is_known; i++) {
            const cell truth = cast_cell(a->values[1][i], a->dtypes[1], ZM_BOOL);
            is_known = is_exact(truth, ZM_BOOL);
            if (is_known && truth.integer)
                out[(block * size + kept++) * s.inner + column] =
                    a->values[0][(block * s.length + i) * s.inner + column];
        }
        for (; kept < size; kept++)
            out[(block * size + kept) * s.inner + column] = is_known ? fill : unknown_cell();
    }
}
