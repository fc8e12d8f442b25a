// Gathers by example. The property test draws others, and gather_bounds.c tries hostile indices.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "notation.h"
#include "run/plan.h"

Test(gathers, a_negative_index_counts_from_the_end_and_one_out_of_range_gives_nan_or_zero) {
    const zm_tensor i = tensor_of("i32[3] -1 3 -4");
    assert_gives("a[b]", TENSORS(tensor_of("f32[3] 10 20 30"), i), "f32[3] 30 nan nan");
    assert_gives("a[b]", TENSORS(tensor_of("bf16[3] 10 20 30"), i), "bf16[3] 30 nan nan");
    assert_gives("(a + 1)[b]", TENSORS(tensor_of("f16[3] 10 20 30"), i), "f16[3] 31 nan nan");
    assert_gives("(a + 1)[b]", TENSORS(tensor_of("u8[3] 10 20 255"), i), "u8[3] 0 0 0");
    assert_gives("a[b] + 1", TENSORS(tensor_of("i64[3] 10 20 30"), i), "i64[3] 31 1 1");
    assert_gives("i8((a > 0)[b])", TENSORS(tensor_of("f64[3] 10 20 30"), i), "i8[3] 1 0 0");
    assert_gives("f32([10.0, 20, 30][a])", &i, 1, "f32[3] 30 nan nan");
}

Test(gathers, complex_numbers_are_taken_whole_and_cannot_be_indices) {
    const zm_tensor in[] = {tensor_of("f32[3] 10 20 30"), tensor_of("i32[3] -1 3 0")};
    assert_gives("z = complex(a, -a)[b]; stack((z.real, z.imag))", in, 2,
                 "f32[2,3] 30 nan 10 -30 nan -10");
    assert_gives("take(a * 1j, b, mode='wrap').imag", in, 2, "f32[3] 30 10 10");
    assert_text_refused("a[a * 1j]", in, 2, ZM_ERROR_DTYPE, "an index must be an integer");
}

Test(gathers, take_clips_or_wraps) {
    const zm_tensor in[] = {tensor_of("i32[3] 10 20 30"), tensor_of("i8[5] -128 -1 1 3 127")};
    assert_gives("take(a, b, mode='fill')", in, 2, "i32[5] 0 30 20 0 0");
    assert_gives("take(a, b, mode='clip')", in, 2, "i32[5] 10 10 20 30 30");
    assert_gives("take(a, b, mode='wrap')", in, 2, "i32[5] 20 30 20 10 20");
    assert_gives("take(a, b + 1, mode='clip')", in, 2, "i32[5] 10 10 30 30 10");
}

Test(gathers, the_axes_of_the_indices_go_where_numpy_puts_them) {
    const zm_tensor in[] = {tensor_of("i32[2,3,2] 0 1 2 3 4 5 6 7 8 9 10 11"),
                            tensor_of("u8[2] 1 0")};
    assert_gives("a[0, b]", in, 2, "i32[2,2] 2 3 0 1");
    assert_gives("a[:, b, b]", in, 2, "i32[2,2] 3 0 9 6");
    assert_gives("a[b, :, b]", in, 2, "i32[2,3] 7 9 11 0 2 4");
    assert_gives("a[0, :, b]", in, 2, "i32[2,3] 1 3 5 0 2 4");
    assert_gives("a[0][:, b]", in, 2, "i32[3,2] 1 0 3 2 5 4");
    assert_gives("a[1, [2, -3, 7], 0]", in, 2, "i32[3] 10 6 0");
    assert_gives("a[arange(2), 2, b]", in, 2, "i32[2] 5 10");
    assert_gives("a[b[0], b[1]]", in, 2, "i32[2] 6 7");
}

Test(gathers, shapes_and_dtypes_that_cannot_work_are_refused) {
    const zm_tensor in[] = {tensor_of("f32[2,3]"), tensor_of("i32[4]"), tensor_of("f32[0,3]")};
    static const struct {
        const char *text;
        zm_status status;
        const char *words;
    } cases[] = {
        {"a[a]", ZM_ERROR_DTYPE, "not a float"},
        {"take(a, b > 0)", ZM_ERROR_DTYPE, "not a bool"},
        {"take(a, b, mode='raise')", ZM_ERROR_SYNTAX, "\"fill\", \"clip\" or \"wrap\""},
        {"take(a, b, axis=2)", ZM_ERROR_SHAPE, "axis 2 is out of range"},
        {"a[b, b, b]", ZM_ERROR_SHAPE, "too few axes"},
        {"a[b, b[1:]]", ZM_ERROR_SHAPE, "do not broadcast"},
        {"a[b, 3]", ZM_ERROR_SHAPE, "3 is out of range"},
        {"a[(0, 1)]", ZM_ERROR_SYNTAX, "x[[0, 2]]"},
        {"c[b]", ZM_ERROR_SHAPE, "nothing to take"},
        {"take_along_axis(a, b, 1)", ZM_ERROR_SHAPE, "as many axes"},
        {"take_along_axis(a, b[:, None], 1)", ZM_ERROR_SHAPE, "do not broadcast along axis 0"},
        {"take_along_axis(a, argmax(a, axis=1), 1)", ZM_ERROR_SHAPE, "keepdims"},
        {"a[reshape(b, (1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,4))]", ZM_ERROR_LIMIT, "limit of 16"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++)
        assert_text_refused(cases[k].text, in, 3, cases[k].status, cases[k].words);
}

Test(gathers, the_builder_refuses_a_mode_that_is_none) {
    zm_graph *graph = NULL;
    assert_ok(zm_graph_create(&graph));
    const zm_value i = zm_input(graph, "i", ZM_I32);
    zm_take(graph, i, i, 0, (zm_take_mode)3);
    assert_refused(zm_graph_status(graph), ZM_ERROR_ARGUMENT, "not a mode");
    zm_graph_free(graph);
}

/// Checks how the plan is explained, for a table of 2^12 by 2^10 and 2^20 indices.
static void assert_no_buffer(const char *text, const char *words) {
    zm_tensor in[2];
    assert_ok(zm_tensor_describe(&in[0], ZM_F16, 2, (int64_t[]){4096, 1024}, NULL));
    assert_ok(zm_tensor_describe(&in[1], ZM_I32, 1, (int64_t[]){1 << 20}, NULL));
    zm_kernel *kernel = kernel_of(text, in, 2, NULL);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, in, 2, NULL, 1, 1));
    char *shown = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&shown, &length);
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    cr_assert(strstr(shown, words) && plan->execution.schedule.partition.shared_bytes == 0,
              "%s:\n%s", text, shown);
    free(shown);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

Test(gathers, need_no_temporary) {
    assert_no_buffer("a[b] * 8", "a is gathered by b, a row at a time");
    assert_no_buffer("a[::-2, 512:][b][1:, :-1].T", "is gathered by b");
    assert_no_buffer("sum(f32(reshape(a, (-1, 2048))[b]), axis=0)",
                     "a is gathered by b, a row at a time");
    assert_no_buffer("a[0, b] + 1", "a is gathered by b into scratch");
    assert_no_buffer("a[b >> 10, b & 1023]", "into scratch");
}
