// The part of the vector layer that loads by index, in 32-bit lanes. Not every ISA has it:
//
//   V_LOOKS_UP   v_look_up     picks words of a table that is held in up to TABLE_VECTORS vectors
//   V_GATHERS    v_gather_4    loads an element of 4 bytes for each lane's offset
//                v_gather_8    the same with 8 bytes, for one half of the lanes
#ifndef ZM_SIMD_ISA_INDEXED_H
#define ZM_SIMD_ISA_INDEXED_H

#include "simd/vector.h"

enum { TABLE_VECTORS = 4 };

#if VECTOR_BYTES == 64
#define V_LOOKS_UP 1
#define V_GATHERS 1

ALWAYS_INLINE vuint look_up_in_pair(const vuint *table, vuint at) {
    return (vuint)_mm512_permutex2var_epi32((__m512i)table[0], (__m512i)at, (__m512i)table[1]);
}

ALWAYS_INLINE vuint v_look_up(const vuint *table, int n_vectors, vuint at) {
    if (n_vectors <= 2)
        return look_up_in_pair(table, at);
    const __mmask16 is_high = _mm512_test_epi32_mask((__m512i)at, _mm512_set1_epi32(2 * LANES));
    return (vuint)_mm512_mask_blend_epi32(is_high, (__m512i)look_up_in_pair(table, at),
                                          (__m512i)look_up_in_pair(table + 2, at));
}

ALWAYS_INLINE vuint v_gather_4(const void *base, vint at) {
    return (vuint)_mm512_i32gather_epi32((__m512i)at, base, 4);
}

ALWAYS_INLINE vuint v_gather_8(const void *base, vint at, bool upper) {
    const __m256i half =
        upper ? _mm512_extracti64x4_epi64((__m512i)at, 1) : _mm512_castsi512_si256((__m512i)at);
    return (vuint)_mm512_i32gather_epi64(half, base, 8);
}

#elif VECTOR_BYTES == 32
#define V_LOOKS_UP 1
#define V_GATHERS 1

/// `high` where that bit of `at` is set.
ALWAYS_INLINE __m256 choose_by_bit(vuint at, int bit, __m256 low, __m256 high) {
    return _mm256_blendv_ps(low, high, (__m256)(at << (31 - bit)));
}

ALWAYS_INLINE __m256 look_up_in_pair(const vuint *table, vuint at) {
    return choose_by_bit(at, 3, _mm256_permutevar8x32_ps((__m256)table[0], (__m256i)at),
                         _mm256_permutevar8x32_ps((__m256)table[1], (__m256i)at));
}

ALWAYS_INLINE vuint v_look_up(const vuint *table, int n_vectors, vuint at) {
    const __m256 low = look_up_in_pair(table, at);
    return (vuint)(n_vectors <= 2 ? low
                                  : choose_by_bit(at, 4, low, look_up_in_pair(table + 2, at)));
}

ALWAYS_INLINE vuint v_gather_4(const void *base, vint at) {
    return (vuint)_mm256_i32gather_epi32(base, (__m256i)at, 4);
}

ALWAYS_INLINE vuint v_gather_8(const void *base, vint at, bool upper) {
    const __m128i half =
        upper ? _mm256_extracti128_si256((__m256i)at, 1) : _mm256_castsi256_si128((__m256i)at);
    return (vuint)_mm256_i32gather_epi64(base, half, 8);
}

#elif defined(ZM_SIMD_ISA_NEON_H)
#define V_LOOKS_UP 1
#define V_GATHERS 0

ALWAYS_INLINE vuint v_look_up(const vuint *table, int n_vectors, vuint at) {
    const uint8x16_t bytes = (uint8x16_t)(at * 0x04040404 + 0x03020100);
    const uint8x16_t first = (uint8x16_t)table[0], second = (uint8x16_t)table[1];
    if (n_vectors <= 2)
        return (vuint)vqtbl2q_u8((uint8x16x2_t){{first, second}}, bytes);
    return (vuint)vqtbl4q_u8(
        (uint8x16x4_t){{first, second, (uint8x16_t)table[2], (uint8x16_t)table[3]}}, bytes);
}

#else
#define V_LOOKS_UP 0
#define V_GATHERS 0
#endif

#endif
