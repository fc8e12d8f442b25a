// What tensors know of their storage beyond its public questions.
#ifndef ZM_TENSOR_STORAGE_H
#define ZM_TENSOR_STORAGE_H

#include <zipmap/storage.h>

bool zm_storage_is_read_only(const zm_storage *storage);

/// Only before the storage is shared.
void zm_storage_set_read_only(zm_storage *storage);

#endif
