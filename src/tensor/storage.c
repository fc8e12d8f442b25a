#include "tensor/storage.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/reserved.h"
#include "core/system.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, HUGE_PAGES_FROM = 4 << 20 };

struct zm_storage {
    atomic_size_t references;
    void *data;
    size_t size;
    size_t capacity; ///< what was allocated, and what `deallocate` is told
    zm_memory_kind kind;
    bool read_only;
    zm_deallocate_fn deallocate;
    void *context;
};

zm_status zm_storage_adopt(zm_storage **out, void *data, size_t size, zm_deallocate_fn deallocate,
                           void *context) {
    ZM_REQUIRE(out);
    if (size > 0)
        ZM_REQUIRE(data);
    zm_storage *storage = malloc(sizeof *storage);
    if (!storage)
        return zm_out_of_memory();
    *storage = (zm_storage){.references = 1,
                            .data = data,
                            .size = size,
                            .capacity = size,
                            .kind = ZM_MEMORY_CALLER,
                            .deallocate = deallocate,
                            .context = context};
    *out = storage;
    return ZM_OK;
}

static void *heap_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    void *data = aligned_alloc(alignment, size);
#ifdef MADV_HUGEPAGE
    if (data && alignment == HUGE_PAGE)
        (void)madvise(data, size, MADV_HUGEPAGE); // only advice: small pages serve too
#endif
    return data;
}

static void heap_deallocate(void *data, size_t size, void *context) {
    (void)size, (void)context;
    free(data);
}

/// Completes `memory` with the kind and the allocator that it stands for.
static zm_status resolve(zm_memory *memory, size_t size) {
    ZM_TRY(zm_check_reserved(memory->reserved, sizeof memory->reserved, "zm_memory"));
    if (memory->device != 0)
        return zm_fail(ZM_ERROR_UNSUPPORTED,
                       "device %d is not available: the only device is the CPU, id 0",
                       memory->device);
    const bool callers = memory->allocate || memory->deallocate;
    if (memory->kind == ZM_MEMORY_AUTO && callers)
        memory->kind = ZM_MEMORY_CALLER;
    else if (memory->kind == ZM_MEMORY_AUTO)
        memory->kind = size >= HUGE_PAGES_FROM ? ZM_MEMORY_HUGE_PAGES : ZM_MEMORY_HEAP;

    switch (memory->kind) {
    case ZM_MEMORY_CALLER: ZM_REQUIRE(memory->allocate); return ZM_OK;
    case ZM_MEMORY_HEAP:
    case ZM_MEMORY_HUGE_PAGES:
        if (callers)
            return zm_fail(ZM_ERROR_ARGUMENT, "an allocator needs the kind ZM_MEMORY_CALLER");
        memory->allocate = heap_allocate;
        memory->deallocate = heap_deallocate;
        return ZM_OK;
    case ZM_MEMORY_MAPPED_FILE:
        return zm_fail(ZM_ERROR_ARGUMENT, "a mapped file needs a path: use zm_storage_map");
    default: return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a memory kind", (int)memory->kind);
    }
}

zm_status zm_storage_create(zm_storage **out, size_t size, const zm_memory *memory) {
    ZM_REQUIRE(out);
    zm_memory from = memory ? *memory : (zm_memory){0};
    ZM_TRY(resolve(&from, size));
    if (size > PTRDIFF_MAX)
        return zm_fail(ZM_ERROR_LIMIT, "%zu bytes are past the limit of 2^63 - 1", size);
    const size_t alignment = from.kind == ZM_MEMORY_HUGE_PAGES ? HUGE_PAGE : CACHE_LINE;
    const size_t capacity = size ? (size + alignment - 1) & ~(alignment - 1) : alignment;

    zm_storage *storage = NULL;
    ZM_TRY(zm_storage_adopt(&storage, NULL, 0, from.deallocate, from.context));
    storage->data = from.allocate(capacity, alignment, from.context);
    if (!storage->data) {
        free(storage);
        return zm_fail(ZM_ERROR_MEMORY, "out of memory for %zu bytes", size);
    }
    storage->size = size;
    storage->capacity = capacity;
    storage->kind = from.kind;
    *out = storage;
    return ZM_OK;
}

static void unmap(void *data, size_t size, void *context) {
    (void)context;
    if (size > 0)
        (void)munmap(data, size);
}

static zm_status map_open_file(zm_storage **out, int file, zm_mapping mapping) {
    struct stat facts;
    if (fstat(file, &facts) != 0)
        return zm_fail_errno("cannot map it");
    if (!S_ISREG(facts.st_mode))
        return zm_fail(ZM_ERROR_IO, "cannot map it: not a regular file");
    const size_t size = (size_t)facts.st_size;
    const int protection = mapping == ZM_MAPPING_READ_ONLY ? PROT_READ : PROT_READ | PROT_WRITE;
    const int sharing = mapping == ZM_MAPPING_PRIVATE ? MAP_PRIVATE : MAP_SHARED;
    void *data = size > 0 ? mmap(NULL, size, protection, sharing, file, 0) : NULL;
    if (data == MAP_FAILED)
        return zm_fail_errno("cannot map it");
    const zm_status status = zm_storage_adopt(out, data, size, unmap, NULL);
    if (status != ZM_OK) {
        unmap(data, size, NULL);
        return status;
    }
    (*out)->kind = ZM_MEMORY_MAPPED_FILE;
    (*out)->read_only = mapping == ZM_MAPPING_READ_ONLY;
    return ZM_OK;
}

zm_status zm_storage_map(zm_storage **out, const char *path, zm_mapping mapping) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(path);
    if ((unsigned)mapping > ZM_MAPPING_SHARED)
        return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a zm_mapping", (int)mapping);
    // Without O_NONBLOCK, opening a named pipe would wait for a writer before it could be refused.
    const int access = mapping == ZM_MAPPING_SHARED ? O_RDWR : O_RDONLY;
    const int file = zm_open(path, access | O_NONBLOCK, 0);
    if (file < 0)
        return zm_blame(path, zm_fail_errno("cannot map it"));
    const zm_status status = map_open_file(out, file, mapping);
    (void)close(file);
    return zm_blame(path, status);
}

zm_storage *zm_storage_retain(zm_storage *storage) {
    if (storage)
        atomic_fetch_add_explicit(&storage->references, 1, memory_order_relaxed);
    return storage;
}

void zm_storage_release(zm_storage *storage) {
    if (!storage || atomic_fetch_sub_explicit(&storage->references, 1, memory_order_acq_rel) > 1)
        return;
    if (storage->deallocate)
        storage->deallocate(storage->data, storage->capacity, storage->context);
    free(storage);
}

void *zm_storage_data(const zm_storage *storage) { return storage ? storage->data : NULL; }
size_t zm_storage_size(const zm_storage *storage) { return storage ? storage->size : 0; }

zm_memory_kind zm_storage_kind(const zm_storage *storage) {
    return storage ? storage->kind : ZM_MEMORY_CALLER;
}

int zm_storage_device(const zm_storage *storage) {
    (void)storage;
    return 0;
}

bool zm_storage_is_read_only(const zm_storage *storage) { return storage->read_only; }
void zm_storage_set_read_only(zm_storage *storage) { storage->read_only = true; }
