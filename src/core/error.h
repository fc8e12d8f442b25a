// Setting the text behind zm_last_error().
#ifndef ZM_CORE_ERROR_H
#define ZM_CORE_ERROR_H

#include <errno.h>
#include <stdarg.h>

#include <zipmap/base.h>

enum { ZM_ERROR_BYTES = 1024 };

/// Sets this thread's message, which may itself be among the arguments. Never allocates.
__attribute__((format(printf, 1, 2), cold)) void zm_set_error(const char *format, ...);
__attribute__((format(printf, 1, 0), cold)) void zm_set_error_from_list(const char *format,
                                                                        va_list arguments);

/// Sets the message and gives `status`: `return zm_fail(ZM_ERROR_SHAPE, "...", ...)`. A macro, so
/// that compilers and analysers see which status comes back.
#define zm_fail(status, ...) (zm_set_error(__VA_ARGS__), (status))

static inline zm_status zm_out_of_memory(void) { return zm_fail(ZM_ERROR_MEMORY, "out of memory"); }

/// Sets the message to `action` and what errno says.
void zm_set_error_from_errno(const char *action);

static inline zm_status zm_fail_errno(const char *action) {
    const zm_status status = errno == ENOMEM ? ZM_ERROR_MEMORY : ZM_ERROR_IO;
    zm_set_error_from_errno(action);
    return status;
}

/// `subject`, or the end alone of one so long that it would crowd the cause out of a message.
const char *zm_shortened(const char *subject);

/// Gives `status` back, having put an operand's name or a path before the message of a failure.
static inline zm_status zm_blame(const char *subject, zm_status status) {
    if (status == ZM_OK)
        return ZM_OK;
    return zm_fail(status, "%s: %s", zm_shortened(subject), zm_last_error());
}

/// Returns from the calling function if `call` fails.
#define ZM_TRY(call)                                                                               \
    do {                                                                                           \
        const zm_status tried_ = (call);                                                           \
        if (tried_ != ZM_OK)                                                                       \
            return tried_;                                                                         \
    } while (0)

/// Returns from the calling function, naming the argument, if `pointer` is NULL.
#define ZM_REQUIRE(pointer)                                                                        \
    ZM_TRY((pointer) ? ZM_OK : zm_fail(ZM_ERROR_ARGUMENT, #pointer " is NULL"))

typedef struct zm_shape_text {
    char text[ZM_MAX_RANK * 22 + 3];
} zm_shape_text;

/// "[2, 3]", for a message: `zm_format_shape(rank, shape).text`.
zm_shape_text zm_format_shape(int rank, const int64_t *shape);

#endif
