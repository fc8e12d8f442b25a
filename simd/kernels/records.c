// Records of a few fields, such as pixels or complex numbers, to and from an array for each field.
#include "simd/kernels/stage.h"

typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));

/// An order of `n` vectors of elements of `size` bytes, which inlining turns into constants.
typedef struct shuffle {
    int n, size;
    bool interleaves; ///< or else it separates
} shuffle;

/// Where element `to` of the result is among the elements of all the sources.
ALWAYS_INLINE int source_of(shuffle s, int to) {
    const int length = VECTOR_BYTES / s.size;
    return s.interleaves ? to % s.n * length + to / s.n : to % length * s.n + to / length;
}

/// Where element `i` of the result's vector `k` is among two vectors. These are the first two
/// sources or, in the `second` step that three sources take, the first step's result and the third.
ALWAYS_INLINE int index_of(shuffle s, int k, int i, bool second) {
    const int length = VECTOR_BYTES / s.size;
    const int source = source_of(s, k * length + i);
    if (source < 2 * length)
        return second ? i : source;
    return second ? source - length : source - 2 * length;
}

// Each compiler finds the instructions for a constant order, but they differ in how they are asked.
#ifdef __clang__
#define PERMUTE(type, a, b, order)                                                                 \
    _Pragma("unroll") for (int i = 0; i < length; i++)(order)[i] =                                 \
        ((int)(order)[i] < length ? (type)(a) : (type)(b))[(order)[i] % length]
#else
#define PERMUTE(type, a, b, order) (order) = __builtin_shuffle((type)(a), (type)(b), order)
#endif

#define DEFINE_PICK(type)                                                                          \
    ALWAYS_INLINE vuint pick_##type(shuffle s, int k, vuint a, vuint b, bool second) {             \
        type order = {0};                                                                          \
        const int length = sizeof order / sizeof order[0];                                         \
        _Pragma("GCC unroll 64") for (int i = 0; i < length; i++) order[i] =                       \
            (uint8_t)index_of(s, k, i, second);                                                    \
        PERMUTE(type, a, b, order);                                                                \
        return (vuint)order;                                                                       \
    }

DEFINE_PICK(vu8)
DEFINE_PICK(vu16)
DEFINE_PICK(vu32)
DEFINE_PICK(vu64)

ALWAYS_INLINE vuint pick(shuffle s, int k, vuint a, vuint b, bool second) {
    switch (s.size) {
    case 1: return pick_vu8(s, k, a, b, second);
    case 2: return pick_vu16(s, k, a, b, second);
    case 4: return pick_vu32(s, k, a, b, second);
    default: return pick_vu64(s, k, a, b, second);
    }
}

typedef struct vectors {
    vuint v[ZM_MAX_FIELDS];
} vectors;

/// Twice over, this interleaves or separates four vectors.
ALWAYS_INLINE vectors shuffle_pairs(shuffle s, vectors in) {
    const shuffle pair = {2, s.size, s.interleaves};
    const vuint a = in.v[0], b = in.v[s.interleaves ? 2 : 1];
    const vuint c = in.v[s.interleaves ? 1 : 2], d = in.v[3];
    const vuint ab0 = pick(pair, 0, a, b, false), ab1 = pick(pair, 1, a, b, false);
    const vuint cd0 = pick(pair, 0, c, d, false), cd1 = pick(pair, 1, c, d, false);
    return s.interleaves ? (vectors){{ab0, ab1, cd0, cd1}} : (vectors){{ab0, cd0, ab1, cd1}};
}

ALWAYS_INLINE vuint pick_of_three(shuffle s, int k, vectors in) {
    return pick(s, k, pick(s, k, in.v[0], in.v[1], false), in.v[2], true);
}

ALWAYS_INLINE vectors shuffled(shuffle s, vectors in) {
    if (s.n == 2)
        return (vectors){
            {pick(s, 0, in.v[0], in.v[1], false), pick(s, 1, in.v[0], in.v[1], false)}};
    if (s.n == 3)
        return (vectors){
            {pick_of_three(s, 0, in), pick_of_three(s, 1, in), pick_of_three(s, 2, in)}};
    return shuffle_pairs(s, shuffle_pairs(s, in));
}

#define EACH_FIELD(k, n) _Pragma("GCC unroll 4") for (int64_t k = 0; (k) < (n); (k)++)

/// Copies the records from `first` on, one element at a time.
ALWAYS_INLINE void move_rest(shuffle s, const zm_records *r, int64_t first) {
    EACH_FIELD(k, s.n) {
        char *spaced = r->records + k * s.size, *field = r->fields[k];
        const int64_t end = field ? r->count * s.size : 0;
#pragma GCC unroll 4
        for (int64_t at = first * s.size; at < end; at += s.size)
            memcpy(s.interleaves ? spaced + at * s.n : field + at,
                   s.interleaves ? field + at : spaced + at * s.n, (size_t)s.size);
    }
}

ALWAYS_INLINE bool has_gaps(shuffle s, const zm_records *r) {
    bool found = false;
    EACH_FIELD(k, s.n) { found |= !r->fields[k]; }
    return found;
}

/// Fills a vector of each field, from its byte `at`. `is_plain` rules out gaps and prefetching.
ALWAYS_INLINE void separate_at(shuffle s, const zm_records *r, int64_t at, bool is_plain) {
    const char *from = r->records + at * s.n;
    vectors in = {0};
    EACH_FIELD(k, s.n) {
        if (!is_plain && r->fetch.ahead && k * VECTOR_BYTES % CACHE_LINE == 0)
            prefetch(from, r->fetch.ahead + k * VECTOR_BYTES, r->fetch.to_l1);
        in.v[k] = v_load(from + k * VECTOR_BYTES);
    }
    const vectors out = shuffled(s, in);
    EACH_FIELD(k, s.n) {
        if (is_plain || r->fields[k])
            v_store(r->fields[k] + at, out.v[k]);
    }
}

// The last vectors overlap those before them. The last record may end with the last field in use.
ALWAYS_INLINE void separate(shuffle s, zm_records r) {
    const int64_t whole = r.count - !r.fields[s.n - 1];
    const int64_t last = whole * s.size - VECTOR_BYTES;
    int64_t at = 0;
    if (!has_gaps(s, &r) && !r.fetch.ahead)
        for (; at <= last; at += VECTOR_BYTES)
            separate_at(s, &r, at, true);
    for (; last >= 0 && at < last + VECTOR_BYTES; at += VECTOR_BYTES)
        separate_at(s, &r, at < last ? at : last, false);
    move_rest(s, &r, last >= 0 ? whole : 0);
}

ALWAYS_INLINE vectors interleaved_at(shuffle s, const zm_records *r, int64_t at) {
    if (!r->fields[0])
        __builtin_unreachable(); // a record starts with a field in use
    vectors in = {0};
    EACH_FIELD(k, s.n) { in.v[k] = v_load((r->fields[k] ? r->fields[k] : r->fields[0]) + at); }
    return shuffled(s, in);
}

/// Another thread may be writing the gaps, so it will not do to read them and write them back.
ALWAYS_INLINE void interleave_with_gaps(shuffle s, zm_records r) {
    int64_t at = 0;
#ifdef V_STORES_BY_MASK
    vectors masks = {0};
    EACH_FIELD(k, s.n) { masks.v[k] = v_splat_uint(r.fields[k] ? UINT32_MAX : 0); }
    masks = shuffled(s, masks);
    for (; at + VECTOR_BYTES <= r.count * s.size; at += VECTOR_BYTES) {
        const vectors out = interleaved_at(s, &r, at);
        EACH_FIELD(k, s.n) {
            v_store_where(r.records + at * s.n + k * VECTOR_BYTES, masks.v[k], out.v[k]);
        }
    }
#endif
    move_rest(s, &r, at / s.size);
}

/// Streams in pieces of so many bytes or, if 0, stores to the cache.
ALWAYS_INLINE void interleave_at(shuffle s, const zm_records *r, int64_t at, size_t piece) {
    const vectors out = interleaved_at(s, r, at);
    EACH_FIELD(k, s.n) {
        char *to = r->records + at * s.n + k * VECTOR_BYTES;
        if (piece)
            v_stream(to, &(vuint[]){out.v[k]}, VECTOR_BYTES, piece);
        else
            v_store(to, out.v[k]);
    }
}

ALWAYS_INLINE void interleave(shuffle s, zm_records r) {
    const int64_t last = r.count * s.size - VECTOR_BYTES;
    if (has_gaps(s, &r) || last < 0) {
        interleave_with_gaps(s, r);
        return;
    }
    int64_t at = 0;
    if (r.streams && (uintptr_t)r.records % VECTOR_BYTES == 0)
        for (; at <= last; at += VECTOR_BYTES)
            interleave_at(s, &r, at, VECTOR_BYTES);
    else if (r.streams && (uintptr_t)r.records % ZM_STREAM_ALIGNMENT == 0)
        for (; at <= last; at += VECTOR_BYTES)
            interleave_at(s, &r, at, ZM_STREAM_ALIGNMENT);
    for (; at < last + VECTOR_BYTES; at += VECTOR_BYTES)
        interleave_at(s, &r, at < last ? at : last, 0);
}

ALWAYS_INLINE void move_shaped(const zm_records *records, int n, int size) {
    if (records->outwards)
        interleave((shuffle){n, size, true}, *records);
    else
        separate((shuffle){n, size, false}, *records);
}

ALWAYS_INLINE void move_sized(const zm_records *records, int size) {
    switch (records->n_fields) {
    case 2: move_shaped(records, 2, size); break;
    case 3: move_shaped(records, 3, size); break;
    default: move_shaped(records, 4, size); break;
    }
}

void EXPORTED(move_records)(const zm_records *records) {
    switch (records->size) {
    case 1: move_sized(records, 1); break;
    case 2: move_sized(records, 2); break;
    case 4: move_sized(records, 4); break;
    default: move_sized(records, 8); break;
    }
}
