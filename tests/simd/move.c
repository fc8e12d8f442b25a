// The strided copies of each back end, against one element at a time.
#include <stdlib.h>
#include <string.h>

#include "simd/abi.h"
#include "support/support.h"

#include "../tensor/helpers.h"

static int64_t some_extent(void) {
    return some_integer(0, 1) ? some_integer(1, 5) : some_integer(1, 80);
}

/// Strides of a row-major or column-major layout, perhaps padded, stepped or reversed.
static void some_strides(int64_t *column, int64_t *row, const zm_move *move) {
    static const int64_t steps[] = {1, 1, 1, 1, 1, 1, -1, 2, 3, 4, 5};
    const bool by_rows = some_integer(0, 1);
    const int64_t step = steps[some_integer(0, COUNT_OF(steps) - 1)];
    const int64_t run =
        llabs(step) * (by_rows ? move->columns : move->rows) + some_integer(0, 3) / 3;
    *column = by_rows ? step : run;
    *row = by_rows ? run : step;
}

/// Exactly the bytes that a layout spans, so that a sanitizer sees any access beyond them.
typedef struct region {
    char *memory, *origin;
    size_t size;
} region;

static region new_region(const zm_move *move, int64_t column, int64_t row) {
    const int64_t across = column * (move->columns - 1), down = row * (move->rows - 1);
    region r = {.size = (size_t)((llabs(across) + llabs(down) + 1) * move->size)};
    r.memory = calloc(r.size, 1);
    r.origin = r.memory - ((across < 0 ? across : 0) + (down < 0 ? down : 0)) * move->size;
    return r;
}

static bool copies_right(const zm_backend *backend, const zm_move *m) {
    const region from = new_region(m, m->from_column, m->from_row);
    const region got = new_region(m, m->to_column, m->to_row);
    const region wanted = new_region(m, m->to_column, m->to_row);
    for (size_t byte = 0; byte < from.size; byte++)
        from.memory[byte] = (char)(byte * 2654435761U >> 13 | 1);
    for (int64_t r = 0; r < m->rows; r++)
        for (int64_t c = 0; c < m->columns; c++)
            memcpy(wanted.origin + (r * m->to_row + c * m->to_column) * m->size,
                   from.origin + (r * m->from_row + c * m->from_column) * m->size, (size_t)m->size);
    backend->move(got.origin, from.origin, m);
    const bool right = memcmp(got.memory, wanted.memory, got.size) == 0;
    free(from.memory);
    free(got.memory);
    free(wanted.memory);
    return right;
}

Test(move, copies_any_layout_and_nothing_else) {
    for (int round = 0; round < 20000; round++) {
        zm_move m = {.size = (int64_t)1 << some_integer(0, 3), .outwards = round % 2};
        m.columns = some_extent();
        m.rows = some_extent();
        some_strides(&m.to_column, &m.to_row, &m);
        some_strides(&m.from_column, &m.from_row, &m);
        m.from_column *= some_integer(0, 7) > 0;
        m.from_row *= some_integer(0, 7) > 0;
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            if (zm_isa_available(isa) && !copies_right(zm_backend_of(isa), &m))
                cr_assert_fail("round %d on %s", round, zm_isa_name(isa));
    }
}
