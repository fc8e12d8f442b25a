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

typedef struct real_sum {
    long double low, high, magnitudes;
    double grid, not_finite;
    int64_t count;
    bool is_unknown;
} real_sum;

static const real_sum empty_sum = {.grid = INFINITY};

static void add_real(real_sum *sum, cell element, zm_dtype dtype) {
    sum->count++;
    if (isfinite(element.low) && isfinite(element.high)) {
        sum->low += element.low;
        sum->high += element.high;
        sum->magnitudes += fmax(-element.low, element.high);
        sum->grid = element.low == element.high ? fmin(sum->grid, grid_of(element.low)) : 0;
    } else if (is_exact(element, dtype)) {
        sum->not_finite += element.low;
    } else {
        sum->is_unknown = true;
    }
}

/// Exact where every partial sum is, in any order; else within the classic bound of
/// depth * roundoff * the sum of the magnitudes.
static cell value_of_sum(const real_sum *sum, zm_dtype dtype) {
    if (sum->is_unknown ||
        (!isnan(sum->not_finite) && sum->magnitudes > 0.999 * largest_real(dtype)))
        return unknown_cell();
    if (sum->not_finite != 0)
        return real_cell(sum->not_finite);
    if (sum->magnitudes <= (long double)sum->grid / unit_roundoff(dtype))
        return rounded_range(sum->low, sum->high, dtype);
    const int64_t depth = sum->count < MAX_SUM_DEPTH ? sum->count : MAX_SUM_DEPTH;
    const long double reach = 1.001L * depth * unit_roundoff(dtype) * sum->magnitudes;
    return rounded_range(sum->low - reach, sum->high + reach, dtype);
}

static cell sum_reals(const cell *elements, int64_t count, zm_dtype dtype) {
    real_sum sum = empty_sum;
    for (int64_t i = 0; i < count; i++)
        add_real(&sum, elements[i], dtype);
    return value_of_sum(&sum, dtype);
}

typedef struct real_product {
    long double fraction, slack;
    int64_t exponent;
    double special; ///< the signs, zeros, infinities and NaNs
    bool is_unknown;
} real_product;

static const real_product empty_product = {.fraction = 1, .slack = 1, .special = 1};

static void multiply_real(real_product *product, cell element, zm_dtype dtype) {
    const double factor = element.low;
    if (!is_exact(element, dtype)) {
        product->is_unknown |= !(factor / element.high > 0);
        product->slack *= fmax(factor / element.high, element.high / factor);
    }
    if (factor == 0 || !isfinite(factor)) {
        product->special *= factor;
        return;
    }
    product->special *= copysign(1, factor);
    int gained = 0;
    product->fraction = frexpl(product->fraction * fabs(factor), &gained);
    product->exponent += gained;
    if (grid_of(factor) != fabs(factor))
        product->slack *= 1 + 1.001L * unit_roundoff(ZM_F64);
}

/// Within one roundoff of f64 for each factor, and then rounded to `dtype`.
static cell value_of_product(const real_product *product, zm_dtype dtype) {
    const long double slack = product->slack;
    if (!product->is_unknown && fabs(product->special) != 1)
        return real_cell(product->special);
    if (product->is_unknown || !isfinite((double)slack))
        return unknown_cell();
    const long double result = scalblnl(product->special * product->fraction, product->exponent);
    return product->special > 0 ? rounded_range(result / slack, result * slack, dtype)
                                : rounded_range(result * slack, result / slack, dtype);
}

static cell multiply_reals(const cell *elements, int64_t count, zm_dtype dtype) {
    real_product product = empty_product;
    for (int64_t i = 0; i < count; i++)
        multiply_real(&product, elements[i], dtype);
    return value_of_product(&product, dtype);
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

/// Unlike a sum, a running one does not start from +0, so a run of -0 stays that.
static void scan_real_sum(cell *elements, int64_t count, zm_dtype dtype) {
    const cell negative_zero = real_cell(-0.0);
    real_sum sum = empty_sum;
    bool may_be_negative_zero = true;
    for (int64_t i = 0; i < count; i++) {
        add_real(&sum, elements[i], dtype);
        may_be_negative_zero &= !sum.is_unknown && cell_admits(elements[i], negative_zero, dtype);
        const bool is_negative_zero = may_be_negative_zero && sum.magnitudes == 0 &&
                                      is_exact(elements[i], dtype) &&
                                      (i == 0 || is_exact(elements[i - 1], dtype));
        elements[i] = is_negative_zero ? negative_zero : value_of_sum(&sum, dtype);
        if (may_be_negative_zero && !is_unknown(elements[i]))
            elements[i] = join_ranges(elements[i], negative_zero);
    }
}

static void scan_real_product(cell *elements, int64_t count, zm_dtype dtype) {
    real_product product = empty_product;
    for (int64_t i = 0; i < count; i++) {
        product.is_unknown |= is_unknown(elements[i]);
        multiply_real(&product, elements[i], dtype);
        elements[i] = value_of_product(&product, dtype);
    }
}

void reference_scan(zm_reducer reducer, cell *elements, int64_t count, zm_dtype dtype) {
    const zm_dtype working = working_dtype(reduced_dtype(reducer, dtype));
    for (int64_t i = 0; i < count; i++)
        elements[i] = cast_cell(elements[i], dtype, working);
    if (is_real(working) && reducer == ZM_REDUCE_SUM)
        scan_real_sum(elements, count, working);
    else if (is_real(working) && reducer == ZM_REDUCE_PROD)
        scan_real_product(elements, count, working);
    else
        for (int64_t i = 1; i < count; i++)
            elements[i] =
                reference_reduction(reducer, (cell[]){elements[i - 1], elements[i]}, 2, working);
}
