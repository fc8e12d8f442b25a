// The loads and stores of a step. None touches a byte before its operand's first element or after
// its last, even where it reads the gaps between them.
#ifndef ZM_SIMD_LOOPS_MEMORY_H
#define ZM_SIMD_LOOPS_MEMORY_H

#include "simd/loops/step.h"
#include "simd/vector.h"

/// The memory of one vector's elements. Inlining turns all but `at` and `count` into constants.
typedef struct span {
    char *at;
    int size;
    spacing apart;
    int lanes, count; ///< that the vector has, and how many of them the step touches
} span;

ALWAYS_INLINE int count_in(step s, int k, int lanes) {
    const int rest = s.count - k * lanes;
    return LANE_BITS == 32 ? rest : rest < 0 ? 0 : rest > lanes ? lanes : rest;
}

/// Of the kth vector of a step.
ALWAYS_INLINE span span_of(port p, int size, spacing apart, int lanes, step s, int k) {
    return (span){p.at + (s.at + (int64_t)k * lanes) * apart.stride * size, size, apart, lanes,
                  s.is_partial ? count_in(s, k, lanes) : lanes};
}

/// The elements from the first that a span touches to the last.
ALWAYS_INLINE int extent_of(span s) { return (s.count - 1) * s.apart.stride + s.apart.last + 1; }

/// Records of n elements are within n vectors, their pieces. In a whole step, a piece that would
/// pass the last element starts early.
ALWAYS_INLINE int start_of_piece(span of, int piece, step s) {
    const int start = piece * of.lanes, latest = extent_of(of) - of.lanes;
    return s.is_partial || start < latest ? start : latest;
}

ALWAYS_INLINE span piece_of(span of, int piece, step s) {
    const int start = start_of_piece(of, piece, s), rest = extent_of(of) - start;
    return (span){of.at + (rest > 0 ? start * of.size : 0), of.size, every(1), of.lanes,
                  rest < 0          ? 0
                  : rest > of.lanes ? of.lanes
                                    : rest};
}

#if VECTOR_BYTES == 64
ALWAYS_INLINE __mmask64 first_bytes(int count) {
    return count > 0 ? UINT64_MAX >> (64 - count) : 0;
}
#endif

/// Fills `to` with adjacent elements, and then zeros.
ALWAYS_INLINE void read_some(void *to, span from) {
    const size_t size = (size_t)from.size;
    vuint v = {0};
#if VECTOR_BYTES == 64
    v = size == LANE_BYTES
            ? v_load_first(from.at, from.count, v)
            : (vuint)_mm512_maskz_loadu_epi8(first_bytes(from.count * from.size), from.at);
#else
    if (from.count == from.lanes)
        memcpy(&v, from.at, size * (size_t)from.lanes);
    else if (size == LANE_BYTES)
        v = v_load_first(from.at, from.count, v);
    else
        for (int64_t lane = 0; lane < from.count; lane++)
            memcpy((char *)&v + lane * from.size, from.at + lane * from.size, size);
#endif
    memcpy(to, &v, size * (size_t)from.lanes);
}

ALWAYS_INLINE void read_some_backwards(void *to, span from) {
    memset(to, 0, (size_t)from.size * (size_t)from.lanes);
    for (int64_t lane = 0; lane < from.count; lane++)
        memcpy((char *)to + lane * from.size, from.at - lane * from.size, (size_t)from.size);
}

ALWAYS_INLINE void write_some(span to, const void *from) {
    const size_t size = (size_t)to.size;
    vuint v = {0};
    memcpy(&v, from, size * (size_t)to.lanes);
#if VECTOR_BYTES == 64
    if (size == LANE_BYTES)
        v_store_first(to.at, to.count, v);
    else if (to.size * to.lanes <= VECTOR_BYTES / 2) // a narrower store crosses fewer cache lines
        _mm256_mask_storeu_epi8(to.at, (__mmask32)first_bytes(to.count * to.size),
                                _mm512_castsi512_si256((__m512i)v));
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
    const int bytes = from.lanes * from.size;
    if (!s.is_far || !p.ahead || from.apart.field > 0 || k * bytes % CACHE_LINE)
        return;
    EACH(piece, from.apart.stride) {
        // The address may be outside any tensor, where a prefetch is harmless but a pointer may
        // not go.
        const uintptr_t at = (uintptr_t)from.at + (uintptr_t)(p.ahead + piece * CACHE_LINE);
        if (p.to_l1)
            __builtin_prefetch((const char *)at, 0, 3); // NOLINT(*-int-to-ptr)
        else
            __builtin_prefetch((const char *)at, 0, 2); // NOLINT(*-int-to-ptr)
    }
}

ALWAYS_INLINE void read_vector(void *to, span from, step s) {
    if (s.is_partial)
        read_some(to, from);
    else
        memcpy(to, from.at, (size_t)from.size * (size_t)from.lanes);
}

ALWAYS_INLINE void write_vector(span to, const void *from, port p, step s) {
    const size_t bytes = (size_t)to.size * (size_t)to.lanes;
    if (s.is_far && p.streams)
        v_stream(to.at, from, bytes, bytes);
    else if (s.is_partial)
        write_some(to, from);
    else
        memcpy(to.at, from, bytes);
}

/// Which lane of two vectors a load takes `lane` from: of the elements so far, or of a piece.
ALWAYS_INLINE int lane_of_piece(span from, int lane, int piece, step s) {
    const int position = lane * from.apart.stride + from.apart.field;
    if (position / from.lanes == piece)
        return from.lanes + position - start_of_piece(from, piece, s);
    return piece == 1 && position < from.lanes ? position : lane;
}

/// The same for a piece that is stored: of the elements so far, or of the values of a field.
ALWAYS_INLINE int lane_of_field(span to, int lane, int piece, int field) {
    const int position = piece * to.lanes + lane;
    const int record = position / to.apart.stride, own = position % to.apart.stride;
    if (own == field)
        return to.lanes + record;
    return field == 1 && own == 0 ? record : lane;
}

// Clang's shuffle takes only literal lanes. It finds the shuffle in a loop over them, unless it can
// trace single lanes further back.
#ifdef __clang__
#define SHUFFLE(to, a, b, sources, count)                                                          \
    do {                                                                                           \
        __typeof__(to) first = (a), second = (b);                                                  \
        if (sizeof first >= 16) {                                                                  \
            CONCEAL(first);                                                                        \
            CONCEAL(second);                                                                       \
        }                                                                                          \
        (to) = first;                                                                              \
        EACH(lane, count)                                                                          \
        (to)[lane] = ((sources)[lane] < (count) ? first : second)[(sources)[lane] % (count)];      \
    } while (false)
#else
#define SHUFFLE(to, a, b, sources, count) ((to) = __builtin_shuffle(a, b, sources))
#endif

/// Replaces `v` by lanes of itself and of `other`: `lane` takes the one that `source` gives.
#define MERGE(v, other, source)                                                                    \
    do {                                                                                           \
        __typeof__(v) so_far = (v), sources = {0};                                                 \
        EACH(lane, COUNT) sources[lane] = (__typeof__(sources[0]))(source);                        \
        SHUFFLE(v, so_far, other, sources, COUNT);                                                 \
    } while (false)

/// Defines a load of elements that lie -1 or from 1 to 4 apart, and a store of whole records of 1
/// to 4 fields. The loads of one record's fields read the same pieces, which the compiler shares.
#define DEFINE_TRANSFERS(load, store, vector, element)                                             \
    ALWAYS_INLINE vector load(port p, spacing apart, step s, int k) {                              \
        enum { SIZE = sizeof(element), COUNT = sizeof(vector) / SIZE };                            \
        const span from = span_of(p, SIZE, apart, COUNT, s, k);                                    \
        vector v, next;                                                                            \
        if (apart.stride < 0 && s.is_partial) {                                                    \
            read_some_backwards(&v, from);                                                         \
        } else if (apart.stride < 0) {                                                             \
            memcpy(&v, from.at + SIZE - sizeof v, sizeof v);                                       \
            MERGE(v, so_far, COUNT - 1 - lane);                                                    \
        } else {                                                                                   \
            fetch_ahead(from, p, s, k);                                                            \
            read_vector(&v, piece_of(from, 0, s), s);                                              \
            EACH(later, apart.stride - 1) {                                                        \
                read_vector(&next, piece_of(from, later + 1, s), s);                               \
                MERGE(v, next, lane_of_piece(from, lane, later + 1, s));                           \
            }                                                                                      \
        }                                                                                          \
        return v;                                                                                  \
    }                                                                                              \
    ALWAYS_INLINE void store(port p, int n_fields, const vector *fields, step s, int k) {          \
        enum { SIZE = sizeof(element), COUNT = sizeof(vector) / SIZE };                            \
        const span to = span_of(p, SIZE, field_of(n_fields, 0, n_fields - 1), COUNT, s, k);        \
        EACH(piece, n_fields) {                                                                    \
            vector v = fields[0];                                                                  \
            EACH(later, n_fields - 1)                                                              \
            MERGE(v, fields[later + 1], lane_of_field(to, lane, piece, later + 1));                \
            write_vector(piece_of(to, piece, s), &v, p, s);                                        \
        }                                                                                          \
    }

DEFINE_TRANSFERS(load_by_merging, store_by_merging, vuint, lane_uint)

ALWAYS_INLINE vuint load_lanes(port p, spacing apart, step s, int k) {
#ifdef V_SHUFFLES_RECORDS
    if (apart.stride > 1) {
        const span from = span_of(p, LANE_BYTES, apart, LANES, s, k);
        vuint pieces[MOST_FIELDS];
        fetch_ahead(from, p, s, k);
        // As in a partial step, the last piece ends early rather than starts early.
        EACH(piece, apart.stride)
        read_some(&pieces[piece], piece_of(from, piece, (step){.is_partial = true}));
        return v_field_of(pieces, apart.stride, apart.field, LANE_BYTES);
    }
#endif
    return load_by_merging(p, apart, s, k);
}

ALWAYS_INLINE void store_lanes(port p, int n_fields, const vuint *fields, step s, int k) {
#ifdef V_SHUFFLES_RECORDS
    if (n_fields > 1) {
        const span to = span_of(p, LANE_BYTES, field_of(n_fields, 0, n_fields - 1), LANES, s, k);
        EACH(piece, n_fields) {
            const vuint v = v_piece_of(fields, n_fields, piece, LANE_BYTES);
            write_vector(piece_of(to, piece, s), &v, p, s);
        }
        return;
    }
#endif
    store_by_merging(p, n_fields, fields, s, k);
}

ALWAYS_INLINE vuint splat_lanes(uint64_t bits) { return v_splat_uint((lane_uint)bits); }

ALWAYS_INLINE vint lane_numbers(void) {
    vint numbers = {0};
    EACH(lane, LANES) numbers[lane] = lane;
    return numbers;
}

/// Of a vector's elements in their row.
ALWAYS_INLINE vuint positions(step s, int k) {
    return (vuint)(lane_numbers() + k * LANES) + (lane_uint)s.at;
}

#if LANE_BITS == 32
DEFINE_TRANSFERS(load_halves, store_halves, vhalves, uint16_t)
DEFINE_TRANSFERS(load_bytes, store_bytes, vbytes, uint8_t)

ALWAYS_INLINE vhalves splat_halves(uint64_t bits) { return (vhalves){0} + (uint16_t)bits; }
ALWAYS_INLINE vbytes splat_bytes(uint64_t bits) { return (vbytes){0} + (uint8_t)bits; }
#endif

#endif
