// Counts, indices and offsets that do not fit in 32 bits.
#include <sys/mman.h>

#include "support/support.h"

static const int64_t past_31_bits = (INT64_C(1) << 31) + 9;

static int64_t element(const zm_tensor *tensor, int64_t flat) {
    zm_scalar value = {0};
    assert_ok(zm_tensor_get_flat(&value, tensor, flat));
    return value.kind == ZM_KIND_FLOAT ? (int64_t)value.f : value.i;
}

/// The last element of what `text` gives for `x`.
static int64_t last_of(const char *text, zm_tensor x) {
    zm_tensor result = {0};
    assert_ok(zm_eval(text, &(zm_named){.name = "x", .tensor = x}, 1, &result, 1, NULL));
    const int64_t last = element(&result, zm_tensor_count(&result) - 1);
    zm_tensor_release(&result);
    return last;
}

// Only the pages that hold an element are ever touched, so this one is quick.
Test(host_huge, strides_whose_offsets_pass_32_bits) {
    const int64_t rows = 40, stride = (INT64_C(1) << 27) + 1;
    const zm_dtype dtypes[] = {ZM_U8, ZM_F16, ZM_F32, ZM_I64};
    const size_t size = (size_t)(rows * stride) * sizeof(int64_t);
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data == MAP_FAILED)
        cr_skip("the system does not overcommit memory");
    madvise(data, size, MADV_NOHUGEPAGE);
    for (int d = 0; d < COUNT_OF(dtypes); d++) {
        zm_tensor x = {0};
        assert_ok(
            zm_tensor_wrap(&x, data, dtypes[d], 2, (int64_t[]){2, rows}, (int64_t[]){1, stride}));
        assert_ok(zm_tensor_fill(&x, zm_fill_range(ZM_SCALAR(0), ZM_SCALAR(1)), NULL));
        assert_ok(zm_eval("x + 1", &(zm_named){.name = "x", .tensor = x}, 1, &x, 1, NULL));
        cr_assert_eq(element(&x, 2 * rows - 1), 2 * rows);
        cr_assert_eq(last_of("sum(i32(x))", x), rows * (2 * rows + 1));
        cr_assert_eq(last_of("max(x, axis=0)", x), 2 * rows);
        assert_ok(zm_tensor_flip(&x, &x, zm_axis(1)));
        cr_assert_eq(last_of("argmin(x, axis=1)", x), rows - 1);
    }
    munmap(data, size);
}

Test(slow, a_tensor_of_more_than_2_to_the_31_elements) {
    const int64_t n = past_31_bits;
    zm_tensor x = {0}, tail = {0};
    assert_ok(zm_tensor_create_filled(&x, ZM_U8, 1, &n, zm_fill_one(), NULL));
    cr_assert_eq(last_of("sum(x)", x), n);

    const zm_named named = {.name = "x", .tensor = x};
    assert_ok(zm_eval("x + u8(iteridx(0, i64) >> 31)", &named, 1, &x, 1, NULL));
    cr_assert_eq(last_of("sum(x)", x), n + 9);
    cr_assert_eq(last_of("argmax(x)", x), n - 9);
    cr_assert_eq(last_of("sum(x == max(x))", x), 9);
    assert_refused(zm_eval("u8(iteridx(0))", &named, 1, &x, 1, NULL), ZM_ERROR_DTYPE, "i32");

    assert_ok(zm_tensor_copy_range(&tail, 0, &x, n - 10, 10, NULL));
    cr_assert_eq(last_of("sum(x)", tail), 19);
    zm_tensor_release(&tail);

    assert_ok(zm_tensor_flip(&x, &x, zm_axis(0)));
    cr_assert_eq(last_of("argmin(x)", x), 9);

    assert_ok(zm_tensor_flip(&x, &x, zm_axis(0)));
    assert_ok(zm_tensor_slice(&x, &x, 0, 1, n, 1));
    assert_ok(zm_tensor_reshape(&x, &x, 2, (int64_t[]){-1, 8}));
    cr_assert_eq(last_of("sum(x, axis=0)", x), (n - 1) / 8 + 2);
    cr_assert_eq(last_of("max(x, axis=1)", x), 2);
    zm_tensor_release(&x);
}

Test(slow, a_broadcast_space_of_more_than_2_to_the_32_elements) {
    const int64_t n = 65537;
    uint8_t one = 1;
    zm_tensor x = {0};
    assert_ok(zm_tensor_wrap(&x, &one, ZM_U8, 2, (int64_t[]){n, n}, (int64_t[]){0, 0}));
    cr_assert_eq(last_of("sum(iteridx(0) <= iteridx(1))", x), n * (n + 1) / 2);
    cr_assert_eq(last_of("argmax(iteridx(0) + iteridx(1))", x), n * n - 1);
}
