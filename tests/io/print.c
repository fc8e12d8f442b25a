// tests/numpy compares thousands more with NumPy itself.
#include <fenv.h>
#include <math.h>

#include "io/files.h"

TestSuite(print, .init = enter_scratch_folder);

Test(print, aligns_columns) {
    float floats[] = {1.5f, -20.25f, 0, NAN, -INFINITY, 100};
    assert_text(printed(tensor_of(floats, ZM_F32, 2, 3), NULL),
                "[[  1.5  -20.25   0.  ]\n [   nan   -inf 100.  ]]\n");
    int64_t integers[] = {INT64_MIN, 7};
    assert_text(printed(tensor_of(integers, ZM_I64, 2), NULL),
                "[-9223372036854775808                    7]\n");
    uint8_t bools[] = {0, 4, 1};
    assert_text(printed(tensor_of(bools, ZM_BOOL, 3), NULL), "[False  True  True]\n");
    assert_text(printed(tensor_of(NULL, ZM_F32, 2, 0), NULL), "[]\n");
}

Test(print, turns_to_exponents_where_numpy_2_3_does) {
    assert_text(printed(tensor_of((float[]){999999}, ZM_F32, 1), NULL), "[999999.]\n");
    assert_text(printed(tensor_of((float[]){1e6f}, ZM_F32, 1), NULL), "[1.e+06]\n");
    assert_text(printed(tensor_of((float[]){1e-4f}, ZM_F32, 1), NULL), "[0.0001]\n");
    assert_text(printed(wrap_or_fail((float[]){1234567}, ZM_F32, 0, NULL), NULL), "1.234567e+06\n");
    zm_f16 halves[] = {zm_f16_from_double(1000), zm_f16_from_double(999)};
    assert_text(printed(tensor_of(halves, ZM_F16, 2), NULL), "[1.00e+03 9.99e+02]\n");
}

Test(print, shows_bf16_as_f32) {
    zm_bf16 values[] = {zm_bf16_from_double(0.66), zm_bf16_from_double(-300)};
    assert_text(printed(tensor_of(values, ZM_BF16, 2), NULL), "[   0.66015625 -300.        ]\n");
}

Test(print, reads_only_the_corners_of_a_huge_view) {
    int8_t data[] = {1, 2};
    zm_tensor huge;
    assert_ok(zm_tensor_wrap(&huge, data + 1, ZM_I8, 2, (int64_t[]){2, INT64_C(1) << 60},
                             (int64_t[]){-1, 0}));
    assert_text(printed(huge, &(zm_print_options){.edge_items = 1}), "[[2 ... 2]\n [1 ... 1]]\n");
}

Test(print, ignores_and_keeps_the_rounding_mode) {
    double values[] = {0.1, 1.0 / 3, 5e-324};
    const zm_tensor tensor = tensor_of(values, ZM_F64, 3);
    fesetround(FE_UPWARD);
    assert_text(printed(tensor, &(zm_print_options){.precision = 2}),
                "[1.00e-001 3.33e-001 4.94e-324]\n");
    assert_ok(zm_savetxt(&tensor, "out", NULL));
    assert_text(text_of("out"), "0.1\n0.3333333333333333\n5e-324\n");
    cr_assert(fegetround() == FE_UPWARD);
}

Test(print, refusals) {
    const zm_tensor tensor = tensor_of((float[]){1e-30f}, ZM_F32, 1);
    zm_print_options options = {.precision = ZM_MAX_PRINT_PRECISION, .suppress_small = true};
    assert_text(printed(tensor, &options), "[0.000000000000000000000000000001]\n");
    options.precision++;
    assert_refused(zm_tensor_print(&tensor, stdout, &options), ZM_ERROR_LIMIT, "limit of 64");
    assert_refused(zm_tensor_print(&tensor, stdout, &(zm_print_options){.edge_items = -1}),
                   ZM_ERROR_ARGUMENT, "negative");
    assert_refused(zm_tensor_print(NULL, stdout, NULL), ZM_ERROR_ARGUMENT, "NULL");
    assert_refused(zm_tensor_print(&tensor, NULL, NULL), ZM_ERROR_ARGUMENT, "stream is NULL");
    FILE *full = fopen("/dev/full", "r+");
    assert_refused(zm_tensor_print(&tensor, full, NULL), ZM_ERROR_IO, "No space left");
    fclose(full);
}

TestSuite(savetxt, .init = enter_scratch_folder);

static const char *saved(zm_tensor tensor, zm_savetxt_format format, const char *delimiter) {
    assert_ok(zm_savetxt(&tensor, "out",
                         &(zm_savetxt_options){.format = format, .delimiter = delimiter}));
    return text_of("out");
}

Test(savetxt, as_floats_or_integers) {
    float floats[] = {0.1f, -2.75f, -0.0f, NAN, -INFINITY, 0x1p70f};
    assert_text(saved(tensor_of(floats, ZM_F32, 2, 3), ZM_SAVETXT_AUTO, NULL),
                "0.10000000149011612 -2.75 -0.0\nnan -inf 1.1805916207174113e+21\n");
    assert_text(saved(tensor_of(floats, ZM_F32, 1, 3, 2), ZM_SAVETXT_INTEGERS, ", "),
                "0, -2\n0, nan\n-inf, 1180591620717411303424\n");
    assert_text(saved(tensor_of((uint64_t[]){UINT64_MAX}, ZM_U64, 1), ZM_SAVETXT_FLOATS, NULL),
                "18446744073709551615.0\n");
    assert_text(saved(tensor_of(((uint8_t[]){0, 9}), ZM_BOOL, 2), ZM_SAVETXT_AUTO, NULL), "0\n1\n");
    assert_text(saved(wrap_or_fail(floats + 1, ZM_F32, 0, NULL), ZM_SAVETXT_AUTO, NULL), "-2.75\n");
    assert_text(saved(tensor_of(NULL, ZM_F32, 3, 0), ZM_SAVETXT_AUTO, NULL), "");
}

Test(savetxt, refusals) {
    const zm_tensor tensor = tensor_of((float[]){1}, ZM_F32, 1);
    assert_refused(zm_savetxt(&tensor, "out", &(zm_savetxt_options){.delimiter = ""}),
                   ZM_ERROR_ARGUMENT, "delimiter");
    assert_refused(zm_savetxt(&tensor, "out", &(zm_savetxt_options){.format = 3}),
                   ZM_ERROR_ARGUMENT, "3 is not");
    assert_refused(zm_savetxt(&tensor, NULL, NULL), ZM_ERROR_ARGUMENT, "path is NULL");
    cr_assert(count_files() == 0);
}
