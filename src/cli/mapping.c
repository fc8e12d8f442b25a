#include "cli/mapping.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/error.h"
#include "core/system.h"

typedef struct region {
    struct region *next;
    void *start;
    size_t size;
    char failure[ZM_ERROR_BYTES]; ///< written beforehand, since a signal's handler cannot format
} region;

/// Changes only while no other thread touches a mapping.
static region *regions;

const char *mapping_failure_at(const void *address) {
    for (const region *each = regions; each; each = each->next)
        if ((uintptr_t)address - (uintptr_t)each->start < each->size)
            return each->failure;
    return NULL;
}

static void unmap(void *start, size_t size, void *context) {
    region **link = &regions;
    while (*link != context)
        link = &(*link)->next;
    *link = (*link)->next;
    free(context);
    (void)munmap(start, size);
}

static zm_status map_storage(zm_storage **out, int file, size_t size, bool writable,
                             const char *name) {
    void *start = mmap(NULL, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, file, 0);
    if (start == MAP_FAILED)
        return zm_fail_errno("cannot map it");
    region *added = malloc(sizeof *added);
    if (!added) {
        (void)munmap(start, size);
        return zm_out_of_memory();
    }
    *added = (region){.next = regions, .start = start, .size = size};
    (void)snprintf(added->failure, sizeof added->failure, "zipmap: %s: %s\n", zm_shortened(name),
                   writable ? "cannot write: the disk is full, or has failed"
                            : "cannot read: the file shrank during the run, or its disk failed");
    regions = added;
    const zm_status status = zm_storage_adopt(out, start, size, unmap, added);
    if (status != ZM_OK)
        unmap(start, size, added);
    return status;
}

zm_status map_tensor(zm_tensor *descriptor, int file, size_t offset, zm_mapping mapping,
                     const char *name) {
    zm_storage *storage = NULL;
    ZM_TRY(map_storage(&storage, file, offset + zm_tensor_span_bytes(descriptor),
                       mapping == ZM_MAPPING_SHARED, name));
    const zm_status status = zm_tensor_attach(descriptor, storage, offset);
    zm_storage_release(storage);
    return status;
}

zm_status reserve_space(int file, size_t size) {
    // posix_fallocate would make up for a file system that cannot reserve by writing every block.
    const bool done = fallocate(file, 0, 0, (off_t)size) == 0 ||
                      (errno == EOPNOTSUPP && ftruncate(file, (off_t)size) == 0);
    return done ? ZM_OK : zm_fail_errno("cannot write");
}

static size_t heap_budget(void) {
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur < memory)
        memory = limit.rlim_cur;
    return memory / 4;
}

static bool allocate_in_temporary_file(zm_tensor *descriptor) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/var/tmp"; // /tmp is often in memory itself
    const int file = zm_open(folder, O_RDWR | O_TMPFILE, 0600);
    if (file < 0)
        return false;
    const bool mapped = reserve_space(file, zm_tensor_span_bytes(descriptor)) == ZM_OK &&
                        map_tensor(descriptor, file, 0, ZM_MAPPING_SHARED, folder) == ZM_OK;
    (void)close(file);
    return mapped;
}

zm_status allocate_tensor(zm_tensor *descriptor) {
    static size_t on_heap;
    const size_t size = zm_tensor_span_bytes(descriptor);
    if (on_heap + size > heap_budget() && allocate_in_temporary_file(descriptor))
        return ZM_OK;
    on_heap += size;
    return zm_tensor_allocate(descriptor, NULL);
}
