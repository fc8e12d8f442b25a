// The calls that compile a kernel, run it once and free it.
#include <zipmap/eval.h>

#include <stdlib.h>

#include "core/error.h"
#include "core/reserved.h"
#include "expr/graph.h"

static zm_status check_input_count(bool given, int n_inputs) {
    if (n_inputs > ZM_MAX_INPUTS)
        return zm_fail(ZM_ERROR_LIMIT, "%d inputs are past the limit of %d", n_inputs,
                       ZM_MAX_INPUTS);
    if (n_inputs < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the count of inputs, %d, is negative", n_inputs);
    return n_inputs > 0 && !given ? zm_fail(ZM_ERROR_ARGUMENT, "inputs is NULL") : ZM_OK;
}

static zm_status run_once(zm_kernel *kernel, const zm_tensor *inputs, int n_inputs,
                          zm_tensor *outputs, int n_outputs) {
    const zm_status status = zm_run(kernel, inputs, n_inputs, outputs, n_outputs);
    zm_kernel_free(kernel);
    return status;
}

zm_status zm_eval(const char *source, const zm_named *inputs, int n_inputs, zm_tensor *outputs,
                  int n_outputs, const zm_options *options) {
    ZM_TRY(check_input_count(inputs, n_inputs));
    zm_param params[ZM_MAX_INPUTS];
    for (int k = 0; k < n_inputs; k++) {
        ZM_TRY(zm_check_reserved(inputs[k].reserved, sizeof inputs[k].reserved, "zm_named"));
        params[k] = (zm_param){
            .name = inputs[k].name, .dtype = inputs[k].tensor.dtype, .flags = inputs[k].flags};
    }
    // Not on the stack, which may be small.
    zm_tensor *tensors = malloc((size_t)(n_inputs + 1) * sizeof *tensors);
    if (!tensors)
        return zm_out_of_memory();
    for (int k = 0; k < n_inputs; k++)
        tensors[k] = inputs[k].tensor;
    zm_kernel *kernel = NULL;
    zm_status status =
        zm_compile_text(&kernel, source, n_inputs ? params : NULL, n_inputs, options);
    if (status == ZM_OK)
        status = run_once(kernel, tensors, n_inputs, outputs, n_outputs);
    free(tensors);
    return status;
}

/// `value` over the whole iteration space, if its kernel will have one.
static zm_value in_full(zm_graph *graph, zm_value value) {
    const zm_term *term = zm_graph_find(graph, value);
    return term && term->uses_form ? value : zm_expand(graph, value);
}

zm_status zm_zipmapreduce(zm_lambda lambda, void *user, const zm_tensor *inputs, int n_inputs,
                          zm_reducer reducer, zm_axes axes, zm_tensor *output,
                          const zm_options *options) {
    ZM_REQUIRE(lambda);
    ZM_TRY(check_input_count(inputs, n_inputs));
    if (reducer == ZM_REDUCE_NONE && axes.count != 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "axes are given, but no reducer");
    zm_graph *graph = NULL;
    ZM_TRY(zm_graph_create(&graph));
    zm_value values[ZM_MAX_INPUTS] = {0};
    for (int k = 0; k < n_inputs; k++)
        values[k] = zm_input(graph, NULL, inputs[k].dtype);
    zm_value result = lambda(graph, values, user);
    if (reducer != ZM_REDUCE_NONE)
        result = zm_reduce(graph, reducer, in_full(graph, result), axes);
    zm_kernel *kernel = NULL;
    const zm_status status = zm_compile(&kernel, graph, &result, 1, options);
    zm_graph_free(graph);
    return status == ZM_OK ? run_once(kernel, inputs, n_inputs, output, 1) : status;
}

typedef struct application {
    const zm_function *function;
    int n_inputs;
} application;

static zm_value call_function(zm_graph *graph, const zm_value *inputs, void *user) {
    const application *call = user;
    return zm_call(graph, call->function, inputs, call->n_inputs);
}

zm_status zm_apply(const zm_function *function, const zm_tensor *inputs, int n_inputs,
                   zm_tensor *output, const zm_options *options) {
    return zm_zipmapreduce(call_function, &(application){function, n_inputs}, inputs, n_inputs,
                           ZM_REDUCE_NONE, zm_all_axes(), output, options);
}
