#include "check.h"

#include <math.h>
#include <string.h>

#include "invocation.h"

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
    case ZM_DTYPE_INVALID: break;
    }
}

/// A vector stands for as many rows as it has the length for, and then repeats.
static void load_row(row *r, const inputs *in, int64_t index) {
    r->index = index;
    for (int i = 0; i < in->count; i++) {
        const zm_tensor *view = &in->views[i];
        if (view->rank == 1)
            widen(r->in[i], view, index * r->length % view->shape[0], 1, r->length);
        else
            widen(r->in[i], view, index * view->strides[0],
                  view->shape[1] > 1 ? view->strides[1] : 0, r->length);
    }
}

static void run_reference(answer *out, const workload *load, const job *work) {
    const zm_tensor *first = &work->in->views[0];
    int length = first->rank == 2 && first->shape[1] > 1 ? (int)first->shape[1] : ROW_LENGTH;
    int64_t rows = job_elements(work) / length;
    bool accumulates = load->flags & ACCUMULATES;
#pragma omp parallel num_threads(accumulates ? 1 : invocation.threads)
    {
        row r = {.length = length};
#pragma omp for
        for (int64_t index = 0; index < rows; index++) {
            load_row(&r, work->in, index);
            load->reference(&r);
            for (int i = 0; i < work->n_outputs; i++) {
                int64_t count = out->values[i].shape[0] / (accumulates ? 1 : rows);
                double *values = out->values[i].data;
                memcpy(values + (accumulates ? 0 : index * count), r.out[i],
                       (size_t)count * sizeof(double));
            }
        }
    }
}

static void run_alone(answer *out, const job *work) {
    zm_plan *plan;
    require(zm_plan_create(&plan, work->kernel, work->in->views, work->in->count, work->outputs,
                           work->n_outputs, 1));
    require(zm_plan_run(plan, work->input_data, work->output_data));
    zm_plan_free(plan);
    for (int i = 0; i < work->n_outputs; i++)
        widen(out->values[i].data, &work->outputs[i], 0, 1, out->values[i].shape[0]);
}

static double mean_magnitude(const zm_tensor *flat) {
    const double *values = flat->data;
    double sum = 0;
    for (int64_t i = 0; i < flat->shape[0]; i++)
        sum += isfinite(values[i]) ? fabs(values[i]) : 0;
    return sum / (double)flat->shape[0];
}

void answer_create(answer *out, const workload *load, const job *work) {
    *out = (answer){.work = work};
    for (int i = 0; i < work->n_outputs; i++) {
        int64_t count = zm_tensor_count(&work->outputs[i]);
        require(zm_tensor_create(&out->values[i], ZM_F64, 1, &count));
    }
    if (load && load->reference)
        run_reference(out, load, work);
    else
        run_alone(out, work);
    for (int i = 0; i < work->n_outputs; i++)
        out->typical[i] = mean_magnitude(&out->values[i]);
}

void answer_release(answer *right) {
    for (int i = 0; i < ZM_MAX_OUTPUTS; i++)
        zm_tensor_release(&right->values[i]);
}

/// One rounding of a 16-bit result, or a few dozen of a wider one.
static double tolerance(zm_dtype dtype) {
    switch (dtype) {
    case ZM_BF16: return 0x1p-7;
    case ZM_F16: return 0x1p-10;
    case ZM_F32: return 0x1p-18;
    case ZM_F64: return 0x1p-47;
    default: return 0;
    }
}

static bool check_output(const answer *right, int index, const char *subject) {
    const zm_tensor *output = &right->work->outputs[index];
    const double *wanted = right->values[index].data;
    int64_t total = right->values[index].shape[0];
    double allowed = tolerance(output->dtype), typical = right->typical[index];
    double got[ROW_LENGTH] = {0};
    for (int64_t i = 0; i < total; i++) {
        if (i % ROW_LENGTH == 0)
            widen(got, output, i, 1, total - i < ROW_LENGTH ? total - i : ROW_LENGTH);
        double have = got[i % ROW_LENGTH], want = wanted[i];
        if (have == want || (isnan(have) && isnan(want)) ||
            (isfinite(want) && fabs(have - want) <= allowed * (fabs(want) + typical)))
            continue;
        char cause[128];
        snprintf(cause, sizeof cause, "element %lld of output %d is %.15g, not %.15g", (long long)i,
                 index, have, want);
        complain(subject, cause);
        return false;
    }
    return true;
}

bool answer_check(const answer *right, const contender *runner, const char *subject) {
    const job *work = right->work;
    for (int i = 0; i < work->n_outputs; i++)
        memset(work->outputs[i].data, 0xff, (size_t)tensor_bytes(&work->outputs[i]));
    runner->call(runner->context);
    for (int i = 0; i < work->n_outputs; i++)
        if (!check_output(right, i, subject))
            return false;
    return true;
}
