// A host whose locale writes 2,5 for 2.5.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "embed/jobs.h"

static void enter_german(void) {
    cr_assert_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    if (!setlocale(LC_ALL, "de_DE"))
        cr_skip("the build found no locale sources (Debian's package locales)");
    enter_scratch_folder();
}

static void assert_still_german(void) {
    char text[8];
    snprintf(text, sizeof text, "%.1f", 2.5);
    cr_assert_str_eq(text, "2,5");
}

TestSuite(host_locale, .init = enter_german);

static void assert_file_holds(const char *path, const char *words) {
    char text[4096] = "";
    FILE *file = fopen(path, "r");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    cr_assert(strstr(text, words), "\"%s\" is not in \"%s\"", words, text);
    assert_still_german();
}

Test(host_locale, numbers_are_read_with_a_point) {
    zm_tensor results[3] = {0};
    assert_ok(zm_eval("2.5e-1 + 1.e1, maximum(.5,1.5), 1.00000000000000022204460492503131", NULL, 0,
                      results, 3, NULL));
    const double expected[] = {10.25, 1.5, 1 + 0x1p-52};
    for (int i = 0; i < COUNT_OF(results); i++) {
        cr_assert_eq(*(const double *)results[i].data, expected[i]);
        zm_tensor_release(&results[i]);
    }
    assert_still_german();
}

Test(host_locale, tensors_are_written_with_a_point) {
    zm_tensor x = {0};
    assert_ok(zm_tensor_wrap(&x, (double[]){1234.5, 2.25}, ZM_F64, 1, (int64_t[]){2}, NULL));
    assert_ok(zm_savetxt(&x, "saved", NULL));
    assert_file_holds("saved", "1234.5\n2.25\n");

    FILE *file = fopen("printed", "w");
    assert_ok(zm_tensor_print(&x, file, NULL));
    fclose(file);
    assert_file_holds("printed", "[1234.5     2.25]\n");
}

Test(host_locale, explanations_are_written_with_a_point) {
    zm_kernel *kernel = compile_xy("x * 2.75", ZM_F32, 1, NULL);
    FILE *file = fopen("explained", "w");
    assert_ok(zm_kernel_explain(kernel, file));
    fclose(file);
    assert_file_holds("explained", "2.75");

    zm_tensor x = {0};
    zm_plan *plan = NULL;
    assert_ok(zm_tensor_describe(&x, ZM_F32, 1, (int64_t[]){100}, NULL));
    assert_ok(zm_plan_create(&plan, kernel, &x, 1, &x, 1, 0));
    file = fopen("explained", "w");
    assert_ok(zm_plan_explain(plan, file));
    fclose(file);
    assert_file_holds("explained", "2.75");
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

Test(host_locale, messages_are_written_with_a_point) {
    zm_tensor x = {0};
    zm_graph *graph = NULL;
    assert_ok(zm_tensor_wrap(&x, &(int32_t){0}, ZM_I32, 0, NULL, NULL));
    assert_refused(zm_tensor_set_flat(&x, 0, ZM_SCALAR(2.5)), ZM_ERROR_DTYPE, "2.5");
    assert_refused(zm_tensor_fill(&x, zm_fill_bernoulli(1.5, 0), NULL), ZM_ERROR_ARGUMENT, "1.5");
    assert_ok(zm_graph_create(&graph));
    zm_imm_as(graph, ZM_I32, 3.5);
    assert_refused(zm_graph_status(graph), ZM_ERROR_DTYPE, "3.5");
    zm_graph_free(graph);
    assert_still_german();
}
