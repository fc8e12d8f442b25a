// The ways to run: their inputs, settings and exceptions.
#include <thread>

#include "expect.hpp"

static const std::int32_t grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
static const float row[] = {3, 1, 4};

struct mine {
    int code;
};

template <class Work> static int code_thrown_by(const Work &work) {
    try {
        work();
    } catch (const mine &thrown) {
        return thrown.code;
    }
    return 0;
}

static zm_options with_threads(int threads) {
    zm_options options{};
    options.threads = threads;
    return options;
}

Test(run, zipmapreduce) {
    const auto formula = [](auto a, auto b) { return select(a > b, a * b, 0); };
    const zm::tensor x = zm::view(grid);
    EXPECT_TENSOR("f32 [[ 0.  2.  0.] [12.  5. 24.]]", zm::zipmapreduce(formula, x, row));
    EXPECT_TENSOR("f32 [ 7.5  0.  10. ]", zm::zipmapreduce(formula, row, 2.5));
    EXPECT_TENSOR("f32 [[ 2.] [24.]]",
                  zm::zipmapreduce(formula, *x.get(), row, zm::reduce(ZM_REDUCE_MAX, {1})));
    EXPECT_TENSOR("i64 [0 1 2]", zm::zipmapreduce([] { return zm::arange(3); }));

    float total = 0;
    zm::zipmapreduce(formula, x, row, zm::into(total), with_threads(1), ZM_REDUCE_SUM);
    EXPECT(total == 43);
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "", zm::zipmapreduce(formula, x, std::vector<int>(2)));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "thread", zm::zipmapreduce(formula, x, x, with_threads(-1)));
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "", zm::zipmapreduce(formula, x, zm::tensor()));
}

Test(run, eval) {
    EXPECT_TENSOR("f32 [2.5 1.5 3. ]", zm::eval("a*x + 1", {{"x", row}, {"a", 0.5}}));
    EXPECT_TENSOR("i64 3", zm::eval("1 + 2", {}));
    EXPECT_REFUSAL(ZM_ERROR_NAME, "y", zm::eval("x + y", {{"x", row}}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "thread", zm::eval("1", {}, with_threads(-1)));

    std::vector<zm::named> inputs;
    inputs.emplace_back(std::string("n0"), 5); // these outlast their arguments
    inputs.emplace_back("n1", 6);
    inputs.emplace_back("x", zm::view(row).clone());
    zm::tensor fresh;
    std::vector<float> given(3);
    const zm::tensor first = zm::eval("x * n0, x - n1", inputs, zm::into(fresh, given));
    EXPECT_TENSOR("f32 [15.  5. 20.]", fresh);
    EXPECT(given == std::vector<float>{-3, -5, -2} && first.data() == fresh.data());
    zm::eval("-x", {{"x", fresh}}, zm::into(fresh));
    EXPECT_TENSOR("f32 [-15.  -5. -20.]", first);
}

static zm_status create_negation(zm_kernel **out, const zm_options *options) {
    const zm_param x = {"x", ZM_F32, 0, {}};
    return zm_compile_text(out, "-x", &x, 1, options);
}

Test(run, kernels) {
    const zm::kernel text("a*x", {{"a", ZM_F64, ZM_PARAM_WEAK}, {"x", ZM_F32}});
    const zm::kernel formula([](auto a, auto x) { return a * x; },
                             {{"a", ZM_F64, ZM_PARAM_WEAK}, ZM_F32});
    EXPECT_TENSOR("f32 [6. 2. 8.]", text(2, row));
    EXPECT_TENSOR("f32 [1.5 0.5 2. ]", formula(0.5F, row));
    EXPECT_TENSOR("f32 [-3. -1. -4.]", zm::kernel(create_negation)(row));
    zm_kernel *raw = nullptr;
    zm::check(create_negation(&raw, nullptr));
    EXPECT_TENSOR("f32 -2.0", zm::kernel::adopt(raw)(2));
    EXPECT(text.explain().find("multiply") != std::string::npos);
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "i32", text(2, grid));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "3", text(2, row, 1));
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "300", zm::kernel("n", {{"n", ZM_U8}})(300));
    EXPECT_REFUSAL(ZM_ERROR_SYNTAX, "column", zm::kernel("1 +", {}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "thread", zm::kernel(create_negation, with_threads(-1)));

    zm::tensor low, high;
    zm::kernel([](auto x) { return std::pair(min(x), argmax(x)); }, {ZM_F32})(row, into(low, high));
    EXPECT_TENSOR("f32 [1.]", low);
    EXPECT_TENSOR("i64 [2]", high);
    const zm::kernel listed([](auto x) { return std::vector{x, -x}; }, {ZM_F32});
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "output", listed(row));
}

Test(run, plans) {
    const zm::kernel scale("a*x", {{"a", ZM_F32}, {"x", ZM_F32}});
    std::vector<float> out(3);
    const float two = 2;
    zm::plan forwards(zm::kernel(scale), 0, row);
    forwards.run({&two, row}, {out.data()});
    EXPECT(out == std::vector<float>{6, 2, 8});

    const zm::tensor reversed = zm::view(out).flip();
    forwards = zm::plan(scale, two, row, zm::into(reversed));
    forwards.run({&two, row}, {reversed.data()});
    EXPECT(out == std::vector<float>{8, 2, 6});
    EXPECT(forwards.explain().find("pass") != std::string::npos);
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "one pointer", forwards.run({row}, {out.data()}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "one pointer", forwards.run({&two, row}, {}));
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "i32", zm::plan(scale, two, grid));
}

static double halve(double x) noexcept { return x / 2; }

Test(run, apply_picks_types) {
    const auto add = [](auto a, auto b) {
        using sum = decltype(a + b);
        return static_cast<sum>(a) + static_cast<sum>(b);
    };
    const auto width = [](auto a) { return static_cast<std::uint8_t>(sizeof a); };
    const zm::tensor x = zm::view(row), n = zm::view(grid).slice(0, 0, 1).squeeze();
    EXPECT_TENSOR("f32 [6. 2. 8.]", zm::apply(add, x, x));
    EXPECT_TENSOR("i32 [2 4 6]", zm::apply(add, n, n));
    EXPECT_TENSOR("f32 [4. 3. 7.]", zm::apply(add, n, x));
    EXPECT_TENSOR("f64 [6. 2. 8.]", zm::apply(add, x.convert(ZM_F64), x));
    EXPECT_TENSOR("f64 [1.5 2.5 3.5]", zm::apply(add, n, 0.5));
    EXPECT_TENSOR("f32 [6. 2. 8.]", zm::apply(add, x.convert(ZM_F16), row));
    EXPECT_TENSOR("u8 [2]", zm::apply(width, std::vector<short>(1)));
    EXPECT_TENSOR("u8 [8]", zm::apply<double>(width, std::vector<short>(1)));
    EXPECT_TENSOR("u8 [8 8 8]", zm::apply(width, n.convert(ZM_U32)));
    EXPECT_TENSOR("i64 [1 0 1]",
                  zm::apply<int, long>([](auto a) { return a % 2; }, n.convert(ZM_I64)));
    EXPECT_TENSOR("f64 [1.5 0.5 2. ]", zm::apply(halve, x));
    EXPECT_TENSOR("bool [ True False  True]",
                  zm::apply([](const float &a, int b) { return a > static_cast<float>(b); }, x, n));
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "f32", zm::apply([](int a) { return a; }, x));
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "apply<std::uint64_t>", zm::apply(width, n.convert(ZM_U64)));
}

Test(run, apply_covers_every_element) {
    const std::int64_t n = 100003;
    const zm::tensor x(ZM_I64, {n}, zm_fill_range(ZM_SCALAR(1), ZM_SCALAR(1)));
    const auto product = [](std::int64_t a, std::int64_t b) { return a * b; };
    const zm::tensor total = zm::apply(product, x, x.flip(), zm::reduce(ZM_REDUCE_SUM));
    EXPECT(total.item<std::int64_t>() == n * (n + 1) * (n + 2) / 6);
}

Test(run, complex_numbers) {
    using c64 = std::complex<float>;
    using numbers = std::vector<c64>;
    numbers z = {{1, 2}, {3, -4}};
    const std::complex<double> i(0, 1);
    const numbers turned = {{-2, 1}, {4, 3}};
    const auto times = [](auto a, auto b) { return a * b; };
    const zm::kernel turn(times, {ZM_C64, {"by", ZM_C128, ZM_PARAM_WEAK}});
    for (const zm::tensor &result :
         {zm::zipmapreduce(times, z, i), zm::eval("z * i", {{"z", z}, {"i", i}}), turn(z, i),
          zm::apply(times, z, c64(i)), zm::apply<c64>(times, zm::view(z), c64(i))})
        EXPECT(result.dtype() == ZM_C64 && result.to_vector<c64>() == turned);
    EXPECT(turn(z, 2).at<c64>({1}) == c64(6, -8));
    EXPECT_TENSOR("f32 [1. 3.]", zm::view(z).real());
    EXPECT_TENSOR("f32 [ 2. -4.]", zm::view(z).imag());
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "", zm::kernel("x", {{"x", ZM_F32}})(i));
}

Test(run, a_formula_may_throw) {
    const auto throws = [](zm::value) -> zm::value { throw mine{7}; };
    std::vector<float> out = {1, 1, 1};
    EXPECT(code_thrown_by([&] { zm::zipmapreduce(throws, row, zm::into(out)); }) == 7);
    EXPECT(code_thrown_by([&] { zm::kernel(throws, {ZM_F32}); }) == 7);
    EXPECT(out == std::vector<float>{1, 1, 1});
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "while its formula runs", zm::graph());
}

Test(run, an_element_may_throw_on_any_thread, .timeout = 120) {
    const zm::tensor x(ZM_F32, {1 << 22});
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> thrown{false};
    // The caller waits, so that it cannot do all the work before another thread has any.
    const auto on_a_worker = [&](float a) {
        if (std::this_thread::get_id() != caller) {
            thrown = true;
            throw mine{8};
        }
        while (!thrown)
            std::this_thread::yield();
        return a;
    };
    const auto everywhere = [](float) -> float { throw mine{9}; };
    zm::tensor out;
    EXPECT(code_thrown_by([&] { zm::apply(on_a_worker, x, into(out), with_threads(4)); }) == 8);
    EXPECT(code_thrown_by([&] { zm::apply(everywhere, x, into(out), with_threads(4)); }) == 9);
    EXPECT(out.data() == nullptr);
}
