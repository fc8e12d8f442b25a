/// What the plain loops share. Their conversions are for finite numbers, and vectorise.
#ifndef PERF_LOOPS_H
#define PERF_LOOPS_H

#include <math.h>
#include <string.h>

#include "perf/peers/peer.h"

#ifdef _OPENMP
#define LOOPS(group) threaded_##group
#else
#define LOOPS(group) serial_##group
#endif

static inline float from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline uint32_t to_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float from_bf16(uint16_t x) { return from_bits((uint32_t)x << 16); }

static inline uint16_t to_bf16(float x) {
    uint32_t bits = to_bits(x);
    return (uint16_t)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

/// The difference between the exponent biases of f32 and f16, where an f32 has its exponent.
enum { REBIAS = (127 - 15) << 23 };

static inline float from_f16(uint16_t x) {
    int32_t rest = x & 0x7fff;
    float size = rest < 0x400 ? (float)rest * 0x1p-24f : from_bits((uint32_t)(rest << 13) + REBIAS);
    return from_bits(to_bits(size) | (uint32_t)(x & 0x8000) << 16);
}

static inline uint16_t to_f16(float x) {
    uint32_t bits = to_bits(fabsf(x));
    uint32_t rest = fabsf(x) < 0x1p-14f ? (uint32_t)(int32_t)rintf(fabsf(x) * 0x1p24f)
                                        : (bits - REBIAS + 0xfff + (bits >> 13 & 1)) >> 13;
    return (uint16_t)(rest | (to_bits(x) >> 16 & 0x8000));
}

static inline float row_max(const float *row) {
    float top = row[0];
#pragma omp simd reduction(max : top)
    for (int j = 0; j < WIDTH; j++)
        top = fmaxf(top, row[j]);
    return top;
}

#endif
