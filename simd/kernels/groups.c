// The kernels of groups.
//
// The loops are plain C, which the compiler vectorises along the rows of a table. Single values go
// one by one: that is faster than a vector's gather, search for equal ids and scatter.
#include "simd/kernels/sweeps.h"

typedef union element {
    lane_float f;
    lane_int i;
    lane_uint u;
} element;

/// A reducer in lanes of one type. Inlining turns its members into constants.
typedef struct grouper {
    /// Takes `x` into a result. `error` is used only if there are two planes.
    void (*take)(element *result, element *error, element x);
    element identity;
    int planes;
    /// If not NULL, a quick test that mostly shows that `x` would change nothing.
    bool (*is_beaten)(element x, element result);
} grouper;

/// Whether `a` comes before `b` in the order of `minimum`, which has -0 below +0.
ALWAYS_INLINE bool is_below(element a, element b) {
    return (a.f < b.f) | ((a.f == b.f) & (a.i < b.i));
}

ALWAYS_INLINE bool is_greater(element a, element b) { return a.f > b.f; }
ALWAYS_INLINE bool is_less(element a, element b) { return a.f < b.f; }

#define DEFINE_TAKE(name, expression)                                                              \
    ALWAYS_INLINE void take_##name(element *result, element *error, element x) {                   \
        (void)error;                                                                               \
        const element old = *result;                                                               \
        result->u = (expression);                                                                  \
    }

DEFINE_TAKE(float_min, (is_below(x, old) | (isnan(x.f) != 0)) ? x.u : old.u)
DEFINE_TAKE(int_min, x.i < old.i ? x.u : old.u)
DEFINE_TAKE(uint_min, x.u < old.u ? x.u : old.u)
DEFINE_TAKE(float_max, (is_below(old, x) | (isnan(x.f) != 0)) ? x.u : old.u)
DEFINE_TAKE(int_max, x.i > old.i ? x.u : old.u)
DEFINE_TAKE(uint_max, x.u > old.u ? x.u : old.u)

ALWAYS_INLINE element *table_at(const zm_tables *tables, int64_t k) {
    return (element *)(void *)(tables->rows + k * tables->bytes);
}

ALWAYS_INLINE void reset(grouper g, zm_tables tables, int64_t n_columns) {
    const bool is_whole = n_columns == tables.width;
    const int64_t n_runs = is_whole ? 1 : tables.n_rows * g.planes;
    const int64_t run =
        is_whole ? (tables.n_rows + tables.has_spare) * g.planes * n_columns : n_columns;
    for (int64_t k = 0; k < tables.count; k++) {
        element *table = table_at(&tables, k);
        for (int64_t r = 0; r < n_runs; r++)
            for (int64_t i = 0; i < run; i++)
                table[r * tables.width + i].u = g.identity.u;
    }
}

/// The row of the `i`th id, which is past the last if the tables lack it.
ALWAYS_INLINE uint64_t row_of(const zm_labelled *from, int64_t i, int64_t id_size) {
    const void *ids = from->ids;
    const int64_t id = id_size == 4 ? ((const int32_t *)ids)[i] : ((const int64_t *)ids)[i];
    return (uint64_t)id - (uint64_t)from->first_id;
}

ALWAYS_INLINE void take_single(grouper g, element *result, element x) {
    if (!g.is_beaten || !g.is_beaten(x, *result))
        g.take(result, result + 1, x);
}

/// Takes `count` values into the elements at `places`, of the tables in turn.
ALWAYS_INLINE void take_singles(grouper g, const zm_tables *tables, const uint64_t *places,
                                const element *values, int64_t count) {
    element *copies[ZM_MOST_COPIES];
    for (int k = 0; k < ZM_MOST_COPIES; k++)
        copies[k] = table_at(tables, k & (tables->count - 1));
    int64_t i = 0;
    for (; i + ZM_MOST_COPIES <= count; i += ZM_MOST_COPIES)
#pragma GCC unroll 4
        for (int k = 0; k < ZM_MOST_COPIES; k++)
            take_single(g, copies[k] + places[i + k], values[i + k]);
    for (; i < count; i++)
        take_single(g, copies[0] + places[i], values[i]);
}

/// The ids are looked at first, a batch at a time and with no branch. One that the tables lack
/// goes to their spare row or, if they have none, is left out of the batch.
ALWAYS_INLINE void scatter_singles(grouper g, zm_tables tables, zm_labelled from, int64_t id_size) {
    enum { BATCH = 128 };
    const uint64_t n_rows = (uint64_t)tables.n_rows, planes = (uint64_t)g.planes;
    uint64_t places[BATCH];
    element kept[BATCH];
    for (int64_t done = 0; done < from.length; done += BATCH) {
        const element *values = (const element *)(const void *)from.values + done;
        const int64_t count = from.length - done < BATCH ? from.length - done : BATCH;
        int64_t n_kept = tables.has_spare ? count : 0;
        if (tables.has_spare) {
            for (int64_t i = 0; i < count; i++) {
                const uint64_t row = row_of(&from, done + i, id_size);
                places[i] = (row < n_rows ? row : n_rows) * planes;
            }
        } else {
            for (int64_t i = 0; i < count; i++) {
                const uint64_t row = row_of(&from, done + i, id_size);
                places[n_kept] = row * planes;
                kept[n_kept] = values[i];
                n_kept += row < n_rows;
            }
        }
        take_singles(g, &tables, places, tables.has_spare ? values : kept, n_kept);
    }
}

ALWAYS_INLINE void take_row(grouper g, element *restrict results, element *restrict errors,
                            const element *restrict values, int64_t width) {
    for (int64_t i = 0; i < width; i++)
        g.take(&results[i], &errors[i], values[i]);
}

ALWAYS_INLINE void scatter_rows(grouper g, zm_tables tables, zm_labelled from) {
    const element *values = (const element *)(const void *)from.values;
    for (int64_t i = 0; i < from.length; i++) {
        const uint64_t row = row_of(&from, i, from.id_size);
        if (row >= (uint64_t)tables.n_rows)
            continue;
        element *results =
            table_at(&tables, i & (tables.count - 1)) + (int64_t)row * tables.width * g.planes;
        take_row(g, results, results + tables.width, values + i * from.width, from.width);
    }
}

ALWAYS_INLINE void scatter(grouper g, zm_tables tables, zm_labelled from) {
    if (tables.width > 1)
        scatter_rows(g, tables, from);
    else if (from.id_size == 4)
        scatter_singles(g, tables, from, 4);
    else
        scatter_singles(g, tables, from, 8);
}

/// An error is not finite only if its sum has been near the end of the range, or past it.
ALWAYS_INLINE element settled(grouper g, const element *result, int64_t width) {
    if (g.planes == 1)
        return *result;
    const lane_float error = result[width].f;
    return (element){.f = result->f + (isfinite(error) ? error : 0)};
}

ALWAYS_INLINE void collect(grouper g, element *restrict to, zm_tables tables, int64_t width) {
    const int64_t pitch = width * g.planes;
    element *restrict first = table_at(&tables, 0);
    for (int64_t k = 1; k < tables.count; k++) {
        const element *restrict next = table_at(&tables, k);
        for (int64_t row = 0; row < tables.n_rows; row++)
            for (int64_t i = row * pitch; i < row * pitch + width; i++)
                g.take(&first[i], &first[i + width], settled(g, &next[i], width));
    }
    for (int64_t row = 0; row < tables.n_rows; row++)
        for (int64_t i = 0; i < width; i++)
            to[row * width + i].u = settled(g, &first[row * pitch + i], width).u;
}

#define DEFINE_GROUPS(name, identity, planes, is_beaten)                                           \
    enum { name##_planes = (planes) };                                                             \
    ALWAYS_INLINE grouper name(void) {                                                             \
        return (grouper){take_##name, {identity}, planes, is_beaten};                              \
    }                                                                                              \
    static void name##_reset(const zm_tables *tables, int64_t n_columns) {                         \
        reset(name(), *tables, n_columns);                                                         \
    }                                                                                              \
    static void name##_scatter(const zm_tables *tables, const zm_labelled *from) {                 \
        scatter(name(), *tables, *from);                                                           \
    }                                                                                              \
    static void name##_collect(char *to, const zm_tables *tables) {                                \
        if (tables->width == 1)                                                                    \
            collect(name(), (element *)(void *)to, *tables, 1);                                    \
        else                                                                                       \
            collect(name(), (element *)(void *)to, *tables, tables->width);                        \
    }

#define LOOPS(name)                                                                                \
    { name##_planes, name##_reset, name##_scatter, name##_collect }

DEFINE_GROUPS(float_min, .f = INFINITY, 1, is_greater)
DEFINE_GROUPS(int_min, .i = LANE_INT_MAX, 1, NULL)
DEFINE_GROUPS(uint_min, .i = -1, 1, NULL)
DEFINE_GROUPS(float_max, .f = -INFINITY, 1, is_less)
DEFINE_GROUPS(int_max, .i = LANE_INT_MIN, 1, NULL)
DEFINE_GROUPS(uint_max, .u = 0, 1, NULL)

#if LANE_BITS == 64 // as all sums are
/// The error of an addition is exact if the sum so far is the larger term, and otherwise off by no
/// more than the rounding of `x` itself. It is not fed back, so it cannot spoil an infinity.
ALWAYS_INLINE void take_float_sum(element *result, element *error, element x) {
    const lane_float before = result->f, after = before + x.f;
    result->f = after;
    error->f += x.f - (after - before);
}

DEFINE_TAKE(integer_sum, old.u + x.u)
DEFINE_GROUPS(float_sum, .f = 0, 2, NULL)
DEFINE_GROUPS(integer_sum, .u = 0, 1, NULL)
#endif

zm_group_table EXPORTED(groups) = {
    [ZM_REDUCE_MIN] = {LOOPS(float_min), LOOPS(int_min), LOOPS(uint_min)},
    [ZM_REDUCE_MAX] = {LOOPS(float_max), LOOPS(int_max), LOOPS(uint_max)},
#if LANE_BITS == 64
    [ZM_REDUCE_SUM] = {LOOPS(float_sum), LOOPS(integer_sum), LOOPS(integer_sum)},
#endif
};
