// Scans, groups and filters: their rules on small examples, and their accuracy on large ones.
#include <string.h>

#include "notation.h"
#include "run/plan.h"

Test(sweeps, scans_have_the_dtypes_of_their_reductions) {
    const zm_tensor a = tensor_of("u8[2,3] 200 100 3 4 5 6");
    assert_gives("cumsum(a, axis=1)", &a, 1, "u64[2,3] 200 300 303 4 9 15");
    assert_gives("cumsum(a)", &a, 1, "u64[6] 200 300 303 307 312 318");
    assert_gives("cumsum(a, 1, u8)", &a, 1, "u8[2,3] 200 44 47 4 9 15");
    assert_gives("cumprod(a, axis=0)", &a, 1, "u64[2,3] 200 100 3 800 500 18");
    assert_gives("cummin(a + a, axis=-1)", &a, 1, "u8[2,3] 144 144 6 8 8 8");
    assert_gives("cummax(a < 101, axis=1)", &a, 1, "bool[2,3] 0 1 1 1 1 1");
    assert_gives("cumsum(a > 4, axis=0)", &a, 1, "i64[2,3] 1 1 0 1 2 1");
}

Test(sweeps, scans_keep_zeros_infinities_and_nans) {
    assert_gives("cumsum(a)", TENSORS(tensor_of("f32[5] -0 -0 inf 1 -inf")),
                 "f32[5] -0 -0 inf inf nan");
    assert_gives("cummax(a)", TENSORS(tensor_of("f64[4] -0 0 nan 1")), "f64[4] -0 0 nan nan");
    assert_gives("cumsum(a)[-1]", TENSORS(tensor_of("f32[5000] 1 inf")), "f32[] inf");
    assert_gives("cumprod(a)", TENSORS(tensor_of("f32[4] -2 0 5 inf")), "f32[4] -2 -0 -0 nan");
}

Test(sweeps, a_running_product_overflows_only_where_the_true_one_does) {
    assert_gives("log2(cumprod(2**a))", TENSORS(tensor_of("f32[6] 100 100 -120 -120 -120 100")),
                 "f32[6] 100 inf 80 -40 -inf -60");
    assert_gives("cumprod(where(arange(8000) < 4000, a, 1/a))[-1]",
                 TENSORS(tensor_of("f64[] 1024")), "f64[] 1");
}

Test(sweeps, sums_of_ones_do_not_stall) {
    assert_gives("cumsum(a)[-1]", TENSORS(tensor_of("f16[5000] 1")), "f16[] 5000");
    assert_gives("segment_sum(a, b, 1)", TENSORS(tensor_of("bf16[640] 1"), tensor_of("i8[640]")),
                 "bf16[1] 640");
    const zm_tensor one = tensor_of("f32[] 1");
    const char *const texts[] = {"max(cumsum(broadcast_to(a, 2**24 + 1000))) == 16778216",
                                 "n = 2**24 + 1000; x = broadcast_to(a, n)\n"
                                 "segment_sum(x, u8(x), 2)[1:] == 16778216"};
    for (int k = 0; k < COUNT_OF(texts); k++)
        assert_gives(texts[k], &one, 1, "bool[1] 1");
}

static zm_tensor result_of(const char *text, const zm_tensor *inputs, int n_inputs) {
    zm_tensor out = {0};
    assert_ok(run_text(text, inputs, n_inputs, &out, 1, NULL));
    return out;
}

static double number_of(const char *text, const zm_tensor *inputs, int n_inputs) {
    zm_tensor out = result_of(text, inputs, n_inputs);
    cr_assert(out.dtype == ZM_F64 && zm_tensor_count(&out) == 1, "%s", text);
    const double number = *(const double *)out.data;
    zm_tensor_release(&out);
    return number;
}

/// Along rows, short rows, columns, and columns that are wider than a slab.
static const char *const long_shapes[] = {"(2000000,)", "(700000, 3)", "(100000, 20)",
                                          "(400, 5000)"};

// A plain running sum of so many tenths is off by thousands of roundings.
Test(sweeps, float_sums_are_as_accurate_as_sum) {
    const zm_tensor tenths[] = {tensor_of("f32[] 0.1"), tensor_of("f64[] 0.1")};
    for (int k = 0; k < 2 * COUNT_OF(long_shapes); k++) {
        const char *const sums[] = {"cumsum(x, axis=0)[-1]",
                                    "segment_sum(x, arange(x.shape[0]) >> 40, 1)",
                                    "segment_sum(x, arange(x.shape[0]) >> 40, 300)[0]"};
        for (int s = 0; s < COUNT_OF(sums) - (k >= 6); s++) {
            char text[200];
            snprintf(text, sizeof text,
                     "x = broadcast_to(a, %s); max(abs(f64(%s) / (f64(a) * x.shape[0]) - 1))",
                     long_shapes[k / 2], sums[s]);
            cr_expect_lt(number_of(text, &tenths[k % 2], 1), k % 2 ? 0x1p-49 : 0x1p-20, "%s", text);
        }
    }
}

// Zeros, and elements near the sum's last place, show any change in the order of the additions.
Test(sweeps, a_running_sum_of_no_negative_element_never_decreases) {
    const zm_tensor scales[] = {tensor_of("f32[] 1"), tensor_of("f64[] 1")};
    for (int k = 0; k < 2 * COUNT_OF(long_shapes); k++) {
        char text[300];
        snprintf(text, sizeof text,
                 "y = broadcast_to(a, %s); i = reshape(arange(y.size), y.shape); h = i*i // 7\n"
                 "x = where(h %% 3 == 0, 0, y * (h %% 1009) / 1009 * (y/2)**(h %% 61))\n"
                 "f64(min(diff(cumsum(x, axis=0), axis=0)))",
                 long_shapes[k / 2]);
        cr_expect_eq(number_of(text, &scales[k % 2], 1), 0, "%s", text);
    }
}

Test(sweeps, groups_drop_stray_ids_and_give_empty_ones_the_identity) {
    const zm_tensor inputs[] = {tensor_of("i8[5,2] 1 2 3 4 5 6 7 8 9 10"),
                                tensor_of("i64[5] 2 0 -1 2 3")};
    assert_gives("segment_sum(a, b, 3)", inputs, 2, "i64[3,2] 3 4 0 0 8 10");
    assert_gives("segment_min(a, b, 3)", inputs, 2, "i8[3,2] 3 4 127 127 1 2");
    assert_gives("segment_max(a, b, 3)", inputs, 2, "i8[3,2] 3 4 -128 -128 7 8");
    assert_gives("segment_max(f16(a[:, 0]), b, 3)", inputs, 2, "f16[3] 3 -inf 7");
    assert_gives("segment_min(a[:0, 0] > 0, b[:0], 2)", inputs, 2, "bool[2] 1 1");
    assert_gives("bincount(b, length=4)", inputs, 2, "i64[4] 1 0 2 1");
    assert_gives("bincount(u64(b), f32(a[:, 1]), length=4)", inputs, 2, "f32[4] 4 0 10 10");
    assert_gives("bincount(b + 2**32, None, length=2)", inputs, 2, "i64[2] 0 0");
    assert_gives("segment_sum(a, b*0, 1)", TENSORS(tensor_of("f64[3] 1 inf 2"), tensor_of("u8[3]")),
                 "f64[1] inf");
}

// Some batches of these ids are runs, in the range and on each side of it, and others are mixed.
Test(sweeps, runs_of_equal_ids_give_what_a_masked_reduction_does) {
    static const char *const groups[][2] = {
        {"segment_sum(x, g, 40)", "sum(where(m, x, 0), axis=1, keepdims=False)"},
        {"segment_min(x, g, 40)", "min(where(m, x, 9999), axis=1, keepdims=False)"},
        {"segment_max(x, g, 40)", "max(where(m, x, -9999), axis=1, keepdims=False)"},
        {"bincount(g, length=40)", "sum(m, axis=1, keepdims=False)"},
        {"segment_sum(broadcast_to(a, g.shape), g, 40)", "a*sum(m, axis=1, keepdims=False)"},
    };
    static const char *const dtypes[] = {"f32", "f64", "i32", "i64"};
    for (int k = 0; k < COUNT_OF(groups) * COUNT_OF(dtypes) * 2; k++) {
        const char *dtype = dtypes[k / 2 % COUNT_OF(dtypes)];
        const char *const *pair = groups[k / 2 / COUNT_OF(dtypes)];
        char text[300], three[16];
        snprintf(three, sizeof three, "%s[] 3", dtype);
        snprintf(text, sizeof text,
                 "i = arange(9001); x = %s(i*i %% 1013 - 500); g = %s(i // 200 - 2)\n"
                 "m = g == arange(40)[:, None]; all(%s == %s)",
                 dtype, dtypes[2 + k % 2], pair[0], pair[1]);
        assert_gives(text, TENSORS(tensor_of(three)), "bool[1] 1");
    }
}

Test(sweeps, a_run_of_equal_ids_does_not_overflow_on_the_way) {
    assert_gives("i = arange(128); segment_sum(where(i < 64, a, -a), i*0, 1)",
                 TENSORS(tensor_of("f32[] 1e37")), "f32[1] 0");
}

// Dense feeds are read in place, from wherever their view starts. No element is negative.
Test(sweeps, groups_read_views_as_they_do_computed_values) {
    static const char *const views[][2] = {
        {"a", "b"},
        {"a[7:]", "b[:-7]"},
        {"a[::-1]", "b"},
        {"a[:6000]", "b[::2]"},
        {"reshape(a, (-1, 3))", "b[11:4011]"},
        {"reshape(a, (-1, 6))[:, 1:4]", "b[:2000]"},
        {"reshape(a, (2, -1))", "b[1:3]"},
        {"reshape(a, (3, -1)).T", "b[:4000]"},
    };
    const zm_tensor one = tensor_of("f64[] 1");
    zm_tensor inputs[] = {result_of("a * (arange(12000)**2 % 1013)", &one, 1),
                          result_of("i32(a * (arange(12000)**2 % 23))", &one, 1)};
    for (int k = 0; k < COUNT_OF(views); k++) {
        char text[300];
        snprintf(text, sizeof text,
                 "x = %s; g = %s; s = segment_sum(x, g, 20) == segment_sum(abs(x), abs(g), 20)\n"
                 "all(reshape(s, -1)) & all(bincount(g, length=20) == bincount(abs(g), length=20))",
                 views[k][0], views[k][1]);
        assert_gives(text, inputs, 2, "bool[1] 1");
    }
    for (int k = 0; k < COUNT_OF(inputs); k++)
        zm_tensor_release(&inputs[k]);
}

Test(sweeps, feeds_may_be_gathered_and_results_may_be_tables_or_indices) {
    const zm_tensor inputs[] = {tensor_of("f32[3,2] 1 2 3 4 5 6"), tensor_of("i32[3] 1 0 1")};
    assert_gives("segment_sum(a, b[b + 1], 2)", inputs, 2, "f32[2,2] 3 4 6 8");
    assert_gives("a - segment_max(a, b, 2)[b]", inputs, 2, "f32[3,2] -4 -4 0 0 0 0");
    assert_gives("a[cumsum(b)]", inputs, 2, "f32[3,2] 3 4 3 4 5 6");
}

Test(sweeps, compress_fills_or_cuts_to_its_size) {
    const zm_tensor a = tensor_of("i16[2,3] 1 -2 3 -4 5 6");
    assert_gives("compress(a > 0, a)", &a, 1, "i16[6] 1 3 5 6 0 0");
    assert_gives("compress(a > 0, a, size=3)", &a, 1, "i16[3] 1 3 5");
    assert_gives("compress([0, 1], a, 0, fill_value=max(a))", &a, 1, "i16[2,3] -4 5 6 6 6 6");
    assert_gives("compress(a[0] > 0, a*2, axis=1, size=4, fill_value=-1)[::-1]", &a, 1,
                 "i16[2,4] -8 12 -1 -1 2 6 -1 -1");
    assert_gives("compress(a[0, :0], a, axis=1, size=1, fill_value=7)", &a, 1, "i16[2,1] 7 7");
}

Test(sweeps, a_masked_output_has_the_true_length) {
    const zm_tensor a = tensor_of("f16[3,2] 1 -2 3 -4 5 6");
    assert_gives("a[a > 0]", &a, 1, "f16[4] 1 3 5 6");
    assert_gives("(a.T*2)[a.T < 0]", &a, 1, "f16[2] -4 -8");
    assert_gives("a[a[:, 1] < 0]", &a, 1, "f16[2,2] 1 -2 3 -4");
    assert_gives("a[a > 9]", &a, 1, "f16[0]");
    assert_gives("a[:0][a[:0] > 0]", &a, 1, "f16[0]");
    assert_gives("a[:, :0][a[:, 1] < 0]", &a, 1, "f16[2,0]");

    // The last output lies on the input, which is then copied first.
    zm_tensor outputs[3] = {{0}, {0}, a};
    assert_ok(run_text("m = a[a > 0]; m, m, a[::-1]", &a, 1, outputs, 3, NULL));
    for (int k = 0; k < 2; k++) {
        assert_tensor(outputs[k], "f16[4] 1 3 5 6");
        zm_tensor_release(&outputs[k]);
    }
}

Test(sweeps, a_masked_value_is_only_an_output_that_the_run_allocates) {
    zm_tensor a = tensor_of("f32[4] 1 -2 3 4"), out = tensor_of("f32[4]");
    zm_kernel *kernel = NULL;
    assert_refused(
        zm_compile_text(&kernel, "sum(a[a > 0])", &(zm_param){"a", .dtype = ZM_F32}, 1, NULL),
        ZM_ERROR_SHAPE, "write compress(mask, x, size=n), or where");
    kernel = kernel_of("a[a > 0]", &a, 1, NULL);
    zm_plan *plan = NULL;
    assert_refused(zm_plan_create(&plan, kernel, &a, 1, NULL, 1, 0), ZM_ERROR_SHAPE, "use zm_run");
    assert_refused(zm_run(kernel, &a, 1, &out, 1), ZM_ERROR_SHAPE, "set it to {0}");
    assert_ok(zm_kernel_describe_outputs(kernel, &a, 1, &out, 1));
    cr_expect(out.dtype == ZM_DTYPE_INVALID && out.rank == 0);
    zm_kernel_free(kernel);
}

static zm_value positive_rows(zm_graph *g, const zm_value *in, void *user) {
    (void)user;
    return zm_masked(g, in[0], zm_greater(g, in[0], zm_imm(g, 0)));
}

Test(sweeps, the_builder_masks_too) {
    const zm_tensor a = tensor_of("i64[4] 1 -2 3 0");
    zm_tensor out = {0};
    assert_ok(
        zm_zipmapreduce(positive_rows, NULL, &a, 1, ZM_REDUCE_NONE, zm_all_axes(), &out, NULL));
    assert_tensor(out, "i64[2] 1 3");
    zm_tensor_release(&out);
}

Test(sweeps, refusals_name_their_cause) {
    static const struct {
        const char *text;
        zm_status status;
        const char *words;
    } cases[] = {
        {"cumsum(a, axis=2)", ZM_ERROR_SHAPE, "cumsum: axis 2 is out of range"},
        {"cumsum(sum(a, axis=0), axis=0)", ZM_ERROR_SHAPE, "keepdims"},
        {"segment_sum(a, a[:, 0], 2)", ZM_ERROR_DTYPE, "must be integers, not f32"},
        {"segment_sum(a, b, 2)", ZM_ERROR_SHAPE, "the 3 ids must label the first axis"},
        {"segment_sum(a, i32(a), 2)", ZM_ERROR_SHAPE, "must have one axis"},
        {"segment_sum(b, b, None)", ZM_ERROR_ARGUMENT, "needs the number of groups"},
        {"segment_sum(b, b, max(b))", ZM_ERROR_ARGUMENT, "cannot depend on a tensor's values"},
        {"bincount(b, length=-1)", ZM_ERROR_SHAPE, "cannot be negative"},
        {"bincount(b)", ZM_ERROR_ARGUMENT, "write bincount(ids, length=256)"},
        {"bincount(b, minlength=4)", ZM_ERROR_ARGUMENT, "write length="},
        {"bincount(b, length=2**59)[0]", ZM_ERROR_MEMORY, "out of memory"},
        {"compress(b, a, axis=0)", ZM_ERROR_SHAPE, "no longer than axis 0"},
        {"compress(a[:, :1] > 0, a)", ZM_ERROR_SHAPE, "one axis or the shape [2, 3]"},
        {"compress(b, b, fill_value=b)", ZM_ERROR_SHAPE, "the fill must have one element"},
        {"compress(b, b, fill_value=300)", ZM_ERROR_DTYPE, "does not fit u8"},
        {"a[b > 0]", ZM_ERROR_SHAPE, "does not fit the first axes"},
        {"a[:, b > 0]", ZM_ERROR_DTYPE, "compress"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++)
        assert_text_refused(cases[k].text, TENSORS(tensor_of("f32[2,3]"), tensor_of("u8[3]")),
                            cases[k].status, cases[k].words);
}

/// What a plan for inputs of `length` elements takes.
typedef struct needs {
    size_t bytes;
    int threads;
} needs;

static needs needs_of(const char *text, int64_t length) {
    zm_tensor inputs[3];
    for (int k = 0; k < COUNT_OF(inputs); k++)
        assert_ok(zm_tensor_describe(&inputs[k], k < 2 ? ZM_F32 : ZM_I32, 1, &length, NULL));
    zm_kernel *kernel = kernel_of(text, inputs, COUNT_OF(inputs), NULL);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, inputs, COUNT_OF(inputs), NULL, 1, 8));
    const zm_schedule *schedule = &plan->execution.schedule;
    needs found = {schedule->partition.shared_bytes + schedule->subtree_bytes +
                       (size_t)schedule->n_live_slabs * schedule->partition.local_bytes,
                   0};
    for (int r = 0; r < schedule->n_rounds; r++)
        if (schedule->rounds[r].kind == ZM_ROUND_SWEEP)
            found.threads = schedule->rounds[r].n_parts;
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return found;
}

Test(sweeps, all_are_threaded_and_need_no_temporary_of_their_input) {
    static const char *const texts[] = {
        "cumsum(a*b) / 3",
        "sum(cumsum(a) < 0.5)",
        "argmax(cumsum(a) > 0.5)",
        "cumsum(reshape(a, (-1, 4)), axis=0) * 2",
        "cumsum(reshape(a, (-1, 4)), axis=1) * 2",
        "cummax(reshape(a, (64, -1)), axis=0) - 1",
        "sum(cumsum(reshape(a, (2, -1)), axis=1) < 1, axis=1)",
        "segment_sum(a*b, c, 2)",
        "bincount(i32(a*64), length=1000)",
        "compress(a > b, a*b)",
    };
    for (int k = 0; k < COUNT_OF(texts); k++) {
        const needs found = needs_of(texts[k], 1 << 28);
        cr_expect(found.bytes < 4 << 20 && found.threads == 8, "%s takes %zu bytes on %d threads",
                  texts[k], found.bytes, found.threads);
    }
    const needs many = needs_of("segment_max(a, c, 10000000)", (int64_t)1 << 32);
    cr_expect(many.bytes < 41000000 && many.threads == 8);
}

// These are long enough for the real slabs, leaves, chunks and ranges.
Test(sweeps, bits_are_the_same_on_any_threads_and_back_end) {
    static const char *const texts[] = {
        "cumsum(x)",
        "cumprod(1 + x/1000)",
        "cumsum(reshape(x, (3, -1)), axis=1)",
        "cumsum(reshape(x, (-1, 3)), axis=0)",
        "cumsum(reshape(x, (-1, 25)), axis=0)",
        "cumsum(reshape(x, (-1, 2400)), axis=0)",
        "sum(cumsum(x) * x)",
        "segment_sum(x, i*i % 3, 2)",
        "segment_sum(x, i*i % 1009, 1000)",
        "segment_sum(x, i*i % 300007, 200000)",
        "segment_sum(x, i // 150 * 47 - 99, 180000)",
        "segment_sum(reshape(x, (-1, 5000)), i[:120] % 7, 6)",
        "x[x > 0.1]",
    };
    const zm_tensor scales[] = {tensor_of("f32[] 1013"), tensor_of("f64[] 1013")};
    for (int k = 0; k < 2 * COUNT_OF(texts); k++) {
        char text[200];
        snprintf(text, sizeof text, "i = arange(600000); x = (i*i %% 1013) / a - 0.5; %s",
                 texts[k / 2]);
        zm_tensor first = {0};
        for (zm_options options = {0}; next_options(&options);) {
            zm_tensor out = {0};
            assert_ok(run_text(text, &scales[k % 2], 1, first.dtype ? &out : &first, 1, &options));
            cr_assert(!out.dtype || (out.shape[0] == first.shape[0] &&
                                     memcmp(out.data, first.data, zm_tensor_span_bytes(&out)) == 0),
                      "%s on %s with %d threads", text, zm_isa_name(options.isa), options.threads);
            zm_tensor_release(&out);
        }
        zm_tensor_release(&first);
    }
}
