#include "invocation.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

settings invocation;

static int complaints;

bool selected(const char *name) {
    return !invocation.filtered || regexec(&invocation.filter, name, 0, NULL, 0) == 0;
}

void progress(const char *text) {
    fflush(stdout);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%.70s", text);
}

void complain(const char *subject, const char *cause) {
    progress("");
    fprintf(stderr, "FAILED %s: %s\n", subject, cause);
    complaints++;
}

int complaint_count(void) { return complaints; }

void quit(const char *format, ...) {
    progress("");
    va_list arguments;
    va_start(arguments, format);
    fputs("perf: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

void require(zm_status status) {
    if (status != ZM_OK)
        quit("%s", zm_last_error());
}
