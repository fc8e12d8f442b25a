/// How C++ spells dtypes, numbers, shapes and axes.
#ifndef ZIPMAP_CPP_TYPES_HPP
#define ZIPMAP_CPP_TYPES_HPP

#include <complex>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <vector>

#include "../zipmap.h"

namespace zm {
namespace detail {

template <bool Condition> using when = std::enable_if_t<Condition, int>;

/// Goes by size, since `long` and `long long` are two types with one dtype.
template <class T> constexpr zm_dtype integer_dtype() {
    constexpr bool is_signed = std::is_signed_v<T>;
    switch (sizeof(T)) {
    case 1: return is_signed ? ZM_I8 : ZM_U8;
    case 2: return is_signed ? ZM_I16 : ZM_U16;
    case 4: return is_signed ? ZM_I32 : ZM_U32;
    case 8: return is_signed ? ZM_I64 : ZM_U64;
    default: return ZM_DTYPE_INVALID;
    }
}

} // namespace detail

/// The dtype of a C++ type, or ZM_DTYPE_INVALID. Specialise it for a 16-bit float type of yours.
template <class T>
inline constexpr zm_dtype dtype_of = std::is_integral_v<T> ? detail::integer_dtype<T>()
                                                           : ZM_DTYPE_INVALID;
template <> inline constexpr zm_dtype dtype_of<bool> = ZM_BOOL;
template <> inline constexpr zm_dtype dtype_of<float> = ZM_F32;
template <> inline constexpr zm_dtype dtype_of<double> = ZM_F64;
template <> inline constexpr zm_dtype dtype_of<std::complex<float>> = ZM_C64;
template <> inline constexpr zm_dtype dtype_of<std::complex<double>> = ZM_C128;

namespace detail {

template <class T> constexpr zm_dtype required_dtype() {
    constexpr zm_dtype dtype = dtype_of<std::remove_cv_t<T>>;
    static_assert(dtype != ZM_DTYPE_INVALID, "zipmap has no dtype for this type");
    return dtype;
}

template <class T> inline constexpr bool is_number = std::is_arithmetic_v<T>;
template <class T> inline constexpr bool is_number<std::complex<T>> = true;

template <class T> zm_scalar scalar_of(T number) {
    if constexpr (std::is_floating_point_v<T>)
        return zm_scalar_float(static_cast<double>(number));
    else
        return zm_scalar_of(number);
}

template <class T> zm_complex_scalar scalar_of(std::complex<T> number) {
    return {static_cast<double>(number.real()), static_cast<double>(number.imag())};
}

/// What std::data points to in a container or an array, with its const.
template <class Container>
using item_of = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

template <class T, class = void> inline constexpr bool is_container = false;
template <class T> inline constexpr bool is_container<T, std::void_t<item_of<T>>> = true;

template <class Container> int count_of(const Container &items) {
    return static_cast<int>(std::size(items));
}

/// An integer of any type, so that a std::size_t between braces is no narrowing.
struct integer {
    template <class T, when<std::is_integral_v<T>> = 0>
    integer(T given) : number(static_cast<std::int64_t>(given)) {}
    std::int64_t number;
};

} // namespace detail

/// A shape, strides or an index: `{2, 3}`, one integer, or a container of integers of any type.
class dims {
  public:
    dims() = default;
    dims(std::initializer_list<detail::integer> list) { append(list); }
    template <class T, detail::when<std::is_integral_v<T>> = 0> dims(T only) : dims({only}) {}
    template <class Container, detail::when<std::is_integral_v<detail::item_of<Container>>> = 0>
    dims(const Container &list) {
        append(list);
    }

    int rank() const noexcept { return detail::count_of(numbers_); }
    const std::int64_t *get() const noexcept { return numbers_.data(); }

  private:
    template <class List> void append(const List &list) {
        for (const detail::integer item : list)
            numbers_.push_back(item.number);
    }

    std::vector<std::int64_t> numbers_;
};

/// Axes, as in `{1}` or `{0, -1}`; `{}` is all of them. The braces tell an axis from an operand.
class axes {
  public:
    axes() = default;
    axes(const zm_axes &list) : list_(list) {}
    axes(std::initializer_list<int> list) {
        for (const int axis : list) {
            if (list_.count < ZM_MAX_RANK) // the library refuses a larger count
                list_.axis[list_.count] = axis;
            list_.count++;
        }
    }

    operator zm_axes() const noexcept { return list_; }

  private:
    zm_axes list_{};
};

} // namespace zm

#endif
