/// What ZM_FUNCTION expands to. No name in this file is part of the API.
#ifndef ZIPMAP_FUNCTION_MACROS_H
#define ZIPMAP_FUNCTION_MACROS_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, names and lists

// One overload's code. The inner loop has a fixed count and `zm_out` is restrict because GCC's -O2
// vectorises only a loop that needs neither a remainder nor a check for overlap.
#define ZM_PP_BLOCK(dtype, name, output, inputs, ...)                                              \
    static inline __attribute__((always_inline)) ZM_PP_OUTPUT_TYPE(dtype, output)                  \
        name##_##dtype##_scalar(ZM_PP_EACH_INPUT(                                                  \
            ZM_PP_PARAMETER, dtype, ZM_PP_OPEN inputs) void *context __attribute__((unused))) {    \
        typedef ZM_PP_TYPE(dtype) zm_type __attribute__((unused));                                 \
        __VA_ARGS__                                                                                \
    }                                                                                              \
    static void name##_##dtype##_block(void *__restrict zm_out, const void *const *zm_inputs,      \
                                       int64_t zm_count, void *zm_context) {                       \
        ZM_PP_EACH_INPUT(ZM_PP_POINTER, dtype, ZM_PP_OPEN inputs)                                  \
        int64_t zm_done = 0;                                                                       \
        for (; zm_done + 64 <= zm_count; zm_done += 64)                                            \
            for (int64_t zm_step = 0; zm_step < 64; zm_step++)                                     \
                ZM_PP_ELEMENT(dtype, name, output, inputs, zm_done + zm_step);                     \
        for (; zm_done + 8 <= zm_count; zm_done += 8)                                              \
            for (int64_t zm_step = 0; zm_step < 8; zm_step++)                                      \
                ZM_PP_ELEMENT(dtype, name, output, inputs, zm_done + zm_step);                     \
        for (; zm_done < zm_count; zm_done++)                                                      \
            ZM_PP_ELEMENT(dtype, name, output, inputs, zm_done);                                   \
    }                                                                                              \
    static const zm_dtype name##_##dtype##_inputs[] = {                                            \
        ZM_PP_EACH_INPUT(ZM_PP_LISTED, dtype, ZM_PP_OPEN inputs)};

#define ZM_PP_ELEMENT(dtype, name, output, inputs, at)                                             \
    ZM_PP_CAST(ZM_PP_OUTPUT_TYPE(dtype, output) *, zm_out)                                         \
    [at] = name##_##dtype##_scalar(ZM_PP_EACH_INPUT(ZM_PP_ARGUMENT, at, ZM_PP_OPEN inputs)         \
                                       zm_context)

#define ZM_PP_OVERLOAD(dtype, name, output)                                                        \
    {name##_##dtype##_block,                                                                       \
     ZM_PP_OUTPUT(dtype, output),                                                                  \
     name##_##dtype##_inputs,                                                                      \
     ZM_OVERLOAD_WIDEN,                                                                            \
     {0}},

// The forms that one input takes.
#define ZM_PP_PARAMETER(dtype, input) ZM_PP_INPUT_TYPE(dtype, input) ZM_PP_NAME(input),
#define ZM_PP_POINTER(dtype, input)                                                                \
    const ZM_PP_INPUT_TYPE(dtype, input) *const ZM_PP_JOIN(zm_in_, ZM_PP_NAME(input)) =            \
        ZM_PP_CAST(const ZM_PP_INPUT_TYPE(dtype, input) *, *zm_inputs++);
#define ZM_PP_ARGUMENT(at, input) ZM_PP_JOIN(zm_in_, ZM_PP_NAME(input))[at],
#define ZM_PP_LISTED(dtype, input) ZM_PP_INPUT(dtype, input),

// A probe that expands pushes its answer into second place, ahead of the default.
#define ZM_PP_OUTPUT(dtype, output) ZM_PP_SECOND(ZM_PP_PROBE_##output(dtype), output, ~)
#define ZM_PP_INPUT(dtype, input) ZM_PP_SECOND(ZM_PP_PROBE_DTYPE input, dtype, ~)
#define ZM_PP_NAME(input) ZM_PP_SECOND(ZM_PP_PROBE_NAME input, input, ~)
#define ZM_PP_PROBE_ZM_SAME(dtype) ~, dtype
#define ZM_PP_PROBE_DTYPE(dtype, name) ~, dtype
#define ZM_PP_PROBE_NAME(dtype, name) ~, name
#define ZM_PP_SECOND(...) ZM_PP_SECOND_OF(__VA_ARGS__)
#define ZM_PP_SECOND_OF(first, second, ...) second

#define ZM_PP_OUTPUT_TYPE(dtype, output) ZM_PP_TYPE(ZM_PP_OUTPUT(dtype, output))
#define ZM_PP_INPUT_TYPE(dtype, input) ZM_PP_TYPE(ZM_PP_INPUT(dtype, input))
#define ZM_PP_TYPE(dtype) ZM_PP_JOIN(ZM_PP_TYPE_, dtype)
#define ZM_PP_TYPE_ZM_BOOL bool
#define ZM_PP_TYPE_ZM_I8 int8_t
#define ZM_PP_TYPE_ZM_I16 int16_t
#define ZM_PP_TYPE_ZM_I32 int32_t
#define ZM_PP_TYPE_ZM_I64 int64_t
#define ZM_PP_TYPE_ZM_U8 uint8_t
#define ZM_PP_TYPE_ZM_U16 uint16_t
#define ZM_PP_TYPE_ZM_U32 uint32_t
#define ZM_PP_TYPE_ZM_U64 uint64_t
#define ZM_PP_TYPE_ZM_F16 float
#define ZM_PP_TYPE_ZM_BF16 float
#define ZM_PP_TYPE_ZM_F32 float
#define ZM_PP_TYPE_ZM_F64 double

#ifdef __cplusplus
#define ZM_PP_CAST(type, pointer) static_cast<type>(pointer)
#define ZM_PP_NULL nullptr
#define ZM_PP_TYPE_ZM_C64 std::complex<float>
#define ZM_PP_TYPE_ZM_C128 std::complex<double>
#else
#define ZM_PP_CAST(type, pointer) ((type)(pointer))
#define ZM_PP_NULL NULL
#define ZM_PP_TYPE_ZM_C64 float _Complex
#define ZM_PP_TYPE_ZM_C128 double _Complex
#endif

#define ZM_PP_OPEN(...) __VA_ARGS__
#define ZM_PP_JOIN(a, b) ZM_PP_PASTE(a, b)
#define ZM_PP_PASTE(a, b) a##b
#define ZM_PP_COUNT(...)                                                                           \
    ZM_PP_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define ZM_PP_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count

// Two loops, since a macro cannot expand within itself and one runs inside the other.
// clang-format off
#define ZM_PP_EACH_DTYPE(f, with, ...) \
    ZM_PP_JOIN(ZM_PP_DTYPES_, ZM_PP_COUNT(__VA_ARGS__))(f, with, __VA_ARGS__)
#define ZM_PP_CALL(f, ...) f(__VA_ARGS__)
#define ZM_PP_ONE(f, with, x) ZM_PP_CALL(f, x, ZM_PP_OPEN with)
#define ZM_PP_DTYPES_1(f, with, x) ZM_PP_ONE(f, with, x)
#define ZM_PP_DTYPES_2(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_1(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_3(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_2(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_4(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_3(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_5(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_4(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_6(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_5(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_7(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_6(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_8(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_7(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_9(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_8(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_10(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_9(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_11(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_10(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_12(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_11(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_13(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_12(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_14(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_13(f, with, __VA_ARGS__)
#define ZM_PP_DTYPES_15(f, with, x, ...) ZM_PP_ONE(f, with, x) ZM_PP_DTYPES_14(f, with, __VA_ARGS__)

#define ZM_PP_EACH_INPUT(f, with, ...) \
    ZM_PP_JOIN(ZM_PP_INPUTS_, ZM_PP_COUNT(__VA_ARGS__))(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_1(f, with, x) f(with, x)
#define ZM_PP_INPUTS_2(f, with, x, ...) f(with, x) ZM_PP_INPUTS_1(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_3(f, with, x, ...) f(with, x) ZM_PP_INPUTS_2(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_4(f, with, x, ...) f(with, x) ZM_PP_INPUTS_3(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_5(f, with, x, ...) f(with, x) ZM_PP_INPUTS_4(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_6(f, with, x, ...) f(with, x) ZM_PP_INPUTS_5(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_7(f, with, x, ...) f(with, x) ZM_PP_INPUTS_6(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_8(f, with, x, ...) f(with, x) ZM_PP_INPUTS_7(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_9(f, with, x, ...) f(with, x) ZM_PP_INPUTS_8(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_10(f, with, x, ...) f(with, x) ZM_PP_INPUTS_9(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_11(f, with, x, ...) f(with, x) ZM_PP_INPUTS_10(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_12(f, with, x, ...) f(with, x) ZM_PP_INPUTS_11(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_13(f, with, x, ...) f(with, x) ZM_PP_INPUTS_12(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_14(f, with, x, ...) f(with, x) ZM_PP_INPUTS_13(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_15(f, with, x, ...) f(with, x) ZM_PP_INPUTS_14(f, with, __VA_ARGS__)
#define ZM_PP_INPUTS_16(f, with, x, ...) f(with, x) ZM_PP_INPUTS_15(f, with, __VA_ARGS__)
// clang-format on

// NOLINTEND(bugprone-macro-parentheses)

#endif
