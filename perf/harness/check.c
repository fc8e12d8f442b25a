#include "check.h"

#include <math.h>
#include <string.h>

#include "invocation.h"

enum { CHUNK = 1024 };

static int64_t at_most_chunk(int64_t count) { return count < CHUNK ? count : CHUNK; }

#define WIDEN(dtype, type, convert)                                                                \
    case dtype:                                                                                    \
        for (int64_t i = 0; i < count; i++)                                                        \
            to[i] = convert(((const type *)from->data)[first + i * stride]);                       \
        break

static void widen(double *to, const zm_tensor *from, int64_t first, int64_t stride, int64_t count) {
    switch (from->dtype) {
        WIDEN(ZM_BOOL, uint8_t, (double));
        WIDEN(ZM_I8, int8_t, (double));
        WIDEN(ZM_I16, int16_t, (double));
        WIDEN(ZM_I32, int32_t, (double));
        WIDEN(ZM_I64, int64_t, (double));
        WIDEN(ZM_U8, uint8_t, (double));
        WIDEN(ZM_U16, uint16_t, (double));
        WIDEN(ZM_U32, uint32_t, (double));
        WIDEN(ZM_U64, uint64_t, (double));
        WIDEN(ZM_F16, zm_f16, zm_f16_to_float);
        WIDEN(ZM_BF16, zm_bf16, zm_bf16_to_float);
        WIDEN(ZM_F32, float, (double));
        WIDEN(ZM_F64, double, (double));
    default: quit("cannot check a result of dtype %s", zm_dtype_name(from->dtype));
    }
}

/// So that an element that the next call leaves alone is wrong.
static void spoil_outputs(const job *work, int byte) {
    for (int i = 0; i < work->n_outputs; i++)
        memset(work->outputs[i].data, byte, (size_t)tensor_bytes(&work->outputs[i]));
}

static void run_alone(const job *work) {
    zm_plan *plan;
    require(zm_plan_create(&plan, work->kernel, work->in->views, work->in->count, work->outputs,
                           work->n_outputs, 1));
    require(zm_plan_run(plan, work->input_data, work->output_data));
    zm_plan_free(plan);
}

void answer_create(answer *out, const job *work, const contender *reference) {
    *out = (answer){.work = work};
    spoil_outputs(work, 0x55);
    if (reference)
        reference->call(reference->context);
    else
        run_alone(work);
    for (int i = 0; i < work->n_outputs; i++) {
        zm_tensor numbers = real_numbers(&work->outputs[i]);
        require(zm_tensor_create(&out->values[i], numbers.dtype, 1, numbers.shape));
        memcpy(out->values[i].data, numbers.data, (size_t)tensor_bytes(&numbers));
    }
}

void answer_release(answer *right) {
    for (int i = 0; i < ZM_MAX_OUTPUTS; i++)
        zm_tensor_release(&right->values[i]);
}

/// One rounding of a 16-bit result, or room for another order of operations in a wider one.
static double tolerance(zm_dtype dtype) {
    switch (dtype) {
    case ZM_BF16: return 0x1p-7;
    case ZM_F16: return 0x1p-10;
    case ZM_F32: return 0x1p-16;
    case ZM_F64: return 0x1p-40;
    default: return 0;
    }
}

/// The mean magnitude of a sample. Below it errors are absolute, since terms may have cancelled.
static double typical_magnitude(const zm_tensor *flat) {
    int64_t stride = flat->shape[0] / CHUNK | 1, count = at_most_chunk(flat->shape[0] / stride);
    double sample[CHUNK] = {0}, mean = 0;
    widen(sample, flat, 0, stride, count);
    for (int64_t i = 0; i < count; i++)
        mean += isfinite(sample[i]) ? fabs(sample[i]) / (double)count : 0;
    return mean;
}

static bool is_close(double have, double want, double relative, double absolute) {
    return have == want || (isnan(have) && isnan(want)) ||
           (isfinite(want) && fabs(have - want) <= relative * fabs(want) + absolute);
}

static bool check_output(const answer *right, int index, const char *subject) {
    const zm_tensor output = real_numbers(&right->work->outputs[index]);
    const zm_tensor *wanted = &right->values[index];
    double relative = tolerance(output.dtype);
    double absolute = relative > 0 ? relative * typical_magnitude(wanted) : right->integer_error;
    if (memcmp(output.data, wanted->data, (size_t)tensor_bytes(wanted)) == 0)
        return true;
    double have[CHUNK] = {0}, want[CHUNK] = {0};
    for (int64_t first = 0; first < output.shape[0]; first += CHUNK) {
        int64_t count = at_most_chunk(output.shape[0] - first);
        widen(have, &output, first, 1, count);
        widen(want, wanted, first, 1, count);
        for (int64_t i = 0; i < count; i++) {
            if (is_close(have[i], want[i], relative, absolute))
                continue;
            char cause[128];
            snprintf(cause, sizeof cause, "element %lld of output %d is %.15g, not %.15g",
                     (long long)first + i, index, have[i], want[i]);
            complain(subject, cause);
            return false;
        }
    }
    return true;
}

bool answer_check(const answer *right, const contender *runner, const char *subject) {
    spoil_outputs(right->work, 0xff);
    runner->call(runner->context);
    for (int i = 0; i < right->work->n_outputs; i++)
        if (!check_output(right, i, subject))
            return false;
    return true;
}
