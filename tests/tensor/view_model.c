// Random chains of views against a model with no strides: a shape and a list of the elements, each
// of which is its own place in memory.
#include "tensor/helpers.h"

enum { MOST_AXES = 6, MOST_ELEMENTS = 2048 };

typedef struct model {
    int rank;
    int64_t shape[MOST_AXES];
    int32_t elements[MOST_ELEMENTS];
} model;

/// The elements in the axes from `axis` on.
static int64_t count_from(const model *m, int axis) {
    int64_t count = 1;
    for (; axis < m->rank; axis++)
        count *= m->shape[axis];
    return count;
}

/// Keeps the listed positions along one axis.
static void take(model *m, int axis, const int64_t *positions, int64_t count) {
    const model old = *m;
    const int64_t inner = count_from(m, axis + 1);
    m->shape[axis] = count;
    for (int64_t i = 0; i < count_from(m, 0); i++) {
        const int64_t row = i / inner / count * old.shape[axis] + positions[i / inner % count];
        m->elements[i] = old.elements[row * inner + i % inner];
    }
}

static int either_name(int axis, int rank) { return some_integer(0, 1) ? axis : axis - rank; }

static void slice(zm_tensor *x, model *m, int axis) {
    const int64_t length = m->shape[axis];
    const int64_t direction = some_integer(0, 1) ? 1 : -1;
    const int64_t step = direction * some_integer(1, 3);
    const int64_t start = some_integer(0, 1) ? some_integer(-7, 7) : -99 * direction;
    const int64_t stop = some_integer(0, 3) ? 99 * direction : some_integer(-7, 7);
    const int64_t from = start < 0 ? start + length : start, to = stop < 0 ? stop + length : stop;
    static int64_t positions[MOST_ELEMENTS];
    int64_t count = 0, passed = 0;
    for (int64_t i = step > 0 ? 0 : length - 1; i >= 0 && i < length; i += direction)
        if ((i - from) * direction >= 0 && (to - i) * direction > 0 && passed++ % step == 0)
            positions[count++] = i;
    take(m, axis, positions, count);
    assert_ok(zm_tensor_slice(x, x, either_name(axis, m->rank), start, stop, step));
}

static void flip(zm_tensor *x, model *m, int axis) {
    static int64_t positions[MOST_ELEMENTS];
    for (int64_t i = 0; i < m->shape[axis]; i++)
        positions[i] = m->shape[axis] - 1 - i;
    take(m, axis, positions, m->shape[axis]);
    assert_ok(zm_tensor_flip(x, x, zm_axis(either_name(axis, m->rank))));
}

static void broadcast(zm_tensor *x, model *m, int axis) {
    if (m->shape[axis] != 1 || count_from(m, 0) * 3 > MOST_ELEMENTS)
        return;
    take(m, axis, INDEX(0, 0, 0), 3);
    assert_ok(zm_tensor_broadcast(x, x, m->rank, m->shape));
}

static void rotate_axes(zm_tensor *x, model *m, int first) {
    const model old = *m;
    int order[MOST_AXES];
    for (int axis = 0; axis < m->rank; axis++) {
        order[axis] = either_name((axis + first) % m->rank, m->rank);
        m->shape[axis] = old.shape[(axis + first) % m->rank];
    }
    const int64_t count = count_from(m, 0), columns = count_from(&old, first);
    for (int64_t i = 0; i < count; i++)
        m->elements[i % columns * (count / columns) + i / columns] = old.elements[i];
    assert_ok(zm_tensor_permute(x, x, order));
}

static void unsqueeze(zm_tensor *x, model *m, int axis) {
    if (m->rank == MOST_AXES)
        return;
    for (int i = m->rank++; i > axis; i--)
        m->shape[i] = m->shape[i - 1];
    m->shape[axis] = 1;
    assert_ok(zm_tensor_unsqueeze(x, x, either_name(axis, m->rank)));
}

static void squeeze(zm_tensor *x, model *m, int axis) {
    if (m->shape[axis] != 1 || m->rank == 1)
        return;
    assert_ok(zm_tensor_squeeze(x, x, zm_axis(either_name(axis, m->rank--))));
    for (int i = axis; i < m->rank; i++)
        m->shape[i] = m->shape[i + 1];
}

/// Whether a step along each axis always moves the same distance in memory.
static bool has_strides(const model *m) {
    for (int axis = 0; axis < m->rank; axis++) {
        const int64_t inner = count_from(m, axis + 1);
        for (int64_t i = 0; i < count_from(m, 0); i++)
            if (i / inner % m->shape[axis] > 0 &&
                m->elements[i] - m->elements[i - inner] != m->elements[inner] - m->elements[0])
                return false;
    }
    return true;
}

static int refused_reshapes;

static void reshape(zm_tensor *x, model *m, int open_axis) {
    model next = *m;
    next.rank = (int)some_integer(1, 4);
    int64_t left = count_from(m, 0);
    for (int axis = 0; axis < next.rank; axis++) {
        const int64_t length = axis == next.rank - 1 ? left : some_integer(1, 6);
        next.shape[axis] = left % length == 0 ? length : 1;
        left /= next.shape[axis];
    }
    int64_t shape[MOST_AXES];
    for (int axis = 0; axis < next.rank; axis++)
        shape[axis] = axis == open_axis ? -1 : next.shape[axis];
    if (has_strides(&next)) {
        assert_ok(zm_tensor_reshape(x, x, next.rank, shape));
        *m = next;
    } else {
        assert_refused(zm_tensor_reshape(x, x, next.rank, shape), ZM_ERROR_SHAPE, "needs a copy");
        refused_reshapes++;
    }
}

static void assert_matches(const zm_tensor *x, const model *m) {
    bool same = x->rank == m->rank;
    for (int axis = 0; axis < m->rank; axis++)
        same = same && x->shape[axis] == m->shape[axis];
    bool contiguous = true;
    int32_t lowest = INT32_MAX, highest = -1;
    for (zm_iterator at = zm_tensor_begin(x); same && at.element; zm_iterator_next(&at)) {
        const int32_t element = m->elements[at.flat];
        same = *(const int32_t *)at.element == element;
        contiguous = contiguous && element == m->elements[0] + at.flat;
        lowest = element < lowest ? element : lowest;
        highest = element > highest ? element : highest;
    }
    cr_assert(same && zm_tensor_is_contiguous(x) == contiguous &&
              zm_tensor_span_elements(x) == (highest < 0 ? 0 : highest - lowest + 1));
}

Test(view, random_chains_match_the_model) {
    void (*const steps[])(zm_tensor *, model *, int) = {slice,     flip,    broadcast, rotate_axes,
                                                        unsqueeze, squeeze, reshape,   reshape};
    static model m;
    for (int round = 0; round < 600; round++) {
        m.rank = (int)some_integer(1, 4);
        for (int axis = 0; axis < m.rank; axis++)
            m.shape[axis] = some_integer(1, 6);
        for (int32_t i = 0; i < count_from(&m, 0); i++)
            m.elements[i] = i;
        zm_tensor x = counting_tensor(ZM_I32, m.rank, m.shape);
        for (int i = 0; i < 10 && count_from(&m, 0) > 0; i++) {
            steps[some_integer(0, COUNT_OF(steps) - 1)](&x, &m, (int)some_integer(0, m.rank - 1));
            assert_matches(&x, &m);
        }
        zm_tensor_release(&x);
    }
    cr_assert_gt(refused_reshapes, 100);
}
