/// The search for cliffs: expressions and layouts that run far slower than they could.
#ifndef PERF_SWEEP_H
#define PERF_SWEEP_H

#include <stdint.h>

enum { MAX_CASES = 512, TEXT_BYTES = 1024 };

typedef struct sweep_case {
    char name[64], expression[TEXT_BYTES], inputs[256];
    /// The same arithmetic along rows, whose time on contiguous tensors in cache bounds the case
    /// too. It is empty for a case so cheap that only bandwidth should.
    char twin[TEXT_BYTES];
} sweep_case;

/// Returns the cases that the filter selects. They last until the next call.
const sweep_case *sweep_cases(uint64_t seed, int *count);

/// Times the cases at the invocation's first size and at ten times that, and lists the worst.
void run_sweep(uint64_t seed);

#endif
