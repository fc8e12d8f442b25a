// The loops that reduce rows and join partial results.
#include "simd/bodies/arithmetic.h"
#include "simd/kernels/stage.h"

/// A float sum or product sends element i to partial i mod PARTIALS, whatever the vector's width.
enum { PARTIALS = 32, PARTIAL_VECTORS = PARTIALS / LANES };

typedef vuint (*combine_fn)(vuint a, vuint b);
typedef vint (*test_fn)(vuint a, vuint b);

/// A reducer in lanes of one type. Inlining turns its members into constants.
typedef struct reducer {
    combine_fn combine;
    vuint identity;
    bool rounds; ///< so that the order of combining shows in the result
} reducer;

ALWAYS_INLINE vuint load_at(const char *row, int64_t i) { return v_load(row + i * LANE_BYTES); }

ALWAYS_INLINE vuint load_up_to(const char *row, int64_t i, int64_t end, vuint rest) {
    return end - i >= LANES ? load_at(row, i)
                            : v_load_first(row + i * LANE_BYTES, (int)(end - i), rest);
}

ALWAYS_INLINE vuint fold_in_order(reducer r, const char *row, int64_t length) {
    vuint partials[PARTIAL_VECTORS];
#pragma GCC unroll 16
    for (int k = 0; k < PARTIAL_VECTORS; k++)
        partials[k] = r.identity;
    int64_t i = 0;
    for (; i + PARTIALS <= length; i += PARTIALS)
#pragma GCC unroll 16
        for (int64_t k = 0; k < PARTIAL_VECTORS; k++)
            partials[k] = r.combine(partials[k], load_at(row, i + k * LANES));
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

// Four vectors meet before they join the total, which keeps the dependency chain short.
ALWAYS_INLINE vuint fold_freely(reducer r, const char *row, int64_t length) {
    const int64_t lanes = LANES;
    vuint total = load_up_to(row, 0, length, r.identity);
    int64_t i = lanes;
    for (; i + 4 * lanes <= length; i += 4 * lanes) {
        const vuint low = r.combine(load_at(row, i), load_at(row, i + lanes));
        const vuint high = r.combine(load_at(row, i + 2 * lanes), load_at(row, i + 3 * lanes));
        total = r.combine(total, r.combine(low, high));
    }
    for (; i < length; i += lanes)
        total = r.combine(total, load_up_to(row, i, length, r.identity));
    return total;
}

/// The row's result, in every lane.
ALWAYS_INLINE vuint fold_row(reducer r, const char *row, int64_t length) {
    vuint total = r.rounds ? fold_in_order(r, row, length) : fold_freely(r, row, length);
#pragma GCC unroll 4
    for (int bytes = VECTOR_BYTES / 2; bytes >= LANE_BYTES; bytes /= 2)
        total = r.combine(total, v_exchange(total, bytes));
    return total;
}

ALWAYS_INLINE void store_lane(char *values, int64_t i, vuint v) {
    memcpy(values + i * LANE_BYTES, &(lane_uint){v[0]}, LANE_BYTES);
}

ALWAYS_INLINE void reduce_rows(reducer r, const zm_partials *to, const zm_partials *from,
                               int64_t rows, int64_t length) {
    char *results = to->values;
    const char *row = from->values;
    for (int64_t i = 0; i < rows; i++, row += length * LANE_BYTES)
        store_lane(results, i, fold_row(r, row, length));
}

ALWAYS_INLINE void start(reducer r, char *to, const char *from, int64_t count) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        v_store(to + i * LANE_BYTES, r.combine(r.identity, load_at(from, i)));
    if (i < count)
        v_store_first(to + i * LANE_BYTES, (int)(count - i),
                      r.combine(r.identity, load_up_to(from, i, count, r.identity)));
}

ALWAYS_INLINE void join(reducer r, char *to, const char *a, const char *b, int64_t count) {
    int64_t i = 0;
#pragma GCC unroll 4
    for (; i + LANES <= count; i += LANES)
        v_store(to + i * LANE_BYTES, r.combine(load_at(a, i), load_at(b, i)));
    if (i < count)
        v_store_first(
            to + i * LANE_BYTES, (int)(count - i),
            r.combine(load_up_to(a, i, count, r.identity), load_up_to(b, i, count, r.identity)));
}

/// Where the row first holds `extreme`. The row is in cache by now, so this costs less than
/// carrying indices through the fold.
ALWAYS_INLINE int64_t find(test_fn ties, const char *row, int64_t length, vuint extreme) {
    const int64_t lanes = LANES;
    int64_t i = 0;
    for (; i + 4 * lanes <= length; i += 4 * lanes)
        if (v_any(ties(load_at(row, i), extreme) | ties(load_at(row, i + lanes), extreme) |
                  ties(load_at(row, i + 2 * lanes), extreme) |
                  ties(load_at(row, i + 3 * lanes), extreme)))
            break;
    for (; i < length; i += lanes) {
        const vint found = ties(load_up_to(row, i, length, extreme), extreme);
        if (v_any(found))
            return i + v_first(found);
    }
    return 0;
}

ALWAYS_INLINE vint same_bits(vuint a, vuint b) { return a == b; }
ALWAYS_INLINE vint same_value(vuint a, vuint b) { return (vfloat)a == (vfloat)b; }
ALWAYS_INLINE vint both_nan(vuint a, vuint b) { return v_isnan((vfloat)a) & v_isnan((vfloat)b); }

ALWAYS_INLINE void locate_rows(reducer r, bool floats, const zm_partials *to,
                               const zm_partials *from, int64_t rows, int64_t length) {
    const char *row = from->values;
    for (int64_t i = 0; i < rows; i++, row += length * LANE_BYTES) {
        const vuint extreme = fold_row(r, row, length);
        int64_t column = 0;
        if (!floats)
            column = find(same_bits, row, length, extreme);
        else if (isnan(((vfloat)extreme)[0]))
            column = find(both_nan, row, length, extreme);
        else
            column = find(same_value, row, length, extreme);
        store_lane(to->values, i, extreme);
        to->indices[i] = from->indices[column] + from->base;
    }
}

typedef int64_t vindex __attribute__((vector_size(VECTOR_BYTES)));
typedef lane_int vindex_mask __attribute__((vector_size(VECTOR_BYTES / (64 / LANE_BITS))));

enum { INDEX_LANES = VECTOR_BYTES / sizeof(int64_t) };

/// The lanes of `mask` from `first` on, as wide as indices.
ALWAYS_INLINE vindex index_mask(vint mask, int first) {
    vindex_mask part;
    memcpy(&part, (const char *)&mask + (size_t)first * LANE_BYTES, sizeof part);
    return __builtin_convertvector(part, vindex);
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
            const vindex take_y = index_mask(in_y, k) & (~index_mask(in_x, k) | (of_y < of_x));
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

#define ROWS_PARAMETERS const zm_partials *to, const zm_partials *from, int64_t rows, int64_t length
#define JOIN_PARAMETERS                                                                            \
    const zm_partials *to, const zm_partials *a, const zm_partials *b, int64_t count

#define DEFINE_REDUCER(body, type, identity, rounds)                                               \
    ALWAYS_INLINE vuint body##_erased(vuint a, vuint b) { return (vuint)body((type)a, (type)b); }  \
    ALWAYS_INLINE reducer body##_reducer(void) {                                                   \
        return (reducer){body##_erased, (vuint)(identity), rounds};                                \
    }                                                                                              \
    static void body##_rows(ROWS_PARAMETERS) {                                                     \
        reduce_rows(body##_reducer(), to, from, rows, length);                                     \
    }                                                                                              \
    static void body##_start(const zm_partials *to, const zm_partials *from, int64_t count) {      \
        start(body##_reducer(), to->values, from->values, count);                                  \
    }                                                                                              \
    static void body##_join(JOIN_PARAMETERS) {                                                     \
        join(body##_reducer(), to->values, a->values, b->values, count);                           \
    }

#define DEFINE_EXTREME(body, type, identity, floats)                                               \
    DEFINE_REDUCER(body, type, identity, false)                                                    \
    static void arg_##body##_rows(ROWS_PARAMETERS) {                                               \
        locate_rows(body##_reducer(), floats, to, from, rows, length);                             \
    }                                                                                              \
    static void arg_##body##_join(JOIN_PARAMETERS) {                                               \
        join_located(body##_reducer(), floats, *to, *a, *b, count);                                \
    }

DEFINE_REDUCER(add_float, vfloat, v_splat(0), true)
DEFINE_REDUCER(add_integer, vuint, v_splat_uint(0), false)
DEFINE_REDUCER(multiply_float, vfloat, v_splat(1), true)
DEFINE_REDUCER(multiply_integer, vuint, v_splat_uint(1), false)
DEFINE_EXTREME(minimum_float, vfloat, v_splat(INFINITY), true)
DEFINE_EXTREME(minimum_int, vint, v_splat_int(LANE_INT_MAX), false)
DEFINE_EXTREME(minimum_uint, vuint, v_splat_int(-1), false)
DEFINE_EXTREME(maximum_float, vfloat, v_splat(-INFINITY), true)
DEFINE_EXTREME(maximum_int, vint, v_splat_int(LANE_INT_MIN), false)
DEFINE_EXTREME(maximum_uint, vuint, v_splat_uint(0), false)

#define LOOPS(body)                                                                                \
    { body##_rows, body##_start, body##_join }
#define ARG_LOOPS(body)                                                                            \
    { arg_##body##_rows, start_located, arg_##body##_join }

zm_reduction_table EXPORTED(reductions) = {
    [ZM_REDUCE_SUM] = {LOOPS(add_float), LOOPS(add_integer), LOOPS(add_integer)},
    [ZM_REDUCE_PROD] = {LOOPS(multiply_float), LOOPS(multiply_integer), LOOPS(multiply_integer)},
    [ZM_REDUCE_MIN] = {LOOPS(minimum_float), LOOPS(minimum_int), LOOPS(minimum_uint)},
    [ZM_REDUCE_MAX] = {LOOPS(maximum_float), LOOPS(maximum_int), LOOPS(maximum_uint)},
    [ZM_REDUCE_ANY] = {{0}, LOOPS(maximum_uint), LOOPS(maximum_uint)},
    [ZM_REDUCE_ALL] = {{0}, LOOPS(minimum_uint), LOOPS(minimum_uint)},
    [ZM_REDUCE_ARGMIN] = {ARG_LOOPS(minimum_float), ARG_LOOPS(minimum_int),
                          ARG_LOOPS(minimum_uint)},
    [ZM_REDUCE_ARGMAX] = {ARG_LOOPS(maximum_float), ARG_LOOPS(maximum_int),
                          ARG_LOOPS(maximum_uint)},
};
