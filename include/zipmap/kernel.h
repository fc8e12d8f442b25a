/// Kernels: compile once, run on any shapes.
#ifndef ZIPMAP_KERNEL_H
#define ZIPMAP_KERNEL_H

#include <stdio.h>

#include "graph.h"
#include "isa.h"
#include "tensor.h"

/// Immutable, and fixed to dtypes but not to shapes. Many threads may run one at once.
typedef struct zm_kernel zm_kernel;

enum { ZM_PARAM_WEAK = 1 };

/// An input of a text.
typedef struct zm_param {
    const char *name;
    zm_dtype dtype;
    uint32_t flags; ///< ZM_PARAM_WEAK: like a literal, it takes the type of what it meets
    uint64_t reserved[2];
} zm_param;

/// Loops that `zipmap compile` printed, and that were compiled with the program.
typedef struct zm_loops zm_loops;

/// NULL or `{0}` gives the defaults.
typedef struct zm_options {
    int threads;    ///< at most this many; 0 takes OpenMP's default, and 1 never enters OpenMP
    bool fast_math; ///< allows contracting `a*b + c`, and cheaper functions within 4 ULP
    zm_isa isa;     ///< the back end; ZM_ISA_AUTO is zm_isa_default()
    const zm_function *functions; ///< the caller's own functions, which a text calls by name
    int n_functions;
    const zm_loops *loops; ///< that plans use where they fit; they must outlive the kernel
    uint64_t reserved[7];
} zm_options;

/// Compiles a text whose free names are `params`. The caller frees the kernel.
ZM_API zm_status zm_compile_text(zm_kernel **out, const char *source, const zm_param *params,
                                 int n_params, const zm_options *options);

/// Compiles values of a graph, or reports the graph's first error. The caller frees the kernel.
ZM_API zm_status zm_compile(zm_kernel **out, const zm_graph *graph, const zm_value *outputs,
                            int n_outputs, const zm_options *options);

/// NULL is fine.
ZM_API void zm_kernel_free(zm_kernel *kernel);

/// 0 for NULL.
ZM_API int zm_kernel_input_count(const zm_kernel *kernel);
ZM_API int zm_kernel_output_count(const zm_kernel *kernel);

/// ZM_DTYPE_INVALID if there is no such input or output.
ZM_API zm_dtype zm_kernel_input_dtype(const zm_kernel *kernel, int input);
ZM_API zm_dtype zm_kernel_output_dtype(const zm_kernel *kernel, int output);

/// The back end that runs this kernel.
ZM_API zm_isa zm_kernel_isa(const zm_kernel *kernel);

/// Sets each of `outputs` to the dtype, shape and row-major strides that a run on `inputs` gives,
/// with no data until zm_tensor_allocate. The inputs need no data either. An output that is
/// `x[mask]` is set to `{0}`, since only a run can tell its length.
ZM_API zm_status zm_kernel_describe_outputs(const zm_kernel *kernel, const zm_tensor *inputs,
                                            int n_inputs, zm_tensor *outputs, int n_outputs);

/// Runs a kernel. The inputs must broadcast together, unless it has views, joins, gathers or scans.
/// An output set to `{0}` is allocated, and the caller releases it. A given one needs the result's
/// dtype and shape, though it may leave out axes of extent 1. It may overlap inputs, but not itself
/// or another output.
ZM_API zm_status zm_run(const zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                        zm_tensor *outputs, int n_outputs);

/// Prints the kernel's types and operations, for people to read; the layout may change.
ZM_API zm_status zm_kernel_explain(const zm_kernel *kernel, FILE *stream);

#endif
