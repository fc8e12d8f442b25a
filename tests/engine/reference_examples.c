// Three small programs with known results, as lambdas and as text.
#include "notation.h"

static void assert_lambda_gives(zm_lambda lambda, const zm_tensor *inputs, int n_inputs,
                                zm_reducer reducer, zm_axes axes, const char *notation) {
    for (zm_options options = {0}; next_options(&options);) {
        zm_tensor out = {0};
        assert_ok(zm_zipmapreduce(lambda, NULL, inputs, n_inputs, reducer, axes, &out, &options));
        assert_tensor(out, notation);
        zm_tensor_release(&out);
    }
}

static void assert_both_give(zm_lambda lambda, const char *text, const zm_tensor *inputs,
                             int n_inputs, const char *notation) {
    assert_lambda_gives(lambda, inputs, n_inputs, ZM_REDUCE_NONE, zm_all_axes(), notation);
    assert_gives(text, inputs, n_inputs, notation);
}

static zm_value upper_triangle(zm_graph *g, const zm_value *inputs, void *user) {
    (void)inputs, (void)user;
    return zm_select(g, zm_less_equal(g, zm_iteridx(g, 0), zm_iteridx(g, 1)),
                     zm_imm_as(g, ZM_I32, 1), zm_imm_as(g, ZM_I32, 0));
}

static zm_value choose(zm_graph *g, const zm_value *inputs, void *user) {
    (void)user;
    return zm_select(g, inputs[0], inputs[1], inputs[2]);
}

static zm_value multiply_add(zm_graph *g, const zm_value *inputs, void *user) {
    (void)user;
    return zm_fma(g, inputs[0], inputs[1], inputs[2]);
}

static zm_value first_input(zm_graph *g, const zm_value *inputs, void *user) {
    (void)g, (void)user;
    return inputs[0];
}

Test(reference_examples, upper_triangle) {
    assert_both_give(upper_triangle, "select(iteridx(0) <= iteridx(1), i32(1), i32(0))",
                     TENSORS(tensor_of("i32[3,3] 7")), "i32[3,3] 1 1 1 0 1 1 0 0 1");
}

Test(reference_examples, select) {
    assert_both_give(
        choose, "select(a, b, c)",
        TENSORS(tensor_of("i32[3] 1 0 1"), tensor_of("f32[3] 1 2 3"), tensor_of("f32[3] 4 5 6")),
        "f32[3] 1 5 3");
}

Test(reference_examples, bf16_fma) {
    const zm_tensor x =
        tensor_of("bf16[2,5] 0.66015625 0.267578125 0.061767578125 0.62109375 "
                  "-0.451171875 -0.166015625 -1.5234375 0.380859375 -1.03125 -0.5625");
    const zm_tensor y =
        tensor_of("bf16[2,5] -0.890625 -0.058349609375 -0.1953125 -0.96484375 0.421875 "
                  "0.267578125 -0.421875 -0.51171875 -1.5703125 -0.123046875");
    const zm_tensor z = tensor_of("bf16[2,5] 3.59375 -1.828125 1.6015625 -1.2734375 0.326171875 "
                                  "-0.478515625 1.3828125 2.53125 0.41015625 -0.98828125");
    assert_both_give(
        multiply_add, "fma(a, b, c)", TENSORS(x, y, z),
        "bf16[2,5] 3 -1.84375 1.5859375 -1.875 0.1357421875 -0.5234375 2.03125 2.34375 "
        "2.03125 -0.91796875");
}

Test(reference_examples, a_lambda_is_expanded_before_it_is_reduced) {
    const zm_tensor column = tensor_of("f32[2,1] 1 2"), row = tensor_of("f32[1,3]");
    assert_lambda_gives(first_input, TENSORS(column, row), ZM_REDUCE_SUM, zm_axis(1),
                        "f32[2,1] 3 6");
    assert_lambda_gives(first_input, TENSORS(column, row), ZM_REDUCE_SUM, zm_all_axes(),
                        "f32[1,1] 9");
    assert_lambda_gives(upper_triangle, TENSORS(column, row), ZM_REDUCE_SUM, zm_axis(0),
                        "i64[1,3] 1 2 2");
    // In text, a value keeps its own shape.
    assert_gives("sum(a, axis=1)", TENSORS(column, row), "f32[2,1] 1 2");
}
