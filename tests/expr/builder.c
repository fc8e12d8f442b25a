#include <stdlib.h>

#include "expr/texts.h"

static zm_graph *graph;

static void free_graph(void) { zm_graph_free(graph); }

static void new_graph(void) {
    free_graph();
    assert_ok(zm_graph_create(&graph));
}

TestSuite(expr_builder, .init = new_graph, .fini = free_graph);

/// Ends the test unless making `value` failed the graph in this way, then starts a new graph.
static void assert_failed(zm_value value, zm_status status, const char *words) {
    cr_assert(value.handle == 0);
    assert_refused(zm_graph_status(graph), status, words);
    new_graph();
}

Test(expr_builder, gives_the_kernel_that_text_gives) {
    const zm_value x = zm_input(graph, "x", ZM_F16), rate = zm_weak_input(graph, "rate", ZM_F64);
    const zm_value shifted = zm_subtract(graph, x, zm_max(graph, x, zm_axis(-1)));
    const zm_value mask = zm_less(graph, zm_iteridx(graph, 0), zm_imm(graph, 3));
    const zm_value outputs[] = {zm_select(graph, mask, shifted, rate), zm_cast(graph, x, ZM_U8)};
    cr_assert(zm_value_dtype(graph, outputs[0]) == ZM_F16);
    zm_kernel *built = NULL;
    assert_ok(zm_compile(&built, graph, outputs, 2, NULL));
    new_graph(); // the kernel does not need the old one
    zm_kernel *parsed = kernel_of(
        "x:f16 rate:~f64", "s = x - max(x, axis=-1); where(iteridx(0) < 3, s, rate), u8(x)", NULL);
    char *got = explanation_of(built), *wanted = explanation_of(parsed);
    cr_assert_str_eq(got, wanted);
    free(got);
    free(wanted);
    zm_kernel_free(built);
    zm_kernel_free(parsed);
}

Test(expr_builder, keeps_its_first_error) {
    const zm_value x = zm_input(graph, NULL, ZM_U8);
    const zm_value result = zm_invert(graph, zm_sqrt(graph, zm_add(graph, x, zm_imm(graph, 300))));
    cr_assert(zm_value_dtype(graph, result) == ZM_DTYPE_INVALID);
    cr_assert(try_text("", "(") == ZM_ERROR_SYNTAX);
    zm_kernel *kernel = NULL;
    assert_refused(zm_compile(&kernel, graph, &x, 1, NULL), ZM_ERROR_DTYPE, "300 does not fit u8");
    assert_failed(zm_abs(graph, x), ZM_ERROR_DTYPE, "300 does not fit u8");
}

Test(expr_builder, constants_are_weak_or_exact) {
    cr_assert(zm_value_dtype(graph, zm_imm(graph, 5U)) == ZM_I64);
    cr_assert(zm_value_dtype(graph, zm_imm(graph, UINT64_MAX)) == ZM_U64);
    cr_assert(zm_value_dtype(graph, zm_imm(graph, 0.5F)) == ZM_F64);
    const zm_value n = zm_input(graph, "n", ZM_U8);
    cr_assert(zm_value_dtype(graph, zm_add(graph, n, zm_imm(graph, 1))) == ZM_U8);
    cr_assert(zm_value_dtype(graph, zm_add(graph, n, zm_imm_as(graph, ZM_I32, 1.0))) == ZM_I32);
    assert_failed(zm_add(graph, n, zm_expand(graph, zm_imm(graph, 256))), ZM_ERROR_DTYPE, "256");
    assert_failed(zm_imm_as(graph, ZM_I8, 128), ZM_ERROR_DTYPE, "128 does not fit i8");
    assert_failed(zm_imm_as(graph, ZM_I32, 0.5), ZM_ERROR_DTYPE, "does not fit i32");
}

Test(expr_builder, infers_the_dtype_of_an_index_from_the_inputs) {
    static const zm_dtype cases[][3] = {{ZM_U8, ZM_U8, ZM_U16},   {ZM_U8, ZM_I8, ZM_I16},
                                        {ZM_U32, ZM_U16, ZM_U32}, {ZM_BF16, ZM_BOOL, ZM_I16},
                                        {ZM_F32, ZM_U8, ZM_I32},  {ZM_U64, ZM_F16, ZM_I64}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        new_graph();
        zm_input(graph, NULL, cases[k][0]);
        zm_input(graph, NULL, cases[k][1]);
        cr_assert(zm_value_dtype(graph, zm_iteridx_inferred(graph, 0)) == cases[k][2]);
    }
}

Test(expr_builder, refuses_values_that_are_not_its_own) {
    const zm_value stale = zm_input(graph, "x", ZM_F32);
    new_graph();
    const zm_value x = zm_input(graph, "x", ZM_F32);
    zm_kernel *kernel = NULL;
    assert_refused(zm_compile(&kernel, graph, &stale, 1, NULL), ZM_ERROR_ARGUMENT, "output 0");
    assert_failed(zm_add(graph, x, stale), ZM_ERROR_ARGUMENT, "operand 1 of add");
    assert_failed(zm_exp(graph, (zm_value){0}), ZM_ERROR_ARGUMENT, "operand 0 of exp");
}

static zm_value one(void) { return zm_imm(graph, 1); }

Test(expr_builder, refuses_bad_arguments) {
    assert_failed(zm_input(graph, NULL, ZM_DTYPE_INVALID), ZM_ERROR_DTYPE, "input '0'");
    assert_failed(zm_cast(graph, one(), (zm_dtype)99), ZM_ERROR_DTYPE, "99");
    assert_failed(zm_imm_as(graph, (zm_dtype)99, 1), ZM_ERROR_DTYPE, "99");
    assert_failed(zm_literal(graph, (zm_scalar){0}), ZM_ERROR_ARGUMENT, "kind");
    assert_failed(zm_constant(graph, ZM_F32, (zm_scalar){0}), ZM_ERROR_ARGUMENT, "kind");
    assert_failed(zm_iteridx_as(graph, 0, ZM_BOOL), ZM_ERROR_DTYPE, "integer");
    assert_failed(zm_iteridx(graph, ZM_MAX_RANK), ZM_ERROR_SHAPE, "axis 16");
    assert_failed(zm_map(graph, (zm_op)999, NULL, 0), ZM_ERROR_ARGUMENT, "not an op");
    assert_failed(zm_map(graph, ZM_OP_ADD, NULL, 2), ZM_ERROR_ARGUMENT, "NULL");
    assert_failed(zm_map(graph, ZM_OP_ADD, (zm_value[]){one()}, 1), ZM_ERROR_ARGUMENT, "takes 2");
    assert_failed(zm_reduce(graph, ZM_REDUCE_NONE, one(), zm_all_axes()), ZM_ERROR_ARGUMENT,
                  "not a reducer");
    assert_failed(zm_sum(graph, one(), (zm_axes){.count = 17}), ZM_ERROR_LIMIT, "16");
    assert_failed(zm_call(graph, NULL, NULL, 0), ZM_ERROR_ARGUMENT, "function is NULL");
    for (int k = 0; k < ZM_MAX_INPUTS; k++)
        cr_assert(zm_input(graph, NULL, ZM_F32).handle != 0);
    assert_failed(zm_input(graph, NULL, ZM_F32), ZM_ERROR_LIMIT, "64");
}

Test(expr_builder, survives_a_null_graph) {
    const zm_value value = zm_sum(NULL, zm_exp(NULL, zm_input(NULL, "x", ZM_F32)), zm_axis(0));
    zm_kernel *kernel = NULL;
    cr_assert(zm_value_dtype(NULL, value) == ZM_DTYPE_INVALID);
    assert_refused(zm_compile(&kernel, NULL, &value, 1, NULL), ZM_ERROR_ARGUMENT, "graph is NULL");
    assert_refused(zm_graph_create(NULL), ZM_ERROR_ARGUMENT, "out is NULL");
}
