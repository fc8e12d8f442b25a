// The one format that NumPy chooses for all the elements it prints, so that they line up.
#ifndef ZM_IO_COLUMN_H
#define ZM_IO_COLUMN_H

#include "io/decimal.h"

/// Start one, show it every element with _observe, then again with _measure, and it can _format.
typedef struct zm_column {
    zm_dtype dtype;
    int precision;
    bool suppress_small;
    bool is_imaginary;        ///< so a number always has a sign, and ends in j
    double smallest, largest; ///< of the finite magnitudes that are not 0
    bool scientific;
    int whole, places, exponent_digits; ///< the widest of each part of a finite float
    int widest_word;                    ///< of integers, bools, "nan" and "inf"
} zm_column;

/// An element's text, and the spaces that pad it to the column's width.
typedef struct zm_cell {
    zm_number_text number;
    int before, after;
} zm_cell;

zm_column zm_column_start(zm_dtype dtype, int precision, bool suppress_small);
void zm_column_observe(zm_column *column, zm_scalar value);
void zm_column_measure(zm_column *column, zm_scalar value);
int zm_column_width(const zm_column *column);
zm_cell zm_column_format(const zm_column *column, zm_scalar value);

#endif
