/// Version, limits and errors.
#ifndef ZIPMAP_BASE_H
#define ZIPMAP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ZM_VERSION_MAJOR 0
#define ZM_VERSION_MINOR 2
#define ZM_VERSION_PATCH 0

#ifdef __cplusplus
#define ZM_API extern "C" __attribute__((visibility("default")))
#else
#define ZM_API __attribute__((visibility("default")))
#endif

enum {
    ZM_MAX_RANK = 16,
    ZM_MAX_INPUTS = 64,
    ZM_MAX_OUTPUTS = 16,
    ZM_MAX_OPERATIONS = 65536,
    ZM_MAX_TEXT_BYTES = 1 << 20,
    ZM_MAX_NESTING = 256,
    ZM_MAX_THREADS = 1024,
};

/// What a call that can fail returns. A failed call changes no output tensor.
typedef enum zm_status {
    ZM_OK = 0,
    ZM_ERROR_ARGUMENT,    ///< NULL, a wrong count, an index out of range, misaligned data
    ZM_ERROR_DTYPE,       ///< a dtype that the operation does not take, or a value it cannot hold
    ZM_ERROR_SHAPE,       ///< shapes or axes that do not agree
    ZM_ERROR_NAME,        ///< an unknown or repeated name
    ZM_ERROR_SYNTAX,      ///< malformed text; the message has its line and column
    ZM_ERROR_OVERLAP,     ///< outputs that share memory
    ZM_ERROR_LIMIT,       ///< past a ZM_MAX_ limit, or a size that overflows
    ZM_ERROR_MEMORY,      ///< an allocation failed
    ZM_ERROR_IO,          ///< the system refused a file operation
    ZM_ERROR_FORMAT,      ///< a file's content is not what it should be
    ZM_ERROR_UNSUPPORTED, ///< a device or instruction set that is not available
} zm_status;

/// The cause of this thread's latest failure, valid until its next one. Never NULL.
ZM_API const char *zm_last_error(void);

/// "ok", "shape", "syntax" and so on.
ZM_API const char *zm_status_name(zm_status status);

/// The version of the linked library, such as "0.2.0".
ZM_API const char *zm_version(void);

#endif
