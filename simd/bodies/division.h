// Bodies of the divisions with a whole quotient. An integer divided by zero gives 0.
#ifndef ZM_SIMD_BODIES_DIVISION_H
#define ZM_SIMD_BODIES_DIVISION_H

#include "simd/bodies/integer.h"

#if LANE_BITS == 32

typedef double vquotients __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vpairs __attribute__((vector_size(VECTOR_BYTES)));

// A quotient of 32-bit integers, taken in doubles, never rounds up to a whole number. Integers
// enter and leave as the low bits of 2^52.
static inline vpairs divide_halves(vpairs a, vpairs b) {
    const uint64_t two_52 = 0x4330000000000000;
    const vquotients quotient =
        ((vquotients)(a | two_52) - 0x1p52) / ((vquotients)(b | two_52) - 0x1p52);
    const vquotients nearest = quotient + 0x1p52;
    return ((vpairs)nearest + (vpairs)(nearest - 0x1p52 > quotient)) & UINT32_MAX;
}

static inline vuint floor_divide_uint(vuint a, vuint b) {
    const vpairs even = divide_halves((vpairs)a & UINT32_MAX, (vpairs)b & UINT32_MAX);
    const vpairs odd = divide_halves((vpairs)a >> 32, (vpairs)b >> 32);
    return (vuint)(even | odd << 32) & (vuint)(b != 0);
}

#else

// No ISA divides vectors of 64-bit integers.
static inline vuint floor_divide_uint(vuint a, vuint b) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = b[lane] ? a[lane] / b[lane] : 0;
    return a;
}

#endif

static inline vuint remainder_uint(vuint a, vuint b) {
    return (a - floor_divide_uint(a, b) * b) & (vuint)(b != 0);
}

static inline vuint fmod_uint(vuint a, vuint b) { return remainder_uint(a, b); }

static inline vint fmod_int(vint a, vint b) {
    return (vint)negate_where(a < 0, remainder_uint(magnitude_of(a), magnitude_of(b)));
}

static inline vint remainder_int(vint a, vint b) {
    const vint rest = fmod_int(a, b);
    return rest + (b & (rest != 0) & ((rest ^ b) < 0));
}

// A negative quotient rounds away from zero: its magnitude is (|a| + |b| - 1) / |b|.
static inline vuint floor_divide_int(vint a, vint b) {
    const vint negative = (a ^ b) < 0;
    const vuint divisor = magnitude_of(b);
    const vuint dividend = magnitude_of(a) + ((divisor - 1) & (vuint)negative);
    return negate_where(negative, floor_divide_uint(dividend, divisor));
}

/// A quotient below this is short: its whole part fits a float's digits with one to spare.
#define LONG_QUOTIENT BY_WIDTH(0x1p23f, 0x1p52)

/// x mod y for magnitudes with a short quotient. That is right or one too large, and the fma does
/// not round.
static inline vfloat short_remainder(vfloat x, vfloat y) {
    const vfloat rest = v_fma(-v_trunc(x / y), y, x);
    return v_select(x < y, x, v_select(rest < 0, rest + y, rest));
}

/// Long division in the lanes of `is_long`: takes multiples of y from x until their quotient is
/// short. Each divisor is y times a power of two, and leaves a short quotient itself.
static __attribute__((noinline, unused)) vfloat shortened(vfloat x, vfloat y, vint is_long) {
    const lane_int binade = (lane_int)1 << FRACTION_BITS, fraction = binade - 1;
    const lane_int reach = (FRACTION_BITS - 1) * binade;
    const vint normal = (vint)v_select(y < BY_WIDTH(FLT_MIN, DBL_MIN), y * LONG_QUOTIENT, y);
    do {
        const vint raised = (((vint)x & ~fraction) - reach) | (normal & fraction);
        x = v_select(is_long, short_remainder(x, (vfloat)v_max_int(raised, normal)), x);
        is_long &= x >= y * LONG_QUOTIENT;
    } while (v_any(is_long));
    return x;
}

static inline vfloat fmod_float(vfloat a, vfloat b) {
    const vfloat x = v_abs(a), y = v_abs(b);
    const vint is_long = (x >= y * LONG_QUOTIENT) & (x < (lane_float)INFINITY) & (y > 0);
    return v_copysign(short_remainder(v_any(is_long) ? shortened(x, y, is_long) : x, y), a);
}

static inline vint opposes(vfloat rest, vfloat b) { return (rest != 0) & ((rest < 0) ^ (b < 0)); }

static inline vfloat remainder_float(vfloat a, vfloat b) {
    const vfloat rest = fmod_float(a, b);
    return v_copysign(v_select(opposes(rest, b), rest + b, rest), b);
}

// As Python and NumPy: from the exact remainder, so that `a // b * b + a % b` stays near `a`.
static inline vfloat floor_divide_float(vfloat a, vfloat b) {
    const vfloat rest = fmod_float(a, b);
    vfloat quotient = (a - rest) / b;
    quotient = v_select(opposes(rest, b), quotient - 1, quotient);
    vfloat whole = v_floor(quotient);
    whole = v_select(quotient - whole > (lane_float)0.5, whole + 1, whole);
    const vfloat plain = a / b;
    return v_select(b == 0, plain, v_select(quotient == 0, v_copysign(quotient, plain), whole));
}

#endif
