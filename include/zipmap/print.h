/// Tensors as text. Neither the locale nor the floating-point modes change it.
#ifndef ZIPMAP_PRINT_H
#define ZIPMAP_PRINT_H

#include <stdio.h>

#include "tensor.h"

enum { ZM_PRINT_NO_DECIMALS = -1, ZM_MAX_PRINT_PRECISION = 64 };

/// NumPy's print options. NULL, or zero in a field, gives NumPy's default.
typedef struct zm_print_options {
    int precision;       ///< the most digits after the point (8), or ZM_PRINT_NO_DECIMALS
    int line_width;      ///< rows wrap to fit this many columns (75)
    int64_t threshold;   ///< a tensor with more elements than this (1000) is summarised...
    int edge_items;      ///< ...to this many (3) at each end of each axis
    bool suppress_small; ///< small values round to 0 instead of bringing on exponents
    uint64_t reserved[4];
} zm_print_options;

/// Writes what Python's `print(array)` does, final newline included, and flushes the stream.
/// Fails with ZM_ERROR_IO if the stream does.
ZM_API zm_status zm_tensor_print(const zm_tensor *tensor, FILE *stream,
                                 const zm_print_options *options);

typedef enum zm_savetxt_format {
    ZM_SAVETXT_AUTO = 0, ///< floats for a float dtype, and integers for the others
    ZM_SAVETXT_FLOATS,   ///< "2.0", "0.1", "1e-07"
    ZM_SAVETXT_INTEGERS, ///< "2"; floats are truncated, and "nan" and "inf" stay
} zm_savetxt_format;

/// NULL or `{0}` gives the defaults.
typedef struct zm_savetxt_options {
    zm_savetxt_format format;
    const char *delimiter; ///< between the values of a line; NULL is a space
    uint64_t reserved[4];
} zm_savetxt_options;

/// Writes a line for each row along the last axis, or for each element below rank 2, in digits
/// that read back exactly. It replaces a file, and fails, as zm_npy_save does.
ZM_API zm_status zm_savetxt(const zm_tensor *tensor, const char *path,
                            const zm_savetxt_options *options);

#endif
