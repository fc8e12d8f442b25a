#include "io/column.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/element.h"

static int larger(int a, int b) { return a > b ? a : b; }

static bool is_finite_float(zm_scalar value) {
    return value.kind == ZM_KIND_FLOAT && isfinite(value.f);
}

zm_column zm_column_start(zm_dtype dtype, int precision, bool suppress_small) {
    return (zm_column){.dtype = dtype == ZM_BF16 ? ZM_F32 : dtype, // NumPy has no bf16
                       .precision = precision,
                       .suppress_small = suppress_small,
                       .smallest = INFINITY,
                       .exponent_digits = 2,
                       .widest_word = dtype == ZM_BOOL ? (int)strlen("False") : 0};
}

static double in_dtype(const zm_column *column, double value) {
    return zm_scalar_cast(zm_scalar_float(value), column->dtype).f;
}

void zm_column_observe(zm_column *column, zm_scalar value) {
    if (!is_finite_float(value) || value.f == 0)
        return;
    column->smallest = fmin(column->smallest, fabs(value.f));
    column->largest = fmax(column->largest, fabs(value.f));
    const bool large = column->largest >= pow(10, fmin(8, zm_decimal_precision(column->dtype)));
    const bool small = column->smallest < in_dtype(column, 1e-4) ||
                       in_dtype(column, column->largest / column->smallest) > 1000;
    column->scientific = large || (small && !column->suppress_small);
}

/// The shortest digits, cut to the column's precision.
static zm_decimal digits_of(const zm_column *column, double value) {
    const zm_decimal shortest = zm_decimal_shortest(value, column->dtype);
    const int point = column->scientific ? zm_decimal_order(shortest) : 0;
    if (point - shortest.exponent <= column->precision)
        return shortest;
    return column->scientific ? zm_decimal_significant(value, column->dtype, column->precision + 1)
                              : zm_decimal_rounded(value, column->precision);
}

static bool lacks_sign(const zm_column *column, zm_scalar value) {
    return column->is_imaginary && (isnan(value.f) || !signbit(value.f));
}

void zm_column_measure(zm_column *column, zm_scalar value) {
    if (!is_finite_float(value)) {
        const int length =
            (int)strlen(zm_format_scalar(value, column->dtype).text) + lacks_sign(column, value);
        column->widest_word = larger(column->widest_word, length);
        return;
    }
    const zm_decimal decimal = digits_of(column, value.f);
    const int order = zm_decimal_order(decimal), point = column->scientific ? order : 0;
    column->whole = larger(column->whole, (signbit(value.f) || column->is_imaginary) + 1 +
                                              larger(order - point, 0));
    column->places = larger(column->places, point - decimal.exponent);
    if (abs(point) >= 100)
        column->exponent_digits = 3;
}

int zm_column_width(const zm_column *column) {
    const int exponent = column->scientific ? 2 + column->exponent_digits : 0;
    return larger(column->widest_word, column->whole + 1 + column->places + exponent) +
           column->is_imaginary;
}

zm_cell zm_column_format(const zm_column *column, zm_scalar value) {
    zm_cell cell = {0};
    if (!is_finite_float(value)) {
        cell.number = zm_format_scalar(value, column->dtype);
    } else if (column->scientific) {
        const zm_decimal decimal =
            zm_decimal_significant(value.f, column->dtype, column->places + 1);
        cell.number = zm_format_scientific(signbit(value.f), decimal, column->places,
                                           column->exponent_digits);
    } else {
        const zm_decimal decimal = digits_of(column, value.f);
        cell.number = zm_format_positional(signbit(value.f), decimal, 0);
        cell.after = column->places - larger(-decimal.exponent, 0);
    }
    if (column->is_imaginary) {
        const zm_number_text plain = cell.number;
        (void)snprintf(cell.number.text, sizeof cell.number.text, "%s%.*sj",
                       lacks_sign(column, value) ? "+" : "", (int)sizeof plain.text - 3,
                       plain.text);
    }
    cell.before = zm_column_width(column) - cell.after - (int)strlen(cell.number.text);
    return cell;
}
