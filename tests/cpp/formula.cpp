// Each operator and function of values must give what the same words give in a text.
#include <cmath>
#include <cstring>

#include "expect.hpp"

using zm::ellipsis, zm::newaxis, zm::slice, zm::value;

static_assert(!std::is_constructible_v<bool, value>, "an `if` cannot test a value");
static_assert(!std::is_assignable_v<value, value>, "a slice takes no value");

constexpr auto max_of = [](auto a, auto b) -> decltype(max(a, b)) { return max(a, b); };
static_assert(std::is_invocable_v<decltype(max_of), value, zm::axes>);
static_assert(!std::is_invocable_v<decltype(max_of), value, int>, "0 must not pass for an axis");

static const float floats[2][3] = {{0.5F, -2.25F, 3}, {NAN, 0.125F, 7}};
static const std::int32_t lefts[2][3] = {{-7, 2, 0}, {5, 1, 12}}, rights[] = {3, 2, 1};

static void expect_as_text(int line, const char *text, value (*formula)(value, value, value)) {
    const zm::tensor expected = zm::eval(text, {{"x", floats}, {"i", lefts}, {"j", rights}});
    expect_at(line, text + shown(zm::zipmapreduce(formula, floats, lefts, rights)),
              text + shown(expected));
}

#define AS_TEXT(text, ...)                                                                         \
    expect_as_text(__LINE__, text,                                                                 \
                   []([[maybe_unused]] value x, [[maybe_unused]] value i,                          \
                      [[maybe_unused]] value j) -> value { return __VA_ARGS__; })
#define SAME(...) AS_TEXT(#__VA_ARGS__, __VA_ARGS__)

Test(formula, operators) {
    SAME(i + j);
    SAME(i - j);
    SAME(i * j);
    SAME(i / j);
    SAME(i % j);
    SAME(i & j);
    SAME(i | j);
    SAME(i ^ j);
    SAME(i << j);
    SAME(i >> j);
    SAME(i < j);
    SAME(i <= j);
    SAME(i == j);
    SAME(i != j);
    SAME(i >= j);
    SAME(i > j);
    SAME(-i + ~j * +i);
    AS_TEXT("logical_and(i, j - 1)", i && j - 1);
    AS_TEXT("logical_or(i, j - 3)", i || j - 3);
    AS_TEXT("logical_not(i)", !i);
    AS_TEXT("((i + j) * 3 - 1) << 2", (((i += j) *= 3) -= 1) <<= 2);
}

Test(formula, numbers_are_weak_on_either_side) {
    SAME(1 - x * 0.1 + 2 / x);
    SAME(select(0 < x, 1, 0.5));
    SAME(pow(2, j) + clip(1, i, 4));
    AS_TEXT("x * 0.5 + 3 + 2", x * 0.5L + std::size_t{3} + short{2});
    AS_TEXT("u64(j) + 18446744073709551610", zm::cast<std::uint64_t>(j) + (UINT64_MAX - 5));
    AS_TEXT("(i > 0) ^ True", (i > 0) ^ true);
    AS_TEXT("x * sqrt(2)", x * zm::sqrt(2));
}

Test(formula, every_op) {
#define OPERANDS_1 "(j)", (j)
#define OPERANDS_2 "(i, j)", (i, j)
#define OPERANDS_3 "(i, j, 2)", (i, j, 2)
#define OP_WITH(name, text, operands) AS_TEXT(#name text, name operands);
#define OP(...) OP_WITH(__VA_ARGS__)
#define ZM_OP(ID, name, arity, ...) OP(name, OPERANDS_##arity)
#include <zipmap/ops.def>
}

Test(formula, every_reducer_and_statistic) {
#define ZM_STATISTIC(name, ...)                                                                    \
    AS_TEXT(#name "(i)", zm::name(i));                                                             \
    AS_TEXT(#name "(x, axis=-1)", zm::name(x, {-1}));
#define ZM_SPREAD(name, ...) AS_TEXT(#name "(x, axis=1, ddof=1)", zm::name(x, {1}, 1));
#define ZM_REDUCER(ID, name) ZM_STATISTIC(name, ID)
#include <zipmap/reducers.def>
#include <zipmap/statistics.def>
    SAME(var(i));
}

ZM_FUNCTION(twice_plus, (ZM_I32), ZM_SAME, (a, b), { return 2 * a + b; });

Test(formula, other_functions) {
    SAME(where(i, x, j));
    SAME(round(x, 1) + round(x));
    SAME(ones_like(x) + zeros_like(j));
    AS_TEXT("nan_to_num(x / i, nan=1, posinf=2)", nan_to_num(x / i, 1, 2));
    AS_TEXT("f16(i)", cast(i, ZM_F16));
    AS_TEXT("i + iteridx(1)", i + zm::iteridx(1));
    AS_TEXT("2*i + 5", call(twice_plus, i, 5));
    AS_TEXT("f32(i)", cast(i, x.dtype()));
    AS_TEXT("exp(x) + 1", value(zm_exp(zm::graph(), x)) + 1);
}

Test(formula, views_and_joins) {
    SAME(i[1]);
    AS_TEXT("j[1:] - j[:-1]", j[slice(1, {})] - j[slice({}, -1)]);
    AS_TEXT("i[:, None, ::-2]", i(slice(), newaxis, slice({}, {}, -2)));
    AS_TEXT("i[..., 0]", i(ellipsis, 0));
    AS_TEXT("j[0:i.shape[0]] * i.size", j[slice(0, i.shape(0))] * i.size());
    AS_TEXT("arange(3) + arange(1, 7, 2)", zm::arange(3) + zm::arange(1, 7, 2));
    AS_TEXT("reshape(i, (j.size, -1))", reshape(i, {j.size(), -1}));
    AS_TEXT("reshape(i, -1)", reshape(i, {-1}));
    AS_TEXT("reshape(i.T, x.shape)", reshape_like(transpose(i), x));
    AS_TEXT("broadcast_to(j, (2, 3))", broadcast_to(j, {2, 3}));
    AS_TEXT("broadcast_to(j, x.shape)", broadcast_like(j, x));
    AS_TEXT("sum(i, axis=1, keepdims=False)", squeeze(sum(i, {1}), {1}));
    AS_TEXT("sliding_window_view(i, 2, axis=1)", sliding_window_view(i, {2}, {1}));
    AS_TEXT("concatenate((i, x), axis=1)", zm::concatenate({i, x}, 1));
    AS_TEXT("stack((j, -j))", zm::stack({j, -j}));
    AS_TEXT("roll(i, 1, axis=1)", roll(i, 1, 1));
    SAME(diff(i));
    SAME(pad(j, 2));
    AS_TEXT("pad(j, 1, mode='wrap')", pad(j, 1, ZM_PAD_WRAP));
    AS_TEXT("pad(i, ((1, 0), (0, 2)), mode='edge')", pad(i, {{1, 0}, {0, 2}}, ZM_PAD_EDGE));
    AS_TEXT("pad(i, (0, 1))", pad(i, {{0, 1}}));
    AS_TEXT("pad(j, (1, 2), constant_values=9)", pad(j, {{1, 2, 9}}));
    AS_TEXT("pad(j, 1, constant_values=(8, 9))", pad(j, {{1, 1, 8, 9}}));
}

Test(formula, indexing_by_values) {
    SAME(j[i]);
    AS_TEXT("x[j - 2, j]", x(j - 2, j));
    AS_TEXT("take(x, j, axis=1)", take(x, j, 1));
    AS_TEXT("take(x, j, axis=0, mode='wrap')", take(x, j, 0, ZM_TAKE_WRAP));
    AS_TEXT("take_along_axis(x, argmax(i, axis=1, keepdims=True), axis=1)",
            take_along_axis(x, argmax(i, {1}), 1));
}

Test(formula, scans_and_groups) {
    AS_TEXT("cumsum(i, axis=1)", cumsum(i, 1));
    AS_TEXT("cumprod(i, axis=0)", cumprod(i, 0));
    AS_TEXT("cummin(i, axis=1)", cummin(i, 1));
    AS_TEXT("cummax(i, axis=1)", cummax(i, 1));
    SAME(segment_sum(j, j % 2, 2));
    SAME(segment_min(j, j % 2, 2));
    SAME(segment_max(j, j % 2, 2));
    AS_TEXT("bincount(j, length=5)", bincount(j, {}, 5));
    AS_TEXT("bincount(j, x[0], length=5)", bincount(j, x[0], 5));
    AS_TEXT("compress(j < 3, i, axis=1)", compress(j < 3, i, 1));
    AS_TEXT("compress(j < 3, i, axis=1, size=4, fill_value=9)", compress(j < 3, i, 1, 4, 9));
    SAME(x[i > 0]);
}

Test(formula, complex_numbers) {
    using namespace std::complex_literals;
    AS_TEXT("x * (1 + 2j) - 1j", x * (1.0 + 2i) - 1if);
    AS_TEXT("j ** 1j", pow(j, 1i));
    SAME(conj(complex(x, 2)));
    SAME(real(complex(x, j)) - imag(complex(x, j)));
    SAME(angle(complex(x, j)));
}

Test(formula, a_fault_throws_where_it_is_made) {
    bool went_on = false;
    const auto faulty = [&](value x) {
        const value bits = x & 1;
        went_on = true;
        return bits;
    };
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "f32", zm::zipmapreduce(faulty, floats));
    EXPECT(!went_on);
}

Test(formula, a_value_lasts_for_its_formula) {
    value kept;
    const auto outer = [&](value j) {
        kept = j;
        return j * zm::zipmapreduce([](value k) { return sum(k); }, rights).item<int>() + 1;
    };
    EXPECT_TENSOR("i32 [19 13  7]", zm::zipmapreduce(outer, rights));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "while its formula runs", kept + kept);
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "graph",
                   zm::zipmapreduce([&](value j) { return j + kept; }, rights));
}
