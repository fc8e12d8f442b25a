/// The C peers: each workload as a plain loop, and in Eigen. They share no code with the library.
#ifndef PERF_PEER_H
#define PERF_PEER_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WIDTH = 1024 }; ///< of the workloads' matrices

/// A workload's tensors, in the order of its row in workloads.cmake, which gives their shapes.
typedef struct operands {
    int64_t n; ///< the size
    const void *const *in;
    void *const *out;
    bool threaded;
} operands;

typedef void peer_function(const operands *data);

typedef struct named_peer {
    const char *name; ///< the workload's
    peer_function *run;
} named_peer;

// clang-format off
#define NAMED(function) {#function, function}
#define END_OF_PEERS {0, 0}
// clang-format on

/// The loops are built twice, since even a parallel region of one thread costs a small loop dearly.
extern const named_peer serial_kernels[], serial_expressions[], serial_random[], serial_jobs[];
extern const named_peer threaded_kernels[], threaded_expressions[], threaded_random[],
    threaded_jobs[];
extern const named_peer eigen_kernels[], eigen_expressions[], eigen_random[], eigen_jobs[];

#ifdef __cplusplus
}
#endif

#endif
