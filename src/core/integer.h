// Small helpers for counts and extents.
#ifndef ZM_CORE_INTEGER_H
#define ZM_CORE_INTEGER_H

#include <stdint.h>

static inline int64_t zm_min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t zm_max64(int64_t a, int64_t b) { return a > b ? a : b; }

/// `count / size`, rounded up. `count` is not negative, and `size` is positive.
static inline int64_t zm_ceil_div(int64_t count, int64_t size) {
    return count / size + (count % size != 0);
}

#endif
