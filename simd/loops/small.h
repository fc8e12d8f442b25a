// Lanes of 8 and of 16 bits, for a loop on small integers. They hold the low bits of what 32-bit
// lanes would. An op that needs more than those is used only where io/small_lanes.c has shown that
// its operands fit.
#ifndef ZM_SIMD_LOOPS_SMALL_H
#define ZM_SIMD_LOOPS_SMALL_H

#include "simd/loops/memory.h"

#define SMALL_OP(name, type, parameters, value)                                                    \
    ALWAYS_INLINE type name parameters { return (type)(value); }

/// The ops whose result depends on whether their operands are `own` values or unsigned ones.
#define DEFINE_SIGNED_OPS(own, u)                                                                  \
    SMALL_OP(less_##own, v##u, (v##u a, v##u b), (v##own)a < (v##own)b)                            \
    SMALL_OP(less_equal_##own, v##u, (v##u a, v##u b), (v##own)a <= (v##own)b)                     \
    SMALL_OP(greater_##own, v##u, (v##u a, v##u b), (v##own)a > (v##own)b)                         \
    SMALL_OP(greater_equal_##own, v##u, (v##u a, v##u b), (v##own)a >= (v##own)b)                  \
    SMALL_OP(equal_##own, v##u, (v##u a, v##u b), a == b)                                          \
    SMALL_OP(not_equal_##own, v##u, (v##u a, v##u b), a != b)                                      \
    SMALL_OP(minimum_##own, v##u, (v##u a, v##u b), EXTREME(min, own, u, less_##own))              \
    SMALL_OP(maximum_##own, v##u, (v##u a, v##u b), EXTREME(max, own, u, greater_##own))           \
    SMALL_OP(clip_##own, v##u, (v##u a, v##u low, v##u high),                                      \
             minimum_##own(maximum_##own(a, low), high))                                           \
    SMALL_OP(abs_##own, v##u, (v##u a), select_##u(less_##own(a, (v##u){0}), -a, a))               \
    SMALL_OP(sign_##own, v##u, (v##u a), less_##own(a, (v##u){0}) - greater_##own(a, (v##u){0}))   \
    SMALL_OP(right_shift_##own, v##u, (v##u a, int count), (v##own)a >> count)

#if VECTOR_BYTES == 64
#define EXTREME(which, own, u, wins) _mm512_##which##_ep##own((__m512i)a, (__m512i)b)
#elif VECTOR_BYTES == 32
#define EXTREME(which, own, u, wins) _mm256_##which##_ep##own((__m256i)a, (__m256i)b)
#else
#define EXTREME(which, own, u, wins) select_##u(wins(a, b), a, b)
#endif

#define DEFINE_SMALL_LANES(bits)                                                                   \
    typedef uint##bits##_t vu##bits __attribute__((vector_size(VECTOR_BYTES)));                    \
    typedef int##bits##_t vi##bits __attribute__((vector_size(VECTOR_BYTES)));                     \
    DEFINE_TRANSFERS(load_u##bits, store_u##bits, vu##bits, uint##bits##_t)                        \
    SMALL_OP(splat_u##bits, vu##bits, (uint64_t x), (vu##bits){0} + (uint##bits##_t)x)             \
    SMALL_OP(select_u##bits, vu##bits, (vu##bits mask, vu##bits a, vu##bits b),                    \
             b ^ ((a ^ b) & mask))                                                                 \
    DEFINE_SIGNED_OPS(i##bits, u##bits)                                                            \
    DEFINE_SIGNED_OPS(u##bits, u##bits)

DEFINE_SMALL_LANES(8)
DEFINE_SMALL_LANES(16)

// By a positive constant. A negative n has the quotient ~(~n / divisor).
SMALL_OP(floor_divide_by_u16, vu16, (vu16 a, uint16_t divisor), a / divisor)
SMALL_OP(remainder_by_u16, vu16, (vu16 a, uint16_t divisor), a % divisor)
SMALL_OP(floor_divide_by_i16, vu16, (vu16 a, uint16_t divisor),
         ((a ^ right_shift_i16(a, 15)) / divisor) ^ right_shift_i16(a, 15))
SMALL_OP(remainder_by_i16, vu16, (vu16 a, uint16_t divisor),
         a - floor_divide_by_i16(a, divisor) * divisor)

/// The bytes that fill 16-bit lanes.
typedef uint8_t vpacked __attribute__((vector_size(VECTOR_BYTES / 2)));
DEFINE_TRANSFERS(load_packed, store_packed, vpacked, uint8_t)

#if VECTOR_BYTES == 64
/// No instruction of ours moves bytes across a whole vector, so pairs of them move first.
ALWAYS_INLINE vu16 widen_field(span from) {
    const int extent = extent_of(from);
    const __m512i low = _mm512_maskz_loadu_epi8(first_bytes(extent < 64 ? extent : 64), from.at);
    const __m512i high =
        _mm512_maskz_loadu_epi8(first_bytes(extent - 64), from.at + (extent > 64 ? 64 : 0));
    vu16 pairs = {0}, bytes = {0};
    EACH(lane, from.lanes) {
        const int position = lane * from.apart.stride + from.apart.field;
        pairs[lane] = (uint16_t)(position / 2);
        bytes[lane] = (uint16_t)(0x8000 | (lane % 8 * 2 + position % 2));
    }
    const __m512i moved =
        from.apart.stride == 2 ? low : _mm512_permutex2var_epi16(low, (__m512i)pairs, high);
    return (vu16)_mm512_shuffle_epi8(moved, (__m512i)bytes);
}
#endif

// GCC would widen a whole vector in two halves.
ALWAYS_INLINE vu16 load_and_widen(port p, spacing apart, step s, int k) {
#if VECTOR_BYTES == 64
    if (apart.stride > 1)
        return widen_field(span_of(p, 1, apart, sizeof(vpacked), s, k));
    return (vu16)_mm512_cvtepu8_epi16((__m256i)load_packed(p, apart, s, k));
#elif VECTOR_BYTES == 32
    return (vu16)_mm256_cvtepu8_epi16((__m128i)load_packed(p, apart, s, k));
#else
    return __builtin_convertvector(load_packed(p, apart, s, k), vu16);
#endif
}

ALWAYS_INLINE vpacked pack_bytes(vu16 v) { return __builtin_convertvector(v, vpacked); }

#endif
