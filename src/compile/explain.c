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
        if (zm_is_complex(kernel->inputs[node->input].dtype))
            fputs(node->part == ZM_REAL_PART ? ".real" : ".imag", stream);
    } else {
        fprintf(stream, "%%%" PRId32, number);
    }
}

static const char *const form_names[] = {
    [ZM_FORM_LENGTH] = "length",
    [ZM_FORM_SIZE] = "size",
    [ZM_FORM_FITTED] = "fitted",
    [ZM_FORM_EXPONENT] = "exponent",
    [ZM_FORM_ARANGE] = "arange",
    [ZM_FORM_INDEX] = "index",
    [ZM_FORM_SLICE] = "slice",
    [ZM_FORM_RESHAPE] = "reshape",
    [ZM_FORM_BROADCAST] = "broadcast_to",
    [ZM_FORM_BORDER] = "border",
    [ZM_FORM_TRANSPOSE] = "transpose",
    [ZM_FORM_SQUEEZE] = "squeeze",
    [ZM_FORM_WINDOWS] = "sliding_window_view",
    [ZM_FORM_CONCATENATE] = "concatenate",
    [ZM_FORM_STACK] = "stack",
    [ZM_FORM_ROLL] = "roll",
    [ZM_FORM_PAD] = "pad",
    [ZM_FORM_TAKE] = "take",
    [ZM_FORM_TAKE_APART] = "take_apart",
    [ZM_FORM_TAKE_ALONG] = "take_along_axis",
    [ZM_FORM_ROWS] = "rows",
    [ZM_FORM_SCAN] = "scan",
    [ZM_FORM_GROUPS] = "groups",
    [ZM_FORM_COMPRESS] = "compress",
    [ZM_FORM_MASKED] = "masked",
};

static const char *verb_of(const zm_node *node) {
    switch (node->kind) {
    case ZM_NODE_INDEX: return "iteridx";
    case ZM_NODE_COUNT: return "count";
    case ZM_NODE_COMPLEX: return "complex";
    case ZM_NODE_SHAPED: return "broadcast";
    case ZM_NODE_OP: return zm_codes[node->code].name;
    case ZM_NODE_CONVERT: return "convert";
    case ZM_NODE_NARROW: return "narrow";
    case ZM_NODE_REDUCE: return zm_reducer_name(node->reduce.reducer);
    case ZM_NODE_CALL: return node->call.name;
    case ZM_NODE_FORM: return form_names[node->form->kind];
    case ZM_NODE_GATHER:
    case ZM_NODE_INPUT:
    case ZM_NODE_CONSTANT: break;
    }
    return NULL;
}

/// Prints the integers of an index as Python spells them: `1:-1, ..., None, 0`.
static void print_subscripts(FILE *stream, const zm_kernel *kernel, const zm_node *node) {
    const int32_t *integer = node->operands + 1;
    for (int k = 0; k < node->form->n_subscripts; k++) {
        const zm_form_subscript *subscript = &node->form->subscripts[k];
        fputs(", ", stream);
        if (subscript->kind == ZM_SUBSCRIPT_NEW_AXIS || subscript->kind == ZM_SUBSCRIPT_ELLIPSIS)
            fputs(subscript->kind == ZM_SUBSCRIPT_NEW_AXIS ? "None" : "...", stream);
        if (subscript->kind == ZM_SUBSCRIPT_AT || subscript->has_start)
            print_value(stream, kernel, *integer++);
        if (subscript->kind == ZM_SUBSCRIPT_SLICE)
            fputc(':', stream);
        if (subscript->has_stop)
            print_value(stream, kernel, *integer++);
        if (subscript->has_step) {
            fputc(':', stream);
            print_value(stream, kernel, *integer++);
        }
    }
}

static void print_axes(FILE *stream, const zm_axes *axes) {
    for (int k = 0; k < axes->count; k++)
        fprintf(stream, "%s%d", k ? "," : ", axis=", axes->axis[k]);
}

static void print_operands(FILE *stream, const zm_kernel *kernel, const zm_node *node, int first,
                           int end) {
    for (int k = first; k < end; k++) {
        fputs(k ? ", " : "", stream);
        print_value(stream, kernel, node->operands[k]);
    }
}

static void print_form(FILE *stream, const zm_kernel *kernel, const zm_node *node) {
    const zm_array_form *form = node->form;
    const int n_tensors = form->n_values + form->n_models;
    print_operands(stream, kernel, node, 0, n_tensors);
    if (form->n_models > 0)
        fputs(".shape", stream);
    if (form->n_subscripts > 0)
        print_subscripts(stream, kernel, node);
    else
        print_operands(stream, kernel, node, n_tensors, node->n_operands);
    print_axes(stream, &form->axes);
    if (form->reducer)
        fprintf(stream, ", %s", zm_reducer_name(form->reducer));
    if (form->kind == ZM_FORM_PAD)
        fprintf(stream, ", mode=%s", zm_pad_mode_names[form->mode]);
    if (form->take_mode != ZM_TAKE_FILL)
        fprintf(stream, ", mode=%s", zm_take_mode_names[form->take_mode]);
}

static void print_node(FILE *stream, const zm_kernel *kernel, int32_t number) {
    const zm_node *node = &kernel->nodes[number];
    fprintf(stream, "  %%%" PRId32 ": %s = %s(", number, zm_dtype_name(node->dtype), verb_of(node));
    if (node->kind == ZM_NODE_FORM)
        print_form(stream, kernel, node);
    else
        print_operands(stream, kernel, node, 0, node->n_operands);
    if (node->kind == ZM_NODE_INDEX)
        fprintf(stream, "%d", node->index.axis);
    if (node->kind == ZM_NODE_REDUCE)
        print_axes(stream, node->reduce.axes);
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
