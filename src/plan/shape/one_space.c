// Shapes in a kernel that uses no form. Its inputs broadcast to one iteration space, in which all
// axes are numbered, and each value extends along some of them.
#include <inttypes.h>
#include <string.h>

#include "core/element.h"
#include "plan/shape/inference.h"
#include "tensor/check.h"

/// Where a value lies in the space. Each set has a bit for each axis.
typedef struct span {
    uint16_t axes; ///< along which its extent is not 1
    uint16_t own;  ///< that a reduction may name: neither padding nor already reduced
    bool reduced;  ///< there is a reduction behind it
} span;

_Static_assert(ZM_MAX_RANK <= 16, "a span has 16 bits for axes");

/// The extents of the values that extend along `axes`.
typedef struct subspace {
    zm_extents extents;
    uint32_t axes;
    struct subspace *next;
} subspace;

typedef struct space {
    const zm_inference *in;
    const zm_extents *extents;
    span whole;
    span *spans;         ///< by node
    subspace *subspaces; ///< the latest first
} space;

static zm_status broadcast_inputs(subspace *out, const zm_kernel *kernel, const zm_tensor *inputs) {
    zm_extents *extents = &out->extents;
    for (int k = 0; k < kernel->n_inputs; k++)
        if (inputs[k].rank > extents->rank)
            extents->rank = inputs[k].rank;
    for (int axis = 0; axis < extents->rank; axis++) {
        int first = 0;
        extents->along[axis] = 1;
        for (int k = 0; k < kernel->n_inputs; k++) {
            const int own = axis - extents->rank + inputs[k].rank;
            if (own < 0 || inputs[k].shape[own] == 1 ||
                inputs[k].shape[own] == extents->along[axis])
                continue;
            if (out->axes >> axis & 1)
                return zm_fail(ZM_ERROR_SHAPE,
                               "inputs '%s' and '%s' do not broadcast: their shapes are %s and %s",
                               kernel->inputs[first].name, kernel->inputs[k].name,
                               zm_format_shape(inputs[first].rank, inputs[first].shape).text,
                               zm_format_shape(inputs[k].rank, inputs[k].shape).text);
            extents->along[axis] = inputs[k].shape[own];
            out->axes |= 1U << axis;
            first = k;
        }
    }
    const zm_status status = zm_check_shape(extents->rank, extents->along);
    return status == ZM_OK ? ZM_OK : zm_fail(status, "the broadcast %s", zm_last_error());
}

/// NULL if there is no memory. A kernel has few distinct sets of axes, so a short search shares
/// nearly all extents.
static const zm_extents *extents_along(space *s, uint32_t axes) {
    enum { SEARCHED = 16 };
    if (axes == s->whole.axes)
        return s->extents;
    const subspace *known = s->subspaces;
    for (int k = 0; known && k < SEARCHED; k++, known = known->next)
        if (known->axes == axes)
            return &known->extents;
    subspace *added = ZM_NEW(s->in->arena, subspace, 1);
    if (!added)
        return NULL;
    added->extents.rank = s->extents->rank;
    for (int axis = 0; axis < s->extents->rank; axis++)
        added->extents.along[axis] = axes >> axis & 1 ? s->extents->along[axis] : 1;
    added->axes = axes;
    added->next = s->subspaces;
    s->subspaces = added;
    return &added->extents;
}

/// An input keeps its own rank.
static zm_status infer_input(zm_shape *shape, span *place, space *s, const zm_tensor *input) {
    const int padding = s->extents->rank - input->rank;
    uint32_t axes = 0;
    for (int own = 0; own < input->rank; own++)
        axes |= (uint32_t)(input->shape[own] != 1) << (own + padding);
    *place = (span){(uint16_t)axes, .own = (uint16_t)(s->whole.own >> padding << padding)};
    shape->origin = ZM_ORIGIN_INPUT;
    if (padding == 0)
        return ZM_OK;
    zm_extents *extents = ZM_NEW(s->in->arena, zm_extents, 1);
    if (!extents)
        return zm_out_of_memory();
    extents->rank = input->rank;
    memcpy(extents->along, input->shape, (size_t)input->rank * sizeof *input->shape);
    shape->extents = extents;
    return ZM_OK;
}

static zm_status infer_iteridx(zm_shape *shape, const space *s, const zm_node *node) {
    int axis = 0;
    ZM_TRY(zm_resolve_axis(&axis, node->index.axis, s->extents));
    const int64_t extent = s->extents->along[axis];
    if (extent > 0 && !zm_scalar_fits(zm_scalar_int(extent - 1), node->index.dtype))
        return zm_fail(ZM_ERROR_DTYPE,
                       "axis %d has %" PRId64 " positions, which do not fit %s: ask for a "
                       "wider dtype",
                       node->index.axis, extent, zm_dtype_name(node->index.dtype));
    *shape = (zm_shape){ZM_ORIGIN_COUNTER, .counter = {axis, 0, 1}};
    return ZM_OK;
}

static zm_status name_axes(uint32_t *named, const space *s, const zm_axes *axes, uint32_t own) {
    *named = axes->count ? 0 : s->whole.own;
    for (int k = 0; k < axes->count; k++) {
        int axis = 0;
        ZM_TRY(zm_resolve_axis(&axis, axes->axis[k], s->extents));
        if (*named >> axis & 1)
            return zm_fail(ZM_ERROR_SHAPE, "axis %d is named twice", axis);
        if (!(own >> axis & 1))
            return zm_fail(ZM_ERROR_SHAPE,
                           "axis %d is already reduced, or is only padding for this value. Axes "
                           "are numbered in the broadcast shape %s; a negative axis, such as -1, "
                           "counts from its end",
                           axes->axis[k], ZM_SHAPE_TEXT(s->extents));
        *named |= 1U << axis;
    }
    return ZM_OK;
}

static zm_status infer_reduction(zm_shape *shape, span *place, const space *s,
                                 const zm_node *node) {
    const span operand = s->spans[node->operands[0]];
    uint32_t named = 0;
    ZM_TRY(name_axes(&named, s, node->reduce.axes, operand.own));
    *place = (span){(uint16_t)(operand.axes & ~named), (uint16_t)(operand.own & ~named), true};
    return zm_infer_reduced(shape, node, s->extents, operand.axes & named, s->extents);
}

static span span_of_operands(const space *s, const zm_node *node) {
    span all = {0};
    for (int k = 0; k < node->n_operands; k++) {
        const span *operand = &s->spans[node->operands[k]];
        all.axes |= operand->axes;
        all.own |= operand->own;
        all.reduced |= operand->reduced;
    }
    if (node->kind == ZM_NODE_SHAPED && node->n_operands == 1)
        return (span){s->whole.axes, s->whole.own, all.reduced};
    return all;
}

/// Leaves the extents NULL where they follow from the span.
static zm_status infer_node(zm_shape *shape, span *place, space *s, const zm_node *node) {
    switch (node->kind) {
    case ZM_NODE_INPUT: return infer_input(shape, place, s, &s->in->inputs[node->input]);
    case ZM_NODE_REDUCE: return infer_reduction(shape, place, s, node);
    case ZM_NODE_INDEX: *place = s->whole; return infer_iteridx(shape, s, node);
    case ZM_NODE_CONSTANT: *shape = (zm_shape){ZM_ORIGIN_KNOWN, .value = node->constant}; break;
    case ZM_NODE_COUNT:
        *shape = (zm_shape){ZM_ORIGIN_KNOWN, .value = zm_count_reduced(s->in, node)};
        break;
    default:
        shape->origin = node->kind == ZM_NODE_SHAPED ? ZM_ORIGIN_BROADCAST : ZM_ORIGIN_ELEMENTWISE;
        *place = span_of_operands(s, node);
        break;
    }
    return ZM_OK;
}

zm_status zm_infer_in_one_space(const zm_inference *in, const zm_extents **outputs) {
    const zm_kernel *kernel = in->kernel;
    subspace *whole = ZM_NEW(in->arena, subspace, 1);
    span *spans = ZM_NEW(in->arena, span, kernel->n_nodes);
    if (!whole || !spans)
        return zm_out_of_memory();
    ZM_TRY(broadcast_inputs(whole, kernel, in->inputs));
    space s = {in,
               &whole->extents,
               {(uint16_t)whole->axes, .own = (uint16_t)((1U << whole->extents.rank) - 1)},
               .spans = spans};
    for (int n = 0; n < kernel->n_nodes; n++) {
        zm_shape *shape = &in->shapes[n];
        ZM_TRY(
            zm_blame_node(&kernel->nodes[n], infer_node(shape, &spans[n], &s, &kernel->nodes[n])));
        if (!shape->extents)
            shape->extents = extents_along(&s, spans[n].axes);
        if (!shape->extents)
            return zm_out_of_memory();
    }
    for (int k = 0; k < kernel->n_outputs; k++) {
        const int32_t node = kernel->outputs[k].node;
        outputs[k] = spans[node].reduced ? in->shapes[node].extents : s.extents;
    }
    return ZM_OK;
}
