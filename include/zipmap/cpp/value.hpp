/// Values: what the lambda of a formula takes and returns, and their operators.
#ifndef ZIPMAP_CPP_VALUE_HPP
#define ZIPMAP_CPP_VALUE_HPP

#include <array>
#include <utility>

#include "../zipmap.h"
#include "error.hpp"
#include "types.hpp"

namespace zm {
namespace detail {

/// Visible, so that a formula may call a function of another shared library.
[[gnu::visibility("default")]] inline thread_local zm_graph *open_graph = nullptr;

/// Opens a graph on this thread while a formula runs. A formula may run another.
class graph_scope {
  public:
    explicit graph_scope(zm_graph *graph) : outer_(std::exchange(open_graph, graph)) {}
    graph_scope(const graph_scope &) = delete;
    graph_scope &operator=(const graph_scope &) = delete;
    ~graph_scope() { open_graph = outer_; }

  private:
    zm_graph *outer_;
};

} // namespace detail

/// The graph that this thread's formula is building, for calls of the C builder.
inline zm_graph *graph() {
    if (detail::open_graph == nullptr)
        throw error(ZM_ERROR_ARGUMENT, "a zm::value can be used only while its formula runs");
    return detail::open_graph;
}

/// A value of the formula that is running. It converts to and from a zm_value.
class value {
  public:
    /// No value: `{}` leaves out an optional argument.
    value() = default;

    /// Throws the graph's error, so that a fault is reported where it is made.
    value(zm_value raw) : raw_(raw) {
        if (raw.handle == 0)
            check(zm_graph_status(graph()));
    }

    /// A weak constant, which takes the dtype of what it meets.
    template <class T, detail::when<std::is_arithmetic_v<T>> = 0>
    value(T number) : value(zm_literal(graph(), detail::scalar_of(number))) {}
    template <class T>
    value(std::complex<T> number) : value(zm_complex_literal(graph(), detail::scalar_of(number))) {}

    operator zm_value() const noexcept { return raw_; }
    explicit operator bool() const = delete; // no element is known yet: use select, not if or ?:

    zm_dtype dtype() const { return zm_value_dtype(graph(), raw_); }

    /// `x.shape[axis]` and `x.size`, as weak integers.
    value shape(int axis) const { return zm_axis_length(graph(), raw_, axis); }
    value size() const { return zm_element_count(graph(), raw_); }

    /// NumPy's `x[a, b]`. A subscript is an integer, a value, a slice(), newaxis or ellipsis.
    template <class... Subscripts> value operator()(const Subscripts &...subscripts) const {
        const std::array<zm_subscript, sizeof...(Subscripts)> list = {subscript(subscripts)...};
        return zm_index(graph(), raw_, list.data(), detail::count_of(list));
    }
    value operator[](const zm_subscript &only) const { return (*this)(only); }

    /// Bools choose elements, as in `x[x > 0]`, which can only be an output that the run allocates.
    value operator[](value only) const {
        return only.dtype() == ZM_BOOL ? value(zm_masked(graph(), raw_, only)) : (*this)(only);
    }

    // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators
#define ZM_PP_UNARY(symbol, name)                                                                  \
    friend value operator symbol(value a) { return zm_##name(graph(), a); }
#define ZM_PP_BINARY(symbol, name)                                                                 \
    friend value operator symbol(value a, value b) { return zm_##name(graph(), a, b); }
#define ZM_PP_ASSIGNING(symbol, name)                                                              \
    ZM_PP_BINARY(symbol, name)                                                                     \
    friend value &operator symbol##=(value &a, value b) { return a = a symbol b; }
    // NOLINTEND(bugprone-macro-parentheses)

    // They mean what they do in a text: `/` gives a float, and `%` has the sign of the divisor.
    friend value operator+(value a) { return a; }
    ZM_PP_UNARY(-, negative)
    ZM_PP_UNARY(~, invert)
    ZM_PP_UNARY(!, logical_not)
    ZM_PP_ASSIGNING(+, add)
    ZM_PP_ASSIGNING(-, subtract)
    ZM_PP_ASSIGNING(*, multiply)
    ZM_PP_ASSIGNING(/, divide)
    ZM_PP_ASSIGNING(%, remainder)
    ZM_PP_ASSIGNING(&, bitwise_and)
    ZM_PP_ASSIGNING(|, bitwise_or)
    ZM_PP_ASSIGNING(^, bitwise_xor)
    ZM_PP_ASSIGNING(<<, left_shift)
    ZM_PP_ASSIGNING(>>, right_shift)
    ZM_PP_BINARY(<, less)
    ZM_PP_BINARY(<=, less_equal)
    ZM_PP_BINARY(==, equal)
    ZM_PP_BINARY(!=, not_equal)
    ZM_PP_BINARY(>=, greater_equal)
    ZM_PP_BINARY(>, greater)
    ZM_PP_BINARY(&&, logical_and)
    ZM_PP_BINARY(||, logical_or)
#undef ZM_PP_UNARY
#undef ZM_PP_BINARY
#undef ZM_PP_ASSIGNING

    /// Only for a variable: `x[0] = y` would change nothing.
    value &operator=(const value &) & = default;
    value(const value &) = default;

  private:
    static zm_subscript subscript(const zm_subscript &given) { return given; }
    static zm_subscript subscript(value at) { return {ZM_SUBSCRIPT_AT, at, {}, {}, {}}; }

    zm_value raw_{};
};

namespace detail {

inline std::vector<zm_value> raw_values(const std::vector<value> &values) {
    return {values.begin(), values.end()};
}

/// Calls a formula with one value for each input.
template <class Formula, std::size_t... Input>
auto trace(Formula &formula, [[maybe_unused]] const zm_value *inputs,
           std::index_sequence<Input...> /*numbers*/) {
    return formula(value(inputs[Input])...);
}

} // namespace detail
} // namespace zm

#endif
