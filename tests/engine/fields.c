// Operands that interleave in memory, whether as views of one tensor or as separate tensors.
#include "notation.h"
#include "plan/tuning.h"

/// Sets each element to its position, as far as the dtype goes.
static zm_tensor counted(zm_tensor tensor) {
    char text[32];
    snprintf(text, sizeof text, "%s(iteridx(0) %% 251)", zm_dtype_name(tensor.dtype));
    assert_ok(run_text(text, &tensor, 1, &tensor, 1, NULL));
    return tensor;
}

static zm_tensor counting(const char *dtype, int count) {
    char notation[32];
    snprintf(notation, sizeof notation, "%s[%d]", dtype, count);
    return counted(tensor_of(notation));
}

static int64_t element(zm_tensor tensor, int64_t i) {
    zm_scalar value = {0};
    assert_ok(zm_tensor_get_flat(&value, &tensor, i));
    return value.i;
}

static const char *const dtypes[] = {"u8", "i16", "i32", "i64"};

Test(fields, channels_are_rotated_in_place_and_past_the_cache) {
    for (int k = 0; k < 2 * COUNT_OF(dtypes); k++) {
        for (zm_options options = {0}; next_options(&options);) {
            zm_cache_bytes = k % 2 ? 0 : INT64_MAX;
            const zm_tensor from = counting(dtypes[k / 2], 15003);
            const zm_tensor to = options.threads > 1 ? from : counting(dtypes[k / 2], 15003);
            zm_tensor in[3], out[3];
            for (int c = 0; c < 3; c++) {
                in[c] = view_of(from, 2 - c, "5001", "3");
                out[c] = view_of(to, c, "5001", "3");
            }
            assert_ok(run_text("b, a, c", in, 3, out, 3, &options));
            for (int i = 0; i < 15003; i++)
                if (element(to, i) != (i - i % 3 + (i + 1) % 3) % 251)
                    cr_assert_fail("%s: element %d", dtypes[k / 2], i);
        }
    }
}

Test(fields, padded_rows_keep_their_gaps) {
    for (int k = 0; k < COUNT_OF(dtypes); k++) {
        for (zm_options options = {0}; next_options(&options);) {
            const zm_tensor from = counting(dtypes[k], 4100), to = counting(dtypes[k], 4100);
            const zm_tensor in[] = {view_of(from, 1, "10,100", "410,2"),
                                    view_of(from, 2, "10,100", "410,2"),
                                    view_of(from, 0, "10,100", "410,2")};
            zm_tensor out[] = {view_of(to, 3, "10,100", "410,4"),
                               view_of(to, 1, "10,100", "410,4")};
            assert_ok(run_text("a ^ b, c", in, 3, out, 2, &options));
            for (int i = 0; i < 4100; i++) {
                const int column = i % 410, first = i - column + column / 4 * 2;
                int wanted = i % 251;
                if (column < 400 && column % 2)
                    wanted = column % 4 == 1 ? first % 251 : (first + 1) % 251 ^ (first + 2) % 251;
                if (element(to, i) != wanted)
                    cr_assert_fail("%s: element %d", dtypes[k], i);
            }
        }
    }
}

/// Field `f` of record `i`, after `a[:, 1] + 1, a[:, 2] + 2, ...` and last `a[:, 0]` are stacked.
static int64_t rotated(int64_t i, int f, int n) {
    return (i * n + (f + 1) % n) % 251 + (f + 1) % n;
}

Test(fields, long_runs_of_records_are_read_and_written_whole) {
    static const char *const texts[] = {
        "stack((a[:, 1] + 1, a[:, 0]), axis=1), a[:, 0] * a[:, 1]",
        "stack((a[:, 1] + 1, a[:, 2] + 2, a[:, 0]), axis=1), a[:, 0] * a[:, 1]",
        "stack((a[:, 1] + 1, a[:, 2] + 2, a[:, 3] + 3, a[:, 0]), axis=1), a[:, 0] * a[:, 1]"};
    enum { RECORDS = 3001 };
    for (int k = 0; k < 3 * 16; k++) {
        const int n = 2 + k / 16, offset = k & 4 ? 3 : 0;
        const char *dtype = k & 1 ? "i64" : "i32";
        char shape[16], strides[16];
        snprintf(shape, sizeof shape, "%d,%d", RECORDS, n);
        snprintf(strides, sizeof strides, "%d,1", n);
        const zm_tensor from = counting(dtype, RECORDS * n);
        const zm_tensor to = k & 8 ? from : counting(dtype, RECORDS * n + offset);
        for (zm_options options = {0}; next_options(&options);) {
            zm_cache_bytes = k & 2 ? 0 : INT64_MAX;
            counted(to);
            const zm_tensor in = view_of(from, 0, shape, strides);
            zm_tensor out[] = {view_of(to, k & 8 ? 0 : offset, shape, strides), {0}};
            assert_ok(run_text(texts[n - 2], &in, 1, out, 2, &options));
            for (int64_t i = 0; i < (int64_t)RECORDS * n; i++)
                if (element(out[0], i) != rotated(i / n, (int)(i % n), n) ||
                    element(out[1], i / n) != (i - i % n) % 251 * ((i - i % n + 1) % 251))
                    cr_assert_fail("case %d: element %d", k, (int)i);
            zm_tensor_release(&out[1]);
        }
    }
}
