/// A run's results as JSON, which the peers and the manual are made from.
#ifndef PERF_JSON_H
#define PERF_JSON_H

#include <stdio.h>

#include "measure.h"

/// Writes the settings and `results`.
void write_json(FILE *file, const measurement *results, int count);

#endif
