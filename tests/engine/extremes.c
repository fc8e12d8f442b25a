// The reducers that read their values straight from memory, and those that may stop early.
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "notation.h"

static uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

/// Bytes that are nearly all alike, so that there are ties and an extreme may come late.
static void scatter(zm_tensor memory, int round) {
    static const uint8_t usual[] = {0, 0x40, 0xC1, 2};
    uint8_t *bytes = memory.data;
    const uint32_t size = (uint32_t)zm_tensor_span_bytes(&memory);
    memset(bytes, usual[round % 4], size);
    for (uint32_t k = size >> (1 + next_random() % 14); k > 0; k--)
        bytes[next_random() % size] = (uint8_t)(next_random() % 8 ? next_random() : 0);
}

static double number_at(const zm_tensor *tensor, int64_t i) {
    zm_scalar value = {0};
    zm_tensor_get_flat(&value, tensor, i);
    return zm_scalar_to_double(value);
}

/// A cast to f64 takes the values through the stages and into other loops.
static void assert_agrees(const char *reducer, zm_tensor a, const char *axes) {
    char text[128];
    zm_tensor wanted = {0};
    snprintf(text, sizeof text, "%s(f64(a), axis=%s)", reducer, axes);
    assert_ok(run_text(text, &a, 1, &wanted, 1, NULL));
    snprintf(text, sizeof text, "%s(a, axis=%s)", reducer, axes);
    for (zm_options options = {0}; next_options(&options);) {
        zm_tensor got = {0};
        assert_ok(run_text(text, &a, 1, &got, 1, &options));
        for (int64_t i = zm_tensor_count(&got) - 1; i >= 0; i--) {
            const double x = number_at(&got, i), y = number_at(&wanted, i);
            if (x != y && !(isnan(x) && isnan(y)))
                cr_assert_fail("%s of %d rows of %s on %s: result %d is %g, not %g", text,
                               (int)a.shape[0], zm_dtype_name(a.dtype), zm_isa_name(options.isa),
                               (int)i, x, y);
        }
        zm_tensor_release(&got);
    }
    zm_tensor_release(&wanted);
}

Test(extremes, agree_with_those_of_computed_values) {
    static const char *const memories[] = {"bool[150000]", "u8[150000]",  "i8[150000]",
                                           "u16[150000]",  "i16[150000]", "i32[150000]",
                                           "f32[150000]"};
    static const char *const layouts[][3] = {
        {"140001", "1", "0"},         {"70,2100", "2101,1", "0"},     {"70,2100", "2101,1", "1"},
        {"67,533", "533,1", "(0,1)"}, {"67,533", "540,1", "(1,0)"},   {"300,16", "16,1", "1"},
        {"300,32", "32,1", "1"},      {"300,71", "71,1", "1"},        {"3000,5", "5,1", "0"},
        {"900,5", "5,1", "1"},        {"3,4,600", "3000,700,1", "0"}, {"9,600", "0,1", "0"},
        {"20,600", "-1300,2", "0"},   {"600,130", "1,600", "1"}};
    int round = 0;
    for (int m = 0; m < COUNT_OF(memories); m++) {
        const zm_tensor memory = tensor_of(memories[m]);
        for (int l = 0; l < COUNT_OF(layouts); l++) {
            const int64_t start = layouts[l][1][0] == '-' ? 100000 : 1;
            const zm_tensor a = view_of(memory, start, layouts[l][0], layouts[l][1]);
            static const char *const reducers[] = {"max", "min", "any", "all", "argmax", "argmin"};
            for (int r = 0; r < COUNT_OF(reducers); r++) {
                scatter(memory, round++ / 5);
                assert_agrees(reducers[r], a, layouts[l][2]);
            }
        }
    }
}

static void count_and_copy(void *out, const void *const *inputs, int64_t count, void *context) {
    atomic_fetch_add((_Atomic int64_t *)context, count);
    memcpy(out, inputs[0], (size_t)count * sizeof(float));
}

// The parts run in order here, so that the first has decided before the others start.
Test(extremes, any_and_all_stop_once_they_are_decided) {
    enum { COUNT = 1 << 22 };
    const zm_tensor a = tensor_of("f32[4194304] 0");
    _Atomic int64_t seen = 0;
    const zm_overload overload = {.call = count_and_copy, .output = ZM_F32, .inputs = &a.dtype};
    const zm_function watch = {
        .name = "watch", .n_inputs = 1, .overloads = &overload, .n_overloads = 1, .context = &seen};
    for (int k = 0; k < 4; k++) {
        const bool is_any = k % 2;
        const zm_options options = {
            .threads = k < 2 ? 1 : 4, .functions = &watch, .n_functions = 1};
        zm_kernel *kernel =
            kernel_of(is_any ? "any(watch(a) > 0)" : "all(watch(a) <= 0)", &a, 1, &options);
        zm_plan *plan = NULL;
        assert_ok(zm_plan_create(&plan, kernel, &a, 1, NULL, 1, 0));
        for (int early = 1; early >= 0; early--) {
            bool result = false;
            int n_rounds = 0;
            ((float *)a.data)[5000] = (float)early;
            seen = 0;
            assert_ok(
                zm_plan_begin(plan, (const void *[]){a.data}, (void *[]){&result}, &n_rounds));
            for (int round = 0; round < n_rounds; round++)
                for (int part = 0; part < zm_plan_part_count(plan, round); part++)
                    assert_ok(zm_plan_run_part(plan, round, part));
            cr_assert_eq(result, is_any == early);
            cr_assert(early ? seen < COUNT / 16 : seen == COUNT, "saw %d", (int)seen);
        }
        zm_plan_free(plan);
        zm_kernel_free(kernel);
    }
}
