#include <stdlib.h>
#include <string.h>

#include "expr/texts.h"

static const char abc[] = "a:i32 b:i32 c:i32";

typedef struct pair {
    const char *source, *plain;
} pair;

static void assert_pairs(const pair *pairs, int count) {
    for (int k = 0; k < count; k++)
        assert_same_kernel(abc, pairs[k].source, pairs[k].plain);
}

Test(expr_text, precedence_is_pythons) {
    static const pair pairs[] = {
        {"a - b - c", "subtract(subtract(a, b), c)"},
        {"a - b * c", "subtract(a, multiply(b, c))"},
        {"a // b % c / a", "divide(remainder(floor_divide(a, b), c), a)"},
        {"a ** b ** c", "pow(a, power(b, c))"},
        {"-a ** b", "negative(pow(a, b))"},
        {"a ** -b * c", "multiply(pow(a, negative(b)), c)"},
        {"a ** -b ** c", "pow(a, negative(pow(b, c)))"},
        {"-a // b", "floor_divide(negative(a), b)"},
        {"~-+a", "invert(negative(a))"},
        {"a - -b", "subtract(a, negative(b))"},
        {"a << b + c >> a", "right_shift(left_shift(a, add(b, c)), a)"},
        {"a | b ^ c & a << b", "bitwise_or(a, bitwise_xor(b, bitwise_and(c, left_shift(a, b))))"},
        {"a | b <= c", "less_equal(bitwise_or(a, b), c)"},
        {"(a < b) != (b >= c)", "not_equal(less(a, b), greater_equal(b, c))"},
        {"(a - b) * c", "multiply(subtract(a, b), c)"},
    };
    assert_pairs(pairs, COUNT_OF(pairs));
}

Test(expr_text, spellings_agree) {
    static const pair pairs[] = {
        {"where(a, b, c,)", "select(a, b, c)"},
        {"float32(a), boolean(b), bfloat16(c)", "f32(a), bool(b), bf16(c)"},
        {"(a, (b), a + c,)", "a, b, a + c"},
        {"a + b,", "a + b"},
        {"y = a + b", "a + b"},
        {"sum(a, axis=None), prod(a, keepdims=True,)", "sum(a), prod(a)"},
        {"sum(a, 1), any(a, (+0, -1,))", "sum(a, axis=(1)), any(a, axis=(0, -1))"},
        {"last = -1; max(a, keepdims=True, axis=last)", "max(a, axis=-1)"},
        {"iteridx(-1, i32), iteridx(dim=0, dtype=int64)", "iteridx(-1), iteridx(0, i64)"},
        {"t = a; a = b; b = t; a - b", "b - a"},
        {"a = a * a; a = a + c; a", "a*a + c"},
        {"\u03B1 = a; \u03B22 = b; \u03B1 - \u03B22", "a - b"},
    };
    assert_pairs(pairs, COUNT_OF(pairs));
}

Test(expr_text, a_text_as_people_save_it_is_the_same_text) {
    const char *const sources[] = {
        "d = a - b\nd * c\n",
        "d = a - b\r\nd * c\r\n",
        "d = a - b\rd * c\r",
        "\uFEFFd = a - b\r\nd * c",
        "\n\n\td\t=\ta - b ;\n \f\n\td * c;;\n\n",
        "# it's the gap (a - b\nd = a - b # \xE9; no\r\nd * c # end",
        "d = (a  # first\r\n\r\n     - b)\nd * c",
        "d = a \\\n  - b; d * \\ \r\nc\\\n",
        "d =\u00A0a - b; d * c",
        "    d = a - b\n    +d * c\n",
    };
    for (int k = 0; k < COUNT_OF(sources); k++)
        assert_same_kernel(abc, sources[k], "d = a - b; d * c");
}

Test(expr_text, the_users_names_hide_built_in_ones) {
    assert_verbs("pi:f32 exp:f32 lambda:f32", "pi * exp - lambda", NULL, "multiply subtract");
    assert_same_kernel(abc, "max = max(a); inf = b; sum = max - inf; sum", "max(a) - b");
    assert_same_kernel("axis:f32", "sum(axis, axis=0)", "sum(axis, 0)");
    assert_refused(try_text(abc, "exp = a; exp(b)"), ZM_ERROR_NAME, "cannot be called");
    assert_refused(try_text("iteridx:i32", "iteridx(0)"), ZM_ERROR_NAME, "cannot be called");
}

Test(expr_text, every_op_is_called_by_its_name) {
    for (int op = 1; op < ZM_OP_END; op++) {
        const zm_op_traits *traits = zm_op_info((zm_op)op);
        const bool floats = zm_op_accepts((zm_op)op, ZM_F32);
        char source[64], verb[64];
        snprintf(source, sizeof source, "%s(%.*s)", traits->name, 2 * traits->arity, "a,b,c,");
        snprintf(verb, sizeof verb, "= %s(", traits->name);
        zm_kernel *kernel = kernel_of(floats ? "a:f32 b:f32 c:f32" : abc, source, NULL);
        char *text = explanation_of(kernel);
        cr_assert(strstr(text, verb), "%s gives\n%s", source, text);
        free(text);
        zm_kernel_free(kernel);
    }
}

Test(expr_text, a_line_after_a_semicolon_may_be_indented) {
    assert_same_kernel(abc, "d = a;\n    -d", "-a");
}
