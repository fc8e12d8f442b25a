/// The measurements that are not a workload's. Each probe prints its figures.
#ifndef PERF_PROBES_H
#define PERF_PROBES_H

/// Runs the probes that the filter selects, and returns how many.
int run_probes(void);
void list_probes(void);

void probe_apply(void);        ///< zm_apply against the same body in an OpenMP loop
void probe_copy(void);         ///< zm_tensor_copy against memcpy
void probe_hoisting(void);     ///< costly functions of broadcast operands against none
void probe_stencil(void);      ///< two stencils against a product that moves the same bytes
void probe_compile(void);      ///< the time from text to a kernel
void probe_threads(void);      ///< two threads against one
void probe_instructions(void); ///< a tiny planned run under callgrind

/// What probe_instructions has callgrind watch: runs a workload's plan on a few elements.
void run_tiny(const char *name);

#endif
