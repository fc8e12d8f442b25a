/// Ops, reducers and statistics of values. Each is the builder's function of that name, less its
/// `zm_` and its graph. A number may stand for any operand.
#ifndef ZIPMAP_CPP_FUNCTIONS_HPP
#define ZIPMAP_CPP_FUNCTIONS_HPP

#include "value.hpp"

namespace zm {

/// One function for each row of ops.def: `exp(x)`, `maximum(x, 0)`, `select(x > 0, x, y)`, ...
#define ZM_PP_OP_1(name)                                                                           \
    inline value name(value a) { return zm_##name(graph(), a); }
#define ZM_PP_OP_2(name)                                                                           \
    inline value name(value a, value b) { return zm_##name(graph(), a, b); }
#define ZM_PP_OP_3(name)                                                                           \
    inline value name(value a, value b, value c) { return zm_##name(graph(), a, b, c); }
#define ZM_OP(ID, name, arity, ...) ZM_PP_OP_##arity(name)
#include "../ops.def"
#undef ZM_PP_OP_1
#undef ZM_PP_OP_2
#undef ZM_PP_OP_3

/// One for each row of reducers.def and statistics.def: `sum(x)`, `max(x, {1})`, `var(x, {0}, 1)`.
#define ZM_STATISTIC(name, ...)                                                                    \
    inline value name(value x, axes over = {}) { return zm_##name(graph(), x, over); }
#define ZM_SPREAD(name, ...)                                                                       \
    inline value name(value x, axes over = {}, double ddof = 0) {                                  \
        return zm_##name(graph(), x, over, ddof);                                                  \
    }
#define ZM_REDUCER(ID, name) ZM_STATISTIC(name, ID)
#include "../reducers.def"
#include "../statistics.def"

template <class T, detail::when<std::is_convertible_v<T, value>> = 0>
value min(value, T) = delete; // write minimum(a, b), or min(x, {axis}) to reduce
template <class T, detail::when<std::is_convertible_v<T, value>> = 0>
value max(value, T) = delete; // write maximum(a, b), or max(x, {axis}) to reduce

inline value where(value condition, value a, value b) { return select(condition, a, b); }

inline value cast(value x, zm_dtype dtype) { return zm_cast(graph(), x, dtype); }
template <class T> value cast(value x) { return cast(x, detail::required_dtype<T>()); }

inline value iteridx(int axis, zm_dtype dtype = ZM_I32) {
    return zm_iteridx_as(graph(), axis, dtype);
}

inline value round(value x, int decimals = 0) { return zm_around(graph(), x, decimals); }
inline value ones_like(value x) { return zm_ones_like(graph(), x); }
inline value zeros_like(value x) { return zm_zeros_like(graph(), x); }
inline value nan_to_num(value x, value nan = {}, value posinf = {}, value neginf = {}) {
    return zm_nan_to_num(graph(), x, nan, posinf, neginf);
}

inline value complex(value re, value im) { return zm_complex(graph(), re, im); }
inline value real(value z) { return zm_real(graph(), z); }
inline value imag(value z) { return zm_imag(graph(), z); }
inline value conj(value z) { return zm_conj(graph(), z); }
inline value angle(value z) { return zm_angle(graph(), z); }

/// Applies a function from ZM_FUNCTION. Nothing catches an exception of its body.
template <class... Operands> value call(const zm_function &function, const Operands &...operands) {
    const std::array<zm_value, sizeof...(Operands)> list = {value(operands)...};
    return zm_call(graph(), &function, list.data(), detail::count_of(list));
}

} // namespace zm

#endif
