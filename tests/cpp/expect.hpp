// What the C++ tests assert with.
#ifndef TESTS_CPP_EXPECT_HPP
#define TESTS_CPP_EXPECT_HPP

#include <criterion/criterion.h>
#include <string>
#include <zipmap/zipmap.hpp>

inline void expect_at(int line, const std::string &actual, const std::string &expected) {
    cr_expect(actual == expected, "line %d: %s, not %s", line, actual.c_str(), expected.c_str());
}

/// The dtype and the elements, on one line: "f32 [[1. 2.] [3. 4.]]".
inline std::string shown(const zm::tensor &x) {
    std::string text = zm_dtype_name(x.dtype()) + (" " + zm::to_string(x));
    for (std::size_t at = 0; (at = text.find('\n')) != std::string::npos;)
        text.erase(at, 1);
    return text;
}

/// The status of the zm::error that `work` throws, if its message has `words`; or else the message.
template <class Work> std::string refusal(const Work &work, const char *words) {
    try {
        work();
    } catch (const zm::error &error) {
        const std::string message = error.what();
        return message.find(words) != std::string::npos ? zm_status_name(error.status()) : message;
    }
    return "no exception";
}

// Criterion's own macros expand to much more code.
#define EXPECT(...) expect_at(__LINE__, (__VA_ARGS__) ? "true" : "false", "true")
#define EXPECT_TENSOR(expected, ...) expect_at(__LINE__, shown(__VA_ARGS__), expected)
#define EXPECT_REFUSAL(status, words, ...)                                                         \
    expect_at(__LINE__, refusal([&] { (void)(__VA_ARGS__); }, words), zm_status_name(status))

#endif
