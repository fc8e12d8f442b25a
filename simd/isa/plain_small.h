// The vector layer for lanes of 8 or 16 bits, in the compiler's own vector operations, which NEON
// has instructions for. See vector.h.
#ifndef ZM_SIMD_ISA_PLAIN_SMALL_H
#define ZM_SIMD_ISA_PLAIN_SMALL_H

ALWAYS_INLINE vint v_min_int(vint a, vint b) { return v_select_int(a < b, a, b); }
ALWAYS_INLINE vint v_max_int(vint a, vint b) { return v_select_int(a > b, a, b); }
ALWAYS_INLINE vuint v_min_uint(vuint a, vuint b) { return v_select_uint(a < b, a, b); }
ALWAYS_INLINE vuint v_max_uint(vuint a, vuint b) { return v_select_uint(a > b, a, b); }

#if LANE_BITS == 16

ALWAYS_INLINE vuint v_multiply_high(vuint a, vuint b) {
    typedef uint32_t pairs __attribute__((vector_size(VECTOR_BYTES)));
    const pairs even = ((pairs)a & UINT16_MAX) * ((pairs)b & UINT16_MAX);
    const pairs odd = ((pairs)a >> 16) * ((pairs)b >> 16);
    return (vuint)(even >> 16 | (odd & 0xFFFF0000));
}

ALWAYS_INLINE vuint v_widen_u8(vbytes v) { return __builtin_convertvector(v, vuint); }
ALWAYS_INLINE vuint v_widen_i8(vbytes v) { return (vuint)((vint)(v_widen_u8(v) << 8) >> 8); }
ALWAYS_INLINE vbytes v_narrow_8(vuint v) { return __builtin_convertvector(v, vbytes); }

#endif

#include "plain_memory.h"

#endif
