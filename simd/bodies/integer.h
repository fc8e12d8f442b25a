// Bodies of the integer ops that lanes of every width have. Integers wrap, so they compute
// unsigned. A bool is a mask.
#ifndef ZM_SIMD_BODIES_INTEGER_H
#define ZM_SIMD_BODIES_INTEGER_H

#include "simd/vector.h"

static inline vuint add_integer(vuint a, vuint b) { return a + b; }
static inline vuint subtract_integer(vuint a, vuint b) { return a - b; }
static inline vuint multiply_integer(vuint a, vuint b) { return a * b; }
static inline vuint square_integer(vuint a) { return a * a; }
static inline vuint negative_integer(vuint a) { return -a; }
static inline vuint fma_integer(vuint a, vuint b, vuint c) { return a * b + c; }

static inline vint abs_int(vint a) { return v_max_int(a, (vint)(-(vuint)a)); }
static inline vuint abs_uint(vuint a) { return a; }

static inline vint sign_int(vint a) { return (a < 0) - (a > 0); }
static inline vuint sign_uint(vuint a) { return (vuint)(a != 0) & 1; }

static inline vint minimum_int(vint a, vint b) { return v_min_int(a, b); }
static inline vuint minimum_uint(vuint a, vuint b) { return v_min_uint(a, b); }

static inline vint maximum_int(vint a, vint b) { return v_max_int(a, b); }
static inline vuint maximum_uint(vuint a, vuint b) { return v_max_uint(a, b); }

static inline vint fmin_int(vint a, vint b) { return v_min_int(a, b); }
static inline vuint fmin_uint(vuint a, vuint b) { return v_min_uint(a, b); }

static inline vint fmax_int(vint a, vint b) { return v_max_int(a, b); }
static inline vuint fmax_uint(vuint a, vuint b) { return v_max_uint(a, b); }

static inline vint clip_int(vint a, vint low, vint high) {
    return v_min_int(v_max_int(a, low), high);
}
static inline vuint clip_uint(vuint a, vuint low, vuint high) {
    return v_min_uint(v_max_uint(a, low), high);
}

static inline vint less_int(vint a, vint b) { return a < b; }
static inline vint less_uint(vuint a, vuint b) { return a < b; }

static inline vint less_equal_int(vint a, vint b) { return a <= b; }
static inline vint less_equal_uint(vuint a, vuint b) { return a <= b; }

static inline vint equal_integer(vuint a, vuint b) { return a == b; }
static inline vint not_equal_integer(vuint a, vuint b) { return a != b; }

static inline vint greater_equal_int(vint a, vint b) { return a >= b; }
static inline vint greater_equal_uint(vuint a, vuint b) { return a >= b; }

static inline vint greater_int(vint a, vint b) { return a > b; }
static inline vint greater_uint(vuint a, vuint b) { return a > b; }

static inline vuint bitwise_and_integer(vuint a, vuint b) { return a & b; }
static inline vuint bitwise_or_integer(vuint a, vuint b) { return a | b; }
static inline vuint bitwise_xor_integer(vuint a, vuint b) { return a ^ b; }
static inline vuint invert_integer(vuint a) { return ~a; }

static inline vuint logical_and_integer(vuint a, vuint b) { return a & b; }
static inline vuint logical_or_integer(vuint a, vuint b) { return a | b; }
static inline vuint logical_xor_integer(vuint a, vuint b) { return a ^ b; }
static inline vuint logical_not_integer(vuint a) { return ~a; }

static inline vuint select_integer(vuint mask, vuint a, vuint b) {
#if VECTOR_BYTES == 32 // AVX2 needs three instructions to select by each bit
    return (vuint)_mm256_blendv_epi8((__m256i)b, (__m256i)a, (__m256i)mask);
#else
    return v_select_uint((vint)mask, a, b);
#endif
}

static inline vuint multiply_add_integer(vuint a, vuint b, vuint c) { return a * b + c; }

static inline vuint negate_where(vint mask, vuint a) { return (a ^ (vuint)mask) - (vuint)mask; }
static inline vuint magnitude_of(vint a) { return negate_where(a < 0, (vuint)a); }

#endif
