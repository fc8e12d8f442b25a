// What the oracle knows of one element, and how that is stored, converted and rounded.
#ifndef ORACLE_NUMBER_H
#define ORACLE_NUMBER_H

#include "support/real_dtypes.h"
#include <zipmap/dtype.h>

/// Holds every integer of every dtype, so that arithmetic is exact until it is wrapped.
__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

/// An integer or bool, or the floats that are right: a range, in which -0 is below +0. The range
/// is one value unless a math function, a float sum or fast_math leaves the engine a choice.
typedef union cell {
    wide integer;
    struct {
        double low, high;
    };
} cell;

zm_kind kind_of(zm_dtype dtype);
int bits_of(zm_dtype dtype);
int64_t bytes_of(zm_dtype dtype);
bool is_real(zm_dtype dtype);
bool is_half(zm_dtype dtype);
/// The float dtype that a float computes in; any other dtype as it is.
zm_dtype working_dtype(zm_dtype dtype);
/// ZM_DTYPE_INVALID if there is none.
zm_dtype dtype_with(zm_kind kind, int bits);

wide least_integer(zm_dtype dtype);
wide greatest_integer(zm_dtype dtype);
bool integer_fits(wide value, zm_dtype dtype);
wide wrap_integer(wide value, zm_dtype dtype);

/// The nearest value of a float dtype, ties to even.
double round_real(double value, zm_dtype dtype);
/// The distance between a float dtype's values at `value`.
long double spacing_at(long double value, zm_dtype dtype);
/// `<`, with -0 below +0.
bool is_below(double a, double b);

cell integer_cell(wide value);
cell real_cell(double value);
/// Any value is right: the engine's choices reached a step that no range can follow.
cell unknown_cell(void);
bool is_unknown(cell value);
bool is_exact(cell value, zm_dtype dtype);
/// The least range of floats that holds both.
cell join_ranges(cell a, cell b);
/// Whether `actual`, which is exact, is among the values that are right.
bool cell_admits(cell expected, cell actual, zm_dtype dtype);

cell cast_cell(cell value, zm_dtype from, zm_dtype to);
cell load_cell(const void *element, zm_dtype dtype);
/// `value` must be exact, and one of the dtype's.
void store_cell(void *element, cell value, zm_dtype dtype);

typedef struct cell_text {
    char text[64];
} cell_text;

cell_text format_cell(cell value, zm_dtype dtype);

#endif
