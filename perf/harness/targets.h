/// The project's speed targets, and how this run did on them.
#ifndef PERF_TARGETS_H
#define PERF_TARGETS_H

#include "measure.h"

/// The sizes that have targets, as powers of two.
enum { IN_CACHE = 18, IN_MEMORY = 24 };

typedef enum relation { AT_MOST, AT_LEAST } relation;

typedef struct target {
    char description[128];
    relation wanted;
    double bound, figure;
} target;

/// Records a figure against its target. NaN, for what this run did not measure, is dropped.
void target_record(double figure, relation wanted, double bound, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/// Records the targets that are ratios among these measurements.
void target_record_workloads(const measurement *each, int count);

/// Returns those recorded so far.
const target *targets_recorded(int *count);

bool target_holds(const target *goal);
void print_targets(void);

#endif
