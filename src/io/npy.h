// The steps of loading and saving .npy files, for callers that choose where the elements go. A
// message gives the cause alone.
#ifndef ZM_IO_NPY_H
#define ZM_IO_NPY_H

#include "io/npy_header.h"

/// Reads up to the first element, and refuses a regular file that is too short for them all.
zm_status zm_npy_read_header(zm_npy_header *out, FILE *stream);

/// Gives a descriptor memory, as zm_tensor_allocate does.
typedef zm_status (*zm_allocator)(zm_tensor *descriptor);

/// Reads the elements that follow a header, into this CPU's byte order. The caller releases `out`.
zm_status zm_npy_read_elements(zm_tensor *out, const zm_npy_header *header, FILE *stream,
                               zm_allocator allocate);

/// The zm_writer of an array of tensors.
zm_status zm_npy_writer(FILE *stream, const void *tensors, int index);

#endif
