#include "expr/texts.h"
#include "tensor/helpers.h"

ZM_FUNCTION(blend, (ZM_F32, ZM_F64, ZM_BF16), ZM_SAME, (a, b, t), {
    const zm_type gap = b - a, part = t * gap;
    return a + part;
});
ZM_FUNCTION(is_over, (ZM_F32), ZM_BOOL, (x, (ZM_U8, steps)),
            { return x > (float)steps * *(const float *)context; });
ZM_FUNCTION(twice, (ZM_BOOL, ZM_I16), ZM_I32, (x), { return 2 * x; });

static void raw_bits(void *out, const void *const *inputs, int64_t count, void *context) {
    (void)context;
    for (int64_t k = 0; k < count; k++)
        ((int32_t *)out)[k] = ((const zm_f16 *)inputs[0])[k];
}

static const zm_dtype one_f16[] = {ZM_F16};
static const zm_overload raw_overload = {raw_bits, ZM_I32, .inputs = one_f16};

static float step = 2;
static zm_function functions[4];
static const zm_options options = {.n_functions = COUNT_OF(functions), .functions = functions};

static void list_functions(void) {
    functions[0] = blend;
    functions[1] = is_over;
    functions[1].context = &step;
    functions[2] = twice;
    functions[3] = (zm_function){"exp", 1, &raw_overload, .n_overloads = 1};
}

TestSuite(expr_functions, .init = list_functions);

/// Evaluates a text over x, which counts from 0 in the shape [2, 3].
static void assert_gives(zm_dtype dtype, const char *source, int count, const double *values) {
    zm_named x = {"x", .tensor = counting_tensor(dtype, SHAPE(2, 3))};
    zm_tensor result = {0};
    assert_ok(zm_eval(source, &x, 1, &result, 1, &options));
    assert_values(&result, count, values);
    zm_tensor_release(&result);
    zm_tensor_release(&x.tensor);
}

Test(expr_functions, run_among_ops_and_reductions) {
    assert_gives(ZM_F32, "blend(x, 10, 0.5) + 1", VALUES(6, 6.5, 7, 7.5, 8, 8.5));
    assert_gives(ZM_F64, "sum(blend(x, max(x, axis=1), 0.5), axis=1)", VALUES(4.5, 13.5));
    assert_gives(ZM_F32, "where(is_over(x, 1), x, -1)", VALUES(-1, -1, -1, 3, 4, 5));
    assert_gives(ZM_I8, "twice(x * 100)", VALUES(0, 200, -112, 88, -224, -24));
}

Test(expr_functions, see_16_bit_floats_as_floats_or_as_bits) {
    assert_gives(ZM_BF16, "f32(blend(x, x + 1000, 1))", VALUES(1000, 1001, 1002, 1003, 1004, 1005));
    assert_gives(ZM_BF16, "blend(x, x + 1000, 1)", VALUES(1000, 1000, 1000, 1004, 1004, 1004));
    assert_gives(ZM_F16, "exp(x)", VALUES(0, 0x3C00, 0x4000, 0x4200, 0x4400, 0x4500));
}

Test(expr_functions, see_any_true_byte_as_1) {
    uint8_t bytes[] = {0, 4, 128};
    zm_named x = {.name = "x"};
    zm_tensor result = {0};
    assert_ok(zm_tensor_wrap(&x.tensor, bytes, ZM_BOOL, SHAPE(3), NULL));
    assert_ok(zm_eval("twice(x)", &x, 1, &result, 1, &options));
    assert_values(&result, VALUES(0, 2, 2));
    zm_tensor_release(&result);
}

Test(expr_functions, a_scalar_body_covers_exactly_its_block) {
    enum { MOST = 150 };
    int16_t x[MOST];
    for (int k = 0; k < MOST; k++)
        x[k] = (int16_t)(k + 1);
    for (int count = 0; count < MOST; count++) {
        int32_t out[MOST] = {0};
        twice.overloads[1].call(out, (const void *[]){x}, count, NULL);
        int wrong = 0;
        for (int k = 0; k < MOST; k++)
            wrong += out[k] != (k < count ? 2 * x[k] : 0);
        cr_assert(wrong == 0, "%d elements", count);
    }
}

Test(expr_functions, take_the_overload_that_matches_or_else_the_first_that_promotes) {
    static const struct {
        const char *inputs;
        zm_dtype dtype;
    } cases[] = {{"a:f64 b:f64", ZM_F64},  {"a:bf16 b:bf16", ZM_BF16}, {"a:bf16 b:~f64", ZM_BF16},
                 {"a:bf16 b:f32", ZM_F32}, {"a:f32 b:f64", ZM_F64},    {"a:f16 b:i32", ZM_F32},
                 {"a:~f64 b:~f64", ZM_F64}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        zm_kernel *kernel = kernel_of(cases[k].inputs, "blend(a, b, 0.5)", &options);
        cr_expect(zm_kernel_output_dtype(kernel, 0) == cases[k].dtype, "%s", cases[k].inputs);
        zm_kernel_free(kernel);
    }
}

Test(expr_functions, need_no_conversion_of_what_is_in_memory_and_run_once) {
    assert_verbs("x:f16", "exp(x) + exp(x)", &options, "exp add");
    assert_verbs("x:f32 n:u8", "is_over(x, n)", &options, "is_over");
}

static zm_status try_call(const char *inputs, const char *source) {
    zm_kernel *kernel = NULL;
    const zm_status status = compile_over(&kernel, inputs, source, &options);
    zm_kernel_free(kernel);
    return status;
}

Test(expr_functions, refuse_calls_that_fit_no_overload) {
    assert_refused(try_call("x:i32", "twice(x)"), ZM_ERROR_DTYPE, "'twice' takes (i32)");
    assert_refused(try_call("x:f32", "is_over(x, 256)"), ZM_ERROR_DTYPE, "say to (f32, u8)");
    assert_refused(try_call("x:f32", "blend(x)"), ZM_ERROR_ARGUMENT, "takes 3 operands, not 1");
    assert_refused(try_call("x:f32", "blend + x"), ZM_ERROR_NAME, "is a function");
    assert_refused(try_call("blend:f32", "1"), ZM_ERROR_NAME, "repeats the name 'blend'");
}

Test(expr_functions, are_refused_if_malformed) {
    static const zm_dtype no_dtype[] = {ZM_DTYPE_INVALID};
    const struct {
        zm_overload overload;
        const char *words;
    } cases[] = {{{NULL, ZM_I32, .inputs = one_f16}, "no code"},
                 {{raw_bits, .output = ZM_I32}, "no list"},
                 {{raw_bits, ZM_I32, .inputs = no_dtype}, "invalid input"},
                 {{raw_bits, .inputs = one_f16}, "invalid output"},
                 {{raw_bits, ZM_I32, one_f16, .flags = 2}, "unknown flags"},
                 {{raw_bits, ZM_I32, one_f16, .reserved = {0, 1}}, "reserved"}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        functions[3].overloads = &cases[k].overload;
        assert_refused(try_call("", "1"), ZM_ERROR_ARGUMENT, cases[k].words);
    }
    functions[3].n_overloads = 0;
    assert_refused(try_call("", "1"), ZM_ERROR_ARGUMENT, "no overloads");
    functions[3].n_inputs = ZM_MAX_INPUTS + 1;
    assert_refused(try_call("", "1"), ZM_ERROR_LIMIT, "64");
    functions[3].name = NULL;
    assert_refused(try_call("", "1"), ZM_ERROR_ARGUMENT, "function 3 has no name");
}
