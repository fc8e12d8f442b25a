/// A run's results as JSON, which the peers and the manual are made from.
#ifndef PERF_JSON_H
#define PERF_JSON_H

#include "measure.h"

/// Writes the settings, `results` and the recorded targets.
void write_json(FILE *file, const measurement *results, int count);

#endif
