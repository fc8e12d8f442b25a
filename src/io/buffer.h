// Bytes that grow at the end.
#ifndef ZM_IO_BUFFER_H
#define ZM_IO_BUFFER_H

#include <stdio.h>

#include <zipmap/base.h>

/// `{0}` is empty. After any call that succeeds, a NUL follows the bytes. The owner frees `data`.
typedef struct zm_buffer {
    char *data;
    size_t length, capacity;
} zm_buffer;

zm_status zm_buffer_append(zm_buffer *buffer, const char *bytes, size_t count);

/// Appends `count` bytes of a stream, or fewer at its end. Memory grows only as they arrive.
zm_status zm_buffer_read(zm_buffer *buffer, FILE *stream, size_t count);

#endif
