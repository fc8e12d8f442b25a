// The conformance checks: plain C, driven by the tables, and run on every back end that this CPU
// has. `quick` checks a sample, for emulators.
#ifndef CONFORMANCE_CONFORMANCE_H
#define CONFORMANCE_CONFORMANCE_H

#include "trial/draw.h"

#define CHECK(name) void check_##name(tally *sum, bool quick);
#include "checks.def"

/// Prints digests of many results, each checked to be the same on every back end, thread count,
/// alignment and floating-point mode. With a SIMD back end they are the same on every machine.
void print_digests(tally *sum, bool quick, FILE *stream);

/// Adds the results of each complex function to the digest, with the same checks of threads and
/// back ends.
void digest_complex(tally *sum, zm_dtype dtype, bool fast_math);

/// Says which back ends run here and which do not.
void print_back_ends(FILE *stream);

#endif
