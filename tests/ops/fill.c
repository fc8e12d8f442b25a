#include <math.h>

#include "tensor/helpers.h"

static void assert_fill(zm_dtype dtype, int rank, const int64_t *shape, zm_fill fill, int count,
                        const double *values) {
    zm_tensor fresh, strided = scattered_tensor(dtype, rank, shape);
    assert_ok(zm_tensor_create_filled(&fresh, dtype, rank, shape, fill, NULL));
    assert_ok(zm_tensor_fill(&strided, fill, NULL));
    assert_values(&fresh, count, values);
    assert_values(&strided, count, values);
    zm_tensor_release(&fresh);
    zm_tensor_release(&strided);
}

Test(fill, constants_and_diagonals_in_every_dtype) {
    for (zm_dtype dtype = 1; (int)dtype < ZM_DTYPE_END; dtype++) {
        assert_fill(dtype, SHAPE(3), zm_fill_zero(), VALUES(0, 0, 0));
        assert_fill(dtype, 0, NULL, zm_fill_one(), VALUES(1));
        assert_fill(dtype, SHAPE(2, 3), zm_fill_identity(), VALUES(1, 0, 0, 0, 1, 0));
        assert_fill(dtype, SHAPE(2, 0), zm_fill_identity(), 0, NULL);
    }
    assert_fill(ZM_F16, SHAPE(2), zm_fill_constant(ZM_SCALAR(2049)), VALUES(2048, 2048));
    assert_fill(ZM_F32, SHAPE(1), zm_fill_constant(ZM_SCALAR(-INFINITY)), VALUES(-INFINITY));
    assert_fill(ZM_I8, SHAPE(2, 2, 2), zm_fill_diagonal(ZM_SCALAR(-7), -1),
                VALUES(0, 0, -7, 0, 0, 0, -7, 0));
    assert_fill(ZM_I8, SHAPE(2, 2), zm_fill_diagonal(ZM_SCALAR(1), INT64_MAX), VALUES(0, 0, 0, 0));
}

Test(fill, writes_its_view_and_nothing_else) {
    zm_tensor x = counting_tensor(ZM_I16, SHAPE(6)), odd = x;
    assert_ok(zm_tensor_slice(&odd, &odd, 0, 1, 6, 2));
    assert_ok(zm_tensor_fill(&odd, zm_fill_constant(ZM_SCALAR(9)), NULL));
    assert_ok(zm_tensor_fill(&x, zm_fill_none(), NULL));
    assert_values(&x, VALUES(0, 9, 2, 9, 4, 9));
    zm_tensor_release(&x);
}

Test(fill, a_range_counts_in_logical_order) {
    for (int round = 0; round < 10; round++)
        assert_fill(ZM_U8, SHAPE(2, 3), zm_fill_range(ZM_SCALAR(255), ZM_SCALAR(-51)),
                    VALUES(255, 204, 153, 102, 51, 0));
    assert_fill(ZM_I8, SHAPE(2), zm_fill_range(ZM_SCALAR(-128.0), ZM_SCALAR(255)),
                VALUES(-128, 127));
    assert_fill(ZM_BF16, SHAPE(3), zm_fill_range(ZM_SCALAR(-1), ZM_SCALAR(0.75)),
                VALUES(-1, -0.25, 0.5));
    assert_fill(ZM_I32, 0, NULL, zm_fill_range(ZM_SCALAR(4), ZM_SCALAR(1)), VALUES(4));
    assert_fill(ZM_I32, SHAPE(3, 0), zm_fill_range(ZM_SCALAR(4), ZM_SCALAR(1)), 0, NULL);
    zm_fill later = zm_fill_range(ZM_SCALAR(-1000), ZM_SCALAR(1));
    later.first = 1000;
    assert_fill(ZM_U8, SHAPE(2), later, VALUES(0, 1));
}

Test(fill, integers_of_64_bits_are_exact) {
    zm_tensor x = counting_tensor(ZM_U64, SHAPE(3));
    assert_ok(zm_tensor_fill(&x, zm_fill_constant(ZM_SCALAR(UINT64_MAX - 1)), NULL));
    cr_assert_eq(scalar_at(&x, 2).u, UINT64_MAX - 1);
    assert_ok(zm_tensor_fill(&x, zm_fill_range(ZM_SCALAR(1), ZM_SCALAR(INT64_MAX)), NULL));
    cr_assert_eq(scalar_at(&x, 2).u, UINT64_MAX);
    zm_tensor_release(&x);
}

Test(fill, a_refusal_names_the_cause_and_writes_nothing) {
    const zm_scalar zero = ZM_SCALAR(0), one = ZM_SCALAR(1);
    const struct {
        zm_dtype dtype;
        zm_fill fill;
        zm_status status;
        const char *words;
    } cases[] = {
        {ZM_U8, zm_fill_constant(ZM_SCALAR(256)), ZM_ERROR_DTYPE, "fill: u8 cannot hold 256"},
        {ZM_U8, zm_fill_range(ZM_SCALAR(254), one), ZM_ERROR_DTYPE, "u8 cannot hold all"},
        {ZM_U8, zm_fill_range(zero, ZM_SCALAR(0.5)), ZM_ERROR_DTYPE, "whole number"},
        {ZM_I64, zm_fill_range(zero, ZM_SCALAR(0x1p63)), ZM_ERROR_DTYPE, "i64 cannot hold all"},
        {ZM_F32, zm_fill_identity(), ZM_ERROR_SHAPE, "two axes or more, not shape [3]"},
        {ZM_F32, zm_fill_glorot(1, 0), ZM_ERROR_SHAPE, "Glorot fill: it needs two axes"},
        {ZM_F32, zm_fill_uniform(one, one, 0), ZM_ERROR_ARGUMENT, "no value from 1 up to 1"},
        {ZM_F16, zm_fill_uniform(ZM_SCALAR(2049), ZM_SCALAR(2050), 0), ZM_ERROR_ARGUMENT, "f16"},
        {ZM_F16, zm_fill_uniform(zero, ZM_SCALAR(1e5), 0), ZM_ERROR_DTYPE,
         "cannot hold the bounds"},
        {ZM_I32, zm_fill_uniform(one, zero, 0), ZM_ERROR_ARGUMENT, "low must be below high"},
        {ZM_U8, zm_fill_uniform(zero, ZM_SCALAR(257), 0), ZM_ERROR_DTYPE, "from 0 up to 257"},
        {ZM_F32, zm_fill_normal(0, -1, 0), ZM_ERROR_ARGUMENT, "deviation -1"},
        {ZM_F32, zm_fill_normal(INFINITY, 1, 0), ZM_ERROR_ARGUMENT, "inf is not finite"},
        {ZM_BOOL, zm_fill_normal(0, 1, 0), ZM_ERROR_DTYPE, "zm_fill_bernoulli"},
        {ZM_BOOL, zm_fill_bernoulli(2, 0), ZM_ERROR_ARGUMENT, "probability 2"},
        {ZM_BOOL, zm_fill_bernoulli(NAN, 0), ZM_ERROR_ARGUMENT, "not finite"},
        {ZM_F32, {ZM_FILL_RANGE, {one, one}, .first = UINT64_MAX}, ZM_ERROR_LIMIT, "2^64"},
        {ZM_F32, {.kind = ZM_FILL_UNIFORM}, ZM_ERROR_ARGUMENT, "no kind"},
        {ZM_F32, {.kind = (zm_fill_kind)99}, ZM_ERROR_ARGUMENT, "99 is not a kind"},
        {ZM_F32, {.reserved[1] = 1}, ZM_ERROR_ARGUMENT, "zm_fill"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        zm_tensor x = counting_tensor(cases[i].dtype, SHAPE(3)), fresh = {0};
        assert_refused(zm_tensor_fill(&x, cases[i].fill, NULL), cases[i].status, cases[i].words);
        assert_refused(zm_tensor_create_filled(&fresh, x.dtype, SHAPE(3), cases[i].fill, NULL),
                       cases[i].status, cases[i].words);
        cr_assert(value_at(&x, 0) == 0 && value_at(&x, 1) == 1 && !fresh.data);
        x.flags = ZM_TENSOR_READ_ONLY;
        assert_refused(zm_tensor_fill(&x, zm_fill_one(), NULL), ZM_ERROR_ARGUMENT, "read-only");
        zm_tensor_release(&x);
    }
}
