// Paths, streams and the system's errors. A message gives the cause alone, until zm_name_file puts
// the path before it.
#ifndef ZM_IO_FILE_H
#define ZM_IO_FILE_H

#include <errno.h>
#include <stdio.h>

#include "core/error.h"

/// Sets the message to `action` and what errno says.
void zm_set_error_from_errno(const char *action);

static inline zm_status zm_fail_errno(const char *action) {
    const zm_status status = errno == ENOMEM ? ZM_ERROR_MEMORY : ZM_ERROR_IO;
    zm_set_error_from_errno(action);
    return status;
}

/// A path as messages show it: the end alone of one so long that it would crowd out the cause.
const char *zm_path_for_message(const char *path);

/// Gives `status`; if that is a failure, puts `path` before the message.
static inline zm_status zm_name_file(zm_status status, const char *path) {
    if (status == ZM_OK)
        return ZM_OK;
    return zm_fail(status, "%s: %s", zm_path_for_message(path), zm_last_error());
}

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
