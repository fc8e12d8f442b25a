#include <math.h>
#include <string.h>

#include "core/element.h"
#include "tensor/helpers.h"

static zm_tensor some_tensor(zm_dtype dtype) {
    const int64_t shape[] = {some_integer(1, 5), some_integer(1, 5), some_integer(1, 3),
                             some_integer(1, 40)};
    const int rank = (int)some_integer(0, 4);
    return scattered_tensor(dtype, rank, shape + 4 - rank);
}

static void scramble(const zm_tensor *x) {
    for (zm_iterator at = zm_tensor_begin(x); at.element; zm_iterator_next(&at))
        memcpy(at.element, &(uint64_t){some_bits()}, zm_dtype_size(x->dtype));
}

Test(copy, keeps_every_bit_between_any_strides) {
    for (int round = 0; round < 200; round++) {
        zm_tensor x = some_tensor((zm_dtype)(1 + round % (REAL_DTYPE_END - 1))), clone, fresh = {0};
        zm_tensor target = scattered_tensor(x.dtype, x.rank, x.shape);
        scramble(&x);
        assert_ok(zm_tensor_copy(&target, &x, NULL));
        assert_ok(zm_tensor_copy(&fresh, &target, NULL));
        assert_ok(zm_tensor_clone(&clone, &fresh, NULL));
        cr_assert(zm_tensor_is_contiguous(&fresh) && clone.storage != fresh.storage);
        assert_shape(&clone, x.rank, x.shape);
        assert_same_elements(&clone, &x);
        zm_tensor_release(&x);
        zm_tensor_release(&target);
        zm_tensor_release(&fresh);
        zm_tensor_release(&clone);
    }
}

Test(copy, converts_as_single_elements_do) {
    for (zm_dtype from = 1; (int)from < REAL_DTYPE_END; from++) {
        zm_tensor x = scattered_tensor(from, SHAPE(7, 41));
        scramble(&x);
        for (zm_dtype to = 1; (int)to < REAL_DTYPE_END; to++) {
            zm_tensor y;
            assert_ok(zm_tensor_convert(&y, &x, to, NULL));
            int wrong = y.dtype != to;
            for (int64_t i = 0; i < zm_tensor_count(&x); i++) {
                const zm_scalar wanted = zm_scalar_cast(scalar_at(&x, i), to);
                const zm_scalar got = scalar_at(&y, i);
                const bool both_nan = got.kind == ZM_KIND_FLOAT && isnan(got.f) && isnan(wanted.f);
                wrong += got.u != wanted.u && !both_nan;
            }
            cr_expect_eq(wrong, 0, "%s to %s", zm_dtype_name(from), zm_dtype_name(to));
            zm_tensor_release(&y);
        }
        zm_tensor_release(&x);
    }
}

Test(copy, broadcasts_and_casts_into_a_given_target) {
    zm_tensor row = counting_tensor(ZM_F64, SHAPE(3)), x = counting_tensor(ZM_U8, SHAPE(2, 3));
    assert_ok(zm_tensor_copy(&x, &row, NULL));
    assert_values(&x, VALUES(0, 1, 2, 0, 1, 2));
    assert_refused(zm_tensor_copy(&row, &x, NULL), ZM_ERROR_SHAPE, "broadcast [2, 3] to [3]");
    assert_refused(zm_tensor_copy(&x, NULL, NULL), ZM_ERROR_ARGUMENT, "source: tensor is NULL");
    assert_refused(zm_tensor_copy(NULL, &x, NULL), ZM_ERROR_ARGUMENT, "target is NULL");
    x.flags = ZM_TENSOR_READ_ONLY;
    assert_refused(zm_tensor_copy(&x, &row, NULL), ZM_ERROR_ARGUMENT, "target: the tensor is read");
    zm_tensor_release(&row);
    zm_tensor_release(&x);
}

Test(copy, may_overlap_its_source) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 2)), transposed = x;
    assert_ok(zm_tensor_permute(&transposed, &transposed, NULL));
    assert_ok(zm_tensor_copy(&x, &transposed, NULL));
    assert_values(&x, VALUES(0, 2, 1, 3));
    assert_ok(zm_tensor_copy_range(&x, 1, &x, 0, 3, NULL));
    assert_values(&x, VALUES(0, 0, 2, 1));
    assert_ok(zm_tensor_copy_range(&x, 0, &transposed, 1, 3, NULL));
    assert_values(&x, VALUES(2, 0, 1, 1));
    zm_tensor_release(&x);
}

static void note_release(void *data, size_t size, void *released) {
    (void)data, (void)size;
    *(bool *)released = true;
}

Test(copy, a_conversion_in_place_releases_the_source) {
    bool released = false;
    zm_tensor x;
    assert_ok(zm_tensor_wrap(&x, (float[]){1.5f, -2.5f}, ZM_F32, SHAPE(2), NULL));
    assert_ok(zm_storage_adopt(&x.storage, x.data, 8, note_release, &released));
    x.flags = ZM_TENSOR_READ_ONLY;
    assert_refused(zm_tensor_convert(&x, &x, 0, NULL), ZM_ERROR_DTYPE, "not a dtype");
    cr_assert(!released && x.dtype == ZM_F32);
    assert_ok(zm_tensor_convert(&x, &x, ZM_I8, NULL));
    cr_assert(released && x.flags == 0);
    assert_values(&x, VALUES(1, -2));
    zm_tensor_release(&x);
}

Test(copy, a_flat_range_between_any_layouts) {
    for (int round = 0; round < 400; round++) {
        zm_tensor source = some_tensor(ZM_I32), target = some_tensor(round % 2 ? ZM_I32 : ZM_F64);
        const int64_t available = zm_tensor_count(&source), room = zm_tensor_count(&target);
        const int64_t count = some_integer(0, available < room ? available : room);
        const int64_t from = some_integer(0, available - count), to = some_integer(0, room - count);
        zm_tensor fresh = {0};
        assert_ok(zm_tensor_copy_range(&target, to, &source, from, count, NULL));
        assert_ok(zm_tensor_copy_range(&fresh, 0, &source, from, count, NULL));
        assert_shape(&fresh, SHAPE(count));
        int wrong = 0;
        for (int64_t i = 0; i < room; i++)
            wrong +=
                value_at(&target, i) != (double)(i >= to && i < to + count ? i - to + from : i);
        for (int64_t i = 0; i < count; i++)
            wrong += scalar_at(&fresh, i).i != from + i;
        cr_assert_eq(wrong, 0, "round %d", round);
        zm_tensor_release(&source);
        zm_tensor_release(&target);
        zm_tensor_release(&fresh);
    }
}

Test(copy, a_flat_range_at_the_greatest_rank) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2));
    zm_tensor inner = {0}, whole = {0};
    assert_ok(zm_tensor_permute(&x, &x, NULL));
    assert_ok(zm_tensor_copy_range(&inner, 0, &x, 1, 65534, NULL));
    assert_ok(zm_tensor_clone(&whole, &x, NULL));
    cr_assert_eq(memcmp(inner.data, (int32_t *)whole.data + 1, zm_tensor_span_bytes(&inner)), 0);
    zm_tensor_release(&x);
    zm_tensor_release(&inner);
    zm_tensor_release(&whole);
}

Test(copy, a_flat_range_is_checked) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 3)), y = counting_tensor(ZM_I32, SHAPE(4));
    assert_refused(zm_tensor_copy_range(&y, 0, &x, 4, 3, NULL), ZM_ERROR_ARGUMENT,
                   "source: 3 elements from flat index 4 are out of range for a count of 6");
    assert_refused(zm_tensor_copy_range(&y, 2, &x, 0, 3, NULL), ZM_ERROR_ARGUMENT, "target: 3");
    assert_refused(zm_tensor_copy_range(&y, 0, &x, -1, 1, NULL), ZM_ERROR_ARGUMENT, "index -1");
    assert_refused(zm_tensor_copy_range(&y, 0, &x, 1, INT64_MAX, NULL), ZM_ERROR_ARGUMENT, "range");
    assert_values(&y, VALUES(0, 1, 2, 3));
    zm_tensor_release(&x);
    zm_tensor_release(&y);
}

Test(copy, truncated_takes_the_leading_corner) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 4)), y = counting_tensor(ZM_F32, SHAPE(3, 2));
    zm_tensor fresh = {0};
    assert_ok(zm_tensor_copy_truncated(&fresh, &x, INDEX(2, 3), NULL));
    assert_shape(&fresh, SHAPE(2, 3));
    assert_values(&fresh, VALUES(0, 1, 2, 4, 5, 6));
    assert_ok(zm_tensor_copy_truncated(&y, &x, INDEX(2, 1), NULL));
    assert_values(&y, VALUES(0, 1, 4, 3, 4, 5));
    assert_ok(zm_tensor_copy_truncated(&y, &x, NULL, NULL));
    assert_values(&y, VALUES(0, 1, 4, 5, 4, 5));
    assert_refused(zm_tensor_copy_truncated(&y, &x, INDEX(3, 1), NULL), ZM_ERROR_SHAPE,
                   "source: cannot truncate [2, 4] to [3, 1]");
    assert_refused(zm_tensor_copy_truncated(&y, &x, INDEX(1, 3), NULL), ZM_ERROR_SHAPE, "target");
    assert_ok(zm_tensor_reshape(&x, &x, SHAPE(8)));
    assert_refused(zm_tensor_copy_truncated(&y, &x, NULL, NULL), ZM_ERROR_SHAPE, "differ in rank");
    zm_tensor_release(&x);
    zm_tensor_release(&y);
    zm_tensor_release(&fresh);
}

Test(copy, a_range_refuses_a_target_that_overlaps_itself) {
    float row[3] = {0};
    zm_tensor target = {0}, source = counting_tensor(ZM_F32, SHAPE(6));
    assert_ok(zm_tensor_wrap(&target, row, ZM_F32, SHAPE(2, 3), INDEX(0, 1)));
    assert_refused(zm_tensor_copy_range(&target, 0, &source, 1, 5, NULL), ZM_ERROR_OVERLAP,
                   "overlaps itself");
    assert_values(&target, VALUES(0, 0, 0, 0, 0, 0));
    zm_tensor_release(&source);
}
