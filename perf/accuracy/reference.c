// The true values that results are compared with.
#include "accuracy.h"

#include <math.h>
#include <mpfr.h>

enum { PRECISION = 96 };

// Those that the C library or MPFR lacks.

static double rsqrt(double x) { return 1 / sqrt(x); }

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }

static double logaddexp(double x, double y) {
    return x == y ? x + M_LN2 : fmax(x, y) + log1p(exp(-fabs(x - y)));
}

static int mpfr_rsqrt(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_sqrt(out, x, rounding); // mpfr_rec_sqrt gives +inf for -0
    return mpfr_ui_div(out, 1, out, rounding);
}

static int mpfr_sigmoid(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_neg(out, x, rounding);
    mpfr_exp(out, out, rounding);
    mpfr_add_ui(out, out, 1, rounding);
    return mpfr_ui_div(out, 1, out, rounding);
}

static int mpfr_logaddexp(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding) {
    const bool rises = mpfr_less_p(x, y);
    if (mpfr_equal_p(x, y))
        mpfr_set_zero(out, 1);
    else
        mpfr_sub(out, rises ? x : y, rises ? y : x, rounding);
    mpfr_exp(out, out, rounding);
    mpfr_log1p(out, out, rounding);
    return mpfr_add(out, out, rises ? y : x, rounding);
}

typedef int (*mpfr_unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int (*mpfr_unary_with_sign)(mpfr_ptr, int *, mpfr_srcptr, mpfr_rnd_t);
typedef int (*mpfr_binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

/// One function from each library is set.
typedef struct reference {
    double (*libm1)(double);
    double (*libm2)(double, double);
    mpfr_unary unary;
    mpfr_unary_with_sign unary_with_sign;
    mpfr_binary binary;
} reference;

// MPFR's functions of one arity differ in their parameters, so each is filed under its type.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type
#define IF_TYPE(type, function) _Generic(&(function), type : (function), default : NULL)

#define ZM_OP(...)
#define ZM_MATH_OP(ID, name, ...)                                                                  \
    _Static_assert(                                                                                \
        _Generic(&mpfr_##name, mpfr_unary : 1, mpfr_unary_with_sign : 1, mpfr_binary : 1),         \
        "mpfr_" #name " has parameters that reference_f64 cannot pass");
#include <zipmap/ops.def>

static const reference references[ZM_OP_END] = {
#define ZM_OP(...)
#define ZM_MATH_OP(ID, name, arity, ...)                                                           \
    [ZM_OP_##ID] = {.libm##arity = (name),                                                         \
                    .unary = IF_TYPE(mpfr_unary, mpfr_##name),                                     \
                    .unary_with_sign = IF_TYPE(mpfr_unary_with_sign, mpfr_##name),                 \
                    .binary = IF_TYPE(mpfr_binary, mpfr_##name)},
#include <zipmap/ops.def>
};

void reference_f32(double *out, zm_op op, const batch *arguments) {
    const reference *function = &references[op];
    for (int i = 0; i < BATCH; i++)
        out[i] = function->libm1 ? function->libm1(arguments->x[i])
                                 : function->libm2(arguments->x[i], arguments->y[i]);
}

void reference_f64(long double *out, zm_op op, const batch *arguments) {
    const reference *function = &references[op];
    mpfr_t x, y, result;
    mpfr_inits2(PRECISION, x, y, result, (mpfr_ptr)NULL);
    for (int i = 0; i < BATCH; i++) {
        mpfr_set_d(x, arguments->x[i], MPFR_RNDN);
        mpfr_set_d(y, arguments->y[i], MPFR_RNDN);
        if (function->unary)
            function->unary(result, x, MPFR_RNDN);
        else if (function->unary_with_sign)
            function->unary_with_sign(result, &(int){0}, x, MPFR_RNDN);
        else
            function->binary(result, x, y, MPFR_RNDN);
        out[i] = mpfr_get_ld(result, MPFR_RNDN);
    }
    mpfr_clears(x, y, result, (mpfr_ptr)NULL);
    mpfr_free_cache();
}
