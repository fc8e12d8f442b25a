// Pipes, in a host whose signals interrupt system calls. A peer process moves the data in small
// pieces, and before each one it signals the test as that sleeps in a call.
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/files.h"

enum { COUNT = 6000, PIPE_BYTES = 4096 };

static int32_t numbers[COUNT];
static zm_tensor tensor;
static volatile sig_atomic_t n_signals;

static void count_signal(int number) { (void)number, n_signals++; }

static void set_up(void) {
    enter_scratch_folder();
    for (int i = 0; i < COUNT; i++)
        numbers[i] = 7 * i;
    tensor = tensor_of(numbers, ZM_I32, COUNT);
    cr_assert(mkfifo("pipe", 0600) == 0);
    cr_assert(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count_signal}, NULL) == 0);
}

TestSuite(interruptions, .init = set_up);

static void wait_until_asleep(pid_t process) {
    char path[32], status[4096];
    snprintf(path, sizeof path, "/proc/%d/status", process);
    do {
        const int file = open(path, O_RDONLY);
        const ssize_t length = read(file, status, sizeof status - 1);
        if (length <= 0 || close(file) != 0)
            _exit(1);
        status[length] = '\0';
    } while (!strstr(status, "State:\tS") || !strstr(status, "SigPnd:\t0000000000000000"));
}

/// Twice, since the first signal may only shorten a call that has moved some bytes.
static void interrupt(pid_t process) {
    for (int i = 0; i < 2; i++) {
        wait_until_asleep(process);
        tgkill(process, process, SIGUSR1);
    }
    wait_until_asleep(process);
}

static pid_t start_copying(const char *from, const char *to) {
    const pid_t test = getpid(), peer = fork();
    cr_assert(peer >= 0);
    if (peer > 0)
        return peer;
    // A test that fails never opens its end of the pipe.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    interrupt(test); // as it opens the pipe
    const int source = open(from, O_RDONLY), sink = open(to, O_WRONLY | O_CREAT, 0600);
    char piece[PIPE_BYTES];
    for (size_t size = 5;; size = size < PIPE_BYTES / 4 ? 4 * size : PIPE_BYTES) {
        interrupt(test);
        const ssize_t got = read(source, piece, size);
        if (got <= 0 || write(sink, piece, (size_t)got) != got)
            _exit(got != 0);
    }
}

static void finish(pid_t peer) {
    int status = -1;
    while (waitpid(peer, &status, 0) < 0)
        continue;
    cr_assert(status == 0 && n_signals > 0);
}

Test(interruptions, loading) {
    assert_ok(zm_npy_save(&tensor, "x.npy"));
    zm_tensor loaded;
    const pid_t peer = start_copying("x.npy", "pipe");
    assert_ok(zm_npy_load(&loaded, "pipe"));
    finish(peer);
    cr_assert(memcmp(loaded.data, numbers, sizeof numbers) == 0);
    zm_tensor_release(&loaded);
}

Test(interruptions, reading_a_template) {
    write_text("t", "a ${type} in a template that takes three reads");
    char *text = NULL;
    const pid_t peer = start_copying("t", "pipe");
    assert_ok(zm_render(&text, &(zm_template){.path = "pipe", .dtype = ZM_F32}));
    finish(peer);
    assert_text(text, "a float in a template that takes three reads");
    free(text);
}

/// What `save` sends through the pipe must be what it puts in a file. It is more than a pipe holds.
static void check_saving(zm_status (*save)(const char *path)) {
    assert_ok(
        zm_tensor_wrap(&tensor, numbers, ZM_I32, 2, (int64_t[]){4, COUNT}, (int64_t[]){0, 1}));
    assert_ok(save("wanted"));
    const pid_t peer = start_copying("pipe", "got");
    assert_ok(save("pipe"));
    finish(peer);
    cr_assert(signal(SIGUSR1, SIG_IGN) != SIG_ERR && system("cmp wanted got") == 0);
}

#define SAVING_TEST(name)                                                                          \
    static zm_status name(const char *path);                                                       \
    Test(interruptions, name) { check_saving(name); }                                              \
    static zm_status name(const char *path)

SAVING_TEST(saving) { return zm_npy_save(&tensor, path); }

SAVING_TEST(saving_as_text) { return zm_savetxt(&tensor, path, NULL); }

SAVING_TEST(rendering) {
    static char text[100000];
    memset(text, 'x', sizeof text - 1);
    return zm_render_to_file(&(zm_template){.text = text}, path);
}

/// The stream is left with bytes in its buffer, and a pipe with no room for them.
static FILE *open_with_pending_text(const char *path) {
    static char filler[PIPE_BYTES];
    FILE *stream = NULL;
    while (!stream)
        stream = fopen(path, "w");
    (void)fcntl(fileno(stream), F_SETPIPE_SZ, PIPE_BYTES);
    cr_assert(write(fileno(stream), filler, sizeof filler) == sizeof filler);
    fputs("pending", stream);
    return stream;
}

SAVING_TEST(writing_to_a_stream) {
    FILE *stream = open_with_pending_text(path);
    const zm_status status = zm_npy_write(&tensor, stream);
    cr_assert(!ferror(stream) && fclose(stream) == 0);
    return status;
}

SAVING_TEST(printing) {
    FILE *stream = open_with_pending_text(path);
    const zm_status status =
        zm_tensor_print(&tensor, stream, &(zm_print_options){.threshold = INT64_MAX});
    cr_assert(!ferror(stream) && fclose(stream) == 0);
    return status;
}

SAVING_TEST(explaining_a_kernel) {
    zm_kernel *kernel = NULL;
    assert_ok(
        zm_compile_text(&kernel, "x + 1", &(zm_param){.name = "x", .dtype = ZM_F32}, 1, NULL));
    FILE *stream = open_with_pending_text(path);
    const zm_status status = zm_kernel_explain(kernel, stream);
    cr_assert(!ferror(stream) && fclose(stream) == 0);
    zm_kernel_free(kernel);
    return status;
}
