/// The loop that measures bandwidth: it reads every input, writes every output and computes
/// nothing.
#ifndef PERF_TRAFFIC_H
#define PERF_TRAFFIC_H

#include <stdint.h>

/// Flags for the ways to go through memory.
enum { STYLE_STREAM = 1, STYLE_FETCH_L1 = 2, STYLE_FETCH_L2 = 4, STYLE_END = 6 };

enum {
    MAX_STREAMS = 256,
    GRAIN = 64, ///< the loop's bounds are multiples of this many floats
};

/// The loop's operands, aligned to 64 bytes.
typedef struct streams {
    int n_inputs, n_outputs;
    const float *inputs[MAX_STREAMS];
    float *outputs[MAX_STREAMS];
    /// A stream moves this many floats for each position.
    int input_widths[MAX_STREAMS], output_widths[MAX_STREAMS];
} streams;

typedef void traffic_loop(const streams *data, int64_t begin, int64_t end, int style);

/// It is compiled once for each instruction set. traffic_native has vectors of 16 bytes.
traffic_loop traffic_native, traffic_avx2, traffic_avx512;

#endif
