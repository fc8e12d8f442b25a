#include "core/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/c_locale.h"

static _Thread_local char message[ZM_ERROR_BYTES];

void zm_set_error(const char *format, ...) {
    char text[ZM_ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    locale_t caller = zm_c_locale_enter();
    (void)vsnprintf(text, sizeof text, format, arguments);
    zm_c_locale_leave(caller);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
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
