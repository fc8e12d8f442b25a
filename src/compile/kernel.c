// A kernel's memory and lifetime.
#include "compile/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "compile/finish.h"
#include "core/error.h"

// A kernel is one allocation. Each of its parts starts at a multiple of 8 bytes.
static size_t padded(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

static void *append(char **end, const void *part, size_t bytes) {
    void *copy = memcpy(*end, part, bytes);
    *end += padded(bytes);
    return copy;
}

static const char *append_name(char **end, const char *name) {
    return append(end, name, strlen(name) + 1);
}

/// What a node takes, with all that it points to.
static size_t bytes_of(const zm_node *node) {
    const size_t bytes = sizeof *node + padded((size_t)node->n_operands * sizeof(int32_t));
    if (node->kind == ZM_NODE_REDUCE)
        return bytes + padded(sizeof(zm_axes));
    if (node->kind == ZM_NODE_FORM)
        return bytes + padded(sizeof(zm_array_form));
    if (node->kind == ZM_NODE_CALL)
        return bytes + padded(strlen(node->call.name) + 1) + padded(node->call.context_bytes);
    return bytes;
}

static zm_node copy_node(char **end, zm_node node, const int32_t *renumbered) {
    int32_t *operands = append(end, node.operands, (size_t)node.n_operands * sizeof *operands);
    for (int k = 0; k < node.n_operands; k++)
        operands[k] = renumbered[operands[k]];
    node.operands = operands;
    if (node.kind == ZM_NODE_REDUCE)
        node.reduce.axes = append(end, node.reduce.axes, sizeof(zm_axes));
    if (node.kind == ZM_NODE_FORM)
        node.form = append(end, node.form, sizeof(zm_array_form));
    if (node.kind == ZM_NODE_CALL)
        node.call.name = append_name(end, node.call.name);
    if (node.kind == ZM_NODE_CALL && node.call.context_bytes > 0)
        node.call.context = append(end, node.call.context, node.call.context_bytes);
    return node;
}

zm_status zm_kernel_assemble(zm_kernel **out, const zm_kernel *draft, const zm_emitter *emitter) {
    int32_t *renumbered = zm_count_uses(emitter, draft->outputs, draft->n_outputs);
    if (!renumbered)
        return zm_out_of_memory();
    const size_t input_bytes = (size_t)draft->n_inputs * sizeof *draft->inputs;
    const size_t output_bytes = (size_t)draft->n_outputs * sizeof *draft->outputs;
    size_t bytes = sizeof *draft + padded(input_bytes) + padded(output_bytes);
    for (int k = 0; k < draft->n_inputs; k++)
        bytes += padded(strlen(draft->inputs[k].name) + 1);
    int n_nodes = 0;
    for (int32_t node = 0; node < emitter->n_nodes; node++) {
        const bool live = renumbered[node] > 0;
        bytes += live ? bytes_of(&emitter->nodes[node]) : 0;
        renumbered[node] = live ? n_nodes++ : -1;
    }

    zm_kernel *kernel = malloc(bytes);
    if (!kernel)
        return zm_out_of_memory();
    zm_node *nodes = (zm_node *)(kernel + 1);
    char *end = (char *)(nodes + n_nodes);
    zm_kernel_input *inputs = append(&end, draft->inputs, input_bytes);
    zm_kernel_output *outputs = append(&end, draft->outputs, output_bytes);
    for (int k = 0; k < draft->n_inputs; k++)
        inputs[k].name = append_name(&end, inputs[k].name);
    for (int k = 0; k < draft->n_outputs; k++)
        outputs[k].node = renumbered[outputs[k].node];
    for (int32_t node = 0; node < emitter->n_nodes; node++)
        if (renumbered[node] >= 0)
            nodes[renumbered[node]] = copy_node(&end, emitter->nodes[node], renumbered);

    *kernel = *draft;
    atomic_init(&kernel->references, 1);
    kernel->n_nodes = n_nodes;
    kernel->nodes = nodes;
    for (int node = 0; node < n_nodes; node++)
        kernel->uses_forms |= nodes[node].kind == ZM_NODE_FORM;
    kernel->inputs = inputs;
    kernel->outputs = outputs;
    *out = kernel;
    return ZM_OK;
}

zm_kernel *zm_kernel_retain(const zm_kernel *kernel) {
    zm_kernel *shared = (zm_kernel *)kernel; // the count changes, but not the kernel's meaning
    atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return shared;
}

void zm_kernel_free(zm_kernel *kernel) {
    if (!kernel || atomic_fetch_sub_explicit(&kernel->references, 1, memory_order_acq_rel) > 1)
        return;
    for (int slot = 0; slot < ZM_KEPT_PLANS; slot++)
        if (kernel->cache.plans[slot])
            atomic_load (&kernel->cache.discard)(kernel->cache.plans[slot]);
    free(kernel);
}

int zm_kernel_input_count(const zm_kernel *kernel) { return kernel ? kernel->n_inputs : 0; }
int zm_kernel_output_count(const zm_kernel *kernel) { return kernel ? kernel->n_outputs : 0; }
zm_isa zm_kernel_isa(const zm_kernel *kernel) { return kernel ? kernel->isa : ZM_ISA_AUTO; }

zm_dtype zm_kernel_input_dtype(const zm_kernel *kernel, int input) {
    const bool exists = input >= 0 && input < zm_kernel_input_count(kernel);
    return exists ? kernel->inputs[input].dtype : ZM_DTYPE_INVALID;
}

zm_dtype zm_kernel_output_dtype(const zm_kernel *kernel, int output) {
    const bool exists = output >= 0 && output < zm_kernel_output_count(kernel);
    return exists ? kernel->outputs[output].dtype : ZM_DTYPE_INVALID;
}
