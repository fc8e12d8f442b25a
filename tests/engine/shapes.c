// The shape rules, and their refusals.
#include "notation.h"

Test(shape_rules, inputs_broadcast_and_unread_ones_count) {
    const zm_tensor column = tensor_of("i32[2,1] 10 20"), row = tensor_of("i32[3] 1 2 3");
    assert_gives("a + b", TENSORS(column, row), "i32[2,3] 11 12 13 21 22 23");
    assert_gives("a", TENSORS(column, row), "i32[2,3] 10 10 10 20 20 20");
    assert_gives("1.5", TENSORS(row), "f64[3] 1.5 1.5 1.5");
}

Test(shape_rules, rank_zero_and_empty_tensors_work) {
    const zm_tensor scalar = tensor_of("f32[] 3"), empty = tensor_of("f32[2,0]");
    assert_gives("a * a", TENSORS(scalar), "f32[] 9");
    assert_gives("sum(a)", TENSORS(scalar), "f32[] 3");
    assert_gives("argmax(a)", TENSORS(scalar), "i64[] 0");
    assert_gives("a + b", TENSORS(scalar, empty), "f32[2,0]");
    assert_gives("2 + 3", NULL, 0, "i64[] 5");
}

Test(shape_rules, the_highest_rank_works) {
    const zm_tensor a = tensor_of("u8[2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2] 1 2 3 4");
    assert_gives("sum(a + iteridx(-16), axis=15)", TENSORS(a),
                 "i64[2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1] 3 9");
}

Test(shape_rules, shapes_that_do_not_broadcast_are_named) {
    const zm_tensor a = tensor_of("f32[2,3]"), b = tensor_of("f32[4]");
    assert_text_refused("a + b", TENSORS(a, b), ZM_ERROR_SHAPE, "[2, 3]");
    assert_text_refused("a + b", TENSORS(a, b), ZM_ERROR_SHAPE, "[4]");
    assert_text_refused("a + b", TENSORS(a, b), ZM_ERROR_SHAPE, "'b'");
    assert_text_refused("a", TENSORS(a, b), ZM_ERROR_SHAPE, "[4]");
    assert_text_refused("a + b", TENSORS(a, tensor_of("f32[0]")), ZM_ERROR_SHAPE, "[0]");
}

Test(shape_rules, iteridx_counts_in_logical_order) {
    const zm_tensor memory = tensor_of("f32[6]"), twisted = view_of(memory, 1, "2,3", "-1,2");
    assert_gives("10 * iteridx(0) + iteridx(-1)", TENSORS(twisted), "i32[2,3] 0 1 2 10 11 12");
    assert_gives("iteridx(1, u8)", TENSORS(twisted), "u8[2,3] 0 1 2 0 1 2");
    assert_gives("sum(iteridx(1), axis=0)", TENSORS(twisted), "i64[1,3] 0 2 4");
    assert_gives("a + 0.5 * iteridx(0)", TENSORS(twisted), "f32[2,3] 0 0 0 0.5 0.5 0.5");
}

Test(shape_rules, iteridx_needs_its_axis_and_an_extent_that_fits) {
    const zm_tensor a = tensor_of("f32[2,300]");
    assert_text_refused("iteridx(2)", TENSORS(a), ZM_ERROR_SHAPE, "iteridx");
    assert_text_refused("iteridx(-3)", TENSORS(a), ZM_ERROR_SHAPE, "-3");
    assert_text_refused("iteridx(0)", TENSORS(tensor_of("f32[]")), ZM_ERROR_SHAPE, "iteridx");
    assert_text_refused("iteridx(1, u8)", TENSORS(a), ZM_ERROR_DTYPE, "300");
    assert_text_refused("max(iteridx(0))", TENSORS(view_of(a, 0, "2147483649", "0")),
                        ZM_ERROR_DTYPE, "i32");
    assert_gives("max(iteridx(0, u8))", TENSORS(a), "u8[1,1] 1");
}

Test(shape_rules, reduced_axes_stay_with_extent_one) {
    const zm_tensor column = tensor_of("i32[2,1] 10 20"), row = tensor_of("i32[1,3] 1 2 3");
    assert_gives("max(a + b, axis=1)", TENSORS(column, row), "i32[2,1] 13 23");
    assert_gives("max(a + b, axis=0, keepdims=True)", TENSORS(column, row), "i32[1,3] 21 22 23");
    assert_gives("max(a + b, axis=(1, 0))", TENSORS(column, row), "i32[1,1] 23");
    assert_gives("max(b, axis=1) + a", TENSORS(column, row), "i32[2,1] 13 23");
    assert_gives("max(a) + b", TENSORS(column, row), "i32[1,3] 21 22 23");
}

Test(shape_rules, a_value_is_reduced_at_its_own_shape) {
    const zm_tensor matrix = tensor_of("i32[2,3] 1"), row = tensor_of("i32[3] 1 2 3");
    assert_gives("sum(b)", TENSORS(matrix, row), "i64[1,1] 6");
    assert_gives("sum(b, axis=-1)", TENSORS(matrix, row), "i64[1,1] 6");
    assert_gives("sum(b, axis=1)", TENSORS(matrix, row), "i64[1,1] 6");
    assert_gives("sum(2)", TENSORS(matrix, row), "i64[1,1] 2");
    // Algebra must not lose a shape.
    assert_gives("sum(b + 0 * a)", TENSORS(matrix, row), "i64[1,1] 12");
    assert_gives("sum(where(True, b, a))", TENSORS(matrix, row), "i64[1,1] 12");
    assert_gives("sum(a == a)", TENSORS(matrix, row), "i64[1,1] 6");
}

Test(shape_rules, an_axis_that_numpy_would_read_otherwise_is_refused) {
    const zm_tensor matrix = tensor_of("f32[2,3]"), row = tensor_of("f32[3]");
    assert_text_refused("sum(b, axis=0)", TENSORS(matrix, row), ZM_ERROR_SHAPE, "negative");
    assert_text_refused("sum(sum(a, axis=0), axis=0)", TENSORS(matrix), ZM_ERROR_SHAPE, "negative");
    assert_text_refused("sum(2 * sum(a, axis=1), axis=-1)", TENSORS(matrix), ZM_ERROR_SHAPE,
                        "reduced");
    assert_text_refused("sum(a, axis=2)", TENSORS(matrix), ZM_ERROR_SHAPE, "axis 2");
    assert_text_refused("sum(a, axis=-3)", TENSORS(matrix), ZM_ERROR_SHAPE, "axis -3");
    assert_text_refused("sum(a, axis=(1, -1))", TENSORS(matrix), ZM_ERROR_SHAPE, "axis");
    // Once the axis is back, or was there with extent 1, it can be named.
    assert_gives("sum(a - sum(a, axis=0), axis=0)", TENSORS(matrix), "f32[1,3] 0 0 0");
    assert_gives("sum(b, axis=0)", TENSORS(matrix, tensor_of("f32[1,3] 4")), "f32[1,3] 4 4 4");
}

Test(shape_rules, each_output_has_its_own_shape) {
    const zm_tensor a = tensor_of("f32[2,3] 1 2 3 4 5 6"), b = tensor_of("u8[3] 7 8 9");
    zm_tensor out[3] = {{0}}, described[3] = {{0}};
    zm_kernel *kernel = kernel_of("b, sum(a, axis=1), argmax(a, axis=0)", TENSORS(a, b), NULL);
    assert_ok(zm_run(kernel, TENSORS(a, b), out, 3));
    assert_tensor(out[0], "u8[2,3] 7 8 9 7 8 9");
    assert_tensor(out[1], "f32[2,1] 6 15");
    assert_tensor(out[2], "i64[1,3] 1 1 1");
    zm_tensor bare[] = {a, b};
    bare[0].data = bare[1].data = NULL;
    assert_ok(zm_kernel_describe_outputs(kernel, bare, 2, described, 3));
    for (int i = 0; i < 3; i++) {
        cr_assert_null(described[i].data);
        described[i].data = out[i].data;
        described[i].storage = out[i].storage;
        cr_assert_arr_eq(&described[i], &out[i], sizeof out[i]);
        zm_tensor_release(&out[i]);
    }
    zm_kernel_free(kernel);
}

Test(shape_rules, a_given_output_may_leave_out_axes_of_extent_one) {
    const zm_tensor a = tensor_of("f32[2,1,3] 1 2 3 4 5 6");
    zm_tensor vector = tensor_of("f32[2]"), scalar = tensor_of("f32[]"),
              flat = tensor_of("f32[2,3]");
    assert_ok(
        run_text("sum(a, axis=2), sum(a), -a", TENSORS(a), TENSORS(vector, scalar, flat), NULL));
    assert_tensor(vector, "f32[2] 6 15");
    assert_tensor(scalar, "f32[] 21");
    assert_tensor(flat, "f32[2,3] -1 -2 -3 -4 -5 -6");
}

Test(shape_rules, a_wrong_output_is_refused_and_no_output_changes) {
    const zm_tensor a = tensor_of("f32[2,3] 1");
    zm_tensor good = tensor_of("f32[2,3] 9");
    static const struct {
        const char *notation, *words;
        zm_status status;
    } wrong[] = {
        {"f32[3,2] 9", "[3, 2]", ZM_ERROR_SHAPE}, {"f32[6] 9", "[2, 3]", ZM_ERROR_SHAPE},
        {"f32[1,3] 9", "[1, 3]", ZM_ERROR_SHAPE}, {"f32[2,2,3] 9", "[2, 2, 3]", ZM_ERROR_SHAPE},
        {"f32[3] 9", "output 2", ZM_ERROR_SHAPE}, {"f64[2,3] 9", "f64", ZM_ERROR_DTYPE},
        {"i32[2,3] 9", "f32", ZM_ERROR_DTYPE},
    };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        zm_tensor out[] = {good, {0}, tensor_of(wrong[i].notation)};
        assert_refused(run_text("-a, a, a * 2", TENSORS(a), out, 3, NULL), wrong[i].status,
                       wrong[i].words);
        assert_tensor(good, "f32[2,3] 9 9 9 9 9 9");
        cr_assert_null(out[1].data);
        const zm_tensor before = tensor_of(wrong[i].notation);
        cr_assert_arr_eq(out[2].data, before.data,
                         (size_t)zm_tensor_count(&before) * zm_dtype_size(before.dtype));
    }
}

Test(shape_rules, inputs_must_match_the_kernel) {
    const zm_tensor a = tensor_of("f32[2]");
    zm_tensor out[2] = {{0}};
    zm_kernel *kernel = kernel_of("a + b", TENSORS(a, a), NULL);
    assert_refused(zm_run(kernel, TENSORS(a), out, 1), ZM_ERROR_ARGUMENT, "takes 2");
    assert_refused(zm_run(kernel, TENSORS(a, a), out, 2), ZM_ERROR_ARGUMENT, "output");
    assert_refused(zm_run(kernel, TENSORS(a, tensor_of("f64[2]")), out, 1), ZM_ERROR_DTYPE, "'b'");
    cr_assert_null(out[0].data);
    zm_kernel_free(kernel);
}

// The reduction cuts slabs, though only its shape is used, and each has less than a block of rows.
Test(shape_rules, a_result_with_only_the_shape_of_a_reduction_is_written_whole) {
    zm_tensor out = tensor_of("i64[200,1]");
    assert_ok(run_text("sum(a, axis=1)**0", TENSORS(tensor_of("i32[200,1000]")), &out, 1, NULL));
    assert_gives("sum(a)", TENSORS(out), "i64[1,1] 200");
}
