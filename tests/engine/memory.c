// The memory rules: overlap, refusals, and what needs no copy or temporary.
#include <stdio.h>
#include <string.h>

#include "notation.h"

Test(memory_rules, a_shifted_output_sees_the_inputs_as_they_were) {
    for (zm_options options = {0}; next_options(&options);) {
        zm_tensor y = tensor_of("i32[3] 1 2 3");
        const zm_tensor head = view_of(y, 0, "2", "1"), tail = view_of(y, 1, "2", "1");
        assert_ok(run_text("a", TENSORS(head), TENSORS(tail), &options));
        assert_tensor(y, "i32[3] 1 1 2");
        assert_ok(run_text("a * 5", TENSORS(tail), TENSORS(head), &options));
        assert_tensor(y, "i32[3] 5 10 2");
        assert_ok(run_text("a", TENSORS(view_of(y, 2, "3", "-1")), &y, 1, &options));
        assert_tensor(y, "i32[3] 2 10 5");
    }
}

Test(memory_rules, so_does_one_that_is_transposed_broadcast_or_reduced) {
    for (zm_options options = {0}; next_options(&options);) {
        zm_tensor m = tensor_of("i32[2,2] 1 2 3 4");
        const zm_tensor first_row = view_of(m, 0, "2", "1");
        assert_ok(run_text("a - 2 * b", TENSORS(m, view_of(m, 0, "2,2", "1,2")), &m, 1, &options));
        assert_tensor(m, "i32[2,2] -1 -4 -1 -4");
        assert_ok(run_text("a * b", TENSORS(m, first_row), &m, 1, &options));
        assert_tensor(m, "i32[2,2] 1 16 1 16");
        assert_ok(run_text("a - max(a, axis=1)", TENSORS(m), &m, 1, &options));
        assert_tensor(m, "i32[2,2] -15 0 -15 0");
        assert_ok(
            run_text("min(a, axis=1) - 1", TENSORS(m), TENSORS(view_of(m, 2, "2", "1")), &options));
        assert_tensor(m, "i32[2,2] -15 0 -16 -16");
    }
}

Test(memory_rules, all_inputs_are_read_before_any_output_is_written) {
    for (zm_options options = {0}; next_options(&options);) {
        const zm_tensor a = tensor_of("f32[2] 1 2"), b = tensor_of("f32[2] 3 4");
        assert_ok(run_text("b, a", TENSORS(a, b), TENSORS(a, b), &options));
        assert_tensor(a, "f32[2] 3 4");
        assert_tensor(b, "f32[2] 1 2");
        // The second output needs a later pass over what the first replaces.
        assert_ok(run_text("-a, a - sum(a)", TENSORS(a, b), TENSORS(a, b), &options));
        assert_tensor(a, "f32[2] -3 -4");
        assert_tensor(b, "f32[2] -4 -3");
    }
}

Test(memory_rules, a_copied_input_is_summed_in_the_same_order) {
    static const char *const strides[] = {"1,60", "-70,-1", "75,1", "140,2", "-2,125"};
    for (int i = 0; i < COUNT_OF(strides); i++) {
        const zm_tensor memory = tensor_of("f32[20000] 0.1 -730 1.3 9e3 0.27 -8269.1 0.4");
        const zm_tensor a = view_of(memory, 10000, "60,70", strides[i]);
        const zm_tensor elsewhere = view_of(tensor_of("f32[20000]"), 10000, "60,70", strides[i]);
        const zm_tensor apart = tensor_of("f32[]"), of_copy = tensor_of("f32[]");
        assert_ok(run_text("-a, sum(a)", TENSORS(a), TENSORS(elsewhere, apart), NULL));
        zm_tensor shifted = a;
        shifted.data = (float *)a.data + 2;
        assert_ok(run_text("-a, sum(a)", TENSORS(a), TENSORS(shifted, of_copy), NULL));
        cr_expect_arr_eq(of_copy.data, apart.data, sizeof(float), "strides %s", strides[i]);
    }
}

Test(memory_rules, an_output_may_be_its_input_in_another_dtype) {
    zm_tensor bytes = tensor_of("u8[8] 1 2 3 4"), words = view_of(bytes, 0, "4", "1");
    words.dtype = ZM_U16;
    assert_ok(run_text("u16(a)", TENSORS(view_of(bytes, 0, "4", "1")), &words, 1, NULL));
    assert_tensor(words, "u16[4] 1 2 3 4");
}

Test(memory_rules, outputs_that_share_memory_are_refused) {
    const zm_tensor a = tensor_of("i32[2,2] 1"), memory = tensor_of("i32[8] 9");
    const zm_tensor low = view_of(memory, 0, "2,2", "2,1"), high = view_of(memory, 4, "2,2", "2,1");
    static const char *const twisted[] = {"0,1", "1,1", "1,-1", "2,0"};
    for (int i = 0; i < COUNT_OF(twisted); i++)
        assert_refused(run_text("a, -a", TENSORS(a),
                                TENSORS(high, view_of(memory, 1, "2,2", twisted[i])), NULL),
                       ZM_ERROR_OVERLAP, "output 1");
    assert_refused(run_text("a, -a", TENSORS(a), TENSORS(low, low), NULL), ZM_ERROR_OVERLAP,
                   "overlap");
    assert_refused(
        run_text("a, -a", TENSORS(a), TENSORS(low, view_of(memory, 3, "2,2", "2,1")), NULL),
        ZM_ERROR_OVERLAP, "overlap");
    zm_tensor last_byte = view_of(memory, 3, "2,2", "8,4");
    last_byte.dtype = ZM_U8;
    last_byte.data = (char *)last_byte.data + 3;
    assert_refused(run_text("a, u8(a)", TENSORS(a), TENSORS(low, last_byte), NULL),
                   ZM_ERROR_OVERLAP, "overlap");
    assert_tensor(memory, "i32[8] 9 9 9 9 9 9 9 9");
}

Test(memory_rules, outputs_that_only_interleave_are_accepted) {
    const zm_tensor a = tensor_of("i32[2,2] 1 2 3 4"), memory = tensor_of("i32[8]");
    assert_ok(run_text(
        "a, -a", TENSORS(a),
        TENSORS(view_of(memory, 0, "2,2", "4,2"), view_of(memory, 7, "2,2", "-4,-2")), NULL));
    assert_tensor(memory, "i32[8] 1 -4 2 -3 3 -2 4 -1");
    assert_ok(run_text("a, -a", TENSORS(a),
                       TENSORS(view_of(memory, 0, "2,2", "4,1"), view_of(memory, 2, "2,2", "4,1")),
                       NULL));
    assert_tensor(memory, "i32[8] 1 2 -1 -2 3 4 -3 -4");
    // Rows that weave through each other and never meet.
    assert_ok(run_text("iteridx(0) + 10", TENSORS(tensor_of("i32[2,3]")),
                       TENSORS(view_of(memory, 0, "2,3", "3,2")), NULL));
    assert_tensor(memory, "i32[8] 10 2 10 11 10 11 -3 11");
}

Test(memory_rules, read_only_and_misaligned_tensors_are_refused) {
    const zm_tensor a = tensor_of("f32[2] 1"), memory = tensor_of("f32[5] 9");
    zm_tensor good = view_of(memory, 3, "2", "1"), locked = view_of(memory, 0, "2", "1"),
              odd = locked;
    locked.flags = ZM_TENSOR_READ_ONLY;
    odd.data = (char *)odd.data + 2;
    assert_refused(run_text("a, -a", TENSORS(a), TENSORS(good, locked), NULL), ZM_ERROR_ARGUMENT,
                   "read-only");
    assert_refused(run_text("a, -a", TENSORS(a), TENSORS(good, odd), NULL), ZM_ERROR_ARGUMENT,
                   "aligned");
    assert_refused(run_text("a", TENSORS(odd), TENSORS(good), NULL), ZM_ERROR_ARGUMENT, "aligned");
    assert_tensor(memory, "f32[5] 9 9 9 9 9");
    assert_ok(run_text("-a", TENSORS(locked), TENSORS(good), NULL));
    assert_tensor(memory, "f32[5] 9 9 9 -9 -9");
}

/// Each tensor below has 16 MiB or more, so a copy of one would show.
enum { SPARE_MEBIBYTES = 8 };

static void assert_grew_less(int64_t mebibytes, int64_t before, const char *text) {
    // A sanitizer pads each block and keeps freed ones resident.
    const int64_t growth = peak_mebibytes() - before, slack = SANITIZED ? 8 : 1;
    cr_assert_lt(growth, mebibytes * slack, "%.80s took %d MiB", text, (int)growth);
}

static void assert_needs_no_room(const char *text, const zm_tensor *inputs, int n_inputs,
                                 zm_tensor *outputs, int n_outputs) {
    const zm_options two_threads = {.threads = 2};
    const int64_t before = peak_mebibytes();
    assert_ok(run_text(text, inputs, n_inputs, outputs, n_outputs, &two_threads));
    assert_grew_less(SPARE_MEBIBYTES, before, text);
}

Test(memory_rules, the_measure_of_memory_sees_one_tensor) {
    const zm_tensor a = tensor_of("f32[4194304] 1");
    const int64_t before = peak_mebibytes();
    zm_tensor out = {0};
    assert_ok(run_text("-a", &a, 1, &out, 1, NULL));
    cr_assert_geq(peak_mebibytes() - before, SPARE_MEBIBYTES);
    zm_tensor_release(&out);
}

static void assert_repeats(const zm_tensor *tensor, const float *pattern, int period) {
    int64_t n_wrong = 0;
    for (int64_t i = 0; i < zm_tensor_count(tensor); i++)
        n_wrong += ((const float *)tensor->data)[i] != pattern[i % period];
    cr_assert_eq(n_wrong, 0);
}

Test(memory_rules, a_rotation_of_interleaved_pairs_needs_no_copy) {
    const zm_tensor pairs = tensor_of("f32[8388608] 4 8 12 -4");
    const zm_tensor even = view_of(pairs, 0, "4194304", "2"),
                    odd = view_of(pairs, 1, "4194304", "2");
    assert_needs_no_room("a*c - b*d, a*d + b*c",
                         TENSORS(even, odd, tensor_of("f32[] 0.75"), tensor_of("f32[] 0.5")),
                         TENSORS(even, odd));
    assert_repeats(&pairs, (float[]){-1, 8, 11, 3}, 4);
}

Test(memory_rules, halves_and_channels_of_one_buffer_need_no_copy) {
    const zm_tensor m = tensor_of("f32[8388608] 1");
    assert_needs_no_room("a + 1", TENSORS(view_of(m, 0, "4194304", "1")),
                         TENSORS(view_of(m, 4194304, "4194304", "1")));
    assert_needs_no_room("a * 3", TENSORS(view_of(m, 0, "4194304", "2")),
                         TENSORS(view_of(m, 1, "4194304", "2")));
    assert_needs_no_room("-a", TENSORS(view_of(m, 0, "4096,1024", "2048,1")),
                         TENSORS(view_of(m, 1024, "4096,1024", "2048,1")));
    const zm_tensor corners = view_of(m, 0, "2,2,2", "4194304,1024,1");
    assert_tensor(corners, "f32[2,2,2] 1 3 -1 -3 2 6 -2 -6");
}

Test(memory_rules, adam_in_place_needs_no_copy) {
    const char *adam =
        "m = 0.9*c + 0.1*b; v = 0.999*d + 0.001*b*b; a - 0.001*m/(sqrt(v) + 1e-8), m, v";
    const zm_tensor p = tensor_of("f32[4194303] 1 -2 0.3"),
                    g = tensor_of("f32[4194303] 0.7 0.1 -1");
    const zm_tensor m = tensor_of("f32[4194303] -0.2 0 1.1"), v = tensor_of("f32[4194303] 0.5 2 1");
    zm_tensor fresh[3] = {{0}}, in_place[] = {p, m, v};
    assert_ok(run_text(adam,
                       TENSORS(view_of(p, 0, "3", "1"), view_of(g, 0, "3", "1"),
                               view_of(m, 0, "3", "1"), view_of(v, 0, "3", "1")),
                       fresh, 3, NULL));
    assert_needs_no_room(adam, TENSORS(p, g, m, v), in_place, 3);
    for (int i = 0; i < 3; i++) {
        assert_repeats(&in_place[i], fresh[i].data, 3);
        zm_tensor_release(&fresh[i]);
    }
}

Test(memory_rules, nothing_needs_a_full_size_temporary) {
    static const char *const texts[] = {
        "where(a > 1, fma(a, a, 2), exp(a)) * f32(f64(a) / 3) + iteridx(0)",
        "e = exp(a - max(a, axis=1)); e / sum(e, axis=1)",
        "e = exp(a - max(a, axis=0)); e / sum(e, axis=0)",
        "e = exp(a - max(a)); e / sum(e)",
        "d = a - mean(a, axis=1); d * rsqrt(mean(d*d, axis=0) + 1e-5)",
    };
    static const char *const layouts[][2] = {{"2048,2048", "2048,1"},
                                             {"2048,2048", "1,2048"},
                                             {"16,262144", "262144,1"},
                                             {"1,4194304", "0,1"}};
    const zm_tensor memory = tensor_of("f32[4194304] 1 2 3"), other = tensor_of("f32[4194304]");
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        zm_tensor a = view_of(memory, 0, layouts[i][0], layouts[i][1]);
        zm_tensor out = view_of(other, 0, layouts[i][0], layouts[i][1]);
        for (int k = 0; k < COUNT_OF(texts); k++) {
            assert_needs_no_room(texts[k], &a, 1, &out, 1);
            assert_needs_no_room(texts[k], &out, 1, &out, 1);
        }
    }
}

static char long_text[1 << 18];

#define APPEND(end, ...) ((end) += snprintf(end, 64, __VA_ARGS__))

// Whole tensors of 1 MiB are kept between the passes of the first series, and slabs in the second.
Test(memory_rules, a_long_series_of_reductions_reuses_its_buffers) {
    static const char *const shapes[] = {"f32[1,262144] 1 2", "f32[16,16384] 1 2"};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        char *end = long_text;
        for (int step = 0; step < 100; step++)
            APPEND(end, "a = max(a, axis=1) - a + 2\n");
        APPEND(end, "a");
        zm_tensor a = tensor_of(shapes[i]);
        assert_needs_no_room(long_text, &a, 1, &a, 1);
        assert_repeats(&a, (float[]){2, 3}, 2);
    }
}

Test(memory_rules, nor_does_an_empty_result_make_such_a_series_quadratic) {
    char *end = long_text;
    for (int step = 0; step < 600; step++)
        APPEND(end, "a = a - max(a, axis=1)\n");
    APPEND(end, "a + b");
    zm_tensor out = tensor_of("f32[0,5]");
    const zm_tensor nothing = view_of(out, 0, "0,1", "0,0");
    const int64_t before = peak_mebibytes();
    assert_ok(run_text(long_text, TENSORS(tensor_of("f32[5]"), nothing), &out, 1, NULL));
    assert_grew_less(32, before, long_text);
}

Test(memory_rules, a_wide_value_is_not_planned_again_for_each_of_many_passes) {
    enum { LEAVES = 512 };
    char *end = long_text;
    for (int k = 0; k < LEAVES; k++)
        APPEND(end, "w%d = a + %d\n", LEAVES + k, k);
    for (int k = LEAVES - 1; k > 0; k--)
        APPEND(end, "w%d = w%d + w%d\n", k, 2 * k, 2 * k + 1);
    APPEND(end, "m = min(a)\n");
    for (int step = 0; step < 200; step++)
        APPEND(end, "m = min(w1 - m)\n");
    APPEND(end, "m");
    zm_tensor out = tensor_of("f32[1]");
    assert_needs_no_room(long_text, TENSORS(tensor_of("f32[270000] 7 9")), &out, 1);
    assert_tensor(out, "f32[1] 7");
}

Test(memory_rules, the_broadcast_space_is_never_stored) {
    enum { N = 50000 };
    const zm_tensor a = tensor_of("f32[50000,1]"), b = tensor_of("f32[50000]");
    zm_tensor nearest = tensor_of("f32[50000]");
    for (int i = 0; i < N; i++) {
        ((float *)a.data)[i] = (float)(4 * i + i % 2);
        ((float *)b.data)[i] = (float)(4 * (N - 1 - i));
    }
    assert_needs_no_room("min(abs(a - b), axis=1)", TENSORS(a, b), &nearest, 1);
    assert_repeats(&nearest, (float[]){0, 1}, 2);
}
