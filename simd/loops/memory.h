// The loads and stores of a step. None touches a byte before its operand's first element or after
// its last, even where it reads the gaps between them.
#ifndef ZM_SIMD_LOOPS_MEMORY_H
#define ZM_SIMD_LOOPS_MEMORY_H

#include "simd/loops/step.h"
#include "simd/vector.h"

/// The elements of one vector in memory. Inlining turns all but `at` and `count` into constants.
typedef struct span {
    char *at;
    int size, stride;
    int lanes, count; ///< that the vector has, and how many of them a partial step touches
} span;

ALWAYS_INLINE int count_in(step s, int k, int lanes) {
    const int rest = s.count - k * lanes;
    return LANE_BITS == 32 ? rest : rest < 0 ? 0 : rest > lanes ? lanes : rest;
}

/// Of the kth vector of a step.
ALWAYS_INLINE span span_of(port p, int size, int stride, int lanes, step s, int k) {
    return (span){p.at + (s.at + (int64_t)k * lanes) * stride * size, size, stride, lanes,
                  count_in(s, k, lanes)};
}

#if VECTOR_BYTES == 64
ALWAYS_INLINE __mmask64 first_bytes(int count) { return UINT64_MAX >> (64 - count); }
#endif

/// Fills `to` with the elements of a partial step, and then zeros.
ALWAYS_INLINE void read_some(void *to, span from) {
    const size_t size = (size_t)from.size;
    vuint v = {0};
#if VECTOR_BYTES == 64
    if (from.stride == 1)
        v = size == LANE_BYTES
                ? v_load_first(from.at, from.count, v)
                : (vuint)_mm512_maskz_loadu_epi8(first_bytes(from.count * from.size), from.at);
#else
    if (from.stride == 1 && from.count == from.lanes)
        memcpy(&v, from.at, size * (size_t)from.lanes);
    else if (from.stride == 1 && size == LANE_BYTES)
        v = v_load_first(from.at, from.count, v);
#endif
    else
        for (int64_t lane = 0; lane < from.count; lane++)
            memcpy((char *)&v + lane * from.size, from.at + lane * from.stride * from.size, size);
    memcpy(to, &v, size * (size_t)from.lanes);
}

ALWAYS_INLINE void write_some(span to, const void *from) {
    const size_t size = (size_t)to.size;
    vuint v = {0};
    memcpy(&v, from, size * (size_t)to.lanes);
#if VECTOR_BYTES == 64
    if (size == LANE_BYTES)
        v_store_first(to.at, to.count, v);
    else
        _mm512_mask_storeu_epi8(to.at, first_bytes(to.count * to.size), (__m512i)v);
#else
    if (to.count == to.lanes)
        memcpy(to.at, &v, size * (size_t)to.lanes);
    else if (size == LANE_BYTES)
        v_store_first(to.at, to.count, v);
    else
        for (int64_t lane = 0; lane < to.count; lane++)
            memcpy(to.at + lane * to.size, (char *)&v + lane * to.size, size);
#endif
}

ALWAYS_INLINE void fetch_ahead(span from, port p, step s, int k) {
    // The address may be outside any tensor, where a prefetch is harmless but a pointer may not go.
    const uintptr_t at = (uintptr_t)from.at + (uintptr_t)p.ahead;
    if (s.is_far && p.ahead && k * from.lanes * from.stride * from.size % CACHE_LINE == 0)
        __builtin_prefetch((const char *)at, 0, 2); // NOLINT(*-int-to-ptr)
}

ALWAYS_INLINE void write_vector(span to, const void *from, port p, step s) {
    const size_t bytes = (size_t)to.size * (size_t)to.lanes;
    if (s.is_partial)
        write_some(to, from);
    else if (s.is_far && p.streams)
        v_stream(to.at, from, bytes, bytes);
    else
        memcpy(to.at, from, bytes);
}

/// Elements that lie `stride` apart are within that many vectors. The last of these starts early,
/// to end with the last element.
ALWAYS_INLINE int64_t start_of_piece(span from, int piece) {
    return piece * from.lanes - (piece == from.stride - 1 ? from.stride - 1 : 0);
}

/// Which lane of two vectors goes to `lane`: of the elements so far, or of the next piece.
ALWAYS_INLINE int source_of_lane(span from, int lane, int piece) {
    const int position = lane * from.stride;
    if (from.stride < 0)
        return from.lanes - 1 - lane;
    if (position / from.lanes == piece)
        return from.lanes + position - (int)start_of_piece(from, piece);
    return piece == 1 && position < from.lanes ? position : lane;
}

// Clang's shuffle takes only literal lanes, but it finds the shuffle in a loop over them.
#ifdef __clang__
#define SHUFFLE(to, a, b, sources, count)                                                          \
    EACH(lane, count)(to)[lane] = ((sources)[lane] < (count) ? (a) : (b))[(sources)[lane] % (count)]
#else
#define SHUFFLE(to, a, b, sources, count) ((to) = __builtin_shuffle(a, b, sources))
#endif

/// Defines a load of elements that lie -1 or from 1 to 4 apart, and a store of adjacent ones.
#define DEFINE_TRANSFERS(load, store, vector, element)                                             \
    ALWAYS_INLINE vector load(port p, int stride, step s, int k) {                                 \
        enum { SIZE = sizeof(element), COUNT = sizeof(vector) / SIZE };                            \
        const span from = span_of(p, SIZE, stride, COUNT, s, k);                                   \
        vector v;                                                                                  \
        if (s.is_partial) {                                                                        \
            read_some(&v, from);                                                                   \
            return v;                                                                              \
        }                                                                                          \
        fetch_ahead(from, p, s, k);                                                                \
        memcpy(&v, stride < 0 ? from.at + SIZE - sizeof v : from.at, sizeof v);                    \
        const int n_shuffles = stride < 0 ? 1 : stride - 1;                                        \
        EACH(extra, n_shuffles) {                                                                  \
            vector so_far = v, next = v, sources = {0};                                            \
            if (stride > 0)                                                                        \
                memcpy(&next, from.at + start_of_piece(from, extra + 1) * SIZE, sizeof next);      \
            EACH(lane, COUNT) sources[lane] = (element)source_of_lane(from, lane, extra + 1);      \
            SHUFFLE(v, so_far, next, sources, COUNT);                                              \
        }                                                                                          \
        return v;                                                                                  \
    }                                                                                              \
    ALWAYS_INLINE void store(port p, vector v, step s, int k) {                                    \
        write_vector(span_of(p, sizeof(element), 1, sizeof v / sizeof(element), s, k), &v, p, s);  \
    }

DEFINE_TRANSFERS(load_lanes, store_lanes, vuint, lane_uint)

ALWAYS_INLINE vuint splat_lanes(uint64_t bits) { return v_splat_uint((lane_uint)bits); }

#if LANE_BITS == 32
DEFINE_TRANSFERS(load_halves, store_halves, vhalves, uint16_t)
DEFINE_TRANSFERS(load_bytes, store_bytes, vbytes, uint8_t)

ALWAYS_INLINE vhalves splat_halves(uint64_t bits) { return (vhalves){0} + (uint16_t)bits; }
ALWAYS_INLINE vbytes splat_bytes(uint64_t bits) { return (vbytes){0} + (uint8_t)bits; }
#endif

#endif
