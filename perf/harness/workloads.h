/// The workloads. The peers learn them from the harness's JSON, so this is their only table.
#ifndef PERF_WORKLOADS_H
#define PERF_WORKLOADS_H

#include "loops.h"

enum { MAX_OPERANDS = 4 };

/// One row of a workload's iteration space: of each input, broadcast, and of each result.
typedef struct row {
    int64_t index;
    int length;
    double in[MAX_OPERANDS][ROW_LENGTH];
    double out[MAX_OPERANDS][ROW_LENGTH];
} row;

enum {
    FAST_MATH = 1,    ///< counts with fast_math, since the peers approximate its functions
    MEMORY_BOUND = 2, ///< has too little arithmetic to excuse missing the bandwidth
    ACCUMULATES = 4,  ///< its reference adds every row into one row of results
};

typedef struct workload {
    const char *name, *expression;
    const char *inputs; ///< as inputs_create takes them
    /// The result in plain C and f64. A user's own expression has none.
    void (*reference)(row *r);
    unsigned flags;
    loop_id fused;     ///< a hand-fused loop to race
    const char *rival; ///< a simpler expression to race
} workload;

extern const workload workloads[];
extern const int n_workloads;

/// The workload must exist.
const workload *workload_named(const char *name);

#endif
