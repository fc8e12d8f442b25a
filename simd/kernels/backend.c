// Gathers one ISA's kernels.
#include "simd/kernels/stage.h"

static void stream(char *to, const char *from, size_t bytes) {
    const size_t head = -(uintptr_t)to % VECTOR_BYTES;
    size_t at = head < bytes ? head : bytes;
    memcpy(to, from, at);
    for (; at + VECTOR_BYTES <= bytes; at += VECTOR_BYTES)
        v_stream(to + at, from + at, VECTOR_BYTES, VECTOR_BYTES);
    memcpy(to + at, from + at, bytes - at);
}

static void fence(void) { v_fence(); }

#define WIDTH(bits)                                                                                \
    {                                                                                              \
        &EXPORTED_AT(bits, ops), &EXPORTED_AT(bits, math), &EXPORTED_AT(bits, transfers),          \
            &EXPORTED_AT(bits, reductions)                                                         \
    }

const zm_backend EXPORTED(backend) = {
    .block = BLOCK,
    .narrow = WIDTH(32),
    .wide = WIDTH(64),
    .move = EXPORTED(move),
    .stream = stream,
    .fence = fence,
};
