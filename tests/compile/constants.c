// Knowing an operand at compile time changes the operations, and must not change the result.
#include <math.h>

#include "core/element.h"
#include "expr/texts.h"
#include "tensor/helpers.h"

// clang-format off
static const double samples[] = {
    0, -0.0, 1, -1, 2, -2, 3, -3, 4, 5, 7, 8, -8, 64, 65, 127, -128, 255, 32767, -32768, 0.5, -0.5,
    0.25, 2.5, -2.5, 1.1, 0x1p24, 0x1p24 + 1, 0x1p31 - 1, -0x1p31, 0x1p31, 0x1p32 - 1, 0x1p32,
    0x1p63, -0x1p63, 1e-14, 3e-30, -1e-105, 6e12, -1e30, 1e103, 0x1p-127, 0x1p127, 0x1p-149,
    0x1p-1023, 0x1p1023, INFINITY, -INFINITY, NAN};
// clang-format on

static zm_tensor sample_tensor(zm_dtype dtype) {
    zm_tensor tensor = {0};
    assert_ok(zm_tensor_create(&tensor, dtype, SHAPE(COUNT_OF(samples))));
    for (int k = 0; k < COUNT_OF(samples); k++)
        zm_element_store((char *)tensor.data + (size_t)k * zm_dtype_size(dtype), dtype,
                         zm_scalar_float(samples[k]));
    return tensor;
}

/// Floats may be `ulps` apart, but a zero keeps its sign.
static bool agree(zm_scalar a, zm_scalar b, zm_dtype dtype, int ulps) {
    if (a.kind != ZM_KIND_FLOAT || a.u == b.u)
        return a.u == b.u;
    if (isnan(a.f) || isnan(b.f))
        return isnan(a.f) && isnan(b.f);
    int64_t bits[2] = {0};
    zm_element_store(&bits[0], dtype, a);
    zm_element_store(&bits[1], dtype, b);
    return !signbit(a.f) == !signbit(b.f) && bits[0] - bits[1] <= ulps && bits[1] - bits[0] <= ulps;
}

typedef struct attempt {
    zm_op op;
    int ulps;
    bool fast_math, reversed;
} attempt;

/// Runs `op` on x and y, with y once a constant and once an input, and compares the results.
static void compare_forms(attempt trial, const zm_tensor *x, zm_dtype dtype, zm_scalar value) {
    uint64_t element = 0;
    zm_tensor inputs[2] = {*x}, results[2] = {0};
    zm_element_store(&element, dtype, value);
    assert_ok(zm_tensor_wrap(&inputs[1], &element, dtype, 0, NULL, NULL));
    zm_graph *graph = NULL;
    assert_ok(zm_graph_create(&graph));
    const zm_value a = zm_input(graph, "x", x->dtype);
    const zm_value forms[] = {zm_input(graph, "y", dtype), zm_constant(graph, dtype, value)};
    zm_value outputs[2];
    for (int k = 0; k < 2; k++)
        outputs[k] = zm_map(graph, trial.op, (zm_value[]){a, forms[k], a} + trial.reversed, 2);
    zm_kernel *kernel = NULL;
    assert_ok(zm_compile(&kernel, graph, outputs, 2, &(zm_options){.fast_math = trial.fast_math}));
    assert_ok(zm_run(kernel, inputs, 2, results, 2));
    for (int k = 0; k < COUNT_OF(samples); k++) {
        const zm_scalar wanted = scalar_at(&results[0], k), got = scalar_at(&results[1], k);
        if (!agree(got, wanted, results[0].dtype, trial.ulps))
            cr_assert_fail("%s of %s %g and %s %g is %.17g, not %.17g", zm_op_name(trial.op),
                           zm_dtype_name(x->dtype), value_at(x, k), zm_dtype_name(dtype),
                           zm_scalar_to_double(value), zm_scalar_to_double(got),
                           zm_scalar_to_double(wanted));
    }
    zm_tensor_release(&results[0]);
    zm_tensor_release(&results[1]);
    zm_kernel_free(kernel);
    zm_graph_free(graph);
}

static void compare_on_samples(attempt trial, zm_dtype x_dtype, zm_dtype y_dtype) {
    zm_tensor x = sample_tensor(x_dtype), y = sample_tensor(y_dtype);
    for (int k = 0; k < COUNT_OF(samples); k++)
        compare_forms(trial, &x, y_dtype, scalar_at(&y, k));
    zm_tensor_release(&x);
    zm_tensor_release(&y);
}

Test(compile_constants, quotients_and_powers) {
    for (int k = 1; k < REAL_DTYPE_END; k++) {
        const zm_dtype dtype = (zm_dtype)k;
        compare_on_samples((attempt){.op = ZM_OP_DIVIDE}, dtype, dtype);
        compare_on_samples((attempt){.op = ZM_OP_FLOOR_DIVIDE}, dtype, dtype);
        compare_on_samples((attempt){.op = ZM_OP_REMAINDER}, dtype, dtype);
        compare_on_samples((attempt){ZM_OP_POW, .ulps = 1}, dtype, dtype);
        compare_on_samples((attempt){ZM_OP_POW, .ulps = 4, .fast_math = true}, dtype, dtype);
    }
}

Test(compile_constants, comparisons) {
    const zm_dtype xs[] = {ZM_BOOL, ZM_U8, ZM_I32, ZM_U32, ZM_I64, ZM_U64, ZM_F32};
    const zm_dtype ys[] = {ZM_I64, ZM_U64, ZM_F64};
    for (int op = ZM_OP_LESS; op <= ZM_OP_GREATER; op++)
        for (int k = 0; k < COUNT_OF(xs) * COUNT_OF(ys) * 2; k++)
            compare_on_samples((attempt){(zm_op)op, .reversed = k % 2}, xs[k / 2 % COUNT_OF(xs)],
                               ys[k / 2 / COUNT_OF(xs)]);
}

Test(compile_constants, a_literal_finds_the_16_bit_value_that_it_was_stored_as) {
    zm_f16 data[] = {zm_f16_from_double(0.1), zm_f16_from_double(INFINITY)};
    double tenth = 0.1;
    zm_named inputs[] = {{.name = "x"}, {"tenth", .flags = ZM_PARAM_WEAK}};
    assert_ok(zm_tensor_wrap(&inputs[0].tensor, data, ZM_F16, SHAPE(2), NULL));
    assert_ok(zm_tensor_wrap(&inputs[1].tensor, &tenth, ZM_F64, 0, NULL, NULL));
    const double wanted[][2] = {{1, 0}, {1, 0}, {1, 0}, {0, 0}, {0, 1}};
    zm_tensor results[COUNT_OF(wanted)] = {0};
    assert_ok(zm_eval("x == 0.1, tenth == x, f16(x*1) == 0.1, x*1 == 0.1, x > 1e5", inputs, 2,
                      results, COUNT_OF(results), NULL));
    for (int k = 0; k < COUNT_OF(results); k++) {
        assert_values(&results[k], 2, wanted[k]);
        zm_tensor_release(&results[k]);
    }
}

Test(compile_constants, a_power_of_zero_keeps_its_shape) {
    zm_named x = {"x", .tensor = counting_tensor(ZM_F32, SHAPE(2, 3))};
    zm_tensor results[2] = {0};
    assert_ok(zm_eval("sum(x**0, axis=1), max(x, axis=0)**0", &x, 1, results, 2, NULL));
    assert_values(&results[0], VALUES(3, 3));
    assert_shape(&results[1], SHAPE(1, 3));
    zm_tensor_release(&results[0]);
    zm_tensor_release(&results[1]);
    zm_tensor_release(&x.tensor);
}
