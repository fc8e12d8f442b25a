// Interleaving a vector of each field into records, and separating them again.
#ifndef ZM_SIMD_KERNELS_SHUFFLE_H
#define ZM_SIMD_KERNELS_SHUFFLE_H

#include "simd/kernels/stage.h"

typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));

/// An order of `n` vectors of elements of `size` bytes, which inlining turns into constants.
typedef struct shuffle {
    int n, size;
    bool interleaves; ///< or else it separates
} shuffle;

/// Where element `to` of the result is among the elements of all the sources.
ALWAYS_INLINE int source_of(shuffle s, int to) {
    const int length = VECTOR_BYTES / s.size;
    return s.interleaves ? to % s.n * length + to / s.n : to % length * s.n + to / length;
}

/// Where element `i` of the result's vector `k` is among two vectors. These are the first two
/// sources or, in the `second` step that three sources take, the first step's result and the third.
ALWAYS_INLINE int index_of(shuffle s, int k, int i, bool second) {
    const int length = VECTOR_BYTES / s.size;
    const int source = source_of(s, k * length + i);
    if (source < 2 * length)
        return second ? i : source;
    return second ? source - length : source - 2 * length;
}

// Each compiler finds the instructions for a constant order, but they differ in how they are asked.
#ifdef __clang__
#define PERMUTE(type, a, b, order)                                                                 \
    _Pragma("unroll") for (int i = 0; i < length; i++)(order)[i] =                                 \
        ((int)(order)[i] < length ? (type)(a) : (type)(b))[(order)[i] % length]
#else
#define PERMUTE(type, a, b, order) (order) = __builtin_shuffle((type)(a), (type)(b), order)
#endif

#define DEFINE_PICK(type)                                                                          \
    ALWAYS_INLINE vuint pick_##type(shuffle s, int k, vuint a, vuint b, bool second) {             \
        type order = {0};                                                                          \
        const int length = sizeof order / sizeof order[0];                                         \
        _Pragma("GCC unroll 64") for (int i = 0; i < length; i++) order[i] =                       \
            (uint8_t)index_of(s, k, i, second);                                                    \
        PERMUTE(type, a, b, order);                                                                \
        return (vuint)order;                                                                       \
    }

DEFINE_PICK(vu8)
DEFINE_PICK(vu16)
DEFINE_PICK(vu32)
DEFINE_PICK(vu64)

ALWAYS_INLINE vuint pick(shuffle s, int k, vuint a, vuint b, bool second) {
    switch (s.size) {
    case 1: return pick_vu8(s, k, a, b, second);
    case 2: return pick_vu16(s, k, a, b, second);
    case 4: return pick_vu32(s, k, a, b, second);
    default: return pick_vu64(s, k, a, b, second);
    }
}

typedef struct vectors {
    vuint v[ZM_MAX_FIELDS];
} vectors;

/// Twice over, this interleaves or separates four vectors.
ALWAYS_INLINE vectors shuffle_pairs(shuffle s, vectors in) {
    const shuffle pair = {2, s.size, s.interleaves};
    const vuint a = in.v[0], b = in.v[s.interleaves ? 2 : 1];
    const vuint c = in.v[s.interleaves ? 1 : 2], d = in.v[3];
    const vuint ab0 = pick(pair, 0, a, b, false), ab1 = pick(pair, 1, a, b, false);
    const vuint cd0 = pick(pair, 0, c, d, false), cd1 = pick(pair, 1, c, d, false);
    return s.interleaves ? (vectors){{ab0, ab1, cd0, cd1}} : (vectors){{ab0, cd0, ab1, cd1}};
}

ALWAYS_INLINE vuint pick_of_three(shuffle s, int k, vectors in) {
    return pick(s, k, pick(s, k, in.v[0], in.v[1], false), in.v[2], true);
}

#define EACH_FIELD(k, n) _Pragma("GCC unroll 4") for (int64_t k = 0; (k) < (n); (k)++)

ALWAYS_INLINE vectors shuffled(shuffle s, vectors in) {
#ifdef V_SHUFFLES_RECORDS
    if (s.size >= 4) {
        vectors out = {0};
        EACH_FIELD(k, s.n) {
            out.v[k] = s.interleaves ? v_piece_of(in.v, s.n, (int)k, s.size)
                                     : v_field_of(in.v, s.n, (int)k, s.size);
        }
        return out;
    }
#endif
    if (s.n == 2)
        return (vectors){
            {pick(s, 0, in.v[0], in.v[1], false), pick(s, 1, in.v[0], in.v[1], false)}};
    if (s.n == 3)
        return (vectors){
            {pick_of_three(s, 0, in), pick_of_three(s, 1, in), pick_of_three(s, 2, in)}};
    return shuffle_pairs(s, shuffle_pairs(s, in));
}

#endif
