/// Nothing is timed until its result has been checked.
#ifndef PERF_CHECK_H
#define PERF_CHECK_H

#include "job.h"

/// The right values of a job's outputs.
typedef struct answer {
    const job *work;
    zm_tensor values[ZM_MAX_OUTPUTS];
    double integer_error; ///< that is allowed; 0 unless the caller sets it
} answer;

/// Keeps what `reference` writes to the outputs of `work`. If it is NULL, the reference is the
/// job's own kernel on one thread.
void answer_create(answer *out, const job *work, const contender *reference);
void answer_release(answer *right);

/// Spoils the job's outputs, calls `runner`, and complains unless that made every element right.
bool answer_check(const answer *right, const contender *runner, const char *subject);

#endif
