// Arguments for which SLEEF alone, or a plain polynomial, gives a wrong result. The true values
// come from the C library's long double functions.
#include "evaluate.h"

#include <float.h>
#include <math.h>

#include "simd/math/bounds.h"

typedef struct edge {
    zm_op op;
    zm_dtype dtype;
    double x, y;
    long double truth;
} edge;

static double tolerance(const edge *e, bool fast_math) {
    const double size = fmax(fabs((double)e->truth), cancelled_size(e->op, e->x, e->y));
    const double binade = exp2(logb(size)), bound = error_bound(e->op, e->dtype, fast_math);
    if (e->dtype == ZM_F64)
        return bound * fmax(binade, DBL_MIN) * DBL_EPSILON;
    return bound * fmax(binade, FLT_MIN) * FLT_EPSILON;
}

static bool is_right(const edge *e, bool fast_math, double result) {
    if (isnan(e->truth))
        return isnan(result);
    if (isinf(e->truth))
        return result == e->truth;
    return fabsl(result - e->truth) <= tolerance(e, fast_math) &&
           !signbit(result) == !signbit(e->truth);
}

// Every third lane holds the edge, so that it meets each position among ordinary neighbours.
static void check_edges(const edge *edges, int count) {
    for (const edge *e = edges; e < edges + count; e++) {
        double x[MATH_LENGTH], y[MATH_LENGTH], out[MATH_LENGTH];
        for (int i = 0; i < MATH_LENGTH; i++) {
            x[i] = i % 3 ? 1 : e->x;
            y[i] = i % 3 ? 1 : e->y;
        }
        for (zm_options options = {0}; next_math_options(&options);) {
            evaluate_math(out, e->op, e->dtype, x, y, &options);
            for (int i = 0; i < MATH_LENGTH; i += 3)
                cr_assert(is_right(e, options.fast_math, out[i]),
                          "%s %s(%.17g, %.17g) on %s gave %.17g, not %.17Lg",
                          zm_dtype_name(e->dtype), zm_op_name(e->op), e->x, e->y,
                          zm_isa_name(options.isa), out[i], e->truth);
        }
    }
}

Test(math_edges, exponentials_overflow_only_when_they_must) {
    static const edge edges[] = {
        {ZM_OP_SINH, ZM_F32, -89, 0, -2.2448064096e38},
        {ZM_OP_SINH, ZM_F32, 88.5, 0, 1.3615439125e38},
        {ZM_OP_SINH, ZM_F32, 89.41598, 0, 3.4027936762e38},
        {ZM_OP_SINH, ZM_F32, -89.416, 0, -INFINITY},
        {ZM_OP_COSH, ZM_F32, 89, 0, 2.2448064096e38},
        {ZM_OP_COSH, ZM_F32, -88.5, 0, 1.3615439125e38},
        {ZM_OP_COSH, ZM_F32, 89.416, 0, INFINITY},
        {ZM_OP_EXP, ZM_F32, 88.72283, 0, 3.4027985374e38},
        {ZM_OP_EXP, ZM_F32, 88.72284, 0, INFINITY},
        {ZM_OP_EXPM1, ZM_F32, 88.72283, 0, 3.4027985374e38},
        {ZM_OP_EXP2, ZM_F32, 127.99999, 0, 3.4028056741e38},
        {ZM_OP_SINH, ZM_F64, 710, 0, 1.116997383080855516e308L},
        {ZM_OP_SINH, ZM_F64, -710.475860073943, 0, -1.79769313486053939e308L},
        {ZM_OP_SINH, ZM_F64, -710.475860073944, 0, -INFINITY},
        {ZM_OP_COSH, ZM_F64, 710, 0, 1.116997383080855516e308L},
        {ZM_OP_COSH, ZM_F64, -1e300, 0, INFINITY},
        {ZM_OP_EXP, ZM_F64, 709.782712, 0, 1.797691528832659721e308L},
        {ZM_OP_EXP, ZM_F64, 709.782712893384, 0, 1.797693134862273218e308L},
        {ZM_OP_EXP, ZM_F64, 709.7827128933841, 0, INFINITY},
        {ZM_OP_EXPM1, ZM_F64, 709.782712893384, 0, 1.797693134862273218e308L},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, logarithms_take_the_largest_numbers) {
    static const edge edges[] = {
        {ZM_OP_LOG1P, ZM_F32, 2e38, 0, 8.8191380682e01},
        {ZM_OP_LOG1P, ZM_F32, FLT_MAX, 0, 8.8722839052e01},
        {ZM_OP_LOG1P, ZM_F32, INFINITY, 0, INFINITY},
        {ZM_OP_ASINH, ZM_F32, -1e30, 0, -6.9770699985e01},
        {ZM_OP_ASINH, ZM_F32, FLT_MAX, 0, 8.9415986233e01},
        {ZM_OP_ACOSH, ZM_F32, 1e30, 0, 6.9770699985e01},
        {ZM_OP_ACOSH, ZM_F32, FLT_MAX, 0, 8.9415986233e01},
        {ZM_OP_ACOSH, ZM_F32, -1e30, 0, NAN},
        {ZM_OP_LOG1P, ZM_F64, 1e308, 0, 7.091962086421660707e02L},
        {ZM_OP_ASINH, ZM_F64, 1e200, 0, 4.612101657793690821e02L},
        {ZM_OP_ASINH, ZM_F64, -DBL_MAX, 0, -7.10475860073943942e02L},
        {ZM_OP_ASINH, ZM_F64, -INFINITY, 0, -INFINITY},
        {ZM_OP_ACOSH, ZM_F64, 1e200, 0, 4.612101657793690821e02L},
        {ZM_OP_ACOSH, ZM_F64, DBL_MAX, 0, 7.10475860073943942e02L},
        {ZM_OP_ACOSH, ZM_F64, -1e200, 0, NAN},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, powers_reach_the_largest_number) {
    static const edge edges[] = {
        {ZM_OP_POW, ZM_F64, DBL_MAX, 1, 1.797693134862315708e308L},
        {ZM_OP_POW, ZM_F64, -DBL_MAX, 1, -1.797693134862315708e308L},
        {ZM_OP_POW, ZM_F64, 27.284429111149507, 214.67478451656277, 1.797693134862285822e308L},
        {ZM_OP_POW, ZM_F64, 2, 1023.9999999, 1.797693010255770245e308L},
        {ZM_OP_POW, ZM_F64, 0.5, -1023.9999999, 1.797693010255770245e308L},
        {ZM_OP_POW, ZM_F64, 1.0000000000000002, 3.19657716e18, 1.797692615678755096e308L},
        {ZM_OP_POW, ZM_F64, DBL_TRUE_MIN, -0.9534450651, 1.797693031937332477e308L},
        {ZM_OP_POW, ZM_F64, -5.643803094e102, 3, -1.797693134745389516e308L},
        {ZM_OP_POW, ZM_F64, 2, 1024, INFINITY},
        {ZM_OP_POW, ZM_F64, -2, 1025, -INFINITY},
        {ZM_OP_POW, ZM_F32, FLT_MAX, 1, 3.4028234664e38},
        {ZM_OP_POW, ZM_F32, 1.49, 222, 2.8012521613e38},
        {ZM_OP_POW, ZM_F32, 2, 128, INFINITY},
        {ZM_OP_POW, ZM_F32, -2, -149, -1.4012984643e-45},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, tiny_results_keep_their_bits_and_sign) {
    static const edge edges[] = {
        {ZM_OP_TAN, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_TAN, ZM_F32, -FLT_TRUE_MIN, 0, -1.4012984643e-45},
        {ZM_OP_LOG1P, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_LOG1P, ZM_F32, -FLT_TRUE_MIN, 0, -1.4012984643e-45},
        {ZM_OP_EXPM1, ZM_F32, -FLT_TRUE_MIN, 0, -1.4012984643e-45},
        {ZM_OP_EXPM1, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_SINH, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_TANH, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_ASINH, ZM_F64, -DBL_TRUE_MIN, 0, -4.940656458412465442e-324L},
        {ZM_OP_ATANH, ZM_F32, -5.9153304e-8, 0, -5.9153304477e-08},
        {ZM_OP_ATANH, ZM_F32, -7.8023525e-8, 0, -7.8023525418e-08},
        {ZM_OP_ERF, ZM_F64, -2.226578349222886e-308, 0, -2.51242462316902146e-308L},
        {ZM_OP_ERF, ZM_F32, 1.2e-38, 0, 1.3540549758e-38},
        {ZM_OP_HYPOT, ZM_F32, -1.1754913e-38, 5.8776805e-39, 1.3142492181e-38},
        {ZM_OP_HYPOT, ZM_F64, -3.940950268033564e-308, 2.3133815803773947e-309,
         3.947734332307344383e-308L},
        {ZM_OP_ATAN2, ZM_F32, 6.7034313e-21, 1.15085683e18, 5.8247308716e-39},
        {ZM_OP_ATAN2, ZM_F32, 2.0000002, 3.4028233e38, 5.8774731554e-39},
        {ZM_OP_ATAN2, ZM_F64, -4.1677187568765235e-169, 7.4922073190628248e139,
         -5.562738161652805813e-309L},
        {ZM_OP_EXP, ZM_F32, -100, 0, 3.720075976e-44},
        {ZM_OP_EXP2, ZM_F32, -140.5, 0, 5.0732423505e-43},
        {ZM_OP_SIGMOID, ZM_F32, -90, 0, 8.194012624e-40},
        {ZM_OP_SIGMOID, ZM_F64, -720, 0, 2.032230802424293153e-313L},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, lgamma_holds_at_its_zeros_poles_and_overflow) {
    static const edge edges[] = {
        {ZM_OP_LGAMMA, ZM_F32, 0x1.000002p0, 0, -6.8809457643e-8},
        {ZM_OP_LGAMMA, ZM_F32, 0x1.fffffep0, 0, -5.0399815638e-8},
        {ZM_OP_LGAMMA, ZM_F32, -2.5, 0, -5.6243716498e-2},
        {ZM_OP_LGAMMA, ZM_F32, 0x1p121, 0, 2.2030839831e38},
        {ZM_OP_LGAMMA, ZM_F32, FLT_TRUE_MIN, 0, 1.032789299e2},
        {ZM_OP_LGAMMA, ZM_F32, 5e36, 0, INFINITY},
        {ZM_OP_LGAMMA, ZM_F32, -3, 0, INFINITY},
        {ZM_OP_LGAMMA, ZM_F64, 0x1.0000000000001p0, 0, -1.28167624269600084e-16L},
        {ZM_OP_LGAMMA, ZM_F64, 2.5e305, 0, 1.755511860237645252e308L},
        {ZM_OP_LGAMMA, ZM_F64, -DBL_TRUE_MIN, 0, 7.444400719213812623e2L},
        {ZM_OP_LGAMMA, ZM_F64, -INFINITY, 0, INFINITY},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, logaddexp_keeps_what_a_rounded_gap_would_lose) {
    static const edge edges[] = {
        {ZM_OP_LOGADDEXP, ZM_F32, 0x1p-21, -9, 1.2387896804e-4},
        {ZM_OP_LOGADDEXP, ZM_F64, 0x1p-48, -32.5, 1.123391836400253905e-14L},
        {ZM_OP_LOGADDEXP, ZM_F32, FLT_MAX, -FLT_MAX, FLT_MAX},
        {ZM_OP_LOGADDEXP, ZM_F32, -INFINITY, -INFINITY, -INFINITY},
        {ZM_OP_LOGADDEXP, ZM_F64, INFINITY, INFINITY, INFINITY},
        {ZM_OP_LOGADDEXP, ZM_F64, INFINITY, NAN, NAN},
    };
    check_edges(edges, COUNT_OF(edges));
}

Test(math_edges, reductions_hold_at_their_limits) {
    static const edge edges[] = {
        {ZM_OP_LOG, ZM_F32, FLT_TRUE_MIN, 0, -1.032789299e02},
        {ZM_OP_LOG, ZM_F32, FLT_MAX, 0, 8.8722839052e01},
        {ZM_OP_LOG2, ZM_F32, 1e-40, 0, -1.3287713157e02},
        {ZM_OP_LOG10, ZM_F32, 1e-40, 0, -4.0000002341e01},
        {ZM_OP_LOG, ZM_F32, -FLT_TRUE_MIN, 0, NAN},
        {ZM_OP_SIN, ZM_F32, 262144, 0, -8.410702781e-02},
        {ZM_OP_SIN, ZM_F32, -262144.03, 0, 1.1520016798e-01},
        {ZM_OP_SIN, ZM_F32, 252.89821, 0, 1},
        {ZM_OP_COS, ZM_F32, FLT_MAX, 0, 8.5302103983e-01},
        {ZM_OP_COS, ZM_F32, INFINITY, 0, NAN},
        {ZM_OP_TAN, ZM_F32, 1e30, 0, 1.2935860827},
        {ZM_OP_TAN, ZM_F64, 0x1p20, 0, 3.501697401266090335e-1L},
        {ZM_OP_TAN, ZM_F64, 0x1.0000000000001p20, 0, 3.501697403879891022e-1L},
        {ZM_OP_TAN, ZM_F64, 45.553093477052, 0, -1.615559422846748268e18L},
        {ZM_OP_TAN, ZM_F64, -INFINITY, 0, NAN},
        {ZM_OP_ATAN2, ZM_F32, FLT_MAX, -FLT_MAX, 2.3561944902},
        {ZM_OP_ATAN2, ZM_F64, 0, -DBL_TRUE_MIN, 3.141592653589793238L},
        {ZM_OP_SINH, ZM_F64, 18.3828, 0, 4.814138785388312736e7L},
        {ZM_OP_TANH, ZM_F64, 18.72, 0, 9.999999999999998901e-1L},
        {ZM_OP_POW, ZM_F64, 1.495, -1720.25, 3.745314792351913783e-301L},
        {ZM_OP_SIN, ZM_F64, 1e300, 0, -8.17881912115908597e-01L},
        {ZM_OP_COS, ZM_F64, -DBL_MAX, 0, -9.999876894265599375e-01L},
    };
    check_edges(edges, COUNT_OF(edges));
}
