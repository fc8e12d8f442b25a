// Bodies of the divisions with a whole quotient. An integer divided by zero gives 0.
#ifndef ZM_SIMD_BODIES_DIVISION_H
#define ZM_SIMD_BODIES_DIVISION_H

#include "simd/vector.h"

#if LANE_BITS == 32

typedef double vdouble __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vpairs __attribute__((vector_size(VECTOR_BYTES)));

// A quotient of 32-bit integers, taken in doubles, never rounds up to a whole number. Integers
// enter and leave as the low bits of 2^52.
static inline vpairs divide_halves(vpairs a, vpairs b) {
    const uint64_t two_52 = 0x4330000000000000;
    const vdouble quotient = ((vdouble)(a | two_52) - 0x1p52) / ((vdouble)(b | two_52) - 0x1p52);
    const vdouble nearest = quotient + 0x1p52;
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

static inline vuint negate_where(vint mask, vuint a) { return (a ^ (vuint)mask) - (vuint)mask; }
static inline vuint magnitude_of(vint a) { return negate_where(a < 0, (vuint)a); }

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

// Exact. While the quotient is a small enough integer it is right or one too large, and the fma
// does not round. Larger quotients take a long division, lane by lane.
static inline vfloat fmod_float(vfloat a, vfloat b) {
    const vfloat x = v_abs(a);
    const vfloat y = v_abs(b);
    const vfloat quotient = v_trunc(x / y);
    vfloat rest = v_fma(-quotient, y, x);
    rest = v_select(x < y, x, v_select(rest < 0, rest + y, rest));
    const vint huge =
        (quotient >= 1 / BY_WIDTH(FLT_EPSILON, DBL_EPSILON)) & (x < (lane_float)INFINITY) & (y > 0);
    if (v_any(huge))
        for (int lane = 0; lane < LANES; lane++)
            if (huge[lane])
                rest[lane] = BY_WIDTH(fmodf, fmod)(x[lane], y[lane]);
    return v_copysign(rest, a);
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
