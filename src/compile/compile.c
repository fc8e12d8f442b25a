// From a graph or a text to a kernel.
#include "compile/compile.h"

#include "compile/finish.h"
#include "compile/lower.h"
#include "core/reserved.h"
#include "simd/fpenv.h"

zm_status zm_resolve_options(zm_options *out, const zm_options *given) {
    *out = given ? *given : (zm_options){0};
    ZM_TRY(zm_check_reserved(out->reserved, sizeof out->reserved, "zm_options"));
    if (out->threads < 0 || out->threads > ZM_MAX_THREADS)
        return zm_fail(out->threads < 0 ? ZM_ERROR_ARGUMENT : ZM_ERROR_LIMIT,
                       "threads is %d: it must be from 0 to the limit of %d", out->threads,
                       ZM_MAX_THREADS);
    if (out->isa == ZM_ISA_AUTO)
        return zm_isa_default(&out->isa);
    if ((int)out->isa < 0 || (int)out->isa >= ZM_ISA_END)
        return zm_fail(ZM_ERROR_ARGUMENT, "isa is %d, which is no back end", (int)out->isa);
    if (!zm_isa_available(out->isa))
        return zm_fail(ZM_ERROR_UNSUPPORTED, "this build or CPU cannot run the %s back end",
                       zm_isa_name(out->isa));
    return ZM_OK;
}

static zm_status lower_and_finish(zm_kernel **out, zm_arena *arena, const zm_graph *graph,
                                  const zm_outputs *terms, const zm_options *options) {
    zm_kernel_input inputs[ZM_MAX_INPUTS];
    zm_kernel_output outputs[ZM_MAX_OUTPUTS];
    for (int k = 0; k < graph->n_inputs; k++)
        inputs[k] = (zm_kernel_input){graph->input_names[k], graph->input_dtypes[k]};
    const zm_kernel draft = {.isa = options->isa,
                             .threads = options->threads,
                             .fast_math = options->fast_math,
                             .loops = options->loops,
                             .n_inputs = graph->n_inputs,
                             .n_outputs = terms->count,
                             .inputs = inputs,
                             .outputs = outputs};
    zm_emitter emitter;
    ZM_TRY(zm_emitter_start(&emitter, arena, graph->n_terms));
    ZM_TRY(zm_lower(&emitter, graph, terms, options->fast_math, outputs));
    if (options->fast_math)
        ZM_TRY(zm_contract(&emitter, outputs, terms->count));
    return zm_kernel_assemble(out, &draft, &emitter);
}

static zm_status compile_terms(zm_kernel **out, const zm_graph *graph, const zm_outputs *terms,
                               const zm_options *options) {
    zm_arena arena = {0};
    const zm_fpenv caller = zm_fpenv_enter();
    const zm_status status = lower_and_finish(out, &arena, graph, terms, options);
    zm_fpenv_leave(caller);
    zm_arena_free(&arena);
    return status;
}

zm_status zm_compile(zm_kernel **out, const zm_graph *graph, const zm_value *outputs, int n_outputs,
                     const zm_options *options) {
    ZM_REQUIRE(out);
    *out = NULL;
    ZM_TRY(zm_graph_status(graph));
    ZM_REQUIRE(outputs);
    if (n_outputs < 1 || n_outputs > ZM_MAX_OUTPUTS)
        return zm_fail(n_outputs < 1 ? ZM_ERROR_ARGUMENT : ZM_ERROR_LIMIT,
                       "%d outputs: a kernel needs one, and the limit is %d", n_outputs,
                       ZM_MAX_OUTPUTS);
    zm_outputs terms = {.count = n_outputs};
    for (int k = 0; k < n_outputs; k++) {
        terms.terms[k] = zm_graph_find(graph, outputs[k]);
        if (!terms.terms[k])
            return zm_fail(ZM_ERROR_ARGUMENT, "output %d is not a value of this graph", k);
    }
    zm_options resolved;
    ZM_TRY(zm_resolve_options(&resolved, options));
    return compile_terms(out, graph, &terms, &resolved);
}

zm_status zm_compile_with_literals(zm_kernel **out, const zm_text *text,
                                   const zm_options *options) {
    zm_options resolved;
    ZM_TRY(zm_resolve_options(&resolved, options));
    zm_graph *graph = NULL;
    ZM_TRY(zm_graph_create(&graph));
    zm_outputs terms = {0};
    zm_status status = zm_parse_text(&terms, graph, text, &resolved);
    if (status == ZM_OK)
        status = compile_terms(out, graph, &terms, &resolved);
    zm_graph_free(graph);
    return status;
}

zm_status zm_compile_text(zm_kernel **out, const char *source, const zm_param *params, int n_params,
                          const zm_options *options) {
    ZM_REQUIRE(out);
    *out = NULL;
    ZM_REQUIRE(source);
    return zm_compile_with_literals(out, &(zm_text){source, params, n_params, NULL}, options);
}
