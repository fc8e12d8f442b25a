/// Views, joins and indexing of values, as in the builder. `{}` leaves out an optional value.
#ifndef ZIPMAP_CPP_VIEWS_HPP
#define ZIPMAP_CPP_VIEWS_HPP

#include "value.hpp"

namespace zm {

/// Subscripts: NumPy's `x[1:, :, None, ...]` is `x(slice(1, {}), slice(), newaxis, ellipsis)`.
inline zm_subscript slice(value start, value stop, value step = {}) {
    return {ZM_SUBSCRIPT_SLICE, {}, start, stop, step};
}
inline zm_subscript slice() { return {}; }
inline constexpr zm_subscript newaxis = {ZM_SUBSCRIPT_NEW_AXIS, {}, {}, {}, {}};
inline constexpr zm_subscript ellipsis = {ZM_SUBSCRIPT_ELLIPSIS, {}, {}, {}, {}};

inline value arange(value start, value stop, value step = {}, zm_dtype dtype = ZM_I64) {
    return zm_arange(graph(), start, stop, step, dtype);
}
inline value arange(value stop) { return arange({}, stop); }

inline value reshape(value x, const std::vector<value> &shape) {
    return zm_reshape(graph(), x, detail::raw_values(shape).data(), detail::count_of(shape));
}
inline value broadcast_to(value x, const std::vector<value> &shape) {
    return zm_broadcast_to(graph(), x, detail::raw_values(shape).data(), detail::count_of(shape));
}
inline value reshape_like(value x, value model) { return zm_reshape_like(graph(), x, model); }
inline value broadcast_like(value x, value model) { return zm_broadcast_like(graph(), x, model); }
inline value transpose(value x, axes order = {}) { return zm_transpose(graph(), x, order); }
inline value squeeze(value x, axes which = {}) { return zm_squeeze(graph(), x, which); }

inline value sliding_window_view(value x, const std::vector<value> &lengths, axes along = {}) {
    return zm_sliding_window_view(graph(), x, detail::raw_values(lengths).data(),
                                  detail::count_of(lengths), along);
}

inline value concatenate(const std::vector<value> &parts, int axis = 0) {
    return zm_concatenate(graph(), detail::raw_values(parts).data(), detail::count_of(parts), axis);
}
inline value stack(const std::vector<value> &parts, int axis = 0) {
    return zm_stack(graph(), detail::raw_values(parts).data(), detail::count_of(parts), axis);
}
inline value roll(value x, value shift, int axis) { return zm_roll(graph(), x, shift, axis); }
inline value diff(value x, int n = 1, int axis = -1) { return zm_diff(graph(), x, n, axis); }

inline value take(value x, value indices, int axis, zm_take_mode mode = ZM_TAKE_FILL) {
    return zm_take(graph(), x, indices, axis, mode);
}
inline value take_along_axis(value x, value indices, int axis) {
    return zm_take_along_axis(graph(), x, indices, axis);
}

/// The padding of one axis: `{before, after}`, and for ZM_PAD_CONSTANT one constant or two.
struct padding : zm_padding {
    padding(value n_before, value n_after, value constant = {})
        : padding(n_before, n_after, constant, constant) {}
    padding(value n_before, value n_after, value first, value last)
        : zm_padding{n_before, n_after, first, last} {}
};

/// Takes a padding for each axis, as in `{{1, 1}, {0, 2}}`, or one for them all.
inline value pad(value x, const std::vector<padding> &paddings,
                 zm_pad_mode mode = ZM_PAD_CONSTANT) {
    const std::vector<zm_padding> list(paddings.begin(), paddings.end());
    return zm_pad(graph(), x, list.data(), detail::count_of(list), mode);
}
inline value pad(value x, value width, zm_pad_mode mode = ZM_PAD_CONSTANT) {
    return pad(x, {padding(width, width)}, mode);
}

} // namespace zm

#endif
