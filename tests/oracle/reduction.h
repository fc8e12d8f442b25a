// Each reducer of reducers.def on a list of elements.
#ifndef ORACLE_REDUCTION_H
#define ORACLE_REDUCTION_H

#include <zipmap/op.h>

#include "number.h"

/// Whether the reducer has a result for no elements.
bool reduces_nothing(zm_reducer reducer);

/// The results that are right, whatever order the engine takes the elements in. They are given in
/// logical order, and may be overwritten.
cell reference_reduction(zm_reducer reducer, cell *elements, int64_t count, zm_dtype dtype);

/// Replaces each element with the reduction of those up to it, for SUM, PROD, MIN and MAX.
void reference_scan(zm_reducer reducer, cell *elements, int64_t count, zm_dtype dtype);

#endif
