#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "expr/texts.h"

#define INT(value)                                                                                 \
    { ZM_KIND_SIGNED, .i = (value) }
#define UINT(value)                                                                                \
    { ZM_KIND_UNSIGNED, .u = (value) }
#define REAL(value)                                                                                \
    { ZM_KIND_FLOAT, .f = (value) }

typedef struct example {
    const char *source;
    zm_scalar value;
} example;

static void expect_examples(const example *examples, int count) {
    for (int k = 0; k < count; k++) {
        const zm_scalar got = folded_value(examples[k].source);
        cr_expect(got.kind == examples[k].value.kind && got.u == examples[k].value.u,
                  "%s is %a or %lld", examples[k].source, got.f, (long long)got.i);
    }
}

// clang-format off
static const example numbers[] = {
    {"0", INT(0)},          {"000", INT(0)},       {"1_000", INT(1000)},    {"0xFf", INT(255)},
    {"0X_e+1", INT(15)},    {"0o17", INT(15)},     {"0b1_01", INT(5)},      {"1.", REAL(1)},
    {".5", REAL(0.5)},      {"1.e1", REAL(10)},    {"1E+2", REAL(100)},     {"01.5", REAL(1.5)},
    {"0.1", REAL(0.1)},     {"0.3", REAL(0.3)},    {"1_0.2_5e0_1", REAL(102.5)},
    {"1e23", REAL(1e23)},   {"1e-400", REAL(0)},   {"1e999", REAL(INFINITY)},
    {"5e-324", REAL(0x1p-1074)},                   {"1.7976931348623157e308", REAL(DBL_MAX)},
    {"9007199254740993.0", REAL(0x1p53)},          {"pi", REAL(M_PI)},
    {"2.5e-1 + 1.e1", REAL(10.25)},                {"0.1 + 0.2", REAL(0.30000000000000004)},
    {"1/3", REAL(1.0 / 3)},                        {"f32(0.1)", REAL((double)0.1f)},
    {"9223372036854775807", INT(INT64_MAX)},       {"-9223372036854775808", INT(INT64_MIN)},
    {"18446744073709551615", UINT(UINT64_MAX)},
};

static const example folds[] = {
    {"-3**2", INT(-9)},       {"(-3)**2", INT(9)},      {"2**-1", REAL(0.5)},    {"0**0", INT(1)},
    {"2**3**2", INT(512)},    {"-7 // 2", INT(-4)},     {"-7 % 3", INT(2)},      {"7 % -3", INT(-2)},
    {"fmod(-7, 3)", INT(-1)}, {"9 // 0", INT(0)},       {"9 % 0", INT(0)},       {"7 / 2", REAL(3.5)},
    {"~5", INT(-6)},          {"-8 >> 100", INT(-1)},   {"8 >> -1", INT(0)},     {"0 << 999", INT(0)},
    {"1 << -1", INT(0)},      {"sign(-4)", INT(-1)},    {"floor(7)", INT(7)},    {"-0.0", REAL(-0.0)},
    {"1 / 0", REAL(INFINITY)},                          {"floor(-2.5)", REAL(-3)},
    {"sqrt(16)", REAL(4)},    {"exp(0)", REAL(1)},      {"7.5 % 2", REAL(1.5)},  {"True + 1", INT(2)},
    {"clip(9, 0, 6)", INT(6)},                          {"fma(2, 3, 4)", INT(10)},
    {"1 << 63", UINT(UINT64_C(1) << 63)},               {"(-2)**63", INT(INT64_MIN)},
    {"2**63 - 1", INT(INT64_MAX)},                      {"sign(2**63)", INT(1)},
    {"-2**63 // -1", UINT(UINT64_C(1) << 63)},          {"abs(-2**63)", UINT(UINT64_C(1) << 63)},
    {"minimum(-1, 2**63)", INT(-1)},                    {"-1 & 2**63", UINT(UINT64_C(1) << 63)},
    {"(-1)**(2**63 + 1)", INT(-1)},                     {"fma(2**32, 2**32, -1)", UINT(UINT64_MAX)},
    {"where(0.0, 1, 2)", INT(2)},                       {"where(nan, 1, 2.5)", REAL(1)},
    {"where(1, -1, 2**63)", INT(-1)},                   {"(-1 < 2**63) + 0", INT(1)},
    {"(2**53 + 1 > 2**53) + 0", INT(1)},                {"(2**53 + 1 > 2.0**53) + 0", INT(0)},
    {"(nan != nan) + 0", INT(1)},                       {"~True + 0", INT(0)},
    {"(True + True) + 0", INT(1)},                      {"logical_and(2, 0.5) + 0", INT(1)},
    {"isinf(-inf) + signbit(-1) * 2", INT(3)},          {"i32(u8(300))", INT(44)},
    {"u32(-1)", UINT(UINT32_MAX)},                      {"i32(i8(127) + 1)", INT(-128)},
    {"i32(2**31 - 1) + 1", INT(INT32_MIN)},             {"f32(f16(2049))", REAL(2048)},
};
// clang-format on

Test(expr_literals, numbers_have_pythons_forms) { expect_examples(numbers, COUNT_OF(numbers)); }

Test(expr_literals, fold_exactly) { expect_examples(folds, COUNT_OF(folds)); }

Test(expr_literals, ignore_the_rounding_mode_and_leave_it_as_it_was) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int k = 0; k < COUNT_OF(modes); k++) {
        fesetround(modes[k]);
        expect_examples(numbers, COUNT_OF(numbers));
        cr_assert(fegetround() == modes[k]);
    }
}

Test(expr_literals, the_last_of_many_digits_breaks_a_tie) {
    char *zeros = repeated("0", "1", "", 5000), *source = NULL;
    cr_assert(asprintf(&source, "9007199254740993.%s", zeros) > 0);
    cr_assert(folded_value(source).f == 0x1p53 + 2);
    free(source);
    free(zeros);
}

Test(expr_literals, overflow_is_refused) {
    const char *const sources[] = {
        "2**64",      "-2**63 - 1", "2**63 + 2**63", "1 << 64",    "2**63 * 2**63",
        "3**(2**63)", "~2**63",     "-(2**63+1)",    "1 << 2**63", "fma(2**63, 4, -1)"};
    for (int k = 0; k < COUNT_OF(sources); k++)
        assert_refused(try_text("", sources[k]), ZM_ERROR_DTYPE, "overflows 64 bits");
}
