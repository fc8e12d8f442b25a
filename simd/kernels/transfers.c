// The stages that load, store and prefetch, and the loop that drives a chain.
#include "simd/bodies/convert.h"
#include "simd/kernels/stage.h"

static void run_chain(const zm_stage *chain, const zm_port *ports, size_t count) {
    for (size_t i = 0; i < count; i += BLOCK)
        enter(chain, ports, i, (block){0});
    v_leave();
}

static void splat(STAGE_PARAMETERS) {
    block held = STAGE_BLOCK;
    const vuint value = v_load_splat(ports[stage->ports[0]].at);
    EACH_VECTOR(k) { held.v[k] = value; }
    enter(stage + 1, ports, i, held);
}

ALWAYS_INLINE void fetch_block(const zm_port *port, size_t i, int64_t size, bool to_l1) {
    const char *at = port->at + i * (size_t)size;
#pragma GCC unroll 16
    for (int64_t line = 0; line < BLOCK * size; line += CACHE_LINE)
        prefetch(at, port->ahead + line, to_l1);
}

ALWAYS_INLINE void fetch_port(const zm_port *port, size_t i, bool to_l1) {
    if (__builtin_expect(port->size == LANE_BYTES, true))
        fetch_block(port, i, LANE_BYTES, to_l1);
    else if (port->size == sizeof(uint8_t))
        fetch_block(port, i, sizeof(uint8_t), to_l1);
    else if (port->size == sizeof(uint16_t))
        fetch_block(port, i, sizeof(uint16_t), to_l1);
    else
        fetch_block(port, i, BY_WIDTH(sizeof(double), sizeof(float)), to_l1);
}

// Each port has instructions of its own, since the CPU's prefetcher learns a stride for each one.
ALWAYS_INLINE void fetch_ports(const zm_stage *stage, const zm_port *ports, size_t i, bool to_l1) {
#pragma GCC unroll 4
    for (int k = 0; k < ZM_STAGE_OPERANDS; k++) {
        if (stage->ports[k] == ZM_NO_PORT)
            break;
        fetch_port(&ports[stage->ports[k]], i, to_l1);
    }
}

static void fetch_l1(STAGE_PARAMETERS) {
    fetch_ports(stage, ports, i, true);
    enter(stage + 1, ports, i, STAGE_BLOCK);
}

static void fetch_l2(STAGE_PARAMETERS) {
    fetch_ports(stage, ports, i, false);
    enter(stage + 1, ports, i, STAGE_BLOCK);
}

/// Reads one vector's worth of elements.
typedef vuint (*reader)(const void *from);

ALWAYS_INLINE void load_with(reader read, size_t size, const zm_stage *stage, const zm_port *ports,
                             size_t i, block held) {
    const char *from = ports[stage->ports[0]].at + i * size;
    EACH_VECTOR(k) {
        held.v[k] = read(from + k * LANES * size);
        keep_order();
    }
    enter(stage + 1, ports, i, held);
}

/// Writes one vector's worth of elements: streamed in pieces of so many bytes, or if 0, cached.
typedef void (*writer)(char *to, vuint v, size_t piece);

ALWAYS_INLINE void put(char *to, const void *from, size_t bytes, size_t piece) {
    if (piece)
        v_stream(to, from, bytes, piece < bytes ? piece : bytes);
    else
        memcpy(to, from, bytes);
}

ALWAYS_INLINE void store_with(writer write, size_t size, const zm_stage *stage,
                              const zm_port *ports, size_t i, block held) {
    const zm_port *port = &ports[stage->ports[0]];
    const size_t bytes = LANES * size;
    char *to = port->at + i * size;
    if (__builtin_expect(!port->stream, true)) {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], 0); }
    } else if ((uintptr_t)to % bytes == 0) {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], bytes); }
    } else {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], ZM_STREAM_ALIGNMENT); }
    }
    enter_if_any(stage + 1, ports, i, held);
}

#define DEFINE_LOAD(name, size)                                                                    \
    static void load_##name(STAGE_PARAMETERS) {                                                    \
        load_with(read_##name, size, stage, ports, i, STAGE_BLOCK);                                \
    }

#define DEFINE_STORE(name, size)                                                                   \
    static void store_##name(STAGE_PARAMETERS) {                                                   \
        store_with(write_##name, size, stage, ports, i, STAGE_BLOCK);                              \
    }

ALWAYS_INLINE vuint read_lanes(const void *from) { return v_load(from); }
ALWAYS_INLINE void write_lanes(char *to, vuint v, size_t piece) { put(to, &v, sizeof v, piece); }

DEFINE_LOAD(lanes, LANE_BYTES)
DEFINE_STORE(lanes, LANE_BYTES)

#define IN_MEMORY(type, size)                                                                      \
    type __attribute__((vector_size(LANES * (size)), aligned(1), may_alias))

#if LANE_BITS == 32

typedef IN_MEMORY(uint8_t, 1) stored_8;
typedef IN_MEMORY(uint16_t, 2) stored_16;
typedef IN_MEMORY(uint64_t, 8) stored_64;
typedef IN_MEMORY(double, 8) stored_f64;

ALWAYS_INLINE vuint read_i8(const void *from) { return v_widen_i8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_u8(const void *from) { return v_widen_u8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_i16(const void *from) { return v_widen_i16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_u16(const void *from) { return v_widen_u16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_f16(const void *from) { return v_widen_f16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_bf16(const void *from) { return widen_bf16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_bool(const void *from) { return widen_bool(*(const stored_8 *)from); }

ALWAYS_INLINE vuint read_64(const void *from) {
    return __builtin_convertvector(*(const stored_64 *)from, vuint);
}

ALWAYS_INLINE vuint read_f64(const void *from) {
    return (vuint) __builtin_convertvector(*(const stored_f64 *)from, vfloat);
}

ALWAYS_INLINE void put_halves(char *to, vhalves v, size_t piece) { put(to, &v, sizeof v, piece); }
ALWAYS_INLINE void put_bytes(char *to, vbytes v, size_t piece) { put(to, &v, sizeof v, piece); }

ALWAYS_INLINE void write_8(char *to, vuint v, size_t piece) { put_bytes(to, v_narrow_8(v), piece); }
ALWAYS_INLINE void write_bool(char *to, vuint v, size_t piece) {
    put_bytes(to, narrow_bool(v), piece);
}

ALWAYS_INLINE void write_16(char *to, vuint v, size_t piece) {
    put_halves(to, v_narrow_16(v), piece);
}

ALWAYS_INLINE void write_f16(char *to, vuint v, size_t piece) {
    put_halves(to, v_narrow_f16(v), piece);
}

ALWAYS_INLINE void write_bf16(char *to, vuint v, size_t piece) {
    put_halves(to, narrow_bf16(v), piece);
}

DEFINE_LOAD(bool, 1)
DEFINE_LOAD(i8, 1)
DEFINE_LOAD(u8, 1)
DEFINE_LOAD(i16, 2)
DEFINE_LOAD(u16, 2)
DEFINE_LOAD(f16, 2)
DEFINE_LOAD(bf16, 2)
DEFINE_LOAD(64, 8)
DEFINE_LOAD(f64, 8)
DEFINE_STORE(bool, 1)
DEFINE_STORE(8, 1)
DEFINE_STORE(16, 2)
DEFINE_STORE(f16, 2)
DEFINE_STORE(bf16, 2)

#else

typedef IN_MEMORY(int32_t, 4) stored_i32;
typedef IN_MEMORY(uint32_t, 4) stored_u32;
typedef IN_MEMORY(float, 4) stored_f32;

ALWAYS_INLINE vuint read_i32(const void *from) {
    return (vuint) __builtin_convertvector(*(const stored_i32 *)from, vint);
}

ALWAYS_INLINE vuint read_u32(const void *from) {
    return __builtin_convertvector(*(const stored_u32 *)from, vuint);
}

ALWAYS_INLINE vuint read_f32(const void *from) {
    return (vuint) __builtin_convertvector(*(const stored_f32 *)from, vfloat);
}

DEFINE_LOAD(i32, 4)
DEFINE_LOAD(u32, 4)
DEFINE_LOAD(f32, 4)

#endif

const zm_transfers EXPORTED(transfers) = {
    .run_chain = run_chain,
    .load = (zm_stage_fn)load_lanes,
    .splat = (zm_stage_fn)splat,
    .store = (zm_stage_fn)store_lanes,
    .fetch_l1 = (zm_stage_fn)fetch_l1,
    .fetch_l2 = (zm_stage_fn)fetch_l2,

#if LANE_BITS == 32
    .convert = {[ZM_BOOL] = (zm_stage_fn)load_bool,
                [ZM_I8] = (zm_stage_fn)load_i8,
                [ZM_U8] = (zm_stage_fn)load_u8,
                [ZM_I16] = (zm_stage_fn)load_i16,
                [ZM_U16] = (zm_stage_fn)load_u16,
                [ZM_F16] = (zm_stage_fn)load_f16,
                [ZM_BF16] = (zm_stage_fn)load_bf16,
                [ZM_I64] = (zm_stage_fn)load_64,
                [ZM_U64] = (zm_stage_fn)load_64,
                [ZM_F64] = (zm_stage_fn)load_f64},
    .narrow = {[ZM_BOOL] = (zm_stage_fn)store_bool,
               [ZM_I8] = (zm_stage_fn)store_8,
               [ZM_U8] = (zm_stage_fn)store_8,
               [ZM_I16] = (zm_stage_fn)store_16,
               [ZM_U16] = (zm_stage_fn)store_16,
               [ZM_F16] = (zm_stage_fn)store_f16,
               [ZM_BF16] = (zm_stage_fn)store_bf16},
#else
    .convert = {[ZM_I32] = (zm_stage_fn)load_i32,
                [ZM_U32] = (zm_stage_fn)load_u32,
                [ZM_F32] = (zm_stage_fn)load_f32},
#endif
};
