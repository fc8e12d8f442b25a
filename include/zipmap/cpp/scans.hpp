/// Scans, groups and filters of values, as in <zipmap/graph_scans.h>.
#ifndef ZIPMAP_CPP_SCANS_HPP
#define ZIPMAP_CPP_SCANS_HPP

#include "value.hpp"

namespace zm {

inline value cumsum(value x, int axis) { return zm_cumsum(graph(), x, axis); }
inline value cumprod(value x, int axis) { return zm_cumprod(graph(), x, axis); }
inline value cummin(value x, int axis) { return zm_cummin(graph(), x, axis); }
inline value cummax(value x, int axis) { return zm_cummax(graph(), x, axis); }

inline value segment_sum(value x, value ids, value n) { return zm_segment_sum(graph(), x, ids, n); }
inline value segment_min(value x, value ids, value n) { return zm_segment_min(graph(), x, ids, n); }
inline value segment_max(value x, value ids, value n) { return zm_segment_max(graph(), x, ids, n); }

/// Give `{}` for no weights.
inline value bincount(value ids, value weights, value length) {
    return zm_bincount(graph(), ids, weights, length);
}

inline value compress(value mask, value x, int axis, value size = {}, value fill = {}) {
    return zm_compress(graph(), mask, x, axis, size, fill);
}

} // namespace zm

#endif
