/// The workloads, which the build takes from perf/workloads.cmake.
#ifndef PERF_WORKLOADS_H
#define PERF_WORKLOADS_H

#include <zipmap/kernel.h>

/// What --groups chooses from.
typedef enum group { KERNELS, EXPRESSIONS, JOBS, PROBES, GROUP_END } group;

extern const char *const group_names[GROUP_END];

enum {
    FAST_MATH = 1,    ///< counts with fast_math, since the peers approximate its functions
    MEMORY_BOUND = 2, ///< has too little arithmetic to excuse missing the bandwidth
    QUANTIZES = 4,    ///< rounds floats to integers, so that a right result may be off by one
    GATHERS = 8,      ///< reads only part of an input, so that its bytes are not known
    OWN = 16,         ///< is the user's expression, which has no C peers
};

typedef struct workload {
    group group;
    unsigned flags;
    const char *name, *expression;
    const char *inputs;             ///< as inputs_create takes them
    const zm_loops *(*loops)(void); ///< NULL unless the build has compiled it
} workload;

extern const workload workloads[];
extern const int n_workloads;

/// The seed from which the build drew the random expressions.
extern const int workloads_seed;

/// The workload must exist.
const workload *workload_named(const char *name);

/// Whether its shapes make sense at 2^size elements.
bool workload_fits(const workload *load, int size);

#endif
