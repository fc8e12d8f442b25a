// Values that are too large for a buffer, computed tile by tile, and a few slabs that many threads
// share. Both must give what plain buffers and one thread give.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "notation.h"
#include "plan/tuning.h"
#include "trial/samples.h"

static zm_tensor random_integers(dice *d, int64_t n, int64_t m, int64_t k) {
    zm_tensor tensor;
    assert_ok(zm_tensor_create(&tensor, ZM_I32, 3, (int64_t[]){n, m, k}));
    for (int64_t i = 0; i < n * m * k; i++)
        ((int32_t *)tensor.data)[i] = (int32_t)roll(d, 41) - 20;
    // The same elements may also lie in column-major order, or backwards.
    if (one_in(d, 3)) {
        tensor.strides[0] = 1;
        tensor.strides[1] = n;
        tensor.strides[2] = n * m;
    } else if (one_in(d, 3)) {
        tensor.data = (int32_t *)tensor.data + n * m * k - 1;
        for (int axis = 0; axis < 3; axis++)
            tensor.strides[axis] *= -1;
    }
    return tensor;
}

static bool plan_says(const char *phrase, const char *text, const zm_tensor *inputs, int threads) {
    const zm_param params[] = {{.name = "a", .dtype = inputs[0].dtype},
                               {.name = "b", .dtype = inputs[1].dtype}};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    char *explanation = NULL;
    size_t size = 0;
    assert_ok(zm_compile_text(&kernel, text, params, 2, NULL));
    assert_ok(zm_plan_create(&plan, kernel, inputs, 2, NULL, 1, threads));
    FILE *stream = open_memstream(&explanation, &size);
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    const bool found = strstr(explanation, phrase);
    free(explanation);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return found;
}

static void assert_same(zm_tensor *a, zm_tensor *b, const char *text, int seed) {
    cr_assert_arr_eq(a->data, b->data, zm_tensor_span_bytes(a), "seed %d: %s", seed, text);
    zm_tensor_release(a);
    zm_tensor_release(b);
}

// Integers sum exactly, so the order of a reduction does not show.
Test(pairs, inner_passes_give_what_buffers_give) {
    static const char *const texts[] = {
        "argmin(sum((a - b)**2, axis=2), axis=1)",
        "argmin(sum((a - b)**2, axis=2), axis=0)",
        "sum(max(a*b + iteridx(1), axis=2) % 7)",
        "d = sum((a - b)**2, axis=2); min(d, axis=0) + min(d, axis=1) - d",
        "d = a - b; w = 1000 // (sum(d*d, axis=2) + 1); sum(d*w, axis=1)",
        "d = a - b; w = 1000 // (argmax(d, axis=2) + 1); sum(d*w, axis=0)",
        "s = sum(a*b, axis=2); e = (s - max(s, axis=1)) % 5; sum(e*b, axis=1) + sum(e, axis=1)",
        "d = sum(i8(a*b), axis=2, keepdims=False); sum(roll(d, 3, 1)[::-1] * arange(d.shape[1]))",
        "m = max(a, axis=2); any(a - m == b, axis=2) * sum((a - m) * b)",
    };
    static const int64_t counts[] = {2, 9, 40, 128, 300, 2100}, widths[] = {10, 11, 3, 17, 130};
    enum { N_SEEDS = 90 };
    int n_inner = 0;
    zm_grain = 1;
    for (int seed = 0; seed < N_SEEDS; seed++) {
        dice d = {(uint64_t)seed};
        const int64_t n = ROLL_AMONG(&d, counts), m = counts[roll(&d, n > 128 ? 3 : 6)];
        const int64_t k = widths[roll(&d, n * m > 10000 ? 2 : 5)];
        zm_tensor inputs[2];
        inputs[0] = random_integers(&d, n, 1, k);
        inputs[1] = random_integers(&d, 1, m, k);
        const char *text = texts[seed % COUNT_OF(texts)];
        zm_tensor buffered = {0}, tiled = {0};
        zm_slab_size = ZM_SLAB;
        assert_ok(run_text(text, inputs, 2, &buffered, 1, &(zm_options){.threads = 1}));
        zm_slab_size = (const int64_t[]){1, 4, 60}[roll(&d, 3)];
        assert_ok(run_text(text, inputs, 2, &tiled, 1, &(zm_options){.threads = 3}));
        n_inner += plan_says("for each tile", text, inputs, 3);
        assert_same(&buffered, &tiled, text, seed);
        zm_tensor_release(&inputs[0]);
        zm_tensor_release(&inputs[1]);
    }
    cr_assert_gt(n_inner, N_SEEDS / 3);
}

Test(pairs, inner_passes_keep_their_bits_on_any_threads) {
    static const char *const shapes[][2] = {{"10,40,1", "10,1,7000"}, {"70,300,1", "70,1,900"}};
    static const char text[] = "abs(sum(a*b, axis=0))";
    zm_grain = 1000;
    for (int k = 0; k < COUNT_OF(shapes); k++) {
        zm_tensor inputs[2];
        for (int i = 0; i < 2; i++) {
            char notation[64];
            snprintf(notation, sizeof notation,
                     "f32[%s] 0.1 -7.3 1.3 2.9 0.27 -8.1 0.4 5.5 0.7 3 -1.9", shapes[k][i]);
            inputs[i] = tensor_of(notation);
        }
        cr_assert(plan_says("for each tile", text, inputs, 1));
        for (int threads = 4; threads <= 16; threads *= 4) {
            zm_tensor alone = {0}, shared = {0};
            assert_ok(run_text(text, inputs, 2, &alone, 1, &(zm_options){.threads = 1}));
            assert_ok(run_text(text, inputs, 2, &shared, 1, &(zm_options){.threads = threads}));
            assert_same(&alone, &shared, text, k);
        }
    }
}

Test(pairs, spread_slabs_keep_their_bits) {
    static const char *const texts[] = {"e = exp(a - max(a, axis=1)); e / sum(e, axis=1) + b",
                                        "d = a - mean(a, axis=0); d / sum(d*d, axis=0) + b",
                                        "sum(a * argmax(a + iteridx(0), axis=1), axis=1) + b"};
    static const char *const shapes[] = {"f32[9,20000]", "f32[300,2100]", "f32[19,8000]"};
    zm_grain = 1000;
    for (int t = 0; t < COUNT_OF(texts); t++) {
        char notation[64];
        snprintf(notation, sizeof notation, "%s 0.1 -7.3 1.3 2.9 0.27 -8.1 0.4", shapes[t]);
        const zm_tensor inputs[] = {tensor_of(notation), tensor_of("f32[] 1")};
        zm_tensor alone = {0}, spread = {0};
        cr_assert(plan_says("on each of", texts[t], inputs, 16), "%s", texts[t]);
        cr_assert(!plan_says("on each of", texts[t], inputs, 1), "%s", texts[t]);
        assert_ok(run_text(texts[t], inputs, 2, &alone, 1, &(zm_options){.threads = 1}));
        assert_ok(run_text(texts[t], inputs, 2, &spread, 1, &(zm_options){.threads = 16}));
        assert_same(&alone, &spread, texts[t], t);
    }
}
