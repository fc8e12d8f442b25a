// Bodies of the neighbouring ops that a plan fuses. Each rounds as its separate ops do.
#ifndef ZM_SIMD_BODIES_PATTERNS_H
#define ZM_SIMD_BODIES_PATTERNS_H

#include "simd/bodies/arithmetic.h"

static inline vfloat multiply_add_float(vfloat a, vfloat b, vfloat c) { return a * b + c; }
static inline vfloat multiply_subtract_float(vfloat a, vfloat b, vfloat c) { return a * b - c; }
static inline vfloat subtract_product_float(vfloat a, vfloat b, vfloat c) { return c - a * b; }
static inline vfloat multiply_product_float(vfloat a, vfloat b, vfloat c) { return a * b * c; }
static inline vfloat multiply_sum_float(vfloat a, vfloat b, vfloat c) { return (a + b) * c; }
static inline vfloat multiply_difference_float(vfloat a, vfloat b, vfloat c) { return (a - b) * c; }

static inline vfloat squared_difference_float(vfloat a, vfloat b) { return square_float(a - b); }
static inline vfloat absolute_difference_float(vfloat a, vfloat b) { return v_abs(a - b); }

static inline vfloat horner_float(vfloat sum, vfloat x, vfloat first, vfloat second) {
    return (sum * x + first) * x + second;
}

static inline vfloat horner_fma_float(vfloat sum, vfloat x, vfloat first, vfloat second) {
    return v_fma(v_fma(sum, x, first), x, second);
}

static inline vfloat select_less_float(vfloat a, vfloat b, vfloat yes, vfloat no) {
    return v_select(a < b, yes, no);
}

static inline vint select_less_int(vint a, vint b, vint yes, vint no) {
    return v_select_int(a < b, yes, no);
}

static inline vfloat select_less_equal_float(vfloat a, vfloat b, vfloat yes, vfloat no) {
    return v_select(a <= b, yes, no);
}

static inline vint select_less_equal_int(vint a, vint b, vint yes, vint no) {
    return v_select_int(a <= b, yes, no);
}

#endif
