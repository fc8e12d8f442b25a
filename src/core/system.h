// System calls and streams that a signal's handler does not cut short.
#ifndef ZM_CORE_SYSTEM_H
#define ZM_CORE_SYSTEM_H

#include <signal.h>
#include <stdio.h>
#include <sys/types.h>

#include <zipmap/base.h>

/// open(), for a descriptor that is closed on exec and is never a controlling terminal.
int zm_open(const char *path, int flags, mode_t mode);

/// fread() of bytes: gives fewer than `count` only at the stream's end or after a real error.
size_t zm_read(FILE *stream, void *bytes, size_t count);

/// Writes item number `index` of `content`. It may leave failed writes for its caller to notice.
typedef zm_status (*zm_writer)(FILE *stream, const void *content, int index);

/// Runs `writer` on a stream that leads to `descriptor`, which stays open, and flushes it.
zm_status zm_write_to_descriptor(int descriptor, zm_writer writer, const void *content, int index);

/// The same for a stream of the caller's, which is locked meanwhile. The index is 0.
zm_status zm_write_to_stream(FILE *stream, zm_writer writer, const void *content);

/// Makes this thread's signals wait, and gives the mask that zm_signals_restore takes.
sigset_t zm_signals_block(void);
void zm_signals_restore(const sigset_t *mask);

#endif
