// Which threads the process has.
#ifndef ZM_TESTS_SUPPORT_CENSUS_H
#define ZM_TESTS_SUPPORT_CENSUS_H

#include <dirent.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct census {
    int count;
    long id_sum; ///< changes when a thread is replaced, since Linux hands out ids in turn
} census;

static inline census take_census(void) {
    census threads = {0};
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        abort();
    for (const struct dirent *task; (task = readdir(tasks));) {
        const long id = strtol(task->d_name, NULL, 10);
        threads.count += id > 0;
        threads.id_sum += id;
    }
    closedir(tasks);
    return threads;
}

/// Whether no thread has started or ended since `before` was taken.
static inline bool threads_are_as(census before) {
    const census now = take_census();
    return now.count == before.count && now.id_sum == before.id_sum;
}

#endif
