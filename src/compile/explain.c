// A kernel as text for people.
#include <inttypes.h>

#include "compile/kernel.h"
#include "core/c_locale.h"
#include "core/element.h"
#include "core/error.h"
#include "core/system.h"

static void print_constant(FILE *stream, const zm_node *node) {
    const zm_scalar value = zm_element_load(&node->constant, node->dtype);
    if (value.kind == ZM_KIND_FLOAT)
        fprintf(stream, "%.*g", node->dtype == ZM_F32 ? 7 : 16, value.f);
    else if (value.kind == ZM_KIND_SIGNED)
        fprintf(stream, "%" PRId64, value.i);
    else
        fprintf(stream, "%" PRIu64, value.u);
}

/// An input goes by its name, a constant by its value and any other node by its number.
static void print_value(FILE *stream, const zm_kernel *kernel, int32_t number) {
    const zm_node *node = &kernel->nodes[number];
    if (node->kind == ZM_NODE_CONSTANT) {
        print_constant(stream, node);
    } else if (node->kind == ZM_NODE_INPUT) {
        const char *name = kernel->inputs[node->input].name;
        fprintf(stream, "%s%s", name[0] >= '0' && name[0] <= '9' ? "input " : "", name);
    } else {
        fprintf(stream, "%%%" PRId32, number);
    }
}

static const char *verb_of(const zm_node *node) {
    switch (node->kind) {
    case ZM_NODE_INDEX: return "iteridx";
    case ZM_NODE_COUNT: return "count";
    case ZM_NODE_SHAPED: return "broadcast";
    case ZM_NODE_OP: return zm_codes[node->code].name;
    case ZM_NODE_CONVERT: return "convert";
    case ZM_NODE_NARROW: return "narrow";
    case ZM_NODE_REDUCE: return zm_reducer_name(node->reduce.reducer);
    case ZM_NODE_CALL: return node->call.name;
    case ZM_NODE_INPUT:
    case ZM_NODE_CONSTANT: break;
    }
    return NULL;
}

static void print_node(FILE *stream, const zm_kernel *kernel, int32_t number) {
    const zm_node *node = &kernel->nodes[number];
    fprintf(stream, "  %%%" PRId32 ": %s = %s(", number, zm_dtype_name(node->dtype), verb_of(node));
    for (int k = 0; k < node->n_operands; k++) {
        fputs(k ? ", " : "", stream);
        print_value(stream, kernel, node->operands[k]);
    }
    if (node->kind == ZM_NODE_INDEX)
        fprintf(stream, "%d", node->index.axis);
    for (int k = 0; node->kind == ZM_NODE_REDUCE && k < node->reduce.axes->count; k++)
        fprintf(stream, "%s%d", k ? "," : ", axis=", node->reduce.axes->axis[k]);
    fputs(")\n", stream);
}

static void print_kernel(FILE *stream, const zm_kernel *kernel) {
    fprintf(stream, "kernel for %s%s\n", zm_isa_name(kernel->isa),
            kernel->fast_math ? ", with fast_math" : "");
    for (int k = 0; k < kernel->n_inputs; k++)
        fprintf(stream, "  input %s: %s\n", kernel->inputs[k].name,
                zm_dtype_name(kernel->inputs[k].dtype));
    for (int32_t number = 0; number < kernel->n_nodes; number++)
        if (verb_of(&kernel->nodes[number]))
            print_node(stream, kernel, number);
    for (int k = 0; k < kernel->n_outputs; k++) {
        fprintf(stream, "  output %d: %s = ", k, zm_dtype_name(kernel->outputs[k].dtype));
        print_value(stream, kernel, kernel->outputs[k].node);
        fputc('\n', stream);
    }
}

static zm_status write_kernel(FILE *stream, const void *kernel, int index) {
    (void)index;
    // A decimal comma would look like one between operands.
    locale_t caller = zm_c_locale_enter();
    print_kernel(stream, kernel);
    zm_c_locale_leave(caller);
    return ZM_OK;
}

zm_status zm_kernel_explain(const zm_kernel *kernel, FILE *stream) {
    ZM_REQUIRE(kernel);
    ZM_REQUIRE(stream);
    return zm_write_to_stream(stream, write_kernel, kernel);
}
