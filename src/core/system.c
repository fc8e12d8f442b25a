#include "core/system.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio_ext.h>
#include <unistd.h>

#include "core/error.h"

int zm_open(const char *path, int flags, mode_t mode) {
    for (;;) {
        const int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
        if (descriptor >= 0 || errno != EINTR)
            return descriptor;
    }
}

size_t zm_read(FILE *stream, void *bytes, size_t count) {
    for (size_t done = 0;; clearerr(stream)) {
        errno = 0;
        done += fread((char *)bytes + done, 1, count - done, stream);
        if (done == count || !ferror(stream) || errno != EINTR)
            return done;
    }
}

sigset_t zm_signals_block(void) {
    sigset_t all, before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

void zm_signals_restore(const sigset_t *mask) { (void)pthread_sigmask(SIG_SETMASK, mask, NULL); }

static zm_status flush(FILE *stream) {
    return fflush(stream) != 0 || ferror(stream) ? zm_fail_errno("cannot write") : ZM_OK;
}

typedef struct sink {
    int descriptor;
    int error; ///< of the first write that failed
} sink;

static ssize_t write_all(void *cookie, const char *bytes, size_t count) {
    sink *to = cookie;
    for (size_t done = 0; done < count && !to->error;) {
        const ssize_t written = write(to->descriptor, bytes + done, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            to->error = errno;
    }
    return to->error ? 0 : (ssize_t)count;
}

// When a signal interrupts one of stdio's own writes, it drops what it had buffered, so the call
// cannot be repeated. This stream gives it a write that is never interrupted.
zm_status zm_write_to_descriptor(int descriptor, zm_writer writer, const void *content, int index) {
    sink to = {descriptor, 0};
    FILE *stream = fopencookie(&to, "w", (cookie_io_functions_t){.write = write_all});
    if (!stream)
        return zm_out_of_memory();
    const zm_status status = writer(stream, content, index);
    (void)fclose(stream);
    ZM_TRY(status);
    errno = to.error;
    return to.error ? zm_fail_errno("cannot write") : ZM_OK;
}

/// Flushes what the caller has buffered. Signals are let in during the wait for room, which may be
/// long, but not during the write.
static zm_status flush_pending(FILE *stream) {
    struct pollfd room = {.fd = fileno(stream), .events = POLLOUT};
    while (__fpending(stream) > 0 && poll(&room, 1, -1) < 0 && errno == EINTR)
        continue;
    const sigset_t mask = zm_signals_block();
    const zm_status status = flush(stream);
    zm_signals_restore(&mask);
    return status;
}

static zm_status write_locked(FILE *stream, zm_writer writer, const void *content) {
    // Only a write to a pipe, socket or terminal waits for a reader, and so can be interrupted.
    // These have no position either, so stdio does not mind being bypassed.
    const int descriptor = fileno(stream);
    if (descriptor >= 0 && lseek(descriptor, 0, SEEK_CUR) < 0 && errno == ESPIPE) {
        ZM_TRY(flush_pending(stream));
        return zm_write_to_descriptor(descriptor, writer, content, 0);
    }
    ZM_TRY(writer(stream, content, 0));
    return flush(stream);
}

zm_status zm_write_to_stream(FILE *stream, zm_writer writer, const void *content) {
    flockfile(stream);
    const zm_status status = write_locked(stream, writer, content);
    funlockfile(stream);
    return status;
}
