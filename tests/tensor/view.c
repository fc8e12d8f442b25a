#include "tensor/helpers.h"

static const int64_t FIRST = INT64_MIN, LAST = INT64_MAX;

Test(view, outlives_its_source_and_shares_its_memory) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 3)), column;
    assert_ok(zm_tensor_slice(&column, &x, -1, 1, 2, 1));
    assert_ok(zm_tensor_set(&x, INDEX(1, 1), ZM_SCALAR(40)));
    zm_tensor_release(&x);
    assert_values(&column, VALUES(1, 40));
    zm_tensor_release(&column);
}

Test(view, slices_take_any_bounds_and_step) {
    zm_tensor x = counting_tensor(ZM_F64, SHAPE(5));
    const struct {
        int64_t start, stop, step;
        int count;
        double values[5];
    } cases[] = {
        {FIRST, LAST, 2, 3, {0, 2, 4}},
        {LAST, FIRST, -1, 5, {4, 3, 2, 1, 0}},
        {-2, 0, -2, 2, {3, 1}},
        {1, -1, 1, 3, {1, 2, 3}},
        {1, LAST, LAST, 1, {1}},
        {LAST, FIRST, FIRST, 1, {4}},
        {3, 3, 1, 0, {0}},
        {FIRST, LAST, -1, 0, {0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        zm_tensor y = x;
        assert_ok(zm_tensor_slice(&y, &y, 0, cases[i].start, cases[i].stop, cases[i].step));
        assert_values(&y, cases[i].count, cases[i].values);
    }
    zm_tensor_release(&x);
}

Test(view, reshape_works_out_one_length) {
    zm_tensor x;
    assert_ok(zm_tensor_describe(&x, ZM_U8, SHAPE(2, 6), NULL));
    assert_ok(zm_tensor_reshape(&x, &x, SHAPE(2, -1, 2)));
    assert_shape(&x, SHAPE(2, 3, 2));
    assert_ok(zm_tensor_reshape(&x, &x, 3, x.shape));
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(5, -1)), ZM_ERROR_SHAPE,
                   "cannot reshape [2, 3, 2], of 12 elements, to [5, -1]");
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(13)), ZM_ERROR_SHAPE, "to [13]");
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(-1, -1)), ZM_ERROR_SHAPE, "one -1");
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(-2, -6)), ZM_ERROR_SHAPE, "negative");
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(LAST, 2)), ZM_ERROR_LIMIT, "overflows");
    assert_ok(zm_tensor_slice(&x, &x, 0, 0, 0, 1));
    assert_refused(zm_tensor_reshape(&x, &x, SHAPE(0, -1)), ZM_ERROR_SHAPE, "to [0, -1]");
    assert_ok(zm_tensor_reshape(&x, &x, SHAPE(7, -1)));
    assert_shape(&x, SHAPE(7, 0));
}

Test(view, squeeze_and_unsqueeze) {
    zm_tensor x;
    assert_ok(zm_tensor_describe(&x, ZM_U8, SHAPE(1, 3, 1), INDEX(9, -2, 9)));
    assert_refused(zm_tensor_squeeze(&x, &x, zm_axis(1)), ZM_ERROR_SHAPE, "axis 1 of [1, 3, 1]");
    assert_ok(zm_tensor_squeeze(&x, &x, zm_axis(-1)));
    assert_shape(&x, SHAPE(1, 3));
    assert_ok(zm_tensor_unsqueeze(&x, &x, -2));
    assert_shape(&x, SHAPE(1, 1, 3));
    assert_ok(zm_tensor_squeeze(&x, &x, zm_all_axes()));
    cr_assert(x.rank == 1 && x.strides[0] == -2);
    while (x.rank < ZM_MAX_RANK)
        assert_ok(zm_tensor_unsqueeze(&x, &x, x.rank));
    assert_refused(zm_tensor_unsqueeze(&x, &x, 0), ZM_ERROR_LIMIT, "limit of 16");
}

Test(view, a_broadcast_that_repeats_is_read_only) {
    zm_tensor x = counting_tensor(ZM_I8, SHAPE(2, 1));
    assert_refused(zm_tensor_broadcast(&x, &x, SHAPE(3, 3)), ZM_ERROR_SHAPE, "[2, 1] to [3, 3]");
    assert_refused(zm_tensor_broadcast(&x, &x, SHAPE(2)), ZM_ERROR_SHAPE, "[2, 1] to [2]");
    assert_refused(zm_tensor_broadcast(&x, &x, SHAPE(2, LAST)), ZM_ERROR_LIMIT, "overflows");
    assert_ok(zm_tensor_broadcast(&x, &x, SHAPE(1, 2, 1)));
    cr_assert_eq(x.flags, 0);
    assert_ok(zm_tensor_broadcast(&x, &x, SHAPE(2, 2, 2)));
    assert_ok(zm_tensor_reshape(&x, &x, SHAPE(2, 1, 2, 2)));
    assert_values(&x, VALUES(0, 0, 1, 1, 0, 0, 1, 1));
    cr_assert_eq(x.flags, ZM_TENSOR_READ_ONLY);
    zm_tensor_release(&x);
}

Test(view, reinterpret_keeps_the_bytes) {
    float data[] = {1, -2, 0, 0.5f, 0, 0};
    zm_tensor x;
    assert_ok(zm_tensor_wrap(&x, data, ZM_F32, SHAPE(2), INDEX(3)));
    assert_ok(zm_tensor_reinterpret(&x, &x, ZM_U32));
    assert_values(&x, VALUES(0x3F800000, 0x3F000000));
    assert_ok(zm_tensor_wrap(&x, data, ZM_F32, SHAPE(2, 2), INDEX(3, 1)));
    assert_ok(zm_tensor_reinterpret(&x, &x, ZM_BF16));
    assert_shape(&x, SHAPE(2, 4));
    assert_values(&x, VALUES(0, 1, 0, -2, 0, 0.5, 0, 0));
    assert_ok(zm_tensor_reinterpret(&x, &x, ZM_F32));
    assert_values(&x, VALUES(1, -2, 0.5, 0));
}

Test(view, reinterpret_says_what_is_in_the_way) {
    uint32_t data[8] = {0};
    const struct {
        zm_tensor bytes;
        zm_status status;
        const char *words;
    } cases[] = {
        {{data, ZM_U8, .rank = 0}, ZM_ERROR_SHAPE, "no axis"},
        {{data, ZM_U8, 1, {4}, .strides = {2}}, ZM_ERROR_SHAPE, "not contiguous"},
        {{data, ZM_U8, 1, {6}, .strides = {1}}, ZM_ERROR_SHAPE, "last axis is not a whole number"},
        {{data, ZM_U8, 2, {2, 4}, .strides = {6, 1}}, ZM_ERROR_SHAPE, "a stride is not"},
        {{(char *)data + 1, ZM_U8, 1, {4}, .strides = {1}}, ZM_ERROR_ARGUMENT, "aligned to 4"},
    };
    zm_tensor x;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(zm_tensor_reinterpret(&x, &cases[i].bytes, ZM_U32), cases[i].status,
                       cases[i].words);
    assert_refused(zm_tensor_reinterpret(&x, &cases[0].bytes, 0), ZM_ERROR_DTYPE, "not a dtype");
}

Test(view, bad_axes_change_nothing) {
    zm_tensor x = counting_tensor(ZM_I8, SHAPE(2, 3));
    assert_refused(zm_tensor_flip(&x, &x, (zm_axes){2, {1, -1}}), ZM_ERROR_SHAPE, "named twice");
    assert_refused(zm_tensor_flip(&x, &x, (zm_axes){17, {0}}), ZM_ERROR_ARGUMENT, "17");
    assert_refused(zm_tensor_permute(&x, &x, (int[]){1, 1}), ZM_ERROR_SHAPE, "1 is named twice");
    assert_refused(zm_tensor_slice(&x, &x, 2, 0, 1, 1), ZM_ERROR_SHAPE, "axis 2 is out of range");
    assert_refused(zm_tensor_slice(&x, &x, 0, 0, 1, 0), ZM_ERROR_ARGUMENT, "step cannot be 0");
    assert_refused(zm_tensor_unsqueeze(&x, &x, -4), ZM_ERROR_SHAPE, "axis -4");
    assert_refused(zm_tensor_view(NULL, &x), ZM_ERROR_ARGUMENT, "out is NULL");
    assert_refused(zm_tensor_view(&x, NULL), ZM_ERROR_ARGUMENT, "NULL");
    assert_values(&x, VALUES(0, 1, 2, 3, 4, 5));
    zm_tensor_release(&x);
}
