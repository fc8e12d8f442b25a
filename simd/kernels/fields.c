// The stages that load and store whole records. One field is in a bank, and the others in memory.
#include "simd/kernels/shuffle.h"

/// Where a stage has a block of records. Inlining turns `n` and `field` into constants.
typedef struct layout {
    int n, field;
    char *records;
    char *others[ZM_MAX_FIELDS - 1];
} layout;

ALWAYS_INLINE layout layout_of(const zm_stage *stage, size_t offset, int n, int field) {
    layout l = {n, field, .records = block_at(&stage->ports[0], offset, (size_t)n * LANE_BYTES)};
    EACH_FIELD(k, n - 1) { l.others[k] = block_at(&stage->ports[k + 1], offset, LANE_BYTES); }
    return l;
}

/// The kth vector of a field that is in memory.
ALWAYS_INLINE char *other_at(layout l, int64_t field, size_t k) {
    return l.others[field - (field > l.field)] + k * VECTOR_BYTES;
}

/// The records of the kth vector fill `n` vectors, their pieces.
ALWAYS_INLINE char *piece_at(layout l, int64_t piece, size_t k) {
    return l.records + (k * (size_t)l.n + (size_t)piece) * VECTOR_BYTES;
}

ALWAYS_INLINE void fetch_records(layout l, int32_t ahead) {
    if (ahead)
#pragma GCC unroll 8
        for (int64_t line = 0; line < l.n * (int64_t)sizeof(block); line += CACHE_LINE)
            prefetch(l.records, ahead + line, false);
}

ALWAYS_INLINE vuint separate(layout l, size_t k) {
    vectors pieces = {0};
    EACH_FIELD(piece, l.n) { pieces.v[piece] = v_load(piece_at(l, piece, k)); }
    const vectors fields = shuffled((shuffle){l.n, LANE_BYTES, false}, pieces);
    EACH_FIELD(field, l.n) {
        if (field != l.field)
            v_store(other_at(l, field, k), fields.v[field]);
    }
    return fields.v[l.field];
}

/// How many bytes at a time a port streams, or 0 if it stores to the cache.
ALWAYS_INLINE size_t streamed_bytes(const zm_port *port, layout l) {
    if (!port->stream)
        return 0;
    return (uintptr_t)l.records % VECTOR_BYTES == 0 ? VECTOR_BYTES : ZM_STREAM_ALIGNMENT;
}

/// `other` is the second field of a pair if that is in a bank too.
ALWAYS_INLINE void interleave(layout l, size_t k, vuint own, const vuint *other, size_t streamed) {
    vectors fields = {0};
    EACH_FIELD(field, l.n) {
        fields.v[field] = field == l.field ? own : other ? *other : v_load(other_at(l, field, k));
    }
    const vectors pieces = shuffled((shuffle){l.n, LANE_BYTES, true}, fields);
    EACH_FIELD(piece, l.n) {
        const vuint v = pieces.v[piece];
        if (__builtin_expect(streamed == 0, true))
            v_store(piece_at(l, piece, k), v);
        else if (streamed == VECTOR_BYTES)
            v_stream(piece_at(l, piece, k), &v, VECTOR_BYTES, VECTOR_BYTES);
        else
            v_stream(piece_at(l, piece, k), &v, VECTOR_BYTES, ZM_STREAM_ALIGNMENT);
    }
    keep_order();
}

// clang-format off
#define SEPARATE(k, to)        to##k = separate(l, k); keep_order();
#define WITH_MEMORY(k, unused) interleave(l, k, a##k, NULL, streamed);
#define WITH_BANK(k, bank)     interleave(l, k, a##k, (vuint[]){bank##k}, streamed);

#define DEFINE_LOAD(to, n, field)                                                                  \
    static void load_##field##_of_##n##_##to(STAGE_PARAMETERS) {                                   \
        const layout l = layout_of(stage, offset, n, field);                                       \
        fetch_records(l, stage->ports[0].ahead);                                                   \
        EACH_REGISTER(SEPARATE, to)                                                                \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

#define DEFINE_STORE(name, n, field, WITH, bank)                                                   \
    static void store_##field##_of_##n##name(STAGE_PARAMETERS) {                                   \
        const layout l = layout_of(stage, offset, n, field);                                       \
        const size_t streamed = streamed_bytes(stage->ports, l);                                   \
        EACH_REGISTER(WITH, bank)                                                                  \
        enter_if_any(stage + 1, offset, BLOCK_IN(a));                                              \
    }

#define DEFINE_STAGES(n, field)                                                                    \
    EACH_BANK(DEFINE_LOAD, n, field) DEFINE_STORE(, n, field, WITH_MEMORY, a)
#define LIST_LOAD(to, n, field) [n][field].load[BANK_##to] = (zm_stage_fn)load_##field##_of_##n##_##to,
#define LIST_STAGES(n, field)                                                                      \
    EACH_BANK(LIST_LOAD, n, field) [n][field].store[0] = (zm_stage_fn)store_##field##_of_##n,
#define EACH_LAYOUT(X) X(2, 0) X(2, 1) X(3, 0) X(3, 1) X(3, 2) X(4, 0) X(4, 1) X(4, 2) X(4, 3)

#define DEFINE_PAIR(field, bank) DEFINE_STORE(_with_##bank, 2, field, WITH_BANK, bank)
#define LIST_PAIR(field, bank)                                                                     \
    [2][field].store[BANK_##bank] = (zm_stage_fn)store_##field##_of_2_with_##bank,
#if BANKS == 3
#define EACH_PAIR(X) X(0, b) X(0, c) X(1, b) X(1, c)
#else
#define EACH_PAIR(X)
#endif

EACH_LAYOUT(DEFINE_STAGES)
EACH_PAIR(DEFINE_PAIR)

zm_record_table EXPORTED(records) = {EACH_LAYOUT(LIST_STAGES) EACH_PAIR(LIST_PAIR)};
// clang-format on
