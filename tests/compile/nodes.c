// Which operations a text compiles to.
#include "expr/texts.h"

static const char inputs[] = "a:f32 b:f32 c:f32 d:f64 h:f16 n:u8 s:i16 i:i32 u:u32 l:i64 m:bool";
static const zm_options fast = {.fast_math = true};

typedef struct listing {
    const char *source, *verbs;
} listing;

static void assert_listings(const zm_options *options, const listing *listings, int count) {
    for (int k = 0; k < count; k++)
        assert_verbs(inputs, listings[k].source, options, listings[k].verbs);
}

Test(compile_nodes, equal_work_is_done_once_and_dead_work_never) {
    static const listing listings[] = {
        {"exp(a*b) + exp(b*a)", "multiply exp add"},
        {"a - b, b - a, a - b", "subtract subtract"},
        {"a + 0.0, a + -0.0", "add add"},
        {"sum(a, axis=0), mean(a, axis=0), sum(a, axis=1)", "sum count divide sum"},
        {"iteridx(0), iteridx(1), iteridx(0)", "iteridx iteridx"},
        {"t = sum(exp(h)); u = t + 1; a + b", "add"},
        {"a * (2*pi + sqrt(f32(2)))", "multiply"},
        {"a * exp(f32(2))", "exp multiply"},
    };
    assert_listings(NULL, listings, COUNT_OF(listings));
}

Test(compile_nodes, lanes_change_only_where_they_must) {
    static const listing listings[] = {
        {"h, n, m, f16(h), u32(i)", ""},
        {"f32(f64(a))", ""},
        {"f16(a*b)", "multiply narrow"},
        {"f32(f16(a))", "round_f16"},
        {"h*h + 1", "convert multiply add narrow"},
        {"n*n - n", "convert multiply subtract narrow"},
        {"(n*n - n) >> 1", "convert multiply subtract bitwise_and right_shift narrow"},
        {"f32(minimum(n, 9) | 1)", "convert minimum bitwise_or to_float"},
        {"where(a > 0, 1.0, 0.1) * a", "greater select multiply"},
        {"where(m, 1, where(a > 0, 2, 3)) + i", "convert greater select select add"},
        {"where(d > 0, d, 0)", "greater select"},
        {"n > 0.1", "convert greater narrow"},
        {"2.5 <= i", "less_equal narrow"},
        {"u > 3000000000", "greater narrow"},
        {"n < s", "convert convert less narrow"},
        {"s < a", "convert to_float less narrow"},
        {"i < u", "convert convert less convert narrow"},
        {"h == 0.1", "convert equal narrow"},
        {"f32(l)", "round_odd to_float convert"},
    };
    assert_listings(NULL, listings, COUNT_OF(listings));
}

Test(compile_nodes, constant_operands_make_ops_cheaper) {
    static const listing listings[] = {
        {"a**1", ""},
        {"a**2", "multiply"},
        {"a**-1", "divide"},
        {"a**0", "broadcast"},
        {"a**0.5", "sqrt abs equal select"},
        {"a**3", "multiply negative fma multiply isfinite select fma"},
        {"a**4", "pow"},
        {"i**5", "multiply multiply multiply"},
        {"a / 8, a / 3", "multiply divide"},
        {"i // 8, i % 8, i // -8, i % 6", "right_shift bitwise_and floor_divide remainder"},
    };
    assert_listings(NULL, listings, COUNT_OF(listings));
}

Test(compile_nodes, only_fast_math_contracts) {
    static const listing listings[] = {
        {"a*b + c", "fma"},
        {"c + a*b", "fma"},
        {"a*b - 1", "fma"},
        {"c - 2*a", "fma"},
        {"c - a*b", "negative fma"},
        {"a*b + b*c", "multiply fma"},
        {"t = a*b; t + c, t", "multiply add"},
        {"t = a*b; unused = t*t; t + c", "fma"},
        {"i*i + 1", "multiply add"},
        {"a**4", "multiply multiply"},
        {"a**5", "pow"},
    };
    assert_listings(&fast, listings, COUNT_OF(listings));
    assert_verbs(inputs, "a*b + c", NULL, "multiply add");
}
