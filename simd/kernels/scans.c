// The kernels of scans.
//
// Whatever the grouping, a later result is an earlier one plus a sum of the elements between them.
// Rounding is monotonic, so a float sum never decreases where no element is negative.
#include "simd/bodies/product.h"
#include "simd/isa/permute.h"
#include "simd/kernels/sweeps.h"

/// Elements of a row that are scanned by doubling, before they meet the leaf's total.
enum { UNIT = 16, UNIT_VECTORS = UNIT / LANES };

typedef struct running {
    vuint value, extra;
} running;

typedef enum scan_kind { EXACT, FLOAT_SUM, FLOAT_PRODUCT } scan_kind;

/// A scan in lanes of one type. Inlining turns its members into constants.
typedef struct scanner {
    scan_kind kind;
    vuint (*combine)(vuint a, vuint b);
    vuint identity;
} scanner;

ALWAYS_INLINE running identity_of(scanner s) {
    return (running){s.identity, s.kind == FLOAT_SUM ? s.identity : v_splat_uint(0)};
}

ALWAYS_INLINE running lift(scanner s, vuint x) {
    if (s.kind != FLOAT_PRODUCT)
        return (running){x, identity_of(s).extra};
    return (running){(vuint)significand_float((vfloat)x), (vuint)exponent_float((vfloat)x)};
}

ALWAYS_INLINE running combine(scanner s, running a, running b) {
    const vuint value = s.combine(a.value, b.value);
    if (s.kind != FLOAT_PRODUCT)
        return (running){value, identity_of(s).extra};
    const vfloat gained = v_select(v_abs((vfloat)value) >= 2, v_splat(1), v_splat(0));
    return (running){(vuint)without_exponent((vfloat)value),
                     (vuint)((vfloat)a.extra + (vfloat)b.extra + gained)};
}

ALWAYS_INLINE vuint result_of(scanner s, running carry, running total) {
    if (s.kind == FLOAT_SUM)
        return s.combine(carry.value, s.combine(carry.extra, total.value));
    const running all = combine(s, carry, total);
    return s.kind == EXACT ? all.value : (vuint)scale_float((vfloat)all.value, (vfloat)all.extra);
}

/// A float sum's new carry is the leaf's last result, with the exact error of its last addition.
ALWAYS_INLINE running carried(scanner s, running carry, running total) {
    if (s.kind != FLOAT_SUM)
        return combine(s, carry, total);
    const vfloat a = (vfloat)carry.value, b = (vfloat)carry.extra + (vfloat)total.value;
    const vfloat sum = a + b, from_b = sum - a;
    const vfloat error = (a - (sum - from_b)) + (b - from_b);
    const vint counts = (v_abs(error) < INFINITY) & (error != 0);
    return (running){(vuint)sum, v_select_uint(counts, (vuint)error, s.identity)};
}

ALWAYS_INLINE running load_running(const zm_running *from, int64_t i) {
    return (running){v_load(from->values + i * LANE_BYTES), v_load(from->extras + i * LANE_BYTES)};
}

ALWAYS_INLINE void store_running(const zm_running *to, int64_t i, running r) {
    v_store(to->values + i * LANE_BYTES, r.value);
    v_store(to->extras + i * LANE_BYTES, r.extra);
}

ALWAYS_INLINE running permute_or(running r, running other, vuint sources) {
    return (running){v_permute_two(r.value, other.value, sources),
                     v_permute_two(r.extra, other.extra, sources)};
}

ALWAYS_INLINE running last_lane(running r) {
    const vuint last = v_splat_uint(LANES - 1);
    return (running){v_permute(r.value, last), v_permute(r.extra, last)};
}

/// Sklansky's scan: in runs of 2, 4, 8 and 16, the second half takes in the last of the first.
ALWAYS_INLINE void scan_by_doubling(scanner s, running *unit) {
    const vuint lane = v_lane_numbers();
#pragma GCC unroll 4
    for (unsigned half = 1; half < UNIT; half *= 2) {
#pragma GCC unroll 8
        for (unsigned k = 0; k < UNIT_VECTORS; k++) {
            const unsigned vectors = half / LANES;
            if (k & vectors) {
                unit[k] = combine(s, last_lane(unit[(k & -vectors) - 1]), unit[k]);
            } else if (!vectors) {
                const vuint last = (lane & -(lane_uint)(2 * half)) + half - 1;
                const vuint sources = v_select_uint((lane & half) != 0, last, lane + LANES);
                unit[k] = combine(s, permute_or(unit[k], identity_of(s), sources), unit[k]);
            }
        }
    }
}

ALWAYS_INLINE vuint load_up_to(const char *at, int64_t count, vuint rest) {
    if (count >= LANES)
        return v_load(at);
    return count > 0 ? v_load_first(at, (int)count, rest) : rest;
}

ALWAYS_INLINE void store_up_to(char *at, int64_t count, vuint v) {
    if (count >= LANES)
        v_store(at, v);
    else if (count > 0)
        v_store_first(at, (int)count, v);
}

/// Whether no product of these factors leaves the normal floats. Plain products then round just as
/// those of their significands do.
ALWAYS_INLINE bool are_moderate(const running *unit) {
    const lane_float most = BY_WIDTH(0x1p7F, 0x1p60);
    vint is_moderate = v_splat_int(-1);
#pragma GCC unroll 8
    for (int k = 0; k < UNIT_VECTORS; k++) {
        const vfloat size = v_abs((vfloat)unit[k].value);
        is_moderate &= (size < most) & (size > 1 / most);
    }
    return !v_any(~is_moderate);
}

ALWAYS_INLINE void lift_unit(scanner s, running *unit) {
#pragma GCC unroll 8
    for (int k = 0; k < UNIT_VECTORS; k++)
        unit[k] = lift(s, unit[k].value);
}

/// Scans `count` elements, at most a unit. Takes and gives the total in every lane.
ALWAYS_INLINE running scan_unit(scanner s, char *at, int64_t count, running carry, running total) {
    running unit[UNIT_VECTORS];
#pragma GCC unroll 8
    for (int64_t k = 0; k < UNIT_VECTORS; k++)
        unit[k] =
            (running){.value = load_up_to(at + k * VECTOR_BYTES, count - k * LANES, s.identity)};
    if (s.kind == FLOAT_PRODUCT && are_moderate(unit)) {
        scan_by_doubling((scanner){EXACT, s.combine, s.identity}, unit);
        lift_unit(s, unit);
    } else {
        lift_unit(s, unit);
        scan_by_doubling(s, unit);
    }
#pragma GCC unroll 8
    for (int64_t k = 0; k < UNIT_VECTORS; k++)
        store_up_to(at + k * VECTOR_BYTES, count - k * LANES,
                    result_of(s, carry, combine(s, total, unit[k])));
    return combine(s, total, last_lane(unit[UNIT_VECTORS - 1]));
}

/// As many units as a vector has lanes.
enum { STRETCH = UNIT * LANES };

/// Takes a stretch into the total as scan_unit would, with a fraction of the work. The last result
/// of a scan by doubling joins neighbours pairwise, which all units can do at once.
ALWAYS_INLINE running total_stretch(scanner s, const char *at, running total) {
    const vuint even = 2 * v_lane_numbers();
    vuint v[UNIT];
#pragma GCC unroll 16
    for (int64_t k = 0; k < UNIT; k++)
        v[k] = v_load(at + k * VECTOR_BYTES);
#pragma GCC unroll 4
    for (size_t count = UNIT / 2; count > 0; count /= 2)
#pragma GCC unroll 8
        for (size_t k = 0; k < count; k++)
            v[k] = s.combine(v_permute_two(v[2 * k], v[2 * k + 1], even),
                             v_permute_two(v[2 * k], v[2 * k + 1], even + 1));
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        total.value = s.combine(total.value, v_permute(v[0], v_splat_uint((lane_uint)lane)));
    return total;
}

ALWAYS_INLINE running scan_row(scanner s, char *at, int64_t length, running carry, bool only_totals,
                               zm_upcoming *next) {
    running total = identity_of(s);
    int64_t i = 0;
    for (; only_totals && i + STRETCH <= length; i += STRETCH) {
        fetch_upcoming(next, STRETCH);
        total = total_stretch(s, at + i * LANE_BYTES, total);
    }
    for (; i + UNIT <= length; i += UNIT) {
        if (i % FETCHED == 0)
            fetch_upcoming(next, FETCHED);
        total = scan_unit(s, at + i * LANE_BYTES, UNIT, carry, total);
    }
    return i < length ? scan_unit(s, at + i * LANE_BYTES, length - i, carry, total) : total;
}

ALWAYS_INLINE void scan_rows(scanner s, char *values, int64_t length, int64_t count, int64_t pitch,
                             zm_running carries, zm_running totals, bool only_totals,
                             zm_upcoming *next) {
    for (int64_t row = 0; row < count; row++) {
        const running carry = {v_load_splat(carries.values + row * LANE_BYTES),
                               v_load_splat(carries.extras + row * LANE_BYTES)};
        const running total = scan_row(s, values + row * pitch * LANE_BYTES, length, carry,
                                       only_totals && s.kind != FLOAT_PRODUCT, next);
        memcpy(totals.values + row * LANE_BYTES, &(lane_uint){total.value[0]}, LANE_BYTES);
        memcpy(totals.extras + row * LANE_BYTES, &(lane_uint){total.extra[0]}, LANE_BYTES);
    }
}

/// Goes down `lanes` columns, at most a vector's worth, whose rows are `pitch` elements apart.
ALWAYS_INLINE running scan_down(scanner s, char *at, int64_t length, int64_t pitch, int64_t lanes,
                                running carry, running total) {
    for (int64_t row = 0; row < length; row++) {
        char *element = at + row * pitch * LANE_BYTES;
        total = combine(s, total, lift(s, load_up_to(element, lanes, s.identity)));
        store_up_to(element, lanes, result_of(s, carry, total));
    }
    return total;
}

ALWAYS_INLINE void scan_columns(scanner s, char *values, int64_t length, int64_t count,
                                zm_running carries, zm_running totals) {
    for (int64_t i = 0; i < count; i += LANES) {
        char *at = values + i * LANE_BYTES;
        const running carry = load_running(&carries, i), total = load_running(&totals, i);
        store_running(&totals, i,
                      i + LANES <= count
                          ? scan_down(s, at, length, count, LANES, carry, total)
                          : scan_down(s, at, length, count, count - i, carry, total));
    }
}

ALWAYS_INLINE void reset(scanner s, zm_running results, int64_t count) {
    for (int64_t i = 0; i < count; i += LANES)
        store_running(&results, i, identity_of(s));
}

ALWAYS_INLINE void carry_over(scanner s, zm_running carries, zm_running totals, int64_t count) {
    for (int64_t i = 0; i < count; i += LANES)
        store_running(&carries, i, carried(s, load_running(&carries, i), load_running(&totals, i)));
}

#define DEFINE_SCAN(name, kind, type, expression, identity)                                        \
    ALWAYS_INLINE vuint name##_combine(vuint x, vuint y) {                                         \
        const type a = (type)x, b = (type)y;                                                       \
        return (vuint)(expression);                                                                \
    }                                                                                              \
    ALWAYS_INLINE scanner name(void) {                                                             \
        return (scanner){kind, name##_combine, (vuint)(identity)};                                 \
    }                                                                                              \
    static void name##_reset(zm_running results, int64_t count) { reset(name(), results, count); } \
    static void name##_rows(char *values, int64_t length, int64_t count, int64_t pitch,            \
                            const zm_running *carries, const zm_running *totals, bool only_totals, \
                            zm_upcoming *next) {                                                   \
        scan_rows(name(), values, length, count, pitch, *carries, *totals, only_totals, next);     \
    }                                                                                              \
    static void name##_columns(char *values, int64_t length, int64_t count,                        \
                               const zm_running *carries, const zm_running *totals) {              \
        scan_columns(name(), values, length, count, *carries, *totals);                            \
    }                                                                                              \
    static void name##_carry(zm_running carries, zm_running totals, int64_t count) {               \
        carry_over(name(), carries, totals, count);                                                \
    }

// A sum starts from -0, the one zero that changes nothing.
DEFINE_SCAN(float_sum, FLOAT_SUM, vfloat, a + b, -v_splat(0))
DEFINE_SCAN(float_min, EXACT, vfloat, v_minimum(a, b), v_splat(INFINITY))
DEFINE_SCAN(int_min, EXACT, vint, v_min_int(a, b), v_splat_int(LANE_INT_MAX))
DEFINE_SCAN(uint_min, EXACT, vuint, v_min_uint(a, b), v_splat_int(-1))
DEFINE_SCAN(float_max, EXACT, vfloat, v_maximum(a, b), v_splat(-INFINITY))
DEFINE_SCAN(int_max, EXACT, vint, v_max_int(a, b), v_splat_int(LANE_INT_MIN))
DEFINE_SCAN(uint_max, EXACT, vuint, v_max_uint(a, b), v_splat_uint(0))
#if LANE_BITS == 64 // as all products and sums of integers are
DEFINE_SCAN(integer_sum, EXACT, vuint, a + b, v_splat_uint(0))
DEFINE_SCAN(float_product, FLOAT_PRODUCT, vfloat, (a * b), v_splat(1))
DEFINE_SCAN(integer_product, EXACT, vuint, (a * b), v_splat_uint(1))
#endif

#define LOOPS(name)                                                                                \
    { name##_reset, name##_rows, name##_columns, name##_carry }

zm_scan_table EXPORTED(scans) = {
#if LANE_BITS == 32
    [ZM_REDUCE_SUM] = {LOOPS(float_sum)},
#else
    [ZM_REDUCE_SUM] = {LOOPS(float_sum), LOOPS(integer_sum), LOOPS(integer_sum)},
    [ZM_REDUCE_PROD] = {LOOPS(float_product), LOOPS(integer_product), LOOPS(integer_product)},
#endif
    [ZM_REDUCE_MIN] = {LOOPS(float_min), LOOPS(int_min), LOOPS(uint_min)},
    [ZM_REDUCE_MAX] = {LOOPS(float_max), LOOPS(int_max), LOOPS(uint_max)},
};
