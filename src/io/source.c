#include "io/source.h"

#include <string.h>
#include <sys/stat.h>

#include "io/file.h"

static zm_status normalise(zm_buffer *text) {
    if (text->length > ZM_MAX_TEXT_BYTES)
        return zm_fail(ZM_ERROR_LIMIT, "the template is past the limit of 1 MiB");
    if (strlen(text->data) < text->length)
        return zm_fail(ZM_ERROR_FORMAT, "it holds a NUL byte, as UTF-16 does; save it as UTF-8");
    const char *from = text->data + (strncmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    char *to = text->data;
    for (; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = (char)(*from == '\r' ? '\n' : *from);
    *to = '\0';
    text->length = (size_t)(to - text->data);
    return ZM_OK;
}

zm_status zm_source_copy(zm_source *source, const char *text) {
    ZM_TRY(zm_buffer_append(&source->text, text, strnlen(text, ZM_MAX_TEXT_BYTES + 1)));
    return normalise(&source->text);
}

zm_status zm_source_read(zm_source *source, const char *path) {
    FILE *stream = NULL;
    ZM_TRY(zm_stream_open(&stream, path));
    struct stat facts;
    if (fstat(fileno(stream), &facts) == 0) {
        source->device = facts.st_dev;
        source->inode = facts.st_ino;
    }
    const zm_status status = zm_buffer_read(&source->text, stream, ZM_MAX_TEXT_BYTES + 1);
    (void)fclose(stream);
    ZM_TRY(status);
    return normalise(&source->text);
}

int zm_source_line(const zm_source *source, const char *at) {
    int line = 1;
    for (const char *before = source->text.data; before < at; before++)
        line += *before == '\n';
    return line;
}
