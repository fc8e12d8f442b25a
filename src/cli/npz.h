// NumPy's .npz files: zip archives of .npy files. A message gives the cause alone.
#ifndef ZM_CLI_NPZ_H
#define ZM_CLI_NPZ_H

#include <zipmap/tensor.h>

/// Reads the array `name`, with or without its ".npy", or for NULL the only one. The descriptor
/// `file` stays open. The caller releases the tensor, which with `header_only` has no data.
zm_status npz_read(zm_tensor *out, int file, const char *name, bool header_only);

#endif
