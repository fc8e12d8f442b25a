#include <stdlib.h>
#include <string.h>

#include "expr/texts.h"

Test(compile_kernel, tells_its_inputs_and_outputs) {
    zm_kernel *kernel = kernel_of("unread:i8 x:~f32", "x > 0, bf16(x), 1", NULL);
    cr_assert(zm_kernel_input_count(kernel) == 2 && zm_kernel_output_count(kernel) == 3);
    cr_assert(zm_kernel_input_dtype(kernel, 0) == ZM_I8);
    cr_assert(zm_kernel_input_dtype(kernel, 1) == ZM_F32);
    cr_assert(zm_kernel_output_dtype(kernel, 1) == ZM_BF16);
    cr_assert(!zm_kernel_input_dtype(kernel, 2) && !zm_kernel_output_dtype(kernel, -1));
    cr_assert(zm_isa_available(zm_kernel_isa(kernel)) && zm_kernel_isa(kernel) != ZM_ISA_AUTO);
    zm_kernel_free(kernel);
    cr_assert(zm_kernel_output_count(NULL) == 0 && !zm_kernel_input_dtype(NULL, 0));
}

Test(compile_kernel, explains_itself) {
    const zm_options options = {.isa = ZM_ISA_PORTABLE, .fast_math = true};
    zm_kernel *kernel = kernel_of("x:f32", "sum(0.1*x + 1, axis=(0, -1)), iteridx(1)", &options);
    char *text = explanation_of(kernel);
    cr_assert_str_eq(text, "kernel for portable, with fast_math\n"
                           "  input x: f32\n"
                           "  %3: f32 = fma(x, 0.1, 1)\n"
                           "  %4: f32 = sum(%3, axis=0,-1)\n"
                           "  %5: i32 = iteridx(1)\n"
                           "  output 0: f32 = %4\n"
                           "  output 1: i32 = %5\n");
    FILE *read_only = fmemopen(text, strlen(text), "r");
    assert_refused(zm_kernel_explain(kernel, read_only), ZM_ERROR_IO, "cannot write");
    assert_refused(zm_kernel_explain(kernel, NULL), ZM_ERROR_ARGUMENT, "stream");
    fclose(read_only);
    free(text);
    zm_kernel_free(kernel);
}

static zm_status try_options(zm_options options) {
    zm_kernel *kernel = NULL;
    const zm_status status = compile_over(&kernel, "", "1", &options);
    zm_kernel_free(kernel);
    return status;
}

Test(compile_kernel, refuses_bad_options) {
    assert_ok(try_options((zm_options){.threads = ZM_MAX_THREADS}));
    assert_refused(try_options((zm_options){.threads = ZM_MAX_THREADS + 1}), ZM_ERROR_LIMIT,
                   "1024");
    assert_refused(try_options((zm_options){.threads = -1}), ZM_ERROR_ARGUMENT, "threads is -1");
    assert_refused(try_options((zm_options){.isa = (zm_isa)99}), ZM_ERROR_ARGUMENT, "99");
    assert_refused(try_options((zm_options){.reserved[6] = 1}), ZM_ERROR_ARGUMENT, "reserved");
    assert_refused(try_options((zm_options){.n_functions = 1}), ZM_ERROR_ARGUMENT, "NULL");
    const zm_isa absent = zm_isa_available(ZM_ISA_NEON) ? ZM_ISA_AVX2 : ZM_ISA_NEON;
    assert_refused(try_options((zm_options){.isa = absent}), ZM_ERROR_UNSUPPORTED,
                   zm_isa_name(absent));
}

Test(compile_kernel, needs_from_1_to_16_outputs) {
    zm_graph *graph = NULL;
    zm_kernel *kernel = NULL;
    zm_value outputs[ZM_MAX_OUTPUTS + 1];
    assert_ok(zm_graph_create(&graph));
    for (int k = 0; k < COUNT_OF(outputs); k++)
        outputs[k] = zm_imm(graph, k);
    assert_refused(zm_compile(&kernel, graph, outputs, 0, NULL), ZM_ERROR_ARGUMENT, "0 outputs");
    assert_refused(zm_compile(&kernel, graph, outputs, 17, NULL), ZM_ERROR_LIMIT, "16");
    assert_refused(zm_compile(&kernel, graph, NULL, 1, NULL), ZM_ERROR_ARGUMENT, "outputs");
    assert_ok(zm_compile(&kernel, graph, outputs, ZM_MAX_OUTPUTS, NULL));
    zm_kernel_free(kernel);
    zm_graph_free(graph);
}
