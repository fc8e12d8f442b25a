/// One workload at one size: checked, then raced against the C peers and the machine's bandwidth.
#ifndef PERF_MEASURE_H
#define PERF_MEASURE_H

#include <stdint.h>

#include "workloads.h"

typedef enum entrant {
    PLANNED,         ///< zm_plan_run, with fast_math if the workload counts so
    UNPLANNED,       ///< zm_run, likewise
    EXACT_PLANNED,   ///< zm_plan_run without fast_math, for a workload that counts with it
    EXACT_UNPLANNED, ///< zm_run, likewise
    COMPILED,        ///< zm_plan_run through compiled loops, with fast_math as for PLANNED
    LOOP,            ///< the plain loop on all threads; after the race, the faster of its two forms
    SERIAL_LOOP,     ///< on one thread
    EIGEN,           ///< as LOOP
    SERIAL_EIGEN,    ///< as SERIAL_LOOP
    TRAFFIC,         ///< the job's bytes at the measured bandwidth
    ENTRANT_END
} entrant;

/// Their keys in JSON, which also name one that gives a wrong result.
extern const char *const entrant_names[ENTRANT_END];

typedef struct measurement {
    const workload *load;
    int size; ///< as a power of two
    int64_t elements, bytes;
    double ns[ENTRANT_END]; ///< per element; NaN for what did not race
} measurement;

/// A measurement that is still to be made.
measurement unmeasured(const workload *load, int size);

/// Fills it in. Complains and returns false if the library refuses the workload or a result is
/// wrong.
bool measure(measurement *result);

#endif
