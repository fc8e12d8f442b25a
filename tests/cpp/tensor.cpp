// Tensors: their dtypes, owners, views, elements and files.
#include <iomanip>
#include <sstream>
#include <unistd.h>

#include "expect.hpp"

struct half {
    zm_f16 bits;
};
template <> inline constexpr zm_dtype zm::dtype_of<half> = ZM_F16;

static_assert(zm::dtype_of<bool> == ZM_BOOL && zm::dtype_of<signed char> == ZM_I8);
static_assert(zm::dtype_of<long> == ZM_I64 && zm::dtype_of<long long> == ZM_I64);
static_assert(zm::dtype_of<unsigned short> == ZM_U16 && zm::dtype_of<std::size_t> == ZM_U64);
static_assert(zm::dtype_of<long double> == ZM_DTYPE_INVALID);
static_assert(std::is_nothrow_move_constructible_v<zm::tensor>);
static_assert(!std::is_assignable_v<zm::tensor, zm::tensor>, "a temporary view takes no value");

constexpr auto view_of = [](auto &&x) -> decltype(zm::view(std::forward<decltype(x)>(x))) {
    return zm::view(x);
};
static_assert(std::is_invocable_v<decltype(view_of), std::vector<int> &>);
static_assert(!std::is_invocable_v<decltype(view_of), std::vector<int>>, "it would dangle");

Test(tensor, views_deduce_dtype_and_shape) {
    std::vector<std::int16_t> numbers = {1, 2, 3, 4, 5, 6};
    const std::size_t rows = 2;
    EXPECT_TENSOR("i16 [1 2 3 4 5 6]", zm::view(numbers));
    EXPECT_TENSOR("i16 [[1 2 3] [4 5 6]]", zm::view(numbers, {rows, -1}));
    EXPECT_TENSOR("i16 [[1 2] [3 4]]", zm::view(numbers.data(), std::vector<std::size_t>{2, 2}));
    EXPECT_TENSOR("i16 [1 2]", zm::view(numbers.data(), rows));
    EXPECT_TENSOR("i16 1", zm::view(numbers.data(), {}));
    EXPECT_TENSOR("i16 [[1 4] [2 5]]", zm::view(numbers.data(), {2, 2}, {1, 3}));
    EXPECT(zm::view(numbers).data() == numbers.data());

    const double grid[2][1][2] = {{{1, 2}}, {{3, 4}}};
    const std::array<half, 1> halves = {{{zm_f16_from_double(0.5)}}};
    const std::vector<float> none;
    EXPECT_TENSOR("f64 [[[1. 2.]] [[3. 4.]]]", zm::view(grid));
    EXPECT_TENSOR("f16 [0.5]", zm::view(halves));
    EXPECT_TENSOR("f32 []", zm::view(none));
    EXPECT(zm::view(none).to_vector<int>().empty());

    const int four[] = {1, 2, 3, 4};
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "", zm::view(numbers, {4, 2}));
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "", zm::view(four, {3, 2}));
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "stride", zm::view(four, {2, 2}, {1}));
    EXPECT_REFUSAL(ZM_ERROR_LIMIT, "", zm::view(four, std::vector<int>(17, 1)));
}

Test(tensor, const_is_read_only) {
    const std::vector<float> fixed = {1, 2};
    zm::tensor x = zm::view(fixed);
    EXPECT(x.is_read_only() && zm::view(fixed.data(), {2}).is_read_only());
    EXPECT(x.data<const float>() == fixed.data() && &x.at<const float>({1}) == &fixed[1]);
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "read-only", x.data<float>());
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "read-only", x.flip().at<float>({0}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "read-only", x.fill(zm_fill_one()));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "read-only", zm::eval("x", {{"x", x}}, zm::into(fixed)));
    EXPECT(!x.clone().is_read_only());
}

Test(tensor, the_last_owner_frees) {
    static int frees;
    static float memory[4];
    zm_storage *storage = nullptr;
    zm_tensor raw{};
    const auto count = [](void * /*data*/, std::size_t /*size*/, void * /*context*/) { frees++; };
    zm::check(zm_storage_adopt(&storage, memory, sizeof memory, count, nullptr));
    zm::check(zm_tensor_describe(&raw, ZM_F32, 1, zm::dims{4}.get(), nullptr));
    zm::check(zm_tensor_attach(&raw, storage, 0));
    zm_storage_release(storage);

    zm::tensor last;
    {
        zm::tensor first = zm::tensor::adopt(raw);
        const zm::tensor copy = first, borrowed = zm::view(raw);
        const zm::tensor moved = std::move(first);
        first = copy;
        last = zm::eval("x + 1", {{"x", borrowed}}, zm::into(moved)).slice(0, 2, {});
    }
    EXPECT(frees == 0);
    EXPECT_TENSOR("f32 [1. 1.]", last);
    last = {};
    EXPECT(frees == 1);
}

Test(tensor, views_and_copies) {
    const zm::tensor x(ZM_I32, {2, 3}, zm_fill_range(ZM_SCALAR(0), ZM_SCALAR(1)));
    EXPECT(x.rank() == 2 && x.size() == 6 && x.is_contiguous());
    EXPECT(x.shape() == std::vector<std::int64_t>{2, 3});
    EXPECT(x.transpose().strides() == std::vector<std::int64_t>{1, 3});
    EXPECT_TENSOR("i32 [[0 3] [1 4] [2 5]]", x.transpose({1, 0}));
    EXPECT_TENSOR("i32 [[2 0] [5 3]]", x.slice(1, {}, {}, -2));
    EXPECT_TENSOR("i32 [0 1 2]", x.slice(0, 0, 1).squeeze());
    EXPECT_TENSOR("i32 [[3 4 5] [0 1 2]]", x.flip({0}));
    EXPECT_TENSOR("i32 [[0 0] [3 3]]", x.slice(1, {}, 1).broadcast_to({2, 2}));
    EXPECT_TENSOR("u32 [[0 1 2 3 4 5]]", x.reshape({-1}).unsqueeze(0).reinterpret(ZM_U32));
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "each axis", x.transpose({0}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "17",
                   x.flip({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));

    const zm::tensor before = x.convert(ZM_F32);
    x.slice(1, 1, {}).copy_from(zm::tensor(ZM_F64, {2}));
    EXPECT_TENSOR("i32 [[0 0 0] [3 0 0]]", x);
    EXPECT_TENSOR("f32 [[0. 1. 2.] [3. 4. 5.]]", before);
}

Test(tensor, elements) {
    const zm::tensor x(ZM_F32, {2, 2});
    x.transpose().at<float>({0, 1}) = 2.5F;
    x.data<float>()[3] = 256;
    EXPECT(x.transpose().to_vector<double>() == std::vector<double>{0, 2.5, 0, 256});
    EXPECT(x.to_vector<bool>() == std::vector<bool>{false, false, true, true});
    EXPECT(x.slice(0, 1, 2).slice(1, 0, 1).item<int>() == 2);
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "one element", x.item<float>());
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "f64", x.data<double>());
    EXPECT_REFUSAL(ZM_ERROR_DTYPE, "f64", x.at<double>({0, 0}));
    EXPECT_REFUSAL(ZM_ERROR_SHAPE, "contiguous", x.transpose().data<float>());
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "each axis", x.at<float>({0}));
    EXPECT_REFUSAL(ZM_ERROR_ARGUMENT, "range", x.at<float>({0, 2}));
}

Test(tensor, text_and_files) {
    const double thirds[] = {1.0 / 3, 5.0 / 3};
    const zm::tensor x = zm::view(thirds);
    std::ostringstream text;
    text << x << std::setprecision(2) << x << std::setprecision(0) << x;
    expect_at(__LINE__, text.str(), "[0.333333 1.666667][0.33 1.67][0. 2.]");
    EXPECT((text << std::setprecision(100) << x).good());

    const std::string path = "cpp-" + std::to_string(getpid()) + ".npy";
    zm::save(x, path);
    EXPECT(zm::load(path).to_vector<double>() == x.to_vector<double>());
    std::remove(path.c_str());
    EXPECT_REFUSAL(ZM_ERROR_IO, path.c_str(), zm::load(path));
}
