// The arrays that NAME=VALUE names: in a .npy file, a pipe or a .npz archive.
#ifndef ZM_CLI_INPUT_H
#define ZM_CLI_INPUT_H

#include <stdio.h>
#include <sys/stat.h>

#include <zipmap/tensor.h>

/// The file behind a mapped input, as it was at first. `{0}` for any other input.
typedef struct mapped_file {
    FILE *stream;
    const char *path;
    struct stat facts;
} mapped_file;

/// Maps the array where it can, and reads it otherwise. The caller releases it and closes `file`.
zm_status input_open(zm_tensor *out, mapped_file *file, const char *value);

/// Gives the array's dtype, shape and strides, with no data.
zm_status input_describe(zm_tensor *out, const char *value);

/// Fails if the file has been written to, so that a run may have seen a mix of old and new.
zm_status input_check_unchanged(const mapped_file *file);

void input_close(mapped_file *file);

#endif
