#include "ops/produce.h"

#include "core/error.h"
#include "simd/fpenv.h"
#include "tensor/layout.h"

zm_options zm_exact_options(const zm_options *options) {
    zm_options exact = options ? *options : (zm_options){0};
    exact.fast_math = false;
    exact.n_functions = 0;
    exact.functions = NULL;
    return exact;
}

zm_status zm_deliver(zm_tensor *out, zm_tensor *fresh, zm_status status) {
    if (status == ZM_OK)
        *out = *fresh;
    else
        zm_tensor_release(fresh);
    return status;
}

static zm_status compile_recipe(zm_kernel **out, const zm_tensor *target, zm_recipe recipe,
                                void *context, const zm_options *options) {
    zm_graph *graph = NULL;
    ZM_TRY(zm_graph_create(&graph));
    zm_input(graph, "space", ZM_U8);
    zm_value value = {0};
    const zm_fpenv modes = zm_fpenv_enter();
    zm_status status = recipe(&value, graph, target, context);
    zm_fpenv_leave(modes);
    if (status == ZM_OK) {
        const zm_options exact = zm_exact_options(options);
        value = zm_cast(graph, value, target->dtype);
        status = zm_compile(out, graph, &value, 1, &exact);
    }
    zm_graph_free(graph);
    return status;
}

zm_status zm_produce(const zm_tensor *target, zm_recipe recipe, void *context,
                     const zm_options *options) {
    // An input that is never read gives the iteration space its shape.
    uint8_t unread = 0;
    zm_tensor space;
    ZM_TRY(zm_tensor_wrap(&space, &unread, ZM_U8, target->rank, target->shape,
                          (int64_t[ZM_MAX_RANK]){0}));
    zm_kernel *kernel = NULL;
    ZM_TRY(compile_recipe(&kernel, target, recipe, context, options));
    zm_tensor output = *target;
    const zm_status status = zm_run(kernel, &space, 1, &output, 1);
    zm_kernel_free(kernel);
    return status;
}

zm_tensor zm_flattened(const zm_tensor *tensor) {
    zm_tensor line = *tensor;
    line.rank = 1;
    line.shape[0] = zm_count_of(tensor);
    line.strides[0] = 1;
    return line.shape[0] == 0 || zm_restride(&line, tensor) ? line : *tensor;
}

zm_value zm_flat_index(zm_graph *graph, const zm_tensor *target, uint64_t first) {
    zm_value flat = zm_iteridx_as(graph, 0, ZM_U64);
    for (int axis = 1; axis < target->rank; axis++)
        flat = zm_fma(graph, flat, zm_imm(graph, target->shape[axis]),
                      zm_iteridx_as(graph, axis, ZM_U64));
    return first ? zm_add(graph, flat, zm_imm(graph, first)) : flat;
}

zm_value zm_call_on_index(zm_graph *graph, zm_block_fn call, void *context, zm_dtype dtype,
                          zm_value flat) {
    const zm_overload overload = {.call = call, .output = dtype, .inputs = (zm_dtype[]){ZM_U64}};
    const zm_function function = {.name = "from_index",
                                  .n_inputs = 1,
                                  .overloads = &overload,
                                  .n_overloads = 1,
                                  .context = context};
    return zm_call(graph, &function, &flat, 1);
}
