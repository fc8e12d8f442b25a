// v_scale and v_split for f32 where the ISA has no instruction for them.
#ifndef ZM_SIMD_ISA_PLAIN_EXPONENT_H
#define ZM_SIMD_ISA_PLAIN_EXPONENT_H

#if LANE_BITS == 32

/// x * 2^n, rounded once, for x from 0.5 to 2 and a whole n within 200 of zero. 2^n may be no
/// float, but each of its halves is.
ALWAYS_INLINE vfloat v_scale(vfloat x, vfloat n) {
    const vuint twice_biased = (vuint)(n + (0x1.8p23f + 2 * 127)); // as an integer in the low bits
    const vuint half = twice_biased >> 1 << 23;
    return x * (vfloat)half * (vfloat)((twice_biased << 23) - half);
}

ALWAYS_INLINE v_parts split_normal(vfloat x) {
    const vint exponent = (vint)((vuint)x - (vuint)v_splat(0.75f)) >> 23;
    return (v_parts){(vfloat)((vuint)x - ((vuint)exponent << 23)),
                     __builtin_convertvector(exponent, vfloat)};
}

ALWAYS_INLINE v_parts v_split(vfloat x) {
    // The sum takes the positive normal numbers, and no others, to 2^24 and above.
    const vint unusual = (vint)((vuint)x + (1 << 23)) < 1 << 24;
    if (__builtin_expect(!v_any(unusual), true))
        return split_normal(x);
    const vint subnormal = unusual & (x > 0) & (x < 1);
    const v_parts parts = split_normal(v_select(subnormal, x * 0x1p23f, x));
    const vfloat special = (vfloat)((vint)((x - 1) * INFINITY) | (x < 0));
    return (v_parts){parts.mantissa, v_select(subnormal, parts.exponent - 23,
                                              v_select(unusual, special, parts.exponent))};
}

#endif
#endif
