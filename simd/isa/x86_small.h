// The vector layer for lanes of 8 or 16 bits, on AVX2 and AVX-512. See vector.h.
#ifndef ZM_SIMD_ISA_X86_SMALL_H
#define ZM_SIMD_ISA_X86_SMALL_H

#include <immintrin.h>

#if VECTOR_BYTES == 64
typedef __m512i native;
typedef __m256i native_half;
#define NATIVE(name) _mm512_##name
#else
typedef __m256i native;
typedef __m128i native_half;
#define NATIVE(name) _mm256_##name
#endif

#if LANE_BITS == 8
#define INT_OP(name, a, b) NATIVE(name##8)((native)(a), (native)(b))
#else
#define INT_OP(name, a, b) NATIVE(name##16)((native)(a), (native)(b))
#endif

ALWAYS_INLINE vint v_min_int(vint a, vint b) { return (vint)INT_OP(min_epi, a, b); }
ALWAYS_INLINE vint v_max_int(vint a, vint b) { return (vint)INT_OP(max_epi, a, b); }
ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) { return (vuint)INT_OP(min_epu, a, b); }
ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) { return (vuint)INT_OP(max_epu, a, b); }

#if LANE_BITS == 16

ALWAYS_INLINE vuint v_multiply_high(vuint a, vuint b) { return (vuint)INT_OP(mulhi_epu, a, b); }
ALWAYS_INLINE vuint v_widen_u8(vbytes v) { return (vuint)NATIVE(cvtepu8_epi16)((native_half)v); }
ALWAYS_INLINE vuint v_widen_i8(vbytes v) { return (vuint)NATIVE(cvtepi8_epi16)((native_half)v); }

ALWAYS_INLINE vbytes v_narrow_8(vuint v) {
#if VECTOR_BYTES == 64
    return (vbytes)_mm512_cvtepi16_epi8((native)v);
#else
    const native low = (native)(v & UINT8_MAX);
    return (vbytes)_mm_packus_epi16(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
#endif
}

#endif

#include "x86.h"

#endif
