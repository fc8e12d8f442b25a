// Threaded runs in a child of fork.
//
// The child has only the thread that called fork. libgomp still counts on that thread's workers,
// and its next parallel region would wait for them for ever. Ending the workers before the fork
// would lose the host's threadprivate data, so the child opens its regions on a new thread instead:
// the proxy, which gets workers of its own.
#ifndef ZM_RUN_FORK_H
#define ZM_RUN_FORK_H

#include <stdbool.h>

/// Whether the calling thread came through a fork that may have left its workers behind.
bool zm_fork_took_workers(void);

/// For such a thread only: has the proxy call `function`, and waits for it. Returns false, with
/// nothing called, if the proxy cannot be started.
bool zm_call_by_proxy(void (*function)(const void *context), const void *context);

#endif
