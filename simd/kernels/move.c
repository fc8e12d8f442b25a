// Strided copies, which bring operands into contiguous scratch and results out of it.
//
// The loops are plain C. Given constant strides the compiler turns them into this ISA's shuffles,
// so the common strides each get a call of their own.
#include "simd/kernels/transpose.h"

enum { FEW = 4 }; ///< columns that a record may have

ALWAYS_INLINE void copy_line(char *restrict to, int64_t to_step, const char *restrict from,
                             int64_t from_step, int64_t count, int64_t size) {
    for (int64_t i = 0; i < count; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, (size_t)size);
}

ALWAYS_INLINE void copy_lines(char *to, int64_t to_step, const char *from, int64_t from_step,
                              zm_move m) {
    for (int64_t row = 0; row < m.rows; row++)
        copy_line(to + row * m.to_row * m.size, to_step, from + row * m.from_row * m.size,
                  from_step, m.columns, m.size);
}

typedef struct strides {
    int64_t column, row;
} strides;

/// Many rows of `n` columns, which the loop takes at once.
ALWAYS_INLINE void copy_records(char *restrict to, strides to_step, const char *restrict from,
                                strides from_step, int64_t n, zm_move m) {
    for (int64_t row = 0; row < m.rows; row++)
#pragma GCC unroll 4
        for (int64_t column = 0; column < n; column++)
            memcpy(to + (row * to_step.row + column * to_step.column) * m.size,
                   from + (row * from_step.row + column * from_step.column) * m.size,
                   (size_t)m.size);
}

/// Interleaves, separates or repeats rows of `n` columns, if that is what `m` does.
ALWAYS_INLINE bool shuffle_records(char *to, const char *from, zm_move m, int64_t n) {
    const bool to_records = m.to_column == 1 && m.to_row == n;
    if (to_records && m.from_row == 1 && m.from_column == 0)
        copy_records(to, (strides){1, n}, from, (strides){0, 1}, n, m);
    else if (to_records && m.from_row == 1)
        copy_records(to, (strides){1, n}, from, (strides){m.from_column, 1}, n, m);
    else if (m.from_column == 1 && m.from_row == n && m.to_row == 1)
        copy_records(to, (strides){m.to_column, 1}, from, (strides){1, n}, n, m);
    else
        return false;
    return true;
}

ALWAYS_INLINE zm_move swapped(zm_move m) {
    return (zm_move){m.size,      m.rows,     m.columns,     m.to_row,
                     m.to_column, m.from_row, m.from_column, .outwards = m.outwards};
}

/// A vector full of one element.
ALWAYS_INLINE vuint spread(const char *element, int64_t size) {
    typedef uint64_t vwords __attribute__((vector_size(VECTOR_BYTES)));
    uint64_t bits = 0;
    memcpy(&bits, element, (size_t)size);
    return (vuint)((vwords){0} + bits * (UINT64_MAX / (UINT64_MAX >> (64 - 8 * size))));
}

/// Copies or fills each row in pieces of one size. The last overlaps the one before it.
ALWAYS_INLINE void copy_in_pieces(char *to, const char *from, zm_move m, int64_t piece) {
    const int64_t last = m.columns * m.size - piece;
    for (int64_t row = 0; row < m.rows; row++) {
        char *target = to + row * m.to_row * m.size;
        const char *source = from + row * m.from_row * m.size;
        const vuint filling = spread(source, m.size);
        for (int64_t at = 0; piece == VECTOR_BYTES && at + piece < last; at += piece)
            memcpy(target + at + piece,
                   m.from_column ? source + at + piece : (const char *)&filling, (size_t)piece);
        memcpy(target, m.from_column ? source : (const char *)&filling, (size_t)piece);
        memcpy(target + last, m.from_column ? source + last : (const char *)&filling,
               (size_t)piece);
    }
}

/// For contiguous or constant rows of two elements or more. Short ones cannot afford a memcpy each.
ALWAYS_INLINE void copy_rows(char *to, const char *from, zm_move m, int64_t from_column) {
    m.from_column = from_column;
    const int64_t bytes = m.columns * m.size;
    // Spelled out: GCC does not reliably unroll a loop over these, and a variable size is slow.
    if (bytes >= VECTOR_BYTES)
        copy_in_pieces(to, from, m, VECTOR_BYTES);
    else if (bytes >= VECTOR_BYTES / 2)
        copy_in_pieces(to, from, m, VECTOR_BYTES / 2);
    else if (bytes >= VECTOR_BYTES / 4)
        copy_in_pieces(to, from, m, VECTOR_BYTES / 4);
    else if (bytes >= 8)
        copy_in_pieces(to, from, m, 8);
    else if (bytes >= 4)
        copy_in_pieces(to, from, m, 4);
    else
        copy_in_pieces(to, from, m, 2);
}

/// Fills contiguous rows with copies of the first, twice as many each time.
static void repeat_row(char *to, int64_t row_bytes, int64_t rows) {
    for (int64_t done = 1; done < rows; done *= 2)
        memcpy(to + done * row_bytes, to,
               (size_t)((done < rows - done ? done : rows - done) * row_bytes));
}

ALWAYS_INLINE void move_lines(char *to, const char *from, zm_move m) {
    if (m.to_column == -1 && m.from_column == 1)
        copy_lines(to, -1, from, 1, m);
    else if (m.to_column != 1)
        copy_lines(to, m.to_column, from, m.from_column, m);
    else if (m.from_column == -1)
        copy_lines(to, 1, from, -1, m);
    else if (m.from_column == 2)
        copy_lines(to, 1, from, 2, m);
    else if (m.from_column == 3)
        copy_lines(to, 1, from, 3, m);
    else if (m.from_column == 4)
        copy_lines(to, 1, from, 4, m);
    else
        copy_lines(to, 1, from, m.from_column, m);
}

ALWAYS_INLINE void move_sized(char *to, const char *from, zm_move m, int64_t size) {
    m.size = size;
    if ((m.columns == 2 && shuffle_records(to, from, m, 2)) ||
        (m.columns == 3 && shuffle_records(to, from, m, 3)) ||
        (m.columns == 4 && shuffle_records(to, from, m, 4)) || transpose(to, from, m))
        return;
    if (m.columns > 1 && m.to_column == 1 && m.from_column == 1)
        copy_rows(to, from, m, 1);
    else if (m.columns > 1 && m.to_column == 1 && m.from_column == 0)
        copy_rows(to, from, m, 0);
    else
        move_lines(to, from, m.columns <= FEW && m.rows > m.columns ? swapped(m) : m);
}

static void move_by_size(char *to, const char *from, zm_move m) {
    switch (m.size) {
    case 1: move_sized(to, from, m, 1); break;
    case 2: move_sized(to, from, m, 2); break;
    case 4: move_sized(to, from, m, 4); break;
    default: move_sized(to, from, m, 8); break;
    }
}

/// Whether the rows had better be the columns: a few of them that interleave, or a transposition.
static bool is_sideways(zm_move m) {
    if (m.rows == 1 || (m.to_column == 1 && (m.from_column == 0 || m.from_column == 1)))
        return false;
    if (m.rows <= FEW)
        return m.columns > m.rows;
    return m.columns > FEW && m.to_column != 1 && m.to_row == 1;
}

/// Contiguous rows of whole vectors, the usual kind, are spared all the tests for other kinds.
static void copy_vector_rows(char *to, const char *from, const zm_move *m) {
    const int64_t bytes = m->columns * m->size;
    const int64_t to_row = m->to_row * m->size, from_row = m->from_row * m->size;
    const bool streams =
        m->streams && ((uintptr_t)to | (uint64_t)(to_row | bytes)) % CACHE_LINE == 0;
    const zm_fetch fetch = m->fetch;
    for (int64_t row = 0, rows = m->rows; row < rows; row++) {
        for (int64_t at = 0; at < bytes; at += VECTOR_BYTES) {
            const vuint v = v_load(from + row * from_row + at);
            if (fetch.ahead && at % CACHE_LINE == 0)
                prefetch(from + row * from_row + at, fetch.ahead, fetch.to_l1);
            if (streams)
                v_stream(to + row * to_row + at, &v, VECTOR_BYTES, VECTOR_BYTES);
            else
                v_store(to + row * to_row + at, v);
        }
    }
}

void EXPORTED(move)(char *to, const char *from, const zm_move *move) {
    zm_move m = *move;
    if (m.to_column == 1 && m.from_column == 1 && m.columns * m.size % VECTOR_BYTES == 0) {
        copy_vector_rows(to, from, move);
    } else if (m.from_row == 0 && m.to_column == 1 && m.to_row == m.columns) {
        m.rows = 1;
        move_by_size(to, from, m);
        repeat_row(to, m.columns * m.size, move->rows);
    } else {
        move_by_size(to, from, is_sideways(m) ? swapped(m) : m);
    }
}
