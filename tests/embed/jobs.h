// A set of kernels with known results, to be run in each circumstance that a host may create.
#ifndef ZM_TESTS_EMBED_JOBS_H
#define ZM_TESTS_EMBED_JOBS_H

#include "support/support.h"

enum { N_JOBS = 8 };

typedef struct job_set {
    zm_tensor input;
    zm_kernel *kernels[N_JOBS];
    zm_tensor expected[N_JOBS]; ///< computed on one thread
} job_set;

/// Between them, the kernels use every way of sharing out work. It also makes the engine share out
/// work of any size, for the rest of the test.
job_set jobs_create(int threads);
void jobs_free(job_set *jobs);

/// Whether each kernel gives its expected bits. Any thread may call it.
bool jobs_pass(const job_set *jobs);

/// Whether two contiguous tensors hold the same bytes.
bool same_bytes(const zm_tensor *a, const zm_tensor *b);

/// Compiles a text whose inputs, `x` and then `y`, are the first `n_inputs` of these.
zm_kernel *compile_xy(const char *text, zm_dtype dtype, int n_inputs, const zm_options *options);

/// Runs the parts of a plan on this thread, last first.
zm_status run_in_parts(zm_plan *plan, const void *const *inputs, void *const *outputs);

#endif
