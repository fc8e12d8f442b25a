#include "cli/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/// As wide as the widest line. Spaces work on any terminal, where escape sequences might not.
#define BLANK_LINE "                                      "

static bool watched;
static struct timespec start;
static atomic_bool on_screen;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *current; ///< the activity; NULL in a pause
static int percent;         ///< negative if it is unknown

static long seconds_passed(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (long)(now.tv_sec - start.tv_sec) - (now.tv_nsec < start.tv_nsec);
}

static bool in_background(void) {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/// The caller holds the lock.
static void draw(void) {
    const long seconds = seconds_passed();
    if (!current || seconds < 1 || in_background())
        return;
    char share[16] = "", line[80];
    if (percent >= 0)
        (void)snprintf(share, sizeof share, " %d%%", percent);
    (void)snprintf(line, sizeof line, "zipmap: %s%s, %ld s", current, share, seconds);
    on_screen = true;
    (void)fprintf(stderr, "\r%-*s", (int)sizeof BLANK_LINE - 1, line);
}

/// Keeps the line alive while no report comes, as when the disk is being flushed.
static void *redraw_each_second(void *unused) {
    for (;;) {
        (void)sleep(1);
        pthread_mutex_lock(&lock);
        draw();
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_start(void) {
    watched = isatty(STDERR_FILENO);
    (void)clock_gettime(CLOCK_MONOTONIC, &start);
    pthread_t thread;
    if (watched && pthread_create(&thread, NULL, redraw_each_second, NULL) == 0)
        (void)pthread_detach(thread);
}

bool progress_is_watched(void) { return watched; }

void progress_report(const char *activity, double fraction) {
    if (!watched)
        return;
    const int reached = (int)(100 * fraction);
    pthread_mutex_lock(&lock);
    // The reports of several threads may come out of order.
    if (activity != current || reached > percent) {
        current = activity;
        percent = reached;
        draw();
    }
    pthread_mutex_unlock(&lock);
}

void progress_pause(void) {
    pthread_mutex_lock(&lock);
    current = NULL;
    progress_erase();
    pthread_mutex_unlock(&lock);
}

void progress_erase(void) {
    static const char eraser[] = "\r" BLANK_LINE "\r";
    if (atomic_exchange(&on_screen, false))
        (void)!write(STDERR_FILENO, eraser, sizeof eraser - 1);
}
