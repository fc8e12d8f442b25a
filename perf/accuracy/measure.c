// Runs a function on batches of arguments and keeps its worst error.
#include "accuracy.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "simd/math/bounds.h"

typedef struct trial {
    zm_op op;
    int arity;
    zm_kernel *kernels[ZM_ISA_END][VARIANT_END]; ///< NULL for a back end that was not chosen
    worst (*errors)[VARIANT_END];
    batch arguments;
} trial;

static zm_status compile(trial *t, zm_isa isa, variant kind) {
    const zm_param params[] = {{.name = "x", .dtype = dtype_of(kind)},
                               {.name = "y", .dtype = dtype_of(kind)}};
    const zm_options options = {.threads = 1, .fast_math = kind == VARIANT_FAST, .isa = isa};
    char text[32];
    snprintf(text, sizeof text, "%s(%s)", zm_op_name(t->op), t->arity == 1 ? "x" : "x, y");
    return zm_compile_text(&t->kernels[isa][kind], text, params, t->arity, &options);
}

static zm_status run(const trial *t, zm_isa isa, variant kind, void *x, void *y, void *results) {
    const int64_t length = BATCH;
    void *const data[] = {x, y, results};
    zm_tensor tensors[3];
    zm_status status = ZM_OK;
    for (int i = 0; i < 3 && status == ZM_OK; i++)
        status = zm_tensor_wrap(&tensors[i], data[i], dtype_of(kind), 1, &length, NULL);
    return status ? status : zm_run(t->kernels[isa][kind], tensors, t->arity, &tensors[2], 1);
}

static long double error_in_ulp(double result, long double truth, double cancelled, variant kind) {
    const bool single = dtype_of(kind) == ZM_F32;
    const double largest = single ? FLT_MAX : DBL_MAX;
    if (isnan(result) || isnan(truth))
        return isnan(result) && isnan(truth) ? 0 : INFINITY;
    if (!signbit(result) != !signbit(truth) && cancelled <= fabsl(truth))
        return INFINITY;
    if (isinf(result))
        return fabsl(truth) > largest ? 0 : INFINITY;
    const long double normal = fmaxl(fabsl(truth), fmax(cancelled, single ? FLT_MIN : DBL_MIN));
    const int exponent = ilogbl(fminl(normal, largest));
    return ldexpl(fabsl(result - truth), (single ? FLT_MANT_DIG : DBL_MANT_DIG) - 1 - exponent);
}

static void record(trial *t, zm_isa isa, variant kind, int i, double result, long double truth) {
    const double x = t->arguments.x[i], y = t->arguments.y[i];
    const double error = (double)error_in_ulp(result, truth, cancelled_size(t->op, x, y), kind);
    if (error > t->errors[isa][kind].error)
        t->errors[isa][kind] = (worst){error, x, y, result};
}

// Whether a result is surely no worse than `error`. Nearly all are, and this test is some twenty
// times cheaper than error_in_ulp, which is what makes 2^32 of them affordable.
static bool is_within(float result, double truth, double error) {
    const float nearest = (float)truth;
    uint64_t bits = 0;
    double power_of_two = 0;
    memcpy(&bits, &truth, sizeof bits);
    bits &= UINT64_C(0x7FF) << 52;
    memcpy(&power_of_two, &bits, sizeof bits);
    if (fabs(result - truth) < error * FLT_EPSILON * power_of_two && isfinite(nearest))
        return true;
    if (isnan(truth))
        return isnan(result);
    return result == nearest && !signbit(result) == !signbit(nearest) && error >= 0.5;
}

static zm_status try_f32(trial *t) {
    static float x[BATCH], y[BATCH], results[BATCH];
    static double truths[BATCH];
    reference_f32(truths, t->op, &t->arguments);
    for (int i = 0; i < BATCH; i++) {
        x[i] = (float)t->arguments.x[i];
        y[i] = (float)t->arguments.y[i];
    }
    for (int isa = 0; isa < ZM_ISA_END; isa++) {
        for (variant kind = VARIANT_F32; kind <= VARIANT_FAST && t->kernels[isa][kind]; kind++) {
            const zm_status status = run(t, (zm_isa)isa, kind, x, y, results);
            if (status)
                return status;
            for (int i = 0; i < BATCH; i++)
                if (!is_within(results[i], truths[i], t->errors[isa][kind].error))
                    record(t, (zm_isa)isa, kind, i, results[i], truths[i]);
        }
    }
    return ZM_OK;
}

static zm_status try_f64(trial *t) {
    static double results[BATCH];
    static long double truths[BATCH];
    reference_f64(truths, t->op, &t->arguments);
    for (zm_isa isa = ZM_ISA_AUTO; (int)isa < ZM_ISA_END; isa++) {
        if (!t->kernels[isa][VARIANT_F64])
            continue;
        const zm_status status = run(t, isa, VARIANT_F64, t->arguments.x, t->arguments.y, results);
        if (status)
            return status;
        for (int i = 0; i < BATCH; i++)
            record(t, isa, VARIANT_F64, i, results[i], truths[i]);
    }
    return ZM_OK;
}

static zm_status try_samples(trial *t, zm_dtype dtype, int64_t samples) {
    zm_status status = ZM_OK;
    for (int64_t index = 0; index * BATCH < samples && status == ZM_OK; index++) {
        sample_batch(&t->arguments, t->op, dtype, index);
        status = dtype == ZM_F32 ? try_f32(t) : try_f64(t);
    }
    return status;
}

static zm_status try_every_f32(trial *t) {
    zm_status status = ZM_OK;
    for (uint64_t first = 0; first <= UINT32_MAX && status == ZM_OK; first += BATCH) {
        for (uint32_t i = 0; i < BATCH; i++) {
            const uint32_t bits = (uint32_t)first + i;
            float x = 0;
            memcpy(&x, &bits, sizeof x);
            t->arguments.x[i] = x;
        }
        status = try_f32(t);
    }
    return status;
}

zm_status measure(worst out[ZM_ISA_END][VARIANT_END], zm_op op, const settings *chosen) {
    trial t = {.op = op, .arity = zm_op_info(op)->arity, .errors = out};
    zm_status status = ZM_OK;
    memset(out, 0, ZM_ISA_END * sizeof *out);
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        for (variant kind = 0; kind < VARIANT_END && chosen->isas[isa] && status == ZM_OK; kind++)
            status = compile(&t, (zm_isa)isa, kind);
    if (status == ZM_OK)
        status = try_samples(&t, ZM_F64, chosen->samples);
    if (status == ZM_OK)
        status = try_samples(&t, ZM_F32, 16 * chosen->samples);
    if (status == ZM_OK && chosen->exhaustive && t.arity == 1)
        status = try_every_f32(&t);
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        for (variant kind = 0; kind < VARIANT_END; kind++)
            zm_kernel_free(t.kernels[isa][kind]);
    return status;
}
