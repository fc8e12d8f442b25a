// The text of one template, with no byte-order mark and with LF for every line end. A message
// gives the cause alone.
#ifndef ZM_IO_SOURCE_H
#define ZM_IO_SOURCE_H

#include <sys/types.h>

#include "io/buffer.h"

/// Starts as `{0}`. The owner frees `text.data`, after a failure too.
typedef struct zm_source {
    zm_buffer text;
    dev_t device;
    ino_t inode; ///< 0 unless the text came from a file
} zm_source;

zm_status zm_source_copy(zm_source *source, const char *text);
zm_status zm_source_read(zm_source *source, const char *path);

/// The line, from 1, that holds the character `at`.
int zm_source_line(const zm_source *source, const char *at);

#endif
