// Views and joins as text and in the builder: their spellings, types and nodes.
#include <stdlib.h>
#include <string.h>

#include "expr/texts.h"

static const char inputs[] = "x:f32 y:f32 h:f16 n:u8 m:bool d:f64 k:~i64";

static zm_graph *g;
static zm_value x, y;

static void free_graph(void) { zm_graph_free(g); }

static void new_graph(void) {
    free_graph();
    assert_ok(zm_graph_create(&g));
    x = zm_input(g, "x", ZM_F32);
    y = zm_input(g, "y", ZM_F32);
}

TestSuite(expr_views, .init = new_graph, .fini = free_graph);

Test(expr_views, spellings_of_numpy_agree) {
    static const char *const pairs[][2] = {
        {"x[None:None:None, newaxis,]", "x[::, None]"},
        {"x[\n1:,  # rows\n]", "x[1:]"},
        {"-x[0]**2", "-((x[0])**2)"},
        {"x.T[0].T", "transpose(transpose(x)[0])"},
        {"reshape(shape=[2, -1], a=x)", "reshape(x, (2, -1,))"},
        {"reshape(x, newshape=6)", "reshape(x, (6,))"},
        {"roll(x, [1, 2], [0, 1])", "roll(x, axis=(0, 1), shift=(1, 2))"},
        {"roll(x, 1, (0, 1))", "roll(x, (1, 1), (0, 1))"},
        {"roll(x, -1, None)", "reshape(roll(reshape(x, -1), -1, 0), x.shape)"},
        {"concatenate([x, y,], 0)", "concatenate((x, y))"},
        {"pad(x, [[1, 1]], 'edge')", "pad(x, 1, mode=\"edge\")"},
        {"pad(x, ((1,), (2,)))", "pad(x, ((1, 1), (2, 2)), 'constant')"},
        {"arange(0, 5, None, 'int32')", "arange(0, stop=5, step=1, dtype=i32)"},
        {"diff(x, 1, -1)", "diff(x)"},
        {"sum(x, [0], keepdims=False)", "squeeze(sum(x, axis=0, keepdims=True), 0)"},
        {"pad = x; T = y; shape = pad.T; shape + T", "x.T + y"},
    };
    for (int k = 0; k < COUNT_OF(pairs); k++)
        assert_same_kernel(inputs, pairs[k][0], pairs[k][1]);
}

Test(expr_views, texts_without_forms_keep_their_meaning) {
    assert_same_kernel("x:f32 None:f32 True:f32", "sum(x, axis=None, keepdims=True)", "sum(x)");
    assert_same_kernel("x:f32 axis:f32", "iteridx(dim=0, i64) + axis", "iteridx(0, i64) + axis");
    assert_verbs(inputs, "sum(x, axis=0) + sum(x, axis=0, keepdims=True)", NULL, "sum add");
    assert_verbs(inputs, "unused = x[1:]; iteridx(0)", NULL, "iteridx");
    const char *innermost[] = {"abs(iteridx((-1)))", "sum(x, axis=(0, -1))"};
    for (int k = 0; k < COUNT_OF(innermost); k++) {
        char *text = repeated("abs(", innermost[k], ")", ZM_MAX_NESTING - 1);
        assert_ok(try_text(inputs, text));
        free(text);
    }
}

Test(expr_views, views_keep_a_type_and_joins_promote) {
    static const struct {
        const char *source;
        zm_dtype dtype;
    } examples[] = {
        {"h[::-1]", ZM_F16},
        {"h * broadcast_to(0.5, 3)", ZM_F16},
        {"n * x.shape[0] + k[None]", ZM_U8},
        {"x / x.size", ZM_F32},
        {"x.size", ZM_I64},
        {"stack((n, h))", ZM_F16},
        {"concatenate((m, n, i8(n)))", ZM_I16},
        {"concatenate(([0], n))", ZM_U8},
        {"n * stack((1, 2))", ZM_U8},
        {"pad(m, 1)", ZM_BOOL},
        {"pad(m, 1, constant_values=1)", ZM_BOOL},
        {"pad(h, 1, constant_values=d)", ZM_F16},
        {"pad(n, 1, constant_values=(2.0, k))", ZM_U8},
        {"diff(m)", ZM_BOOL},
        {"diff(n, prepend=0)", ZM_U8},
        {"n + arange(3)", ZM_I64},
        {"arange(3, dtype=bf16)", ZM_BF16},
    };
    for (int k = 0; k < COUNT_OF(examples); k++)
        cr_expect(dtype_of(inputs, examples[k].source) == examples[k].dtype, "%s",
                  examples[k].source);
}

Test(expr_views, forms_are_shared_and_convert_only_for_arithmetic) {
    static const char *const listings[][2] = {
        {"x[1:] * x[1:] + x[:1]", "index multiply index add"},
        {"pad(x, 1, 'edge'), pad(x, 1, 'wrap')", "pad pad"},
        {"h[::-1], m.T", "index transpose"},
        {"concatenate((n, n[1:]))", "index concatenate"},
        {"h[1:] + 1", "convert index add narrow"},
        {"h[1:] == 0.1", "convert index equal narrow"},
        {"(n + n)[1:] >> 1", "convert add index bitwise_and right_shift narrow"},
        {"stack((x > 0, d > 0))", "greater greater convert stack narrow"},
        {"x[:h.size]", "size index"},
    };
    for (int k = 0; k < COUNT_OF(listings); k++)
        assert_verbs(inputs, listings[k][0], NULL, listings[k][1]);
}

Test(expr_views, an_explanation_spells_subscripts_as_python_does) {
    zm_kernel *kernel = kernel_of("x:f32", "x[1:-1, ..., None, 2, ::3, :]", NULL);
    char *text = explanation_of(kernel);
    cr_expect(strstr(text, "f32 = index(x, 1:-1, ..., None, 2, ::3, :)\n"), "%s", text);
    free(text);
    zm_kernel_free(kernel);
}

/// Ends the test unless `value` compiles as `source` does, then starts a new graph.
static void assert_builds(zm_value value, const char *source) {
    zm_kernel *built = NULL, *parsed = kernel_of("x:f32 y:f32", source, NULL);
    assert_ok(zm_compile(&built, g, &value, 1, NULL));
    char *got = explanation_of(built), *wanted = explanation_of(parsed);
    cr_assert_str_eq(got, wanted, "%s gives\n%sand the builder\n%s", source, wanted, got);
    free(got);
    free(wanted);
    zm_kernel_free(built);
    zm_kernel_free(parsed);
    new_graph();
}

static zm_value two(void) { return zm_imm(g, 2); }

Test(expr_views, the_builder_gives_the_kernels_that_text_gives) {
    const zm_subscript subscripts[] = {{.start = two(), .step = two()},
                                       {.kind = ZM_SUBSCRIPT_ELLIPSIS},
                                       {ZM_SUBSCRIPT_AT, .at = two()},
                                       {.kind = ZM_SUBSCRIPT_NEW_AXIS},
                                       {0}};
    assert_builds(zm_index(g, x, subscripts, 5), "x[2::2, ..., 2, None, :]");
    assert_builds(zm_reshape(g, x, (zm_value[]){zm_axis_length(g, y, -1)}, 1),
                  "reshape(x, y.shape[-1])");
    assert_builds(zm_broadcast_to(g, x, (zm_value[]){zm_element_count(g, y)}, 1),
                  "broadcast_to(x, y.size)");
    assert_builds(zm_reshape_like(g, x, y), "reshape(x, y.shape)");
    assert_builds(zm_broadcast_like(g, x, y), "broadcast_to(x, y.shape)");
    assert_builds(zm_transpose(g, x, (zm_axes){2, {1, 0, 7}}), "transpose(x, (1, 0))");
    assert_builds(zm_squeeze(g, zm_mean(g, x, zm_axis(1)), zm_axis(1)),
                  "mean(x, 1, keepdims=False)");
    assert_builds(zm_sliding_window_view(g, x, (zm_value[]){two()}, 1, zm_axis(0)),
                  "sliding_window_view(x, 2, 0)");
    assert_builds(zm_concatenate(g, (zm_value[]){y, x}, 2, -1), "concatenate((y, x), -1)");
    assert_builds(zm_stack(g, (zm_value[]){y, x}, 2, 1), "stack((y, x), 1)");
    assert_builds(zm_roll(g, x, two(), 1), "roll(x, 2, 1)");
    assert_builds(zm_diff(g, x, 2, 0), "diff(x, 2, 0)");
    assert_builds(zm_pad(g, x, &(zm_padding){.before = two()}, 1, ZM_PAD_WRAP),
                  "pad(x, (2, 0), 'wrap')");
    assert_builds(zm_arange(g, ZM_OMITTED, two(), ZM_OMITTED, ZM_U8), "arange(2, dtype=u8)");
}

static void assert_failed(zm_value value, zm_status status, const char *words) {
    zm_kernel *kernel = NULL;
    assert_refused(zm_compile(&kernel, g, &value, 1, NULL), status, words);
    new_graph();
}

Test(expr_views, the_builder_refuses_bad_arguments) {
    const zm_value stale = x, many[ZM_MAX_RANK + 1] = {0};
    const zm_padding paddings[ZM_MAX_RANK + 1] = {0};
    cr_assert(zm_roll(NULL, x, x, 0).handle == 0);
    assert_failed(zm_slice(g, x, 0, y, ZM_OMITTED, ZM_OMITTED), ZM_ERROR_DTYPE, "a bound must be");
    assert_failed(zm_slice(g, x, 0, stale, ZM_OMITTED, ZM_OMITTED), ZM_ERROR_ARGUMENT,
                  "an argument of slice is not a value of this graph");
    assert_failed(zm_index(g, x, NULL, 1), ZM_ERROR_ARGUMENT, "from NULL");
    assert_failed(zm_index(g, x, &(zm_subscript){.at = two()}, 1), ZM_ERROR_ARGUMENT, "its kind");
    assert_failed(zm_index(g, x, &(zm_subscript){.kind = ZM_SUBSCRIPT_AT}, 1), ZM_ERROR_ARGUMENT,
                  "its kind");
    assert_failed(zm_index(g, x, &(zm_subscript){.kind = 9}, 1), ZM_ERROR_ARGUMENT, "9 is not");
    assert_failed(zm_reshape(g, x, many, -1), ZM_ERROR_ARGUMENT, "-1");
    assert_failed(zm_transpose(g, x, (zm_axes){.count = 17}), ZM_ERROR_LIMIT, "17 axes");
    assert_failed(zm_stack(g, NULL, 0, 0), ZM_ERROR_ARGUMENT, "at least one");
    assert_failed(zm_roll(g, x, ZM_OMITTED, 0), ZM_ERROR_ARGUMENT, "operand 1 of roll");
    assert_failed(zm_diff(g, x, INT32_MAX, 0), ZM_ERROR_LIMIT, "more operations");
    assert_failed(zm_pad(g, x, paddings, 17, ZM_PAD_EDGE), ZM_ERROR_LIMIT, "17 paddings");
    assert_failed(zm_pad(g, x, paddings, 1, 4), ZM_ERROR_ARGUMENT, "4 is not a mode");
    assert_failed(zm_expand(g, zm_diff(g, x, 1, 0)), ZM_ERROR_SHAPE, "zm_broadcast_like");
}
