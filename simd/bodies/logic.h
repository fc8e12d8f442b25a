// Bodies of the comparisons, tests and bit operations. A bool is a mask.
#ifndef ZM_SIMD_BODIES_LOGIC_H
#define ZM_SIMD_BODIES_LOGIC_H

#include "simd/bodies/arithmetic.h"

static inline vint less_float(vfloat a, vfloat b) { return a < b; }
static inline vint less_equal_float(vfloat a, vfloat b) { return a <= b; }
static inline vint equal_float(vfloat a, vfloat b) { return a == b; }
static inline vint not_equal_float(vfloat a, vfloat b) { return a != b; }
static inline vint greater_equal_float(vfloat a, vfloat b) { return a >= b; }
static inline vint greater_float(vfloat a, vfloat b) { return a > b; }

// Sums the bits of each pair, then of each four, then of each byte, and so on up.
static inline vuint bitwise_count_uint(vuint a) {
    const lane_uint each_byte = (lane_uint)-1 / 0xFF;
    a -= a >> 1 & 0x55 * each_byte;
    a = (a & 0x33 * each_byte) + (a >> 2 & 0x33 * each_byte);
    a = (a + (a >> 4)) & 0x0F * each_byte;
#pragma GCC unroll 3
    for (int bits = 8; bits < LANE_BITS; bits *= 2)
        a += a >> bits;
    return a & 0xFF;
}

// As in NumPy, the bits of the magnitude.
static inline vuint bitwise_count_int(vint a) { return bitwise_count_uint((vuint)abs_int(a)); }

// Read as unsigned, a negative count is too large as well.
static inline vuint left_shift_uint(vuint a, vuint count) {
    return (a << (count & (LANE_BITS - 1))) & (vuint)(count < LANE_BITS);
}
static inline vuint left_shift_int(vint a, vint count) {
    return left_shift_uint((vuint)a, (vuint)count);
}

static inline vuint right_shift_uint(vuint a, vuint count) {
    return (a >> (count & (LANE_BITS - 1))) & (vuint)(count < LANE_BITS);
}
static inline vint right_shift_int(vint a, vint count) {
    return a >> (vint)v_min_uint((vuint)count, v_splat_uint(LANE_BITS - 1));
}

static inline vint isnan_float(vfloat a) { return v_isnan(a); }
static inline vint isinf_float(vfloat a) { return v_abs(a) == (lane_float)INFINITY; }
static inline vint isfinite_float(vfloat a) { return v_abs(a) < (lane_float)INFINITY; }
static inline vint signbit_float(vfloat a) { return ((vint)a < 0) & ~v_isnan(a); }

#endif
