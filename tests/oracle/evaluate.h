// The scalar evaluator: one term at a time, one element at a time, every value stored.
#ifndef ORACLE_EVALUATE_H
#define ORACLE_EVALUATE_H

#include "shapes.h"

/// Zeroed memory. Aborts if there is none.
void *allocate_zeros(int64_t count, size_t size);

/// Sets each of `outputs` to the results that are right, in logical order. The caller frees them.
void evaluate_formula(cell **outputs, const formula *f, const formula_shapes *shapes,
                      const zm_tensor *inputs, bool fast_math);

#endif
