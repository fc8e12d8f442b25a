// The extremes of bools and of 8- and 16-bit integers, taken from memory without widening them.
//
// Each of these reducers looks for the largest unsigned key. Flipping bits of a value gives its
// key: the sign bit if it is signed, and all bits if the smallest is wanted.
#include "simd/kernels/stage.h"

enum {
    PIECE = 16,        ///< bytes that v_load_pieces repeats
    CHUNK = 1024,      ///< bytes of a row between two looks at its largest key
    STRIP = 2048,      ///< bytes of each row whose columns are reduced together
    ROWS_TOGETHER = 8, ///< that go into a vector of keys before it is stored again
};

/// Inlining turns `size` and `is_truth` into constants.
typedef struct keys {
    int64_t size;
    bool is_truth; ///< any value but 0 counts as 1, and the result is a mask
    uint32_t sign, flip, top;
} keys;

ALWAYS_INLINE vuint spread(keys k, uint32_t x) {
    return v_splat_uint(x * (k.size == 1 ? 0x01010101 : 0x00010001));
}

ALWAYS_INLINE vuint same(keys k, vuint a, vuint b) {
    return k.size == 1 ? (vuint)((vu8)a == (vu8)b) : (vuint)((vu16)a == (vu16)b);
}

ALWAYS_INLINE vuint larger(keys k, vuint a, vuint b) { return v_max_narrow(a, b, (size_t)k.size); }

ALWAYS_INLINE vuint keys_of(keys k, vuint values) {
    if (k.is_truth)
        values = v_min_narrow(values, spread(k, 1), (size_t)k.size);
    return values ^ spread(k, k.flip);
}

ALWAYS_INLINE uint32_t element_at(keys k, const void *elements, int64_t i) {
    return k.size == 1 ? ((const uint8_t *)elements)[i] : ((const uint16_t *)elements)[i];
}

/// A vector of the keys of `piece` bytes, repeated.
ALWAYS_INLINE vuint load_keys(keys k, const char *from, int64_t piece) {
    if (piece == VECTOR_BYTES)
        return keys_of(k, v_load(from));
    return keys_of(k, piece == PIECE ? v_load_pieces(from, 0) : spread(k, element_at(k, from, 0)));
}

ALWAYS_INLINE uint32_t lane_of(keys k, uint32_t key) {
    const uint32_t value = key ^ k.flip;
    return k.is_truth ? -value : (value ^ k.sign) - k.sign;
}

ALWAYS_INLINE uint32_t largest_of(keys k, vuint v) {
#pragma GCC unroll 4
    for (int bytes = VECTOR_BYTES / 2; bytes >= LANE_BYTES; bytes /= 2)
        v = larger(k, v, v_exchange(v, bytes));
    v = larger(k, v, v >> 16);
    return k.size == 1 ? (uint8_t)larger(k, v, v >> 8)[0] : (uint16_t)v[0];
}

/// The last piece ends at `end`, and so it may start before `at`.
ALWAYS_INLINE vuint scan(keys k, const char *row, int64_t at, int64_t end, int64_t piece,
                         zm_fetch fetch) {
    vuint best = load_keys(k, row + end - piece, piece);
    for (; piece == VECTOR_BYTES && at + 4 * piece <= end; at += 4 * piece) {
        vuint v[4];
#pragma GCC unroll 4
        for (int64_t i = 0; i < 4; i++) {
            if (fetch.ahead && i * piece % CACHE_LINE == 0)
                prefetch(row + at, fetch.ahead + i * piece, fetch.to_l1);
            v[i] = load_keys(k, row + at + i * piece, piece);
        }
        best = larger(k, best, larger(k, larger(k, v[0], v[1]), larger(k, v[2], v[3])));
    }
    for (; at + piece < end; at += piece)
        best = larger(k, best, load_keys(k, row + at, piece));
    return best;
}

/// The first column from the byte `at` on that has `key`, which none before it has.
ALWAYS_INLINE int64_t find(keys k, const char *row, int64_t at, int64_t bytes, int64_t piece,
                           uint32_t key) {
    for (;; at += piece) {
        at = at + piece < bytes ? at : bytes - piece;
        const vuint found = same(k, load_keys(k, row + at, piece), spread(k, key));
        const uint64_t lanes = v_bits(found != 0);
        if (lanes) {
            const int64_t lane = __builtin_ctzll(lanes);
            return (at + lane * LANE_BYTES + __builtin_ctz(found[lane]) / 8) / k.size;
        }
    }
}

ALWAYS_INLINE void reduce_rows_by(keys k, int64_t piece, zm_partials to, zm_partials from,
                                  int64_t rows, int64_t bytes) {
    for (int64_t i = 0; i < rows; i++) {
        const char *row = from.values + i * from.row_bytes;
        uint32_t best = 0;
        int64_t best_chunk = 0;
        for (int64_t at = 0; at < bytes && best != k.top; at += CHUNK) {
            const vuint v =
                scan(k, row, at, at + CHUNK < bytes ? at + CHUNK : bytes, piece, from.fetch);
            if (at == 0 || v_any(larger(k, v, spread(k, best)) != spread(k, best))) {
                best = largest_of(k, v);
                best_chunk = at;
            }
        }
        memcpy(to.values + i * LANE_BYTES, &(uint32_t){lane_of(k, best)}, LANE_BYTES);
        if (to.indices)
            to.indices[i] = zm_index_at(&from, find(k, row, best_chunk, bytes, piece, best));
    }
}

ALWAYS_INLINE void reduce_rows(keys k, zm_partials to, zm_partials from, int64_t rows,
                               int64_t bytes) {
    if (bytes >= VECTOR_BYTES)
        reduce_rows_by(k, VECTOR_BYTES, to, from, rows, bytes);
    else if (bytes >= PIECE)
        reduce_rows_by(k, PIECE, to, from, rows, bytes);
    else
        reduce_rows_by(k, k.size, to, from, rows, bytes);
}

/// For each column of a strip, the largest key so far and the first row that has it.
typedef struct strip {
    _Alignas(VECTOR_BYTES) uint16_t best[STRIP / 2], row[STRIP / 2];
} strip;

/// Takes the rows from `first` to `end` into one piece of a strip.
ALWAYS_INLINE void scan_down(keys k, bool locates, strip *s, int64_t at, int64_t piece,
                             const zm_partials *from, int64_t first, int64_t end) {
    char *bests = (char *)s->best + at, *rows = (char *)s->row + at;
    vuint best = {0}, best_row = {0};
    if (first > 0) {
        memcpy(&best, bests, (size_t)piece);
        memcpy(&best_row, rows, locates ? (size_t)piece : 0);
    }
    vuint row = spread(k, (uint32_t)first);
    for (int64_t i = first; i < end; i++, row += spread(k, 1)) {
        const char *values = from->values + i * from->row_bytes + at;
        if (from->fetch.ahead)
            prefetch(values, ROWS_TOGETHER * from->row_bytes, false);
        const vuint next = larger(k, best, load_keys(k, values, piece));
        best_row = v_select_uint((vint)same(k, next, best), best_row, row);
        best = next;
    }
    memcpy(bests, &best, (size_t)piece);
    memcpy(rows, &best_row, locates ? (size_t)piece : 0);
}

ALWAYS_INLINE void reduce_strip(keys k, bool locates, zm_partials to, zm_partials from,
                                int64_t rows, int64_t bytes) {
    if (rows < 1)
        __builtin_unreachable(); // an empty reduction never comes to a kernel
    strip s;
    for (int64_t first = 0; first < rows; first += ROWS_TOGETHER) {
        const int64_t end = first + ROWS_TOGETHER < rows ? first + ROWS_TOGETHER : rows;
        int64_t at = 0;
        for (; at + VECTOR_BYTES <= bytes; at += VECTOR_BYTES)
            scan_down(k, locates, &s, at, VECTOR_BYTES, &from, first, end);
        for (; at + PIECE <= bytes; at += PIECE)
            scan_down(k, locates, &s, at, PIECE, &from, first, end);
        for (; at < bytes; at += k.size)
            scan_down(k, locates, &s, at, k.size, &from, first, end);
    }
    for (int64_t i = 0; i < bytes / k.size; i++)
        memcpy(to.values + i * LANE_BYTES, &(uint32_t){lane_of(k, element_at(k, s.best, i))},
               LANE_BYTES);
    for (int64_t i = 0; locates && i < bytes / k.size; i++)
        to.indices[i] = from.base + element_at(k, s.row, i) * from.step;
}

ALWAYS_INLINE void reduce_columns(keys k, zm_partials to, zm_partials from, int64_t rows,
                                  int64_t bytes) {
    for (; bytes > 0; bytes -= STRIP) {
        if (to.indices)
            reduce_strip(k, true, to, from, rows, bytes < STRIP ? bytes : STRIP);
        else
            reduce_strip(k, false, to, from, rows, bytes < STRIP ? bytes : STRIP);
        if (bytes <= STRIP)
            return;
        from.values += STRIP;
        to.values += STRIP / k.size * LANE_BYTES;
        to.indices = to.indices ? to.indices + STRIP / k.size : NULL;
    }
}

ALWAYS_INLINE void reduce_as(int64_t size, bool is_truth, zm_narrow_extreme extreme,
                             const zm_partials *to, const zm_partials *from, zm_lines lines) {
    const uint32_t top = is_truth ? 1 : size == 1 ? UINT8_MAX : UINT16_MAX;
    const uint32_t sign = extreme.is_signed && !is_truth ? top / 2 + 1 : 0;
    const keys k = {size, is_truth, sign, sign ^ (extreme.is_least ? top : 0), top};
    if (lines.by_columns)
        reduce_columns(k, *to, *from, lines.count, lines.length * size);
    else
        reduce_rows(k, *to, *from, lines.count, lines.length * size);
}

void EXPORTED(reduce_narrow)(zm_narrow_extreme extreme, const zm_partials *to,
                             const zm_partials *from, zm_lines lines) {
    if (extreme.size == 1 && extreme.is_truth)
        reduce_as(1, true, extreme, to, from, lines);
    else if (extreme.size == 1)
        reduce_as(1, false, extreme, to, from, lines);
    else if (extreme.is_truth)
        reduce_as(2, true, extreme, to, from, lines);
    else
        reduce_as(2, false, extreme, to, from, lines);
}
