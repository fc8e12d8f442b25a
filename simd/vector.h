// The vector layer: what kernels are written in. A kernel file is compiled once for each ISA and
// each lane width, so `vfloat` holds floats in one object and doubles in the next.
//
// The compiler's vector operators give arithmetic, logic and comparisons; a comparison yields a
// mask, a `vint` of 0 or -1. The header of the ISA gives the rest, with the same results on each:
//
//   v_fma v_sqrt v_floor v_ceil v_trunc v_rint
//   v_minimum v_maximum          propagate NaN and put -0 below +0
//   v_min_int v_max_int v_min_uint v_max_uint
//   v_min_narrow v_max_narrow    of unsigned elements of 1 or 2 bytes
//   v_multiply_halves            the 64-bit products of the low halves of each 64 bits
//   v_any v_bits                 whether a mask has a lane set, and a bit for each that is
//   v_exchange                   swaps neighbouring groups of so many bytes
//   v_zip_low v_zip_high         interleave elements of a size within each 16 bytes
//   v_load_first v_store_first   touch only the first few lanes
//   v_store_where                touches only the bytes of a mask (where V_STORES_BY_MASK)
//   v_load_pieces v_store_pieces 16 bytes at a time, so many bytes apart
//   v_field_of v_piece_of        from records and to them (where V_SHUFFLES_RECORDS)
//   v_widen_* v_narrow_*         between 32-bit lanes and 8 or 16 bits in memory
//   v_widen_i32 _u32 _f32        half a vector to 64-bit lanes
//   v_narrow_64 v_narrow_f64     two vectors of 64-bit lanes to one
//   v_stream v_fence             stores that bypass the cache
//   v_leave                      readies the vector unit for other code, after a chain
//   v_at_least v_at_most         a lower or an upper limit; a NaN passes
//   v_scale v_split              to and from a mantissa and an exponent (where V_HAS_FMA)
//   v_exponent v_significand     as C's logb, and what that leaves (where V_TAKES_APART)
//   V_HAS_FMA                    whether v_fma is one instruction
//   V_SLEEF1 V_SLEEF2            SLEEF's function of a name and an accuracy
//
// Small lanes, of 8 or 16 bits, hold integers only. Their headers give the integer minima and
// maxima, the streaming stores, and for 16 bits v_multiply_high and the conversions of bytes.
#ifndef ZM_SIMD_VECTOR_H
#define ZM_SIMD_VECTOR_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if LANE_BITS == 8
typedef int8_t lane_int;
typedef uint8_t lane_uint;
#elif LANE_BITS == 16
typedef int16_t lane_int;
typedef uint16_t lane_uint;
#elif LANE_BITS == 32
typedef float lane_float;
typedef int32_t lane_int;
typedef uint32_t lane_uint;
#define BY_WIDTH(narrow, wide) narrow
#else
typedef double lane_float;
typedef int64_t lane_int;
typedef uint64_t lane_uint;
#define BY_WIDTH(narrow, wide) wide
#endif

#define LANE_INT_MAX BY_WIDTH(INT32_MAX, INT64_MAX)
#define LANE_INT_MIN BY_WIDTH(INT32_MIN, INT64_MIN)
#define SIGN_BIT ((lane_uint)1 << (LANE_BITS - 1))

enum { LANE_BYTES = LANE_BITS / 8, LANES = VECTOR_BYTES / LANE_BYTES };

typedef lane_int vint __attribute__((vector_size(VECTOR_BYTES)));
typedef lane_uint vuint __attribute__((vector_size(VECTOR_BYTES)));

// A whole vector of narrow elements.
typedef uint8_t vu8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vu16 __attribute__((vector_size(VECTOR_BYTES)));

// What a vector narrows to.
typedef uint16_t vhalves __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef uint8_t vbytes __attribute__((vector_size(LANE_BITS == 16 ? LANES : VECTOR_BYTES / 4)));

/// Keeps the compiler from moving memory accesses across it. GCC would run through a block from its
/// end, which misleads the CPU's prefetcher and leaves streamed cache lines half full.
ALWAYS_INLINE void keep_order(void) { __asm__ volatile("" : : : "memory"); }

/// Hides from the compiler where a vector of 16 bytes or more came from, at no cost.
#if defined(__x86_64__)
#define CONCEAL(vector) __asm__("" : "+v"(vector))
#elif defined(__aarch64__)
#define CONCEAL(vector) __asm__("" : "+w"(vector))
#else
#define CONCEAL(vector) (void)(vector)
#endif

ALWAYS_INLINE vuint v_splat_uint(lane_uint x) { return (vuint){0} + x; }
ALWAYS_INLINE vint v_splat_int(lane_int x) { return (vint){0} + x; }

// Even with -fno-builtin these must not call the C library, which would overwrite banks.
ALWAYS_INLINE vuint v_load(const void *from) {
    vuint v;
    __builtin_memcpy(&v, from, sizeof v);
    return v;
}

ALWAYS_INLINE vuint v_load_splat(const void *from) {
    lane_uint x = 0;
    __builtin_memcpy(&x, from, sizeof x);
    return v_splat_uint(x);
}

ALWAYS_INLINE void v_store(void *to, vuint v) { __builtin_memcpy(to, &v, sizeof v); }

// In this form GCC sees a blend, which is one instruction, if it sees the comparison too.
ALWAYS_INLINE vint v_select_int(vint mask, vint a, vint b) { return (a & mask) | (b & ~mask); }

ALWAYS_INLINE vuint v_select_uint(vint mask, vuint a, vuint b) {
    return (vuint)v_select_int(mask, (vint)a, (vint)b);
}

#if LANE_BITS >= 32

enum {
    FRACTION_BITS = BY_WIDTH(FLT_MANT_DIG, DBL_MANT_DIG) - 1,
    EXPONENT_BIAS = BY_WIDTH(FLT_MAX_EXP, DBL_MAX_EXP) - 1
};

/// A sum of this size has no bits left for a fraction, and shows a whole number in its low bits.
#define WHOLE_SHIFT BY_WIDTH(0x1.8p23f, 0x1.8p52)

typedef lane_float vfloat __attribute__((vector_size(VECTOR_BYTES)));

ALWAYS_INLINE vfloat v_splat(lane_float x) { return x - (vfloat){0}; } // adding would lose a -0

ALWAYS_INLINE vfloat v_select(vint mask, vfloat a, vfloat b) {
    return (vfloat)v_select_int(mask, (vint)a, (vint)b);
}

ALWAYS_INLINE vint v_isnan(vfloat x) { return x != x; } // NOLINT(misc-redundant-expression)
ALWAYS_INLINE vfloat v_abs(vfloat x) { return (vfloat)((vuint)x & ~SIGN_BIT); }

/// Copies the sign bit, a NaN's too.
ALWAYS_INLINE vfloat v_copysign(vfloat magnitude, vfloat sign) {
    return (vfloat)(((vuint)magnitude & ~SIGN_BIT) | ((vuint)sign & SIGN_BIT));
}

/// What v_split gives: x = mantissa * 2^exponent, with the mantissa in [0.75, 1.5). For a zero,
/// infinite, negative or NaN x the exponent is log2(x), and the mantissa is no NaN unless that is.
typedef struct v_parts {
    vfloat mantissa, exponent;
} v_parts;

#endif

#include ISA_HEADER

#endif
