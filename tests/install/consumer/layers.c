// A user's shared library with two compiled kernels, in C and in C++.
#include <string.h>

#include "mixed.h"
#include "ramp.h"

typedef zm_status (*kernel_maker)(zm_kernel **out, const zm_options *options);

static bool runs_compiled(const zm_kernel *kernel, const zm_tensor *x) {
    zm_plan *plan = NULL;
    const bool compiled =
        !zm_plan_create(&plan, kernel, x, 1, NULL, 1, 0) && zm_plan_is_compiled(plan);
    zm_plan_free(plan);
    return compiled;
}

/// Gives what is wrong with a kernel beside the same text at run time, or NULL.
static const char *fault_of(kernel_maker make, const char *text, const zm_tensor *x,
                            const zm_options *options) {
    static zm_param param;
    static zm_tensor by_loops, by_stages;
    zm_kernel *compiled = NULL, *staged = NULL;
    param.name = "x";
    param.dtype = ZM_F32;
    const char *fault = NULL;
    if (make(&compiled, options) || zm_compile_text(&staged, text, &param, 1, options) ||
        zm_run(compiled, x, 1, &by_loops, 1) || zm_run(staged, x, 1, &by_stages, 1))
        fault = zm_last_error();
    else if (!runs_compiled(compiled, x) || runs_compiled(staged, x))
        fault = "the loops are not used where they should be";
    else if (memcmp(by_loops.data, by_stages.data, zm_tensor_span_bytes(&by_stages)) != 0)
        fault = "loops and stages give different bits";
    zm_tensor_release(&by_loops);
    zm_tensor_release(&by_stages);
    zm_kernel_free(compiled);
    zm_kernel_free(staged);
    return fault;
}

const char *layers_fault(void);

const char *layers_fault(void) {
    static zm_options options;
    const int64_t shape[] = {41, 499};
    zm_tensor x;
    if (zm_tensor_create_filled(&x, ZM_F32, 2, shape, zm_fill_normal(0, 1, 1), NULL))
        return zm_last_error();
    const char *fault = NULL;
    for (int isa = ZM_ISA_PORTABLE; isa < ZM_ISA_END && !fault; isa++) {
        options.isa = (zm_isa)isa;
        if (!zm_isa_available(options.isa))
            continue;
        options.fast_math = false;
        fault = fault_of(mixed, "sum(x*x*x + x/3 + isnan(sqrt(x)) + f32(atan(f64(x))), axis=1)", &x,
                         &options);
        options.fast_math = true;
        fault = fault ? fault : fault_of(ramp, "y = x*1.1 + 2; y*y", &x, &options);
    }
    zm_tensor_release(&x);
    return fault;
}
