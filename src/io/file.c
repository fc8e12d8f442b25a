#include "io/file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/system.h"

const char *zm_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

zm_status zm_path_beside(char **out, const char *path, const char *name) {
    const size_t folder = name[0] == '/' ? 0 : (size_t)(zm_path_name(path) - path);
    const size_t rest = strlen(name) + 1;
    char *joined = malloc(folder + rest);
    if (!joined)
        return zm_out_of_memory();
    memcpy(joined, path, folder);
    memcpy(joined + folder, name, rest);
    *out = joined;
    return ZM_OK;
}

int zm_path_descriptor(const char *path) {
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int descriptor = 0; descriptor < 3; descriptor++)
        if (strcmp(path, standard[descriptor]) == 0)
            return descriptor;
    const char *name = zm_path_name(path);
    char *end = NULL;
    const unsigned long number = strtoul(name, &end, 10);
    const bool listed = (name - path == 8 && strncmp(path, "/dev/fd/", 8) == 0) ||
                        (name - path == 14 && strncmp(path, "/proc/self/fd/", 14) == 0);
    return listed && end != name && !*end && number <= INT_MAX ? (int)number : -1;
}

int zm_path_open(const char *path, int flags) {
    // Opening /dev/stdout anew would start a redirected file from its top, and fails on a socket.
    const int shared = zm_path_descriptor(path);
    return shared >= 0 ? fcntl(shared, F_DUPFD_CLOEXEC, 0) : zm_open(path, flags, 0);
}

zm_status zm_stream_open(FILE **out, const char *path) {
    const int descriptor = zm_path_open(path, O_RDONLY);
    if (descriptor < 0)
        return zm_fail_errno("cannot open");
    *out = fdopen(descriptor, "rb");
    if (*out) {
        (void)setvbuf(*out, NULL, _IONBF, 0);
        return ZM_OK;
    }
    const zm_status status = zm_fail_errno("cannot open");
    (void)close(descriptor);
    return status;
}
