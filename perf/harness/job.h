/// An expression made ready to time: compiled, planned, and with its outputs allocated.
#ifndef PERF_JOB_H
#define PERF_JOB_H

#include "inputs.h"
#include "race.h"

typedef struct job {
    const inputs *in;
    zm_kernel *kernel;
    zm_plan *plan;
    int n_outputs;
    zm_tensor outputs[ZM_MAX_OUTPUTS];
    bool owns_outputs;
    const void *input_data[ZM_MAX_INPUTS];
    void *output_data[ZM_MAX_OUTPUTS];
} job;

/// Declares each of `in` as a parameter.
void describe_params(zm_param *params, const inputs *in);

/// The job borrows `in`. It borrows the outputs of `rival` too, unless that is NULL, so that the
/// two race on the very same memory. Options left zero are the invocation's. The caller releases
/// the job even if this fails.
zm_status job_create(job *out, const char *expression, const inputs *in, zm_options options,
                     const job *rival);
void job_release(job *work);

/// The job by zm_plan_run, and by zm_run.
contender job_planned(job *work);
contender job_unplanned(job *work);

/// The elements of the iteration space.
int64_t job_elements(const job *work);

/// The bytes that the inputs and outputs span.
int64_t job_bytes(const job *work);

int64_t tensor_bytes(const zm_tensor *tensor);

#endif
