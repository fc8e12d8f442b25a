// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3".
//
// A seed, which is the key, has numbered streams. Stream s is the bytes of the blocks for the
// counters {low half of n, high half of n, s, 0} for n from 0 on, cut into words of 4 or 8 bytes.
#ifndef ZM_OPS_PHILOX_H
#define ZM_OPS_PHILOX_H

#include <zipmap/graph.h>
#include <zipmap/isa.h>

enum { ZM_PHILOX_LANES = 64 };

/// Counters side by side, so that each round is a loop that the compiler vectorises.
typedef struct zm_philox_batch {
    _Alignas(64) uint32_t words[4][ZM_PHILOX_LANES];
} zm_philox_batch;

/// Turns each counter into its random block.
__attribute__((always_inline)) static inline void zm_philox(zm_philox_batch *batch, uint64_t key) {
    uint32_t(*words)[ZM_PHILOX_LANES] = batch->words;
    uint32_t key_low = (uint32_t)key;
    uint32_t key_high = (uint32_t)(key >> 32);
    for (int round = 0; round < 10; round++) {
        for (int lane = 0; lane < ZM_PHILOX_LANES; lane++) {
            const uint64_t first = (uint64_t)words[0][lane] * 0xD2511F53U;
            const uint64_t second = (uint64_t)words[2][lane] * 0xCD9E8D57U;
            words[0][lane] = (uint32_t)(second >> 32) ^ words[1][lane] ^ key_low;
            words[1][lane] = (uint32_t)second;
            words[2][lane] = (uint32_t)(first >> 32) ^ words[3][lane] ^ key_high;
            words[3][lane] = (uint32_t)first;
        }
        key_low += 0x9E3779B9U;
        key_high += 0xBB67AE85U;
    }
}

typedef struct zm_philox_stream {
    uint64_t seed;
    uint32_t number;
    zm_dtype word; ///< ZM_U32 or ZM_U64
} zm_philox_stream;

/// The word at index `flat` of a stream, which must outlive the kernel's runs.
zm_value zm_philox_word(zm_graph *graph, zm_philox_stream *stream, zm_value flat, zm_isa isa);

#endif
