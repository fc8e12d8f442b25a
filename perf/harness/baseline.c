#include "baseline.h"

#include <omp.h>

#include "invocation.h"

enum {
    MAX_WAYS = 4,          ///< the parts of one tensor that the traffic loop may read side by side
    SMALL_BYTES = 1 << 24, ///< up to here, one thread may beat several
    MAX_VARIANTS = 3 * 2 * STYLE_END,
};

/// Even the portable back end is held to the machine's bandwidth.
static traffic_loop *find_loop(void) {
#ifdef __x86_64__
    if (invocation.isa == ZM_ISA_AVX512)
        return traffic_avx512;
    if (zm_isa_available(ZM_ISA_AVX2))
        return traffic_avx2;
#endif
    return traffic_native;
}

int64_t share_start(int64_t length, int thread, int threads) {
    return thread == threads ? length : length / GRAIN * thread / threads * GRAIN;
}

static void run_baseline(void *context) {
    const baseline *base = context;
    if (base->threads == 1) {
        base->loop(&base->data, 0, base->length, base->style);
        return;
    }
#pragma omp parallel num_threads(base->threads)
    {
        int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        base->loop(&base->data, share_start(base->length, thread, threads),
                   share_start(base->length, thread + 1, threads), base->style);
    }
}

/// Runs each of `forms` in every style and thread count that could win, and keeps the winner.
static contender keep_fastest(baseline *out, const baseline *forms, int n_forms, bool small) {
    static baseline variants[MAX_VARIANTS];
    contender runners[MAX_VARIANTS];
    int count = 0;
    for (int variant = 0; variant < n_forms * 2 * STYLE_END; variant++) {
        baseline next = forms[variant / (2 * STYLE_END)];
        bool alone = variant / STYLE_END % 2;
        next.style = variant % STYLE_END;
        next.threads = alone ? 1 : invocation.threads;
        if ((alone && (!small || invocation.threads == 1)) ||
            ((next.style & STYLE_STREAM) && next.data.n_outputs == 0))
            continue;
        variants[count] = next;
        runners[count] = (contender){.call = run_baseline, .context = &variants[count]};
        count++;
    }
    *out = variants[heat(runners, count)];
    return (contender){.call = run_baseline, .context = out};
}

/// The job's inputs, then its outputs.
static const zm_tensor *memory_of(const job *work, int index) {
    int n_inputs = work->in->count;
    return index < n_inputs ? &work->in->each[index].memory : &work->outputs[index - n_inputs];
}

/// The bytes of the smallest tensor that is large enough to count beside the largest.
static int64_t unit_bytes(const job *work) {
    int count = work->in->count + work->n_outputs;
    int64_t largest = 0;
    for (int i = 0; i < count; i++)
        if (tensor_bytes(memory_of(work, i)) > largest)
            largest = tensor_bytes(memory_of(work, i));
    int64_t unit = largest;
    for (int i = 0; i < count; i++) {
        int64_t bytes = tensor_bytes(memory_of(work, i));
        if (bytes < unit && bytes * 16 >= largest)
            unit = bytes;
    }
    return unit;
}

/// Cuts each large tensor into `ways` streams. Few streams cannot keep memory busy on some CPUs.
static baseline traffic_form(const job *work, int ways) {
    baseline form = {.loop = find_loop()};
    int64_t grains = unit_bytes(work) / (int64_t)sizeof(float) / GRAIN / ways * ways;
    form.length = grains * GRAIN / ways;
    streams *data = &form.data;
    for (int i = 0; grains > 0 && i < work->in->count + work->n_outputs; i++) {
        const zm_tensor *memory = memory_of(work, i);
        int width = (int)(tensor_bytes(memory) / (int64_t)sizeof(float) / (grains * GRAIN));
        for (int way = 0; width > 0 && way < ways; way++) {
            float *start = (float *)memory->data + form.length * way * width;
            if (i < work->in->count) {
                data->input_widths[data->n_inputs] = width;
                data->inputs[data->n_inputs++] = start;
            } else {
                data->output_widths[data->n_outputs] = width;
                data->outputs[data->n_outputs++] = start;
            }
            form.bytes += form.length * width * (int64_t)sizeof(float);
        }
    }
    return form;
}

contender baseline_traffic(baseline *out, const job *work, int64_t elements) {
    baseline forms[3] = {traffic_form(work, 1)};
    *out = forms[0];
    if (forms[0].bytes == 0 || forms[0].bytes < elements / 2)
        return (contender){0};
    int n_forms = 1, n_streams = forms[0].data.n_inputs + forms[0].data.n_outputs;
    for (int ways = 2; ways <= MAX_WAYS && ways * n_streams <= 8; ways *= 2) {
        forms[n_forms] = traffic_form(work, ways);
        n_forms +=
            forms[n_forms].bytes >= forms[0].bytes - forms[0].bytes / 64; // or it would cheat
    }
    return keep_fastest(out, forms, n_forms, job_bytes(work) <= SMALL_BYTES);
}

double baseline_seconds(const baseline *traffic, const contender *raced, const job *work) {
    return raced->seconds * (double)job_bytes(work) / (double)traffic->bytes;
}
