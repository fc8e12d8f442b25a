#include "cli/mapping.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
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

/// The link to the region that begins at `start`, or else the one that ends the list.
static region **link_to(const void *start) {
    region **link = &regions;
    while (*link && (*link)->start != start)
        link = &(*link)->next;
    return link;
}

/// Frees a region, or memory from the heap.
static void deallocate(void *start, size_t size, void *context) {
    (void)context;
    region **link = link_to(start), *found = *link;
    if (!found) {
        free(start);
        return;
    }
    *link = found->next;
    free(found);
    (void)munmap(start, size);
}

static zm_status map_region(void **out, int file, size_t size, bool writable, const char *name) {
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
    *out = start;
    return ZM_OK;
}

static zm_status map_storage(zm_storage **out, int file, size_t size, bool writable,
                             const char *name) {
    void *start = NULL;
    ZM_TRY(map_region(&start, file, size, writable, name));
    const zm_status status = zm_storage_adopt(out, start, size, deallocate, NULL);
    if (status != ZM_OK)
        deallocate(start, size, NULL);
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

/// Trying to reserve more than there is would fill the disk for a moment.
static bool has_room(int file, size_t size) {
    struct statvfs disk;
    return fstatvfs(file, &disk) != 0 || disk.f_blocks == 0 || size / disk.f_frsize < disk.f_bavail;
}

static void *allocate_in_temporary_file(size_t size) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/var/tmp"; // /tmp is often in memory itself
    const int file = zm_open(folder, O_RDWR | O_TMPFILE, 0600);
    if (file < 0)
        return NULL;
    void *start = NULL;
    if (has_room(file, size) && reserve_space(file, size) == ZM_OK)
        (void)map_region(&start, file, size, true, folder);
    (void)close(file);
    return start;
}

static size_t on_heap;

static bool fits_heap(size_t size) { return on_heap + size <= heap_budget(); }

static void *allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    void *start = fits_heap(size) ? NULL : allocate_in_temporary_file(size);
    if (start)
        return start;
    on_heap += size;
    return posix_memalign(&start, alignment, size) == 0 ? start : NULL;
}

const zm_memory spilling_memory = {.allocate = allocate, .deallocate = deallocate};

zm_status allocate_tensor(zm_tensor *descriptor) {
    const size_t size = zm_tensor_span_bytes(descriptor);
    if (!fits_heap(size))
        return zm_tensor_allocate(descriptor, &spilling_memory);
    on_heap += size;
    return zm_tensor_allocate(descriptor, NULL); // which may choose huge pages
}
