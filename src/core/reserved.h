// The space at the end of public structs, which must be zero until a later version gives it a use.
#ifndef ZM_CORE_RESERVED_H
#define ZM_CORE_RESERVED_H

#include "core/error.h"

static inline zm_status zm_check_reserved(const uint64_t *words, size_t size, const char *type) {
    uint64_t set = 0;
    for (size_t word = 0; word < size / sizeof *words; word++)
        set |= words[word];
    if (set)
        return zm_fail(ZM_ERROR_ARGUMENT, "reserved space is not zero: start a %s from {0}", type);
    return ZM_OK;
}

#endif
