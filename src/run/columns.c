#include "run/columns.h"

#include <string.h>

#include "plan/tuning.h"

#define INLINE __attribute__((always_inline)) static inline

enum {
    STRIP = 4,       ///< rows taken at a time, whose lines fit one set of the L1 cache
    ROWS_AHEAD = 32, ///< the CPU's own prefetcher does not follow such long steps
};

/// They all have the same strides, and those that are read come first.
typedef struct columns {
    int count, n_reads;
    int64_t step; ///< in bytes, from row to row
    const char *tensor[ZM_MOST_COLUMNS];
    char *scratch[ZM_MOST_COLUMNS];
} columns;

/// The rows may be outside any tensor, where a prefetch is harmless but a pointer may not go.
INLINE void prefetch_strip(const char *column, int64_t from, int64_t step, int64_t rows) {
    uintptr_t at = (uintptr_t)column + (uintptr_t)from;
#pragma GCC unroll 4
    for (int64_t row = 0; row < rows; row++, at += (uintptr_t)step)
        __builtin_prefetch((const char *)at, 0, 2); // NOLINT(*-int-to-ptr)
}

/// Copies from byte `from` of each column that is read to byte `to` of its scratch.
INLINE void pack_strip(const columns *c, int64_t to, int64_t from, int64_t rows, int64_t size) {
    const int64_t step = c->step;
    const int n_reads = c->n_reads;
    prefetch_strip(c->tensor[0] + from, ROWS_AHEAD * step, step, rows);
    for (int k = n_reads; k < c->count; k++)
        prefetch_strip(c->tensor[k], from, step, rows);
    for (int k = 0; k < n_reads; k++) {
        char strip[STRIP * sizeof(uint64_t)];
#pragma GCC unroll 4
        for (int64_t row = 0; row < rows; row++)
            memcpy(strip + row * size, c->tensor[k] + from + row * step, (size_t)size);
        memcpy(c->scratch[k] + to, strip, (size_t)(rows * size));
    }
}

INLINE void pack_rows(const columns *c, int64_t to, int64_t from, int64_t rows, int64_t size) {
    int64_t row = 0;
    for (; row + STRIP <= rows; row += STRIP)
        pack_strip(c, to + row * size, from + row * c->step, STRIP, size);
    for (; row < rows; row++)
        pack_strip(c, to + row * size, from + row * c->step, 1, size);
}

void zm_pack_columns(const zm_walk *walk) {
    const zm_pass *pass = &walk->plan->pass;
    const zm_tiling *tiling = &walk->plan->tiling;
    const int64_t size = pass->operands[tiling->first_column].size;
    const int64_t *strides = tiling->traversals[tiling->first_column].strides;
    columns c = {.step = strides[0] * size};
    for (int k = tiling->first_column; k < pass->n_ports; k++) {
        const zm_cursor *cursor = &walk->worker->cursors[k];
        if (tiling->traversals[k].is_column) {
            c.tensor[c.count] = cursor->origin + cursor->offset * size;
            c.scratch[c.count++] = cursor->line;
            c.n_reads += k < pass->n_reads;
        }
    }
    const int64_t rows = walk->extents[0];
    for (int64_t i = 0; i < (tiling->n_tile_dims > 1 ? walk->extents[1] : 1); i++) {
        const int64_t to = i * tiling->packed[1] * size, from = i * strides[1] * size;
        switch (size) {
        case 1: pack_rows(&c, to, from, rows, 1); break;
        case 2: pack_rows(&c, to, from, rows, 2); break;
        case 4: pack_rows(&c, to, from, rows, 4); break;
        default: pack_rows(&c, to, from, rows, 8); break;
        }
    }
}
