// v_scale and v_split where the ISA has no instruction for them.
#ifndef ZM_SIMD_ISA_PLAIN_EXPONENT_H
#define ZM_SIMD_ISA_PLAIN_EXPONENT_H

/// x * 2^n, rounded once, for a whole n such that x * 2^(n / 2) is exact. 2^n may be no float, but
/// each of its halves must be.
ALWAYS_INLINE vfloat v_scale(vfloat x, vfloat n) {
    const vuint twice_biased = (vuint)(n + (WHOLE_SHIFT + 2 * EXPONENT_BIAS));
    const vuint half = twice_biased >> 1 << FRACTION_BITS;
    return x * (vfloat)half * (vfloat)((twice_biased << FRACTION_BITS) - half);
}

ALWAYS_INLINE v_parts split_normal(vfloat x) {
    const vuint excess = (vuint)x - (vuint)v_splat(0.75f);
    const vfloat mantissa = (vfloat)((vuint)x - (excess >> FRACTION_BITS << FRACTION_BITS));
#if LANE_BITS == 32
    return (v_parts){mantissa, __builtin_convertvector((vint)excess >> FRACTION_BITS, vfloat)};
#else
    // AVX2 can neither shift a signed lane of this width nor convert it.
    const vuint biased = (excess + (vuint)v_splat(1)) >> FRACTION_BITS;
    const vfloat shifted = (vfloat)(biased | (vuint)v_splat(WHOLE_SHIFT));
    return (v_parts){mantissa, shifted - (WHOLE_SHIFT + (lane_float)EXPONENT_BIAS)};
#endif
}

ALWAYS_INLINE v_parts v_split(vfloat x) {
    const lane_int binade = (lane_int)1 << FRACTION_BITS;
    // The sum takes the positive normal numbers, and no others, to two binades and above.
    const vint unusual = (vint)((vuint)x + (lane_uint)binade) < 2 * binade;
    if (__builtin_expect(!v_any(unusual), true))
        return split_normal(x);
    const vint subnormal = unusual & (x > 0) & (x < 1);
    const v_parts parts = split_normal(v_select(subnormal, x * (lane_float)binade, x));
    const vfloat special = (vfloat)((vint)((x - 1) * (lane_float)INFINITY) | (x < 0));
    return (v_parts){parts.mantissa, v_select(subnormal, parts.exponent - (lane_float)FRACTION_BITS,
                                              v_select(unusual, special, parts.exponent))};
}

#endif
