#include <math.h>

#include "tensor/helpers.h"

#define LINE(dtype, type, ...) line(dtype, COUNT_OF(((type[]){__VA_ARGS__})), (type[]){__VA_ARGS__})
#define DOUBLES(...) LINE(ZM_F64, double, __VA_ARGS__)

static zm_tensor line(zm_dtype dtype, int64_t count, void *data) {
    return (zm_tensor){data, dtype, 1, {count}, .strides = {1}};
}

static zm_comparison compared(zm_tensor actual, zm_tensor expected, zm_tolerance tolerance) {
    zm_comparison result;
    assert_ok(zm_tensor_allclose(&result, &actual, &expected, tolerance, NULL));
    return result;
}

static const zm_tolerance EQUAL = {0};

Test(allclose, the_worst_is_furthest_for_its_tolerance) {
    const zm_tensor actual = DOUBLES(1100, 1.5, 12, 4), expected = DOUBLES(1000, 1, 10, 4);
    zm_comparison got = compared(actual, expected, (zm_tolerance){.relative = 0.125});
    cr_assert(!got.close && got.n_far == 2 && got.flat == 1);
    cr_assert(got.actual.f == 1.5 && got.expected.f == 1 && got.error == 0.5);
    got = compared(actual, expected, (zm_tolerance){.relative = 0.5});
    cr_assert(got.close && got.n_far == 0 && got.flat == 1);
    got = compared(actual, expected, (zm_tolerance){.relative = 0.125, .absolute = 0.5});
    cr_assert(got.n_far == 1 && got.flat == 2);
    got = compared(DOUBLES(2, 9, 3), DOUBLES(1, 1, 1), EQUAL);
    cr_assert(got.n_far == 3 && got.flat == 1 && got.error == 8);
}

Test(allclose, infinities_and_nans) {
    const zm_tolerance loose = {.relative = 10, .absolute = 10};
    const zm_tensor special = DOUBLES(INFINITY, -INFINITY, -0.0, NAN);
    zm_comparison got = compared(special, special, loose);
    cr_assert(got.n_far == 1 && got.flat == 3 && isnan(got.actual.f) && isnan(got.error));
    got =
        compared(special, DOUBLES(INFINITY, -INFINITY, 0, NAN), (zm_tolerance){.equal_nan = true});
    cr_assert(got.close && got.error == 0);
    got = compared(DOUBLES(1e9, 1, -INFINITY), DOUBLES(1, INFINITY, INFINITY), loose);
    cr_assert(got.n_far == 3 && got.flat == 1 && got.error == INFINITY);
    cr_assert(!compared(DOUBLES(NAN), DOUBLES(1), (zm_tolerance){.equal_nan = true}).close);
}

Test(allclose, integers_of_64_bits_are_exact) {
    const zm_tensor large = LINE(ZM_I64, int64_t, INT64_MAX, INT64_MAX - 3);
    const zm_tensor neighbours = LINE(ZM_U64, uint64_t, (uint64_t)INT64_MAX + 1, INT64_MAX);
    zm_comparison got = compared(large, neighbours, (zm_tolerance){.absolute = 1});
    cr_assert(got.n_far == 1 && got.flat == 1 && got.error == 3 && got.actual.i == INT64_MAX - 3);
    got = compared(LINE(ZM_I8, int8_t, -1), LINE(ZM_U64, uint64_t, UINT64_MAX), EQUAL);
    cr_assert(!got.close && got.error == 0x1p64);
}

Test(allclose, any_two_dtypes) {
    for (zm_dtype a = 1; (int)a < REAL_DTYPE_END; a++) {
        for (zm_dtype b = 1; (int)b < REAL_DTYPE_END; b++) {
            zm_tensor row = counting_tensor(a, SHAPE(2)), column = counting_tensor(b, SHAPE(2, 1));
            const zm_comparison got = compared(row, column, EQUAL);
            cr_assert(got.n_far == 2 && got.index[0] == 0 && got.index[1] == 1 && got.error == 1);
            zm_tensor_release(&row);
            zm_tensor_release(&column);
        }
    }
}

Test(allclose, finds_one_element_among_many_on_any_strides) {
    zm_tensor a = scattered_tensor(ZM_F32, SHAPE(70, 50, 30));
    zm_tensor b = scattered_tensor(ZM_I32, SHAPE(70, 50, 30));
    cr_assert(compared(a, b, EQUAL).close);
    assert_ok(zm_tensor_set(&a, INDEX(61, 7, 29), ZM_SCALAR(-1)));
    const zm_comparison got = compared(a, b, (zm_tolerance){.relative = 1e-5});
    cr_assert(got.n_far == 1 && got.index[0] == 61 && got.index[1] == 7 && got.index[2] == 29);
    cr_assert_eq(got.flat, got.expected.i);
    zm_tensor_release(&a);
    zm_tensor_release(&b);
}

Test(allclose, rank_0_empty_and_refusals) {
    const zm_tensor one = {.data = &(double){1}, .dtype = ZM_F64}, two = DOUBLES(1, 2);
    cr_assert(compared(one, one, EQUAL).close);
    zm_comparison got = compared(line(ZM_F32, 0, NULL), one, EQUAL);
    cr_assert(got.close && got.flat == -1);
    const zm_tensor three = DOUBLES(1, 2, 3);
    assert_refused(zm_tensor_allclose(&got, &two, &three, EQUAL, NULL), ZM_ERROR_SHAPE,
                   "actual [2] and expected [3]");
    assert_refused(zm_tensor_allclose(&got, &two, NULL, EQUAL, NULL), ZM_ERROR_ARGUMENT,
                   "expected");
    assert_refused(zm_tensor_allclose(&got, &two, &two, (zm_tolerance){.absolute = -1}, NULL),
                   ZM_ERROR_ARGUMENT, "absolute tolerance is -1");
}
