/// Hand-written loops, compiled once for each instruction set.
#ifndef PERF_LOOPS_H
#define PERF_LOOPS_H

#include <stdint.h>

typedef enum loop_id {
    LOOP_NONE,
    LOOP_TRAFFIC, ///< reads every input and writes every output, and computes nothing
    LOOP_FMA,
    LOOP_SELECT,
    LOOP_BIAS_CLAMP,
    LOOP_POLY8,
    LOOP_ADAM,
    LOOP_GELU,
    LOOP_END
} loop_id;

/// Flags for the ways to go through memory.
enum { STYLE_STREAM = 1, STYLE_FETCH_L1 = 2, STYLE_FETCH_L2 = 4, STYLE_END = 6 };

enum {
    MAX_STREAMS = 256,
    GRAIN = 64,        ///< a loop's bounds are multiples of this many floats
    ROW_LENGTH = 1024, ///< of the workloads' matrices
};

/// A loop's operands, aligned to 64 bytes.
typedef struct streams {
    int n_inputs, n_outputs;
    const float *inputs[MAX_STREAMS];
    float *outputs[MAX_STREAMS];
    /// In the traffic loop, a stream moves this many floats for each position.
    int input_widths[MAX_STREAMS], output_widths[MAX_STREAMS];
} streams;

typedef void (*loop_fn)(const streams *data, int64_t begin, int64_t end, int style);

/// loops_native is NEON on Arm and plain C elsewhere.
extern const loop_fn loops_native[LOOP_END], loops_avx2[LOOP_END], loops_avx512[LOOP_END];

#endif
