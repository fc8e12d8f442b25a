// The vector layer on AVX2 with FMA and F16C. See vector.h.
#ifndef ZM_SIMD_ISA_AVX2_H
#define ZM_SIMD_ISA_AVX2_H

#include <immintrin.h>

#define FLOAT_OP(name) BY_WIDTH(_mm256_##name##_ps, _mm256_##name##_pd)

#define SLEEF_NAME(name, ulp)                                                                      \
    BY_WIDTH(Sleef_finz_##name##f8_##ulp##avx2, Sleef_finz_##name##d4_##ulp##avx2)
#define V_SLEEF1(name, ulp, x) SLEEF_NAME(name, ulp)(x)
#define V_SLEEF2(name, ulp, x, y) SLEEF_NAME(name, ulp)(x, y)

#define V_HAS_FMA 1

enum { V_CASTS_INTEGERS = LANE_BITS == 32 };

ALWAYS_INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) { return FLOAT_OP(fmadd)(a, b, c); }
ALWAYS_INLINE vfloat v_sqrt(vfloat x) { return FLOAT_OP(sqrt)(x); }
ALWAYS_INLINE vfloat v_floor(vfloat x) { return FLOAT_OP(round)(x, _MM_FROUND_TO_NEG_INF); }
ALWAYS_INLINE vfloat v_ceil(vfloat x) { return FLOAT_OP(round)(x, _MM_FROUND_TO_POS_INF); }
ALWAYS_INLINE vfloat v_trunc(vfloat x) { return FLOAT_OP(round)(x, _MM_FROUND_TO_ZERO); }
ALWAYS_INLINE vfloat v_rint(vfloat x) { return FLOAT_OP(round)(x, _MM_FROUND_TO_NEAREST_INT); }

// On a NaN or two zeros the instruction gives its second operand. Of both orders together, an OR
// keeps the NaN and the -0.
ALWAYS_INLINE vfloat v_minimum(vfloat a, vfloat b) {
    return FLOAT_OP(or)(FLOAT_OP(min)(a, b), FLOAT_OP(min)(b, a));
}

// Adding a zero of b's sign turns -0 into +0 just where it must. If b is a scalar, as in a ReLU,
// that leaves two instructions for each vector.
ALWAYS_INLINE vfloat v_maximum(vfloat a, vfloat b) {
    return FLOAT_OP(max)(b, a) + (vfloat)(((vuint)b & SIGN_BIT) | (vuint)v_isnan(b));
}

ALWAYS_INLINE vint v_min_int(vint a, vint b) {
    return BY_WIDTH((vint)_mm256_min_epi32((__m256i)a, (__m256i)b), v_select_int(a < b, a, b));
}

ALWAYS_INLINE vint v_max_int(vint a, vint b) {
    return BY_WIDTH((vint)_mm256_max_epi32((__m256i)a, (__m256i)b), v_select_int(a > b, a, b));
}

ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) {
    return BY_WIDTH((vuint)_mm256_min_epu32((__m256i)a, (__m256i)b), v_select_uint(a < b, a, b));
}

ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) {
    return BY_WIDTH((vuint)_mm256_max_epu32((__m256i)a, (__m256i)b), v_select_uint(a > b, a, b));
}

ALWAYS_INLINE vuint v_min_narrow(vuint a, vuint b, size_t size) {
    return (vuint)(size == 1 ? _mm256_min_epu8((__m256i)a, (__m256i)b)
                             : _mm256_min_epu16((__m256i)a, (__m256i)b));
}

ALWAYS_INLINE vuint v_max_narrow(vuint a, vuint b, size_t size) {
    return (vuint)(size == 1 ? _mm256_max_epu8((__m256i)a, (__m256i)b)
                             : _mm256_max_epu16((__m256i)a, (__m256i)b));
}

ALWAYS_INLINE vuint v_multiply_halves(vuint a, vuint b) {
    return (vuint)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE bool v_any(vint mask) { return FLOAT_OP(movemask)((vfloat)mask) != 0; }

ALWAYS_INLINE uint64_t v_bits(vint mask) { return (unsigned)FLOAT_OP(movemask)((vfloat)mask); }

ALWAYS_INLINE vuint v_exchange(vuint v, int bytes) {
    switch (bytes) {
    case 16: return (vuint)_mm256_permute2x128_si256((__m256i)v, (__m256i)v, 1);
    case 8: return (vuint)_mm256_shuffle_epi32((__m256i)v, _MM_SHUFFLE(1, 0, 3, 2));
    default: return (vuint)_mm256_shuffle_epi32((__m256i)v, _MM_SHUFFLE(2, 3, 0, 1));
    }
}

ALWAYS_INLINE vuint v_zip_low(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    case 2: return (vuint)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
    case 4: return (vuint)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    default: return (vuint)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
    }
}

ALWAYS_INLINE vuint v_zip_high(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
    case 2: return (vuint)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
    case 4: return (vuint)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    default: return (vuint)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
    }
}

ALWAYS_INLINE vint first_lanes(int count) {
    const vint lane = BY_WIDTH(((vint){0, 1, 2, 3, 4, 5, 6, 7}), ((vint){0, 1, 2, 3}));
    return lane < count;
}

ALWAYS_INLINE vuint v_load_first(const void *from, int count, vuint rest) {
    const vint mask = first_lanes(count);
    return (vuint)FLOAT_OP(maskload)(from, (__m256i)mask) | (rest & ~(vuint)mask);
}

// A masked store takes 40 micro-operations on Zen 3, so this one goes in pieces.
ALWAYS_INLINE void v_store_first(void *to, int count, vuint v) {
    const size_t bytes = (size_t)count * LANE_BYTES;
    char *at = to;
    __m128i rest = _mm256_castsi256_si128((__m256i)v);
    if (bytes & 16) {
        _mm_storeu_si128((__m128i *)at, rest);
        rest = _mm256_extracti128_si256((__m256i)v, 1);
        at += 16;
    }
    if (bytes & 8) {
        _mm_storeu_si64(at, rest);
        rest = _mm_unpackhi_epi64(rest, rest);
        at += 8;
    }
    if (bytes & 4)
        _mm_storeu_si32(at, rest);
}

ALWAYS_INLINE vuint v_load_pieces(const char *from, int64_t stride) {
    return (vuint)_mm256_loadu2_m128i((const void *)(from + stride), (const void *)from);
}

ALWAYS_INLINE void v_store_pieces(char *to, int64_t stride, vuint v) {
    _mm256_storeu2_m128i((void *)(to + stride), (void *)to, (__m256i)v);
}

ALWAYS_INLINE vuint v_widen_u8(vbytes v) { return (vuint)_mm256_cvtepu8_epi32(_mm_loadu_si64(&v)); }
ALWAYS_INLINE vuint v_widen_i8(vbytes v) { return (vuint)_mm256_cvtepi8_epi32(_mm_loadu_si64(&v)); }
ALWAYS_INLINE vuint v_widen_u16(vhalves v) { return (vuint)_mm256_cvtepu16_epi32((__m128i)v); }
ALWAYS_INLINE vuint v_widen_i16(vhalves v) { return (vuint)_mm256_cvtepi16_epi32((__m128i)v); }
ALWAYS_INLINE vuint v_widen_f16(vhalves v) { return (vuint)_mm256_cvtph_ps((__m128i)v); }

ALWAYS_INLINE vbytes v_narrow_8(vuint v) {
    const __m256i low_bytes = _mm256_shuffle_epi8((__m256i)v, _mm256_set1_epi32(0x0C080400));
    return (vbytes)_mm_cvtsi128_si64(_mm_unpacklo_epi32(_mm256_castsi256_si128(low_bytes),
                                                        _mm256_extracti128_si256(low_bytes, 1)));
}

ALWAYS_INLINE vhalves v_narrow_16(vuint v) {
    const __m256i low = _mm256_shuffle_epi8((__m256i)v, _mm256_set1_epi64x(0x0D0C090805040100));
    return (vhalves)_mm256_castsi256_si128(_mm256_permute4x64_epi64(low, _MM_SHUFFLE(0, 0, 2, 0)));
}

ALWAYS_INLINE vhalves v_narrow_f16(vuint v) {
    return (vhalves)_mm256_cvtps_ph((__m256)v, _MM_FROUND_TO_NEAREST_INT);
}

ALWAYS_INLINE vuint v_widen_i32(vhalves v) { return (vuint)_mm256_cvtepi32_epi64((__m128i)v); }
ALWAYS_INLINE vuint v_widen_u32(vhalves v) { return (vuint)_mm256_cvtepu32_epi64((__m128i)v); }
ALWAYS_INLINE vuint v_widen_f32(vhalves v) { return (vuint)_mm256_cvtps_pd((__m128)v); }

ALWAYS_INLINE vuint v_narrow_64(vuint low, vuint high) {
    const __m256 even = _mm256_shuffle_ps((__m256)low, (__m256)high, _MM_SHUFFLE(2, 0, 2, 0));
    return (vuint)_mm256_permute4x64_epi64((__m256i)even, _MM_SHUFFLE(3, 1, 2, 0));
}

ALWAYS_INLINE vuint v_narrow_f64(vuint low, vuint high) {
    return (vuint)_mm256_setr_m128(_mm256_cvtpd_ps((__m256d)low), _mm256_cvtpd_ps((__m256d)high));
}

#include "avx2_records.h"
#include "plain_exponent.h"
#include "x86.h"

#endif
