/// Tensors as text and as .npy files.
#ifndef ZIPMAP_CPP_IO_HPP
#define ZIPMAP_CPP_IO_HPP

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <ostream>
#include <string>

#include "tensor.hpp"

namespace zm {
namespace detail {

/// What `print` writes to a C stream.
template <class Print> std::string printed(const Print &print) {
    char *text = nullptr;
    std::size_t size = 0;
    std::FILE *const stream = open_memstream(&text, &size);
    if (stream == nullptr)
        throw std::bad_alloc();
    const zm_status status = print(stream);
    const bool closed = std::fclose(stream) == 0;
    const std::unique_ptr<char, void (*)(void *)> owner(text, std::free);
    check(status);
    if (!closed || text == nullptr)
        throw std::bad_alloc();
    return {text, size};
}

} // namespace detail

/// What Python's `str(array)` gives.
inline std::string to_string(const tensor &x, const zm_print_options &options = {}) {
    std::string text = detail::printed(
        [&](std::FILE *stream) { return zm_tensor_print(x.get(), stream, &options); });
    text.pop_back(); // the newline
    return text;
}

/// The same, with at most the stream's precision() in digits after the point.
inline std::ostream &operator<<(std::ostream &stream, const tensor &x) {
    constexpr std::streamsize most = ZM_MAX_PRINT_PRECISION;
    const int digits = static_cast<int>(stream.precision() < most ? stream.precision() : most);
    zm_print_options options{};
    options.precision = digits > 0 ? digits : ZM_PRINT_NO_DECIMALS;
    return stream << to_string(x, options);
}

inline tensor load(const std::string &path) {
    zm_tensor raw{};
    check(zm_npy_load(&raw, path.c_str()));
    return tensor::adopt(raw);
}

inline void save(const tensor &x, const std::string &path) {
    check(zm_npy_save(x.get(), path.c_str()));
}

} // namespace zm

#endif
