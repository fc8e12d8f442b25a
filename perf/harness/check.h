/// Nothing is timed until its result has been checked.
#ifndef PERF_CHECK_H
#define PERF_CHECK_H

#include "job.h"
#include "workloads.h"

/// The right values of a job's outputs.
typedef struct answer {
    const job *work;
    zm_tensor values[ZM_MAX_OUTPUTS]; ///< flat f64
    double typical[ZM_MAX_OUTPUTS];   ///< the mean magnitude, below which errors are absolute
} answer;

/// Computes what `work` should give: by the reference of `load`, or where either is NULL, by the
/// same kernel on one thread.
void answer_create(answer *out, const workload *load, const job *work);
void answer_release(answer *right);

/// Spoils the job's outputs, calls `runner`, and complains unless that made every element right.
bool answer_check(const answer *right, const contender *runner, const char *subject);

#endif
