// Reductions within a loop. They combine their values in the order of kernels/reduce.h.
#ifndef ZM_SIMD_LOOPS_REDUCERS_H
#define ZM_SIMD_LOOPS_REDUCERS_H

#include "simd/bodies/arithmetic.h"
#include "simd/loops/memory.h"

enum { ORDERED_VECTORS = 32 / LANES }; // element i of a row goes to partial i mod 32

typedef struct reducer {
    vuint (*combine)(vuint a, vuint b);
    void (*finish)(char *results, vuint *rows, int count);
    vuint identity;
    bool rounds; ///< so that the order of combining shows in the result
} reducer;

/// The partial results of the row that is running. The next vector of values goes to the first.
typedef struct partials {
    vuint v[(int)ORDERED_VECTORS > MOST_VECTORS ? (int)ORDERED_VECTORS : MOST_VECTORS];
} partials;

/// Rows that are each reduced to one vector, and wait until there are enough to finish together.
typedef struct batch {
    vuint rows[LANES];
} batch;

/// A minimum or a maximum of floats takes so long that a long row needs four under way.
ALWAYS_INLINE int count_partials(reducer r, bool in_short_row) {
    return r.rounds ? ORDERED_VECTORS : in_short_row ? 2 : MOST_VECTORS;
}

ALWAYS_INLINE partials start_row(reducer r, row started) {
    partials p;
    EACH(k, count_partials(r, started.is_short)) p.v[k] = r.identity;
    return p;
}

/// The partials rotate, so that each has a register whichever step comes next. Halving joins the
/// same pairs however far they have turned.
ALWAYS_INLINE void reduce_along(reducer r, partials *p, vuint values, step s, int k) {
    if (s.is_partial)
        values = v_select_uint(lane_numbers() < count_in(s, k, LANES), values, r.identity);
    const vuint combined = r.combine(p->v[0], values);
    const int last = count_partials(r, s.in_short_row) - 1;
    EACH(next, last) p->v[next] = p->v[next + 1];
    p->v[last] = combined;
}

/// Halves each row's vector until one lane is left. Two rows share a vector after each halving, so
/// a whole batch takes one combination for each row.
ALWAYS_INLINE void finish_rows(reducer r, char *results, const vuint *rows, int count) {
    enum { HALVINGS = LANES == 16 ? 4 : LANES == 8 ? 3 : LANES / 2 };
    if (count < LANES) {
        for (int64_t k = 0; k < count; k++) {
            vuint v = rows[k];
            EACH(level, HALVINGS) v = r.combine(v, v_exchange(v, VECTOR_BYTES / 2 >> level));
            memcpy(results + k * LANE_BYTES, &(lane_uint){v[0]}, LANE_BYTES);
        }
        return;
    }
    vuint v[LANES];
    EACH(k, LANES) v[k] = rows[k];
    EACH(level, HALVINGS) {
        const int half = LANES / 2 >> level;
        const vint is_low = (lane_numbers() & half) == 0;
        EACH(k, half) {
            const vuint staying = v_select_uint(is_low, v[k], v[k + half]);
            const vuint moving = v_select_uint(is_low, v[k + half], v[k]);
            v[k] = r.combine(staying, v_exchange(moving, half * LANE_BYTES));
        }
    }
    v_store(results, v[0]);
}

/// `results` has a value for each row of the tile.
ALWAYS_INLINE void end_row(reducer r, partials p, batch *waiting, char *results, row ended) {
    EACH(level, 4) {
        const int half = count_partials(r, ended.is_short) / 2 >> level;
        EACH(k, half) p.v[k] = r.combine(p.v[k], p.v[k + half]);
    }
    const int place = (int)(ended.number & (LANES - 1));
    waiting->rows[place] = p.v[0];
    if (__builtin_expect(place == LANES - 1 || ended.is_last, false))
        r.finish(results + (ended.number - place) * LANE_BYTES, waiting->rows, place + 1);
}

/// The results of columns are in scratch, which is padded to whole vectors.
ALWAYS_INLINE void start_columns(reducer r, char *results, int64_t length) {
    for (int64_t at = 0; at < length; at += LANES)
        v_store(results + at * LANE_BYTES, r.identity);
}

ALWAYS_INLINE void reduce_down(reducer r, port results, vuint values, step s, int k) {
    s.is_far = false;
    const vuint joined = r.combine(load_lanes(results, every(1), s, k), values);
    store_lanes(results, 1, &joined, s, k);
}

#define DEFINE_REDUCER(name, body, type, identity, rounds)                                         \
    ALWAYS_INLINE vuint name##_combine(vuint a, vuint b) { return (vuint)body((type)a, (type)b); } \
    static __attribute__((noinline, unused)) void name##_finish(char *to, vuint *rows, int n) {    \
        finish_rows((reducer){.combine = name##_combine}, to, rows, n);                            \
    }                                                                                              \
    ALWAYS_INLINE reducer name(void) {                                                             \
        return (reducer){name##_combine, name##_finish, (vuint)(identity), rounds};                \
    }
#define REDUCER(name, ...) DEFINE_REDUCER(name, __VA_ARGS__) // so that a wide name is pasted

REDUCER(sum_of_float, add_float, vfloat, v_splat(0), true)
REDUCER(sum_of_int, add_integer, vuint, v_splat_uint(0), false)
REDUCER(sum_of_uint, add_integer, vuint, v_splat_uint(0), false)
REDUCER(min_of_float, minimum_float, vfloat, v_splat(INFINITY), false)
REDUCER(min_of_int, minimum_int, vint, v_splat_int(LANE_INT_MAX), false)
REDUCER(min_of_uint, minimum_uint, vuint, v_splat_int(-1), false)
REDUCER(max_of_float, maximum_float, vfloat, v_splat(-INFINITY), false)
REDUCER(max_of_int, maximum_int, vint, v_splat_int(LANE_INT_MIN), false)
REDUCER(max_of_uint, maximum_uint, vuint, v_splat_uint(0), false)

#endif
