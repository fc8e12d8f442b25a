#include "json.h"

#include <math.h>

#include "inputs.h"
#include "invocation.h"

static const char *truth(bool value) { return value ? "true" : "false"; }

static void write_text(FILE *file, const char *key, const char *text) {
    fprintf(file, "\"%s\": \"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(file, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputs("\", ", file);
}

static void write_integers(FILE *file, const char *key, const int64_t *values, int count) {
    fprintf(file, "\"%s\": [", key);
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%lld", i ? ", " : "", (long long)values[i]);
    fputs("], ", file);
}

static void write_inputs(FILE *file, const measurement *result) {
    inputs in;
    inputs_describe(&in, result->load->inputs, (int64_t)1 << result->size);
    fputs("\n   \"inputs\": [", file);
    for (int i = 0; i < in.count; i++) {
        const zm_tensor *view = &in.views[i];
        fputs(i ? ", {" : "{", file);
        write_text(file, "name", in.each[i].name);
        write_text(file, "dtype", zm_dtype_info(view->dtype)->numpy_name);
        write_integers(file, "shape", view->shape, view->rank);
        write_integers(file, "strides", view->strides, view->rank);
        fprintf(file, "\"span\": %lld, \"first\": %lld, \"below\": %lld, \"positive\": %s}",
                (long long)in.each[i].memory.shape[0], (long long)in.each[i].first,
                (long long)in.each[i].below, truth(in.each[i].positive));
    }
    fputs("],", file);
}

static void write_result(FILE *file, const measurement *result) {
    write_text(file, "name", result->load->name);
    write_text(file, "group", group_names[result->load->group]);
    write_text(file, "expression", result->load->expression);
    write_text(file, "description", result->load->inputs);
    fprintf(file, "\"size\": %d, \"elements\": %lld, \"bytes\": %lld, \"fast_math\": %s,",
            result->size, (long long)result->elements, (long long)result->bytes,
            truth(result->load->flags & FAST_MATH));
    fprintf(file, " \"memory_bound\": %s, \"quantizes\": %s,",
            truth(result->load->flags & MEMORY_BOUND), truth(result->load->flags & QUANTIZES));
    write_inputs(file, result);
    fputs("\n   \"ns\": {", file);
    for (int i = 0; i < ENTRANT_END; i++)
        if (!isnan(result->ns[i]))
            fprintf(file, "%s\"%s\": %.5g", i ? ", " : "", entrant_names[i], result->ns[i]);
    fputs("}", file);
}

void write_json(FILE *file, const measurement *results, int count) {
    fputs("{", file);
    write_text(file, "version", zm_version());
    write_text(file, "compiler", COMPILER);
    write_text(file, "isa", zm_isa_name(invocation.isa));
    fprintf(file, "\"rounds\": %d, \"seconds\": %g, ", invocation.rounds, invocation.seconds);
    fprintf(file, "\"threads\": %d, \"seed\": %d,\n \"results\": [", invocation.threads,
            workloads_seed);
    for (int i = 0; i < count; i++) {
        fputs(i ? ",\n  {" : "\n  {", file);
        write_result(file, &results[i]);
        fputs("}", file);
    }
    fputs("]}\n", file);
}
