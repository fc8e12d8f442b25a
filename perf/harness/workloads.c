#include "workloads.h"

#include <string.h>

#include "invocation.h"

#ifdef WITH_COMPILED_KERNELS
#include "compiled.inc"
#define LOOPS(function) function
#else
#define LOOPS(function) NULL
#endif

const char *const group_names[GROUP_END] = {"kernels", "expressions", "jobs", "probes"};

const workload workloads[] = {
#include "workloads.inc"
};

const int n_workloads = COUNT(workloads);

const int workloads_seed = DRAWN_SEED;

const workload *workload_named(const char *name) {
    for (int i = 0; i < n_workloads; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    quit("there is no workload '%s'", name);
}

bool workload_fits(const workload *load, int size) { return load->group != JOBS || size >= 12; }
