#include "cli/signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/mapping.h"
#include "cli/progress.h"

static pthread_t main_thread;
static const zm_save *_Atomic guarded;

void signals_guard(const zm_save *save) { guarded = save; }

static void clean_up(void) {
    if (guarded)
        zm_save_abandon(guarded);
    progress_erase();
}

/// The signal takes effect as its handler returns.
static void die_of(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void on_request_to_end(int number) {
    // The main thread makes signals wait while it replaces files, so they must all go through it.
    if (!pthread_equal(pthread_self(), main_thread)) {
        const int error = errno;
        (void)pthread_kill(main_thread, number);
        errno = error;
        return;
    }
    clean_up();
    die_of(number);
}

static void on_bus_error(int number, siginfo_t *fault, void *context) {
    (void)context;
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reported)) // another thread is about to end the process
        (void)pause();
    clean_up();
    const char *message = fault->si_code > 0 ? mapping_failure_at(fault->si_addr) : NULL;
    if (message) {
        (void)!write(STDERR_FILENO, message, strlen(message));
        _exit(EXIT_FAILED);
    }
    die_of(number);
}

void signals_handle(void) {
    static const int requests[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                   SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    main_thread = pthread_self();
    struct sigaction action = {.sa_handler = on_request_to_end, .sa_flags = SA_RESTART}, before;
    (void)sigfillset(&action.sa_mask);
    for (size_t k = 0; k < sizeof requests / sizeof *requests; k++)
        if (sigaction(requests[k], NULL, &before) == 0 && before.sa_handler == SIG_DFL) // not nohup
            (void)sigaction(requests[k], &action, NULL);

    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    (void)sigaction(SIGBUS, &action, NULL);
    // A write past the limit on file size then fails as on a full disk.
    (void)signal(SIGXFSZ, SIG_IGN);
}
