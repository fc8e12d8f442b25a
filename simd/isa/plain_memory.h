// Partial and streaming accesses for the layers that have no instructions for them.
#ifndef ZM_SIMD_ISA_PLAIN_MEMORY_H
#define ZM_SIMD_ISA_PLAIN_MEMORY_H

ALWAYS_INLINE vuint v_load_first(const void *from, int count, vuint rest) {
    for (int lane = 0; lane < LANES; lane++)
        if (lane < count)
            rest[lane] = v_load_splat((const char *)from + (size_t)lane * LANE_BYTES)[0];
    return rest;
}

ALWAYS_INLINE void v_store_first(void *to, int count, vuint v) {
    for (int lane = 0; lane < LANES; lane++)
        if (lane < count)
            memcpy((char *)to + (size_t)lane * LANE_BYTES, &(lane_uint){v[lane]}, LANE_BYTES);
}

ALWAYS_INLINE vuint v_load_pieces(const char *from, int64_t stride) {
    (void)stride;
    return v_load(from);
}

ALWAYS_INLINE void v_store_pieces(char *to, int64_t stride, vuint v) {
    (void)stride;
    v_store(to, v);
}

// Arm cores notice a run of whole-line stores and stream it themselves.
ALWAYS_INLINE void v_stream(char *to, const void *from, size_t bytes, size_t piece) {
    (void)piece;
    memcpy(to, from, bytes);
}

ALWAYS_INLINE void v_fence(void) {}
ALWAYS_INLINE void v_leave(void) {}

#endif
