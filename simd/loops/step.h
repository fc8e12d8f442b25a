// A loop goes along each row of a tile in steps of a few vectors.
#ifndef ZM_SIMD_LOOPS_STEP_H
#define ZM_SIMD_LOOPS_STEP_H

#include <string.h>

#include "simd/loops/abi.h"

enum {
    MOST_VECTORS = 4, ///< of 32-bit lanes, in a step
    MOST_FIELDS = 4,  ///< in a record: ZM_MAX_FIELDS, whose header is not installed
    CACHE_LINE = 64,
};

// Clang takes a number here as the size of a partial unrolling.
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 64")
#endif
#define EACH(k, count) UNROLLED for (int k = 0; (k) < (count); (k)++)

/// Inlining turns `vectors` and `is_partial` into constants.
typedef struct step {
    int64_t at; ///< its first element's position in the row
    int vectors;
    bool is_partial; ///< it has one vector, and touches only `count` elements
    int count;
    bool is_far; ///< it streams and prefetches for the ports that ask for that
    bool in_short_row;
} step;

/// Where an operand is in one row.
typedef struct port {
    char *at;
    uint64_t bits; ///< of one that is the same all along the row
    int32_t ahead;
    bool to_l1, streams;
} port;

/// Records lie `stride` elements apart. A load takes their field `field`, and may read up to the
/// field `last`.
typedef struct spacing {
    int stride, field, last;
} spacing;

static inline __attribute__((always_inline)) spacing field_of(int stride, int field, int last) {
    return (spacing){stride, field, last};
}

static inline __attribute__((always_inline)) spacing every(int stride) {
    return field_of(stride, 0, 0);
}

/// Inlining turns all but `number`, `head` and `is_last` into constants, where they can be.
typedef struct row {
    int64_t number, length;
    int64_t head;         ///< elements before the first whole cache line of the leading output
    int64_t granule;      ///< elements in a cache line of it
    int lanes;            ///< in a vector
    int vectors;          ///< in a whole step
    bool has_short_steps; ///< of one whole vector, between the whole steps and the partial ones
    bool is_short;        ///< it was so in the example
    bool overlaps;        ///< its head and tail are whole vectors, which overlap their neighbours
    bool in_slabs;
    bool is_last, is_far;
} row;

#endif
