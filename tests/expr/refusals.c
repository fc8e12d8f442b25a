#include <string.h>

#include "expr/texts.h"

typedef struct refusal {
    const char *source;
    int line, column;
    const char *words;
} refusal;

static void expect_refusals(zm_status status, const refusal *refusals, int count) {
    for (int k = 0; k < count; k++) {
        const refusal *one = &refusals[k];
        const zm_status got = try_text("a:f32 b:f32 n:u8 c:bool w:u64 i:i32", one->source);
        char place[64];
        snprintf(place, sizeof place, "line %d, column %d: ", one->line, one->column);
        const char *message = zm_last_error();
        cr_expect(got == status && strncmp(message, place, strlen(place)) == 0 &&
                      strstr(message, one->words),
                  "%s gives %s: %s", one->source, zm_status_name(got), message);
    }
}

Test(expr_refusals, habits_get_the_spelling_that_works) {
    static const refusal refusals[] = {
        {"max(a, b)", 1, 8, "maximum(a, b)"},
        {"min(a, 0)", 1, 8, "min(x, axis=0)"},
        {"i < 1 & i > 2", 1, 11, "(a < b) & (b < c)"},
        {"c and c", 1, 3, "logical_and"},
        {"(c && c)", 1, 4, "logical_and"},
        {"c or c", 1, 3, "logical_or"},
        {"c || c", 1, 3, "logical_or"},
        {"not c", 1, 1, "logical_not"},
        {"not(c)", 1, 1, "logical_not"},
        {"!c", 1, 1, "logical_not"},
        {"a if c else b", 1, 3, "where(condition, a, b)"},
        {"c ? a : b", 1, 3, "where(condition, a, b)"},
        {"np.var(a)", 1, 1, "write var without"},
        {"np.median(a)", 1, 1, "no modules, and no function 'median'"},
        {"np.e", 1, 1, "no modules, and no constant 'e'"},
        {"np.linalg.norm(a)", 1, 1, "sqrt(sum("},
        {"np.maximum.accumulate(a)", 1, 1, "cummax(x"},
        {"sum(a, dtype=f64)", 1, 8, "sum(f64(x))"},
        {"arange(3, dtype='i8')", 1, 17, "write i64 or i8"},
        {"a + np.NaN", 1, 5, "write nan"},
        {"1 + np.exp(a)", 1, 5, "write exp without 'np.'"},
        {"numpy.ravel(a)", 1, 1, "write reshape(x, -1)"},
        {"iteridx(0, np.int64)", 1, 12, "write int64"},
        {"a.sum()", 1, 3, "sum(x)"},
        {"a.reshape(2, 3)", 1, 3, "reshape(x, (2, -1))"},
        {"a.astype(f32)", 1, 3, "f32(x)"},
        {"a.abs()", 1, 3, "abs(x)"},
        {"a.ndim", 1, 3, "T, shape, size, real and imag"},
        {"np.lib.stride_tricks.sliding_window_view(a, 3)", 1, 1, "without 'np.lib.stride_tricks.'"},
        {"a[:, np.newaxis]", 1, 6, "write newaxis"},
        {"a[(0, 2)]", 1, 3, "x[[0, 2]]"},
        {"a.shape[1:]", 1, 9, "one length at a time"},
        {"a.shape", 1, 1, "x.shape[0]"},
        {"a * [1, 2]", 1, 5, "stack((a, b))"},
        {"concatenate(a, b)", 1, 13, "concatenate((a, b), axis=0)"},
        {"reshape(a, 2, 3)", 1, 15, "reshape(x, (2, -1))"},
        {"pad(a, 1, mode='mean')", 1, 16, "\"constant\", \"edge\", \"reflect\" or \"wrap\""},
        {"pad(a, (1, 2, 3))", 1, 8, "a pair for each axis"},
        {"a @ b", 1, 3, "sum(a[:, :, None] * b"},
        {"where(a = b, 1, 0)", 1, 9, "write =="},
        {"a += 1", 1, 3, "a = a + (...)"},
        {"x, y = a, b; x", 1, 1, "one name"},
        {"x = y = a; x", 1, 7, "one name"},
        {"return a", 1, 1, "last statement"},
        {"iteridx(0, 'i64)", 1, 12, "the same quote"},
        {"fma(a, y=0, z=1)", 1, 8, "by position"},
        {"sum(a, keepdims=0)", 1, 17, "True or False"},
        {"a * 1i", 1, 5, "ends in j"},
        {"a * 1.0f", 1, 5, "no suffix"},
        {"2a", 1, 1, "2*x"},
        {"010", 1, 1, "leading zero"},
        {"a \u2212 b", 1, 3, "write -"},
        {"a\n + b", 1, 1, "not used"},
        {"y = a\n    - b", 2, 5, "does not continue"},
    };
    expect_refusals(ZM_ERROR_SYNTAX, refusals, COUNT_OF(refusals));
}

Test(expr_refusals, malformed_text_gets_its_place) {
    static const refusal refusals[] = {
        {"", 1, 1, "expected a value, but the text ends"},
        {"# nothing\n", 2, 1, "the text ends"},
        {"a +", 1, 4, "the text ends"},
        {"a +\r\nb", 1, 4, "the line ends"},
        {"x = a\r\n\r\n\ty = * b", 3, 6, "not '*'"},
        {"x = a\rx b", 2, 3, "not 'b'"},
        {"\uFEFFa $", 1, 3, "not '$'"},
        {"\u03B1 = a; \u03B1 ~ b", 1, 10, "not '~'"},
        {"a + (b\n* 2", 1, 5, "'(' is never closed"},
        {"exp(a", 1, 1, "'exp(' is never closed"},
        {"a)", 1, 2, "not ')'"},
        {"()", 1, 1, "not a tuple"},
        {"exp(a +)", 1, 8, "not ')'"},
        {"fma(a,, b)", 1, 7, "not ','"},
        {"(a; b)", 1, 3, "not ';'"},
        {"1 + (a, b)", 1, 5, "not a tuple"},
        {"(a, b) + 1", 1, 8, "not '+'"},
        {"a \\ b", 1, 3, "backslash"},
        {"a \x01", 1, 3, "U+0001"},
        {"a \u2603", 1, 3, "U+2603"},
        {"\xFF\xFE", 1, 1, "UTF-8"},
        {"a\xE2\x88", 1, 2, "UTF-8"},
        {"1.2.3", 1, 1, "not a number"},
        {"1__0", 1, 1, "not a number"},
        {"1e+", 1, 1, "not a number"},
        {"0x", 1, 1, "not a number"},
        {"0b12", 1, 1, "not a number"},
        {"sum(a, b)", 1, 8, "integer literal"},
        {"sum(a, axis=1.0)", 1, 13, "integer literal"},
        {"sum(a, axis=4294967296)", 1, 13, "integer literal"},
        {"sum(a, axis=())", 1, 13, "names no axis"},
        {"sum(a, axis=0, axis=1)", 1, 16, "at most once"},
        {"sum(a, axis=0, 1)", 1, 16, "at most once"},
        {"sum(a, dim=0)", 1, 8, "axis="},
        {"a[]", 1, 3, "not ']'"},
        {"a[1", 1, 2, "'[' is never closed"},
        {"a[1)", 1, 4, "or ']'"},
        {"a[,]", 1, 3, "not ','"},
        {"a[1:2:3:4]", 1, 8, "two colons"},
        {"a[...:]", 1, 3, "not ..."},
        {"a[-:]", 1, 4, "not ':'"},
        {"exp(a:b)", 1, 6, "not ':'"},
        {"a + 'b'", 1, 5, "not 'b'"},
        {"a.", 1, 3, "T, shape, size, real or imag"},
        {"roll(a, shift=)", 1, 15, "not ')'"},
        {"roll(a, 1, shift=2)", 1, 12, "'shift' is given twice"},
        {"diff(a, a.size)", 1, 9, "n must be a small integer literal"},
        {"iteridx(0, a)", 1, 12, "expected a dtype"},
    };
    expect_refusals(ZM_ERROR_SYNTAX, refusals, COUNT_OF(refusals));
}

Test(expr_refusals, unknown_names_are_named) {
    static const refusal refusals[] = {
        {"a + z", 1, 5, "unknown name 'z': the inputs are a, b, n, c, w, i"},
        {"maximum(a, None)", 1, 12, "a bound of clip"},
        {"z.T", 1, 1, "unknown name 'z'"},
        {"flip(a)", 1, 1, "write x[::-1]"},
        {"a + f32", 1, 5, "f32(...)"},
        {"y = y + 1", 1, 5, "unknown name 'y'"},
        {"gamma(a)", 1, 1, "unknown function 'gamma'"},
        {"powf(a, b)", 1, 1, "write x**y"},
        {"a / len(a)", 1, 5, "write x.shape[0]"},
        {"a / len", 1, 5, "unknown name 'len': the inputs are a"},
        {"c & true", 1, 5, "write True"},
        {"add.reduce(a)", 1, 1, "a reducer such as sum"},
        {"exp + 1", 1, 1, "exp(...)"},
        {"a(b + 1)", 1, 1, "* for a product"},
    };
    expect_refusals(ZM_ERROR_NAME, refusals, COUNT_OF(refusals));
}

Test(expr_refusals, wrong_dtypes_are_laid_to_their_operator) {
    static const refusal refusals[] = {
        {"n + 300", 1, 3, "the literal 300 does not fit u8"},
        {"x = -1\nmaximum(w, x)", 2, 1, "the literal -1 does not fit u64"},
        {"a + w * i", 1, 7, "cast one"},
        {"a ^ 2", 1, 3, "a ** b"},
        {"a < 1 & b > 2", 1, 7, "(a < b) & (c < d)"},
        {"c - c", 1, 3, "subtract does not take bool"},
        {"-c", 1, 1, "use ~"},
        {"1 + ~a", 1, 5, "invert does not take f32"},
        {"a[1.0]", 1, 3, "an index must be an integer"},
        {"a[:a.size / 2]", 1, 4, "write //"},
        {"a[True]", 1, 3, "not a bool"},
        {"stack((w, i))", 1, 1, "stack: no dtype holds"},
        {"stack((n, 300))", 1, 1, "300 does not fit u8"},
        {"n + broadcast_to(300, 2)", 1, 3, "300 does not fit u8"},
        {"pad(i, 1, constant_values=nan)", 1, 1, "nan does not fit i32"},
        {"arange(3, dtype=bool)", 1, 1, "not bool"},
        {"iteridx(0, f32)", 1, 1, "integer dtype"},
        {"18446744073709551616", 1, 1, "does not fit 64 bits"},
        {"i[a]", 1, 3, "an index must be an integer, not a float"},
        {"a[a > 0, :]", 1, 3, "where(mask, x, 0)"},
    };
    expect_refusals(ZM_ERROR_DTYPE, refusals, COUNT_OF(refusals));
}

Test(expr_refusals, wrong_counts_and_axes_are_named) {
    static const refusal counts[] = {
        {"exp(a, b)", 1, 1, "exp takes 1 operand, not 2"},
        {"1 + where(c)", 1, 5, "where takes 3 operands, not 1"},
        {"f32()", 1, 1, "f32 takes 1 operand, not 0"},
        {"sum()", 1, 1, "'a' is missing: sum takes (a, axis=, keepdims=)"},
        {"iteridx()", 1, 1, "'axis' is missing"},
        {"arange()", 1, 1, "needs a stop"},
        {"arange(start=4)", 1, 1, "needs a stop"},
        {"stack([])", 1, 1, "at least one value"},
        {"a[1:i + 1]", 1, 5, "a bound cannot depend on a tensor's values"},
        {"roll(a, sum(i))", 1, 9, "'shift' of roll cannot depend"},
        {"a[..., 0, ...]", 1, 2, "only one '...'"},
        {"roll(a, (1, 2), (0, 1, 2))", 1, 1, "it has 2 for 3"},
        {"sliding_window_view(a, 2, (0, 1))", 1, 1, "it has 1 for 2"},
        {"diff(a, -1)", 1, 1, "0 or more"},
        {"pad(a, 1, 'edge', constant_values=1)", 1, 1, "no constants"},
    };
    static const refusal axes[] = {
        {"sum(a, axis=(1, 1))", 1, 1, "axis 1 twice"},
        {"sum(a, axis=16)", 1, 13, "limit on rank is 16"},
        {"a[1:]\\\n + iteridx(0)", 2, 4, "arange"},
        {"a.shape[16]", 1, 9, "limit on rank is 16"},
        {"iteridx(-17)", 1, 9, "limit on rank is 16"},
    };
    expect_refusals(ZM_ERROR_ARGUMENT, counts, COUNT_OF(counts));
    expect_refusals(ZM_ERROR_SHAPE, axes, COUNT_OF(axes));
}

Test(expr_refusals, bad_params_are_named) {
    zm_kernel *kernel = NULL;
    assert_refused(try_text("a:f32 a:i8", "a"), ZM_ERROR_NAME, "input 1 repeats the name 'a'");
    assert_refused(try_text("a-b:f32", "1"), ZM_ERROR_NAME, "'a-b'");
    assert_refused(try_text("2a:f32", "1"), ZM_ERROR_NAME, "'2a'");
    assert_refused(try_text("", "x"), ZM_ERROR_NAME, "there are no inputs");
    assert_refused(zm_compile_text(&kernel, "1", &(zm_param){.dtype = ZM_F32}, 1, NULL),
                   ZM_ERROR_ARGUMENT, "no name");
    assert_refused(zm_compile_text(&kernel, "1", &(zm_param){.name = "x"}, 1, NULL), ZM_ERROR_DTYPE,
                   "input 'x'");
    assert_refused(zm_compile_text(&kernel, "1", &(zm_param){"x", ZM_F32, .flags = 2}, 1, NULL),
                   ZM_ERROR_ARGUMENT, "flags");
    assert_refused(
        zm_compile_text(&kernel, "1", &(zm_param){"x", ZM_F32, .reserved = {1}}, 1, NULL),
        ZM_ERROR_ARGUMENT, "reserved");
    assert_refused(zm_compile_text(&kernel, "1", NULL, 1, NULL), ZM_ERROR_ARGUMENT, "NULL");
    assert_refused(zm_compile_text(&kernel, "1", NULL, -1, NULL), ZM_ERROR_ARGUMENT, "-1");
    assert_refused(zm_compile_text(&kernel, NULL, NULL, 0, NULL), ZM_ERROR_ARGUMENT, "source");
    assert_refused(zm_compile_text(NULL, "1", NULL, 0, NULL), ZM_ERROR_ARGUMENT, "out");
}
