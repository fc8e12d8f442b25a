#include "embed/heap.h"

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LIVE = 4096 };

static atomic_bool watching;
static atomic_int attempts;
static int first_failure;
static bool keeps_failing;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live[MAX_LIVE];
static int n_live;

void heap_watch(int failing, bool stays_full) {
    first_failure = failing;
    keeps_failing = stays_full;
    attempts = 0;
    n_live = 0;
    watching = true;
}

heap_report heap_stop(void) {
    watching = false;
    const heap_report report = {attempts, n_live};
    memset(live, 0, sizeof live); // so that LeakSanitizer can say where a leak is from
    return report;
}

static bool is_refused(void) {
    if (!watching)
        return false;
    const int attempt = attempts++;
    if (attempt != first_failure && !(keeps_failing && attempt > first_failure))
        return false;
    errno = ENOMEM;
    return true;
}

static void *remember(void *block) {
    if (watching && block) {
        pthread_mutex_lock(&lock);
        if (n_live == MAX_LIVE)
            abort();
        live[n_live++] = block;
        pthread_mutex_unlock(&lock);
    }
    return block;
}

static void forget(const void *block) {
    if (!watching)
        return;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < n_live; i++)
        if (live[i] == block)
            live[i] = live[--n_live];
    pthread_mutex_unlock(&lock);
}

// CMakeLists.txt reads the functions to wrap from the lines that start with WRAP.
// NOLINTBEGIN(bugprone-macro-parentheses): types, and lists of parameters and arguments
#define WRAP(name, type, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

#define WRAP_SOURCE(name, type, parameters, arguments)                                             \
    WRAP(name, type, parameters) { return is_refused() ? NULL : remember(__real_##name arguments); }
// NOLINTEND(bugprone-macro-parentheses)

WRAP_SOURCE(malloc, void *, (size_t size), (size))
WRAP_SOURCE(calloc, void *, (size_t count, size_t size), (count, size))
WRAP_SOURCE(aligned_alloc, void *, (size_t alignment, size_t size), (alignment, size))
WRAP_SOURCE(strdup, char *, (const char *text), (text))
WRAP_SOURCE(strndup, char *, (const char *text, size_t size), (text, size))
WRAP_SOURCE(fopen, FILE *, (const char *path, const char *mode), (path, mode))
WRAP_SOURCE(fdopen, FILE *, (int file, const char *mode), (file, mode))
WRAP_SOURCE(fmemopen, FILE *, (void *data, size_t size, const char *mode), (data, size, mode))
WRAP_SOURCE(fopencookie, FILE *, (void *cookie, const char *mode, cookie_io_functions_t calls),
            (cookie, mode, calls))
WRAP_SOURCE(newlocale, locale_t, (int mask, const char *name, locale_t base), (mask, name, base))

WRAP(realloc, void *, (void *block, size_t size)) {
    if (is_refused())
        return NULL;
    forget(block);
    return remember(__real_realloc(block, size));
}

WRAP(free, void, (void *block)) {
    forget(block);
    __real_free(block);
}

WRAP(fclose, int, (FILE * stream)) {
    forget(stream);
    return __real_fclose(stream);
}

WRAP(freelocale, void, (locale_t locale)) {
    forget(locale);
    __real_freelocale(locale);
}
