// What a back end's `gather` does: it copies the rows of a table that some indices pick.
#ifndef ZM_SIMD_GATHER_H
#define ZM_SIMD_GATHER_H

#include "simd/code.h"

/// The axis of a table that indices pick from.
typedef struct zm_indexed_axis {
    zm_dtype index_dtype;
    int64_t length; ///< at least 1
    int64_t stride;
} zm_indexed_axis;

/// Row `i` of `to` gets the `columns` elements from `table + position*axis.stride + i*table_row`
/// on, where `position` is what index `i` means, or else `fill`. Strides are in elements.
typedef struct zm_gather {
    zm_indexed_axis axis;
    int64_t size, index_size; ///< in bytes
    zm_lane fill;             ///< in its first `size` bytes
    int64_t rows, to_row, table_row, index_row;
    int64_t columns, table_column; ///< a row of `to` is contiguous
    int64_t ahead;                 ///< how many bytes of the next rows to prefetch
} zm_gather;

/// The position that an index means, or -1 if it is out of range.
static inline int64_t zm_position_of(const void *index, const zm_indexed_axis *axis) {
    int64_t at = 0;
    switch (axis->index_dtype) {
    case ZM_I8: at = *(const int8_t *)index; break; // NOLINT(*-signed-char-misuse,cert-str34-c)
    case ZM_U8: at = *(const uint8_t *)index; break;
    case ZM_I16: at = *(const int16_t *)index; break;
    case ZM_U16: at = *(const uint16_t *)index; break;
    case ZM_I32: at = *(const int32_t *)index; break;
    case ZM_U32: at = *(const uint32_t *)index; break;
    default: at = *(const int64_t *)index; break;
    }
    if (at < 0 && axis->index_dtype != ZM_U64)
        at += axis->length;
    return (uint64_t)at < (uint64_t)axis->length ? at : -1;
}

#endif
