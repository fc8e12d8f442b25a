#include "io/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/system.h"

enum { READ_BYTES = 1 << 14 };

static zm_status make_room(zm_buffer *buffer, size_t count) {
    const size_t needed = buffer->length + count + 1;
    if (needed <= buffer->capacity)
        return ZM_OK;
    const size_t capacity = needed + buffer->capacity;
    char *data = realloc(buffer->data, capacity);
    if (!data)
        return zm_out_of_memory();
    buffer->data = data;
    buffer->capacity = capacity;
    return ZM_OK;
}

zm_status zm_buffer_append(zm_buffer *buffer, const char *bytes, size_t count) {
    ZM_TRY(make_room(buffer, count));
    memcpy(buffer->data + buffer->length, bytes, count);
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
    return ZM_OK;
}

zm_status zm_buffer_read(zm_buffer *buffer, FILE *stream, size_t count) {
    size_t wanted = 0, got = 0;
    do {
        wanted = count < READ_BYTES ? count : READ_BYTES;
        ZM_TRY(make_room(buffer, wanted));
        got = zm_read(stream, buffer->data + buffer->length, wanted);
        buffer->length += got;
        buffer->data[buffer->length] = '\0';
        count -= got;
    } while (count > 0 && got == wanted);
    return ferror(stream) ? zm_fail_errno("cannot read") : ZM_OK;
}
