// What users rely on beyond an error bound: exact values, ranges, and bits that never vary.
#include "evaluate.h"

#include <math.h>
#include <stdlib.h>

static const zm_op math_ops[] = {
#define ZM_OP(...)
#define ZM_MATH_OP(ID, ...) ZM_OP_##ID,
#include <zipmap/ops.def>
};

static const zm_dtype dtypes[] = {ZM_F32, ZM_F64};

static void assert_same(const double *got, const double *wanted, zm_op op, const double *x,
                        const zm_options *options) {
    for (int i = 0; i < MATH_LENGTH; i++) {
        const bool same = isnan(got[i])
                              ? isnan(wanted[i])
                              : got[i] == wanted[i] && !signbit(got[i]) == !signbit(wanted[i]);
        if (!same)
            cr_assert_fail("%s of %a on %s gave %a, not %a", zm_op_name(op), x[i],
                           zm_isa_name(options->isa), got[i], wanted[i]);
    }
}

static void assert_exact(zm_op op, const double *x, const double *y, const double *wanted) {
    double out[MATH_LENGTH];
    for (int d = 0; d < COUNT_OF(dtypes); d++) {
        for (zm_options options = {0}; next_math_options(&options);) {
            evaluate_math(out, op, dtypes[d], x, y, &options);
            assert_same(out, wanted, op, x, &options);
        }
    }
}

Test(math_properties, special_values_are_exact) {
    // clang-format off
    static const struct { zm_op op; double x, y, result; } cases[] = {
        {ZM_OP_EXP, 0, 0, 1},             {ZM_OP_EXP, -INFINITY, 0, 0},
        {ZM_OP_EXPM1, -0.0, 0, -0.0},     {ZM_OP_EXPM1, -INFINITY, 0, -1},
        {ZM_OP_LOG, 1, 0, 0},             {ZM_OP_LOG, -0.0, 0, -INFINITY},
        {ZM_OP_LOG1P, -0.0, 0, -0.0},     {ZM_OP_LOG1P, -1, 0, -INFINITY},
        {ZM_OP_SIN, -0.0, 0, -0.0},       {ZM_OP_COS, 0, 0, 1},
        {ZM_OP_TANH, -0.0, 0, -0.0},      {ZM_OP_TANH, -INFINITY, 0, -1},
        {ZM_OP_ERF, -0.0, 0, -0.0},       {ZM_OP_ERF, INFINITY, 0, 1},
        {ZM_OP_SIGMOID, 0, 0, 0.5},       {ZM_OP_SIGMOID, NAN, 0, NAN},
        {ZM_OP_SIGMOID, 200, 0, 1},       {ZM_OP_SIGMOID, -800, 0, 0},
        {ZM_OP_RSQRT, -0.0, 0, -INFINITY}, {ZM_OP_RSQRT, 4, 0, 0.5},
        {ZM_OP_POW, -0.0, 0.5, 0},        {ZM_OP_POW, -INFINITY, 0.5, INFINITY},
        {ZM_OP_POW, -0.0, -3, -INFINITY}, {ZM_OP_POW, -8, 0.5, NAN},
        {ZM_OP_POW, NAN, 0, 1},           {ZM_OP_POW, 1, NAN, 1},
        {ZM_OP_POW, -1, INFINITY, 1},     {ZM_OP_POW, -1, 1e30, 1},
        {ZM_OP_LGAMMA, 1, 0, 0},          {ZM_OP_LGAMMA, 2, 0, 0},
        {ZM_OP_LOGADDEXP, 3, -INFINITY, 3}, {ZM_OP_FMAX, NAN, 0, 0},
        {ZM_OP_FMIN, 0, -0.0, -0.0},      {ZM_OP_FMIN, -0.0, 0, -0.0},
    };
    // clang-format on
    for (int c = 0; c < COUNT_OF(cases); c++) {
        double x[MATH_LENGTH], y[MATH_LENGTH], wanted[MATH_LENGTH];
        for (int i = 0; i < MATH_LENGTH; i++) {
            x[i] = cases[c].x;
            y[i] = cases[c].y;
            wanted[i] = cases[c].result;
        }
        assert_exact(cases[c].op, x, y, wanted);
    }
}

Test(math_properties, powers_of_two_and_ten_are_exact) {
    double exponents[MATH_LENGTH], powers[MATH_LENGTH];
    for (int i = 0; i < MATH_LENGTH; i++) {
        exponents[i] = floor(-149 + 1.39 * i);
        powers[i] = ldexp(1, (int)exponents[i]);
    }
    assert_exact(ZM_OP_EXP2, exponents, exponents, powers);
    assert_exact(ZM_OP_LOG2, powers, powers, exponents);
    for (int i = 0; i < MATH_LENGTH; i++) {
        exponents[i] = i % 11;
        powers[i] = pow(10, exponents[i]);
    }
    assert_exact(ZM_OP_LOG10, powers, powers, exponents);
}

Test(math_properties, small_whole_powers_are_exact) {
    double x[MATH_LENGTH], y[MATH_LENGTH], wanted[MATH_LENGTH];
    for (int i = 0; i < MATH_LENGTH; i++) {
        x[i] = i % 41 - 20;
        y[i] = 1 + i % 5;
        wanted[i] = pow(x[i], y[i]);
    }
    assert_exact(ZM_OP_POW, x, y, wanted);
}

Test(math_properties, cubes_have_exact_roots) {
    double cubes[MATH_LENGTH], roots[MATH_LENGTH], out[MATH_LENGTH];
    for (int i = 0; i < MATH_LENGTH; i++) {
        roots[i] = ldexp(i - 100, i % 80 - 49);
        cubes[i] = roots[i] * roots[i] * roots[i];
    }
    for (zm_options options = {0}; next_math_options(&options);) {
        const zm_dtype dtype = options.fast_math ? ZM_F64 : ZM_F32;
        evaluate_math(out, ZM_OP_CBRT, dtype, cubes, cubes, &options);
        assert_same(out, roots, ZM_OP_CBRT, cubes, &options);
    }
}

// Both dtypes hold these operands, down to f32's subnormal numbers, and so the same remainder.
Test(math_properties, remainders_of_long_quotients_are_exact) {
    double x[MATH_LENGTH], y[MATH_LENGTH], wanted[MATH_LENGTH];
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < MATH_LENGTH; i++) {
            x[i] = ldexp((double)(mrand48() >> 8), (int)(lrand48() % 254) - 149);
            y[i] = ldexp((double)(mrand48() >> (8 + round)), (int)(lrand48() % 254) - 149);
            wanted[i] = fmod(x[i], y[i]);
        }
        assert_exact(ZM_OP_FMOD, x, y, wanted);
    }
}

Test(math_properties, bounded_functions_never_pass_one) {
    // clang-format off
    static const struct { zm_op op; double from, to; } peaks[] = {
        {ZM_OP_TANH, 7, 10}, {ZM_OP_ERF, 3, 4.5}, {ZM_OP_SIGMOID, 14, 21},
        {ZM_OP_SIN, M_PI_2 - 1e-3, M_PI_2 + 1e-3}, {ZM_OP_COS, M_PI - 1e-3, M_PI + 1e-3},
    };
    // clang-format on
    for (int p = 0; p < COUNT_OF(peaks); p++) {
        double x[MATH_LENGTH], out[MATH_LENGTH];
        for (int i = 0; i < MATH_LENGTH; i++)
            x[i] = peaks[p].from + (peaks[p].to - peaks[p].from) * i / MATH_LENGTH;
        for (zm_options options = {0}; next_math_options(&options);) {
            evaluate_math(out, peaks[p].op, ZM_F32, x, x, &options);
            for (int i = 0; i < MATH_LENGTH; i++)
                cr_assert(fabs(out[i]) <= 1, "%s(%a) gave %a", zm_op_name(peaks[p].op), x[i],
                          out[i]);
        }
    }
}

// Each of these sends its vector down a rare path of some function.
static const double unusual[] = {0, -1, NAN, INFINITY, 1e-40, 1e-310, 89, 710, 1e6, 1e30, -1e300};

// `x` with every other lane made unusual.
static void disturb(double *out, const double *x) {
    for (int i = 0; i < MATH_LENGTH; i++)
        out[i] = i % 2 ? unusual[i / 2 % COUNT_OF(unusual)] : x[i];
}

static void draw(double *x) {
    for (int i = 0; i < MATH_LENGTH; i++)
        x[i] = ldexp(drand48(), (int)(lrand48() % 9) - 2);
}

Test(math_properties, a_lane_ignores_its_neighbours) {
    double x[MATH_LENGTH], y[MATH_LENGTH], mixed[MATH_LENGTH], calm[MATH_LENGTH], out[MATH_LENGTH];
    for (int f = 0; f < 2 * COUNT_OF(math_ops); f++) {
        const zm_op op = math_ops[f / 2];
        draw(x);
        draw(y);
        disturb(mixed, x);
        for (zm_options options = {0}; next_math_options(&options);) {
            evaluate_math(calm, op, dtypes[f % 2], x, y, &options);
            evaluate_math(out, op, dtypes[f % 2], mixed, y, &options);
            for (int i = 1; i < MATH_LENGTH; i += 2)
                out[i] = calm[i];
            assert_same(out, calm, op, x, &options);
        }
    }
}

Test(math_properties, avx512_gives_the_bits_of_avx2) {
    if (!zm_isa_available(ZM_ISA_AVX512))
        cr_skip_test("this CPU has no AVX-512");
    double x[MATH_LENGTH], y[MATH_LENGTH], wanted[MATH_LENGTH], out[MATH_LENGTH];
    for (int f = 0; f < 2 * COUNT_OF(math_ops); f++) {
        const zm_op op = math_ops[f / 2];
        for (int round = 0; round < 20; round++) {
            const zm_options narrow = {.isa = ZM_ISA_AVX2, .fast_math = round % 2};
            const zm_options wide = {.isa = ZM_ISA_AVX512, .fast_math = round % 2};
            draw(y);
            disturb(x, y);
            draw(y);
            evaluate_math(wanted, op, dtypes[f % 2], x, y, &narrow);
            evaluate_math(out, op, dtypes[f % 2], x, y, &wide);
            assert_same(out, wanted, op, x, &wide);
        }
    }
}
