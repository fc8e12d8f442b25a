#include "cli/input.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/mapping.h"
#include "cli/npz.h"
#include "core/dtype.h"
#include "io/file.h"
#include "io/npy.h"

typedef struct location {
    char path[PATH_MAX];
    const char *array; ///< what follows the colon of `t.npz:weights`, or NULL
} location;

/// Paths and the names of arrays may both hold colons, so the longest path that exists is taken.
static bool split_at_colon(location *out, const char *value) {
    struct stat facts;
    if (stat(value, &facts) == 0)
        return false;
    (void)snprintf(out->path, sizeof out->path, "%s", value);
    for (char *colon = strrchr(out->path, ':'); colon; colon = strrchr(out->path, ':')) {
        *colon = '\0';
        if (stat(input_path(out->path), &facts) == 0 && !S_ISDIR(facts.st_mode)) {
            out->array = value + (colon - out->path) + 1;
            return true;
        }
    }
    return false;
}

static bool is_zip_archive(FILE *stream) {
    char magic[2];
    return ftello(stream) == 0 && pread(fileno(stream), magic, 2, 0) == 2 &&
           memcmp(magic, "PK", 2) == 0;
}

/// On success the stream is left past the array, as if that had been read.
static bool try_mapping(zm_tensor *out, mapped_file *file, const zm_npy_header *header) {
    const off_t start = ftello(file->stream);
    if (!S_ISREG(file->facts.st_mode) || header->swapped ||
        (size_t)start % zm_dtype_alignment(header->layout.dtype) != 0)
        return false;
    zm_tensor tensor = header->layout;
    if (map_tensor(&tensor, fileno(file->stream), (size_t)start, ZM_MAPPING_READ_ONLY, file->path))
        return false;
    (void)lseek(fileno(file->stream), start + (off_t)zm_tensor_span_bytes(&tensor), SEEK_SET);
    *out = tensor;
    return true;
}

/// With no `file`, it reads the header alone. If it maps the array, `file` takes the stream over.
static zm_status read_array(zm_tensor *out, mapped_file *file, FILE *stream, const char *path,
                            const char *array) {
    if (is_zip_archive(stream))
        return npz_read(out, fileno(stream), array, !file);
    if (array)
        return zm_fail(ZM_ERROR_FORMAT, "not a .npz file, so it has no array '%s'", array);
    mapped_file opened = {.stream = stream, .path = path};
    if (fstat(fileno(stream), &opened.facts) != 0)
        return zm_fail_errno("cannot read");
    zm_npy_header header;
    ZM_TRY(zm_npy_read_header(&header, stream));
    if (!file)
        *out = header.layout;
    else if (try_mapping(out, &opened, &header))
        *file = opened;
    else
        return zm_npy_read_elements(out, &header, stream, allocate_tensor);
    return ZM_OK;
}

zm_status input_open(zm_tensor *out, mapped_file *file, const char *value) {
    location at = {.array = NULL};
    const char *path = input_path(split_at_colon(&at, value) ? at.path : value);
    FILE *stream = NULL;
    ZM_TRY(zm_blame(path, zm_stream_open(&stream, path)));
    const zm_status status = read_array(out, file, stream, input_path(value), at.array);
    if (!file || !file->stream)
        (void)fclose(stream);
    return zm_blame(path, status);
}

zm_status input_describe(zm_tensor *out, const char *value) { return input_open(out, NULL, value); }

zm_status input_check_unchanged(const mapped_file *file) {
    struct stat now;
    if (!file->stream)
        return ZM_OK;
    if (fstat(fileno(file->stream), &now) != 0)
        return zm_blame(file->path, zm_fail_errno("cannot read"));
    const struct stat *then = &file->facts;
    if (now.st_size == then->st_size && now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
        now.st_mtim.tv_nsec == then->st_mtim.tv_nsec)
        return ZM_OK;
    return zm_fail(ZM_ERROR_IO, "%s: cannot read: the file %s during the run",
                   zm_shortened(file->path), now.st_size < then->st_size ? "shrank" : "changed");
}

void input_close(mapped_file *file) {
    if (file->stream)
        (void)fclose(file->stream);
    file->stream = NULL;
}
