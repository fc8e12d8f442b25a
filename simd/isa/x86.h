// What the x86 layers share.
#ifndef ZM_SIMD_ISA_X86_H
#define ZM_SIMD_ISA_X86_H

#include <immintrin.h>

#if LANE_BITS >= 32
// These instructions give their second operand if either is a NaN.
ALWAYS_INLINE vfloat v_at_least(lane_float low, vfloat x) { return FLOAT_OP(max)(v_splat(low), x); }
ALWAYS_INLINE vfloat v_at_most(lane_float high, vfloat x) {
    return FLOAT_OP(min)(v_splat(high), x);
}
#endif

/// Stores `bytes` at `to` in pieces of `piece` bytes, to which `to` is aligned.
ALWAYS_INLINE void v_stream(char *to, const void *from, size_t bytes, size_t piece) {
#pragma GCC unroll 4
    for (size_t at = 0; at < bytes; at += piece) {
        union {
            int of4;
            long long of8;
            __m128i of16;
            __m256i of32;
            vuint whole;
        } part;
        __builtin_memcpy(&part, (const char *)from + at, piece);
        switch (piece) {
        case 4: _mm_stream_si32((int *)(to + at), part.of4); break;
        case 8: _mm_stream_si64((long long *)(to + at), part.of8); break;
        case 16: _mm_stream_si128((__m128i *)(to + at), part.of16); break;
        case 32: _mm256_stream_si256((__m256i *)(to + at), part.of32); break;
#if VECTOR_BYTES == 64
        case 64: _mm512_stream_si512((__m512i *)(to + at), (__m512i)part.whole); break;
#endif
        default: __builtin_unreachable();
        }
        keep_order();
    }
}

ALWAYS_INLINE void v_fence(void) { _mm_sfence(); }

// GCC omits this after a call that takes vectors, and SSE code then runs several times slower.
ALWAYS_INLINE void v_leave(void) { _mm256_zeroupper(); }

#endif
