// A header is the magic string, two bytes of version, a little-endian length, and a Python
// dictionary of that length.
#include "io/npy_header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/buffer.h"

static const char magic[] = "\x93NUMPY";

enum {
    MAGIC_BYTES = sizeof magic - 1,
    VERSIONED_BYTES = MAGIC_BYTES + 2,
    ALIGNMENT = 64,
    GROWTH_DIGITS = 21, ///< NumPy leaves room to rewrite the outermost length in place
};

char zm_npy_type_letter(zm_dtype dtype) {
    static const char letters[] = {[ZM_KIND_BOOL] = 'b',
                                   [ZM_KIND_SIGNED] = 'i',
                                   [ZM_KIND_UNSIGNED] = 'u',
                                   [ZM_KIND_FLOAT] = 'f',
                                   [ZM_KIND_COMPLEX] = 'c'};
    if (dtype == ZM_BF16)
        return 'V'; // NumPy lacks it, and saves the bfloat16 of JAX as opaque bytes
    return letters[zm_dtype_info(dtype)->kind];
}

static zm_status check_magic(const zm_buffer *start) {
    if (start->length == 0)
        return zm_fail(ZM_ERROR_FORMAT, "the file is empty");
    if (strncmp(start->data, magic, start->length < MAGIC_BYTES ? start->length : MAGIC_BYTES) == 0)
        return ZM_OK;
    if (strncmp(start->data, "PK", 2) == 0)
        return zm_fail(ZM_ERROR_FORMAT,
                       "a zip archive such as .npz, not a .npy file; unzip it to get its arrays");
    if (strncmp(start->data, "\x1f\x8b", 2) == 0)
        return zm_fail(ZM_ERROR_FORMAT, "compressed by gzip, not a .npy file; decompress it");
    if (start->data[0] == '\x80')
        return zm_fail(ZM_ERROR_FORMAT, "a pickle, not a .npy file; write it with numpy.save");
    return zm_fail(ZM_ERROR_FORMAT, "not a .npy file: it does not start with \\x93NUMPY");
}

static zm_status read_up_to(zm_buffer *bytes, FILE *stream, size_t length) {
    ZM_TRY(zm_buffer_read(bytes, stream, length - bytes->length));
    return bytes->length < length ? zm_fail(ZM_ERROR_FORMAT, "truncated inside the header") : ZM_OK;
}

static zm_status read_into(zm_npy_header *out, zm_buffer *bytes, FILE *stream) {
    ZM_TRY(zm_buffer_read(bytes, stream, MAGIC_BYTES));
    ZM_TRY(check_magic(bytes));
    ZM_TRY(read_up_to(bytes, stream, VERSIONED_BYTES));
    const int major = (uint8_t)bytes->data[MAGIC_BYTES];
    const int minor = (uint8_t)bytes->data[MAGIC_BYTES + 1];
    if (major < 1 || major > 3 || minor != 0)
        return zm_fail(ZM_ERROR_FORMAT, "format version %d.%d is not 1.0, 2.0 or 3.0", major,
                       minor);

    const size_t start = VERSIONED_BYTES + (major == 1 ? 2 : 4);
    ZM_TRY(read_up_to(bytes, stream, start));
    size_t length = 0;
    for (size_t at = start; at > VERSIONED_BYTES; at--)
        length = length << 8 | (uint8_t)bytes->data[at - 1];
    if (length > ZM_MAX_NPY_HEADER_BYTES)
        return zm_fail(ZM_ERROR_LIMIT, "a header of %zu bytes is past the limit of 1 MiB", length);

    ZM_TRY(read_up_to(bytes, stream, start + length));
    if (strlen(bytes->data + start) < length)
        return zm_fail(ZM_ERROR_FORMAT, "malformed header: it holds a NUL byte");
    return zm_npy_header_parse(out, bytes->data + start);
}

zm_status zm_npy_header_read(zm_npy_header *out, FILE *stream) {
    zm_buffer bytes = {0};
    const zm_status status = read_into(out, &bytes, stream);
    free(bytes.data);
    return status;
}

zm_npy_header_bytes zm_npy_header_format(const zm_tensor *tensor, bool fortran_order) {
    const size_t size = zm_dtype_size(tensor->dtype);
    const zm_shape_text shape = zm_format_shape(tensor->rank, tensor->shape);
    char text[sizeof shape + 80];
    const int length = snprintf(
        text, sizeof text, "{'descr': '%c%c%zu', 'fortran_order': %s, 'shape': (%.*s%s), }",
        size == 1 ? '|' : zm_npy_native_order(), zm_npy_type_letter(tensor->dtype), size,
        fortran_order ? "True" : "False", (int)strlen(shape.text) - 2, shape.text + 1,
        tensor->rank == 1 ? "," : "");

    int padded = length + 1;
    if (tensor->rank > 0)
        padded += GROWTH_DIGITS - snprintf(NULL, 0, "%" PRId64,
                                           tensor->shape[fortran_order ? tensor->rank - 1 : 0]);
    padded += ALIGNMENT - (VERSIONED_BYTES + 2 + padded) % ALIGNMENT;
    zm_npy_header_bytes header;
    header.size = (size_t)snprintf(header.bytes, sizeof header.bytes, "%s%c%c%c%c%-*s\n", magic, 1,
                                   0, padded & 0xFF, padded >> 8, padded - 1, text);
    return header;
}
