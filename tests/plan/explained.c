#include "explained.h"

#include <stdlib.h>
#include <string.h>

#include "support/support.h"

bool run_explained(zm_tensor *outputs, const char *text, const char *words, const zm_tensor *inputs,
                   int n_inputs, zm_isa isa) {
    static const char *const names[] = {"a", "b", "c", "d", "p", "q", "r", "s"};
    zm_param params[COUNT_OF(names)];
    for (int k = 0; k < n_inputs; k++)
        params[k] = (zm_param){.name = names[k], .dtype = inputs[k].dtype};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    assert_ok(
        zm_compile_text(&kernel, text, params, n_inputs, &(zm_options){.threads = 1, .isa = isa}));
    const int n_outputs = zm_kernel_output_count(kernel);
    assert_ok(zm_run(kernel, inputs, n_inputs, outputs, n_outputs));
    assert_ok(zm_plan_create(&plan, kernel, inputs, n_inputs, outputs, n_outputs, 1));
    char *explanation = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&explanation, &size);
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    const bool found = strstr(explanation, words);
    free(explanation);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return found;
}
