/// One workload at one size: checked, then raced against its baselines.
#ifndef PERF_MEASURE_H
#define PERF_MEASURE_H

#include "workloads.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum entrant {
    PLANNED,         ///< zm_plan_run, with fast_math if the workload counts so
    UNPLANNED,       ///< zm_run, likewise
    EXACT_PLANNED,   ///< zm_plan_run without fast_math, for a workload that counts with it
    EXACT_UNPLANNED, ///< zm_run, likewise
    FUSED,           ///< the hand-fused loop
    RIVAL,           ///< the simpler expression
    TRAFFIC,         ///< the job's bytes at the measured bandwidth
    ENTRANT_END
} entrant;

typedef struct measurement {
    const workload *load;
    int size; ///< as a power of two
    int64_t elements, bytes;
    double ns[ENTRANT_END]; ///< per element; NaN for what did not race
} measurement;

/// Complains and returns false if the library refuses the workload or gets it wrong.
bool measure(measurement *out, const workload *load, int size);

void print_measurement_heading(void);
void print_measurement(const measurement *result);

#endif
