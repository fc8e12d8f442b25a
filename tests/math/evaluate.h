// Runs a math function on each back end, with and without fast_math.
#ifndef ZM_TESTS_MATH_EVALUATE_H
#define ZM_TESTS_MATH_EVALUATE_H

#include "support/support.h"

/// Longer than one block of the widest back end, and no multiple of it.
enum { MATH_LENGTH = 200 };

/// Steps `options`, which starts as `{0}`, through every way to run. False after the last.
bool next_math_options(zm_options *options);

/// Sets `out` to `op(x)` or `op(x, y)` in f32 or f64. Each array holds MATH_LENGTH values.
void evaluate_math(double *out, zm_op op, zm_dtype dtype, const double *x, const double *y,
                   const zm_options *options);

#endif
