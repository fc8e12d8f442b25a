// The kernels that are compiled for the test: some written to reach each way in which a loop runs,
// and the rest drawn at random. Both programs of this folder make the same trials from a number.
#ifndef LOOPS_BATCH_H
#define LOOPS_BATCH_H

#include "trial/draw.h"

/// A written kernel has trials of several sizes, and a drawn one has one. The first is the example
/// that it is compiled for.
int batch_sizes(int number);

/// The kernels in the batch.
int batch_count(void);

/// Whether every size must run wholly through the kernel's loops.
bool batch_is_written(int number);

/// The caller frees it.
trial *batch_trial(int number, int size);

/// What the first program prints for the second: the loops of each kernel.
extern const zm_loops *(*const batch_loops[])(void);

#endif
