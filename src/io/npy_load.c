#include <zipmap/npy.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/dtype.h"
#include "core/system.h"
#include "io/buffer.h"
#include "io/file.h"
#include "io/npy.h"

/// A pipe must deliver this fraction of the data that it declares before all is allocated.
enum { EARNEST_DIVISOR = 16 };

static zm_status truncated(const zm_tensor *layout, size_t present) {
    return zm_fail(ZM_ERROR_FORMAT, "truncated: %s%s needs %zu bytes of data, but there are %zu",
                   zm_dtype_name(layout->dtype), zm_format_shape(layout->rank, layout->shape).text,
                   zm_tensor_span_bytes(layout), present);
}

/// What is left of a regular file; -1 for any other stream.
static off_t bytes_left(FILE *stream) {
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0 || !S_ISREG(facts.st_mode))
        return -1;
    return facts.st_size - ftello(stream);
}

zm_status zm_npy_read_header(zm_npy_header *out, FILE *stream) {
    ZM_TRY(zm_npy_header_read(out, stream));
    const off_t left = bytes_left(stream);
    if (left >= 0 && (size_t)left < zm_tensor_span_bytes(&out->layout))
        return truncated(&out->layout, (size_t)left);
    return ZM_OK;
}

/// Allocates the tensor and fills it. The caller frees `earnest` and releases the tensor.
static zm_status read_data(zm_tensor *tensor, zm_buffer *earnest, FILE *stream,
                           zm_allocator allocate) {
    const size_t size = zm_tensor_span_bytes(tensor);
    const size_t first = bytes_left(stream) < 0 ? size / EARNEST_DIVISOR : 0;
    ZM_TRY(zm_buffer_read(earnest, stream, first));
    if (earnest->length < first)
        return truncated(tensor, earnest->length);
    ZM_TRY(allocate(tensor));
    char *data = tensor->data;
    memcpy(data, earnest->data, first);
    const size_t present = first + zm_read(stream, data + first, size - first);
    if (ferror(stream))
        return zm_fail_errno("cannot read");
    return present < size ? truncated(tensor, present) : ZM_OK;
}

static void swap_bytes(const zm_tensor *tensor) {
    const int64_t count = zm_tensor_count(tensor) * (zm_is_complex(tensor->dtype) ? 2 : 1);
    const size_t size = zm_dtype_size(zm_part_dtype(tensor->dtype));
    for (uint16_t *at = tensor->data, *end = at + (size == 2 ? count : 0); at < end; at++)
        *at = __builtin_bswap16(*at);
    for (uint32_t *at = tensor->data, *end = at + (size == 4 ? count : 0); at < end; at++)
        *at = __builtin_bswap32(*at);
    for (uint64_t *at = tensor->data, *end = at + (size == 8 ? count : 0); at < end; at++)
        *at = __builtin_bswap64(*at);
}

zm_status zm_npy_read_elements(zm_tensor *out, const zm_npy_header *header, FILE *stream,
                               zm_allocator allocate) {
    zm_tensor tensor = header->layout;
    zm_buffer earnest = {0};
    const zm_status status = read_data(&tensor, &earnest, stream, allocate);
    free(earnest.data);
    if (status != ZM_OK) {
        zm_tensor_release(&tensor);
        return status;
    }
    if (header->swapped)
        swap_bytes(&tensor);
    *out = tensor;
    return ZM_OK;
}

static zm_status allocate_on_heap(zm_tensor *tensor) { return zm_tensor_allocate(tensor, NULL); }

zm_status zm_npy_read(zm_tensor *out, FILE *stream) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(stream);
    zm_npy_header header;
    ZM_TRY(zm_npy_read_header(&header, stream));
    return zm_npy_read_elements(out, &header, stream, allocate_on_heap);
}

static zm_status read_layout(zm_tensor *out, FILE *stream) {
    zm_npy_header header;
    ZM_TRY(zm_npy_read_header(&header, stream));
    *out = header.layout;
    return ZM_OK;
}

static zm_status read_path(zm_tensor *out, const char *path,
                           zm_status (*reader)(zm_tensor *, FILE *)) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_path(path));
    FILE *stream = NULL;
    ZM_TRY(zm_blame(path, zm_stream_open(&stream, path)));
    const zm_status status = reader(out, stream);
    (void)fclose(stream);
    return zm_blame(path, status);
}

zm_status zm_npy_load(zm_tensor *out, const char *path) {
    return read_path(out, path, zm_npy_read);
}

zm_status zm_npy_describe(zm_tensor *out, const char *path) {
    return read_path(out, path, read_layout);
}

static zm_status lay_over(zm_tensor *out, zm_storage *storage) {
    const size_t size = zm_storage_size(storage);
    if (size == 0)
        return zm_fail(ZM_ERROR_FORMAT, "the file is empty");
    FILE *stream = fmemopen(zm_storage_data(storage), size, "rb");
    if (!stream)
        return zm_out_of_memory();
    zm_npy_header header;
    const zm_status status = zm_npy_header_read(&header, stream);
    const size_t start = (size_t)ftello(stream);
    (void)fclose(stream);
    ZM_TRY(status);
    if (size - start < zm_tensor_span_bytes(&header.layout))
        return truncated(&header.layout, size - start);
    if (header.swapped || start % zm_dtype_alignment(header.layout.dtype) != 0)
        return zm_fail(ZM_ERROR_FORMAT, "its data is %s, so it can be loaded but not mapped",
                       header.swapped ? "in the other byte order" : "not aligned");
    ZM_TRY(zm_tensor_attach(&header.layout, storage, start));
    *out = header.layout;
    return ZM_OK;
}

zm_status zm_npy_map(zm_tensor *out, const char *path, zm_mapping mapping) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_path(path));
    zm_storage *storage = NULL;
    ZM_TRY(zm_storage_map(&storage, path, mapping));
    const zm_status status = lay_over(out, storage);
    zm_storage_release(storage);
    return zm_blame(path, status);
}
