#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "invocation.h"
#include "job.h"
#include "probes.h"
#include "workloads.h"

enum { ELEMENTS = 16, RUNS = 1000 };

typedef struct profile {
    double instructions, allocations;
} profile;

void run_tiny(const char *name) {
    const workload *load = workload_named(name);
    inputs in;
    job work;
    inputs_create(&in, load->inputs, ELEMENTS);
    require(job_create(&work, load->expression, &in, (zm_options){0}, NULL));
    contender runner = job_planned(&work);
    for (int i = 0; i < RUNS; i++)
        runner.call(runner.context);
    job_release(&work);
    inputs_release(&in);
}

static bool names_allocator(const char *line) {
    static const char *const allocators[] = {
        "malloc", "calloc", "realloc", "aligned_alloc", "memalign", "posix_memalign", "mmap"};
    for (int i = 0; i < COUNT(allocators); i++)
        if (strstr(line, allocators[i]))
            return true;
    return false;
}

/// In callgrind's format, "cfn=CALLEE" comes just before "calls=COUNT ...".
static profile read_profile(FILE *file) {
    profile total = {0};
    char line[1024];
    for (bool allocator = false; fgets(line, sizeof line, file);) {
        if (strncmp(line, "summary:", 8) == 0)
            total.instructions = strtod(line + 8, NULL);
        if (allocator && strncmp(line, "calls=", 6) == 0)
            total.allocations += strtod(line + 6, NULL);
        allocator = strncmp(line, "cfn=", 4) == 0 && names_allocator(line);
    }
    return total;
}

/// Runs this program's --tiny under callgrind, counting only inside zm_plan_run. Returns an errno
/// if valgrind cannot start, and otherwise 0, with no instructions if it failed.
static int watch(profile *out, const char *name) {
    FILE *file = tmpfile();
    if (!file)
        return errno;
    char *self = realpath("/proc/self/exe", NULL), output[64], tiny[64];
    snprintf(output, sizeof output, "--callgrind-out-file=/proc/self/fd/%d", fileno(file));
    snprintf(tiny, sizeof tiny, "--tiny=%s", name);
    char *arguments[] = {"valgrind",
                         "--quiet",
                         "--tool=callgrind",
                         "--toggle-collect=zm_plan_run",
                         "--compress-strings=no",
                         output,
                         self,
                         tiny,
                         NULL};
    // No ZIPMAP_ISA: valgrind's CPU has no AVX-512.
    char *environment[] = {"LD_BIND_NOW=1", NULL};
    pid_t child;
    int status, error = posix_spawnp(&child, "valgrind", NULL, NULL, arguments, environment);
    *out = (profile){0};
    if (!error && waitpid(child, &status, 0) == child && status == 0)
        *out = read_profile(file);
    free(self);
    fclose(file);
    return error;
}

void probe_instructions(void) {
    static const char *const names[] = {"fma", "select"};
    for (int i = 0; i < COUNT(names); i++) {
        profile total = {0};
        int error = invocation.smoke ? 0 : watch(&total, names[i]);
        if (invocation.smoke) { // A sanitized or emulated build cannot run under valgrind.
            run_tiny(names[i]);
        } else if (error) {
            printf("  not measured: cannot start valgrind: %s\n", strerror(error));
            return;
        } else if (total.instructions == 0) {
            complain(names[i], "callgrind counted nothing");
        } else {
            printf("  %s: %.0f instructions and %g allocations a run\n", names[i],
                   total.instructions / RUNS, total.allocations / RUNS);
        }
    }
}
