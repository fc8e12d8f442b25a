/// NumPy's .npy files.
///
/// A file that the system refuses fails with ZM_ERROR_IO, and one that is truncated, pickled,
/// structured or no .npy file with ZM_ERROR_FORMAT. The message has the path and the cause.
#ifndef ZIPMAP_NPY_H
#define ZIPMAP_NPY_H

#include <stdio.h>

#include "tensor.h"

enum { ZM_MAX_NPY_HEADER_BYTES = 1 << 20 };

/// Reads a file or pipe of version 1, 2 or 3 and either byte order. Fortran order gives
/// column-major strides, and `V2` gives bf16. The caller releases the tensor.
ZM_API zm_status zm_npy_load(zm_tensor *out, const char *path);

/// Maps a regular file in this CPU's byte order as a tensor, whose pages are read when first used.
/// The caller releases the tensor, and the file must not shrink before that.
ZM_API zm_status zm_npy_map(zm_tensor *out, const char *path, zm_mapping mapping);

/// Reads the header alone, and gives the dtype, shape and strides with no data.
ZM_API zm_status zm_npy_describe(zm_tensor *out, const char *path);

/// Writes a tensor of any strides as `numpy.save` would. After a failure the old file is whole.
/// Its permissions are kept and symbolic links are followed. A device or pipe is written directly.
ZM_API zm_status zm_npy_save(const zm_tensor *tensor, const char *path);

/// Saves `tensors[i]` as `paths[i]`, and replaces all of the files or none.
ZM_API zm_status zm_npy_save_all(const zm_tensor *tensors, const char *const *paths, int count);

/// Loads one array from a stream, and stops just past it. The caller releases the tensor.
ZM_API zm_status zm_npy_read(zm_tensor *out, FILE *stream);

/// Writes one array to a stream, and flushes it.
ZM_API zm_status zm_npy_write(const zm_tensor *tensor, FILE *stream);

#endif
