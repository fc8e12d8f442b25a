/// The machine's bandwidth as a contender, on a job's own tensors. Its loop runs in the way that
/// won a heat among ordinary and streaming stores, prefetch or none, and one thread or the
/// invocation's.
#ifndef PERF_BASELINE_H
#define PERF_BASELINE_H

#include "job.h"
#include "traffic.h"

typedef struct baseline {
    traffic_loop *loop;
    streams data;
    int64_t length; ///< positions to cover
    int64_t bytes;  ///< that it moves
    int style, threads;
} baseline;

/// A loop with the job's mix of reads and writes and no arithmetic, whose speed is the bandwidth
/// that the job could have. It spoils the outputs. It sits out if it would move next to nothing
/// for each of the job's `elements`.
contender baseline_traffic(baseline *out, const job *work, int64_t elements);

/// What all of the job's bytes would take at the speed that `raced`, its traffic loop, reached.
double baseline_seconds(const baseline *traffic, const contender *raced, const job *work);

/// Where the share of `thread` begins, when `threads` divide `length` at multiples of GRAIN.
int64_t share_start(int64_t length, int thread, int threads);

#endif
