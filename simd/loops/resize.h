// Between 32-bit and 64-bit lanes. One vector of the first has the elements of two of the second.
#ifndef ZM_SIMD_LOOPS_RESIZE_H
#define ZM_SIMD_LOOPS_RESIZE_H

#include "simd/loops/lanes.h"

#define DEFINE_RESIZING(dtype, vector, element, wide_vector)                                       \
    typedef element half_##dtype __attribute__((vector_size(VECTOR_BYTES / 2)));                   \
    ALWAYS_INLINE wide_vector widen_##dtype(vector v, int half) {                                  \
        half_##dtype part = {0};                                                                   \
        EACH(lane, wide_LANES) part[lane] = v[half * wide_LANES + lane];                           \
        return __builtin_convertvector(part, wide_vector);                                         \
    }                                                                                              \
    ALWAYS_INLINE vector narrow_##dtype(wide_vector low, wide_vector high) {                       \
        const half_##dtype first = __builtin_convertvector(low, half_##dtype);                     \
        const half_##dtype second = __builtin_convertvector(high, half_##dtype);                   \
        vector v = {0};                                                                            \
        EACH(lane, LANES) v[lane] = (lane < wide_LANES ? first : second)[lane % wide_LANES];       \
        return v;                                                                                  \
    }

DEFINE_RESIZING(f32, vfloat, float, wide_vfloat)
DEFINE_RESIZING(i32, vint, int32_t, wide_vint)
DEFINE_RESIZING(u32, vuint, uint32_t, wide_vuint)

#endif
