#include <zipmap/npy.h>

#include <zipmap/copy.h>
#include <zipmap/view.h>

#include "core/error.h"
#include "io/npy.h"
#include "io/save.h"
#include "tensor/check.h"

enum { PIECE_ELEMENTS = 1 << 18 };

static zm_status write_pieces(const zm_tensor *tensor, zm_tensor *piece, FILE *stream) {
    const int64_t total = zm_tensor_count(tensor);
    const zm_options one_thread = {.threads = 1};
    for (int64_t first = 0, count = 0; first < total && !ferror(stream); first += count) {
        count = total - first < PIECE_ELEMENTS ? total - first : PIECE_ELEMENTS;
        ZM_TRY(zm_tensor_copy_range(piece, 0, tensor, first, count, &one_thread));
        uint8_t *bytes = piece->data;
        for (int64_t i = 0; tensor->dtype == ZM_BOOL && i < count; i++)
            bytes[i] = bytes[i] != 0; // NumPy expects 0 or 1
        (void)fwrite(bytes, zm_dtype_size(tensor->dtype), (size_t)count, stream);
    }
    return ZM_OK;
}

static zm_status write_row_major(const zm_tensor *tensor, FILE *stream) {
    const int64_t count = zm_tensor_count(tensor);
    if (count == 0)
        return ZM_OK;
    if (zm_tensor_is_contiguous(tensor) && tensor->dtype != ZM_BOOL) {
        (void)fwrite(tensor->data, zm_dtype_size(tensor->dtype), (size_t)count, stream);
        return ZM_OK;
    }
    zm_tensor piece;
    ZM_TRY(zm_tensor_create(&piece, tensor->dtype, 1,
                            &(int64_t){count < PIECE_ELEMENTS ? count : PIECE_ELEMENTS}));
    const zm_status status = write_pieces(tensor, &piece, stream);
    zm_tensor_release(&piece);
    return status;
}

zm_status zm_npy_writer(FILE *stream, const void *tensors, int index) {
    const zm_tensor *tensor = (const zm_tensor *)tensors + index;
    const bool fortran_order =
        zm_tensor_is_column_major(tensor) && !zm_tensor_is_contiguous(tensor);
    zm_tensor in_file_order = *tensor;
    if (fortran_order)
        ZM_TRY(zm_tensor_permute(&in_file_order, &in_file_order, NULL));
    const zm_npy_header_bytes header = zm_npy_header_format(tensor, fortran_order);
    (void)fwrite(header.bytes, 1, header.size, stream);
    return write_row_major(&in_file_order, stream);
}

zm_status zm_npy_write(const zm_tensor *tensor, FILE *stream) {
    ZM_TRY(zm_check_tensor(tensor));
    ZM_REQUIRE(stream);
    return zm_write_to_stream(stream, zm_npy_writer, tensor);
}

zm_status zm_npy_save_all(const zm_tensor *tensors, const char *const *paths, int count) {
    if (count < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the count of tensors is %d", count);
    for (int index = 0; index < count; index++) {
        ZM_REQUIRE(tensors);
        ZM_REQUIRE(paths);
        ZM_TRY(zm_check_tensor(&tensors[index]));
    }
    return zm_save_files(paths, count, zm_npy_writer, tensors);
}

zm_status zm_npy_save(const zm_tensor *tensor, const char *path) {
    ZM_REQUIRE(tensor);
    return zm_npy_save_all(tensor, &path, 1);
}
