// Shapes in a kernel that uses a form: each value has NumPy's, and axes count in its own rank.
//
// One thing differs. A reduction with no `keepdims` keeps its axes, where NumPy drops them. Such
// *default axes* are followed until broadcasting gives them a meaning, and whatever would count
// axes differently from NumPy because of one is refused.
#include <string.h>

#include "plan/shape/inference.h"

static const zm_extents scalar = {0};

static bool same_extents(const zm_extents *a, const zm_extents *b) {
    return a->rank == b->rank &&
           memcmp(a->along, b->along, (size_t)a->rank * sizeof *a->along) == 0;
}

zm_status zm_broadcast_extents(zm_shape *out, const zm_inference *in, const zm_extents *next) {
    const zm_extents *so_far = out->extents;
    if (next == so_far || next->rank == 0)
        return ZM_OK;
    const zm_extents *longer = next->rank > so_far->rank ? next : so_far;
    const zm_extents *shorter = longer == next ? so_far : next;
    zm_extents both = *longer;
    for (int own = 0; own < shorter->rank; own++) {
        int64_t *extent = &both.along[own + both.rank - shorter->rank];
        if (*extent == 1)
            *extent = shorter->along[own];
        else if (shorter->along[own] != 1 && shorter->along[own] != *extent)
            return zm_fail(ZM_ERROR_SHAPE, "the shapes %s and %s do not broadcast",
                           ZM_SHAPE_TEXT(so_far), ZM_SHAPE_TEXT(next));
    }
    out->extents = same_extents(&both, longer) ? longer : shorter;
    return same_extents(&both, out->extents) ? ZM_OK : zm_set_extents(out, in, &both);
}

static zm_status infer_elementwise(zm_shape *out, const zm_inference *in, const zm_node *node) {
    out->extents = zm_operand_extents(in, node, 0);
    for (int k = 1; k < node->n_operands; k++)
        ZM_TRY(zm_broadcast_extents(out, in, zm_operand_extents(in, node, k)));
    out->origin = node->kind == ZM_NODE_SHAPED ? ZM_ORIGIN_BROADCAST : ZM_ORIGIN_ELEMENTWISE;
    zm_infer_arithmetic(out, in, node);
    return ZM_OK;
}

/// An axis of an element-wise result is a default axis if it is one in each operand that has it.
static uint32_t common_defaults(const zm_inference *in, const zm_node *node, int rank,
                                const uint32_t *defaults) {
    uint32_t common = (1U << rank) - 1;
    for (int k = 0; k < node->n_operands; k++) {
        const int padding = rank - zm_operand_extents(in, node, k)->rank;
        common &= defaults[node->operands[k]] << padding | ((1U << padding) - 1);
    }
    return common;
}

static zm_status refuse_default(uint32_t defaults, const zm_extents *extents) {
    return zm_fail(ZM_ERROR_SHAPE,
                   "axis %d of the shape %s is left from a reduction, which NumPy would drop: give "
                   "that reduction keepdims=True or keepdims=False",
                   __builtin_ctz(defaults), ZM_SHAPE_TEXT(extents));
}

/// `defaults` is the operand's on entry, and the result's on return.
static zm_status infer_reduction(zm_shape *out, uint32_t *defaults, const zm_inference *in,
                                 const zm_node *node) {
    const zm_extents *operand = zm_operand_extents(in, node, 0);
    uint32_t named = 0, reduced = 0;
    ZM_TRY(zm_resolve_axes(&named, node->reduce.axes, operand));
    if (node->reduce.axes->count > 0 && (named & *defaults))
        return refuse_default(named & *defaults, operand);
    if (node->reduce.keeps_by_default)
        *defaults |= named;
    zm_extents kept = *operand;
    for (int axis = 0; axis < kept.rank; axis++) {
        if (named >> axis & 1 && kept.along[axis] != 1) {
            reduced |= 1U << axis;
            kept.along[axis] = 1;
        }
    }
    ZM_TRY(zm_infer_reduced(out, node, operand, reduced, operand));
    return zm_set_extents(out, in, &kept);
}

/// Whether a form would give the same with or without the default axes of its `k`th operand.
static bool ignores_rank(const zm_array_form *form, int k) {
    return form->kind == ZM_FORM_SIZE || (form->kind == ZM_FORM_PAD && k > 0) ||
           (form->kind == ZM_FORM_COMPRESS && k == zm_operand_for(form, ZM_FEED_FILL));
}

static zm_status infer_form(zm_shape *out, const zm_inference *in, const zm_node *node,
                            const uint32_t *defaults) {
    static zm_shape_rule *const rules[] = {
        [ZM_FORM_LENGTH] = zm_infer_length,
        [ZM_FORM_SIZE] = zm_infer_size,
        [ZM_FORM_FITTED] = zm_infer_checked,
        [ZM_FORM_EXPONENT] = zm_infer_checked,
        [ZM_FORM_ARANGE] = zm_infer_arange,
        [ZM_FORM_INDEX] = zm_infer_index,
        [ZM_FORM_SLICE] = zm_infer_slice,
        [ZM_FORM_RESHAPE] = zm_infer_reshape,
        [ZM_FORM_BROADCAST] = zm_infer_broadcast,
        [ZM_FORM_BORDER] = zm_infer_border,
        [ZM_FORM_TRANSPOSE] = zm_infer_transpose,
        [ZM_FORM_SQUEEZE] = zm_infer_squeeze,
        [ZM_FORM_WINDOWS] = zm_infer_windows,
        [ZM_FORM_CONCATENATE] = zm_infer_concatenate,
        [ZM_FORM_STACK] = zm_infer_stack,
        [ZM_FORM_ROLL] = zm_infer_roll,
        [ZM_FORM_PAD] = zm_infer_pad,
        [ZM_FORM_TAKE] = zm_infer_take,
        [ZM_FORM_TAKE_APART] = zm_infer_take,
        [ZM_FORM_TAKE_ALONG] = zm_infer_take_along,
        [ZM_FORM_ROWS] = zm_infer_rows,
        [ZM_FORM_SCAN] = zm_infer_scan,
        [ZM_FORM_GROUPS] = zm_infer_groups,
        [ZM_FORM_COMPRESS] = zm_infer_filter,
        [ZM_FORM_MASKED] = zm_infer_filter,
    };
    const zm_array_form *form = node->form;
    for (int k = 0; k < node->n_operands; k++)
        if (defaults[node->operands[k]] && !ignores_rank(form, k))
            return refuse_default(defaults[node->operands[k]], zm_operand_extents(in, node, k));
    return rules[form->kind](out, in, node);
}

static zm_status infer_input(zm_shape *out, const zm_inference *in, const zm_tensor *input) {
    zm_extents extents = {.rank = input->rank};
    memcpy(extents.along, input->shape, (size_t)input->rank * sizeof *input->shape);
    out->origin = ZM_ORIGIN_INPUT;
    return zm_set_extents(out, in, &extents);
}

/// `defaults` has the default axes of each node, as bits.
static zm_status infer_node(const zm_inference *in, int n, uint32_t *defaults) {
    const zm_node *node = &in->kernel->nodes[n];
    zm_shape *out = &in->shapes[n];
    out->extents = &scalar;
    switch (node->kind) {
    case ZM_NODE_INPUT: return infer_input(out, in, &in->inputs[node->input]);
    case ZM_NODE_FORM: return infer_form(out, in, node, defaults);
    case ZM_NODE_REDUCE:
        defaults[n] = defaults[node->operands[0]];
        return infer_reduction(out, &defaults[n], in, node);
    case ZM_NODE_CONSTANT:
    case ZM_NODE_COUNT:
        out->origin = ZM_ORIGIN_KNOWN;
        out->value = node->kind == ZM_NODE_COUNT ? zm_count_reduced(in, node) : node->constant;
        return ZM_OK;
    default: break;
    }
    ZM_TRY(infer_elementwise(out, in, node));
    defaults[n] = common_defaults(in, node, out->extents->rank, defaults);
    return ZM_OK;
}

zm_status zm_infer_as_numpy(const zm_inference *in, const zm_extents **outputs) {
    const zm_kernel *kernel = in->kernel;
    uint32_t *defaults = ZM_NEW(in->arena, uint32_t, kernel->n_nodes);
    if (!defaults)
        return zm_out_of_memory();
    for (int n = 0; n < kernel->n_nodes; n++)
        ZM_TRY(zm_blame_node(&kernel->nodes[n], infer_node(in, n, defaults)));
    for (int k = 0; k < kernel->n_outputs; k++)
        outputs[k] = in->shapes[kernel->outputs[k].node].extents;
    return ZM_OK;
}
