#include "expr/texts.h"

#define NONE ZM_DTYPE_INVALID

// numpy.result_type for bool, i8 to i64 and u8 to u64, with NONE where it gives a float.
static const zm_dtype numpy_promotions[9][9] = {
    {ZM_BOOL, ZM_I8, ZM_I16, ZM_I32, ZM_I64, ZM_U8, ZM_U16, ZM_U32, ZM_U64},
    {ZM_I8, ZM_I8, ZM_I16, ZM_I32, ZM_I64, ZM_I16, ZM_I32, ZM_I64, NONE},
    {ZM_I16, ZM_I16, ZM_I16, ZM_I32, ZM_I64, ZM_I16, ZM_I32, ZM_I64, NONE},
    {ZM_I32, ZM_I32, ZM_I32, ZM_I32, ZM_I64, ZM_I32, ZM_I32, ZM_I64, NONE},
    {ZM_I64, ZM_I64, ZM_I64, ZM_I64, ZM_I64, ZM_I64, ZM_I64, ZM_I64, NONE},
    {ZM_U8, ZM_I16, ZM_I16, ZM_I32, ZM_I64, ZM_U8, ZM_U16, ZM_U32, ZM_U64},
    {ZM_U16, ZM_I32, ZM_I32, ZM_I32, ZM_I64, ZM_U16, ZM_U16, ZM_U32, ZM_U64},
    {ZM_U32, ZM_I64, ZM_I64, ZM_I64, ZM_I64, ZM_U32, ZM_U32, ZM_U32, ZM_U64},
    {ZM_U64, NONE, NONE, NONE, NONE, ZM_U64, ZM_U64, ZM_U64, ZM_U64},
};

static bool is_float(zm_dtype dtype) { return zm_dtype_info(dtype)->is_float; }

static zm_dtype promoted(zm_dtype a, zm_dtype b) {
    if (!is_float(a) && !is_float(b))
        return numpy_promotions[a - ZM_BOOL][b - ZM_BOOL];
    if (a == b || !is_float(a) || !is_float(b))
        return is_float(a) ? a : b;
    return a == ZM_F64 || b == ZM_F64 ? ZM_F64 : ZM_F32;
}

static void expect_dtype(const char *inputs, const char *source, zm_dtype wanted) {
    const zm_dtype got = dtype_of(inputs, source);
    cr_expect(got == wanted, "%s over %s is %s, not %s", source, inputs, zm_dtype_name(got),
              zm_dtype_name(wanted));
}

static void expect_pair(zm_dtype a, zm_dtype b) {
    char inputs[32];
    snprintf(inputs, sizeof inputs, "a:%s b:%s", zm_dtype_name(a), zm_dtype_name(b));
    const zm_dtype common = promoted(a, b), counted = common == ZM_BOOL ? ZM_I8 : common;
    const bool floats = is_float(a) || is_float(b);
    const zm_dtype made_float = zm_dtype_size(a) > 2 || zm_dtype_size(b) > 2 ? ZM_F64 : ZM_F32;
    expect_dtype(inputs, "a + b", common);
    expect_dtype(inputs, "fma(a, b, a)", common);
    expect_dtype(inputs, "where(a, a, b)", common);
    expect_dtype(inputs, "a - b", common == ZM_BOOL ? NONE : common);
    expect_dtype(inputs, "a // b", counted);
    expect_dtype(inputs, "a ** b", counted);
    expect_dtype(inputs, "a & b", floats ? NONE : common);
    expect_dtype(inputs, "a << b", floats ? NONE : counted);
    expect_dtype(inputs, "a / b", floats ? common : made_float);
    expect_dtype(inputs, "atan2(a, b)", floats ? common : made_float);
    expect_dtype(inputs, "a < b", ZM_BOOL);
    expect_dtype(inputs, "logical_or(a, b)", ZM_BOOL);
}

Test(expr_types, every_pair_of_dtypes_promotes_by_the_rules) {
    for (int a = 1; a < REAL_DTYPE_END; a++)
        for (int b = 1; b < REAL_DTYPE_END; b++)
            expect_pair((zm_dtype)a, (zm_dtype)b);
}

static void expect_alone(zm_dtype dtype) {
    char inputs[32];
    snprintf(inputs, sizeof inputs, "a:%s", zm_dtype_name(dtype));
    const zm_dtype widened = zm_dtype_size(dtype) > 2 ? ZM_F64 : ZM_F32;
    const zm_dtype total = zm_dtype_info(dtype)->kind == ZM_KIND_UNSIGNED ? ZM_U64 : ZM_I64;
    expect_dtype(inputs, "a + 1", dtype == ZM_BOOL ? ZM_I64 : dtype);
    expect_dtype(inputs, "a * True", dtype);
    expect_dtype(inputs, "a * 0.5", is_float(dtype) ? dtype : widened);
    expect_dtype(inputs, "a / 1000", is_float(dtype) ? dtype : widened);
    expect_dtype(inputs, "exp(a)", is_float(dtype) ? dtype : widened);
    expect_dtype(inputs, "floor(a)", dtype);
    expect_dtype(inputs, "isnan(a)", ZM_BOOL);
    expect_dtype(inputs, "sum(a)", is_float(dtype) ? dtype : total);
    expect_dtype(inputs, "prod(a)", is_float(dtype) ? dtype : total);
    expect_dtype(inputs, "mean(a)", is_float(dtype) ? dtype : ZM_F64);
    expect_dtype(inputs, "min(a)", dtype);
    expect_dtype(inputs, "any(a)", ZM_BOOL);
    expect_dtype(inputs, "argmax(a)", ZM_I64);
}

Test(expr_types, every_dtype_meets_literals_and_reducers_by_the_rules) {
    for (int dtype = 1; dtype < REAL_DTYPE_END; dtype++)
        expect_alone((zm_dtype)dtype);
}

Test(expr_types, weak_values_take_the_type_that_they_meet) {
    static const char inputs[] = "x:f32 h:f16 i:i32 n:u8 c:bool rate:~f32 k:~i32 big:~u64";
    static const struct {
        const char *source;
        zm_dtype dtype;
    } cases[] = {
        {"1", ZM_I64},
        {"1.0", ZM_F64},
        {"True", ZM_BOOL},
        {"2**63", ZM_U64},
        {"h * sqrt(2) * pi", ZM_F16},
        {"h * f32(2)", ZM_F32},
        {"n + 255", ZM_U8},
        {"n + 256", NONE},
        {"n + -1", NONE},
        {"n + (300 - 200)", ZM_U8},
        {"n < 260", ZM_BOOL},
        {"c + 2**63", NONE},
        {"clip(n, 0, 300)", ZM_U8},
        {"clip(n, 300, 400)", NONE},
        {"i/3", ZM_F64},
        {"x + 0.01*iteridx(0)", ZM_F32},
        {"h * floor(i/3)", ZM_F16},
        {"i/3 + n", ZM_F64},
        {"(i/3 + n) * x", ZM_F32},
        {"x * sum(i/3)", ZM_F64},
        {"x * mean(i)", ZM_F64},
        {"where(c, 1, 0)", ZM_I64},
        {"where(c, 1, 0.5)", ZM_F64},
        {"where(c, 1, 0.5) * h", ZM_F16},
        {"where(c, 1, 0) + n", ZM_U8},
        {"where(c, 1, where(x, 300, 2)) + n", NONE},
        {"where(c, where(x, 2, -1), 1) + n", NONE},
        {"where(c, 1, 300) > n", ZM_BOOL},
        {"where(c, 1, 2**63)", ZM_U64},
        {"where(c, -1, 2**63)", NONE},
        {"where(c, i, -inf) * x", ZM_F32},
        {"rate", ZM_F64},
        {"(1 - rate) * h", ZM_F16},
        {"(rate > 0) * 0.5 * h", ZM_F16},
        {"rate * n", ZM_F32},
        {"rate * i * h", ZM_F16},
        {"k", ZM_I64},
        {"k * 2 + n", ZM_U8},
        {"k + c", ZM_I64},
        {"big + 1", ZM_U64},
        {"big + k", NONE},
        {"fma(u64(i), i, x)", ZM_F32},
    };
    for (int k = 0; k < COUNT_OF(cases); k++)
        expect_dtype(inputs, cases[k].source, cases[k].dtype);
}

Test(expr_types, an_op_accepts_just_the_dtypes_that_the_builder_takes) {
    for (int op = 1; op < ZM_OP_END; op++) {
        for (int dtype = 1; dtype < REAL_DTYPE_END; dtype++) {
            zm_graph *graph = NULL;
            assert_ok(zm_graph_create(&graph));
            const zm_value x = zm_input(graph, "x", (zm_dtype)dtype);
            zm_map(graph, (zm_op)op, (zm_value[]){x, x, x}, zm_op_info((zm_op)op)->arity);
            cr_assert((zm_graph_status(graph) == ZM_OK) ==
                      zm_op_accepts((zm_op)op, (zm_dtype)dtype));
            zm_graph_free(graph);
        }
    }
}
