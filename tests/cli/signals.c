// A command that is ended while it saves.
#include <fcntl.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/shell.h"

static void set_up(void) {
    set_up_shell();
    // More than a pipe holds, and enough to start a second thread, which may be given the signal.
    static float zeros[1 << 19];
    const zm_tensor large = tensor_of(zeros, ZM_F32, COUNT_OF(zeros));
    assert_ok(zm_npy_save(&large, "x.npy"));
    write_text("a", "old");
    write_text("b.csv", "old");
    cr_assert(mkfifo("pipe", 0600) == 0);
}

// A command that fails early never opens the pipe that these tests wait on.
TestSuite(signals, .init = set_up, .timeout = 300);

enum { N_FILES = 5 };

/// Starts a command whose last output is the pipe. It is left waiting there with its files written.
static pid_t start_saving(int *reader, bool ignores_hangups) {
    const pid_t child = fork();
    cr_assert(child >= 0);
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, ignores_hangups ? SIG_IGN : SIG_DFL);
        execlp("zipmap", "zipmap", "eval", "exp(x), sum(x), x, x", "x=x.npy", "--threads", "2",
               "-o", "a", "-o", "b.csv", "-o", "new", "-o", "pipe", NULL);
        _exit(127);
    }
    *reader = open("pipe", O_RDONLY);
    return child;
}

static void drain(int reader) {
    char bytes[1 << 14];
    while (read(reader, bytes, sizeof bytes) > 0)
        continue;
    close(reader);
}

/// The signal that ended a child, or 0 if it succeeded.
static int ending_of(pid_t child) {
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && (status == 0 || WIFSIGNALED(status)));
    return status ? WTERMSIG(status) : 0;
}

static void check_nothing_stays(int number, int n_hidden) {
    int reader = -1;
    const pid_t child = start_saving(&reader, false);
    cr_assert_eq(count_files(), N_FILES + n_hidden);
    cr_assert(kill(child, number) == 0 && ending_of(child) == number);
    close(reader);
    cr_assert_eq(count_files(), N_FILES, "after signal %d", number);
    assert_text(text_of("a"), "old");
    assert_text(text_of("b.csv"), "old");
}

Test(signals, nothing_stays) {
    const int probe = open(".", O_RDWR | O_TMPFILE, 0600);
    if (probe < 0)
        cr_skip("this file system has no unnamed files");
    check_nothing_stays(SIGINT, 0);
    check_nothing_stays(SIGTERM, 0);
    check_nothing_stays(SIGKILL, 0);
}

Test(signals, nothing_stays_on_nfs) {
    act_as_on_nfs();
    check_nothing_stays(SIGINT, 3);
    check_nothing_stays(SIGTERM, 3);
    check_nothing_stays(SIGHUP, 3);
}

Test(signals, an_ignored_one_stays_ignored) {
    int reader = -1;
    const pid_t child = start_saving(&reader, true);
    cr_assert(kill(child, SIGHUP) == 0);
    drain(reader);
    cr_assert_eq(ending_of(child), 0);
}

Test(signals, one_that_comes_among_the_renames_waits_for_them_all) {
    int reader = -1;
    const pid_t child = start_saving(&reader, false);
    // The system itself sends the signal, at the first change to the folder.
    const int watch = inotify_init();
    cr_assert(inotify_add_watch(watch, ".", IN_CREATE | IN_MOVE) >= 0);
    cr_assert(fcntl(watch, F_SETOWN, child) == 0 && fcntl(watch, F_SETSIG, SIGTERM) == 0 &&
              fcntl(watch, F_SETFL, O_ASYNC) == 0);
    drain(reader);
    cr_assert_eq(ending_of(child), SIGTERM);
    close(watch);
    cr_assert_eq(count_files(), N_FILES + 1);
    prints("zipmap eval 'min(a), max(b)' a=a b=new && cat b.csv", "[1.]\n[0.]\n0.0\n");
}
