// Tensors in mapped files, which the system pages in and out, so that they may outgrow memory.
#ifndef ZM_CLI_MAPPING_H
#define ZM_CLI_MAPPING_H

#include <zipmap/tensor.h>

/// Lays a descriptor over an open file from byte `offset` on. `name` is for mapping_failure_at.
/// The caller releases the tensor, and may close the file first.
zm_status map_tensor(zm_tensor *descriptor, int file, size_t offset, zm_mapping mapping,
                     const char *name);

/// Makes a new file `size` bytes long. A full disk shows here, where the file system can tell.
zm_status reserve_space(int file, size_t size);

/// Takes from the heap or, past a quarter of the memory that the process may have, from temporary
/// files. Only one thread may use it, and not during a run.
extern const zm_memory spilling_memory;

/// Gives a descriptor such memory. The caller releases the tensor.
zm_status allocate_tensor(zm_tensor *descriptor);

/// The line to print for a bus error at `address`; NULL if no file is mapped there. A signal's
/// handler may call it.
const char *mapping_failure_at(const void *address);

#endif
