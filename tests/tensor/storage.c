#include <stdlib.h>
#include <sys/stat.h>

#include "tensor/helpers.h"

TestSuite(storage, .init = enter_scratch_folder);

typedef struct ledger {
    size_t allocated, freed;
    bool exhausted;
} ledger;

static void *counted_allocate(size_t size, size_t alignment, void *context) {
    ledger *books = context;
    if (books->exhausted)
        return NULL;
    books->allocated += size;
    return aligned_alloc(alignment, size);
}

static void counted_free(void *data, size_t size, void *context) {
    ((ledger *)context)->freed += size;
    free(data);
}

Test(storage, the_last_view_frees_the_callers_memory) {
    ledger books = {0};
    const zm_memory memory = {
        .allocate = counted_allocate, .deallocate = counted_free, .context = &books};
    zm_tensor x, view;
    assert_ok(zm_tensor_create_strided(&x, ZM_F32, SHAPE(25), NULL, &memory));
    cr_assert(zm_storage_kind(x.storage) == ZM_MEMORY_CALLER && zm_storage_size(x.storage) == 100);
    assert_ok(zm_tensor_view(&view, &x));
    assert_ok(zm_tensor_flip(&view, &view, zm_all_axes()));
    zm_tensor_release(&x);
    cr_assert(books.allocated == 128 && books.freed == 0);
    zm_tensor_release(&view);
    cr_assert_eq(books.freed, 128);

    books.exhausted = true;
    assert_refused(zm_tensor_create_strided(&x, ZM_F32, SHAPE(25), NULL, &memory), ZM_ERROR_MEMORY,
                   "100 bytes");
    cr_assert(!x.data && books.freed == 128);
}

Test(storage, adopted_memory_is_freed_once_among_threads) {
    ledger books = {0};
    void *data = malloc(10);
    zm_storage *storage = NULL;
    assert_ok(zm_storage_adopt(&storage, data, 10, counted_free, &books));
    cr_assert(zm_storage_data(storage) == data && zm_storage_device(storage) == 0);
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < 200000; i++)
        zm_storage_release(zm_storage_retain(storage));
    cr_assert_eq(books.freed, 0);
    zm_storage_release(storage);
    cr_assert_eq(books.freed, 10);
}

Test(storage, a_kind_can_be_chosen_at_any_size) {
    zm_storage *storage = NULL;
    assert_ok(zm_storage_create(&storage, 1, &(zm_memory){.kind = ZM_MEMORY_HUGE_PAGES}));
    cr_assert_eq((uintptr_t)zm_storage_data(storage) % (2 << 20), 0);
    zm_storage_release(storage);
    assert_ok(zm_storage_create(&storage, 8 << 20, &(zm_memory){.kind = ZM_MEMORY_HEAP}));
    cr_assert_eq(zm_storage_kind(storage), ZM_MEMORY_HEAP);
    zm_storage_release(storage);
}

Test(storage, bad_requests_are_refused) {
    const struct {
        zm_memory memory;
        zm_status status;
        const char *words;
    } cases[] = {
        {{.device = 1}, ZM_ERROR_UNSUPPORTED, "device 1 is not available"},
        {{.kind = ZM_MEMORY_MAPPED_FILE}, ZM_ERROR_ARGUMENT, "zm_storage_map"},
        {{.kind = ZM_MEMORY_CALLER}, ZM_ERROR_ARGUMENT, "allocate is NULL"},
        {{.deallocate = counted_free}, ZM_ERROR_ARGUMENT, "allocate is NULL"},
        {{ZM_MEMORY_HEAP, .allocate = counted_allocate}, ZM_ERROR_ARGUMENT, "ZM_MEMORY_CALLER"},
        {{.kind = (zm_memory_kind)99}, ZM_ERROR_ARGUMENT, "99 is not a memory kind"},
        {{.reserved[0] = 1}, ZM_ERROR_ARGUMENT, "zm_memory"},
    };
    zm_storage *storage = NULL;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(zm_storage_create(&storage, 8, &cases[i].memory), cases[i].status,
                       cases[i].words);
    assert_refused(zm_storage_create(&storage, SIZE_MAX, NULL), ZM_ERROR_LIMIT, "2^63");
    assert_refused(zm_storage_adopt(&storage, NULL, 8, NULL, NULL), ZM_ERROR_ARGUMENT, "data");
    cr_assert(!zm_storage_retain(storage) && !zm_storage_data(storage));
}

static void write_numbers(size_t count) {
    FILE *file = fopen("numbers", "wb");
    cr_assert(file && fwrite((int32_t[]){9, 1, 2, 3}, 4, count, file) == count && !fclose(file));
}

/// The file's numbers but the first.
static zm_tensor map_numbers(zm_mapping mapping) {
    zm_storage *storage = NULL;
    zm_tensor x;
    assert_ok(zm_storage_map(&storage, "numbers", mapping));
    cr_assert(zm_storage_kind(storage) == ZM_MEMORY_MAPPED_FILE && zm_storage_size(storage) == 16);
    assert_ok(zm_tensor_describe(&x, ZM_I32, SHAPE(3), NULL));
    assert_ok(zm_tensor_attach(&x, storage, 4));
    zm_storage_release(storage);
    return x;
}

Test(storage, only_a_shared_mapping_writes_the_file) {
    write_numbers(4);
    zm_tensor private = map_numbers(ZM_MAPPING_PRIVATE), shared = map_numbers(ZM_MAPPING_SHARED);
    assert_ok(zm_tensor_set_flat(&private, 0, ZM_SCALAR(10)));
    assert_ok(zm_tensor_set_flat(&shared, 1, ZM_SCALAR(20)));
    zm_tensor_release(&private);
    zm_tensor_release(&shared);
    zm_tensor x = map_numbers(ZM_MAPPING_READ_ONLY);
    assert_values(&x, VALUES(1, 20, 3));
    assert_refused(zm_tensor_set_flat(&x, 0, ZM_SCALAR(0)), ZM_ERROR_ARGUMENT, "read-only");
    zm_tensor_release(&x);
}

Test(storage, only_regular_files_are_mapped) {
    zm_storage *storage = NULL;
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    assert_refused(zm_storage_map(&storage, "pipe", 0), ZM_ERROR_IO, "not a regular file");
    assert_refused(zm_storage_map(&storage, ".", 0), ZM_ERROR_IO, "not a regular file");
    assert_refused(zm_storage_map(&storage, "gone", 0), ZM_ERROR_IO,
                   "gone: cannot map it: No such");
    write_numbers(0);
    assert_refused(zm_storage_map(&storage, "numbers", (zm_mapping)3), ZM_ERROR_ARGUMENT, "3 is");
    assert_ok(zm_storage_map(&storage, "numbers", ZM_MAPPING_READ_ONLY));
    cr_assert_eq(zm_storage_size(storage), 0);
    zm_storage_release(storage);
}

Test(storage, a_long_path_leaves_room_for_the_cause) {
    char path[2048] = "";
    for (size_t k = 0; k < sizeof path - 1; k++)
        path[k] = k % 8 == 7 ? '/' : 'n';
    zm_storage *storage = NULL;
    assert_refused(zm_storage_map(&storage, path, ZM_MAPPING_READ_ONLY), ZM_ERROR_IO,
                   "No such file");
}
