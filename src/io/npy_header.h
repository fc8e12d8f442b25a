// The header of a .npy file. A message gives the cause alone.
#ifndef ZM_IO_NPY_HEADER_H
#define ZM_IO_NPY_HEADER_H

#include <zipmap/npy.h>

typedef struct zm_npy_header {
    zm_tensor layout; ///< with no data
    bool swapped;     ///< the elements are not in this CPU's byte order
} zm_npy_header;

/// Reads up to the first element.
zm_status zm_npy_header_read(zm_npy_header *out, FILE *stream);

/// Parses the Python dictionary in a header.
zm_status zm_npy_header_parse(zm_npy_header *out, const char *text);

typedef struct zm_npy_header_bytes {
    char bytes[ZM_MAX_RANK * 22 + 256];
    size_t size; ///< a multiple of 64
} zm_npy_header_bytes;

/// The same bytes as NumPy writes before the first element.
zm_npy_header_bytes zm_npy_header_format(const zm_tensor *tensor, bool fortran_order);

/// This CPU's byte order, as a header spells it.
static inline char zm_npy_native_order(void) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
}

/// The letter before the size in a header's "<f4".
char zm_npy_type_letter(zm_dtype dtype);

#endif
