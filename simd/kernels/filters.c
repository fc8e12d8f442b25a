// The kernels of filters, and the table that gathers them with those of scans and groups.
#include "simd/isa/permute.h"
#include "simd/kernels/sweeps.h"

static int64_t count(const char *masks, int64_t length) {
    vuint counts = v_splat_uint(0);
    for (int64_t i = 0; i < length; i += LANES) {
        const char *at = masks + i * LANE_BYTES;
        counts -=
            i + LANES <= length ? v_load(at) : v_load_first(at, (int)(length - i), (vuint){0});
    }
    lane_uint total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += counts[lane];
    return (int64_t)total;
}

/// Writes a vector's worth of elements, of which those that are `chosen` come first.
ALWAYS_INLINE void keep_vector(char *to, const char *from, uint32_t chosen, int64_t size) {
    if (size == LANE_BYTES)
        v_store(to, v_compress(v_load(from), chosen));
#if LANE_BITS == 32
    if (size == 2) {
        vhalves halves;
        memcpy(&halves, from, sizeof halves);
        halves = v_narrow_16(v_compress(v_widen_u16(halves), chosen));
        memcpy(to, &halves, sizeof halves);
    }
    if (size == 1) {
        vbytes bytes;
        memcpy(&bytes, from, sizeof bytes);
        bytes = v_narrow_8(v_compress(v_widen_u8(bytes), chosen));
        memcpy(to, &bytes, sizeof bytes);
    }
#endif
}

// What a store writes past the chosen elements lands on some that have been read.
ALWAYS_INLINE int64_t keep_sized(char *values, int64_t size, const char *masks, int64_t length) {
    int64_t kept = 0;
    int64_t i = 0;
    for (; i + LANES <= length; i += LANES) {
        const uint32_t chosen = (uint32_t)v_bits((vint)v_load(masks + i * LANE_BYTES));
        keep_vector(values + kept * size, values + i * size, chosen, size);
        kept += __builtin_popcount(chosen);
    }
    for (; i < length; i++) {
        memmove(values + kept * size, values + i * size, (size_t)size);
        kept += masks[i * LANE_BYTES] & 1;
    }
    return kept;
}

static int64_t keep(char *values, int64_t size, const char *masks, int64_t length) {
    if (LANE_BITS == 64 || size == LANE_BYTES)
        return keep_sized(values, LANE_BYTES, masks, length);
    return size == 2 ? keep_sized(values, 2, masks, length) : keep_sized(values, 1, masks, length);
}

static const zm_filter_loops filters = {count, keep};

const zm_sweep_loops EXPORTED(sweeps) = {&EXPORTED(scans), &EXPORTED(groups), &filters};
