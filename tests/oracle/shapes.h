// The shape rules, and walking over a shape.
#ifndef ORACLE_SHAPES_H
#define ORACLE_SHAPES_H

#include "formula.h"

/// A value's shape: in its own rank if the formula has forms, else in that of the iteration space.
typedef struct extents {
    int rank;
    int64_t at[ZM_MAX_RANK];
    uint32_t own_axes;     ///< a bit for each axis that is neither padding nor kept by default
    uint32_t reduced_axes; ///< those of its operand that this term, a reduction, takes away
    bool follows_reduction;
} extents;

typedef struct formula_shapes {
    bool has_forms;
    extents space; ///< of rank 0 with forms
    extents terms[MAX_TERMS];
    cell known[MAX_TERMS]; ///< the value of each term that is a length
    extents outputs[MAX_FORMULA_OUTPUTS];
} formula_shapes;

/// Shapes every term and output for inputs of these shapes, or says why the run is refused.
verdict shape_formula(formula_shapes *out, const formula *f, const zm_tensor *inputs);

/// Shapes the term at `index`, given the space and the terms before it.
verdict shape_term(formula_shapes *shapes, const formula *f, int index, const zm_tensor *inputs);

/// Whether NumPy would lack one of the axes, since a reduction kept it without being told to.
bool has_default_axis(const extents *shape);

/// The space that the inputs broadcast to.
verdict shape_space(extents *out, const zm_tensor *inputs, int n_inputs);

int64_t element_count(int rank, const int64_t *shape);
int64_t count_of(const extents *shape);

/// The row-major position of an index.
int64_t position_in(const extents *shape, const int64_t *index);

/// Counts a negative axis from the end; -1 if there is no such axis.
int resolve_axis(int axis, int rank);

/// Python's `value % divisor` and `len(range(start, stop, step))`.
int64_t floor_modulo(wide value, int64_t divisor);
wide range_length(wide start, wide stop, wide step);

/// Visits the offsets of a strided shape in logical order.
typedef struct walk {
    int rank;
    int64_t shape[ZM_MAX_RANK], strides[ZM_MAX_RANK], index[ZM_MAX_RANK];
    int64_t offset;
} walk;

walk walk_tensor(const zm_tensor *tensor);
/// Over `space`, through the row-major elements of a value that broadcasts to it.
walk walk_broadcast(const extents *space, const extents *value);
/// Returns the present offset and moves on; after the last it starts again.
int64_t walk_next(walk *w);

#endif
