#include "tensor/helpers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

uint64_t some_bits(void) {
    static unsigned short state[3] = {1, 2, 3};
    const uint64_t upper = (uint32_t)jrand48(state);
    return upper << 32 | (uint32_t)jrand48(state);
}

int64_t some_integer(int64_t low, int64_t high) {
    return low + (int64_t)((some_bits() >> 16) % (uint64_t)(high - low + 1));
}

static zm_scalar count_up(void *next) { return zm_scalar_int((*(int64_t *)next)++); }

static zm_tensor counting(zm_dtype dtype, int rank, const int64_t *shape, const int64_t *strides) {
    zm_tensor tensor;
    assert_ok(zm_tensor_create_strided(&tensor, dtype, rank, shape, strides, NULL));
    assert_ok(zm_tensor_draw(&tensor, count_up, NULL, &(int64_t){0}));
    return tensor;
}

zm_tensor counting_tensor(zm_dtype dtype, int rank, const int64_t *shape) {
    return counting(dtype, rank, shape, NULL);
}

zm_tensor scattered_tensor(zm_dtype dtype, int rank, const int64_t *shape) {
    int64_t strides[ZM_MAX_RANK] = {0};
    int64_t stride = 1;
    for (int placed = 0; placed < rank; placed++) {
        int axis = some_integer(0, 1) ? rank - 1 : (int)some_integer(0, rank - 1);
        while (strides[axis] != 0)
            axis = (axis + rank - 1) % rank;
        stride += some_integer(0, 3) == 0;
        strides[axis] = some_integer(0, 3) == 0 ? -stride : stride;
        stride *= shape[axis] > 0 ? shape[axis] : 1;
    }
    return counting(dtype, rank, shape, strides);
}

zm_scalar scalar_at(const zm_tensor *tensor, int64_t flat) {
    zm_scalar value = {0};
    if (zm_tensor_get_flat(&value, tensor, flat) != ZM_OK)
        cr_assert_fail("%s", zm_last_error());
    return value;
}

double value_at(const zm_tensor *tensor, int64_t flat) {
    return zm_scalar_to_double(scalar_at(tensor, flat));
}

void assert_shape(const zm_tensor *tensor, int rank, const int64_t *shape) {
    cr_assert_eq(tensor->rank, rank);
    for (int axis = 0; axis < rank; axis++)
        cr_assert_eq(tensor->shape[axis], shape[axis], "axis %d has length %" PRId64, axis,
                     tensor->shape[axis]);
}

void assert_values(const zm_tensor *tensor, int count, const double *values) {
    cr_assert_eq(zm_tensor_count(tensor), count);
    for (int i = 0; i < count; i++)
        cr_assert_eq(value_at(tensor, i), values[i], "element %d is %g, not %g", i,
                     value_at(tensor, i), values[i]);
}

void assert_same_elements(const zm_tensor *a, const zm_tensor *b) {
    cr_assert_eq(a->dtype, b->dtype);
    cr_assert_eq(zm_tensor_count(a), zm_tensor_count(b));
    zm_iterator other = zm_tensor_begin(b);
    for (zm_iterator at = zm_tensor_begin(a); at.element; zm_iterator_next(&at)) {
        if (memcmp(at.element, other.element, zm_dtype_size(a->dtype)) != 0)
            cr_assert_fail("%s element %" PRId64 ": %.17g and %.17g", zm_dtype_name(a->dtype),
                           at.flat, value_at(a, at.flat), value_at(b, at.flat));
        zm_iterator_next(&other);
    }
}
