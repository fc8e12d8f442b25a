#include "run/fork.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "run/loader.h"

/// The thread that called fork is the child's main thread, so no other can have lost its workers.
static bool main_thread_lost_workers;

static struct {
    bool started;
    pthread_barrier_t meeting; ///< with the main thread, before and after each call
    void (*function)(const void *context);
    const void *context;
} proxy;

static _Thread_local bool was_only_thread;

static void before_fork(void) {
    struct stat threads; // a folder with two links, and one more for each thread
    was_only_thread = stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

static void after_fork_in_child(void) {
    main_thread_lost_workers |= !was_only_thread;
    proxy.started = false;
}

/// Whether this process has been forked and has not called exec since. See proc_pid_stat(5).
static bool is_child_of_fork(void) {
    enum { FIELDS_FROM_NAME_TO_FLAGS = 7, PF_FORKNOEXEC = 0x40 };
    char line[256] = "";
    const int file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const char *field = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    for (int k = 0; field && k < FIELDS_FROM_NAME_TO_FLAGS; k++)
        field = strchr(field + 1, ' ');
    return field && (strtoul(field, NULL, 10) & PF_FORKNOEXEC);
}

// The workers may be those of the host's own regions, so even a fork before our first run counts,
// and so does one before dlopen loaded us.
__attribute__((constructor)) static void watch_forks(void) {
    const int hosts_errno = errno;
    main_thread_lost_workers = is_child_of_fork();
    pthread_atfork(before_fork, NULL, after_fork_in_child);
    errno = hosts_errno;
}

bool zm_fork_took_workers(void) { return main_thread_lost_workers && gettid() == getpid(); }

static _Noreturn void *serve_calls(void *unused) {
    (void)unused;
    for (;;) {
        pthread_barrier_wait(&proxy.meeting);
        proxy.function(proxy.context);
        pthread_barrier_wait(&proxy.meeting);
    }
}

static bool start_proxy(void) {
    pthread_t thread;
    if (pthread_barrier_init(&proxy.meeting, NULL, 2) != 0 ||
        pthread_create(&thread, NULL, serve_calls, NULL) != 0)
        return false;
    pthread_detach(thread);
    zm_keep_loaded((zm_code_address)serve_calls);
    return true;
}

bool zm_call_by_proxy(void (*function)(const void *context), const void *context) {
    proxy.started = proxy.started || start_proxy();
    if (!proxy.started)
        return false;
    proxy.function = function;
    proxy.context = context;
    pthread_barrier_wait(&proxy.meeting);
    pthread_barrier_wait(&proxy.meeting);
    return true;
}
