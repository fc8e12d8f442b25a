// The build sets TRAFFIC_LOOP, the function's name for this instruction set.
#include "traffic.h"

#define INLINE static inline __attribute__((always_inline))

#if defined(__AVX512F__)
#include <immintrin.h>
typedef __m512i vector;
INLINE void stream(vector *to, vector bits) { _mm512_stream_si512(to, bits); }
INLINE void end_streaming(void) { _mm_sfence(); }
#elif defined(__AVX2__)
#include <immintrin.h>
typedef __m256i vector;
INLINE void stream(vector *to, vector bits) { _mm256_stream_si256(to, bits); }
INLINE void end_streaming(void) { _mm_sfence(); }
#else // Arm cores detect a stream of stores by themselves.
typedef int64_t vector __attribute__((vector_size(16), may_alias));
INLINE void stream(vector *to, vector bits) { *to = bits; }
INLINE void end_streaming(void) {}
#endif

enum {
    PARTS = 4, ///< vectors that advance together, so that no load waits for the one before
    BLOCK = PARTS * sizeof(vector) / sizeof(float),
    PREFETCH_BYTES = 2048,
    LINE_BYTES = 64,
};

INLINE void read_block(vector bits[PARTS], const float *from, int style) {
#pragma GCC unroll 4
    for (unsigned line = 0; line < PARTS * sizeof(vector); line += LINE_BYTES) {
        if (style & STYLE_FETCH_L1)
            __builtin_prefetch((const char *)from + PREFETCH_BYTES + line, 0, 3);
        if (style & STYLE_FETCH_L2)
            __builtin_prefetch((const char *)from + PREFETCH_BYTES + line, 0, 2);
    }
#pragma GCC unroll 4
    for (int k = 0; k < PARTS; k++)
        bits[k] ^= ((const vector *)from)[k];
}

INLINE void write_block(float *to, const vector bits[PARTS], int style) {
#pragma GCC unroll 4
    for (int k = 0; k < PARTS; k++) {
        if (style & STYLE_STREAM)
            stream((vector *)to + k, bits[k]);
        else
            ((vector *)to)[k] = bits[k];
    }
}

INLINE void move(const streams *data, int64_t begin, int64_t end, int style) {
    vector bits[PARTS] = {{0}};
    int n_inputs = data->n_inputs, n_outputs = data->n_outputs;
    for (int64_t i = begin; i < end; i += GRAIN) {
        for (int s = 0; s < n_inputs; s++) {
            int64_t width = data->input_widths[s];
            const float *from = data->inputs[s] + i * width;
            for (int64_t j = 0; j < GRAIN * width; j += BLOCK)
                read_block(bits, from + j, style);
        }
        for (int s = 0; s < n_outputs; s++) {
            int64_t width = data->output_widths[s];
            float *to = data->outputs[s] + i * width;
            for (int64_t j = 0; j < GRAIN * width; j += BLOCK)
                write_block(to + j, bits, style);
        }
    }
    volatile vector sink = bits[0] ^ bits[1] ^ bits[2] ^ bits[3]; // or the loads could be dropped
    (void)sink;
    if (style & STYLE_STREAM)
        end_streaming();
}

/// Each style has its own copy of the loop, so that none tests the style as it goes.
void TRAFFIC_LOOP(const streams *data, int64_t begin, int64_t end, int style) {
    switch (style) {
    case 0: move(data, begin, end, 0); break;
    case STYLE_FETCH_L1: move(data, begin, end, STYLE_FETCH_L1); break;
    case STYLE_FETCH_L2: move(data, begin, end, STYLE_FETCH_L2); break;
    case STYLE_STREAM: move(data, begin, end, STYLE_STREAM); break;
    case STYLE_STREAM | STYLE_FETCH_L1:
        move(data, begin, end, STYLE_STREAM | STYLE_FETCH_L1);
        break;
    default: move(data, begin, end, STYLE_STREAM | STYLE_FETCH_L2);
    }
}
