// AVX2's shuffles between a vector of each field and the vectors that their records fill, the
// pieces. Elements have 4 or 8 bytes. A compiler left to itself permutes every source across its
// halves for each result, which takes twice as long.
#ifndef ZM_SIMD_ISA_AVX2_RECORDS_H
#define ZM_SIMD_ISA_AVX2_RECORDS_H

#include <immintrin.h>

#define V_SHUFFLES_RECORDS 1

ALWAYS_INLINE vuint halves_of(vuint a, vuint b, int half) {
    return (vuint)(half ? _mm256_permute2f128_ps((__m256)a, (__m256)b, 0x31)
                        : _mm256_insertf128_ps((__m256)a, _mm256_castps256_ps128((__m256)b), 1));
}

ALWAYS_INLINE vuint field_of_pairs(vuint first, vuint second, int field, int size) {
    const vuint a = halves_of(first, second, 0), b = halves_of(first, second, 1);
    if (size == 8)
        return field ? v_zip_high(a, b, 8) : v_zip_low(a, b, 8);
    return (vuint)(field ? _mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1))
                         : _mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(2, 0, 2, 0)));
}

ALWAYS_INLINE vuint piece_of_pairs(vuint a, vuint b, int piece, int size) {
    return halves_of(v_zip_low(a, b, (size_t)size), v_zip_high(a, b, (size_t)size), piece);
}

/// Takes from `b` the elements in which a piece of triples has a field, and the rest from `a`.
ALWAYS_INLINE vuint blend_third(vuint a, vuint b, int field, int piece, int size) {
    const __m256 x = (__m256)a, y = (__m256)b;
    switch ((field + 2 * piece * (32 / size)) % 3) { // the first such element
    case 0: return (vuint)(size == 8 ? _mm256_blend_ps(x, y, 0xC3) : _mm256_blend_ps(x, y, 0x49));
    case 1: return (vuint)(size == 8 ? _mm256_blend_ps(x, y, 0x0C) : _mm256_blend_ps(x, y, 0x92));
    default: return (vuint)(size == 8 ? _mm256_blend_ps(x, y, 0x30) : _mm256_blend_ps(x, y, 0x24));
    }
}

/// Element i of the result is element 3*i + first of `v`, modulo their number.
ALWAYS_INLINE vuint every_third(vuint v, int first, int size) {
    const __v8si order = size == 8 ? (__v8si){0, 1, 6, 7, 4, 5, 2, 3} + 2 * first
                                   : (__v8si){0, 3, 6, 1, 4, 7, 2, 5} + first;
    return (vuint)_mm256_permutevar8x32_ps((__m256)v, (__m256i)(order & 7));
}

// The three pieces have a field of triples in different lanes, so one permutation is enough.
ALWAYS_INLINE vuint v_field_of(const vuint *pieces, int n_fields, int field, int size) {
    if (n_fields == 2)
        return field_of_pairs(pieces[0], pieces[1], field, size);
    if (n_fields == 4)
        return field_of_pairs(field_of_pairs(pieces[0], pieces[1], field % 2, size),
                              field_of_pairs(pieces[2], pieces[3], field % 2, size), field / 2,
                              size);
    const vuint two = blend_third(pieces[0], pieces[1], field, 1, size);
    return every_third(blend_third(two, pieces[2], field, 2, size), field, size);
}

// Three is its own inverse modulo 4 and 8, so every_third also puts the elements back.
ALWAYS_INLINE vuint v_piece_of(const vuint *fields, int n_fields, int piece, int size) {
    if (n_fields == 2)
        return piece_of_pairs(fields[0], fields[1], piece, size);
    if (n_fields == 4)
        return piece_of_pairs(piece_of_pairs(fields[0], fields[2], piece / 2, size),
                              piece_of_pairs(fields[1], fields[3], piece / 2, size), piece % 2,
                              size);
    const vuint two = blend_third(every_third(fields[0], 0, size), every_third(fields[1], -3, size),
                                  1, piece, size);
    return blend_third(two, every_third(fields[2], -6, size), 2, piece, size);
}

#endif
