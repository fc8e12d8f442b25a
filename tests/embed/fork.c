// A child of fork has none of its parent's threads, and an OpenMP runtime left to itself waits for
// them for ever.
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "embed/jobs.h"

/// Whether the jobs pass in a child, in its child, and so on.
static bool descendants_pass(const job_set *jobs, int generations) {
    bool passed = true;
    int depth = 0;
    for (; depth < generations && passed; depth++) {
        const pid_t child = fork();
        if (child != 0) {
            int status = 0;
            passed = child > 0 && waitpid(child, &status, 0) == child && status == 0;
            break;
        }
        alarm(60); // ends a hang
        passed = jobs_pass(jobs);
    }
    if (depth > 0)
        _exit(!passed);
    return passed;
}

Test(host_fork, threaded_runs_go_on_in_parent_and_child) {
    job_set jobs = jobs_create(3);
    for (int i = 0; i < 2; i++) {
        cr_assert(jobs_pass(&jobs));
        cr_assert(descendants_pass(&jobs, 2));
    }
    jobs_free(&jobs);
}

Test(host_fork, after_only_the_host_has_used_openmp) {
    job_set jobs = jobs_create(3);
    atomic_int arrivals = 0;
#pragma omp parallel num_threads(3)
    arrivals++;
    cr_assert(arrivals == 3);
    cr_assert(descendants_pass(&jobs, 1));
    jobs_free(&jobs);
}

static atomic_bool stopping;

static void *run_until_stopped(void *jobs) {
    while (!stopping)
        if (!jobs_pass(jobs))
            return NULL;
    return jobs;
}

Test(host_fork, while_another_thread_is_in_a_run) {
    if (SANITIZED)
        cr_skip("a sanitizer's allocator may be forked with its locks held");
    job_set jobs = jobs_create(3);
    pthread_t other;
    void *result = NULL;
    cr_assert_eq(pthread_create(&other, NULL, run_until_stopped, &jobs), 0);
    for (int i = 0; i < 8; i++)
        cr_expect(jobs_pass(&jobs) && descendants_pass(&jobs, 1));
    stopping = true;
    cr_assert_eq(pthread_join(other, &result), 0);
    cr_assert_not_null(result);
    jobs_free(&jobs);
}
