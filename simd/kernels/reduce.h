// Reducing rows and joining partial results, for any reducer.
#ifndef ZM_SIMD_KERNELS_REDUCE_H
#define ZM_SIMD_KERNELS_REDUCE_H

#include "simd/kernels/stage.h"

enum { PARTIALS = ZM_PARTIALS, PARTIAL_VECTORS = PARTIALS / LANES };

typedef vuint (*combine_fn)(vuint a, vuint b);

/// A reducer in lanes of one type. Inlining turns its members into constants.
typedef struct reducer {
    combine_fn combine;
    vuint identity;
    bool rounds; ///< so that the order of combining shows in the result
} reducer;

/// The same reducer, but it sends element i to partial i mod PARTIALS even if it does not round.
ALWAYS_INLINE reducer in_order(reducer r) { return (reducer){r.combine, r.identity, true}; }

ALWAYS_INLINE vuint load_at(const char *row, int64_t i) { return v_load(row + i * LANE_BYTES); }

ALWAYS_INLINE vuint load_up_to(const char *row, int64_t i, int64_t end, vuint rest) {
    return end - i >= LANES ? load_at(row, i)
                            : v_load_first(row + i * LANE_BYTES, (int)(end - i), rest);
}

/// Prefetches for the `count` values from `i` on, if they come from a tensor beyond the cache.
ALWAYS_INLINE void fetch_for(const char *row, int64_t i, int64_t count, zm_fetch fetch) {
    if (fetch.ahead)
#pragma GCC unroll 4
        for (int64_t at = 0; at < count * LANE_BYTES; at += CACHE_LINE)
            prefetch(row + i * LANE_BYTES, fetch.ahead + at, fetch.to_l1);
}

ALWAYS_INLINE vuint reduce_in_order(reducer r, const char *row, int64_t length, zm_fetch fetch) {
    vuint partials[PARTIAL_VECTORS];
#pragma GCC unroll 16
    for (int k = 0; k < PARTIAL_VECTORS; k++)
        partials[k] = r.identity;
    int64_t i = 0;
    for (; i + PARTIALS <= length; i += PARTIALS) {
        fetch_for(row, i, PARTIALS, fetch);
#pragma GCC unroll 16
        for (int64_t k = 0; k < PARTIAL_VECTORS; k++)
            partials[k] = r.combine(partials[k], load_at(row, i + k * LANES));
    }
#pragma GCC unroll 16
    for (int k = 0; k < PARTIAL_VECTORS; k++, i += LANES)
        if (i < length)
            partials[k] = r.combine(partials[k], load_up_to(row, i, length, r.identity));
#pragma GCC unroll 4
    for (int half = PARTIAL_VECTORS / 2; half > 0; half /= 2)
#pragma GCC unroll 8
        for (int k = 0; k < half; k++)
            partials[k] = r.combine(partials[k], partials[k + half]);
    return partials[0];
}

enum { GROUP = 4 * LANES };

// Four vectors meet before they join a total, which keeps the dependency chain short.
ALWAYS_INLINE vuint reduce_group(reducer r, const char *row, int64_t i, zm_fetch fetch) {
    const int64_t lanes = LANES;
    fetch_for(row, i, GROUP, fetch);
    return r.combine(r.combine(load_at(row, i), load_at(row, i + lanes)),
                     r.combine(load_at(row, i + 2 * lanes), load_at(row, i + 3 * lanes)));
}

/// Reduces the values from `i` on into `total`.
ALWAYS_INLINE vuint reduce_freely(reducer r, vuint total, const char *row, int64_t i,
                                  int64_t length, zm_fetch fetch) {
    for (; i + GROUP <= length; i += GROUP)
        total = r.combine(total, reduce_group(r, row, i, fetch));
    for (; i < length; i += LANES)
        total = r.combine(total, load_up_to(row, i, length, r.identity));
    return total;
}

/// Reduces by halving, and leaves the result in every lane.
ALWAYS_INLINE vuint reduce_lanes(combine_fn combine, vuint total) {
#pragma GCC unroll 4
    for (int bytes = VECTOR_BYTES / 2; bytes >= LANE_BYTES; bytes /= 2)
        total = combine(total, v_exchange(total, bytes));
    return total;
}

ALWAYS_INLINE void store_lane(char *values, int64_t i, vuint v) {
    memcpy(values + i * LANE_BYTES, &(lane_uint){v[0]}, LANE_BYTES);
}

/// Halves as reduce_lanes does, but two vectors at a time, and gives the result of `totals[i]` in
/// lane i.
ALWAYS_INLINE vuint reduce_lanes_of_each(combine_fn combine, vuint totals[LANES]) {
    vint lane = {0};
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        lane[i] = i;
#pragma GCC unroll 4
    for (int half = LANES / 2; half > 0; half /= 2) {
        const vint is_low = (lane & half) == 0;
#pragma GCC unroll 8
        for (int i = 0; i < half; i++) {
            const vuint a = totals[i], b = totals[i + half];
            totals[i] = combine(v_select_uint(is_low, a, b),
                                v_exchange(v_select_uint(is_low, b, a), half * LANE_BYTES));
        }
    }
    return totals[0];
}

ALWAYS_INLINE vuint reduce_to_vector(reducer r, const char *row, int64_t length, zm_fetch fetch) {
    return r.rounds ? reduce_in_order(r, row, length, fetch)
                    : reduce_freely(r, r.identity, row, 0, length, fetch);
}

ALWAYS_INLINE void reduce_to_vectors(reducer r, vuint *totals, const char *row, zm_partials from,
                                     int64_t length) {
#pragma GCC unroll 1
    for (int64_t i = 0; i < LANES; i++) {
        if (length < PARTIALS || (!r.rounds && length < GROUP))
            fetch_for(row + i * from.row_bytes, 0, length, from.fetch);
        totals[i] = reduce_to_vector(r, row + i * from.row_bytes, length, from.fetch);
    }
}

/// Reduces as many rows as there are lanes. The commonest lengths are spared the tests for a tail.
ALWAYS_INLINE vuint reduce_many_rows(reducer r, const char *row, zm_partials from, int64_t length) {
    vuint totals[LANES];
    if (length == PARTIALS / 2)
        reduce_to_vectors(r, totals, row, from, PARTIALS / 2);
    else if (length == PARTIALS)
        reduce_to_vectors(r, totals, row, from, PARTIALS);
    else
        reduce_to_vectors(r, totals, row, from, length);
    return reduce_lanes_of_each(r.combine, totals);
}

ALWAYS_INLINE void reduce_rows(reducer r, char *results, zm_partials from, int64_t rows,
                               int64_t length) {
    int64_t i = 0;
    for (; i + LANES <= rows; i += LANES)
        v_store(results + i * LANE_BYTES,
                reduce_many_rows(r, from.values + i * from.row_bytes, from, length));
    for (; i < rows; i++) {
        const vuint lanes =
            reduce_to_vector(r, from.values + i * from.row_bytes, length, from.fetch);
        store_lane(results, i, reduce_lanes(r.combine, lanes));
    }
}

ALWAYS_INLINE void start(reducer r, char *to, const char *from, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        v_store(to + i * LANE_BYTES, r.combine(r.identity, load_at(from, i)));
    if (i < count)
        v_store_first(to + i * LANE_BYTES, (int)(count - i),
                      r.combine(r.identity, load_up_to(from, i, count, r.identity)));
}

ALWAYS_INLINE void join(reducer r, char *to, const char *a, const char *b, int64_t count,
                        zm_fetch fetch) {
    int64_t i = 0;
#pragma GCC unroll 2
    for (; i + LANES <= count; i += LANES) {
        fetch_for(b, i, LANES, fetch);
        v_store(to + i * LANE_BYTES, r.combine(load_at(a, i), load_at(b, i)));
    }
    if (i < count)
        v_store_first(
            to + i * LANE_BYTES, (int)(count - i),
            r.combine(load_up_to(a, i, count, r.identity), load_up_to(b, i, count, r.identity)));
}

/// Of the vectors at `i` in each eighth, which has `count` values.
ALWAYS_INLINE vuint halve_thrice(reducer r, const char *from, int64_t i, int64_t count,
                                 int64_t end) {
    vuint v[8];
#pragma GCC unroll 8
    for (int64_t k = 0; k < 8; k++)
        v[k] = load_up_to(from + k * count * LANE_BYTES, i, end, r.identity);
    return r.combine(r.combine(r.combine(v[0], v[4]), r.combine(v[2], v[6])),
                     r.combine(r.combine(v[1], v[5]), r.combine(v[3], v[7])));
}

/// The values are read in eight places at once, so it is those after them all that are prefetched.
ALWAYS_INLINE void join_eighths(reducer r, char *to, const char *from, int64_t count,
                                zm_fetch fetch) {
    fetch.ahead = fetch.ahead ? (int32_t)(8 * count * LANE_BYTES) : 0;
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        fetch_for(from, 8 * i, (int64_t)8 * LANES, fetch);
        v_store(to + i * LANE_BYTES, halve_thrice(r, from, i, count, i + LANES));
    }
    if (i < count)
        v_store_first(to + i * LANE_BYTES, (int)(count - i),
                      halve_thrice(r, from, i, count, count));
}

/// Combines the vectors of a block into `partials`, which the row's first elements start.
ALWAYS_INLINE void reduce_block(reducer r, char *partials, size_t i, block held) {
    enum { TOUCHED = ((int)PARTIALS < BLOCK ? (int)PARTIALS : BLOCK) / LANES };
    if (__builtin_expect(i == 0, false))
#pragma GCC unroll 16
        for (int k = 0; k < PARTIAL_VECTORS; k++)
            v_store(partials + (size_t)k * VECTOR_BYTES, r.identity);
    if (!r.rounds) {
        const vuint *v = held.v;
        const vuint low = r.combine(r.combine(v[0], v[1]), r.combine(v[2], v[3]));
        const vuint high = r.combine(r.combine(v[4], v[5]), r.combine(v[6], v[7]));
        v_store(partials, r.combine(v_load(partials), r.combine(low, high)));
        return;
    }
#pragma GCC unroll 8
    for (size_t k = 0; k < TOUCHED; k++) {
        char *at = partials + (i % PARTIALS + k * LANES) * LANE_BYTES;
        vuint partial = v_load(at);
#pragma GCC unroll 8
        for (size_t next = k; next < ZM_BLOCK_VECTORS; next += TOUCHED)
            partial = r.combine(partial, held.v[next]);
        v_store(at, partial);
    }
}

ALWAYS_INLINE void store_or_reduce(reducer r, bool along_row, const zm_stage *stage, size_t offset,
                                   block held) {
    const zm_port *port = &stage->ports[0];
    char *to = port->at + offset;
    if (!port->reduces) {
        EACH_VECTOR(k) { v_store(to + k * VECTOR_BYTES, held.v[k]); }
    } else if (along_row) {
        reduce_block(r, port->at, offset / LANE_BYTES, held);
    } else {
        EACH_VECTOR(k) {
            v_store(to + k * VECTOR_BYTES, r.combine(v_load(to + k * VECTOR_BYTES), held.v[k]));
        }
    }
    enter_if_any(stage + 1, offset, held);
}

#endif
