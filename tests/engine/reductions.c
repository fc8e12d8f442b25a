// The reduction rules, on inputs whose results are known.
#include <math.h>
#include <stdlib.h>

#include "notation.h"

Test(reduction_rules, extremes_do_not_start_from_a_wrong_value) {
    const zm_tensor negative = tensor_of("f32[3] -8 -2 -5"), lowest = tensor_of("f32[40] -inf");
    assert_gives("max(a)", TENSORS(negative), "f32[1] -2");
    assert_gives("argmax(a)", TENSORS(negative), "i64[1] 1");
    assert_gives("max(a)", TENSORS(lowest), "f32[1] -inf");
    assert_gives("argmax(a)", TENSORS(lowest), "i64[1] 0");
    assert_gives("min(a)", TENSORS(tensor_of("i8[37] 5")), "i8[1] 5");
    assert_gives("min(a)", TENSORS(tensor_of("u64[37] 18446744073709551615")),
                 "u64[1] 18446744073709551615");
}

Test(reduction_rules, the_first_extreme_or_nan_wins) {
    const zm_tensor gaps = tensor_of("f32[4] 2 nan 9 nan"), zeros = tensor_of("f32[3] -0.0 0 -0.0");
    assert_gives("argmax(a)", TENSORS(gaps), "i64[1] 1");
    assert_gives("argmin(a)", TENSORS(gaps), "i64[1] 1");
    assert_gives("max(a)", TENSORS(gaps), "f32[1] nan");
    assert_gives("argmax(a)", TENSORS(zeros), "i64[1] 0");
    assert_gives("argmin(-a)", TENSORS(zeros), "i64[1] 0");
    assert_gives("max(a)", TENSORS(zeros), "f32[1] 0");
    assert_gives("min(-a)", TENSORS(zeros), "f32[1] -0");
}

Test(reduction_rules, indices_are_in_logical_order) {
    const zm_tensor memory = tensor_of("i32[6] 0 7 7 0 0 7");
    assert_gives("argmax(a)", TENSORS(view_of(memory, 5, "6", "-1")), "i64[1] 0");
    assert_gives("argmin(a)", TENSORS(view_of(memory, 5, "6", "-1")), "i64[1] 1");
    assert_gives("argmax(a)", TENSORS(view_of(memory, 0, "3,2", "1,3")), "i64[1,1] 2");
    assert_gives("argmax(a, axis=(1, 0))", TENSORS(view_of(memory, 0, "3,2", "1,3")), "i64[1,1] 2");
    assert_gives("argmax(a)", TENSORS(view_of(memory, 0, "2,6", "0,1")), "i64[1,1] 1");
}

Test(reduction_rules, sums_are_wide_enough) {
    assert_gives("sum(a)", TENSORS(tensor_of("bool[3] 0 4 128")), "i64[1] 2");
    assert_gives("sum(a)", TENSORS(tensor_of("bf16[1024] 1")), "bf16[1] 1024");
    assert_gives("f32(sum(a*a))", TENSORS(tensor_of("f16[64] 200")), "f32[1] 2560000");
    assert_gives("sum(a)", TENSORS(tensor_of("u8[1000] 255")), "u64[1] 255000");
    assert_gives("sum(a)", TENSORS(tensor_of("i32[3] -2147483648")), "i64[1] -6442450944");
    assert_gives("prod(a)", TENSORS(tensor_of("i8[9] -128")), "i64[1] -9223372036854775808");
    assert_gives("mean(a)", TENSORS(tensor_of("i64[4] 4611686018427387904")),
                 "f64[1] 4.6116860184273879e+18");
    assert_gives("mean(a)", TENSORS(tensor_of("f16[4096] 60000")), "f16[1] 60000");
}

// A transposed byte operand makes the largest tiles, within which 16-bit values sum in 32 bits.
Test(reduction_rules, small_integers_do_not_overflow_in_a_tile) {
    const zm_tensor bytes = view_of(tensor_of("u8[262144] 0"), 0, "128,2048", "1,128");
    assert_gives("sum(a + b)", TENSORS(tensor_of("u16[128,2048] 65535"), bytes),
                 "u64[1,1] 17179607040");
    assert_gives("sum(a + b)", TENSORS(tensor_of("i16[128,2048] -32768"), bytes),
                 "i64[1,1] -8589934592");
    assert_gives("sum(a, axis=0)", TENSORS(tensor_of("i16[100000,2] -32768 32767")),
                 "i64[1,2] -3276800000 3276700000");
    assert_gives("sum(u64(a))", TENSORS(tensor_of("i8[3] -1")), "u64[1] 18446744073709551613");
}

Test(reduction_rules, ones_keep_adding_up_past_the_precision_of_f32) {
    const zm_tensor ones = tensor_of("f32[33554432,2] 1");
    zm_tensor columns = tensor_of("f32[2]"), all = tensor_of("f32[]");
    assert_ok(run_text("sum(a, axis=0)", TENSORS(ones), &columns, 1, NULL));
    assert_tensor(columns, "f32[2] 33554432 33554432");
    assert_ok(run_text("sum(a)", TENSORS(ones), &all, 1, NULL));
    assert_tensor(all, "f32[] 67108864");
}

// A running f32 sum of a million tenths is 1% off.
Test(reduction_rules, sums_are_accurate_along_every_axis) {
    const zm_tensor tenths = tensor_of("f32[4200000] 0.1");
    static const char *const cases[][3] = {
        {"sum(a, axis=1)", "2,1000000", "1000000,1"},
        {"sum(a, axis=0)", "1000000,4", "4,1"},
        {"sum(a, axis=0)", "1000000,40", "1,1"},
        {"sum(a, axis=1)", "2,1000000,2", "2000000,2,1"},
        {"sum(a, axis=(0, 2))", "250000,2,4", "16,8,1"},
        {"sum(a, axis=(0, 1))", "1000,1000,2", "4000,3,1"},
        {"sum(a)", "10,10,10,10,10,10", "161051,14641,1331,121,11,1"},
        {"sum(a)", "1000000", "0"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const zm_tensor a = view_of(tenths, 0, cases[i][1], cases[i][2]);
        zm_tensor out = {0};
        assert_ok(run_text(cases[i][0], &a, 1, &out, 1, NULL));
        for (int64_t k = 0; k < zm_tensor_count(&out); k++)
            cr_assert_lt(fabs(((float *)out.data)[k] - 1e5), 1, "%s of [%s] is %g", cases[i][0],
                         cases[i][1], ((float *)out.data)[k]);
        zm_tensor_release(&out);
    }
}

Test(reduction_rules, a_product_leaves_the_range_only_if_its_true_value_does) {
    static const char *const cases[][2] = {
        {"f32[128] 1000 0.001", "f32[1] 1.0000030994415283"},
        {"f32[5] 1 2 3 4 5", "f32[1] 120"},
        {"f32[4096] 0x1p127 0x1p127 0x1p-149 -0x1p-105", "f32[1] 1"},
        {"f64[4098] 0x1p1023 0x1p-1074 -0x1p51", "f64[1] 1"},
        {"f64[4] 0x1p-1074 0x3p-1074 0x1p1000 0x1p1000", "f64[1] 8.4077907859489024e-45"},
        {"f64[3] 0x1p-1000 0x1p-1000 0x3p925", "f64[1] 9.8813129168249309e-324"},
        {"f64[3] 0x1p1000 0x1p1000 0x1p-977", "f64[1] 8.9884656743115795e+307"},
        {"f64[3] 0x1p1000 0x1p1000 -0x1p-976", "f64[1] -inf"},
        {"f16[600] 256 256 0x1p-16", "f16[1] 1"},
        {"f32[5000] 1.5", "f32[1] inf"},
        {"f32[5001] -0.75", "f32[1] -0"},
        {"f64[300] 1e300 1e300 0", "f64[1] 0"},
        {"f64[3] 1e-300 -1e-300 inf", "f64[1] -inf"},
        {"f32[3] -0.0 1e30 1e30", "f32[1] -0"},
        {"f32[3] 0 2 inf", "f32[1] nan"},
        {"f64[3] 0 nan 2", "f64[1] nan"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_gives("prod(a)", TENSORS(tensor_of(cases[i][0])), cases[i][1]);
    assert_gives("prod(a, axis=0)",
                 TENSORS(tensor_of("f32[4,2] 0x1p100 1 0x1p100 2 0x3p-99 3 0x1p-101 4")),
                 "f32[1,2] 3 24");
}

// Each half of the factors alone is far out of range, and so is the product of the significands.
Test(reduction_rules, a_long_product_keeps_its_exponent) {
    enum { HALF = 1 << 24 };
    const zm_tensor pair = tensor_of("f32[2] 1.4 0.71428573");
    const float *factors = pair.data;
    const double wanted = pow((double)factors[0] * factors[1], HALF);
    zm_tensor out = tensor_of("f32[]");
    assert_ok(run_text("prod(a)", TENSORS(view_of(pair, 0, "2,16777216", "1,0")), &out, 1, NULL));
    cr_assert_float_eq(*(float *)out.data, wanted, 1e-6 * wanted);
}

Test(reduction_rules, five_reducers_have_a_result_for_nothing) {
    const zm_tensor empty = tensor_of("f32[0,4]");
    assert_gives("sum(a, axis=0)", TENSORS(empty), "f32[1,4] 0 0 0 0");
    assert_gives("prod(a, axis=0)", TENSORS(empty), "f32[1,4] 1 1 1 1");
    assert_gives("mean(a)", TENSORS(empty), "f32[1,1] nan");
    assert_gives("any(a)", TENSORS(empty), "bool[1,1] 0");
    assert_gives("all(a)", TENSORS(empty), "bool[1,1] 1");
    assert_gives("sum(a) + b", TENSORS(empty, tensor_of("f32[4] 1 2 3 4")), "f32[1,4] 1 2 3 4");
    assert_gives("max(b)", TENSORS(empty, tensor_of("f32[4] 1 2 3 4")), "f32[1,1] 4");
}

Test(reduction_rules, the_other_four_are_refused) {
    const zm_tensor empty = tensor_of("f32[0,4]");
    assert_text_refused("min(a, axis=0)", TENSORS(empty), ZM_ERROR_SHAPE, "min");
    assert_text_refused("max(a)", TENSORS(empty), ZM_ERROR_SHAPE, "max");
    assert_text_refused("argmin(a)", TENSORS(empty), ZM_ERROR_SHAPE, "argmin");
    assert_text_refused("a - argmax(a, axis=0)", TENSORS(empty), ZM_ERROR_SHAPE, "argmax");
    assert_gives("max(a, axis=1)", TENSORS(empty), "f32[0,1]");
}

Test(reduction_rules, results_feed_more_work) {
    const zm_tensor a = tensor_of("f32[2,2] 1 3 6 10");
    assert_gives("d = a - mean(a, axis=1); d / sqrt(mean(d*d, axis=1))", TENSORS(a),
                 "f32[2,2] -1 1 -1 1");
    assert_gives("a - min(a, axis=0) - min(a, axis=1)", TENSORS(a), "f32[2,2] -1 -1 -1 1");
    assert_gives("argmin(max(a, axis=1), axis=0)", TENSORS(a), "i64[1,1] 0");
    assert_gives("iteridx(1) == argmax(a, axis=1)", TENSORS(a), "bool[2,2] 0 1 0 1");
}

Test(slow, an_index_past_two_to_the_31) {
    const int64_t count = (1LL << 31) + 9;
    uint8_t *zeros = calloc((size_t)count, 1);
    cr_assert_not_null(zeros);
    zeros[count - 1] = 1;
    zm_tensor a = {0};
    assert_ok(zm_tensor_wrap(&a, zeros, ZM_U8, 1, &count, NULL));
    assert_gives("argmax(a)", TENSORS(a), "i64[1] 2147483656");
    assert_gives("sum(a == 0)", TENSORS(a), "i64[1] 2147483656");
    free(zeros);
}
