// Records of a few fields, such as pixels or complex numbers, to and from an array for each field.
#include "simd/kernels/shuffle.h"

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
