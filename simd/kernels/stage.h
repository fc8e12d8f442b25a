// The calling convention of stages, and the names of what a kernel file exports.
#ifndef ZM_SIMD_KERNELS_STAGE_H
#define ZM_SIMD_KERNELS_STAGE_H

#include "simd/abi.h"
#include "simd/kernels/banks.h"
#include "simd/vector.h"

#define JOIN_NAME(isa, bits, name) zm_##isa##_##bits##_##name
#define EXPAND_NAME(isa, bits, name) JOIN_NAME(isa, bits, name)
#define EXPORTED_AT(bits, name) EXPAND_NAME(ISA, bits, name)
#define EXPORTED(name) EXPORTED_AT(LANE_BITS, name)

extern zm_stage_table EXPORTED_AT(32, ops), EXPORTED_AT(32, math), EXPORTED_AT(32, common);
extern zm_stage_table EXPORTED_AT(64, ops), EXPORTED_AT(64, math), EXPORTED_AT(64, common);
extern zm_stage_table EXPORTED_AT(8, ops), EXPORTED_AT(16, ops);
extern const zm_transfers EXPORTED_AT(8, transfers), EXPORTED_AT(16, transfers);
extern const zm_transfers EXPORTED_AT(32, transfers), EXPORTED_AT(64, transfers);
extern zm_reducer_table EXPORTED_AT(32, reductions), EXPORTED_AT(64, reductions);
extern zm_record_table EXPORTED_AT(32, records), EXPORTED_AT(64, records);
extern const zm_rotations EXPORTED_AT(32, rotations), EXPORTED_AT(64, rotations);
extern const zm_backend EXPORTED_AT(32, backend);
void EXPORTED_AT(32, move)(char *to, const char *from, const zm_move *move);
void EXPORTED_AT(32, move_records)(const zm_records *records);
void EXPORTED_AT(32, reduce_narrow)(zm_narrow_extreme extreme, const zm_partials *to,
                                    const zm_partials *from, zm_lines lines);
void EXPORTED_AT(32, gather)(char *to, const char *table, const char *indices,
                             const struct zm_gather *g);

enum { BLOCK = ZM_BLOCK_VECTORS * LANES, CACHE_LINE = ZM_CACHE_LINE };

typedef struct block {
    vuint v[ZM_BLOCK_VECTORS];
} block;

// Eight vector arguments travel in registers on x86-64 and AArch64; a struct of them would not.
// They are the first bank. `offset` is where the block starts in its span, in bytes of lanes.
#define STAGE_PARAMETERS                                                                           \
    const zm_stage *stage, size_t offset, vuint a0, vuint a1, vuint a2, vuint a3, vuint a4,        \
        vuint a5, vuint a6, vuint a7
#define BLOCK_IN(bank)                                                                             \
    ((block){{bank##0, bank##1, bank##2, bank##3, bank##4, bank##5, bank##6, bank##7}})

#define EACH_VECTOR(k) _Pragma("GCC unroll 8") for (size_t k = 0; (k) < ZM_BLOCK_VECTORS; (k)++)

ALWAYS_INLINE void prefetch(const char *at, int64_t ahead, bool to_l1) {
    // The address may be outside any tensor, where a prefetch is harmless but a pointer may not go.
    const char *line = (const char *)((uintptr_t)at + (uintptr_t)ahead); // NOLINT(*-int-to-ptr)
    if (to_l1)
        __builtin_prefetch(line, 0, 3);
    else
        __builtin_prefetch(line, 0, 2);
}

/// Where a port with elements of `size` bytes has the block at `offset`.
ALWAYS_INLINE char *block_at(const zm_port *port, size_t offset, size_t size) {
    const size_t moved = offset & (size_t)port->moves;
    return port->at +
           (size < LANE_BYTES ? moved / (LANE_BYTES / size) : moved * (size / LANE_BYTES));
}

typedef void (*stage_fn)(STAGE_PARAMETERS);

/// Runs `stage`, with `b` in the first bank.
ALWAYS_INLINE void enter(const zm_stage *stage, size_t offset, block b) {
    ((stage_fn)stage->run)(stage, offset, b.v[0], b.v[1], b.v[2], b.v[3], b.v[4], b.v[5], b.v[6],
                           b.v[7]);
}

/// After a store, which may end its chain.
ALWAYS_INLINE void enter_if_any(const zm_stage *stage, size_t offset, block b) {
    if (stage->run)
        enter(stage, offset, b);
}

#endif
