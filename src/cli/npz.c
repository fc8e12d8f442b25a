// A member is read as a pipe is, so memory is allocated only as its bytes arrive. None of the sizes
// that the archive claims is used.
#include "cli/npz.h"

#include <string.h>
#include <unistd.h>
#include <zip.h>

#include "cli/mapping.h"
#include "cli/progress.h"
#include "core/error.h"
#include "io/npy.h"

enum { MAX_NAME_SHOWN = 100, MAX_READ_BYTES = 1 << 20 };

static const char suffix[] = ".npy";

/// The length of a member's name less its ".npy", or -1 if the member is not an array. A name that
/// starts with "._" is what macOS adds to an archive for the attributes of a file.
static int array_name_length(const char *member) {
    if (!member || strncmp(member, "._", 2) == 0 || strstr(member, "/._"))
        return -1;
    const int length = (int)strlen(member) - (int)strlen(suffix);
    return length >= 0 && strcmp(member + length, suffix) == 0 ? length : -1;
}

typedef struct contents {
    zip_int64_t n_arrays, last_array;
    char names[ZM_ERROR_BYTES / 2]; ///< "a, b", or "a, b and 7 more" if they do not fit
} contents;

static contents list_arrays(zip_t *archive) {
    contents all = {0};
    char *end = all.names;
    const char *limit = all.names + sizeof all.names - MAX_NAME_SHOWN - 40;
    zip_int64_t n_shown = 0;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); index++) {
        const char *member = zip_get_name(archive, (zip_uint64_t)index, 0);
        const int length = array_name_length(member);
        if (length < 0)
            continue;
        all.n_arrays++;
        all.last_array = index;
        if (end < limit)
            end += sprintf(end, "%s%.*s", n_shown++ ? ", " : "",
                           length < MAX_NAME_SHOWN ? length : MAX_NAME_SHOWN, member);
    }
    if (n_shown < all.n_arrays)
        (void)sprintf(end, " and %lld more", (long long)(all.n_arrays - n_shown));
    for (char *at = all.names; *at; at++)
        if ((unsigned char)*at < ' ') // it could be a command to the terminal
            *at = '?';
    return all;
}

static zip_int64_t locate(zip_t *archive, const char *name) {
    static char member[UINT16_MAX + 2]; // longer than any name in an archive
    (void)snprintf(member, sizeof member, "%s%s", name, suffix);
    const zip_int64_t index = zip_name_locate(archive, member, 0);
    return index >= 0 ? index : zip_name_locate(archive, name, 0);
}

static zm_status choose(zip_int64_t *index, zip_t *archive, const char *name) {
    *index = name ? locate(archive, name) : -1;
    if (*index >= 0)
        return ZM_OK;
    const contents all = list_arrays(archive);
    if (all.n_arrays == 0)
        return zm_fail(ZM_ERROR_FORMAT, "a zip archive that holds no .npy file");
    if (name)
        return zm_fail(ZM_ERROR_NAME, "it has no array '%.100s', only %s", name, all.names);
    if (all.n_arrays > 1)
        return zm_fail(ZM_ERROR_NAME, "it holds several arrays, so add :NAME for one of %s",
                       all.names);
    *index = all.last_array;
    return ZM_OK;
}

typedef struct member {
    zip_file_t *file;
    bool failed;
    size_t n_read, n_due; ///< bytes of elements
} member;

static ssize_t read_bytes(void *cookie, char *bytes, size_t count) {
    member *from = cookie;
    const zip_int64_t got =
        zip_fread(from->file, bytes, count < MAX_READ_BYTES ? count : MAX_READ_BYTES);
    if (got < 0) {
        from->failed = true;
        errno = EIO;
        return -1;
    }
    from->n_read += (size_t)got;
    if (from->n_read < from->n_due)
        progress_report("reading", (double)from->n_read / (double)from->n_due);
    return (ssize_t)got;
}

static zm_status read_array(zm_tensor *out, member *from, FILE *stream, bool header_only) {
    zm_npy_header header;
    ZM_TRY(zm_npy_read_header(&header, stream));
    if (header_only) {
        *out = header.layout;
        return ZM_OK;
    }
    from->n_due = zm_tensor_span_bytes(&header.layout);
    ZM_TRY(zm_npy_read_elements(out, &header, stream, allocate_tensor));
    progress_pause();
    // libzip compares the checksum once it meets the member's end.
    if (getc(stream) == EOF && !from->failed)
        return ZM_OK;
    zm_tensor_release(out);
    return zm_fail(ZM_ERROR_FORMAT, "malformed: there is more data than its header declares");
}

static zm_status read_member(zm_tensor *out, zip_t *archive, zip_int64_t index, bool header_only) {
    member from = {.file = zip_fopen_index(archive, (zip_uint64_t)index, 0)};
    if (!from.file)
        return zm_fail(ZM_ERROR_FORMAT, "cannot unpack: %s", zip_strerror(archive));
    FILE *stream = fopencookie(&from, "r", (cookie_io_functions_t){.read = read_bytes});
    zm_status status = stream ? read_array(out, &from, stream, header_only) : zm_out_of_memory();
    if (status != ZM_OK && from.failed)
        status = zm_fail(ZM_ERROR_FORMAT, "cannot unpack: %s", zip_file_strerror(from.file));
    if (stream)
        (void)fclose(stream);
    (void)zip_fclose(from.file);
    return status;
}

static zm_status open_archive(zip_t **out, int file) {
    const int copy = dup(file); // libzip takes it over, if it succeeds
    if (copy < 0)
        return zm_fail_errno("cannot open");
    int code = 0;
    *out = zip_fdopen(copy, 0, &code);
    if (*out)
        return ZM_OK;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    zm_set_error("a damaged or truncated .npz file: %s", zip_error_strerror(&error));
    zip_error_fini(&error);
    (void)close(copy);
    return ZM_ERROR_FORMAT;
}

zm_status npz_read(zm_tensor *out, int file, const char *name, bool header_only) {
    zip_t *archive = NULL;
    ZM_TRY(open_archive(&archive, file));
    zip_int64_t index = -1;
    zm_status status = choose(&index, archive, name);
    if (status == ZM_OK)
        status = read_member(out, archive, index, header_only);
    zip_discard(archive);
    return status;
}
