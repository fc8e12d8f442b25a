// No index reaches outside its table. Each tensor here touches an unmapped page at one end, so a
// stray access is a crash, and the results are compared with plain C bit for bit.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/element.h"
#include "notation.h"
#include "plan/tuning.h"
#include "trial/samples.h"

enum { GUARD_BYTES = 1 << 16, ARENA_BYTES = 1 << 20, N_INDICES = 293 };
enum { TABLE, INDICES, OUTPUT, N_ARENAS };

static char *arenas[N_ARENAS];

static char *map_between_guards(size_t bytes) {
    char *all = mmap(NULL, bytes + 2 * (size_t)GUARD_BYTES, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    cr_assert_neq(all, MAP_FAILED);
    cr_assert_eq(mprotect(all + GUARD_BYTES, bytes, PROT_READ | PROT_WRITE), 0);
    return all + GUARD_BYTES;
}

static void map_arenas(void) {
    dice d = {1};
    for (int k = 0; k < N_ARENAS; k++)
        arenas[k] = map_between_guards(ARENA_BYTES);
    for (int at = 0; at < ARENA_BYTES; at++)
        arenas[TABLE][at] = (char)(1 + roll(&d, 63));
}

TestSuite(gather_bounds, .init = map_arenas);

static zm_tensor place(int arena, bool at_end, zm_dtype dtype, int64_t rows, int64_t columns) {
    zm_tensor out = {0};
    const int64_t bytes = rows * (columns ? columns : 1) * bytes_of(dtype);
    cr_assert_leq(bytes, ARENA_BYTES);
    assert_ok(zm_tensor_wrap(&out, arenas[arena] + (at_end ? ARENA_BYTES - bytes : 0), dtype,
                             columns ? 2 : 1, (int64_t[]){rows, columns}, NULL));
    return out;
}

/// Those around the ends of the axis and of each dtype, and the same with a high bit set.
static void fill_with_extremes(const zm_tensor *indices, int64_t length) {
    const wide one = 1;
    const wide centres[] = {
        0,           length,       -length,   one << 7,  one << 8,  one << 15, one << 16,
        one << 31,   -(one << 31), one << 32, one << 61, one << 62, one << 63, (one << 32) - length,
        -(one << 32)};
    for (int i = 0; i < indices->shape[0]; i++) {
        const wide index = i % 4 == 3 ? i % length : centres[i / 4 % COUNT_OF(centres)] + i % 4 - 1;
        store_cell((char *)indices->data + i * bytes_of(indices->dtype),
                   integer_cell(wrap_integer(index, indices->dtype)), indices->dtype);
    }
}

static int64_t position_for(wide index, int64_t length, zm_take_mode mode) {
    if (mode == ZM_TAKE_CLIP)
        return index < 0 ? 0 : (int64_t)(index < length ? index : length - 1);
    if (mode == ZM_TAKE_FILL && (index < -length || index >= length))
        return -1;
    return (int64_t)((index % length + length) % length);
}

/// The bytes of the rows that the indices pick. The caller frees them.
static char *expect(const zm_tensor *table, const zm_tensor *indices, zm_take_mode mode) {
    const int64_t size = bytes_of(table->dtype), row = size * table->shape[1];
    char *wanted = malloc((size_t)(indices->shape[0] * row));
    for (int64_t i = 0; i < indices->shape[0]; i++) {
        const cell index =
            load_cell((char *)indices->data + i * bytes_of(indices->dtype), indices->dtype);
        const int64_t position = position_for(index.integer, table->shape[0], mode);
        if (position >= 0)
            memcpy(wanted + i * row, (char *)table->data + position * row, (size_t)row);
        for (int64_t at = 0; position < 0 && at < row; at += size)
            zm_element_store(wanted + i * row + at, table->dtype,
                             zm_scalar_float(is_real(table->dtype) ? NAN : 0));
    }
    return wanted;
}

static void check(const char *text, zm_take_mode mode, const zm_tensor *in, zm_tensor out) {
    const size_t bytes = zm_tensor_span_bytes(&out);
    char *before = memcpy(malloc(bytes), out.data, bytes), *wanted = expect(&in[0], &in[1], mode);
    for (zm_options options = {0}; next_options(&options);) {
        assert_ok(run_text(text, in, 2, &out, 1, &options));
        if (memcmp(out.data, wanted, bytes) != 0)
            cr_assert_fail("%s of %s[%" PRId64 ",%" PRId64 "] by %s on %s", text,
                           zm_dtype_name(in[0].dtype), in[0].shape[0], in[0].shape[1],
                           zm_dtype_name(in[1].dtype), zm_isa_name(options.isa));
        memcpy(out.data, before, bytes);
    }
    free(before);
    free(wanted);
}

static const zm_dtype index_dtypes[] = {ZM_I8,  ZM_U8,  ZM_I16, ZM_U16,
                                        ZM_I32, ZM_U32, ZM_I64, ZM_U64};

static void check_every_way(const zm_tensor *in, zm_tensor out) {
    check("a[b]", ZM_TAKE_FILL, in, out);
    check("take(a, b, 0, mode='clip')", ZM_TAKE_CLIP, in, out);
    check("take(a, b, 0, mode='wrap')", ZM_TAKE_WRAP, in, out);
    check("a[b[:, None], -arange(a.shape[1], 0, -1, dtype=i32)]", ZM_TAKE_FILL, in, out);
}

Test(gather_bounds, the_extremes_of_every_index_dtype_stay_inside_every_kind_of_table) {
    // For shuffles in few and in all their registers, for single elements, and for rows of each
    // size.
    static const int64_t shapes[][2] = {{1, 1},   {7, 1}, {16, 1},  {31, 1}, {64, 1}, {256, 1},
                                        {301, 1}, {5, 3}, {130, 7}, {3, 40}, {2, 384}};
    dice d = {2};
    for (int s = 0; s < COUNT_OF(shapes); s++) {
        for (int k = 0; k < COUNT_OF(index_dtypes); k++) {
            for (int bits = 8; bits <= 64; bits *= 2) {
                zm_dtype dtype = ZM_DTYPE_INVALID;
                do
                    dtype = roll_dtype(&d);
                while (bytes_of(dtype) * 8 != bits);
                const bool at_end = !one_in(&d, 3);
                const zm_tensor in[] = {place(TABLE, at_end, dtype, shapes[s][0], shapes[s][1]),
                                        place(INDICES, at_end, index_dtypes[k], N_INDICES, 0)};
                fill_with_extremes(&in[1], shapes[s][0]);
                check_every_way(in, place(OUTPUT, at_end, dtype, N_INDICES, shapes[s][1]));
            }
        }
    }
}

Test(gather_bounds, an_output_may_lie_on_the_table_or_on_the_indices) {
    static const int64_t shapes[][2] = {{N_INDICES, 1}, {40000, 1}, {N_INDICES, 3}, {100, 640}};
    for (int s = 0; s < COUNT_OF(shapes); s++) {
        for (int k = 0; k < COUNT_OF(index_dtypes); k++) {
            const zm_dtype dtype = index_dtypes[k];
            const int64_t rows = shapes[s][0], columns = shapes[s][1];
            const zm_tensor in[] = {place(TABLE, k % 2, dtype, rows, columns),
                                    place(INDICES, k % 2, dtype, rows, 0)};
            fill_with_extremes(&in[1], rows);
            check_every_way(in, in[0]);
            check_every_way(in, place(INDICES, k % 2, dtype, rows, columns));
        }
    }
}

Test(gather_bounds, the_rows_of_a_large_table_are_prefetched_harmlessly) {
    const int64_t bytes = 2 * (int64_t)ZM_LARGE_TABLE_BYTES;
    char *memory = map_between_guards((size_t)bytes);
    for (int64_t at = 0; at < bytes; at += ARENA_BYTES)
        memcpy(memory + at, arenas[TABLE], ARENA_BYTES);
    zm_cache_bytes = 0;
    for (int64_t columns = 8; columns <= 512; columns *= 4) {
        zm_tensor in[] = {{0}, place(INDICES, true, ZM_I64, N_INDICES, 0)};
        assert_ok(
            zm_tensor_wrap(in, memory, ZM_F32, 2, (int64_t[]){bytes / 4 / columns, columns}, NULL));
        fill_with_extremes(&in[1], in[0].shape[0]);
        check_every_way(in, place(OUTPUT, true, ZM_F32, N_INDICES, columns));
    }
}

// Only the pages that are touched take memory.
Test(gather_bounds, an_axis_may_be_longer_than_32_bits_can_count) {
    const int64_t bytes = ((int64_t)1 << 32) + GUARD_BYTES;
    char *memory = map_between_guards((size_t)bytes);
    const int64_t marked[] = {0, bytes / 2 - GUARD_BYTES, bytes - 2 * (int64_t)GUARD_BYTES};
    for (int k = 0; k < COUNT_OF(marked); k++)
        memcpy(memory + marked[k], arenas[TABLE] + k, 2 * (size_t)GUARD_BYTES);
    for (int64_t columns = 1; columns <= 4; columns *= 2) {
        for (int k = 0; k < COUNT_OF(index_dtypes); k++) {
            zm_tensor in[] = {{0}, place(INDICES, true, index_dtypes[k], N_INDICES, 0)};
            assert_ok(
                zm_tensor_wrap(in, memory, ZM_U8, 2, (int64_t[]){bytes / columns, columns}, NULL));
            fill_with_extremes(&in[1], in[0].shape[0]);
            check_every_way(in, place(OUTPUT, true, ZM_U8, N_INDICES, columns));
        }
    }
}
