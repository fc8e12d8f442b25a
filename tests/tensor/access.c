#include "tensor/helpers.h"

Test(tensor_access, indices_follow_the_strides) {
    int16_t data[] = {0, 1, 2, 3, 4, 5};
    zm_tensor x;
    assert_ok(zm_tensor_wrap(&x, data + 2, ZM_I16, SHAPE(3, 2), INDEX(-1, 3)));
    int64_t offset = 0;
    assert_ok(zm_tensor_offset(&offset, &x, INDEX(2, 0)));
    cr_assert_eq(offset, -2);
    zm_scalar value;
    assert_ok(zm_tensor_get(&value, &x, INDEX(1, 1)));
    cr_assert(value.kind == ZM_KIND_SIGNED && value.i == 4);
    assert_ok(zm_tensor_set(&x, INDEX(2, 1), ZM_SCALAR(-30)));
    assert_ok(zm_tensor_set_flat(&x, 1, ZM_SCALAR(50.0)));
    cr_assert(data[3] == -30 && data[5] == 50);
    assert_values(&x, VALUES(2, 50, 1, 4, 0, -30));
}

Test(tensor_access, integers_of_64_bits_are_exact) {
    uint64_t data = 0;
    zm_tensor x = {.data = &data, .dtype = ZM_U64};
    assert_ok(zm_tensor_set(&x, NULL, ZM_SCALAR(UINT64_MAX - 1)));
    cr_assert(data == UINT64_MAX - 1 && scalar_at(&x, 0).u == data);
    assert_refused(zm_tensor_set(&x, NULL, ZM_SCALAR(-1)), ZM_ERROR_DTYPE, "u64 cannot hold -1");
    x.dtype = ZM_I64;
    assert_refused(zm_tensor_set(&x, NULL, ZM_SCALAR(data)), ZM_ERROR_DTYPE,
                   "18446744073709551614");
    assert_refused(zm_tensor_set(&x, NULL, ZM_SCALAR(2.5)), ZM_ERROR_DTYPE, "i64 cannot hold 2.5");
    assert_refused(zm_tensor_set(&x, NULL, (zm_scalar){0}), ZM_ERROR_ARGUMENT, "no kind");
    cr_assert_eq(scalar_at(&x, 0).i, -2);
    assert_ok(zm_tensor_set(&x, NULL, ZM_SCALAR(INT64_MIN + 1)));
    cr_assert_eq(scalar_at(&x, 0).i, INT64_MIN + 1);
}

Test(tensor_access, bounds_are_checked) {
    zm_tensor x = counting_tensor(ZM_F32, SHAPE(2, 3));
    zm_scalar value;
    assert_refused(zm_tensor_get(&value, &x, INDEX(0, 3)), ZM_ERROR_ARGUMENT,
                   "index [0, 3] is out of range for shape [2, 3]");
    assert_refused(zm_tensor_set(&x, INDEX(-1, 0), ZM_SCALAR(9)), ZM_ERROR_ARGUMENT, "[-1, 0]");
    assert_refused(zm_tensor_get_flat(&value, &x, 6), ZM_ERROR_ARGUMENT, "flat index 6");
    assert_refused(zm_tensor_set_flat(&x, -1, ZM_SCALAR(9)), ZM_ERROR_ARGUMENT, "flat index -1");
    assert_refused(zm_tensor_get(&value, &x, NULL), ZM_ERROR_ARGUMENT, "index is NULL");
    assert_refused(zm_tensor_get_flat(&value, NULL, 0), ZM_ERROR_ARGUMENT, "tensor is NULL");
    assert_values(&x, VALUES(0, 1, 2, 3, 4, 5));
    zm_tensor_release(&x);
}

Test(tensor_access, a_span_needs_its_dtype_and_no_gaps) {
    zm_tensor x = counting_tensor(ZM_F32, SHAPE(2, 3));
    zm_span span;
    assert_ok(zm_tensor_as_span(&span, &x, ZM_F32));
    cr_assert(span.count == 6 && span.f32 == x.data && span.f32[4] == 4);
    assert_refused(zm_tensor_as_span(&span, &x, ZM_I32), ZM_ERROR_DTYPE, "is f32, not i32");
    assert_ok(zm_tensor_permute(&x, &x, NULL));
    assert_refused(zm_tensor_as_span(&span, &x, ZM_F32), ZM_ERROR_SHAPE, "not contiguous");
    zm_tensor_release(&x);
}

Test(tensor_access, the_iterator_goes_in_logical_order) {
    for (int round = 0; round < 50; round++) {
        zm_tensor x = scattered_tensor(ZM_I32, SHAPE(2, 3, 1, 4));
        int64_t seen = 0;
        zm_iterator at = zm_tensor_begin(&x);
        for (; at.element; zm_iterator_next(&at), seen++) {
            int64_t offset = 0;
            assert_ok(zm_tensor_offset(&offset, &x, at.index));
            cr_assert(at.flat == seen && at.index[0] * 12 + at.index[1] * 4 + at.index[3] == seen);
            cr_assert(at.element == (int32_t *)x.data + offset && zm_iterator_get(&at).i == seen);
        }
        zm_iterator_next(&at);
        cr_assert(seen == 24 && !at.element && zm_iterator_get(&at).kind == 0);
        x.shape[2] = 0;
        cr_assert_null(zm_tensor_begin(&x).element);
        zm_tensor_release(&x);
    }
    cr_assert_null(zm_tensor_begin(NULL).element);
}

static void append_digits(const int64_t *index, zm_scalar value, void *context) {
    int64_t *digits = context;
    *digits = *digits * 1000 + index[0] * 100 + index[1] * 10 + value.i;
}

static zm_scalar add_to_diagonal(const int64_t *index, zm_scalar value, void *amount) {
    return ZM_SCALAR(value.i + (index[0] == index[1] ? *(int64_t *)amount : 0));
}

Test(tensor_access, visit_reads_and_update_writes) {
    zm_tensor x = counting_tensor(ZM_I8, SHAPE(2, 2));
    assert_ok(zm_tensor_permute(&x, &x, NULL));
    int64_t digits = 1, amount = 126;
    x.flags = ZM_TENSOR_READ_ONLY;
    assert_ok(zm_tensor_visit(&x, append_digits, &digits));
    cr_assert_eq(digits, 1000012101113);
    assert_refused(zm_tensor_update(&x, add_to_diagonal, &amount), ZM_ERROR_ARGUMENT, "read-only");
    x.flags = 0;
    assert_ok(zm_tensor_update(&x, add_to_diagonal, &amount));
    assert_values(&x, VALUES(126, 2, 1, -127));
    assert_refused(zm_tensor_visit(&x, NULL, NULL), ZM_ERROR_ARGUMENT, "visit is NULL");
    zm_tensor_release(&x);
}

static zm_scalar next_congruential(void *context) {
    int *state = context;
    *state = *state * 5 % 17;
    return ZM_SCALAR(*state);
}

static zm_scalar halve(zm_scalar drawn, void *state) {
    (void)state;
    return ZM_SCALAR((double)drawn.i / 2);
}

Test(tensor_access, draws_advance_the_callers_state_in_logical_order) {
    zm_tensor x = scattered_tensor(ZM_F16, SHAPE(2, 2));
    int state = 1;
    assert_ok(zm_tensor_draw(&x, next_congruential, NULL, &state));
    assert_values(&x, VALUES(5, 8, 6, 13));
    assert_ok(zm_tensor_draw(&x, next_congruential, halve, &state));
    assert_values(&x, VALUES(7, 1, 5, 8));
    assert_refused(zm_tensor_draw(&x, NULL, halve, &state), ZM_ERROR_ARGUMENT, "draw is NULL");
    zm_tensor_release(&x);
}
