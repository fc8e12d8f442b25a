// The stages that load a field of records, and that store whole records.
#include "simd/kernels/shuffle.h"

/// Records with a field in each lane.
ALWAYS_INLINE vuint read_field(const char *records, int n, int field) {
    vectors in = {0};
    EACH_FIELD(k, n) { in.v[k] = v_load(records + k * VECTOR_BYTES); }
    return shuffled((shuffle){n, LANE_BYTES, false}, in).v[field];
}

ALWAYS_INLINE const char *open_records(const zm_port *port, size_t offset, int n) {
    const char *records = block_at(port, offset, (size_t)n * LANE_BYTES);
    if (port->ahead)
#pragma GCC unroll 8
        for (int64_t line = 0; line < n * (int64_t)sizeof(block); line += CACHE_LINE)
            prefetch(records, port->ahead + line, false);
    return records;
}

/// Streams in pieces of so many bytes or, if 0, stores to the cache.
ALWAYS_INLINE void write_records(char *to, const char *const *others, block held, int n, int field,
                                 size_t piece) {
    EACH_VECTOR(k) {
        vectors in = {0};
        EACH_FIELD(f, n) {
            in.v[f] = f == field ? held.v[k] : v_load(others[f - (f > field)] + k * VECTOR_BYTES);
        }
        const vectors out = shuffled((shuffle){n, LANE_BYTES, true}, in);
        EACH_FIELD(f, n) {
            char *at = to + (k * (size_t)n + (size_t)f) * VECTOR_BYTES;
            if (piece)
                v_stream(at, &(vuint[]){out.v[f]}, VECTOR_BYTES, piece);
            else
                v_store(at, out.v[f]);
        }
    }
}

ALWAYS_INLINE void store_records(const zm_stage *stage, size_t offset, block held, int n,
                                 int field) {
    char *to = block_at(&stage->ports[0], offset, (size_t)n * LANE_BYTES);
    const char *others[ZM_MAX_FIELDS - 1] = {0};
    EACH_FIELD(k, n - 1) { others[k] = block_at(&stage->ports[k + 1], offset, LANE_BYTES); }
    if (!stage->ports[0].stream)
        write_records(to, others, held, n, field, 0);
    else if ((uintptr_t)to % VECTOR_BYTES == 0)
        write_records(to, others, held, n, field, VECTOR_BYTES);
    else
        write_records(to, others, held, n, field, ZM_STREAM_ALIGNMENT);
    enter_if_any(stage + 1, offset, held);
}

// clang-format off
#define LOAD_VECTOR(k, to, n, field)                                                               \
    to##k = read_field(records + (size_t)(k) * (n) * VECTOR_BYTES, n, field);                      \
    keep_order();

#define DEFINE_LOAD(to, n, field)                                                                  \
    static void load_##field##_of_##n##_##to(STAGE_PARAMETERS) {                                   \
        const char *records = open_records(stage->ports, offset, n);                               \
        EACH_REGISTER(LOAD_VECTOR, to, n, field)                                                   \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

#define DEFINE_STAGES(n, field)                                                                    \
    EACH_BANK(DEFINE_LOAD, n, field)                                                               \
    static void store_##field##_of_##n(STAGE_PARAMETERS) {                                         \
        store_records(stage, offset, BLOCK_IN(a), n, field);                                       \
    }

#define LIST_LOAD(to, n, field) [BANK_##to] = (zm_stage_fn)load_##field##_of_##n##_##to,
#define LIST_STAGES(n, field)                                                                      \
    [n][field] = {{EACH_BANK(LIST_LOAD, n, field)}, (zm_stage_fn)store_##field##_of_##n},

#define EACH_LAYOUT(X) X(2, 0) X(2, 1) X(3, 0) X(3, 1) X(3, 2) X(4, 0) X(4, 1) X(4, 2) X(4, 3)

EACH_LAYOUT(DEFINE_STAGES)

zm_record_table EXPORTED(records) = {EACH_LAYOUT(LIST_STAGES)};
// clang-format on
