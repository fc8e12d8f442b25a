// The heads and tails of lines, at each alignment, in the cache and beyond it.
#include <string.h>

#include "plan/tuning.h"
#include "support/support.h"

#include "explained.h"

enum { ROWS = 5, PITCH = 2400, BYTES = 8 * ROWS * PITCH, UNTOUCHED = 0xA5 };

static _Alignas(64) unsigned char source[BYTES], target[BYTES], wanted[BYTES];

/// Adds 1 to rows of integers, of which only the lowest byte is not 0.
static void check_rows(zm_dtype dtype, int64_t length, size_t offset, bool in_place, zm_isa isa) {
    const size_t size = zm_dtype_size(dtype), pitch = (size_t)length + offset % 3;
    unsigned char *from = in_place ? target + offset * size : source;
    memset(target, UNTOUCHED, BYTES);
    memset(wanted, UNTOUCHED, BYTES);
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t i = row * pitch; i < row * pitch + (size_t)length; i++) {
            memcpy(from + i * size, &(uint64_t){i % 251}, size);
            memcpy(wanted + (offset + i) * size, &(uint64_t){i % 251 + 1}, size);
        }
    }
    const int64_t shape[] = {ROWS, length}, strides[] = {(int64_t)pitch, 1};
    zm_tensor input, output;
    assert_ok(zm_tensor_wrap(&input, from, dtype, 2, shape, strides));
    assert_ok(zm_tensor_wrap(&output, target + offset * size, dtype, 2, shape, strides));
    const bool streams = run_explained(&output, "a + 1", "is streamed", &input, 1, isa);
    const bool has_ragged_rows = pitch != (size_t)length && pitch * size % 4;
    if (length >= ZM_LONG_LINE)
        cr_assert_eq(streams, zm_cache_bytes == 0 && !has_ragged_rows);
    if (memcmp(target, wanted, BYTES) != 0)
        cr_assert_fail("%s[%d] at %zu on %s", zm_dtype_name(dtype), (int)length, offset,
                       zm_isa_name(isa));
}

static void check_alignments(void) {
    static const zm_dtype dtypes[] = {ZM_U8, ZM_U16, ZM_U32, ZM_U64};
    static const int64_t lengths[] = {64, 192, 300, 513, 1022, 2100};
    for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
        for (int d = 0; d < COUNT_OF(dtypes) && zm_isa_available(isa); d++)
            for (int k = 0; k < COUNT_OF(lengths); k++)
                for (size_t offset = 0; offset < 64 / zm_dtype_size(dtypes[d]); offset++)
                    check_rows(dtypes[d], lengths[k], offset, offset % 5 == 4, isa);
}

Test(line_edges, write_each_element_and_nothing_else) { check_alignments(); }

Test(line_edges, do_so_when_streamed) {
    zm_cache_bytes = 0;
    check_alignments();
}

Test(line_edges, short_rows_are_packed_only_where_that_is_cheaper) {
    zm_tensor input;
    assert_ok(zm_tensor_wrap(&input, source, ZM_F32, 2, (int64_t[]){20, 400}, NULL));
    static const struct {
        const char *text;
        bool is_packed;
    } cases[] = {{"a[:, :64] + a[:, 64:128] + a[:, 1:65] + a[:, 2:66]", false},
                 {"a[:, :64] + a[:, 64:128]", true},
                 {"a[:, :-2] + a[:, 2:]", false},
                 {"a[:, :20] + a[:, 20:40]", true}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        zm_tensor output = {0};
        cr_assert_eq(run_explained(&output, cases[k].text, "is packed", &input, 1, ZM_ISA_PORTABLE),
                     cases[k].is_packed, "%s", cases[k].text);
        zm_tensor_release(&output);
    }
}
