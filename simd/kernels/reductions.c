// The kernels of each reducer.
#include "simd/bodies/arithmetic.h"
#include "simd/bodies/product.h"
#include "simd/kernels/locate.h"

#define ROWS_PARAMETERS const zm_partials *to, const zm_partials *from, int64_t rows, int64_t length
#define JOIN_PARAMETERS                                                                            \
    const zm_partials *to, const zm_partials *a, const zm_partials *b, int64_t count

#define DEFINE_REDUCER(body, type, identity, rounds)                                               \
    ALWAYS_INLINE vuint body##_erased(vuint a, vuint b) { return (vuint)body((type)a, (type)b); }  \
    ALWAYS_INLINE reducer body##_reducer(void) {                                                   \
        return (reducer){body##_erased, (vuint)(identity), rounds};                                \
    }                                                                                              \
    static void body##_rows(ROWS_PARAMETERS) {                                                     \
        reduce_rows(body##_reducer(), to->values, *from, rows, length);                            \
    }                                                                                              \
    static void body##_start(const zm_partials *to, const zm_partials *from, int64_t count) {      \
        start(body##_reducer(), to->values, from->values, count);                                  \
    }                                                                                              \
    static void body##_store_row(STAGE_PARAMETERS) {                                               \
        store_or_reduce(body##_reducer(), true, stage, offset, BLOCK_IN(a));                       \
    }                                                                                              \
    static void body##_store_short_columns(STAGE_PARAMETERS) {                                     \
        store_or_reduce(in_order(body##_reducer()), true, stage, offset, BLOCK_IN(a));             \
    }                                                                                              \
    static void body##_store_columns(STAGE_PARAMETERS) {                                           \
        store_or_reduce(body##_reducer(), false, stage, offset, BLOCK_IN(a));                      \
    }                                                                                              \
    static void body##_join(JOIN_PARAMETERS) {                                                     \
        join(body##_reducer(), to->values, a->values, b->values, count, b->fetch);                 \
    }                                                                                              \
    static void body##_join_eighths(const zm_partials *to, const zm_partials *from,                \
                                    int64_t count) {                                               \
        join_eighths(body##_reducer(), to->values, from->values, count, from->fetch);              \
    }

#define DEFINE_EXTREME(body, type, identity, floats)                                               \
    DEFINE_REDUCER(body, type, identity, false)                                                    \
    static void arg_##body##_rows(ROWS_PARAMETERS) {                                               \
        if (length > GROUP) {                                                                      \
            locate_rows(body##_reducer(), floats, *to, *from, rows, length);                       \
        } else {                                                                                   \
            body##_rows(to, from, rows, length);                                                   \
            find_in_rows(floats, *to, *from, rows, length);                                        \
        }                                                                                          \
    }                                                                                              \
    static void arg_##body##_columns(ROWS_PARAMETERS) {                                            \
        locate_columns(body##_reducer(), floats, *to, *from, rows, length);                        \
    }                                                                                              \
    static void arg_##body##_join(JOIN_PARAMETERS) {                                               \
        join_located(body##_reducer(), floats, *to, *a, *b, count);                                \
    }

DEFINE_REDUCER(add_float, vfloat, v_splat(0), true)
DEFINE_REDUCER(add_integer, vuint, v_splat_uint(0), false)
DEFINE_REDUCER(multiply_significands_float, vfloat, v_splat(1), true)
DEFINE_REDUCER(multiply_integer, vuint, v_splat_uint(1), false)
DEFINE_EXTREME(minimum_float, vfloat, v_splat(INFINITY), true)
DEFINE_EXTREME(minimum_int, vint, v_splat_int(LANE_INT_MAX), false)
DEFINE_EXTREME(minimum_uint, vuint, v_splat_int(-1), false)
DEFINE_EXTREME(maximum_float, vfloat, v_splat(-INFINITY), true)
DEFINE_EXTREME(maximum_int, vint, v_splat_int(LANE_INT_MIN), false)
DEFINE_EXTREME(maximum_uint, vuint, v_splat_uint(0), false)

#define LOOPS(body)                                                                                \
    {                                                                                              \
        body##_rows, NULL, body##_start, body##_join, body##_join_eighths,                         \
            (zm_stage_fn)body##_store_row, (zm_stage_fn)body##_store_short_columns,                \
            (zm_stage_fn)body##_store_columns                                                      \
    }
#define ARG_LOOPS(body)                                                                            \
    {                                                                                              \
        arg_##body##_rows, arg_##body##_columns, start_located, arg_##body##_join, NULL, NULL,     \
            NULL, NULL                                                                             \
    }

zm_reducer_table EXPORTED(reductions) = {
    [ZM_REDUCE_SUM] = {LOOPS(add_float), LOOPS(add_integer), LOOPS(add_integer)},
    [ZM_REDUCE_PROD] = {LOOPS(multiply_significands_float), LOOPS(multiply_integer),
                        LOOPS(multiply_integer)},
    [ZM_REDUCE_MIN] = {LOOPS(minimum_float), LOOPS(minimum_int), LOOPS(minimum_uint)},
    [ZM_REDUCE_MAX] = {LOOPS(maximum_float), LOOPS(maximum_int), LOOPS(maximum_uint)},
    [ZM_REDUCE_ANY] = {{0}, LOOPS(maximum_uint), LOOPS(maximum_uint)},
    [ZM_REDUCE_ALL] = {{0}, LOOPS(minimum_uint), LOOPS(minimum_uint)},
    [ZM_REDUCE_ARGMIN] = {ARG_LOOPS(minimum_float), ARG_LOOPS(minimum_int),
                          ARG_LOOPS(minimum_uint)},
    [ZM_REDUCE_ARGMAX] = {ARG_LOOPS(maximum_float), ARG_LOOPS(maximum_int),
                          ARG_LOOPS(maximum_uint)},
};
