/// Storage: reference-counted memory, which tensors view. Any thread may retain or release it.
#ifndef ZIPMAP_STORAGE_H
#define ZIPMAP_STORAGE_H

#include "base.h"

typedef struct zm_storage zm_storage;

typedef enum zm_memory_kind {
    ZM_MEMORY_AUTO = 0,    ///< huge pages from 4 MiB on, and the heap below
    ZM_MEMORY_HEAP,        ///< aligned to 64 bytes
    ZM_MEMORY_HUGE_PAGES,  ///< aligned to 2 MiB, with the system asked for huge pages
    ZM_MEMORY_MAPPED_FILE, ///< from zm_storage_map
    ZM_MEMORY_CALLER,      ///< from the caller's allocator, or adopted
} zm_memory_kind;

/// Gives `size` bytes, never 0, at a multiple of `alignment`; or NULL. `size` is such a multiple.
typedef void *(*zm_allocate_fn)(size_t size, size_t alignment, void *context);

/// Takes memory back, on the thread that drops the last reference to it.
typedef void (*zm_deallocate_fn)(void *data, size_t size, void *context);

/// Where new memory comes from. NULL or `{0}` gives the default.
typedef struct zm_memory {
    zm_memory_kind kind;         ///< may be left out where `allocate` is set
    int device;                  ///< 0, the CPU; any other fails with ZM_ERROR_UNSUPPORTED
    zm_allocate_fn allocate;     ///< the caller's allocator
    zm_deallocate_fn deallocate; ///< NULL if there is nothing to do, as for an arena
    void *context;
    uint64_t reserved[4];
} zm_memory;

typedef enum zm_mapping {
    ZM_MAPPING_READ_ONLY = 0, ///< tensors over it are read-only
    ZM_MAPPING_PRIVATE,       ///< writes stay in this process
    ZM_MAPPING_SHARED,        ///< writes reach the file
} zm_mapping;

/// Allocates `size` bytes, not filled. The caller releases the storage.
ZM_API zm_status zm_storage_create(zm_storage **out, size_t size, const zm_memory *memory);

/// Takes over the caller's memory: the last release calls `deallocate`, unless that is NULL. After
/// a failure the memory is still the caller's. The caller releases the storage.
ZM_API zm_status zm_storage_adopt(zm_storage **out, void *data, size_t size,
                                  zm_deallocate_fn deallocate, void *context);

/// Maps a whole regular file, which must not shrink while it is mapped. Fails with ZM_ERROR_IO.
/// The caller releases the storage.
ZM_API zm_status zm_storage_map(zm_storage **out, const char *path, zm_mapping mapping);

/// Adds a reference, and returns `storage`. NULL is fine.
ZM_API zm_storage *zm_storage_retain(zm_storage *storage);

/// Drops a reference; the last frees the memory. NULL is fine.
ZM_API void zm_storage_release(zm_storage *storage);

/// NULL, the storage of a borrowed tensor, gives NULL, 0, ZM_MEMORY_CALLER and 0.
ZM_API void *zm_storage_data(const zm_storage *storage);
ZM_API size_t zm_storage_size(const zm_storage *storage);
ZM_API zm_memory_kind zm_storage_kind(const zm_storage *storage);
ZM_API int zm_storage_device(const zm_storage *storage);

#endif
