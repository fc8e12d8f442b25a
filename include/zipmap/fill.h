/// Fills: `zm_tensor_fill(&x, zm_fill_normal(0, 1, seed), NULL)`. They run on the engine, with the
/// threads and back end of `options`, which may be NULL.
///
/// A random element depends on the fill, the dtype and its flat index alone: not on strides,
/// threads or CPU. The generator is Philox4x32-10, which is not for secrets.
#ifndef ZIPMAP_FILL_H
#define ZIPMAP_FILL_H

#include "kernel.h"

typedef enum zm_fill_kind {
    ZM_FILL_NONE = 0,
    ZM_FILL_CONSTANT,
    ZM_FILL_DIAGONAL,
    ZM_FILL_RANGE,
    ZM_FILL_UNIFORM,
    ZM_FILL_NORMAL,
    ZM_FILL_GLOROT,
    ZM_FILL_BERNOULLI,
    ZM_FILL_COMPLEX,
} zm_fill_kind;

/// What to fill with. The functions below make one; it is checked when it is used.
typedef struct zm_fill {
    zm_fill_kind kind;
    zm_scalar parameters[2]; ///< in the order that its function takes them
    uint64_t seed;
    uint64_t first; ///< added to the flat index of a range or a draw, to fill a piece of a whole
    uint64_t reserved[4];
} zm_fill;

/// Leaves the elements as they are.
ZM_API zm_fill zm_fill_none(void);

/// A float dtype rounds `value`; any other must hold it exactly.
ZM_API zm_fill zm_fill_constant(zm_scalar value);
ZM_API zm_fill zm_fill_zero(void);
ZM_API zm_fill zm_fill_one(void);

/// In each matrix of the last two axes, `value` where `column - row == offset` and 0 elsewhere.
ZM_API zm_fill zm_fill_diagonal(zm_scalar value, int64_t offset);
ZM_API zm_fill zm_fill_identity(void);

/// `start + flat * step`. An integer dtype must hold every value exactly.
ZM_API zm_fill zm_fill_range(zm_scalar start, zm_scalar step);

/// Uniform from `low` up to but never at `high`, even after rounding to the dtype. An integer
/// dtype takes whole bounds, and must hold `low` and `high - 1`.
ZM_API zm_fill zm_fill_uniform(zm_scalar low, zm_scalar high, uint64_t seed);

/// Normal. An integer dtype gets the nearest integer that it holds.
ZM_API zm_fill zm_fill_normal(double mean, double deviation, uint64_t seed);

/// Uniform within `gain * sqrt(6 / (fan_in + fan_out))` of 0, for float weights of the shape
/// `[outputs, inputs, window...]`.
ZM_API zm_fill zm_fill_glorot(double gain, uint64_t seed);

/// 1 with this probability, and otherwise 0.
ZM_API zm_fill zm_fill_bernoulli(double probability, uint64_t seed);

/// Fills a tensor of any strides. Fails with ZM_ERROR_DTYPE where its dtype does not suit the fill.
ZM_API zm_status zm_tensor_fill(const zm_tensor *tensor, zm_fill fill, const zm_options *options);

/// zm_tensor_create, then zm_tensor_fill. The caller releases the tensor.
ZM_API zm_status zm_tensor_create_filled(zm_tensor *out, zm_dtype dtype, int rank,
                                         const int64_t *shape, zm_fill fill,
                                         const zm_options *options);

#endif
