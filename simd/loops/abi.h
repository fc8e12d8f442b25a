// What the loops that were compiled with a user's program offer the engine.
#ifndef ZM_SIMD_LOOPS_ABI_H
#define ZM_SIMD_LOOPS_ABI_H

#include <zipmap/kernel.h>

/// Where an operand is in the tile that is running.
typedef struct zm_loop_port {
    char *at;
    int64_t row_step; ///< bytes to the next row, or what a counter adds for each
    int32_t ahead;    ///< how many bytes ahead it is prefetched, or 0
    bool streams;     ///< the whole cache lines of an output bypass the cache
} zm_loop_port;

typedef struct zm_loop_tile {
    int64_t rows, length;
    bool is_far;     ///< some port streams or is prefetched
    bool may_repeat; ///< an element may be computed twice
    bool aliases;    ///< a load would wait for the store before it, whose address looks the same
} zm_loop_tile;

typedef void (*zm_loop_fn)(const zm_loop_tile *tile, const zm_loop_port *restrict ports);

enum { ZM_TERM_INPUTS = 4 };

/// One line of what a loop computes. plan/loop/listing.h says what its numbers mean. It has no
/// padding, so that terms compare as bytes.
typedef struct zm_loop_term {
    int16_t kind, dtype, lanes, port;
    int16_t inputs[ZM_TERM_INPUTS];
    uint64_t detail;
} zm_loop_term;

typedef struct zm_loop_key {
    int n_terms;
    const zm_loop_term *terms;
} zm_loop_key;

struct zm_loops {
    /// Of the zipmap that printed them. It stays first in every version, and another version reads
    /// nothing after it.
    const char *version;
    bool fast_math;
    int count;
    const zm_loop_key *keys;
    const zm_loop_fn *functions[ZM_ISA_END]; ///< one for each key; NULL where there is no back end
};

// The tables of functions that the back ends of this target define for the kernel `name`.
#define ZM_LOOP_TABLE(isa, name) zm_##isa##_loops_of_##name
#define ZM_DECLARE_LOOP_TABLE(ID, isa, name)                                                       \
    extern __attribute__((visibility("hidden"))) const zm_loop_fn ZM_LOOP_TABLE(isa, name)[];
#define ZM_LIST_LOOP_TABLE(ID, isa, name) [ZM_ISA_##ID] = ZM_LOOP_TABLE(isa, name),

// clang-format off
#if defined(__x86_64__)
#define ZM_EACH_BACKEND(X, name) X(PORTABLE, portable, name) X(AVX2, avx2, name) X(AVX512, avx512, name)
#elif defined(__aarch64__)
#define ZM_EACH_BACKEND(X, name) X(PORTABLE, portable, name) X(NEON, neon, name)
#else
#define ZM_EACH_BACKEND(X, name) X(PORTABLE, portable, name)
#endif
// clang-format on

#endif
