#include "reduction.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "reference.h"
#include "typing.h"

/// No element of a blocked or pairwise sum passes through more additions than this: 128 in its
/// partial, 5 to fold the partials, 64 in a leaf of rows, and one for each doubling after that.
enum { MAX_SUM_DEPTH = 256 };

static double unit_roundoff(zm_dtype dtype) { return dtype == ZM_F32 ? 0x1p-24 : 0x1p-53; }
static double largest_real(zm_dtype dtype) { return dtype == ZM_F32 ? FLT_MAX : DBL_MAX; }

static cell rounded_range(long double low, long double high, zm_dtype dtype) {
    return (cell){.low = round_real((double)low, dtype), .high = round_real((double)high, dtype)};
}

/// The greatest power of two that divides a finite `value`; infinity for zero.
static double grid_of(double value) {
    if (value == 0)
        return INFINITY;
    int exponent = 0;
    const uint64_t digits = (uint64_t)(fabs(frexp(value, &exponent)) * 0x1p53);
    return ldexp(1, exponent - 53 + __builtin_ctzll(digits));
}

/// Exact where every partial sum is, in any order; else within the classic bound of
/// depth * roundoff * the sum of the magnitudes.
static cell sum_reals(const cell *elements, int64_t count, zm_dtype dtype) {
    long double low = 0, high = 0, magnitudes = 0;
    double grid = INFINITY, not_finite = 0;
    for (int64_t i = 0; i < count; i++) {
        const cell element = elements[i];
        if (isfinite(element.low) && isfinite(element.high)) {
            low += element.low;
            high += element.high;
            magnitudes += fmax(-element.low, element.high);
            grid = element.low == element.high ? fmin(grid, grid_of(element.low)) : 0;
        } else if (is_exact(element, dtype)) {
            not_finite += element.low;
        } else {
            return unknown_cell();
        }
    }
    if (!isnan(not_finite) && magnitudes > 0.999 * largest_real(dtype))
        return unknown_cell();
    if (not_finite != 0)
        return real_cell(not_finite);
    if (magnitudes <= (long double)grid / unit_roundoff(dtype))
        return rounded_range(low, high, dtype);
    const int64_t depth = count < MAX_SUM_DEPTH ? count : MAX_SUM_DEPTH;
    const long double reach = 1.001L * depth * unit_roundoff(dtype) * magnitudes;
    return rounded_range(low - reach, high + reach, dtype);
}

/// Within one roundoff of f64 for each factor, and then rounded to `dtype`.
static cell multiply_reals(const cell *elements, int64_t count, zm_dtype dtype) {
    long double fraction = 1, slack = 1;
    int64_t exponent = 0;
    double special = 1; // the signs, zeros, infinities and NaNs
    for (int64_t i = 0; i < count; i++) {
        const double factor = elements[i].low;
        if (!is_exact(elements[i], dtype)) {
            if (!(factor / elements[i].high > 0))
                return unknown_cell();
            slack *= fmax(factor / elements[i].high, elements[i].high / factor);
        }
        if (factor == 0 || !isfinite(factor)) {
            special *= factor;
            continue;
        }
        special *= copysign(1, factor);
        int gained = 0;
        fraction = frexpl(fraction * fabs(factor), &gained);
        exponent += gained;
        if (grid_of(factor) != fabs(factor))
            slack *= 1 + 1.001L * unit_roundoff(ZM_F64);
    }
    if (fabs(special) != 1)
        return real_cell(special);
    if (!isfinite((double)slack))
        return unknown_cell();
    const long double result = scalblnl(special * fraction, exponent);
    return special > 0 ? rounded_range(result / slack, result * slack, dtype)
                       : rounded_range(result * slack, result / slack, dtype);
}

static cell fold(zm_op op, cell start, const cell *elements, int64_t count, zm_dtype dtype) {
    cell operands[MAX_OPERANDS] = {start};
    for (int64_t i = 0; i < count; i++) {
        operands[1] = elements[i];
        operands[0] =
            is_real(dtype)
                ? reference_real(op, operands, dtype, false)
                : integer_cell(wrap_integer(reference_integer(op, operands, dtype), dtype));
    }
    return operands[0];
}

static cell mean_of(const cell *elements, int64_t count, zm_dtype dtype) {
    const cell operands[MAX_OPERANDS] = {sum_reals(elements, count, dtype),
                                         real_cell((double)count)};
    return is_unknown(operands[0]) ? operands[0]
                                   : reference_real(ZM_OP_DIVIDE, operands, dtype, false);
}

static cell first_extreme(int sign, const cell *elements, int64_t count, zm_dtype dtype) {
    int64_t best = 0;
    for (int64_t i = 0; i < count; i++) {
        if (is_real(dtype) && isnan(elements[i].low))
            return integer_cell(i);
        if (is_real(dtype) ? sign * elements[i].low > sign * elements[best].low
                           : sign * elements[i].integer > sign * elements[best].integer)
            best = i;
    }
    // Among ranges the winner is known only if it is clear of the others.
    for (int64_t i = 0; i < count; i++) {
        if (i == best || (is_exact(elements[i], dtype) && is_exact(elements[best], dtype)))
            continue;
        if (elements[i].low <= elements[best].high && elements[best].low <= elements[i].high)
            return unknown_cell();
    }
    return integer_cell(best);
}

bool reduces_nothing(zm_reducer reducer) {
    return reducer != ZM_REDUCE_MIN && reducer != ZM_REDUCE_MAX && reducer != ZM_REDUCE_ARGMIN &&
           reducer != ZM_REDUCE_ARGMAX;
}

cell reference_reduction(zm_reducer reducer, cell *elements, int64_t count, zm_dtype dtype) {
    const bool is_index = reducer == ZM_REDUCE_ARGMIN || reducer == ZM_REDUCE_ARGMAX;
    const zm_dtype working = working_dtype(is_index ? dtype : reduced_dtype(reducer, dtype));
    for (int64_t i = 0; i < count; i++) {
        elements[i] = cast_cell(elements[i], dtype, working);
        if (is_unknown(elements[i]))
            return unknown_cell();
    }
    switch (reducer) {
    case ZM_REDUCE_SUM:
        return is_real(working) ? sum_reals(elements, count, working)
                                : fold(ZM_OP_ADD, integer_cell(0), elements, count, working);
    case ZM_REDUCE_PROD:
        return is_real(working) ? multiply_reals(elements, count, working)
                                : fold(ZM_OP_MULTIPLY, integer_cell(1), elements, count, working);
    case ZM_REDUCE_MEAN: return mean_of(elements, count, working);
    case ZM_REDUCE_MIN: return fold(ZM_OP_MINIMUM, elements[0], elements, count, working);
    case ZM_REDUCE_MAX: return fold(ZM_OP_MAXIMUM, elements[0], elements, count, working);
    case ZM_REDUCE_ANY: return fold(ZM_OP_LOGICAL_OR, integer_cell(0), elements, count, working);
    case ZM_REDUCE_ALL: return fold(ZM_OP_LOGICAL_AND, integer_cell(1), elements, count, working);
    case ZM_REDUCE_ARGMIN: return first_extreme(-1, elements, count, working);
    case ZM_REDUCE_ARGMAX: return first_extreme(1, elements, count, working);
    case ZM_REDUCE_NONE: break;
    }
    abort(); // a row of reducers.def with no reference here
}
