#include "job.h"

#include "invocation.h"

void describe_params(zm_param *params, const inputs *in) {
    for (int i = 0; i < in->count; i++)
        params[i] = (zm_param){.name = in->each[i].name, .dtype = in->views[i].dtype};
}

zm_status job_create(job *out, const char *expression, const inputs *in, zm_options options,
                     const job *rival) {
    *out = (job){.in = in, .owns_outputs = !rival};
    options.threads = options.threads ? options.threads : invocation.threads;
    zm_param params[ZM_MAX_INPUTS];
    describe_params(params, in);
    zm_status status = zm_compile_text(&out->kernel, expression, params, in->count, &options);
    if (status != ZM_OK)
        return status;

    out->n_outputs = zm_kernel_output_count(out->kernel);
    for (int i = 0; rival && i < out->n_outputs; i++)
        out->outputs[i] = rival->outputs[i];
    if (!rival) // The first run allocates the outputs and faults their pages in.
        status = zm_run(out->kernel, in->views, in->count, out->outputs, out->n_outputs);
    if (status != ZM_OK)
        return status;

    for (int i = 0; i < in->count; i++)
        out->input_data[i] = in->views[i].data;
    for (int i = 0; i < out->n_outputs; i++)
        out->output_data[i] = out->outputs[i].data;
    return zm_plan_create(&out->plan, out->kernel, in->views, in->count, out->outputs,
                          out->n_outputs, 0);
}

void job_release(job *work) {
    for (int i = 0; work->owns_outputs && i < work->n_outputs; i++)
        zm_tensor_release(&work->outputs[i]);
    zm_plan_free(work->plan);
    zm_kernel_free(work->kernel);
    *work = (job){0};
}

static void run_planned(void *context) {
    job *work = context;
    require(zm_plan_run(work->plan, work->input_data, work->output_data));
}

static void run_unplanned(void *context) {
    job *work = context;
    require(zm_run(work->kernel, work->in->views, work->in->count, work->outputs, work->n_outputs));
}

contender job_planned(job *work) { return (contender){.call = run_planned, .context = work}; }

contender job_unplanned(job *work) { return (contender){.call = run_unplanned, .context = work}; }

int64_t job_elements(const job *work) {
    int64_t elements = 1;
    for (int back = 1; back <= ZM_MAX_RANK; back++) {
        int64_t extent = 1;
        for (int i = 0; i < work->in->count; i++) {
            const zm_tensor *view = &work->in->views[i];
            if (back <= view->rank && view->shape[view->rank - back] > extent)
                extent = view->shape[view->rank - back];
        }
        elements *= extent;
    }
    return elements;
}

int64_t tensor_bytes(const zm_tensor *tensor) {
    return zm_tensor_count(tensor) * (int64_t)zm_dtype_size(tensor->dtype);
}

int64_t job_bytes(const job *work) {
    int64_t bytes = 0;
    for (int i = 0; i < work->in->count; i++)
        bytes += tensor_bytes(&work->in->each[i].memory);
    for (int i = 0; i < work->n_outputs; i++)
        bytes += tensor_bytes(&work->outputs[i]);
    return bytes;
}
