// Gathers, a batch of indices at a time. All indices of a batch first become positions inside the
// table, with 0 for any that is out of range, so the loops that copy need no checks. The rows of
// those that were out of range are filled afterwards.
#include "simd/gather.h"

#include <stdlib.h>

#include "simd/isa/indexed.h"
#include "simd/kernels/stage.h"

enum { BATCH = 256 };

typedef uint64_t vwide __attribute__((vector_size(2 * VECTOR_BYTES)));

typedef struct batch {
    _Alignas(VECTOR_BYTES) uint32_t positions[BATCH];
    int64_t count;
    char *to;
    const char *table;
} batch;

/// A 64-bit index that no axis of a batch can hold becomes a 32-bit one that none can.
ALWAYS_INLINE vuint load_indices(const char *from, zm_dtype dtype) {
    vbytes bytes;
    vhalves halves;
    vwide wide;
    switch (dtype) {
    case ZM_I8: return v_widen_i8(*(vbytes *)memcpy(&bytes, from, sizeof bytes));
    case ZM_U8: return v_widen_u8(*(vbytes *)memcpy(&bytes, from, sizeof bytes));
    case ZM_I16: return v_widen_i16(*(vhalves *)memcpy(&halves, from, sizeof halves));
    case ZM_U16: return v_widen_u16(*(vhalves *)memcpy(&halves, from, sizeof halves));
    case ZM_I32:
    case ZM_U32: return v_load(from);
    default: break;
    }
    memcpy(&wide, from, sizeof wide);
    const vuint low = __builtin_convertvector(wide, vuint);
    const vuint high = __builtin_convertvector(wide >> 32, vuint);
    const vuint extension = dtype == ZM_I64 ? (vuint)((vint)low >> 31) : (vuint){0};
    return v_select_uint(high == extension, low, v_splat_uint(SIGN_BIT));
}

/// Out of range, a position is `length` or more.
ALWAYS_INLINE vuint positions_of(const char *indices, zm_dtype dtype, uint32_t length) {
    const vuint at = load_indices(indices, dtype);
    const bool is_signed = dtype == ZM_I8 || dtype == ZM_I16 || dtype == ZM_I32 || dtype == ZM_I64;
    return is_signed ? v_min_uint(at, at + length) : at;
}

ALWAYS_INLINE bool locate_as(batch *b, const char *indices, zm_dtype dtype, int64_t size,
                             uint32_t length) {
    vuint highest = {0};
    for (int64_t i = 0, count = b->count; i < count; i += LANES) {
        const vuint at = positions_of(indices + i * size, dtype, length);
        highest = v_max_uint(highest, at);
        v_store(&b->positions[i], at);
    }
    return !v_any(highest >= length);
}

/// Sets the positions from contiguous indices in whole vectors. Gives whether all are in range.
static bool locate(batch *b, const char *indices, const zm_indexed_axis *axis) {
    const uint32_t length = (uint32_t)axis->length;
    switch (axis->index_dtype) {
    case ZM_I8: return locate_as(b, indices, ZM_I8, 1, length);
    case ZM_U8: return locate_as(b, indices, ZM_U8, 1, length);
    case ZM_I16: return locate_as(b, indices, ZM_I16, 2, length);
    case ZM_U16: return locate_as(b, indices, ZM_U16, 2, length);
    case ZM_I32: return locate_as(b, indices, ZM_I32, 4, length);
    case ZM_U32: return locate_as(b, indices, ZM_U32, 4, length);
    case ZM_I64: return locate_as(b, indices, ZM_I64, 8, length);
    default: return locate_as(b, indices, ZM_U64, 8, length);
    }
}

/// The same for any indices, from a copy that is padded with zeros.
static bool locate_copied(batch *b, const char *indices, const zm_gather *g) {
    _Alignas(VECTOR_BYTES) char copy[(BATCH + LANES) * sizeof(uint64_t)];
    memset(copy + b->count * g->index_size, 0, LANES * sizeof(uint64_t));
    EXPORTED(move)
    (copy, indices,
     &(zm_move){g->index_size, b->count, .rows = 1, .to_column = 1, .to_row = 1,
                .from_column = g->index_row, .from_row = 1});
    return locate(b, copy, &g->axis);
}

/// Moves the positions that are out of range to 0, and notes them: a bit for each lane of a vector.
static void set_misses_aside(uint32_t *misses, batch *b, uint32_t length) {
    for (int64_t i = 0; i < b->count; i += LANES) {
        const vuint at = v_load(&b->positions[i]);
        const vint is_miss = at >= length;
        misses[i / LANES] = (uint32_t)v_bits(is_miss);
        v_store(&b->positions[i], at & ~(vuint)is_miss);
    }
}

ALWAYS_INLINE void copy_element(char *to, const void *from, int64_t size) {
    switch (size) {
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    case 4: memcpy(to, from, 4); break;
    default: memcpy(to, from, 8); break;
    }
}

static void fill_misses(const batch *b, const uint32_t *misses, const zm_gather *g) {
    for (int64_t i = 0; i < b->count; i += LANES) {
        for (uint32_t rest = misses[i / LANES]; rest; rest &= rest - 1) {
            char *row = b->to + (i + __builtin_ctz(rest)) * g->to_row * g->size;
            for (int64_t column = 0; column < g->columns; column++)
                copy_element(row + column * g->size, &g->fill, g->size);
        }
    }
}

/// Copies `bytes` for each position from `first` on, in pieces of one size. The last piece overlaps
/// the one before it.
ALWAYS_INLINE void copy_in_pieces(const batch *b, int64_t first, const zm_gather *g, int64_t bytes,
                                  int64_t piece) {
    const int64_t stride = g->axis.stride * g->size, count = b->count;
    const int64_t to_row = g->to_row * g->size, table_row = g->table_row * g->size;
    const int64_t lead = (g->ahead + bytes - 1) / bytes;
    char *const to = b->to;
    const char *const table = b->table;
#pragma GCC unroll 4
    for (int64_t i = first; i < count; i++) {
        const char *row = table + i * table_row + b->positions[i] * stride;
        for (int64_t at = 0; piece >= 16 && lead && i + lead < count && at < bytes;
             at += CACHE_LINE)
            prefetch(table + (i + lead) * table_row + b->positions[i + lead] * stride, at, true);
        for (int64_t at = 0; at + piece < bytes && (at == 0 || piece == VECTOR_BYTES); at += piece)
            memcpy(to + i * to_row + at, row + at, (size_t)piece);
        memcpy(to + i * to_row + bytes - piece, row + bytes - piece, (size_t)piece);
    }
}

static void copy_rows(const batch *b, int64_t first, const zm_gather *g, int64_t bytes) {
    // Spelled out, as a size that is not a constant would cost a call for each row.
    if (bytes >= VECTOR_BYTES)
        copy_in_pieces(b, first, g, bytes, VECTOR_BYTES);
    else if (bytes == 1)
        copy_in_pieces(b, first, g, 1, 1);
    else if (bytes == 2)
        copy_in_pieces(b, first, g, 2, 2);
    else if (bytes == 3)
        copy_in_pieces(b, first, g, 3, 2);
    else if (bytes == 4)
        copy_in_pieces(b, first, g, 4, 4);
    else if (bytes < 8)
        copy_in_pieces(b, first, g, bytes, 4);
    else if (bytes == 8)
        copy_in_pieces(b, first, g, 8, 8);
    else if (bytes <= 16)
        copy_in_pieces(b, first, g, bytes, 8);
    else if (bytes <= VECTOR_BYTES / 2)
        copy_in_pieces(b, first, g, bytes, VECTOR_BYTES / 4);
    else
        copy_in_pieces(b, first, g, bytes, VECTOR_BYTES / 2);
}

#if V_LOOKS_UP
/// A narrow element is shifted out of its word, and a wide one is two words.
ALWAYS_INLINE void look_up_as(const batch *b, int64_t count, const vuint *words, int n_vectors,
                              int64_t size) {
    const vuint table[TABLE_VECTORS] = {words[0], words[1], words[2], words[3]};
    char *to = b->to;
    for (int64_t i = 0; i < count; i += LANES, to += LANES * size) {
        const vuint at = v_load(&b->positions[i]);
        if (size == 8) {
            const vwide pairs = __builtin_convertvector(at << 1, vwide) |
                                __builtin_convertvector(at << 1 | 1, vwide) << 32;
            for (size_t half = 0; half < sizeof pairs; half += VECTOR_BYTES)
                v_store(to + half,
                        v_look_up(table, n_vectors, v_load((const char *)&pairs + half)));
            continue;
        }
        const vuint byte = at * (uint32_t)size;
        const vuint found = v_look_up(table, n_vectors, size == 4 ? at : byte >> 2);
        const vbytes bytes = v_narrow_8(found >> ((byte & 3) << 3));
        const vhalves halves = v_narrow_16(found >> ((byte & 3) << 3));
        if (size == 1)
            memcpy(to, &bytes, sizeof bytes);
        else if (size == 2)
            memcpy(to, &halves, sizeof halves);
        else
            v_store(to, found);
    }
}

ALWAYS_INLINE void look_up_in(const batch *b, int64_t count, const vuint *words, int n_vectors,
                              int64_t size) {
    switch (size) {
    case 1: look_up_as(b, count, words, n_vectors, 1); break;
    case 2: look_up_as(b, count, words, n_vectors, 2); break;
    case 4: look_up_as(b, count, words, n_vectors, 4); break;
    default: look_up_as(b, count, words, n_vectors, 8); break;
    }
}

/// Shuffles the elements out of a table that fits in registers. Gives how many it has done.
static int64_t look_up(const batch *b, const zm_gather *g) {
    vuint words[TABLE_VECTORS] = {0};
    if (g->axis.stride != 1 || g->table_row != 0 || b->count < 2 * (int64_t)LANES ||
        g->axis.length * g->size > (int64_t)sizeof words)
        return 0;
    const size_t bytes = (size_t)(g->axis.length * g->size);
    const int64_t count = b->count - b->count % LANES;
    memcpy(words, b->table, bytes);
    if (bytes <= 2 * sizeof *words)
        look_up_in(b, count, words, 2, g->size);
    else
        look_up_in(b, count, words, TABLE_VECTORS, g->size);
    return count;
}
#endif

#if V_GATHERS
/// Loads elements of 4 or 8 bytes whose offsets fit the lanes. Gives how many it has done.
static int64_t gather_vectors(const batch *b, const zm_gather *g) {
    if (g->size < 4 || llabs(g->table_row) > INT32_MAX / 2 / BATCH ||
        llabs(g->axis.stride) > INT32_MAX / 2 / g->axis.length)
        return 0;
    const int64_t count = b->count - b->count % LANES, size = g->size;
    const int32_t stride = (int32_t)g->axis.stride, row = (int32_t)g->table_row;
    const char *const table = b->table;
    char *to = b->to;
    vint rows = {0};
    for (int lane = 0; lane < LANES; lane++)
        rows[lane] = lane * row;
    for (int64_t i = 0; i < count; i += LANES, to += LANES * size, rows += LANES * row) {
        const vint at = (vint)v_load(&b->positions[i]) * stride + rows;
        if (size == 4) {
            v_store(to, v_gather_4(table, at));
        } else {
            v_store(to, v_gather_8(table, at, false));
            v_store(to + VECTOR_BYTES, v_gather_8(table, at, true));
        }
    }
    return count;
}
#endif

static void copy_batch(batch *b, const zm_gather *g) {
    if (g->columns > 1 && g->table_column == 1) {
        copy_rows(b, 0, g, g->columns * g->size);
        return;
    }
    int64_t done = 0;
#if V_LOOKS_UP
    done = g->to_row == 1 ? look_up(b, g) : 0;
#endif
#if V_GATHERS
    done = g->to_row == 1 && !done ? gather_vectors(b, g) : done;
#endif
    char *const to = b->to;
    const char *const table = b->table;
    for (int64_t column = 0; column < g->columns && done < b->count; column++) {
        b->to = to + column * g->size;
        b->table = table + column * g->table_column * g->size;
        copy_rows(b, done, g, g->size);
    }
    b->to = to;
}

/// For an axis whose positions do not fit 32-bit lanes.
static void gather_from_long_axis(char *to, const char *table, const char *indices,
                                  const zm_gather *g) {
    for (int64_t i = 0; i < g->rows; i++) {
        const int64_t position =
            zm_position_of(indices + i * g->index_row * g->index_size, &g->axis);
        const int64_t row = (position < 0 ? 0 : position) * g->axis.stride + i * g->table_row;
        for (int64_t column = 0; column < g->columns; column++)
            copy_element(to + (i * g->to_row + column) * g->size,
                         position < 0 ? (const char *)&g->fill
                                      : table + (row + column * g->table_column) * g->size,
                         g->size);
    }
}

void EXPORTED(gather)(char *to, const char *table, const char *indices, const zm_gather *g) {
    if (g->axis.length > INT32_MAX) {
        gather_from_long_axis(to, table, indices, g);
        return;
    }
    batch b;
    for (int64_t first = 0; first < g->rows; first += BATCH) {
        b.count = g->rows - first < BATCH ? g->rows - first : BATCH;
        b.to = to + first * g->to_row * g->size;
        b.table = table + first * g->table_row * g->size;
        const char *own = indices + first * g->index_row * g->index_size;
        const bool in_range = g->index_row == 1 && b.count % LANES == 0 ? locate(&b, own, &g->axis)
                                                                        : locate_copied(&b, own, g);
        uint32_t misses[BATCH / LANES];
        if (!in_range)
            set_misses_aside(misses, &b, (uint32_t)g->axis.length);
        copy_batch(&b, g);
        if (!in_range)
            fill_misses(&b, misses, g);
    }
}
