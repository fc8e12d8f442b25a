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

/// As open(), but a descriptor's path gives a copy of that descriptor, which shares its position.
int zm_path_open(const char *path, int flags);

/// Opens a stream for reading. It never reads ahead, which would eat into a pipe's next array.
zm_status zm_stream_open(FILE **out, const char *path);

#endif
