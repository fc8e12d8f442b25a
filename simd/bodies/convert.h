// Between 32-bit lanes and the narrow dtypes, as memory holds them. A bool in lanes is a mask.
#ifndef ZM_SIMD_BODIES_CONVERT_H
#define ZM_SIMD_BODIES_CONVERT_H

#include "simd/bodies/cast.h"

#if LANE_BITS == 32

ALWAYS_INLINE vuint widen_bool(vbytes v) { return (vuint)((vint)v_widen_u8(v) > 0); }
ALWAYS_INLINE vuint widen_i8(vbytes v) { return v_widen_i8(v); }
ALWAYS_INLINE vuint widen_u8(vbytes v) { return v_widen_u8(v); }
ALWAYS_INLINE vuint widen_i16(vhalves v) { return v_widen_i16(v); }
ALWAYS_INLINE vuint widen_u16(vhalves v) { return v_widen_u16(v); }
ALWAYS_INLINE vuint widen_bf16(vhalves v) { return v_widen_u16(v) << 16; }

// Clang would compare two such values as the halves that they were, and lane by lane.
ALWAYS_INLINE vuint widen_f16(vhalves v) {
    vuint lanes = v_widen_f16(v);
    CONCEAL(lanes);
    return lanes;
}

ALWAYS_INLINE vbytes narrow_bool(vuint v) { return v_narrow_8(v & 1); }
ALWAYS_INLINE vbytes narrow_i8(vuint v) { return v_narrow_8(v); }
ALWAYS_INLINE vbytes narrow_u8(vuint v) { return v_narrow_8(v); }
ALWAYS_INLINE vhalves narrow_i16(vuint v) { return v_narrow_16(v); }
ALWAYS_INLINE vhalves narrow_u16(vuint v) { return v_narrow_16(v); }
ALWAYS_INLINE vhalves narrow_f16(vuint v) { return v_narrow_f16(v); }
ALWAYS_INLINE vhalves narrow_bf16(vuint v) { return v_narrow_16(rounded_to_bf16(v) >> 16); }

#endif
#endif
