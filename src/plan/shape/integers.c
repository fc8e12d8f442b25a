// Integers that follow from shapes: lengths, arithmetic on them, and `arange`.
#include <inttypes.h>

#include "core/dtype.h"
#include "expr/fold.h"
#include "plan/shape/inference.h"

static bool is_integer_arithmetic(const zm_node *node) {
    if (node->kind != ZM_NODE_OP && node->kind != ZM_NODE_CONVERT)
        return false;
    if (node->kind == ZM_NODE_OP ? (int)node->code >= ZM_OP_END
                                 : node->lanes != zm_lanes_of(node->lanes))
        return false;
    return !zm_is_float(node->lanes);
}

/// Such a result wraps when it is computed in a run, but must not serve as a bound.
static bool overflows(const zm_node *node, const zm_lane *operands) {
    if (node->lanes != ZM_I64)
        return false;
    zm_scalar integers[3] = {0};
    for (int k = 0; k < node->n_operands; k++)
        integers[k] = zm_scalar_int(operands[k].i64);
    const zm_exact result = zm_integer_result((zm_op)node->code, ZM_I64, integers);
    return result < INT64_MIN || result > INT64_MAX;
}

void zm_infer_arithmetic(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_shape *first = &in->shapes[node->operands[0]];
    if (first->origin != ZM_ORIGIN_KNOWN)
        return;
    if (node->kind == ZM_NODE_SHAPED) {
        *out = (zm_shape){ZM_ORIGIN_KNOWN, out->extents, .value = first->value};
        return;
    }
    if (!is_integer_arithmetic(node))
        return;
    zm_lane operands[3] = {{0}}, value = {0};
    for (int k = 0; k < node->n_operands; k++) {
        const zm_shape *operand = &in->shapes[node->operands[k]];
        if (operand->origin != ZM_ORIGIN_KNOWN)
            return;
        operands[k] = operand->value;
    }
    if (node->kind == ZM_NODE_CONVERT)
        zm_element_store(&value, node->dtype, zm_element_load(operands, node->lanes));
    else if (overflows(node, operands))
        return;
    else
        value = zm_code_evaluate(node->code, node->lanes, operands);
    *out = (zm_shape){ZM_ORIGIN_KNOWN, out->extents, .value = value};
}

zm_status zm_read_integers(zm_integers *out, const zm_inference *in, const zm_node *node) {
    const int first = node->form->n_values + node->form->n_models;
    out->count = node->n_operands - first;
    for (int k = 0; k < out->count; k++) {
        const zm_shape *integer = &in->shapes[node->operands[first + k]];
        if (integer->origin != ZM_ORIGIN_KNOWN)
            return zm_fail(ZM_ERROR_LIMIT, "the arithmetic on lengths overflows 64 bits");
        out->at[k] = integer->value.i64;
    }
    return ZM_OK;
}

zm_status zm_infer_length(zm_shape *out, const zm_inference *in, const zm_node *node) {
    const zm_extents *model = zm_operand_extents(in, node, 0);
    int axis = 0;
    ZM_TRY(zm_resolve_axis(&axis, node->form->axes.axis[0], model));
    out->origin = ZM_ORIGIN_KNOWN;
    out->value.i64 = model->along[axis];
    return ZM_OK;
}

zm_status zm_infer_size(zm_shape *out, const zm_inference *in, const zm_node *node) {
    out->origin = ZM_ORIGIN_KNOWN;
    out->value.i64 = zm_count_all(zm_operand_extents(in, node, 0));
    return ZM_OK;
}

zm_status zm_infer_checked(zm_shape *out, const zm_inference *in, const zm_node *node) {
    zm_integers integers = {0};
    ZM_TRY(zm_read_integers(&integers, in, node));
    const int64_t value = integers.at[0];
    const zm_array_form *form = node->form;
    if (form->kind == ZM_FORM_EXPONENT && value < 0)
        return zm_fail(ZM_ERROR_DTYPE,
                       "the exponent is %" PRId64
                       ", so the power is no integer: write the base as a float, such as 2.0",
                       value);
    if (form->kind == ZM_FORM_FITTED && !zm_scalar_fits(zm_scalar_int(value), form->dtype))
        return zm_fail(ZM_ERROR_DTYPE,
                       "the integer %" PRId64 ", which comes from a shape, does not fit %s: cast "
                       "the other operand to a dtype that holds it",
                       value, zm_dtype_name(form->dtype));
    out->origin = ZM_ORIGIN_KNOWN;
    out->value.i64 = value;
    return ZM_OK;
}

zm_exact zm_count_steps(int64_t start, int64_t stop, int64_t step) {
    const zm_exact distance = step > 0 ? (zm_exact)stop - start : (zm_exact)start - stop;
    return distance > 0 ? (distance - 1) / (step > 0 ? step : -(zm_exact)step) + 1 : 0;
}

zm_status zm_infer_arange(zm_shape *out, const zm_inference *in, const zm_node *node) {
    zm_integers integers = {0};
    ZM_TRY(zm_read_integers(&integers, in, node));
    const int64_t start = integers.at[0], step = integers.at[2];
    if (step == 0)
        return zm_fail(ZM_ERROR_SHAPE, "the step is 0");
    const zm_exact count = zm_count_steps(start, integers.at[1], step);
    if (count > INT64_MAX)
        return zm_fail(ZM_ERROR_LIMIT, "the count of its integers overflows 64 bits");
    const int64_t last = count > 0 ? (int64_t)(start + (count - 1) * step) : 0;
    const zm_dtype dtype = node->form->dtype;
    if (count > 0 && !(zm_scalar_fits(zm_scalar_int(start), dtype) &&
                       zm_scalar_fits(zm_scalar_int(last), dtype)))
        return zm_fail(ZM_ERROR_DTYPE,
                       "the integers from %" PRId64 " to %" PRId64
                       " do not fit %s: ask for a wider "
                       "dtype",
                       start, last, zm_dtype_name(dtype));
    *out = (zm_shape){ZM_ORIGIN_COUNTER, .counter = {0, start, count > 1 ? step : 1}};
    return zm_set_extents(out, in, &(zm_extents){1, {(int64_t)count}});
}
