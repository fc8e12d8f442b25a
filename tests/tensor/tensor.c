#include "tensor/check.h"
#include "tensor/helpers.h"

Test(tensor, wrap_borrows) {
    float data[] = {1, 2, 3, 4, 5, 6};
    zm_tensor x;
    assert_ok(zm_tensor_wrap(&x, data, ZM_F32, SHAPE(2, 3), NULL));
    cr_assert(x.data == data && !x.storage && x.strides[0] == 3 && x.strides[1] == 1);
    assert_ok(zm_tensor_wrap(&x, data + 4, ZM_F32, SHAPE(3, 2), INDEX(-2, 1)));
    assert_values(&x, VALUES(5, 6, 3, 4, 1, 2));
    zm_tensor_release(&x);
    cr_assert(!x.data && x.dtype == ZM_DTYPE_INVALID && data[0] == 1);
    zm_tensor_release(&x);
    zm_tensor_release(NULL);
}

Test(tensor, create_owns_aligned_memory) {
    zm_tensor x;
    assert_ok(zm_tensor_create(&x, ZM_I16, SHAPE(3, 5)));
    cr_assert((uintptr_t)x.data % 64 == 0 && x.data == zm_storage_data(x.storage));
    cr_assert(zm_storage_size(x.storage) == 30 && zm_storage_kind(x.storage) == ZM_MEMORY_HEAP);
    zm_tensor_release(&x);
    assert_ok(zm_tensor_create(&x, ZM_F32, SHAPE(1 << 20)));
    cr_assert_eq((uintptr_t)x.data % (2 << 20), 0);
    cr_assert_eq(zm_storage_kind(x.storage), ZM_MEMORY_HUGE_PAGES);
    zm_tensor_release(&x);
}

Test(tensor, rank_0_and_empty) {
    zm_tensor x = counting_tensor(ZM_F64, 0, NULL);
    cr_assert(zm_tensor_count(&x) == 1 && zm_tensor_span_bytes(&x) == 8);
    cr_assert(zm_tensor_is_contiguous(&x));
    zm_tensor_release(&x);
    assert_ok(zm_tensor_wrap(&x, NULL, ZM_F64, SHAPE(4, 0, 3), INDEX(7, 7, 7)));
    cr_assert(zm_tensor_count(&x) == 0 && zm_tensor_span_elements(&x) == 0);
    cr_assert(zm_tensor_is_contiguous(&x));
}

Test(tensor, create_with_strides_allocates_the_span) {
    zm_tensor x;
    assert_ok(zm_tensor_create_strided(&x, ZM_I32, SHAPE(3, 4), INDEX(-10, 2), NULL));
    cr_assert(zm_tensor_span_elements(&x) == 27 && zm_tensor_span_bytes(&x) == 108);
    cr_assert_eq(zm_storage_size(x.storage), 108);
    cr_assert_eq(x.data, (int32_t *)zm_storage_data(x.storage) + 20);
    zm_tensor_release(&x);
}

Test(tensor, a_descriptor_gets_its_data_later) {
    zm_tensor x;
    assert_ok(zm_tensor_describe(&x, ZM_U8, SHAPE(2, 3), NULL));
    assert_ok(zm_tensor_permute(&x, &x, NULL));
    cr_assert(!x.data && zm_tensor_count(&x) == 6 && zm_tensor_is_column_major(&x));
    assert_refused(zm_tensor_set_flat(&x, 0, ZM_SCALAR(1)), ZM_ERROR_ARGUMENT, "no data");
    assert_ok(zm_tensor_allocate(&x, NULL));
    assert_ok(zm_tensor_set_flat(&x, 5, ZM_SCALAR(1)));
    assert_refused(zm_tensor_allocate(&x, NULL), ZM_ERROR_ARGUMENT, "has data already");
    zm_tensor_release(&x);
}

Test(tensor, attach_keeps_every_element_inside) {
    zm_tensor owner = counting_tensor(ZM_I32, SHAPE(6)), x;
    assert_ok(zm_tensor_describe(&x, ZM_I32, SHAPE(2, 2), INDEX(-2, 1)));
    assert_refused(zm_tensor_attach(&x, owner.storage, 4), ZM_ERROR_ARGUMENT, "8 bytes before");
    assert_refused(zm_tensor_attach(&x, owner.storage, 20), ZM_ERROR_ARGUMENT, "has 24");
    assert_refused(zm_tensor_attach(&x, owner.storage, SIZE_MAX - 3), ZM_ERROR_ARGUMENT, "has 24");
    assert_refused(zm_tensor_attach(&x, owner.storage, 10), ZM_ERROR_ARGUMENT, "aligned to 4");
    assert_refused(zm_tensor_attach(&x, NULL, 0), ZM_ERROR_ARGUMENT, "storage is NULL");
    assert_ok(zm_tensor_attach(&x, owner.storage, 16));
    zm_tensor_release(&owner);
    assert_values(&x, VALUES(4, 5, 2, 3));
    zm_tensor_release(&x);
}

Test(tensor, contiguity_ignores_axes_of_length_1) {
    zm_tensor x;
    assert_ok(zm_tensor_describe(&x, ZM_F32, SHAPE(2, 1, 3), INDEX(3, 99, 1)));
    cr_assert(zm_tensor_is_contiguous(&x) && !zm_tensor_is_column_major(&x));
    assert_ok(zm_tensor_describe(&x, ZM_F32, SHAPE(2, 1, 3), INDEX(1, -5, 2)));
    cr_assert(!zm_tensor_is_contiguous(&x) && zm_tensor_is_column_major(&x));
    assert_ok(zm_tensor_describe(&x, ZM_F32, SHAPE(2, 3), INDEX(4, 1)));
    cr_assert(!zm_tensor_is_contiguous(&x) && !zm_tensor_is_column_major(&x));
}

Test(tensor, sizes_and_strides_that_overflow_are_refused) {
    const int64_t half = INT64_C(1) << 62;
    zm_tensor x;
    assert_ok(zm_tensor_describe(&x, ZM_U8, SHAPE(INT64_MAX), NULL));
    assert_ok(zm_tensor_describe(&x, ZM_U8, SHAPE(2), INDEX(1 - INT64_MAX)));
    assert_refused(zm_tensor_describe(&x, ZM_U8, SHAPE(half, 2), NULL), ZM_ERROR_LIMIT, "elements");
    assert_refused(zm_tensor_describe(&x, ZM_U8, SHAPE(half, 0, 2), NULL), ZM_ERROR_LIMIT, "2^63");
    assert_refused(zm_tensor_create(&x, ZM_U16, SHAPE(half)), ZM_ERROR_LIMIT, "bytes");
    assert_refused(zm_tensor_describe(&x, ZM_U8, SHAPE(2), INDEX(INT64_MAX)), ZM_ERROR_LIMIT,
                   "bytes");
    assert_refused(zm_tensor_describe(&x, ZM_U8, SHAPE(1), INDEX(INT64_MIN)), ZM_ERROR_LIMIT,
                   "strides [-9223372036854775808]");
    assert_refused(zm_tensor_describe(&x, ZM_U8, SHAPE(2, 2), INDEX(half, -half)), ZM_ERROR_LIMIT,
                   "bytes");
}

Test(tensor, bad_arguments_leave_out_alone) {
    int64_t ones[ZM_MAX_RANK + 1];
    for (int axis = 0; axis < COUNT_OF(ones); axis++)
        ones[axis] = 1;
    zm_tensor x;
    assert_ok(zm_tensor_wrap(&x, ones, ZM_I64, ZM_MAX_RANK, ones, NULL));
    assert_refused(zm_tensor_create(&x, ZM_F32, 17, ones), ZM_ERROR_LIMIT, "limit of 16");
    assert_refused(zm_tensor_create(&x, ZM_F32, -1, ones), ZM_ERROR_ARGUMENT, "rank -1");
    assert_refused(zm_tensor_create(&x, ZM_F32, 1, NULL), ZM_ERROR_ARGUMENT, "shape is NULL");
    assert_refused(zm_tensor_create(&x, ZM_F32, SHAPE(2, -3)), ZM_ERROR_SHAPE, "[2, -3]");
    assert_refused(zm_tensor_create(&x, 0, SHAPE(2)), ZM_ERROR_DTYPE, "0 is not a dtype");
    assert_refused(zm_tensor_create(NULL, ZM_F32, SHAPE(2)), ZM_ERROR_ARGUMENT, "out is NULL");
    assert_refused(zm_tensor_wrap(&x, NULL, ZM_F32, SHAPE(2), NULL), ZM_ERROR_ARGUMENT, "no data");
    assert_refused(zm_tensor_wrap(&x, (char *)ones + 2, ZM_F32, SHAPE(2), NULL), ZM_ERROR_ARGUMENT,
                   "f32 data must be aligned to 4 bytes");
    cr_assert(x.data == ones && x.dtype == ZM_I64 && x.rank == ZM_MAX_RANK);
}

Test(tensor, one_that_was_released_is_called_so) {
    zm_named x = {.name = "x"};
    zm_tensor out = {0};
    assert_ok(zm_tensor_create(&x.tensor, ZM_F32, SHAPE(2)));
    zm_tensor_release(&x.tensor);
    assert_refused(zm_tensor_view(&out, &x.tensor), ZM_ERROR_DTYPE, "was released");
    assert_refused(zm_tensor_clone(&out, &x.tensor, NULL), ZM_ERROR_DTYPE, "was released");
    assert_refused(zm_eval("x", &x, 1, &out, 1, NULL), ZM_ERROR_DTYPE, "'x' has no dtype");
}

Test(tensor, a_struct_filled_by_hand_is_checked) {
    zm_tensor x = {.dtype = ZM_F32, .flags = 2};
    assert_refused(zm_check_layout(&x), ZM_ERROR_ARGUMENT, "unknown flags 0x2");
    x = (zm_tensor){.dtype = ZM_F32, .reserved[3] = 1};
    assert_refused(zm_check_layout(&x), ZM_ERROR_ARGUMENT, "start a zm_tensor from {0}");
    cr_assert(zm_tensor_count(&x) == 0 && zm_tensor_count(NULL) == 0);
    cr_assert(zm_tensor_span_elements(NULL) == 0 && !zm_tensor_is_contiguous(NULL));
}
