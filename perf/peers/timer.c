// Times a text on NumPy's own arrays, for sweep.py.
#include <time.h>

#include <zipmap/zipmap.h>

enum { MOST_INPUTS = 3 };

/// As sweep.py lays it out.
typedef struct array {
    void *data;
    const char *dtype;
    int64_t shape[2], strides[2];
} array;

/// Runs a text of the inputs a, b and c `count` times on one thread, with fast_math. The output
/// follows them in `arrays`. Gives the seconds of one run, or 0 if it is refused.
__attribute__((visibility("default"))) double time_text(const char *text, const array *arrays,
                                                        int n_inputs, int count);

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool wrap(zm_tensor *out, const array *given) {
    zm_dtype dtype = ZM_DTYPE_INVALID;
    return zm_dtype_parse(&dtype, given->dtype) == ZM_OK &&
           zm_tensor_wrap(out, given->data, dtype, 2, given->shape, given->strides) == ZM_OK;
}

double time_text(const char *text, const array *arrays, int n_inputs, int count) {
    zm_param params[MOST_INPUTS] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
    zm_tensor tensors[MOST_INPUTS + 1];
    for (int k = 0; k <= n_inputs; k++)
        if (!wrap(&tensors[k], &arrays[k]))
            return 0;
    for (int k = 0; k < n_inputs; k++)
        params[k].dtype = tensors[k].dtype;
    zm_kernel *kernel = NULL;
    const zm_options options = {.threads = 1, .fast_math = true};
    bool runs = zm_compile_text(&kernel, text, params, n_inputs, &options) == ZM_OK;
    double start = 0;
    for (int run = -1; run < count && runs; run++) {
        start = run == 0 ? now() : start;
        runs = zm_run(kernel, tensors, n_inputs, &tensors[n_inputs], 1) == ZM_OK;
    }
    const double seconds = (now() - start) / count;
    zm_kernel_free(kernel);
    return runs ? seconds : 0;
}
