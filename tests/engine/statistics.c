// Statistics where rounding would spoil a plain formula, and the builder's composites.
#include "notation.h"

Test(statistics, a_constant_has_no_variance) {
    static const char *const constants[] = {"f32[170000] 318.73", "f32[3000000] 0.1",
                                            "f32[999] 3e38", "f64[170001] 1e300", "f16[5000] 0.3"};
    for (int k = 0; k < COUNT_OF(constants); k++)
        assert_gives("f32(std(a) + var(a, ddof=1) + nanstd(a))", TENSORS(tensor_of(constants[k])),
                     "f32[1] 0");
}

Test(statistics, a_large_mean_does_not_spoil_a_variance) {
    assert_gives("var(1e6 + a)", TENSORS(tensor_of("f32[3] 0 1 2")), "f32[1] 0.66666668653488159");
    // The mean, 16000000.25, is not an f32.
    assert_gives("var(16e6 + a)", TENSORS(tensor_of("f32[4000] 0 0 0 1")), "f32[1] 0.1875");
    assert_gives("nanvar(16e6 + a)", TENSORS(tensor_of("f32[5000] 0 0 nan 0 1")), "f32[1] 0.1875");
}

Test(statistics, a_column_with_an_infinity_or_no_number_has_no_variance) {
    assert_gives("nanvar(a, axis=0)",
                 TENSORS(tensor_of("f32[3,4] nan inf -inf 1 nan nan nan nan nan 2 -inf 3")),
                 "f32[1,4] nan nan nan 1");
}

Test(statistics, a_column_of_nans_has_no_extreme) {
    const zm_tensor a = tensor_of("f32[2,3] nan 1 -inf nan nan nan");
    assert_gives("nanmax(a, axis=0)", TENSORS(a), "f32[1,3] nan 1 -inf");
    assert_gives("nanmin(-a, axis=0)", TENSORS(a), "f32[1,3] nan -1 inf");
}

Test(statistics, a_bound_of_clip_may_lie_outside_the_dtype) {
    const zm_tensor a = tensor_of("u8[3] 0 7 255");
    assert_gives("clip(a, 5, 1000)", TENSORS(a), "u8[3] 5 7 255");
    assert_gives("clip(a, -5, 9)", TENSORS(a), "u8[3] 0 7 9");
    assert_gives("clip(a, -5, 1000)", TENSORS(a), "u8[3] 0 7 255");
    assert_gives("clip(a, max=3)", TENSORS(a), "u8[3] 0 3 3");
    zm_tensor out = {0};
    assert_refused(run_text("clip(a, 300, 400)", &a, 1, &out, 1, NULL), ZM_ERROR_DTYPE, "300");
}

Test(statistics, a_formula_sees_no_name_of_the_text) {
    assert_gives("sum = 1; x = 2; d = 3; var(a) + sum + x + d", TENSORS(tensor_of("f32[2] 1 3")),
                 "f32[1] 7");
    zm_tensor out = {0};
    assert_refused(run_text("1 + std(a, axis=3)", TENSORS(tensor_of("f32[2]")), &out, 1, NULL),
                   ZM_ERROR_SHAPE, "std: axis 3");
    assert_refused(run_text("least(a)", TENSORS(tensor_of("f32[2]")), &out, 1, NULL), ZM_ERROR_NAME,
                   "least");
}

Test(statistics, the_builder_has_them_too) {
    static const char *const wanted[] = {"f32[1] 2",         "f32[1] 2",
                                         "i64[1] 3",         "f32[3] 0.30000001192092896 1 nan",
                                         "f32[3] -9 -9 0.5", "f32[3] 1 1 1"};
    zm_graph *g = NULL;
    zm_kernel *kernel = NULL;
    assert_ok(zm_graph_create(&g));
    const zm_value x = zm_input(g, "x", ZM_F32), none = {0};
    const zm_value infinite = zm_divide(g, x, zm_zeros_like(g, x));
    const zm_value values[] = {zm_nanvar(g, x, zm_axis(0), 1),
                               zm_nanmean(g, x, zm_all_axes()),
                               zm_count_nonzero(g, x, zm_axis(-1)),
                               zm_around(g, zm_divide(g, x, zm_imm(g, 3)), 1),
                               zm_nan_to_num(g, infinite, zm_imm(g, 0.5), zm_imm(g, -9), none),
                               zm_ones_like(g, x)};
    zm_tensor outputs[COUNT_OF(wanted)] = {{0}};
    assert_ok(zm_compile(&kernel, g, values, COUNT_OF(values), NULL));
    assert_ok(zm_run(kernel, TENSORS(tensor_of("f32[3] 1 3 nan")), outputs, COUNT_OF(outputs)));
    for (int k = 0; k < COUNT_OF(wanted); k++) {
        assert_tensor(outputs[k], wanted[k]);
        zm_tensor_release(&outputs[k]);
    }
    zm_kernel_free(kernel);
    zm_graph_free(g);
}
