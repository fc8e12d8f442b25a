/// The hand-written loops as contenders, on a job's own tensors. Each runs in the way that won a
/// heat among ordinary and streaming stores, prefetch or none, and one thread or the invocation's.
#ifndef PERF_BASELINE_H
#define PERF_BASELINE_H

#include "job.h"
#include "loops.h"

typedef struct baseline {
    loop_fn loop;
    streams data;
    int64_t length; ///< positions to cover
    int64_t bytes;  ///< that the traffic loop moves
    int style, threads;
} baseline;

/// The fused loop `id`, which must be the one written for this job.
contender baseline_fused(baseline *out, loop_id id, const job *work);

/// A loop with the job's mix of reads and writes and no arithmetic, whose speed is the bandwidth
/// that the job could have. It spoils the outputs. It sits out if there is next to nothing to move.
contender baseline_traffic(baseline *out, const job *work);

/// What all of the job's bytes would take at the speed that `raced`, its traffic loop, reached.
double baseline_seconds(const baseline *traffic, const contender *raced, const job *work);

/// Where the share of `thread` begins, when `threads` divide `length` at multiples of GRAIN.
int64_t share_start(int64_t length, int thread, int threads);

#endif
