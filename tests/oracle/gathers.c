// The forms that pick elements by the values of other tensors, which are their later operands.
#include <math.h>

#include "form_rules.h"
#include "typing.h"

verdict type_gather(term *added, const term *const *operands) {
    type_view(added, operands);
    // In a text this is `x[mask]`, whose shape no rule can give.
    if (added->form.kind == FORM_GATHER && subscript_count(&added->form) == 1 &&
        operands[1]->dtype == ZM_BOOL)
        return VERDICT_OPEN;
    for (int i = 1; i < added->n_operands; i++)
        if (is_real(operands[i]->dtype) || operands[i]->dtype == ZM_BOOL)
            return VERDICT_BAD_DTYPE;
    return VERDICT_VALID;
}

/// The element of an index tensor at the last `rank` places of `index`, to which it broadcasts.
static cell index_at(const application *a, int operand, const int64_t *index, int rank) {
    const extents *shape = a->shapes[operand];
    int64_t own[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < shape->rank; axis++)
        own[axis] = shape->at[axis] == 1 ? 0 : index[rank - shape->rank + axis];
    return a->values[operand][position_in(shape, own)];
}

/// The position that an index means, or -1 if there is none.
static int64_t position_for(wide index, int64_t length, take_mode mode) {
    if (mode == TAKE_WRAP)
        return floor_modulo(index, length);
    if (mode == TAKE_CLIP)
        return index < 0 ? 0 : (int64_t)(index < length ? index : length - 1);
    return index < -length || index >= length ? -1 : floor_modulo(index, length);
}

static cell fill_of(const application *a) {
    return is_real(a->term->dtype) ? real_cell(NAN) : integer_cell(0);
}

static bool has_something_to_take(const extents *out, const extents *table) {
    return count_of(table) > 0 || count_of(out) == 0;
}

/// The table of a take, which with no axis is flat. Sets `axis`, to -1 if it is out of range.
static extents table_of(int *axis, const application *a) {
    const bool is_flat = a->term->axes.count == 0;
    *axis = is_flat ? 0 : resolve_axis(a->term->axes.axis[0], a->shapes[0]->rank);
    return is_flat ? (extents){.rank = 1, .at = {count_of(a->shapes[0])}} : *a->shapes[0];
}

static cell take_from(const application *a, const extents *table, int64_t *source, int axis,
                      cell index) {
    if (is_unknown(index))
        return index;
    source[axis] = position_for(index.integer, table->at[axis], a->term->form.take_mode);
    return source[axis] < 0 ? fill_of(a) : operand_element(a, 0, position_in(table, source));
}

bool shape_take(extents *out, const application *a) {
    int axis = 0;
    const extents table = table_of(&axis, a), *indices = a->shapes[1];
    if (axis < 0 || table.rank - 1 + indices->rank > ZM_MAX_RANK)
        return false;
    for (int own = 0; own < table.rank; own++)
        for (int k = 0; k < (own == axis ? indices->rank : 1); k++)
            out->at[out->rank++] = own == axis ? indices->at[k] : table.at[own];
    return has_something_to_take(out, &table);
}

cell take_element(const application *a, const int64_t *index) {
    int axis = 0;
    const extents table = table_of(&axis, a);
    const int rank = a->shapes[1]->rank;
    int64_t source[ZM_MAX_RANK] = {0};
    for (int own = 0; own < table.rank; own++)
        if (own != axis)
            source[own] = index[own < axis ? own : own + rank - 1];
    return take_from(a, &table, source, axis, index_at(a, 1, index + axis, rank));
}

/// Broadcasts `extent` with `other`, if it can.
static bool meet(int64_t *extent, int64_t other) {
    *extent = *extent == 1 ? other : *extent;
    return other == 1 || other == *extent;
}

bool shape_take_along(extents *out, const application *a) {
    int axis = 0;
    const extents table = table_of(&axis, a);
    *out = *a->shapes[1];
    bool valid = axis >= 0 && out->rank == table.rank;
    for (int own = 0; valid && own < table.rank; own++)
        valid = own == axis || meet(&out->at[own], table.at[own]);
    return valid && has_something_to_take(out, &table);
}

cell take_along_element(const application *a, const int64_t *index) {
    int axis = 0;
    const extents table = table_of(&axis, a);
    int64_t source[ZM_MAX_RANK] = {0};
    for (int own = 0; own < table.rank; own++)
        source[own] = table.at[own] == 1 ? 0 : index[own];
    return take_from(a, &table, source, axis, index_at(a, 1, index, table.rank));
}

/// NumPy's advanced indexing, as a basic one with `:` for each tensor and then a choice from that.
typedef struct advanced {
    term basic;
    extents view, indices;
    int operands[ZM_MAX_RANK]; ///< by the view's axis: the tensor that picks from it, or 0
    int first;                 ///< the result's axis at which those of the indices start
} advanced;

static bool is_advanced(subscript_kind kind) {
    return kind == SUBSCRIPT_TENSOR || kind == SUBSCRIPT_INDEX;
}

static void place_tensors(advanced *s, const array_form *f) {
    int unnamed = s->view.rank, earliest = -1, latest = -1, n_advanced = 0;
    for (int i = 0; i < subscript_count(f); i++)
        unnamed -= f->subscripts[i] != SUBSCRIPT_INDEX && f->subscripts[i] != SUBSCRIPT_ELLIPSIS;
    for (int i = 0, axis = 0, operand = 1; i < subscript_count(f); i++) {
        if (is_advanced(f->subscripts[i])) {
            s->first = earliest < 0 ? axis : s->first;
            earliest = earliest < 0 ? i : earliest;
            latest = i;
            n_advanced++;
        }
        if (f->subscripts[i] == SUBSCRIPT_TENSOR)
            s->operands[axis] = operand++;
        axis +=
            f->subscripts[i] == SUBSCRIPT_ELLIPSIS ? unnamed : f->subscripts[i] != SUBSCRIPT_INDEX;
    }
    if (latest - earliest >= n_advanced)
        s->first = 0;
}

/// Sets `basic` to the application of the basic part.
static bool analyse(advanced *s, application *basic, const application *a) {
    *s = (advanced){.basic = *a->term};
    for (int i = 0; i < subscript_count(&s->basic.form); i++)
        if (s->basic.form.subscripts[i] == SUBSCRIPT_TENSOR)
            s->basic.form.subscripts[i] = SUBSCRIPT_SLICE;
    *basic = *a;
    basic->term = &s->basic;
    if (!shape_index(&s->view, basic))
        return false;
    place_tensors(s, &a->term->form);
    for (int i = 1; i < a->term->n_operands; i++)
        while (s->indices.rank < a->shapes[i]->rank)
            s->indices.at[s->indices.rank++] = 1;
    bool valid = true;
    for (int i = 1; i < a->term->n_operands; i++)
        for (int back = 1; back <= a->shapes[i]->rank; back++)
            valid &= meet(&s->indices.at[s->indices.rank - back],
                          a->shapes[i]->at[a->shapes[i]->rank - back]);
    return valid;
}

bool shape_gather(extents *out, const application *a) {
    advanced s;
    application basic;
    if (!analyse(&s, &basic, a) || s.view.rank + s.indices.rank > ZM_MAX_RANK)
        return false;
    for (int axis = 0; axis < s.view.rank; axis++) {
        for (int k = 0; axis == s.first && k < s.indices.rank; k++)
            out->at[out->rank++] = s.indices.at[k];
        if (!s.operands[axis])
            out->at[out->rank++] = s.view.at[axis];
    }
    return has_something_to_take(out, &s.view);
}

cell gather_element(const application *a, const int64_t *index) {
    advanced s;
    application basic;
    analyse(&s, &basic, a);
    int64_t source[ZM_MAX_RANK] = {0};
    bool is_missing = false;
    for (int axis = 0, own = 0; axis < s.view.rank; axis++) {
        own += axis == s.first ? s.indices.rank : 0;
        if (!s.operands[axis]) {
            source[axis] = index[own++];
            continue;
        }
        const cell picked = index_at(a, s.operands[axis], index + s.first, s.indices.rank);
        if (is_unknown(picked))
            return picked;
        source[axis] = position_for(picked.integer, s.view.at[axis], TAKE_FILL);
        is_missing |= source[axis] < 0;
    }
    return is_missing ? fill_of(a) : index_element(&basic, source);
}
