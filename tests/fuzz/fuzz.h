// What a fuzz target defines and uses.
#ifndef ZM_TESTS_FUZZ_H
#define ZM_TESTS_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include <zipmap/zipmap.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define CHECK(condition) check_at(condition, #condition, __FILE__, __LINE__)

static inline void check_at(bool holds, const char *condition, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, condition, zm_last_error());
    abort();
}

/// Whether a call worked. No input may make one run out of memory, or fail with no message.
static inline bool accepted(zm_status status) {
    CHECK(status == ZM_OK || (status != ZM_ERROR_MEMORY && *zm_last_error()));
    return status == ZM_OK;
}

#endif
