// Bodies of the neighbouring ops that a plan fuses. Each rounds as its separate ops do.
#ifndef ZM_SIMD_KERNELS_PATTERNS_H
#define ZM_SIMD_KERNELS_PATTERNS_H

#include "simd/bodies/arithmetic.h"
#include "simd/loops/masks.h"

static inline vfloat multiply_add_float(vfloat a, vfloat b, vfloat c) { return a * b + c; }
static inline vfloat multiply_subtract_float(vfloat a, vfloat b, vfloat c) { return a * b - c; }
static inline vfloat subtract_product_float(vfloat a, vfloat b, vfloat c) { return c - a * b; }

static inline vfloat add_three_float(vfloat a, vfloat b, vfloat c) { return a + b + c; }
static inline vfloat add_four_float(vfloat a, vfloat b, vfloat c, vfloat d) {
    return a + b + c + d;
}

static inline vfloat replace_nan_float(vfloat a, vfloat b) { return unless_nan(a, b); }

static inline vfloat horner_float(vfloat sum, vfloat x, vfloat first, vfloat second) {
    return (sum * x + first) * x + second;
}

static inline vfloat horner_fma_float(vfloat sum, vfloat x, vfloat first, vfloat second) {
    return v_fma(v_fma(sum, x, first), x, second);
}

static inline vfloat select_less_float(vfloat a, vfloat b, vfloat yes, vfloat no) {
    return (vfloat)select_by_mask(mask_less_float(a, b), (vuint)yes, (vuint)no);
}

static inline vint select_less_int(vint a, vint b, vint yes, vint no) {
    return (vint)select_by_mask(mask_less_int(a, b), (vuint)yes, (vuint)no);
}

static inline vfloat select_less_equal_float(vfloat a, vfloat b, vfloat yes, vfloat no) {
    return (vfloat)select_by_mask(mask_less_equal_float(a, b), (vuint)yes, (vuint)no);
}

static inline vint select_less_equal_int(vint a, vint b, vint yes, vint no) {
    return (vint)select_by_mask(mask_less_equal_int(a, b), (vuint)yes, (vuint)no);
}

#endif
