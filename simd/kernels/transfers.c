// The stages that load, store and prefetch, and the loop that drives a chain.
#include "simd/kernels/stage.h"

#if LANE_BITS >= 32
#include "simd/bodies/convert.h"
#endif

// A last stage that jumped back to the first would be no faster than this loop.
static void run_chain(const zm_stage *chain, size_t first, size_t end) {
    for (size_t offset = first * LANE_BYTES; offset < end * LANE_BYTES; offset += sizeof(block))
        enter(chain, offset, (block){0});
    v_leave();
}

#define SET_VECTOR(k, to, value) to##k = (value);
#define MOVE_VECTOR(k, to, from) to##k = from##k;

#define DEFINE_SPLAT(to, name)                                                                     \
    static void name##_##to(STAGE_PARAMETERS) {                                                    \
        const vuint value = v_load_splat(stage->ports[0].at);                                      \
        EACH_REGISTER(SET_VECTOR, to, value)                                                       \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

#define DEFINE_MOVE(to, from, other, name)                                                         \
    static void name##_##to##from(STAGE_PARAMETERS) {                                              \
        EACH_REGISTER(MOVE_VECTOR, to, from)                                                       \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

EACH_BANK(DEFINE_SPLAT, splat)
EACH_ORDER(DEFINE_MOVE, move)

ALWAYS_INLINE void fetch_block(const zm_port *port, size_t offset, int64_t size, bool to_l1) {
    const char *at = port->at + offset / LANE_BYTES * (size_t)size;
#pragma GCC unroll 16
    for (int64_t line = 0; line < BLOCK * size; line += CACHE_LINE)
        prefetch(at, port->ahead + line, to_l1);
}

ALWAYS_INLINE void fetch_port(const zm_port *port, size_t offset, bool to_l1) {
    if (__builtin_expect(port->size == LANE_BYTES, true))
        fetch_block(port, offset, LANE_BYTES, to_l1);
    else if (port->size == sizeof(uint8_t))
        fetch_block(port, offset, sizeof(uint8_t), to_l1);
    else if (port->size == sizeof(uint16_t))
        fetch_block(port, offset, sizeof(uint16_t), to_l1);
    else
        fetch_block(port, offset, LANE_BITS == 32 ? sizeof(double) : sizeof(float), to_l1);
}

// Each port has instructions of its own, since the CPU's prefetcher learns a stride for each one.
ALWAYS_INLINE void fetch_ports(const zm_stage *stage, size_t offset, bool to_l1) {
#pragma GCC unroll 4
    for (int k = 0; k < ZM_STAGE_OPERANDS; k++) {
        if (stage->ports[k].size == 0)
            break;
        fetch_port(&stage->ports[k], offset, to_l1);
    }
}

static void fetch_l1(STAGE_PARAMETERS) {
    fetch_ports(stage, offset, true);
    enter(stage + 1, offset, BLOCK_IN(a));
}

static void fetch_l2(STAGE_PARAMETERS) {
    fetch_ports(stage, offset, false);
    enter(stage + 1, offset, BLOCK_IN(a));
}

#if LANE_BITS > 8

/// Reads one vector's worth of elements.
typedef vuint (*reader)(const void *from);

/// Makes one vector of the one that is held and the one that is read.
typedef vuint (*merger)(vuint held, vuint read);

ALWAYS_INLINE void merge_with(reader read, size_t size, merger merge, const zm_stage *stage,
                              size_t offset, block held) {
    const char *from = block_at(&stage->ports[1], offset, size);
    EACH_VECTOR(k) {
        held.v[k] = merge(held.v[k], read(from + k * LANES * size));
        keep_order();
    }
    enter(stage + 1, offset, held);
}

#define DEFINE_MERGERS(type)                                                                       \
    ALWAYS_INLINE vuint type##_add(vuint a, vuint b) { return (vuint)((type)a + (type)b); }        \
    ALWAYS_INLINE vuint type##_multiply(vuint a, vuint b) { return (vuint)((type)a * (type)b); }   \
    ALWAYS_INLINE vuint type##_subtract(vuint a, vuint b) { return (vuint)((type)a - (type)b); }   \
    ALWAYS_INLINE vuint type##_subtract_from(vuint a, vuint b) { return type##_subtract(b, a); }

DEFINE_MERGERS(vuint)
#if LANE_BITS >= 32
DEFINE_MERGERS(vfloat)
#endif

#endif

/// Writes one vector's worth of elements: streamed in pieces of so many bytes, or if 0, cached.
ALWAYS_INLINE void put(char *to, const void *from, size_t bytes, size_t piece) {
    if (piece)
        v_stream(to, from, bytes, piece < bytes ? piece : bytes);
    else
        __builtin_memcpy(to, from, bytes);
}

#define DEFINE_MERGE(stage_name, read, size, merge)                                                \
    static void stage_name(STAGE_PARAMETERS) {                                                     \
        merge_with(read, size, merge, stage, offset, BLOCK_IN(a));                                 \
    }

#define LOAD_VECTOR(k, to, read, size)                                                             \
    to##k = read(from + (size_t)(k)*LANES * (size));                                               \
    keep_order();

#define DEFINE_LOAD(to, name, size)                                                                \
    static void load_##name##_##to(STAGE_PARAMETERS) {                                             \
        const char *from = block_at(&stage->ports[0], offset, size);                               \
        EACH_REGISTER(LOAD_VECTOR, to, read_##name, size)                                          \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

#define DEFINE_CONVERSIONS(name, size, type)                                                       \
    EACH_BANK(DEFINE_LOAD, name, size)                                                             \
    DEFINE_MERGE(add_##name, read_##name, size, type##_add)                                        \
    DEFINE_MERGE(multiply_##name, read_##name, size, type##_multiply)                              \
    DEFINE_MERGE(subtract_##name, read_##name, size, type##_subtract)                              \
    DEFINE_MERGE(subtract_from_##name, read_##name, size, type##_subtract_from)

#define STORE_VECTOR(k, from, write, piece) write(to + (k)*bytes, from##k, piece);

#define DEFINE_STORE(from, name, size)                                                             \
    static void store_##name##_##from(STAGE_PARAMETERS) {                                          \
        const size_t bytes = (size_t)LANES * (size);                                               \
        char *to = block_at(&stage->ports[0], offset, size);                                       \
        if (__builtin_expect(!stage->ports[0].stream, true)) {                                     \
            EACH_REGISTER(STORE_VECTOR, from, write_##name, 0)                                     \
        } else if ((uintptr_t)to % bytes == 0) {                                                   \
            EACH_REGISTER(STORE_VECTOR, from, write_##name, bytes)                                 \
        } else {                                                                                   \
            EACH_REGISTER(STORE_VECTOR, from, write_##name, ZM_STREAM_ALIGNMENT)                   \
        }                                                                                          \
        enter_if_any(stage + 1, offset, BLOCK_IN(a));                                              \
    }

ALWAYS_INLINE vuint read_lanes(const void *from) { return v_load(from); }
ALWAYS_INLINE void write_lanes(char *to, vuint v, size_t piece) { put(to, &v, sizeof v, piece); }

EACH_BANK(DEFINE_LOAD, lanes, LANE_BYTES)
EACH_BANK(DEFINE_STORE, lanes, LANE_BYTES)

#define IN_MEMORY(type, size)                                                                      \
    type __attribute__((vector_size(LANES * (size)), aligned(1), may_alias))

#if LANE_BITS == 8

ALWAYS_INLINE vuint read_bools(const void *from) { return (vuint)(v_load(from) != 0); }
ALWAYS_INLINE void write_bools(char *to, vuint v, size_t piece) { write_lanes(to, v & 1, piece); }

#elif LANE_BITS < 64

typedef IN_MEMORY(uint8_t, 1) stored_8;

ALWAYS_INLINE vuint read_i8(const void *from) { return v_widen_i8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_u8(const void *from) { return v_widen_u8(*(const stored_8 *)from); }
ALWAYS_INLINE vuint read_bools(const void *from) { return (vuint)((vint)read_u8(from) > 0); }

ALWAYS_INLINE void put_bytes(char *to, vbytes v, size_t piece) { put(to, &v, sizeof v, piece); }
ALWAYS_INLINE void write_8(char *to, vuint v, size_t piece) { put_bytes(to, v_narrow_8(v), piece); }
ALWAYS_INLINE void write_bools(char *to, vuint v, size_t piece) { write_8(to, v & 1, piece); }

DEFINE_CONVERSIONS(i8, 1, vuint)
DEFINE_CONVERSIONS(u8, 1, vuint)
DEFINE_STORE(a, 8, 1)

#else

/// Four bits times this have one in each byte.
enum { SPREAD_BITS = 0x204081, EACH_BYTE = 0x01010101 };

ALWAYS_INLINE void write_bools(char *to, vuint v, size_t piece) {
    const uint64_t bits = v_bits((vint)v);
    const uint64_t low = (bits & 15) * SPREAD_BITS & EACH_BYTE;
    const uint64_t high = (bits >> 4) * SPREAD_BITS & EACH_BYTE;
    put(to, &(uint64_t){low | high << 32}, LANES, piece);
}

#endif

DEFINE_STORE(a, bools, 1)

#if LANE_BITS < 64
EACH_BANK(DEFINE_LOAD, bools, 1)
#endif

#if LANE_BITS == 32

typedef IN_MEMORY(uint16_t, 2) stored_16;

ALWAYS_INLINE vuint read_i16(const void *from) { return v_widen_i16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_u16(const void *from) { return v_widen_u16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_f16(const void *from) { return v_widen_f16(*(const stored_16 *)from); }
ALWAYS_INLINE vuint read_bf16(const void *from) { return widen_bf16(*(const stored_16 *)from); }

ALWAYS_INLINE vuint read_64(const void *from) {
    return v_narrow_64(v_load(from), v_load((const char *)from + VECTOR_BYTES));
}

ALWAYS_INLINE vuint read_f64(const void *from) {
    return v_narrow_f64(v_load(from), v_load((const char *)from + VECTOR_BYTES));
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
DEFINE_STORE(a, 16, 2)
DEFINE_STORE(a, f16, 2)
DEFINE_STORE(a, bf16, 2)

#elif LANE_BITS == 64

typedef IN_MEMORY(uint16_t, 4) stored_32; // the type that half a vector has

ALWAYS_INLINE vuint read_i32(const void *from) { return v_widen_i32(*(const stored_32 *)from); }
ALWAYS_INLINE vuint read_u32(const void *from) { return v_widen_u32(*(const stored_32 *)from); }
ALWAYS_INLINE vuint read_f32(const void *from) { return v_widen_f32(*(const stored_32 *)from); }

DEFINE_CONVERSIONS(i32, 4, vuint)
DEFINE_CONVERSIONS(u32, 4, vuint)
DEFINE_CONVERSIONS(f32, 4, vfloat)

#endif

// clang-format off
#define LIST_BANK(bank, name)            [BANK_##bank] = (zm_stage_fn)name##_##bank,
#define LIST_MOVE(to, from, other, name)                                                           \
    .name[BANK_##to][BANK_##from] = (zm_stage_fn)name##_##to##from,
#define BY_BANK(name)                    {EACH_BANK(LIST_BANK, name)}
#define CONVERSIONS(dtype, name)                                                                   \
    .convert[dtype] = BY_BANK(load_##name),                                                        \
    .converting[dtype] = {(zm_stage_fn)add_##name, (zm_stage_fn)multiply_##name,                   \
                          (zm_stage_fn)subtract_##name, (zm_stage_fn)subtract_from_##name}

const zm_transfers EXPORTED(transfers) = {
    .run_chain = run_chain,
    .load = BY_BANK(load_lanes),
    .splat = BY_BANK(splat),
    .store = BY_BANK(store_lanes),
    EACH_ORDER(LIST_MOVE, move)
    .fetch_l1 = (zm_stage_fn)fetch_l1,
    .fetch_l2 = (zm_stage_fn)fetch_l2,
    .lane_bits = LANE_BITS,
    .n_banks = BANKS,

    .narrow[ZM_BOOL] = (zm_stage_fn)store_bools_a,
#if LANE_BITS < 64
    .convert[ZM_BOOL] = BY_BANK(load_bools),
#endif
#if LANE_BITS == 16 || LANE_BITS == 32
    CONVERSIONS(ZM_I8, i8),
    CONVERSIONS(ZM_U8, u8),
    .narrow[ZM_I8] = (zm_stage_fn)store_8_a,
    .narrow[ZM_U8] = (zm_stage_fn)store_8_a,
#endif
#if LANE_BITS == 32
    CONVERSIONS(ZM_I16, i16),
    CONVERSIONS(ZM_U16, u16),
    CONVERSIONS(ZM_F16, f16),
    CONVERSIONS(ZM_BF16, bf16),
    CONVERSIONS(ZM_I64, 64),
    CONVERSIONS(ZM_U64, 64),
    CONVERSIONS(ZM_F64, f64),
    .narrow[ZM_I16] = (zm_stage_fn)store_16_a,
    .narrow[ZM_U16] = (zm_stage_fn)store_16_a,
    .narrow[ZM_F16] = (zm_stage_fn)store_f16_a,
    .narrow[ZM_BF16] = (zm_stage_fn)store_bf16_a,
#elif LANE_BITS == 64
    CONVERSIONS(ZM_I32, i32),
    CONVERSIONS(ZM_U32, u32),
    CONVERSIONS(ZM_F32, f32),
#endif
};
// clang-format on
