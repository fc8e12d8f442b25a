// Gathers one ISA's kernels.
#include "simd/kernels/stage.h"

/// Streams pieces of one size from byte `at`, until the address is a multiple of `alignment` or
/// no more fit. Gives the byte after them.
ALWAYS_INLINE size_t stream_pieces(char *to, const char *from, size_t at, size_t bytes,
                                   size_t piece, size_t alignment) {
    for (; at + piece <= bytes && (!alignment || (uintptr_t)(to + at) % alignment); at += piece) {
        // Left to v_stream, GCC copies a vector to the stack in halves, and stalls on reading it.
        if (piece == VECTOR_BYTES)
            v_stream(to + at, (vuint[]){v_load(from + at)}, piece, piece);
        else
            v_stream(to + at, from + at, piece, piece);
    }
    return at;
}

// Parts of a cache line are streamed too. The CPU joins them to those of the next call, where a
// cached store would wait for the line to be read.
static void stream(char *to, const char *from, size_t bytes) {
    enum { SMALL = sizeof(uint32_t), MEDIUM = ZM_STREAM_ALIGNMENT };
    if (((uintptr_t)to | bytes) % SMALL) {
        memcpy(to, from, bytes);
        return;
    }
    size_t at = stream_pieces(to, from, 0, bytes, SMALL, MEDIUM);
    at = stream_pieces(to, from, at, bytes, MEDIUM, VECTOR_BYTES);
    at = stream_pieces(to, from, at, bytes, VECTOR_BYTES, 0);
    at = stream_pieces(to, from, at, bytes, MEDIUM, 0);
    stream_pieces(to, from, at, bytes, SMALL, 0);
}

static void fence(void) { v_fence(); }

#define WIDTH(bits)                                                                                \
    {                                                                                              \
        &EXPORTED_AT(bits, ops), &EXPORTED_AT(bits, math), &EXPORTED_AT(bits, common),             \
            &EXPORTED_AT(bits, transfers), &EXPORTED_AT(bits, reductions),                         \
            &EXPORTED_AT(bits, records), &EXPORTED_AT(bits, rotations)                             \
    }

const zm_backend EXPORTED(backend) = {
    .block = BLOCK,
    .lanes8 = {.ops = &EXPORTED_AT(8, ops), .transfers = &EXPORTED_AT(8, transfers)},
    .lanes16 = {.ops = &EXPORTED_AT(16, ops), .transfers = &EXPORTED_AT(16, transfers)},
    .lanes32 = WIDTH(32),
    .lanes64 = WIDTH(64),
    .move = EXPORTED(move),
    .move_records = EXPORTED(move_records),
    .reduce_narrow = EXPORTED(reduce_narrow),
    .gather = EXPORTED(gather),
    .stream = stream,
    .fence = fence,
};
