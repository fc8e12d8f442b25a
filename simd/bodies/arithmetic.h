// Bodies of the arithmetic and rounding ops on floats.
#ifndef ZM_SIMD_BODIES_ARITHMETIC_H
#define ZM_SIMD_BODIES_ARITHMETIC_H

#include "simd/bodies/integer.h"

static inline vfloat add_float(vfloat a, vfloat b) { return a + b; }
static inline vfloat subtract_float(vfloat a, vfloat b) { return a - b; }
static inline vfloat multiply_float(vfloat a, vfloat b) { return a * b; }
static inline vfloat square_float(vfloat a) { return a * a; }
static inline vfloat divide_float(vfloat a, vfloat b) { return a / b; }
static inline vfloat negative_float(vfloat a) { return -a; }
static inline vfloat fma_float(vfloat a, vfloat b, vfloat c) { return v_fma(a, b, c); }
static inline vfloat abs_float(vfloat a) { return v_abs(a); }

// As in NumPy, a NaN stays and both zeros give +0.
static inline vfloat sign_float(vfloat a) {
    return (vfloat)(((vint)v_copysign(v_splat(1), a) & (a != 0)) | v_isnan(a));
}

static inline vfloat minimum_float(vfloat a, vfloat b) { return v_minimum(a, b); }
static inline vfloat maximum_float(vfloat a, vfloat b) { return v_maximum(a, b); }

static inline vfloat unless_nan(vfloat a, vfloat instead) {
    return v_select(v_isnan(a), instead, a);
}

static inline vfloat fmin_float(vfloat a, vfloat b) {
    return v_minimum(unless_nan(a, b), unless_nan(b, a));
}

static inline vfloat fmax_float(vfloat a, vfloat b) {
    return v_maximum(unless_nan(a, b), unless_nan(b, a));
}

static inline vfloat clip_float(vfloat a, vfloat low, vfloat high) {
    return v_minimum(v_maximum(a, low), high);
}

// A NaN's sign differs between CPUs, so it must not show.
static inline vfloat copysign_float(vfloat a, vfloat b) {
    return v_copysign(a, (vfloat)((vint)b & ~v_isnan(b)));
}

/// What a step towards `b` adds to the bits of |a|, which count its values in order: 1 or -1.
static inline vuint step_of(vfloat a, vfloat b) {
    return (vuint)(((a > 0) & (b < a)) | ((a < 0) & (b > a))) | 1;
}

/// nextafter, given the magnitude that is one step from a's.
static inline vfloat after_step(vfloat a, vfloat b, vuint magnitude) {
    const vfloat next = v_copysign((vfloat)magnitude, v_select(a == 0, b, a));
    return (vfloat)((vint)v_select(a == b, b, next) | v_isnan(a) | v_isnan(b));
}

static inline vfloat nextafter_float(vfloat a, vfloat b) {
    return after_step(a, b, (vuint)v_abs(a) + step_of(a, b));
}

#if LANE_BITS == 32

static inline vfloat nextafter_bf16_float(vfloat a, vfloat b) {
    return after_step(a, b, (vuint)v_abs(a) + (step_of(a, b) << 16));
}

static inline vfloat nextafter_f16_float(vfloat a, vfloat b) {
    const vuint bits = v_widen_u16(v_narrow_f16((vuint)v_abs(a)));
    return after_step(a, b, v_widen_f16(v_narrow_16(bits + step_of(a, b))));
}

#endif

static inline vfloat floor_float(vfloat a) { return v_floor(a); }
static inline vfloat ceil_float(vfloat a) { return v_ceil(a); }
static inline vfloat trunc_float(vfloat a) { return v_trunc(a); }
static inline vfloat rint_float(vfloat a) { return v_rint(a); }
static inline vfloat sqrt_float(vfloat a) { return v_sqrt(a); }

#endif
