#include <string.h>
#include <zipmap/zipmap.h>

#include "host/plugins.h"

static bool softmax(zm_tensor *output, const zm_named *x, int threads) {
    const zm_options options = {.threads = threads};
    // Fresh memory may hold the last run's result, which would hide a part that was never run.
    return zm_tensor_create_filled(output, ZM_F32, 2, x->tensor.shape, zm_fill_one(),
                                   &(zm_options){.threads = 1}) == ZM_OK &&
           zm_eval("e = exp(x - max(x)); e / sum(e)", x, 1, output, 1, &options) == ZM_OK;
}

static bool run(int threads) {
    zm_named x = {.name = "x"};
    zm_tensor got = {0}, wanted = {0};
    const bool passed =
        zm_tensor_create_filled(&x.tensor, ZM_F32, 2, (int64_t[]){512, 512},
                                zm_fill_normal(0, 1, 1), &(zm_options){.threads = 1}) == ZM_OK &&
        softmax(&wanted, &x, 1) && softmax(&got, &x, threads) &&
        memcmp(got.data, wanted.data, zm_tensor_span_bytes(&got)) == 0;
    zm_tensor_release(&x.tensor);
    zm_tensor_release(&got);
    zm_tensor_release(&wanted);
    return passed;
}

const zipmap_plugin zipmap_calls = {run};
