// Any file is refused, or loads as a tensor that prints, and that is the same once saved and
// loaded.
#include "fuzz/fuzz.h"

static bool load(zm_tensor *out, const void *bytes, size_t size) {
    FILE *stream = fmemopen((void *)bytes, size, "rb");
    CHECK(stream);
    const bool loaded = accepted(zm_npy_read(out, stream));
    fclose(stream);
    return loaded;
}

/// The caller frees the bytes.
static char *capture(const zm_tensor *tensor, bool as_text, size_t *size) {
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    CHECK(!(as_text ? zm_tensor_print(tensor, stream, NULL) : zm_npy_write(tensor, stream)));
    fclose(stream);
    return bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    zm_tensor tensor, again;
    if (size == 0 || !load(&tensor, data, size))
        return 0;
    CHECK(zm_tensor_span_bytes(&tensor) < size);
    char *file = capture(&tensor, false, &size);
    CHECK(load(&again, file, size));
    CHECK(tensor.dtype == again.dtype && tensor.rank == again.rank);
    CHECK(memcmp(tensor.shape, again.shape, sizeof tensor.shape) == 0);
    char *text = capture(&tensor, true, &size), *text_again = capture(&again, true, &size);
    CHECK(strcmp(text, text_again) == 0);
    free(text_again);
    free(text);
    free(file);
    zm_tensor_release(&again);
    zm_tensor_release(&tensor);
    return 0;
}
