// Paths and streams. A message gives the cause alone, until zm_blame puts the path before it.
#ifndef ZM_IO_FILE_H
#define ZM_IO_FILE_H

#include <stdio.h>

#include "core/error.h"

/// Refuses NULL and "".
static inline zm_status zm_check_path(const char *path) {
    if (!path || !*path)
        return zm_fail(ZM_ERROR_ARGUMENT, "the path is %s", path ? "empty" : "NULL");
    return ZM_OK;
}

/// The last component of a path.
const char *zm_path_name(const char *path);

/// `name` as seen from the folder that holds `path`. The caller frees it.
zm_status zm_path_beside(char **out, const char *path, const char *name);

/// The descriptor that a path such as /dev/stdin or /dev/fd/3 stands for, or -1.
int zm_path_descriptor(const char *path);

/// Makes a stream that owns `descriptor`, which is the result of a call that sets errno.
zm_status zm_stream_adopt(FILE **out, int descriptor, const char *mode);

/// Opens a stream, with open()'s `flags`. A descriptor's path shares that descriptor's position.
zm_status zm_stream_open(FILE **out, const char *path, int flags);

/// Flushes, and reports any failed write, earlier ones too.
zm_status zm_stream_flush(FILE *stream);

#endif
