// Gathers one ISA's kernels.
#include "simd/kernels/stage.h"

static void stream(char *to, const char *from, size_t bytes) {
    size_t at = 0;
    while (at + ZM_STREAM_ALIGNMENT <= bytes) {
        if ((uintptr_t)(to + at) % VECTOR_BYTES == 0 && at + VECTOR_BYTES <= bytes) {
            v_stream(to + at, from + at, VECTOR_BYTES, VECTOR_BYTES);
            at += VECTOR_BYTES;
        } else {
            v_stream(to + at, from + at, ZM_STREAM_ALIGNMENT, ZM_STREAM_ALIGNMENT);
            at += ZM_STREAM_ALIGNMENT;
        }
    }
    if (at < bytes)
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
    .lanes32 = WIDTH(32),
    .lanes64 = WIDTH(64),
    .move = EXPORTED(move),
    .stream = stream,
    .fence = fence,
};
