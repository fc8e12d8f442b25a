// The results of comparisons. AVX-512 has registers for them, with a bit for each lane, and GCC
// would make a vector of each one. Elsewhere they are the masks that the bodies give.
#ifndef ZM_SIMD_LOOPS_MASKS_H
#define ZM_SIMD_LOOPS_MASKS_H

#include "simd/vector.h"

#if VECTOR_BYTES == 64

typedef lane_set vmask;

ALWAYS_INLINE vint lanes_of_mask(vmask mask) { return (vint)INT_OP(movm_epi)(mask); }

ALWAYS_INLINE vuint select_by_mask(vmask mask, vuint a, vuint b) {
    return (vuint)FLOAT_OP(mask_blend)(mask, (vfloat)b, (vfloat)a);
}

#define FLOAT_MASK(compares, of_floats, of_integers) COMPARE(a, b, of_floats)
#define INT_MASK(compares, of_floats, of_integers)                                                 \
    BY_WIDTH(_mm512_cmp_epi32_mask, _mm512_cmp_epi64_mask)((__m512i)a, (__m512i)b, of_integers)
#define UINT_MASK(compares, of_floats, of_integers)                                                \
    BY_WIDTH(_mm512_cmp_epu32_mask, _mm512_cmp_epu64_mask)((__m512i)a, (__m512i)b, of_integers)

#else

typedef vint vmask;

ALWAYS_INLINE vint lanes_of_mask(vmask mask) { return mask; }
ALWAYS_INLINE vuint select_by_mask(vmask mask, vuint a, vuint b) {
    return v_select_uint(mask, a, b);
}

#define FLOAT_MASK(compares, ...) (a compares b)
#define INT_MASK FLOAT_MASK
#define UINT_MASK FLOAT_MASK

#endif

#define DEFINE_COMPARISON(name, ...)                                                               \
    ALWAYS_INLINE vmask name##_float(vfloat a, vfloat b) { return FLOAT_MASK(__VA_ARGS__); }       \
    ALWAYS_INLINE vmask name##_int(vint a, vint b) { return INT_MASK(__VA_ARGS__); }               \
    ALWAYS_INLINE vmask name##_uint(vuint a, vuint b) { return UINT_MASK(__VA_ARGS__); }
#define COMPARISON(name, ...) DEFINE_COMPARISON(name, __VA_ARGS__) // so that a wide name is pasted

COMPARISON(mask_less, <, _CMP_LT_OQ, _MM_CMPINT_LT)
COMPARISON(mask_less_equal, <=, _CMP_LE_OQ, _MM_CMPINT_LE)
COMPARISON(mask_equal, ==, _CMP_EQ_OQ, _MM_CMPINT_EQ)
COMPARISON(mask_not_equal, !=, _CMP_NEQ_UQ, _MM_CMPINT_NE)
COMPARISON(mask_greater_equal, >=, _CMP_GE_OQ, _MM_CMPINT_NLT)
COMPARISON(mask_greater, >, _CMP_GT_OQ, _MM_CMPINT_NLE)

#endif
