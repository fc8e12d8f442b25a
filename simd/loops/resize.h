// Between 32-bit and 64-bit lanes. One vector of the first has the elements of two of the second.
#ifndef ZM_SIMD_LOOPS_RESIZE_H
#define ZM_SIMD_LOOPS_RESIZE_H

#include "simd/loops/lanes.h"

ALWAYS_INLINE vhalves half_of(vuint v, int half) {
    vhalves part;
    memcpy(&part, (const char *)&v + (size_t)half * sizeof part, sizeof part);
    return part;
}

ALWAYS_INLINE vuint widen_f32(vfloat v, int half) { return v_widen_f32(half_of((vuint)v, half)); }
ALWAYS_INLINE vuint widen_i32(vint v, int half) { return v_widen_i32(half_of((vuint)v, half)); }
ALWAYS_INLINE vuint widen_u32(vuint v, int half) { return v_widen_u32(half_of(v, half)); }

ALWAYS_INLINE vuint narrow_f32(wide_vfloat low, wide_vfloat high) {
    return v_narrow_f64((vuint)low, (vuint)high);
}

ALWAYS_INLINE vuint narrow_u32(wide_vuint low, wide_vuint high) {
    return v_narrow_64((vuint)low, (vuint)high);
}

#endif
