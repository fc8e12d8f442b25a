// The vector layer on AVX-512 F, DQ, BW and VL. See vector.h.
#ifndef ZM_SIMD_ISA_AVX512_H
#define ZM_SIMD_ISA_AVX512_H

#include <immintrin.h>

#define FLOAT_OP(name) BY_WIDTH(_mm512_##name##_ps, _mm512_##name##_pd)
#define INT_OP(name) BY_WIDTH(_mm512_##name##32, _mm512_##name##64)
#define COMPARE BY_WIDTH(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)
#define MASK_OF(v) BY_WIDTH(_mm512_movepi32_mask, _mm512_movepi64_mask)((__m512i)(v))

#define SLEEF_NAME(name, ulp)                                                                      \
    BY_WIDTH(Sleef_finz_##name##f16_##ulp##avx512f, Sleef_finz_##name##d8_##ulp##avx512f)
#define V_SLEEF1(name, ulp, x) SLEEF_NAME(name, ulp)(x)
#define V_SLEEF2(name, ulp, x, y) SLEEF_NAME(name, ulp)(x, y)

#define V_HAS_FMA 1

enum { V_CASTS_INTEGERS = true };

typedef BY_WIDTH(__mmask16, __mmask8) lane_set;

ALWAYS_INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) { return FLOAT_OP(fmadd)(a, b, c); }
ALWAYS_INLINE vfloat v_sqrt(vfloat x) { return FLOAT_OP(sqrt)(x); }
ALWAYS_INLINE vfloat v_floor(vfloat x) { return FLOAT_OP(roundscale)(x, _MM_FROUND_TO_NEG_INF); }
ALWAYS_INLINE vfloat v_ceil(vfloat x) { return FLOAT_OP(roundscale)(x, _MM_FROUND_TO_POS_INF); }
ALWAYS_INLINE vfloat v_trunc(vfloat x) { return FLOAT_OP(roundscale)(x, _MM_FROUND_TO_ZERO); }
ALWAYS_INLINE vfloat v_rint(vfloat x) { return FLOAT_OP(roundscale)(x, _MM_FROUND_TO_NEAREST_INT); }

// The range instruction orders the zeros but drops a NaN, so it runs on the ordered lanes only.
enum { RANGE_MIN = 4, RANGE_MAX = 5 };

ALWAYS_INLINE vfloat v_minimum(vfloat a, vfloat b) {
    return FLOAT_OP(mask_range)(v_splat(NAN), COMPARE(a, b, _CMP_ORD_Q), a, b, RANGE_MIN);
}

ALWAYS_INLINE vfloat v_maximum(vfloat a, vfloat b) {
    return FLOAT_OP(mask_range)(v_splat(NAN), COMPARE(a, b, _CMP_ORD_Q), a, b, RANGE_MAX);
}

ALWAYS_INLINE vint v_min_int(vint a, vint b) {
    return (vint)INT_OP(min_epi)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vint v_max_int(vint a, vint b) {
    return (vint)INT_OP(max_epi)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) {
    return (vuint)INT_OP(min_epu)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) {
    return (vuint)INT_OP(max_epu)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vuint v_min_narrow(vuint a, vuint b, size_t size) {
    return (vuint)(size == 1 ? _mm512_min_epu8((__m512i)a, (__m512i)b)
                             : _mm512_min_epu16((__m512i)a, (__m512i)b));
}

ALWAYS_INLINE vuint v_max_narrow(vuint a, vuint b, size_t size) {
    return (vuint)(size == 1 ? _mm512_max_epu8((__m512i)a, (__m512i)b)
                             : _mm512_max_epu16((__m512i)a, (__m512i)b));
}

ALWAYS_INLINE vuint v_multiply_halves(vuint a, vuint b) {
    return (vuint)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vfloat v_scale(vfloat x, vfloat n) { return FLOAT_OP(scalef)(x, n); }

ALWAYS_INLINE v_parts v_split(vfloat x) {
    const vfloat mantissa = FLOAT_OP(getmant)(x, _MM_MANT_NORM_p75_1p5, _MM_MANT_SIGN_nan);
    return (v_parts){mantissa, FLOAT_OP(getexp)(x) - FLOAT_OP(getexp)(mantissa)};
}

#define V_TAKES_APART

ALWAYS_INLINE vfloat v_exponent(vfloat x) { return FLOAT_OP(getexp)(x); }

ALWAYS_INLINE vfloat v_significand(vfloat x) {
    return FLOAT_OP(getmant)(x, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_src);
}

ALWAYS_INLINE bool v_any(vint mask) { return MASK_OF(mask) != 0; }
ALWAYS_INLINE uint64_t v_bits(vint mask) { return MASK_OF(mask); }

ALWAYS_INLINE vuint v_exchange(vuint v, int bytes) {
    const __m512i x = (__m512i)v;
    switch (bytes) {
    case 32: return (vuint)_mm512_shuffle_i64x2(x, x, _MM_SHUFFLE(1, 0, 3, 2));
    case 16: return (vuint)_mm512_shuffle_i64x2(x, x, _MM_SHUFFLE(2, 3, 0, 1));
    case 8: return (vuint)_mm512_shuffle_epi32(x, _MM_PERM_BADC);
    default: return (vuint)_mm512_shuffle_epi32(x, _MM_PERM_CDAB);
    }
}

ALWAYS_INLINE vuint v_zip_low(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    case 2: return (vuint)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
    case 4: return (vuint)_mm512_unpacklo_epi32((__m512i)a, (__m512i)b);
    default: return (vuint)_mm512_unpacklo_epi64((__m512i)a, (__m512i)b);
    }
}

ALWAYS_INLINE vuint v_zip_high(vuint a, vuint b, size_t size) {
    switch (size) {
    case 1: return (vuint)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
    case 2: return (vuint)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
    case 4: return (vuint)_mm512_unpackhi_epi32((__m512i)a, (__m512i)b);
    default: return (vuint)_mm512_unpackhi_epi64((__m512i)a, (__m512i)b);
    }
}

ALWAYS_INLINE lane_set first_lanes(int count) { return (lane_set)((1U << count) - 1); }

ALWAYS_INLINE vuint v_load_first(const void *from, int count, vuint rest) {
    return (vuint)INT_OP(mask_loadu_epi)((__m512i)rest, first_lanes(count), from);
}

ALWAYS_INLINE void v_store_first(void *to, int count, vuint v) {
    INT_OP(mask_storeu_epi)(to, first_lanes(count), (__m512i)v);
}

#define V_STORES_BY_MASK

ALWAYS_INLINE void v_store_where(void *to, vuint mask, vuint v) {
    _mm512_mask_storeu_epi8(to, _mm512_movepi8_mask((__m512i)mask), (__m512i)v);
}

ALWAYS_INLINE vuint v_load_pieces(const char *from, int64_t stride) {
    __m512i v = _mm512_broadcast_i32x4(_mm_loadu_epi32(from));
    v = _mm512_inserti32x4(v, _mm_loadu_epi32(from + stride), 1);
    v = _mm512_inserti32x4(v, _mm_loadu_epi32(from + 2 * stride), 2);
    return (vuint)_mm512_inserti32x4(v, _mm_loadu_epi32(from + 3 * stride), 3);
}

ALWAYS_INLINE void v_store_pieces(char *to, int64_t stride, vuint v) {
    _mm_storeu_epi32(to, _mm512_castsi512_si128((__m512i)v));
    _mm_storeu_epi32(to + stride, _mm512_extracti32x4_epi32((__m512i)v, 1));
    _mm_storeu_epi32(to + 2 * stride, _mm512_extracti32x4_epi32((__m512i)v, 2));
    _mm_storeu_epi32(to + 3 * stride, _mm512_extracti32x4_epi32((__m512i)v, 3));
}

ALWAYS_INLINE vuint v_widen_u8(vbytes v) { return (vuint)_mm512_cvtepu8_epi32((__m128i)v); }
ALWAYS_INLINE vuint v_widen_i8(vbytes v) { return (vuint)_mm512_cvtepi8_epi32((__m128i)v); }
ALWAYS_INLINE vuint v_widen_u16(vhalves v) { return (vuint)_mm512_cvtepu16_epi32((__m256i)v); }
ALWAYS_INLINE vuint v_widen_i16(vhalves v) { return (vuint)_mm512_cvtepi16_epi32((__m256i)v); }
ALWAYS_INLINE vuint v_widen_f16(vhalves v) { return (vuint)_mm512_cvtph_ps((__m256i)v); }
ALWAYS_INLINE vbytes v_narrow_8(vuint v) { return (vbytes)_mm512_cvtepi32_epi8((__m512i)v); }
ALWAYS_INLINE vhalves v_narrow_16(vuint v) { return (vhalves)_mm512_cvtepi32_epi16((__m512i)v); }

ALWAYS_INLINE vhalves v_narrow_f16(vuint v) {
    return (vhalves)_mm512_cvtps_ph((__m512)v, _MM_FROUND_TO_NEAREST_INT);
}

ALWAYS_INLINE vuint v_widen_i32(vhalves v) { return (vuint)_mm512_cvtepi32_epi64((__m256i)v); }
ALWAYS_INLINE vuint v_widen_u32(vhalves v) { return (vuint)_mm512_cvtepu32_epi64((__m256i)v); }
ALWAYS_INLINE vuint v_widen_f32(vhalves v) { return (vuint)_mm512_cvtps_pd((__m256)v); }

ALWAYS_INLINE vuint v_narrow_64(vuint low, vuint high) {
    const __m512i even =
        _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    return (vuint)_mm512_permutex2var_epi32((__m512i)low, even, (__m512i)high);
}

ALWAYS_INLINE vuint v_narrow_f64(vuint low, vuint high) {
    return (vuint)_mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps((__m512d)low)),
                                     _mm512_cvtpd_ps((__m512d)high), 1);
}

#include "x86.h"

#endif
