// With _GNU_SOURCE, strerror_r gives a pointer in glibc and an int in musl. POSIX's is one in both.
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L

#include "core/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/c_locale.h"

static _Thread_local char message[ZM_ERROR_BYTES];

void zm_set_error_from_list(const char *format, va_list arguments) {
    char text[ZM_ERROR_BYTES];
    locale_t caller = zm_c_locale_enter();
    (void)vsnprintf(text, sizeof text, format, arguments);
    zm_c_locale_leave(caller);
    memcpy(message, text, strlen(text) + 1);
}

void zm_set_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    zm_set_error_from_list(format, arguments);
    va_end(arguments);
}

void zm_set_error_from_errno(const char *action) {
    char cause[128] = "unknown error";
    (void)strerror_r(errno, cause, sizeof cause);
    zm_set_error("%s: %s", action, cause);
}

const char *zm_shortened(const char *subject) {
    const size_t length = strlen(subject), most = ZM_ERROR_BYTES / 4;
    return length > most ? subject + length - most : subject;
}

const char *zm_last_error(void) { return message; }

const char *zm_status_name(zm_status status) {
    switch (status) {
    case ZM_OK: return "ok";
    case ZM_ERROR_ARGUMENT: return "argument";
    case ZM_ERROR_DTYPE: return "dtype";
    case ZM_ERROR_SHAPE: return "shape";
    case ZM_ERROR_NAME: return "name";
    case ZM_ERROR_SYNTAX: return "syntax";
    case ZM_ERROR_OVERLAP: return "overlap";
    case ZM_ERROR_LIMIT: return "limit";
    case ZM_ERROR_MEMORY: return "memory";
    case ZM_ERROR_IO: return "io";
    case ZM_ERROR_FORMAT: return "format";
    case ZM_ERROR_UNSUPPORTED: return "unsupported";
    }
    return "invalid";
}

zm_shape_text zm_format_shape(int rank, const int64_t *shape) {
    zm_shape_text out = {"["};
    size_t length = 1;
    for (int axis = 0; axis < rank; axis++)
        length += (size_t)snprintf(out.text + length, sizeof out.text - length, "%s%" PRId64,
                                   axis ? ", " : "", shape[axis]);
    out.text[length] = ']';
    return out;
}
