// Runs each test in a process of its own, as Criterion would.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "criterion/criterion.h"

enum { MAX_TESTS = 64 };

static struct {
    const char *name;
    void (*body)(void);
} tests[MAX_TESTS];
static int n_tests;

void add_test(const char *name, void (*body)(void)) {
    cr_assert(n_tests < MAX_TESTS);
    tests[n_tests].name = name;
    tests[n_tests++].body = body;
}

void require(const char *file, int line, bool holds, const char *format, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: failed: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

int main(void) {
    int failures = 0;
    for (int i = 0; i < n_tests; i++) {
        const pid_t child = fork();
        if (child == 0) {
            tests[i].body();
            return EXIT_SUCCESS;
        }
        int status = 0;
        const bool passed = child > 0 && waitpid(child, &status, 0) == child && status == 0;
        fprintf(stderr, "%s: %s\n", tests[i].name, passed ? "passed" : "FAILED");
        failures += !passed;
    }
    return n_tests > 0 && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
