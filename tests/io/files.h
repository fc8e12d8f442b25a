// Small files for tests, in the scratch folder.
#ifndef ZM_TESTS_IO_FILES_H
#define ZM_TESTS_IO_FILES_H

#include "support/support.h"

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/// Writes a .npy file of version `major` from its dictionary, with no padding, and its data.
void write_npy(const char *path, int major, const char *dictionary, const void *data, size_t size);

/// The start of a file, valid until the next call.
const char *text_of(const char *path);

/// The number of entries in the working directory, hidden ones included.
int count_files(void);

/// Makes every file system act as NFS does, for this process and its children: it has no unnamed
/// files, and can neither exchange two names nor reserve space.
void act_as_on_nfs(void);

/// Borrows `data` as a tensor: `tensor_of(data, ZM_F32, 2, 3)`.
#define tensor_of(data, dtype, ...)                                                                \
    wrap_or_fail(data, dtype, COUNT_OF(((int64_t[]){__VA_ARGS__})), (int64_t[]){__VA_ARGS__})

zm_tensor wrap_or_fail(void *data, zm_dtype dtype, int rank, const int64_t *shape);

/// What zm_tensor_print gives, valid until the next call.
const char *printed(zm_tensor tensor, const zm_print_options *options);

/// Ends the test, showing both, unless the texts are the same.
#define assert_text(got, wanted) assert_text_at(__FILE__, __LINE__, got, wanted)

void assert_text_at(const char *file, int line, const char *got, const char *wanted);

#endif
