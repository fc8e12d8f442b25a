// Transposing copies: `to` is contiguous along columns, and `from` along rows.
#ifndef ZM_SIMD_KERNELS_TRANSPOSE_H
#define ZM_SIMD_KERNELS_TRANSPOSE_H

#include "simd/kernels/stage.h"

enum { PIECE = 16, RUNS_AHEAD = 8 };

/// Transposes each 16 bytes of `side` vectors, as squares of `side` by `side` elements.
ALWAYS_INLINE void transpose_pieces(vuint *v, int64_t side, int64_t size) {
#pragma GCC unroll 4
    for (int64_t round = 1; round < side; round *= 2) {
        vuint zipped[PIECE];
#pragma GCC unroll 8
        for (int64_t k = 0; k < side / 2; k++) {
            zipped[2 * k] = v_zip_low(v[k], v[k + side / 2], (size_t)size);
            zipped[2 * k + 1] = v_zip_high(v[k], v[k + side / 2], (size_t)size);
        }
#pragma GCC unroll 16
        for (int64_t k = 0; k < side; k++)
            v[k] = zipped[k];
    }
}

/// Transposes a vector's worth of rows by 16 bytes' worth of columns, or if not `tall`, the
/// reverse.
ALWAYS_INLINE void transpose_patch(char *to, const char *from, zm_move m, bool tall) {
    const int64_t side = PIECE / m.size;
    vuint v[PIECE];
#pragma GCC unroll 16
    for (int64_t k = 0; k < side; k++) {
        const char *column = from + k * m.from_column * m.size;
        v[k] = tall ? v_load(column) : v_load_pieces(column, PIECE * m.from_column);
    }
    transpose_pieces(v, side, m.size);
#pragma GCC unroll 16
    for (int64_t k = 0; k < side; k++) {
        char *row = to + k * m.to_row * m.size;
        if (tall)
            v_store_pieces(row, PIECE * m.to_row, v[k]);
        else
            v_store(row, v[k]);
    }
}

/// Where a patch of `size` starts: at an edge it overlaps its neighbour rather than reach outside.
ALWAYS_INLINE int64_t within(int64_t start, int64_t size, int64_t end) {
    return start + size <= end ? start : end - size;
}

/// Walks along the side that is accessed in whole vectors, and prefetches that side, whose runs are
/// too short for the CPU to notice.
ALWAYS_INLINE void transpose_patches(char *to, const char *from, zm_move m, bool tall) {
    const int64_t side = PIECE / m.size;
    const int64_t length = VECTOR_BYTES / m.size;
    const int64_t n_runs = tall ? m.columns : m.rows;
    const int64_t run = tall ? m.rows : m.columns;
    const int64_t stride = (tall ? m.from_column : m.to_row) * m.size;
    for (int64_t i = 0; i < n_runs; i += side) {
        for (int64_t j = 0; j < run; j += length) {
            const int64_t column = tall ? within(i, side, n_runs) : within(j, length, run);
            const int64_t row = tall ? within(j, length, run) : within(i, side, n_runs);
            const char *source = from + (column * m.from_column + row) * m.size;
            char *target = to + (row * m.to_row + column) * m.size;
#pragma GCC unroll 16
            for (int64_t k = 0; k < side; k++)
                prefetch(tall ? source : target, (RUNS_AHEAD + k) * stride, true);
            transpose_patch(target, source, m, tall);
        }
    }
}

// The tensor's side gets the whole vectors: its cache lines, if a power of two apart, would evict
// each other before a second visit.
ALWAYS_INLINE bool transpose(char *to, const char *from, zm_move m) {
    const bool may_be_tall = m.rows * m.size >= VECTOR_BYTES && m.columns * m.size >= PIECE;
    const bool may_be_wide = m.rows * m.size >= PIECE && m.columns * m.size >= VECTOR_BYTES;
    if (m.to_column != 1 || m.from_row != 1 || m.from_column == 0 || !(may_be_tall || may_be_wide))
        return false;
    if (may_be_tall && (!may_be_wide || !m.outwards))
        transpose_patches(to, from, m, true);
    else
        transpose_patches(to, from, m, false);
    return true;
}

#endif
