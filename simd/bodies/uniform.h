// Bodies of the shifts and divisions whose second operand is the same in every lane. What they work
// out from it is scalar code, which the compiler does once for all the vectors of a block.
#ifndef ZM_SIMD_BODIES_UNIFORM_H
#define ZM_SIMD_BODIES_UNIFORM_H

#include "simd/bodies/integer.h"

/// All ones if `condition`, or else zeros.
ALWAYS_INLINE vuint mask_if(bool condition) { return v_splat_uint((lane_uint)(-(int)condition)); }

#if LANE_BITS == 8

// x86 neither shifts nor multiplies bytes, so they go in pairs.
ALWAYS_INLINE vuint raised(vuint a, int count) {
    return (vuint)((vu16)a << count) & (lane_uint)(UINT8_MAX << count);
}

ALWAYS_INLINE vuint lowered(vuint a, int count) {
    return (vuint)((vu16)a >> count) & (lane_uint)(UINT8_MAX >> count);
}

ALWAYS_INLINE vint lowered_with_sign(vint a, int count) {
    const lane_uint sign = (lane_uint)(SIGN_BIT >> count);
    return (vint)((lowered((vuint)a, count) ^ sign) - sign);
}

#else

ALWAYS_INLINE vuint raised(vuint a, int count) { return a << count; }
ALWAYS_INLINE vuint lowered(vuint a, int count) { return a >> count; }
ALWAYS_INLINE vint lowered_with_sign(vint a, int count) { return a >> count; }

#endif

// Read as unsigned, a negative count is too large as well.
ALWAYS_INLINE vuint left_shift_by_integer(vuint a, vuint count) {
    return raised(a, (int)(count[0] % LANE_BITS)) & mask_if(count[0] < LANE_BITS);
}

ALWAYS_INLINE vuint right_shift_by_uint(vuint a, vuint count) {
    return lowered(a, (int)(count[0] % LANE_BITS)) & mask_if(count[0] < LANE_BITS);
}

ALWAYS_INLINE vint right_shift_by_int(vint a, vint count) {
    return lowered_with_sign(a, (lane_uint)count[0] < LANE_BITS ? (int)count[0] : LANE_BITS - 1);
}

#if LANE_BITS == 64
__extension__ typedef unsigned __int128 double_lane;
#else
typedef uint64_t double_lane;
#endif

/// The upper half of each product.
ALWAYS_INLINE vuint multiply_high(vuint a, lane_uint factor) {
#if LANE_BITS == 8
    const vu16 even = ((vu16)a & UINT8_MAX) * factor;
    const vu16 odd = ((vu16)a >> 8) * factor;
    return (vuint)(even >> 8 | (odd & 0xFF00));
#elif LANE_BITS == 16
    return v_multiply_high(a, v_splat_uint(factor));
#elif LANE_BITS == 32
    typedef uint64_t pairs __attribute__((vector_size(VECTOR_BYTES)));
    const pairs even = (pairs)v_multiply_halves(a, v_splat_uint(factor));
    const pairs odd = (pairs)v_multiply_halves((vuint)((pairs)a >> 32), v_splat_uint(factor));
    return (vuint)(even >> 32 | (odd & ~(uint64_t)UINT32_MAX));
#else
    const vuint low = v_splat_uint(factor), high = v_splat_uint(factor >> 32);
    const vuint cross = v_multiply_halves(a >> 32, low) + (v_multiply_halves(a, low) >> 32);
    const vuint other = v_multiply_halves(a, high) + (cross & UINT32_MAX);
    return v_multiply_halves(a >> 32, high) + (cross >> 32) + (other >> 32);
#endif
}

/// Granlund and Montgomery's division: the reciprocal is rounded up to one bit more than a lane
/// holds, and its top bit is applied by adding `a`. A divisor of 0 counts as 1.
ALWAYS_INLINE vuint quotient_by(vuint a, lane_uint divisor) {
    const uint64_t d = divisor | (uint64_t)(divisor == 0);
    const int halving = d > 1, shift = 63 - __builtin_clzll((d - 1) | 1);
    const uint64_t excess = ((uint64_t)1 << shift << halving) - d;
    const vuint high = multiply_high(a, (lane_uint)(((double_lane)excess << LANE_BITS) / d + 1));
    return lowered(high + lowered(a - high, halving), shift);
}

ALWAYS_INLINE vuint floor_divide_by_uint(vuint a, vuint b) {
    return quotient_by(a, b[0]) & mask_if(b[0] != 0);
}

ALWAYS_INLINE vuint remainder_by_uint(vuint a, vuint b) {
    return (a - quotient_by(a, b[0]) * b) & mask_if(b[0] != 0);
}

ALWAYS_INLINE lane_uint divisor_of(vint b) {
    const lane_uint sign = (lane_uint)(-(lane_uint)(b[0] < 0));
    return (lane_uint)(((lane_uint)b[0] ^ sign) - sign);
}

/// Both operands are negated if b is negative. Then a negative n has the quotient ~(~n / b).
ALWAYS_INLINE vuint floored_quotient(vint a, vint b) {
    const vint flips = (vint)mask_if(b[0] < 0);
    const vuint negative = (vuint)((a ^ flips) < flips);
    return quotient_by(negate_where(flips, (vuint)a) ^ negative, divisor_of(b)) ^ negative;
}

ALWAYS_INLINE vuint floor_divide_by_int(vint a, vint b) {
    return floored_quotient(a, b) & mask_if(b[0] != 0);
}

ALWAYS_INLINE vuint remainder_by_int(vint a, vint b) {
    return ((vuint)a - floored_quotient(a, b) * (vuint)b) & mask_if(b[0] != 0);
}

ALWAYS_INLINE vuint fmod_by_uint(vuint a, vuint b) { return remainder_by_uint(a, b); }

ALWAYS_INLINE vuint fmod_by_int(vint a, vint b) {
    return negate_where(a < 0, remainder_by_uint(magnitude_of(a), v_splat_uint(divisor_of(b))));
}

#endif
