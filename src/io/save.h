// Saving files whole or not at all.
#ifndef ZM_IO_SAVE_H
#define ZM_IO_SAVE_H

#include <stdio.h>

#include <zipmap/base.h>

/// Writes the content of file number `index`. It may leave failed writes for its caller to notice.
typedef zm_status (*zm_writer)(FILE *stream, const void *content, int index);

/// Writes each regular file under a temporary name beside it, then each device or pipe directly,
/// and renames the former once all has gone well. A message names the path that failed.
zm_status zm_save_files(const char *const *paths, int count, zm_writer writer, const void *content);

#endif
