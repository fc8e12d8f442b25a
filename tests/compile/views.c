// What lowering must carry through a view: a value's bits, its precision and its wrapping.
#include <string.h>

#include "expr/texts.h"
#include "tensor/helpers.h"

/// The caller releases the result.
static zm_tensor result_on(const char *source, zm_dtype dtype, void *data, int64_t count) {
    zm_named x = {.name = "x"};
    zm_tensor result = {0};
    assert_ok(zm_tensor_wrap(&x.tensor, data, dtype, 1, &count, NULL));
    assert_ok(zm_eval(source, &x, 1, &result, 1, NULL));
    return result;
}

Test(compile_views, a_copy_keeps_signalling_nans_and_the_bytes_of_bools) {
    uint16_t halves[] = {0x7C01, 0xFF81, 0x8000};
    const uint16_t joined[] = {0x8000, 0xFF81, 0x7C01, 0x7C01};
    for (zm_dtype dtype = ZM_F16; dtype <= ZM_BF16; dtype++) {
        zm_tensor result = result_on("concatenate((x[::-1], x[:1]))", dtype, halves, 3);
        cr_expect(memcmp(result.data, joined, sizeof joined) == 0, "%s", zm_dtype_name(dtype));
        zm_tensor_release(&result);
    }
    zm_tensor result = result_on("roll(x, 1)", ZM_BOOL, (uint8_t[]){0, 2, 255}, 3);
    cr_expect(memcmp(result.data, (uint8_t[]){255, 0, 2}, 3) == 0);
    zm_tensor_release(&result);
}

Test(compile_views, a_view_neither_rounds_nor_forgets_to_wrap) {
    zm_tensor result = result_on("f32((x*x)[::-1])", ZM_F16,
                                 (zm_f16[]){zm_f16_from_double(1000), zm_f16_from_double(3)}, 2);
    assert_values(&result, VALUES(9, 1e6));
    zm_tensor_release(&result);
    result = result_on("concatenate((x, x + x)) >> 1", ZM_U8, (uint8_t[]){200, 7}, 2);
    assert_values(&result, VALUES(100, 3, 72, 7));
    zm_tensor_release(&result);
}

Test(compile_views, one_kernel_describes_outputs_for_any_rank) {
    zm_kernel *kernel = kernel_of("x:f16", "x[..., :x.shape[-1] // 2], x.size", NULL);
    zm_tensor x = {.dtype = ZM_F16, .rank = 1, .shape = {7}}, outputs[2];
    assert_ok(zm_kernel_describe_outputs(kernel, &x, 1, outputs, 2));
    assert_shape(&outputs[0], SHAPE(3));
    x = (zm_tensor){.dtype = ZM_F16, .rank = 3, .shape = {2, 5, 8}};
    assert_ok(zm_kernel_describe_outputs(kernel, &x, 1, outputs, 2));
    assert_shape(&outputs[0], SHAPE(2, 5, 4));
    cr_expect(outputs[1].rank == 0 && outputs[1].dtype == ZM_I64);
    x = (zm_tensor){.dtype = ZM_F16};
    assert_refused(zm_kernel_describe_outputs(kernel, &x, 1, outputs, 2), ZM_ERROR_SHAPE,
                   "line 1, column 16: .shape: axis -1 is out of range for the shape []");
    zm_kernel_free(kernel);
}

static zm_value differences(zm_graph *graph, const zm_value *inputs, void *user) {
    (void)user;
    return zm_diff(graph, inputs[0], 1, -1);
}

Test(compile_views, a_lambda_with_a_view_is_reduced_in_its_own_shape) {
    zm_tensor x = counting_tensor(ZM_F32, SHAPE(2, 5)), sums = {0};
    assert_ok(zm_zipmapreduce(differences, NULL, &x, 1, ZM_REDUCE_SUM, zm_axis(1), &sums, NULL));
    assert_values(&sums, VALUES(4, 4));
    zm_tensor_release(&sums);
    zm_tensor_release(&x);
}
