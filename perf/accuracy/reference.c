// The true values that results are compared with.
#include "accuracy.h"

#include <math.h>
#include <mpfr.h>

enum { PRECISION = 96 };

static double rsqrt(double x) { return 1 / sqrt(x); }

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }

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

typedef struct reference {
    double (*libm1)(double);
    double (*libm2)(double, double);
    int (*mpfr1)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*mpfr2)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} reference;

static const reference references[ZM_OP_END] = {
#define ZM_OP(...)
#define ZM_MATH_OP(ID, name, arity, ...)                                                           \
    [ZM_OP_##ID] = {.libm##arity = (name), .mpfr##arity = mpfr_##name},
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
        if (function->mpfr1)
            function->mpfr1(result, x, MPFR_RNDN);
        else
            function->mpfr2(result, x, y, MPFR_RNDN);
        out[i] = mpfr_get_ld(result, MPFR_RNDN);
    }
    mpfr_clears(x, y, result, (mpfr_ptr)NULL);
    mpfr_free_cache();
}
