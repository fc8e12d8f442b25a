#include "c_peers.h"

#include <float.h>
#include <string.h>

#include "invocation.h"

enum { TABLES = 4 };

const char *const peer_names[PEER_END] = {"loop", "eigen"};

/// For each peer, its tables for one thread and for all.
static const named_peer *const tables[PEER_END][2][TABLES] = {
    {{serial_kernels, serial_expressions, serial_random, serial_jobs},
     {threaded_kernels, threaded_expressions, threaded_random, threaded_jobs}},
#ifdef WITH_EIGEN
    {{eigen_kernels, eigen_expressions, eigen_random, eigen_jobs},
     {eigen_kernels, eigen_expressions, eigen_random, eigen_jobs}},
#endif
};

bool peer_is_built(c_peer peer) { return tables[peer][0][0]; }

static peer_function *find(c_peer peer, const char *name, bool threaded) {
    for (int i = 0; peer_is_built(peer) && i < TABLES; i++)
        for (const named_peer *row = tables[peer][threaded][i]; row->name; row++)
            if (strcmp(row->name, name) == 0)
                return row->run;
    return NULL;
}

static void run_peer(void *context) {
    const peer_call *call = context;
    call->run(&call->data);
}

contender peer_contender(peer_call *out, c_peer peer, const char *name, int64_t n, const job *work,
                         bool threaded) {
    *out =
        (peer_call){find(peer, name, threaded), {n, work->input_data, work->output_data, threaded}};
    return (contender){.call = out->run ? run_peer : NULL, .context = out};
}

void check_subnormals(void) {
    volatile float smallest = FLT_MIN;
    if (smallest / 2 == 0)
        complain("the C peers", "subnormal numbers are flushed to zero, as after -ffast-math");
}
