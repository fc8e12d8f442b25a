#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "ops/philox.h"
#include "tensor/helpers.h"

enum { SAMPLES = 100000 };

static const uint64_t SEED = 0x0123456789ABCDEF;

// The known answers that come with Random123, the authors' implementation.
Test(random_fill, philox_gives_the_published_vectors) {
    static const struct {
        uint32_t counter[4], block[4];
        uint64_t key;
    } known[] = {
        {{0}, {0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8}, 0},
        {{~0U, ~0U, ~0U, ~0U}, {0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD}, UINT64_MAX},
        {{0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344},
         {0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1},
         0x299F31D0A4093822},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        zm_philox_batch batch = {{{0}}};
        for (int word = 0; word < 4; word++)
            batch.words[word][i] = known[i].counter[word];
        zm_philox(&batch, known[i].key);
        for (int word = 0; word < 4; word++)
            cr_assert_eq(batch.words[word][i], known[i].block[word]);
    }
}

static uint32_t word32(uint32_t stream, uint64_t index) {
    zm_philox_batch batch = {{{(uint32_t)(index / 4)}, {(uint32_t)(index / 4 >> 32)}, {stream}}};
    zm_philox(&batch, SEED);
    return batch.words[index % 4][0];
}

static uint64_t word64(uint32_t stream, uint64_t index) {
    return word32(stream, 2 * index) | (uint64_t)word32(stream, 2 * index + 1) << 32;
}

static zm_tensor drawn(zm_dtype dtype, int64_t count, zm_fill fill) {
    zm_tensor x;
    assert_ok(zm_tensor_create_filled(&x, dtype, 1, &count, fill, NULL));
    return x;
}

static zm_fill unit_uniform(void) { return zm_fill_uniform(ZM_SCALAR(0), ZM_SCALAR(1), SEED); }

Test(random_fill, a_unit_uniform_is_the_top_bits_of_its_word) {
    zm_fill fill = unit_uniform();
    fill.first = (UINT64_C(1) << 34) - 301; // the counter's low half wraps on the way
    zm_tensor single = drawn(ZM_F32, 700, fill), wide = drawn(ZM_F64, 700, fill);
    int wrong = 0;
    for (int i = 0; i < 700; i++) {
        wrong += value_at(&single, i) != ldexp(word32(0, fill.first + (uint64_t)i) >> 8, -24);
        wrong +=
            value_at(&wide, i) != ldexp((double)(word64(0, fill.first + (uint64_t)i) >> 11), -53);
    }
    cr_assert_eq(wrong, 0);
    zm_tensor_release(&single);
    zm_tensor_release(&wide);
}

static long double box_muller(long double u, long double turn) {
    return sqrtl(-2 * logl(u)) * sinl(turn * acosl(-1));
}

Test(random_fill, a_normal_is_box_muller_of_its_words) {
    const zm_fill fill = zm_fill_normal(0, 1, SEED);
    zm_tensor single = drawn(ZM_F32, 5000, fill), wide = drawn(ZM_F64, 5000, fill);
    long double single_error = 0, wide_error = 0;
    for (uint64_t i = 0; i < 5000; i++) {
        const long double a =
            box_muller((float)(word32(0, i) | 1) * 0x1p-32L, (int32_t)word32(1, i) * 0x1p-32L);
        const long double b =
            box_muller((double)(word64(0, i) | 1) * 0x1p-64L, (int64_t)word64(1, i) * 0x1p-64L);
        single_error = fmaxl(single_error, fabsl(value_at(&single, (int64_t)i) / a - 1));
        wide_error = fmaxl(wide_error, fabsl(value_at(&wide, (int64_t)i) / b - 1));
    }
    cr_assert(single_error < 4 * FLT_EPSILON && wide_error < 4 * DBL_EPSILON, "%Lg and %Lg",
              single_error, wide_error);
    zm_tensor_release(&single);
    zm_tensor_release(&wide);
}

// The test above shows that these are right; this one keeps their last bits from ever changing.
Test(random_fill, a_seed_keeps_its_normals) {
    const zm_fill fill = zm_fill_normal(0, 1, SEED);
    zm_tensor single = drawn(ZM_F32, 3, fill), wide = drawn(ZM_F64, 3, fill);
    assert_values(&single, VALUES(-0x1.b6554cp-5, 0x1.65a7a4p-1, 0x1.144c98p+1));
    assert_values(&wide, VALUES(0x1.65a7a1094e174p-1, 0x1.53699303f2719p-4, -0x1.7b98c8b3f19adp+0));
    zm_tensor_release(&single);
    zm_tensor_release(&wide);
}

Test(random_fill, an_integer_is_its_words_as_a_fraction_of_the_range) {
    __extension__ typedef unsigned __int128 wide;
    const uint64_t counts[] = {1, 6, UINT32_MAX, UINT64_C(1) << 32, UINT64_C(3) << 62, UINT64_MAX};
    for (int c = 0; c < COUNT_OF(counts); c++) {
        const uint64_t low = UINT64_C(1) << 63;
        const zm_scalar high = ZM_SCALAR((int64_t)(low + counts[c]));
        zm_tensor x = drawn(ZM_I64, 300, zm_fill_uniform(ZM_SCALAR(INT64_MIN), high, SEED));
        for (uint64_t i = 0; i < 300; i++) {
            const wide extra = counts[c] > UINT32_MAX ? (wide)word64(1, i) * counts[c] >> 64 : 0;
            const uint64_t wanted = (uint64_t)(((wide)word64(0, i) * counts[c] + extra) >> 64);
            cr_assert_eq(scalar_at(&x, (int64_t)i).u, low + wanted, "count %" PRIu64, counts[c]);
        }
        zm_tensor_release(&x);
    }
    zm_tensor all = drawn(ZM_U64, 9, zm_fill_uniform(ZM_SCALAR(0), ZM_SCALAR(0x1p64), SEED));
    cr_assert_eq(scalar_at(&all, 8).u, word64(0, 8));
    zm_tensor_release(&all);
}

Test(random_fill, the_same_on_any_back_end_threads_strides_and_rounding_mode) {
    const struct {
        zm_dtype dtype;
        zm_fill fill;
    } cases[] = {
        {ZM_F32, zm_fill_normal(0.1, 3, SEED)},
        {ZM_F64, zm_fill_normal(0.1, 3, SEED)},
        {ZM_BF16, zm_fill_glorot(1.1, SEED)},
        {ZM_F64, zm_fill_uniform(ZM_SCALAR(-0.1), ZM_SCALAR(0.7), SEED)},
        {ZM_I16, zm_fill_uniform(ZM_SCALAR(-5), ZM_SCALAR(1000), SEED)},
        {ZM_BOOL, zm_fill_bernoulli(0.3, SEED)},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        zm_tensor wanted;
        assert_ok(zm_tensor_create_filled(&wanted, cases[i].dtype, SHAPE(37, 5, 401), cases[i].fill,
                                          &(zm_options){.threads = 1}));
        for (zm_isa isa = 1; (int)isa < ZM_ISA_END; isa++) {
            if (!zm_isa_available(isa))
                continue;
            zm_tensor x = scattered_tensor(wanted.dtype, wanted.rank, wanted.shape);
            const zm_options options = {(int)some_integer(2, 7), .fast_math = true, .isa = isa};
            fesetround(FE_UPWARD);
            const zm_status status = zm_tensor_fill(&x, cases[i].fill, &options);
            fesetround(FE_TONEAREST);
            assert_ok(status);
            assert_same_elements(&x, &wanted);
            zm_tensor_release(&x);
        }
        zm_tensor_release(&wanted);
    }
}

typedef struct summary {
    double least, most, mean, deviation;
} summary;

/// Releases the tensor.
static summary summarise(zm_tensor x) {
    summary out = {INFINITY, -INFINITY, 0, 0};
    const double count = (double)zm_tensor_count(&x);
    for (zm_iterator at = zm_tensor_begin(&x); at.element; zm_iterator_next(&at)) {
        const double value = zm_scalar_to_double(zm_iterator_get(&at));
        out.least = fmin(out.least, value);
        out.most = fmax(out.most, value);
        out.mean += value / count;
        out.deviation += value * value / count;
    }
    out.deviation = sqrt(out.deviation - out.mean * out.mean);
    zm_tensor_release(&x);
    return out;
}

Test(random_fill, a_uniform_stays_below_its_bound_after_rounding) {
    const struct {
        zm_dtype dtype;
        double low, high, least, most;
    } cases[] = {
        {ZM_BF16, 1, 2, 1, 2 - 0x1p-7},
        {ZM_F16, -2, -1, -2, -1 - 0x1p-10},
        {ZM_F16, -0x1p-22, 0, -0x1p-22, -0x1p-24},
        {ZM_F16, 2048.5, 2056.5, 2050, 2054},
        {ZM_F32, 0x1p24, 0x1p24 + 8, 0x1p24, 0x1p24 + 6},
        {ZM_F64, 1, 1 + 0x1p-52, 1, 1},
        {ZM_I8, -128, 128, -128, 127},
        {ZM_BOOL, 0, 2, 0, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const zm_fill fill = zm_fill_uniform(ZM_SCALAR(cases[i].low), ZM_SCALAR(cases[i].high), 1);
        const summary got = summarise(drawn(cases[i].dtype, 20000, fill));
        cr_expect(got.least == cases[i].least && got.most == cases[i].most, "case %d: %a to %a", i,
                  got.least, got.most);
    }
    const summary widest = summarise(
        drawn(ZM_F64, SAMPLES, zm_fill_uniform(ZM_SCALAR(-DBL_MAX), ZM_SCALAR(DBL_MAX), SEED)));
    cr_assert(widest.least < -0.99 * DBL_MAX && fabs(widest.mean) < 0.01 * DBL_MAX);
}

Test(random_fill, a_normal_has_the_normal_distribution) {
    zm_tensor x = drawn(ZM_F32, SAMPLES, zm_fill_normal(3, 2, SEED));
    const float *values = x.data;
    for (int sigmas = -3; sigmas <= 3; sigmas++) {
        int below = 0;
        for (int i = 0; i < SAMPLES; i++)
            below += values[i] < (float)(3 + 2 * sigmas);
        const double share = erfc(-sigmas / M_SQRT2) / 2;
        cr_assert_float_eq(below, share * SAMPLES, 4 * sqrt(share * (1 - share) * SAMPLES));
    }
    zm_tensor_release(&x);
}

Test(random_fill, a_normal_integer_is_rounded_and_saturated) {
    const summary rounded = summarise(drawn(ZM_I32, SAMPLES, zm_fill_normal(50, 4, SEED)));
    cr_assert(fabs(rounded.mean - 50) < 0.05 && fabs(rounded.deviation - 4) < 0.05);
    const summary clipped = summarise(drawn(ZM_U8, SAMPLES, zm_fill_normal(0, 10, SEED)));
    cr_assert(clipped.least == 0 && clipped.most < 60);
}

Test(random_fill, glorot_scales_by_both_fans) {
    zm_tensor x;
    const zm_fill fill = zm_fill_glorot(2, SEED);
    assert_refused(zm_tensor_create_filled(&x, ZM_I32, SHAPE(2, 2), fill, NULL), ZM_ERROR_DTYPE,
                   "a float dtype, not i32");
    assert_refused(zm_tensor_create_filled(&x, ZM_F32, SHAPE(2, 2), zm_fill_glorot(0, 0), NULL),
                   ZM_ERROR_ARGUMENT, "gain 0");
    assert_ok(zm_tensor_create_filled(&x, ZM_F32, SHAPE(100, 50, 2, 2), fill, NULL));
    const summary got = summarise(x);
    cr_assert(got.least >= -0.2 && got.least < -0.199 && got.most < 0.2 && got.most > 0.199);
    cr_assert_float_eq(got.deviation, 0.2 / sqrt(3), 0.002);
}

Test(random_fill, bernoulli_has_its_probability) {
    const summary mask = summarise(drawn(ZM_F16, SAMPLES, zm_fill_bernoulli(0.9, SEED)));
    cr_assert(mask.least == 0 && mask.most == 1 && fabs(mask.mean - 0.9) < 0.004);
    cr_assert_eq(summarise(drawn(ZM_BOOL, SAMPLES, zm_fill_bernoulli(0, SEED))).most, 0);
    cr_assert_eq(summarise(drawn(ZM_I64, SAMPLES, zm_fill_bernoulli(1, SEED))).least, 1);
}
