// The stages that load, store and prefetch, and the loop that drives a chain.
#include "simd/kernels/stage.h"

#if LANE_BITS >= 32
#include "simd/bodies/convert.h"
#endif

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
        fetch_block(port, i, LANE_BITS == 32 ? sizeof(double) : sizeof(float), to_l1);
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

/// Makes one vector of the one that is held and the one that is read.
typedef vuint (*merger)(vuint held, vuint read);

ALWAYS_INLINE void load_with(reader read, size_t size, merger merge, const zm_stage *stage,
                             const zm_port *ports, size_t i, block held) {
    const char *from = block_at(&ports[stage->ports[0]], i);
    EACH_VECTOR(k) {
        held.v[k] = merge(held.v[k], read(from + k * LANES * size));
        keep_order();
    }
    enter(stage + 1, ports, i, held);
}

ALWAYS_INLINE vuint replace(vuint held, vuint read) {
    (void)held;
    return read;
}

#define DEFINE_MERGERS(type)                                                                       \
    ALWAYS_INLINE vuint type##_add(vuint a, vuint b) { return (vuint)((type)a + (type)b); }        \
    ALWAYS_INLINE vuint type##_multiply(vuint a, vuint b) { return (vuint)((type)a * (type)b); }   \
    ALWAYS_INLINE vuint type##_subtract(vuint a, vuint b) { return (vuint)((type)a - (type)b); }   \
    ALWAYS_INLINE vuint type##_subtract_from(vuint a, vuint b) { return type##_subtract(b, a); }

#if LANE_BITS > 8
DEFINE_MERGERS(vuint)
#endif
#if LANE_BITS >= 32
DEFINE_MERGERS(vfloat)
#endif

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
    char *to = block_at(port, i);
    if (__builtin_expect(!port->stream, true)) {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], 0); }
    } else if ((uintptr_t)to % bytes == 0) {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], bytes); }
    } else {
        EACH_VECTOR(k) { write(to + k * bytes, held.v[k], ZM_STREAM_ALIGNMENT); }
    }
    enter_if_any(stage + 1, ports, i, held);
}

#define DEFINE_MERGE(stage_name, read, size, merge)                                                \
    static void stage_name(STAGE_PARAMETERS) {                                                     \
        load_with(read, size, merge, stage, ports, i, STAGE_BLOCK);                                \
    }

#define DEFINE_LOAD(name, size) DEFINE_MERGE(load_##name, read_##name, size, replace)

#define DEFINE_CONVERSIONS(name, size, type)                                                       \
    DEFINE_LOAD(name, size)                                                                        \
    DEFINE_MERGE(add_##name, read_##name, size, type##_add)                                        \
    DEFINE_MERGE(multiply_##name, read_##name, size, type##_multiply)                              \
    DEFINE_MERGE(subtract_##name, read_##name, size, type##_subtract)                              \
    DEFINE_MERGE(subtract_from_##name, read_##name, size, type##_subtract_from)

#define CONVERSIONS(name)                                                                          \
    {                                                                                              \
        (zm_stage_fn) load_##name, (zm_stage_fn)add_##name, (zm_stage_fn)multiply_##name,          \
            (zm_stage_fn)subtract_##name, (zm_stage_fn)subtract_from_##name                        \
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

#if LANE_BITS == 8

ALWAYS_INLINE vuint read_bool(const void *from) { return (vuint)(v_load(from) != 0); }
ALWAYS_INLINE void write_bool(char *to, vuint v, size_t piece) { write_lanes(to, v & 1, piece); }

#elif LANE_BITS < 64

typedef IN_MEMORY(uint8_t, 1) stored_8;

ALWAYS_INLINE vuint read_i8(const void *from) { return v_widen_i8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_u8(const void *from) { return v_widen_u8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_bool(const void *from) { return (vuint)((vint)read_u8(from) > 0); }

ALWAYS_INLINE void put_bytes(char *to, vbytes v, size_t piece) { put(to, &v, sizeof v, piece); }
ALWAYS_INLINE void write_8(char *to, vuint v, size_t piece) { put_bytes(to, v_narrow_8(v), piece); }
ALWAYS_INLINE void write_bool(char *to, vuint v, size_t piece) { write_8(to, v & 1, piece); }

DEFINE_CONVERSIONS(i8, 1, vuint)
DEFINE_CONVERSIONS(u8, 1, vuint)
DEFINE_STORE(8, 1)

#else

/// Four bits times this have one in each byte.
enum { SPREAD_BITS = 0x204081, EACH_BYTE = 0x01010101 };

ALWAYS_INLINE void write_bool(char *to, vuint v, size_t piece) {
    const uint64_t bits = v_bits((vint)v);
    const uint64_t low = (bits & 15) * SPREAD_BITS & EACH_BYTE;
    const uint64_t high = (bits >> 4) * SPREAD_BITS & EACH_BYTE;
    put(to, &(uint64_t){low | high << 32}, LANES, piece);
}

#endif

DEFINE_STORE(bool, 1)

#if LANE_BITS < 64
DEFINE_LOAD(bool, 1)
#endif

#if LANE_BITS == 32

typedef IN_MEMORY(uint16_t, 2) stored_16;
typedef IN_MEMORY(uint64_t, 8) stored_64;
typedef IN_MEMORY(double, 8) stored_f64;

ALWAYS_INLINE vuint read_i16(const void *from) { return v_widen_i16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_u16(const void *from) { return v_widen_u16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_f16(const void *from) { return v_widen_f16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_bf16(const void *from) { return widen_bf16(*(const stored_16 *)from); }

ALWAYS_INLINE vuint read_64(const void *from) {
    return __builtin_convertvector(*(const stored_64 *)from, vuint);
}

ALWAYS_INLINE vuint read_f64(const void *from) {
    return (vuint) __builtin_convertvector(*(const stored_f64 *)from, vfloat);
}

ALWAYS_INLINE void put_halves(char *to, vhalves v, size_t piece) { put(to, &v, sizeof v, piece); }

ALWAYS_INLINE void write_16(char *to, vuint v, size_t piece) {
    put_halves(to, v_narrow_16(v), piece);
}

ALWAYS_INLINE void write_f16(char *to, vuint v, size_t piece) {
    put_halves(to, v_narrow_f16(v), piece);
}

ALWAYS_INLINE void write_bf16(char *to, vuint v, size_t piece) {
    put_halves(to, narrow_bf16(v), piece);
}

DEFINE_CONVERSIONS(i16, 2, vuint)
DEFINE_CONVERSIONS(u16, 2, vuint)
DEFINE_CONVERSIONS(f16, 2, vfloat)
DEFINE_CONVERSIONS(bf16, 2, vfloat)
DEFINE_CONVERSIONS(64, 8, vuint)
DEFINE_CONVERSIONS(f64, 8, vfloat)
DEFINE_STORE(16, 2)
DEFINE_STORE(f16, 2)
DEFINE_STORE(bf16, 2)

#elif LANE_BITS == 64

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

DEFINE_CONVERSIONS(i32, 4, vuint)
DEFINE_CONVERSIONS(u32, 4, vuint)
DEFINE_CONVERSIONS(f32, 4, vfloat)

#endif

const zm_transfers EXPORTED(transfers) = {
    .run_chain = run_chain,
    .load = (zm_stage_fn)load_lanes,
    .splat = (zm_stage_fn)splat,
    .store = (zm_stage_fn)store_lanes,
    .fetch_l1 = (zm_stage_fn)fetch_l1,
    .fetch_l2 = (zm_stage_fn)fetch_l2,
    .lane_bits = LANE_BITS,

    .narrow[ZM_BOOL] = (zm_stage_fn)store_bool,
#if LANE_BITS < 64
    .convert[ZM_BOOL] = {.load = (zm_stage_fn)load_bool},
#endif
#if LANE_BITS == 16 || LANE_BITS == 32
    .convert[ZM_I8] = CONVERSIONS(i8),
    .convert[ZM_U8] = CONVERSIONS(u8),
    .narrow[ZM_I8] = (zm_stage_fn)store_8,
    .narrow[ZM_U8] = (zm_stage_fn)store_8,
#endif
#if LANE_BITS == 32
    .convert[ZM_I16] = CONVERSIONS(i16),
    .convert[ZM_U16] = CONVERSIONS(u16),
    .convert[ZM_F16] = CONVERSIONS(f16),
    .convert[ZM_BF16] = CONVERSIONS(bf16),
    .convert[ZM_I64] = CONVERSIONS(64),
    .convert[ZM_U64] = CONVERSIONS(64),
    .convert[ZM_F64] = CONVERSIONS(f64),
    .narrow[ZM_I16] = (zm_stage_fn)store_16,
    .narrow[ZM_U16] = (zm_stage_fn)store_16,
    .narrow[ZM_F16] = (zm_stage_fn)store_f16,
    .narrow[ZM_BF16] = (zm_stage_fn)store_bf16,
#elif LANE_BITS == 64
    .convert[ZM_I32] = CONVERSIONS(i32),
    .convert[ZM_U32] = CONVERSIONS(u32),
    .convert[ZM_F32] = CONVERSIONS(f32),
#endif
};
