#include "expr/texts.h"

#include <stdlib.h>
#include <string.h>

#include "compile/kernel.h"
#include "core/element.h"

zm_status compile_over(zm_kernel **out, const char *inputs, const char *source,
                       const zm_options *options) {
    char words[256], *rest = NULL;
    zm_param params[16] = {0};
    int count = 0;
    snprintf(words, sizeof words, "%s", inputs);
    for (char *name = strtok_r(words, ":", &rest); name; name = strtok_r(NULL, ":", &rest)) {
        const char *dtype = strtok_r(NULL, " ", &rest);
        const bool weak = dtype[0] == '~';
        params[count] = (zm_param){name, .flags = weak ? ZM_PARAM_WEAK : 0};
        assert_ok(zm_dtype_parse(&params[count++].dtype, dtype + weak));
    }
    return zm_compile_text(out, source, params, count, options);
}

zm_status try_text(const char *inputs, const char *source) {
    zm_kernel *kernel = NULL;
    const zm_status status = compile_over(&kernel, inputs, source, NULL);
    cr_assert((kernel != NULL) == (status == ZM_OK));
    zm_kernel_free(kernel);
    return status;
}

zm_kernel *kernel_of(const char *inputs, const char *source, const zm_options *options) {
    zm_kernel *kernel = NULL;
    cr_assert(compile_over(&kernel, inputs, source, options) == ZM_OK, "%.200s over %s: %s", source,
              inputs, zm_last_error());
    return kernel;
}

char *explanation_of(const zm_kernel *kernel) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    assert_ok(zm_kernel_explain(kernel, stream));
    fclose(stream);
    return text;
}

static char *explain_text(const char *inputs, const char *source, const zm_options *options) {
    zm_kernel *kernel = kernel_of(inputs, source, options);
    char *text = explanation_of(kernel);
    zm_kernel_free(kernel);
    return text;
}

zm_dtype dtype_of(const char *inputs, const char *source) {
    zm_kernel *kernel = NULL;
    const zm_status status = compile_over(&kernel, inputs, source, NULL);
    cr_assert(status == ZM_OK || status == ZM_ERROR_DTYPE, "%s: %s", source, zm_last_error());
    const zm_dtype dtype = zm_kernel_output_dtype(kernel, 0);
    zm_kernel_free(kernel);
    return dtype;
}

zm_scalar folded_value(const char *source) {
    zm_kernel *kernel = kernel_of("", source, NULL);
    cr_assert(kernel->n_nodes == 1 && kernel->nodes[0].kind == ZM_NODE_CONSTANT, "%s", source);
    const zm_scalar value = zm_element_load(&kernel->nodes[0].constant, kernel->outputs[0].dtype);
    zm_kernel_free(kernel);
    return value;
}

void assert_same_kernel(const char *inputs, const char *source, const char *plain) {
    char *got = explain_text(inputs, source, NULL), *wanted = explain_text(inputs, plain, NULL);
    cr_assert(strcmp(got, wanted) == 0, "%s gives\n%sbut %s gives\n%s", source, got, plain, wanted);
    free(got);
    free(wanted);
}

void assert_verbs(const char *inputs, const char *source, const zm_options *options,
                  const char *verbs) {
    char *text = explain_text(inputs, source, options);
    char found[512] = "", verb[64];
    size_t length = 0;
    for (const char *line = strstr(text, "\n  %"); line; line = strstr(line + 1, "\n  %"))
        if (sscanf(line, "%*[^=]= %63[^(]", verb) == 1)
            length += (size_t)snprintf(found + length, sizeof found - length, "%s%s",
                                       length ? " " : "", verb);
    cr_assert(strcmp(found, verbs) == 0, "%s should be '%s', not\n%s", source, verbs, text);
    free(text);
}

char *repeated(const char *before, const char *middle, const char *after, int times) {
    char *text = malloc((strlen(before) + strlen(after)) * (size_t)times + strlen(middle) + 1);
    char *end = text;
    for (int k = 0; k < times; k++)
        end = stpcpy(end, before);
    end = stpcpy(end, middle);
    for (int k = 0; k < times; k++)
        end = stpcpy(end, after);
    return text;
}
