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
    /// Takes `x` into a cell. `error` is used only if there are two planes.
    void (*take)(void *cell, void *error, element x);
    vuint (*merge)(vuint a, vuint b); ///< values, lane by lane
    element identity;
    int64_t cell_size, planes;
    /// If not NULL, a quick test that mostly shows that `x` would change nothing.
    bool (*is_beaten)(element x, element result);
} grouper;

/// Whether the cells are doubles that sum floats.
ALWAYS_INLINE bool is_widened(grouper g) { return g.cell_size > LANE_BYTES; }

/// Whether `a` comes before `b` in the order of `minimum`, which has -0 below +0.
ALWAYS_INLINE bool is_below(element a, element b) {
    return (a.f < b.f) | ((a.f == b.f) & (a.i < b.i));
}

ALWAYS_INLINE bool is_greater(element a, element b) { return a.f > b.f; }
ALWAYS_INLINE bool is_less(element a, element b) { return a.f < b.f; }

#define DEFINE_TAKE(name, expression)                                                              \
    ALWAYS_INLINE void take_##name(void *cell, void *error, element x) {                           \
        (void)error;                                                                               \
        element *result = cell;                                                                    \
        const element old = *result;                                                               \
        result->u = (expression);                                                                  \
    }

DEFINE_TAKE(float_min, (is_below(x, old) | (isnan(x.f) != 0)) ? x.u : old.u)
DEFINE_TAKE(int_min, x.i < old.i ? x.u : old.u)
DEFINE_TAKE(uint_min, x.u < old.u ? x.u : old.u)
DEFINE_TAKE(float_max, (is_below(old, x) | (isnan(x.f) != 0)) ? x.u : old.u)
DEFINE_TAKE(int_max, x.i > old.i ? x.u : old.u)
DEFINE_TAKE(uint_max, x.u > old.u ? x.u : old.u)

#define DEFINE_MERGE(name, type, expression)                                                       \
    ALWAYS_INLINE vuint merge_##name(vuint x, vuint y) {                                           \
        const type a = (type)x, b = (type)y;                                                       \
        return (vuint)(expression);                                                                \
    }

DEFINE_MERGE(float_sum, vfloat, a + b)
DEFINE_MERGE(float_min, vfloat, v_minimum(a, b))
DEFINE_MERGE(int_min, vint, v_min_int(a, b))
DEFINE_MERGE(uint_min, vuint, v_min_uint(a, b))
DEFINE_MERGE(float_max, vfloat, v_maximum(a, b))
DEFINE_MERGE(int_max, vint, v_max_int(a, b))
DEFINE_MERGE(uint_max, vuint, v_max_uint(a, b))

ALWAYS_INLINE char *table_at(const zm_tables *tables, int64_t k) {
    return tables->rows + k * tables->bytes;
}

ALWAYS_INLINE void reset_cells(grouper g, void *cells, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        if (is_widened(g))
            ((double *)cells)[i] = g.identity.f;
        else
            ((element *)cells)[i].u = g.identity.u;
    }
}

ALWAYS_INLINE void reset(grouper g, zm_tables tables, int64_t n_columns) {
    const bool is_whole = n_columns == tables.width;
    const int64_t n_runs = is_whole ? 1 : tables.n_rows * g.planes;
    const int64_t run =
        is_whole ? (tables.n_rows + tables.has_spare) * g.planes * n_columns : n_columns;
    for (int64_t k = 0; k < tables.count; k++)
        for (int64_t r = 0; r < n_runs; r++)
            reset_cells(g, table_at(&tables, k) + r * tables.width * g.cell_size, run);
}

/// The row of the `i`th id, which is past the last if the tables lack it.
ALWAYS_INLINE uint64_t row_of(const zm_labelled *from, int64_t i) {
    const void *ids = from->ids;
    const int64_t id = from->id_size == 4 ? ((const int32_t *)ids)[i] : ((const int64_t *)ids)[i];
    return (uint64_t)id - (uint64_t)from->first_id;
}

ALWAYS_INLINE element value_of(const zm_labelled *from, int64_t i) {
    return ((const element *)(const void *)from->values)[from->is_uniform ? 0 : i];
}

ALWAYS_INLINE void take_single(grouper g, char *cell, element x) {
    if (!g.is_beaten || !g.is_beaten(x, *(const element *)(void *)cell))
        g.take(cell, cell + g.cell_size, x);
}

/// Single values are taken in batches, whose ids are looked at first, by vectors.
enum { BATCH = FETCHED };

typedef uint32_t vwords __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vlongs __attribute__((vector_size(VECTOR_BYTES)));

/// Whether all ids of the batch at `first` are equal, as sorted ones often are.
ALWAYS_INLINE bool is_run(const zm_labelled *from, int64_t first) {
    const void *ids = from->ids + first * from->id_size;
    const vuint leader = from->id_size == 4 ? (vuint)((vwords){0} + *(const uint32_t *)ids)
                                            : (vuint)((vlongs){0} + *(const uint64_t *)ids);
    vuint differences = {0};
    for (int64_t at = 0; at < BATCH * from->id_size; at += VECTOR_BYTES)
        differences |= v_load((const char *)ids + at) ^ leader;
    return !v_any(differences != 0);
}

/// Reduces a batch by halves. In a table, each value of a run would wait for the store before it.
ALWAYS_INLINE element reduce_run(grouper g, const zm_labelled *from, int64_t first) {
    if (from->is_uniform)
        return (element){.u = value_of(from, 0).u * BATCH};
    vuint rest[BATCH / LANES];
#pragma GCC unroll 8
    for (int64_t k = 0; k < BATCH / LANES; k++)
        rest[k] = v_load(from->values + first * LANE_BYTES + k * VECTOR_BYTES);
#pragma GCC unroll 8
    for (int half = BATCH / LANES / 2; half > 0; half /= 2)
#pragma GCC unroll 4
        for (int k = 0; k < half; k++)
            rest[k] = g.merge(rest[k], rest[half + k]);
#pragma GCC unroll 4
    for (int bytes = VECTOR_BYTES / 2; bytes >= LANE_BYTES; bytes /= 2)
        rest[0] = g.merge(rest[0], v_exchange(rest[0], bytes));
    return (element){.u = rest[0][0]};
}

/// Bytes in a table from which on its cells are prefetched.
enum { FAR_TABLE = 4 << 20 };

ALWAYS_INLINE void fetch_cells(grouper g, const zm_tables *tables, const zm_labelled *from,
                               int64_t first) {
    for (int64_t i = first; i < first + BATCH; i++) {
        const uint64_t row = row_of(from, i),
                       kept = row & -(uint64_t)(row < (uint64_t)tables->n_rows);
        __builtin_prefetch(tables->rows + (int64_t)kept * g.planes * g.cell_size, 1);
    }
}

/// For tables with a spare row, which takes the ids that they lack. The copies take turns.
ALWAYS_INLINE void take_batch(grouper g, const zm_tables *tables, const zm_labelled *from,
                              int64_t first) {
    const uint32_t spare = (uint32_t)tables->n_rows;
    uint32_t places[BATCH];
    for (int64_t i = 0; i < BATCH; i++) {
        const uint64_t row = row_of(from, first + i);
        const uint32_t low = from->id_size == 4 || row < spare ? (uint32_t)row : spare;
        places[i] = (low < spare ? low : spare) * (uint32_t)g.planes;
    }
    char *copies[ZM_MOST_COPIES];
    for (int k = 0; k < ZM_MOST_COPIES; k++)
        copies[k] = table_at(tables, k & (tables->count - 1));
    const element shared = value_of(from, first);
#pragma GCC unroll 1
    for (int64_t i = 0; i < BATCH; i += 2 * (int64_t)ZM_MOST_COPIES)
#pragma GCC unroll 8
        for (int k = 0; k < 2 * ZM_MOST_COPIES; k++)
            take_single(g, copies[k % ZM_MOST_COPIES] + places[i + k] * g.cell_size,
                        from->is_uniform ? shared : value_of(from, first + i + k));
}

/// Takes up to a batch into the first table, and leaves out the ids that it lacks with no branch.
ALWAYS_INLINE void take_chosen(grouper g, const zm_tables *tables, const zm_labelled *from,
                               int64_t first, int64_t count) {
    uint64_t rows[BATCH];
    element values[BATCH];
    int64_t n_chosen = 0;
    for (int64_t i = first; i < first + count; i++) {
        const uint64_t row = row_of(from, i);
        rows[n_chosen] = row;
        values[n_chosen] = value_of(from, i);
        n_chosen += row < (uint64_t)tables->n_rows;
    }
    for (int64_t i = 0; i < n_chosen; i++)
        take_single(g, tables->rows + (int64_t)rows[i] * g.planes * g.cell_size, values[i]);
}

/// Ranges of groups have no spare row, but their tables have no copies, so the order is the same.
ALWAYS_INLINE void scatter_singles(grouper g, zm_tables tables, zm_labelled from, int64_t id_size,
                                   bool is_uniform, zm_upcoming *next) {
    from.id_size = id_size;
    from.is_uniform = is_uniform;
    for (int64_t first = 0; first < from.length; first += BATCH) {
        const int64_t count = from.length - first < BATCH ? from.length - first : BATCH;
        const uint64_t row = row_of(&from, first);
        bool runs = count == BATCH && is_run(&from, first);
        const element total = runs ? reduce_run(g, &from, first) : (element){0};
        runs &= !is_widened(g) || isfinite(total.f); // the cell has room for what a float has not
        fetch_upcoming(next, BATCH);
        if (!runs && tables.bytes >= FAR_TABLE && from.length - first - BATCH >= BATCH)
            fetch_cells(g, &tables, &from, first + BATCH);
        if (runs) {
            if (row < (uint64_t)tables.n_rows)
                take_single(g, tables.rows + (int64_t)row * g.planes * g.cell_size, total);
        } else if (count == BATCH && tables.has_spare) {
            take_batch(g, &tables, &from, first);
        } else {
            take_chosen(g, &tables, &from, first, count);
        }
    }
}

ALWAYS_INLINE void take_row(grouper g, char *restrict cells, char *restrict errors,
                            const element *restrict values, int64_t width) {
    for (int64_t i = 0; i < width; i++)
        g.take(cells + i * g.cell_size, errors + i * g.cell_size, values[i]);
}

ALWAYS_INLINE void scatter_rows(grouper g, zm_tables tables, zm_labelled from) {
    const element *values = (const element *)(const void *)from.values;
    const int64_t plane = tables.width * g.cell_size;
    for (int64_t i = 0; i < from.length; i++) {
        const uint64_t row = row_of(&from, i);
        if (row >= (uint64_t)tables.n_rows)
            continue;
        char *cells = table_at(&tables, i & (tables.count - 1)) + (int64_t)row * plane * g.planes;
        take_row(g, cells, cells + plane, values + i * from.width, from.width);
    }
}

ALWAYS_INLINE void scatter(grouper g, zm_tables tables, zm_labelled from, bool is_uniform,
                           zm_upcoming *next) {
    if (!is_uniform && tables.width > 1)
        scatter_rows(g, tables, from);
    else if (from.id_size == 4)
        scatter_singles(g, tables, from, 4, is_uniform, next);
    else
        scatter_singles(g, tables, from, 8, is_uniform, next);
}

/// An error is not finite only if its sum has been near the end of the range, or past it.
ALWAYS_INLINE element settled(grouper g, const void *cell, int64_t width) {
    const element *result = cell;
    if (is_widened(g))
        return (element){.f = (lane_float)(*(const double *)cell)};
    if (g.planes == 1)
        return *result;
    const element error = result[width], infinity = {.f = INFINITY};
    const element finite = {.u = (error.u & ~SIGN_BIT) < infinity.u ? error.u : 0};
    return (element){.f = result->f + finite.f};
}

ALWAYS_INLINE void join(grouper g, void *cell, const void *other, int64_t width) {
    if (is_widened(g))
        *(double *)cell += *(const double *)other;
    else
        g.take(cell, (element *)cell + width, settled(g, other, width));
}

ALWAYS_INLINE void collect(grouper g, element *restrict to, zm_tables tables, int64_t width) {
    const int64_t pitch = width * g.planes, size = g.cell_size;
    char *restrict first = table_at(&tables, 0);
    for (int64_t k = 1; k < tables.count; k++) {
        const char *restrict next = table_at(&tables, k);
        for (int64_t row = 0; row < tables.n_rows; row++)
            for (int64_t i = row * pitch; i < row * pitch + width; i++)
                join(g, first + i * size, next + i * size, width);
    }
    for (int64_t row = 0; row < tables.n_rows; row++)
        for (int64_t i = 0; i < width; i++)
            to[row * width + i].u = settled(g, first + (row * pitch + i) * size, width).u;
}

#define DEFINE_GROUPS(name, identity, cell_size, planes, is_beaten)                                \
    enum { name##_cell_size = (cell_size), name##_planes = (planes) };                             \
    ALWAYS_INLINE grouper name(void) {                                                             \
        return (grouper){take_##name, merge_##name, {identity}, cell_size, planes, is_beaten};     \
    }                                                                                              \
    static void name##_reset(const zm_tables *tables, int64_t n_columns) {                         \
        reset(name(), *tables, n_columns);                                                         \
    }                                                                                              \
    static void name##_scatter(const zm_tables *tables, const zm_labelled *from,                   \
                               zm_upcoming *next) {                                                \
        scatter(name(), *tables, *from, false, next);                                              \
    }                                                                                              \
    static void name##_collect(char *to, const zm_tables *tables) {                                \
        if (tables->width == 1)                                                                    \
            collect(name(), (element *)(void *)to, *tables, 1);                                    \
        else                                                                                       \
            collect(name(), (element *)(void *)to, *tables, tables->width);                        \
    }

#define LOOPS_WITH(name, scatter)                                                                  \
    { name##_cell_size, name##_planes, name##_reset, scatter, name##_collect }
#define LOOPS(name) LOOPS_WITH(name, name##_scatter)

DEFINE_GROUPS(float_min, .f = INFINITY, LANE_BYTES, 1, is_greater)
DEFINE_GROUPS(int_min, .i = LANE_INT_MAX, LANE_BYTES, 1, NULL)
DEFINE_GROUPS(uint_min, .i = -1, LANE_BYTES, 1, NULL)
DEFINE_GROUPS(float_max, .f = -INFINITY, LANE_BYTES, 1, is_less)
DEFINE_GROUPS(int_max, .i = LANE_INT_MIN, LANE_BYTES, 1, NULL)
DEFINE_GROUPS(uint_max, .u = 0, LANE_BYTES, 1, NULL)

#if LANE_BITS == 32
/// A double has so many more digits that its errors need no plane.
ALWAYS_INLINE void take_float_sum(void *cell, void *error, element x) {
    (void)error;
    *(double *)cell += x.f;
}

DEFINE_GROUPS(float_sum, .f = 0, sizeof(double), 1, NULL)
#else
/// The error of an addition is exact if the sum so far is the larger term, and otherwise off by no
/// more than the rounding of `x` itself. It is not fed back, so it cannot spoil an infinity.
ALWAYS_INLINE void take_float_sum(void *cell, void *error, element x) {
    element *result = cell, *lost = error;
    const lane_float before = result->f, after = before + x.f;
    result->f = after;
    lost->f += x.f - (after - before);
}

DEFINE_TAKE(integer_sum, old.u + x.u)
DEFINE_MERGE(integer_sum, vuint, a + b)
DEFINE_GROUPS(float_sum, .f = 0, LANE_BYTES, 2, NULL)
DEFINE_GROUPS(integer_sum, .u = 0, LANE_BYTES, 1, NULL) // as all sums of integers are 64 bits wide

static void sum_or_count(const zm_tables *tables, const zm_labelled *from, zm_upcoming *next) {
    if (from->is_uniform)
        scatter(integer_sum(), *tables, *from, true, next);
    else
        integer_sum_scatter(tables, from, next);
}
#endif

zm_group_table EXPORTED(groups) = {
    [ZM_REDUCE_MIN] = {LOOPS(float_min), LOOPS(int_min), LOOPS(uint_min)},
    [ZM_REDUCE_MAX] = {LOOPS(float_max), LOOPS(int_max), LOOPS(uint_max)},
#if LANE_BITS == 32
    [ZM_REDUCE_SUM] = {LOOPS(float_sum)},
#else
    [ZM_REDUCE_SUM] = {LOOPS(float_sum), LOOPS_WITH(integer_sum, sum_or_count),
                       LOOPS_WITH(integer_sum, sum_or_count)},
#endif
};
