/// The plain loops and Eigen as contenders, on a job's own tensors.
#ifndef PERF_C_PEERS_H
#define PERF_C_PEERS_H

#include "job.h"
#include "perf/peers/peer.h"

typedef enum c_peer { PEER_LOOP, PEER_EIGEN, PEER_END } c_peer;

/// As --only takes them.
extern const char *const peer_names[PEER_END];

/// Whether the build has this peer.
bool peer_is_built(c_peer peer);

typedef struct peer_call {
    peer_function *run;
    operands data;
} peer_call;

/// The peer's version of the workload `name` at the size `n`, which writes to the outputs of
/// `work`. It sits out if the peer has none. `out` must outlive it.
contender peer_contender(peer_call *out, c_peer peer, const char *name, int64_t n, const job *work,
                         bool threaded);

/// Complains if the peers' -ffast-math has made this thread flush subnormal numbers to zero.
void check_subnormals(void);

#endif
