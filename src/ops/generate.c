#include <zipmap/visit.h>

#include <zipmap/access.h>

#include "core/element.h"
#include "core/error.h"
#include "ops/produce.h"
#include "tensor/check.h"
#include "tensor/layout.h"

typedef struct generator {
    const zm_tensor *tensor;
    zm_generate_fn generate;
    void *context;
} generator;

static void generate_block(void *out, const void *const *inputs, int64_t count, void *context) {
    const generator *job = context;
    const zm_tensor *tensor = job->tensor;
    const int64_t size = (int64_t)zm_dtype_size(tensor->dtype);
    const int64_t *flat = inputs[0];
    for (int64_t i = 0; i < count; i++) {
        int64_t index[ZM_MAX_RANK];
        zm_unflatten(index, tensor->rank, tensor->shape, flat[i]);
        zm_element_store((char *)out + i * size, tensor->dtype, job->generate(index, job->context));
    }
}

static zm_status call_generator(zm_value *out, zm_graph *graph, const zm_tensor *target,
                                void *job) {
    *out = zm_call_on_index(graph, generate_block, job, target->dtype,
                            zm_flat_index(graph, target, 0));
    return ZM_OK;
}

zm_status zm_tensor_generate(const zm_tensor *tensor, zm_generate_fn generate, void *context,
                             int threads) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_REQUIRE(generate);
    if (threads != 0 && threads != 1) {
        generator job = {tensor, generate, context};
        const zm_tensor target = zm_flattened(tensor);
        return zm_produce(&target, call_generator, &job, &(zm_options){.threads = threads});
    }
    for (zm_iterator at = zm_tensor_begin(tensor); at.element; zm_iterator_next(&at))
        zm_element_store(at.element, tensor->dtype, generate(at.index, context));
    return ZM_OK;
}
