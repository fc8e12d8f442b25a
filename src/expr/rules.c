// The type rules of element-wise ops and of reductions.
#include "core/element.h"
#include "core/op.h"
#include "core/reducer.h"
#include "expr/complex.h"
#include "expr/fold.h"
#include "expr/forms.h"
#include "expr/types.h"

enum { MAX_ARITY = 3 };

static const zm_term *add_op(zm_graph *graph, zm_op op, zm_type type,
                             const zm_term *const *operands) {
    return zm_graph_add(graph, &(zm_term){ZM_TERM_OP, .type = type, .op = op, .operands = operands,
                                          .n_operands = zm_op_info(op)->arity});
}

/// The type of a truth about `operands`.
static zm_type bool_type(const zm_term *const *operands, int count) {
    for (int k = 0; k < count; k++)
        if (operands[k]->type.strength != ZM_WEAK)
            return (zm_type){ZM_BOOL, ZM_TYPED};
    return (zm_type){ZM_BOOL, ZM_WEAK};
}

static const zm_term *truth_of(zm_graph *graph, const zm_term *term) {
    return term->type.dtype == ZM_BOOL ? term : zm_convert(graph, term, ZM_BOOL);
}

/// What `term` is when it is compared with `other`: only a float changes a weak operand.
static const zm_term *comparand(zm_graph *graph, const zm_term *term, const zm_term *other) {
    const zm_dtype dtype = other->type.dtype;
    if (term->type.strength == ZM_TYPED || other->type.strength != ZM_TYPED || !zm_is_float(dtype))
        return term;
    const zm_term *precise = zm_coerce(graph, term, dtype);
    if (term->type.strength != ZM_WEAK || !zm_is_rounded_half(other))
        return precise;
    const zm_term *rounded = zm_convert(graph, zm_convert(graph, term, dtype), ZM_F32);
    const zm_term *overflows = add_op(graph, ZM_OP_ISINF, (zm_type){ZM_BOOL, ZM_TYPED}, &rounded);
    return add_op(graph, ZM_OP_SELECT, precise->type,
                  (const zm_term *[]){overflows, precise, rounded});
}

static const zm_term *add_select(zm_graph *graph, zm_type type, const zm_term *const *operands) {
    const zm_term *converted[] = {truth_of(graph, operands[0]), NULL, NULL};
    zm_term select = {ZM_TERM_OP, .type = type, .op = ZM_OP_SELECT, .n_operands = 3,
                      .operands = converted};
    for (int k = 1; k < 3; k++) {
        converted[k] = zm_coerce(graph, operands[k], type.dtype);
        if (type.strength == ZM_WEAK && !zm_is_float(type.dtype))
            zm_inherit_literals(&select, operands[k]);
    }
    return zm_graph_add(graph, &select);
}

static const zm_term *add_typed_op(zm_graph *graph, zm_op op, zm_type common,
                                   const zm_term *const *operands, int count) {
    const zm_rule rule = zm_op_rule(op);
    if (rule == ZM_RULE_SELECT)
        return add_select(graph, common, operands);
    const zm_term *converted[MAX_ARITY];
    for (int k = 0; k < count; k++) {
        const zm_term *operand = operands[k];
        if (rule == ZM_RULE_COMPARE)
            converted[k] = comparand(graph, operand, operands[1 - k]);
        else if (rule == ZM_RULE_LOGIC)
            converted[k] = truth_of(graph, operand);
        else if (rule == ZM_RULE_TEST && zm_dtype_size(operand->type.dtype) <= 4)
            converted[k] = zm_coerce(graph, operand, ZM_F32); // as good as f64 for any test
        else if (rule == ZM_RULE_STEP && zm_is_half(common.dtype))
            converted[k] = zm_coerce(graph, zm_convert(graph, operand, common.dtype), ZM_F32);
        else
            converted[k] = zm_coerce(graph, operand, common.dtype);
    }
    const bool is_truth = rule == ZM_RULE_COMPARE || rule == ZM_RULE_LOGIC || rule == ZM_RULE_TEST;
    return add_op(graph, op, is_truth ? bool_type(operands, count) : common, converted);
}

static const char *advice_for(zm_op op) {
    switch (op) {
    case ZM_OP_SUBTRACT: return "use ^, or cast them, as in i8(a) - i8(b)";
    case ZM_OP_NEGATIVE: return "use ~, or cast, as in -i8(a)";
    case ZM_OP_BITWISE_XOR: return "a power is written a ** b";
    case ZM_OP_BITWISE_AND: return "put comparisons in parentheses, as in (a < b) & (c < d)";
    case ZM_OP_BITWISE_OR: return "put comparisons in parentheses, as in (a < b) | (c < d)";
    default: return "cast to an integer, as in i32(a)";
    }
}

static zm_type common_type(zm_rule rule, const zm_term *const *operands, int count) {
    if (rule == ZM_RULE_SELECT)
        return zm_promote(operands + 1, 2, false);
    const bool to_float = rule == ZM_RULE_FLOAT || rule == ZM_RULE_TEST || rule == ZM_RULE_STEP;
    const bool to_number =
        rule == ZM_RULE_QUOTIENT || rule == ZM_RULE_SHIFT || rule == ZM_RULE_COUNT;
    zm_type common = zm_promote(operands, count, to_float);
    if (common.dtype == ZM_BOOL && to_number)
        common.dtype = common.strength == ZM_TYPED ? ZM_I8 : ZM_I64;
    return common;
}

static bool all_literals(const zm_term *const *operands, int count) {
    for (int k = 0; k < count; k++)
        if (!zm_term_is_literal(operands[k]))
            return false;
    return true;
}

/// A power of lengths and literals is what Python gives, or is refused: it is never rounded to 0.
static const zm_term *power_of_lengths(zm_graph *graph, zm_type common, const zm_term *base,
                                       const zm_term *exponent) {
    if (zm_term_is_length(exponent))
        exponent = zm_term_checked(graph, ZM_FORM_EXPONENT, exponent, ZM_DTYPE_INVALID);
    else if (zm_term_is_literal(exponent) && zm_exact_of(exponent->value) < 0)
        common.dtype = ZM_F64;
    base = zm_coerce(graph, base, common.dtype);
    exponent = zm_coerce(graph, exponent, common.dtype);
    return add_op(graph, ZM_OP_POW, common, (const zm_term *[]){base, exponent});
}

static const zm_term *apply_op(zm_graph *graph, zm_op op, const zm_term *const *operands,
                               int count) {
    const zm_op_traits *traits = zm_op_info(op);
    if (!traits)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%d is not an op", (int)op);
    if (count != traits->arity)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%s takes %d operand%s, not %d",
                             traits->name, traits->arity, traits->arity == 1 ? "" : "s", count);
    const int first = op == ZM_OP_SELECT; // a condition is only tested
    if (zm_any_complex(operands + first, count - first))
        return zm_map_complex(graph, op, operands);
    zm_graph_count_operation(graph);

    const zm_rule rule = zm_op_rule(op);
    const zm_type common = common_type(rule, operands, count);
    if (rule != ZM_RULE_COMPARE && rule != ZM_RULE_LOGIC) {
        if (common.dtype == ZM_DTYPE_INVALID)
            return zm_refuse_mixed_signs(graph, traits->name);
        if (!zm_op_accepts(op, common.dtype))
            return zm_graph_fail(graph, ZM_ERROR_DTYPE, "%s does not take %s: %s", traits->name,
                                 zm_dtype_name(common.dtype), advice_for(op));
    }
    if (rule == ZM_RULE_ROUNDING && !zm_is_float(common.dtype))
        return operands[0];
    if (rule == ZM_RULE_COUNT)
        return zm_convert(graph, add_typed_op(graph, op, common, operands, count), ZM_U8);
    if (all_literals(operands, count))
        return zm_fold(graph, op, common.dtype, operands);
    // Every integer is finite. Comparing it with itself says so in its own lanes and shape.
    if (rule == ZM_RULE_TEST && op != ZM_OP_SIGNBIT && !zm_is_float(operands[0]->type.dtype))
        return add_typed_op(graph, op == ZM_OP_ISFINITE ? ZM_OP_EQUAL : ZM_OP_NOT_EQUAL, common,
                            (const zm_term *[]){operands[0], operands[0]}, 2);
    if (op == ZM_OP_POW && common.strength == ZM_WEAK && operands[0]->follows_from_shapes &&
        operands[1]->follows_from_shapes)
        return power_of_lengths(graph, common, operands[0], operands[1]);
    return add_typed_op(graph, op, common, operands, count);
}

/// Whether a bound is an integer literal past the end of `dtype` on its own side, which no value of
/// that dtype can reach.
static bool is_out_of_reach(const zm_term *bound, zm_dtype dtype, bool is_upper) {
    return zm_term_is_literal(bound) && dtype != ZM_DTYPE_INVALID && !zm_is_float(dtype) &&
           zm_misfit(bound, dtype) && (zm_exact_of(bound->value) > 0) == is_upper;
}

/// Brings a length that may be past such an end back to it.
static const zm_term *within_reach(zm_graph *graph, const zm_term *bound, zm_dtype dtype,
                                   bool is_upper) {
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    if (!zm_term_is_length(bound) || traits->is_float)
        return bound;
    const zm_scalar end = is_upper ? traits->largest : traits->lowest;
    if (!zm_scalar_fits(end, ZM_I64))
        return bound;
    return apply_op(graph, is_upper ? ZM_OP_MINIMUM : ZM_OP_MAXIMUM,
                    (const zm_term *[]){bound, zm_term_literal(graph, end)}, 2);
}

const zm_term *zm_term_clip(zm_graph *graph, const zm_term *x, const zm_term *low,
                            const zm_term *high) {
    const zm_term *operands[] = {x, low ? low : x, high ? high : x};
    const zm_type type = zm_promote(operands, 3, false);
    if (zm_is_complex(type.dtype))
        return zm_refuse_complex(graph, type.dtype);
    const bool is_typed = type.strength == ZM_TYPED;
    const bool has_low = low && !(is_typed && is_out_of_reach(low, type.dtype, false));
    const bool has_high = high && !(is_typed && is_out_of_reach(high, type.dtype, true));
    for (int k = 1; k < 3 && is_typed && type.dtype != ZM_DTYPE_INVALID; k++)
        operands[k] = within_reach(graph, operands[k], type.dtype, k == 2);
    if (has_low && has_high)
        return apply_op(graph, ZM_OP_CLIP, operands, 3);
    // An integer literal makes integers of bools, even as a bound that does nothing.
    const bool has_idle_bound = (low && !has_low) || (high && !has_high);
    if (has_idle_bound && x->type.dtype == ZM_BOOL)
        operands[0] = zm_convert(graph, x, type.dtype);
    if (!has_low && !has_high)
        return operands[0];
    operands[1] = operands[has_low ? 1 : 2];
    return apply_op(graph, has_low ? ZM_OP_MAXIMUM : ZM_OP_MINIMUM, operands, 2);
}

const zm_term *zm_term_map(zm_graph *graph, zm_op op, const zm_term *const *operands, int count) {
    return op == ZM_OP_CLIP && count == 3
               ? zm_term_clip(graph, operands[0], operands[1], operands[2])
               : apply_op(graph, op, operands, count);
}

/// The dtype that `reducer` takes elements of `dtype` in.
static zm_dtype accumulated_dtype(zm_reducer reducer, zm_dtype dtype) {
    const zm_kind kind = zm_dtype_info(dtype)->kind;
    switch (zm_reducers[reducer].accumulation) {
    case ZM_AS_TRUTH: return ZM_BOOL;
    case ZM_IN_F64: return kind == ZM_KIND_FLOAT ? dtype : ZM_F64;
    case ZM_IN_64_BITS:
        if (kind != ZM_KIND_FLOAT)
            return kind == ZM_KIND_UNSIGNED ? ZM_U64 : ZM_I64;
        break;
    case ZM_AS_THEY_ARE: break;
    }
    return dtype;
}

const zm_term *zm_accumulated(zm_graph *graph, zm_reducer reducer, const zm_term *term) {
    const zm_dtype dtype = accumulated_dtype(reducer, term->type.dtype);
    return dtype == term->type.dtype ? term : zm_convert(graph, term, dtype);
}

const zm_term *zm_term_reduce(zm_graph *graph, zm_reducer reducer, const zm_term *operand,
                              const zm_reduced_axes *over, bool may_be_empty) {
    if ((int)reducer <= ZM_REDUCE_NONE || (int)reducer >= ZM_REDUCE_END)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%d is not a reducer", (int)reducer);
    const zm_axes kept = zm_graph_check_axes(graph, &over->axes);
    for (int k = 0; k < kept.count; k++)
        for (int earlier = 0; earlier < k; earlier++)
            if (kept.axis[earlier] == kept.axis[k])
                return zm_graph_fail(graph, ZM_ERROR_SHAPE, "%s names axis %d twice",
                                     graph->site.name, kept.axis[k]);
    if (zm_is_complex(operand->type.dtype) && zm_reducers[reducer].accumulation != ZM_AS_TRUTH)
        return zm_reduce_complex(graph, reducer, operand, over);
    zm_graph_count_operation(graph);

    operand = zm_accumulated(graph, reducer, operand);
    const zm_dtype dtype = operand->type.dtype;
    const bool gives_index = zm_reducer_gives_index(reducer);
    return zm_graph_add(graph,
                        &(zm_term){ZM_TERM_REDUCE, .type = {gives_index ? ZM_I64 : dtype, ZM_TYPED},
                                   .n_operands = 1, .operands = &operand,
                                   .reduce = {reducer, zm_graph_keep(graph, &kept, sizeof kept),
                                              over->kept_by_default, may_be_empty}});
}
