/// The vector layer of the hand-written loops. It shares nothing with the library that they race.
#ifndef PERF_VECTOR_H
#define PERF_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

#if defined(__AVX512F__)
#include <immintrin.h>
typedef __m512 vector;
INLINE vector vector_fma(vector a, vector b, vector c) { return _mm512_fmadd_ps(a, b, c); }
INLINE vector vector_min(vector a, vector b) { return _mm512_min_ps(a, b); }
INLINE vector vector_max(vector a, vector b) { return _mm512_max_ps(a, b); }
INLINE vector vector_sqrt(vector a) { return _mm512_sqrt_ps(a); }
INLINE vector vector_where_greater(vector a, vector b, vector yes, vector no) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_GT_OQ), no, yes);
}
INLINE void vector_stream(float *to, vector a) { _mm512_stream_ps(to, a); }
INLINE void end_streaming(void) { _mm_sfence(); }
#elif defined(__AVX2__)
#include <immintrin.h>
typedef __m256 vector;
INLINE vector vector_fma(vector a, vector b, vector c) { return _mm256_fmadd_ps(a, b, c); }
INLINE vector vector_min(vector a, vector b) { return _mm256_min_ps(a, b); }
INLINE vector vector_max(vector a, vector b) { return _mm256_max_ps(a, b); }
INLINE vector vector_sqrt(vector a) { return _mm256_sqrt_ps(a); }
INLINE vector vector_where_greater(vector a, vector b, vector yes, vector no) {
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}
INLINE void vector_stream(float *to, vector a) { _mm256_stream_ps(to, a); }
INLINE void end_streaming(void) { _mm_sfence(); }
#elif defined(__aarch64__)
#include <arm_neon.h>
typedef float32x4_t vector;
INLINE vector vector_fma(vector a, vector b, vector c) { return vfmaq_f32(c, a, b); }
INLINE vector vector_min(vector a, vector b) { return vminq_f32(a, b); }
INLINE vector vector_max(vector a, vector b) { return vmaxq_f32(a, b); }
INLINE vector vector_sqrt(vector a) { return vsqrtq_f32(a); }
INLINE vector vector_where_greater(vector a, vector b, vector yes, vector no) {
    return vbslq_f32(vcgtq_f32(a, b), yes, no);
}
/// Arm cores detect a stream of stores by themselves.
INLINE void vector_stream(float *to, vector a) { vst1q_f32(to, a); }
INLINE void end_streaming(void) {}
#else
typedef float vector __attribute__((vector_size(16), may_alias));
#define EACH_LANE(value)                                                                           \
    for (int i = 0; i < 4; i++)                                                                    \
        a[i] = (value);                                                                            \
    return a
INLINE vector vector_fma(vector a, vector b, vector c) { EACH_LANE(fmaf(a[i], b[i], c[i])); }
INLINE vector vector_min(vector a, vector b) { EACH_LANE(a[i] < b[i] ? a[i] : b[i]); }
INLINE vector vector_max(vector a, vector b) { EACH_LANE(a[i] > b[i] ? a[i] : b[i]); }
INLINE vector vector_sqrt(vector a) { EACH_LANE(sqrtf(a[i])); }
INLINE vector vector_where_greater(vector a, vector b, vector yes, vector no) {
    EACH_LANE(a[i] > b[i] ? yes[i] : no[i]);
}
INLINE void vector_stream(float *to, vector a) { *(vector *)to = a; }
INLINE void end_streaming(void) {}
#endif

typedef int32_t words __attribute__((vector_size(sizeof(vector))));

/// Four vectors that advance together, so that a chain of dependent operations fills the pipelines.
typedef struct block {
    vector part[4];
} block;

enum { LANES = sizeof(vector) / sizeof(float), BLOCK = 4 * LANES };

#define EACH_PART _Pragma("GCC unroll 4") for (int64_t k = 0; k < 4; k++)
#define BLOCK_OF(value)                                                                            \
    block result;                                                                                  \
    EACH_PART result.part[k] = (value);                                                            \
    return result

INLINE block splat(float x) { BLOCK_OF(x - (vector){0}); }
INLINE block add(block a, block b) { BLOCK_OF(a.part[k] + b.part[k]); }
INLINE block subtract(block a, block b) { BLOCK_OF(a.part[k] - b.part[k]); }
INLINE block multiply(block a, block b) { BLOCK_OF(a.part[k] * b.part[k]); }
INLINE block divide(block a, block b) { BLOCK_OF(a.part[k] / b.part[k]); }
INLINE block scale(float a, block b) { BLOCK_OF(a * b.part[k]); }
INLINE block root(block a) { BLOCK_OF(vector_sqrt(a.part[k])); }
INLINE block mix_bits(block a, block b) { BLOCK_OF((vector)((words)a.part[k] ^ (words)b.part[k])); }
INLINE block minimum(block a, block b) { BLOCK_OF(vector_min(a.part[k], b.part[k])); }
INLINE block maximum(block a, block b) { BLOCK_OF(vector_max(a.part[k], b.part[k])); }
INLINE block fused(block a, block b, block c) {
    BLOCK_OF(vector_fma(a.part[k], b.part[k], c.part[k]));
}
INLINE block where_greater(block a, block b, block yes, block no) {
    BLOCK_OF(vector_where_greater(a.part[k], b.part[k], yes.part[k], no.part[k]));
}

/// `from` and `to` are aligned to a vector.
INLINE block load(const float *from) { BLOCK_OF(((const vector *)from)[k]); }

INLINE void store(float *to, block a, bool streaming) {
    EACH_PART {
        if (streaming)
            vector_stream(to + k * LANES, a.part[k]);
        else
            ((vector *)to)[k] = a.part[k];
    }
}

#endif
