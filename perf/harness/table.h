/// Measurements as tables for a terminal.
#ifndef PERF_TABLE_H
#define PERF_TABLE_H

#include "measure.h"

void print_measurement_heading(void);
void print_measurement(const measurement *result);

/// For each group and size: the speed over the faster C peer, and the share of bandwidth where
/// memory binds, each as a geometric mean and a worst case.
void print_group_summary(const measurement *results, int count);

#endif
