// Strided copies, which bring operands into contiguous scratch and results out of it.
//
// The loops are plain C. Given constant strides the compiler turns them into this ISA's shuffles,
// so the common strides each get a call of their own.
#include "simd/kernels/stage.h"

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

/// Many rows of a few columns, which the loop takes at once.
ALWAYS_INLINE void copy_records(char *restrict to, const char *restrict from, zm_move m) {
    for (int64_t row = 0; row < m.rows; row++)
#pragma GCC unroll 4
        for (int64_t column = 0; column < m.columns; column++)
            memcpy(to + (row * m.to_row + column * m.to_column) * m.size,
                   from + (row * m.from_row + column * m.from_column) * m.size, (size_t)m.size);
}

/// Interleaves, separates, repeats or reverses rows of `n` columns, if that is what `m` does.
ALWAYS_INLINE bool shuffle_records(char *to, const char *from, zm_move m, int64_t n) {
    const bool to_records = m.to_column == 1 && m.to_row == n;
    if (to_records && m.from_row == 1 && m.from_column == 0)
        copy_records(to, from, (zm_move){m.size, n, m.rows, 1, n, 0, 1});
    else if (to_records && m.from_row == 1)
        copy_records(to, from, (zm_move){m.size, n, m.rows, 1, n, m.from_column, 1});
    else if (m.from_column == 1 && m.from_row == n && m.to_row == 1)
        copy_records(to, from, (zm_move){m.size, n, m.rows, m.to_column, 1, 1, n});
    else if (to_records && m.from_column == 1)
        copy_records(to, from, (zm_move){m.size, n, m.rows, 1, n, 1, m.from_row});
    else
        return false;
    return true;
}

static zm_move swapped(zm_move m) {
    return (zm_move){m.size, m.rows, m.columns, m.to_row, m.to_column, m.from_row, m.from_column};
}

enum { PIECE = 16, PIECES = VECTOR_BYTES / PIECE };

/// Transposes a vector's worth of rows by 16 bytes' worth of columns. Whole vectors are read, since
/// columns a power of two apart would evict each other before a second visit.
ALWAYS_INLINE void transpose_patch(char *to, int64_t to_row, const char *from, int64_t from_column,
                                   int64_t size) {
    const int64_t side = PIECE / size;
    vuint v[PIECE];
#pragma GCC unroll 16
    for (int64_t k = 0; k < side; k++)
        v[k] = v_load(from + k * from_column * size);
#pragma GCC unroll 4
    for (int64_t round = 1; round < side; round *= 2) {
        vuint zipped[PIECE];
#pragma GCC unroll 8
        for (int64_t k = 0; k < side / 2; k++) {
            zipped[2 * k] = v_zip_low(v[k], v[k + side / 2], (size_t)size);
            zipped[2 * k + 1] = v_zip_high(v[k], v[k + side / 2], (size_t)size);
        }
#pragma GCC unroll 16
        for (int64_t k = 0; k < side; k++)
            v[k] = zipped[k];
    }
#pragma GCC unroll 16
    for (int64_t k = 0; k < side; k++) {
        const vuint rows = v[k];
#pragma GCC unroll 4
        for (int64_t piece = 0; piece < PIECES; piece++)
            memcpy(to + (piece * side + k) * to_row * size, (const char *)&rows + piece * PIECE,
                   PIECE);
    }
}

/// Patches at the edges overlap their neighbours rather than reach outside.
ALWAYS_INLINE bool transpose(char *to, const char *from, zm_move m) {
    const int64_t wide = PIECE / m.size;
    const int64_t high = VECTOR_BYTES / m.size;
    if (m.to_column != 1 || m.from_row != 1 || m.from_column == 0 || m.columns < wide ||
        m.rows < high)
        return false;
    for (int64_t c = 0; c < m.columns; c += wide) {
        const int64_t column = c + wide <= m.columns ? c : m.columns - wide;
        for (int64_t r = 0; r < m.rows; r += high) {
            const int64_t row = r + high <= m.rows ? r : m.rows - high;
            transpose_patch(to + (row * m.to_row + column) * m.size, m.to_row,
                            from + (column * m.from_column + row) * m.size, m.from_column, m.size);
        }
    }
    return true;
}

ALWAYS_INLINE void move_sized(char *to, const char *from, zm_move m, int64_t size) {
    enum { FEW = 4 };
    if (m.rows > 1 && (m.rows <= FEW ? m.columns > m.rows && m.to_column + m.from_column != 2
                                     : m.columns > FEW && m.to_column != 1 && m.to_row == 1))
        m = swapped(m);
    m.size = size;
    if ((m.columns == 2 && shuffle_records(to, from, m, 2)) ||
        (m.columns == 3 && shuffle_records(to, from, m, 3)) ||
        (m.columns == 4 && shuffle_records(to, from, m, 4)) || transpose(to, from, m))
        return;
    if (m.columns <= FEW && m.rows > m.columns) {
        m = swapped(m);
        m.size = size;
    }
    if (m.to_column == 1 && m.from_column == 1)
        copy_lines(to, 1, from, 1, m);
    else if (m.to_column == 1 && m.from_column == 0)
        copy_lines(to, 1, from, 0, m);
    else if (m.to_column == 1 && m.from_column == -1)
        copy_lines(to, 1, from, -1, m);
    else if (m.to_column == 1 && m.from_column == 2)
        copy_lines(to, 1, from, 2, m);
    else if (m.to_column == 1 && m.from_column == 3)
        copy_lines(to, 1, from, 3, m);
    else if (m.to_column == 1 && m.from_column == 4)
        copy_lines(to, 1, from, 4, m);
    else if (m.to_column == -1 && m.from_column == 1)
        copy_lines(to, -1, from, 1, m);
    else
        copy_lines(to, m.to_column, from, m.from_column, m);
}

void EXPORTED(move)(char *to, const char *from, const zm_move *move) {
    switch (move->size) {
    case 1: move_sized(to, from, *move, 1); break;
    case 2: move_sized(to, from, *move, 2); break;
    case 4: move_sized(to, from, *move, 4); break;
    default: move_sized(to, from, *move, 8); break;
    }
}
