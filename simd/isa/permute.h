// Moving lanes across a whole vector, with the same results on each ISA.
#ifndef ZM_SIMD_ISA_PERMUTE_H
#define ZM_SIMD_ISA_PERMUTE_H

#include "simd/vector.h"

/// 0, 1, 2 and so on.
ALWAYS_INLINE vuint v_lane_numbers(void) {
#if VECTOR_BYTES == 2 * LANE_BITS
    return (vuint){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#elif VECTOR_BYTES == LANE_BITS
    return (vuint){0, 1, 2, 3, 4, 5, 6, 7};
#elif 2 * VECTOR_BYTES == LANE_BITS
    return (vuint){0, 1, 2, 3};
#else
    return (vuint){0, 1};
#endif
}

/// Lane `k` of the result is lane `sources[k]` of `v`. Each compiler finds the shuffle in a
/// spelling of its own.
ALWAYS_INLINE vuint v_permute(vuint v, vuint sources) {
#if defined(__clang__)
    vuint result = v;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        result[lane] = v[sources[lane]];
    return result;
#else
    return __builtin_shuffle(v, sources);
#endif
}

/// The same from two vectors: the lanes of `b` are numbered after those of `a`.
ALWAYS_INLINE vuint v_permute_two(vuint a, vuint b, vuint sources) {
#if defined(__clang__)
    vuint result = a;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        result[lane] = sources[lane] < LANES ? a[sources[lane]] : b[sources[lane] - LANES];
    return result;
#else
    return __builtin_shuffle(a, b, sources);
#endif
}

/// Moves the lanes that have a bit in `chosen` to the front, in order. The rest is unspecified.
ALWAYS_INLINE vuint v_compress(vuint v, uint32_t chosen) {
#if VECTOR_BYTES == 64
    return (vuint)INT_OP(mask_compress_epi)((__m512i)v, (lane_set)chosen, (__m512i)v);
#else
    // For each choice among four lanes, their numbers as hexadecimal digits, from the lowest.
    static const uint16_t lists[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                       0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t list = lists[chosen & 15];
    if (LANES > 4)
        list |= (lists[chosen >> 4] | 0x4444U) << 4 * __builtin_popcount(chosen & 15);
    return v_permute(v, v_splat_uint(list) >> 4 * v_lane_numbers() & (LANES - 1));
#endif
}

#endif
