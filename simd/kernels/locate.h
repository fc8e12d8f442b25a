// The same for ARGMIN and ARGMAX, which also tell where the first extreme is.
#ifndef ZM_SIMD_KERNELS_LOCATE_H
#define ZM_SIMD_KERNELS_LOCATE_H

#include "simd/kernels/reduce.h"

typedef vint (*test_fn)(vuint a, vuint b);

/// Where the row first holds `extreme`, from `i` on. It has one branch for many lanes, since no
/// predictor can know where that is.
ALWAYS_INLINE int64_t find(test_fn ties, const char *row, int64_t i, int64_t length,
                           vuint extreme) {
    uint64_t found = 0;
    for (; i + GROUP <= length; i += GROUP) {
#pragma GCC unroll 4
        for (int k = 0; k < GROUP; k += LANES)
            found |= v_bits(ties(load_at(row, i + k), extreme)) << k;
        if (found)
            return i + __builtin_ctzll(found);
    }
    for (int k = 0; i + k < length; k += LANES)
        found |= v_bits(ties(load_up_to(row, i + k, length, extreme), extreme)) << k;
    return i + __builtin_ctzll(found);
}

ALWAYS_INLINE vint same_bits(vuint a, vuint b) { return a == b; }
ALWAYS_INLINE vint same_value(vuint a, vuint b) { return (vfloat)a == (vfloat)b; }
ALWAYS_INLINE vint both_nan(vuint a, vuint b) { return v_isnan((vfloat)a) & v_isnan((vfloat)b); }

ALWAYS_INLINE vuint earlier(vuint a, vuint b) { return v_min_uint(a, b); }

/// Each lane notes the last group that changed it, so the search need only start at the earliest of
/// those that end on the extreme.
ALWAYS_INLINE int64_t locate(reducer r, bool floats, vuint *extreme, const char *row,
                             int64_t length, zm_fetch fetch) {
    const test_fn same = floats ? same_value : same_bits;
    vuint total = r.identity;
    vuint changed = {0};
    vuint group = {0};
    int64_t i = 0;
    for (; i + GROUP <= length; i += GROUP, group += GROUP) {
        const vuint next = r.combine(total, reduce_group(r, row, i, fetch));
        changed = v_select_uint(same(next, total), changed, group);
        total = next;
    }
    *extreme = reduce_lanes(r.combine, reduce_freely(r, total, row, i, length, (zm_fetch){0}));
    if (floats && isnan(((vfloat)*extreme)[0]))
        return find(both_nan, row, 0, length, *extreme);
    const vuint starts = v_select_uint(same(total, *extreme), changed, group);
    return find(same, row, i > GROUP ? (int64_t)reduce_lanes(earlier, starts)[0] : 0, length,
                *extreme);
}

ALWAYS_INLINE void locate_rows(reducer r, bool floats, zm_partials to, zm_partials from,
                               int64_t rows, int64_t length) {
    for (int64_t i = 0; i < rows; i++) {
        vuint extreme = {0};
        const char *row = from.values + i * from.row_bytes;
        to.indices[i] = zm_index_at(&from, locate(r, floats, &extreme, row, length, from.fetch));
        store_lane(to.values, i, extreme);
    }
}

/// For rows of at most GROUP values, whose extremes `to` already has.
ALWAYS_INLINE void find_in_rows(bool floats, zm_partials to, zm_partials from, int64_t rows,
                                int64_t length) {
    for (int64_t i = 0; i < rows; i++) {
        const vuint extreme = v_load_splat(to.values + i * LANE_BYTES);
        const char *row = from.values + i * from.row_bytes;
        const int64_t column = floats && isnan(((vfloat)extreme)[0])
                                   ? find(both_nan, row, 0, length, extreme)
                                   : find(floats ? same_value : same_bits, row, 0, length, extreme);
        to.indices[i] = zm_index_at(&from, column);
    }
}

typedef int64_t vindex __attribute__((vector_size(VECTOR_BYTES)));
typedef lane_int vindex_part __attribute__((vector_size(VECTOR_BYTES / (64 / LANE_BITS))));

enum { INDEX_LANES = VECTOR_BYTES / sizeof(int64_t) };

/// The lanes of `v` from `first` on, as wide as indices.
ALWAYS_INLINE vindex widened(vint v, int first) {
    vindex_part part;
    memcpy(&part, (const char *)&v + (size_t)first * LANE_BYTES, sizeof part);
    return __builtin_convertvector(part, vindex);
}

enum { ROWS_TOGETHER = 8 };

/// Takes the rows from `first` to `end` into the columns from `i` on. Until the last row, each
/// vector of the indices of `to` starts with the numbers of the rows that have the extremes.
ALWAYS_INLINE void locate_down(reducer r, bool floats, zm_partials to, zm_partials from, int64_t i,
                               int64_t length, int64_t first, int64_t end) {
    vuint best = first ? load_at(to.values, i) : r.identity;
    vuint best_row = first ? v_load(to.indices + i) : (vuint){0};
    vuint row = v_splat_uint((lane_uint)first);
    for (int64_t k = first; k < end; k++, row += 1) {
        const char *values = from.values + k * from.row_bytes;
        if (from.fetch.ahead)
            prefetch(values + i * LANE_BYTES, ROWS_TOGETHER * from.row_bytes, false);
        const vuint next = r.combine(best, load_up_to(values, i, length, r.identity));
        const vint stays = floats ? same_value(next, best) | v_isnan((vfloat)best) : next == best;
        best_row = v_select_uint(stays, best_row, row);
        best = next;
    }
    v_store(to.values + i * LANE_BYTES, best);
    v_store(to.indices + i, best_row);
}

/// `to` is in scratch memory, which is padded to whole vectors.
ALWAYS_INLINE void locate_columns(reducer r, bool floats, zm_partials to, zm_partials from,
                                  int64_t rows, int64_t length) {
    for (int64_t first = 0; first < rows; first += ROWS_TOGETHER) {
        const int64_t end = first + ROWS_TOGETHER < rows ? first + ROWS_TOGETHER : rows;
        int64_t i = 0;
        for (; i + LANES <= length; i += LANES)
            locate_down(r, floats, to, from, i, i + LANES, first, end);
        if (i < length)
            locate_down(r, floats, to, from, i, length, first, end);
    }
    for (int64_t i = 0; i < length; i += LANES) {
        const vint best_row = (vint)v_load(to.indices + i);
#pragma GCC unroll 2
        for (int k = 0; k < LANES; k += INDEX_LANES)
            v_store(to.indices + i + k, (vuint)(widened(best_row, k) * from.step + from.base));
    }
}

static void start_located(const zm_partials *to, const zm_partials *from, int64_t count) {
    const zm_partials source = *from;
    int64_t *indices = to->indices;
    int64_t i = 0;
    memmove(to->values, source.values, (size_t)count * LANE_BYTES);
    for (; i + INDEX_LANES <= count; i += INDEX_LANES)
        v_store(indices + i, (vuint)((vindex)v_load(source.indices + i) + source.base));
    for (; i < count; i++)
        indices[i] = source.indices[i] + source.base;
}

/// Keeps whichever value equals the pair's extreme, and if both do, the lower index. All indices
/// are in scratch memory, which is padded to whole vectors.
ALWAYS_INLINE void join_located(reducer r, bool floats, zm_partials to, zm_partials a,
                                zm_partials b, int64_t count) {
    for (int64_t i = 0; i < count; i += LANES) {
        fetch_for(b.values, i, LANES, b.fetch);
        const vuint x = load_up_to(a.values, i, count, r.identity);
        const vuint y = load_up_to(b.values, i, count, r.identity);
        const vuint extreme = r.combine(x, y);
        const vint in_x = floats ? same_value(x, extreme) | v_isnan((vfloat)x) : x == extreme;
        const vint in_y = floats ? same_value(y, extreme) | v_isnan((vfloat)y) : y == extreme;
        vindex indices[LANES / INDEX_LANES];
#pragma GCC unroll 2
        for (int k = 0; k < LANES; k += INDEX_LANES) {
            const vindex of_x = (vindex)v_load(a.indices + i + k) + a.base;
            const vindex of_y = (vindex)v_load(b.indices + i + k) + b.base;
            const vindex take_y = widened(in_y, k) & (~widened(in_x, k) | (of_y < of_x));
            indices[k / INDEX_LANES] = of_x ^ ((of_x ^ of_y) & take_y);
        }
        if (count - i >= LANES) {
            v_store(to.values + i * LANE_BYTES, extreme);
            memcpy(to.indices + i, indices, sizeof indices);
        } else {
            v_store_first(to.values + i * LANE_BYTES, (int)(count - i), extreme);
            memcpy(to.indices + i, indices, (size_t)(count - i) * sizeof(int64_t));
        }
    }
}

#endif
