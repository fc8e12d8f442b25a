#include "plan/program/ranges.h"

#include "core/dtype.h"
#include "core/integer.h"

static const zm_range anything = {INT32_MIN, INT32_MAX}, mask = {-1, 0}, zero = {0, 0};

zm_range zm_range_of_dtype(zm_dtype dtype) {
    if (dtype == ZM_BOOL)
        return mask;
    if (zm_is_float(dtype) || zm_dtype_size(dtype) >= sizeof(int32_t))
        return anything;
    const int64_t count = (int64_t)1 << 8 * zm_dtype_size(dtype);
    return zm_is_signed(dtype) ? (zm_range){-count / 2, count / 2 - 1} : (zm_range){0, count - 1};
}

zm_range zm_hull(zm_range a, zm_range b) {
    return (zm_range){zm_min64(a.low, b.low), zm_max64(a.high, b.high)};
}

static zm_range sum(zm_range a, zm_range b) { return (zm_range){a.low + b.low, a.high + b.high}; }
static zm_range negated(zm_range a) { return (zm_range){-a.high, -a.low}; }

static zm_range scaled(zm_range a, int64_t factor) {
    const zm_range ends = {a.low * factor, a.high * factor};
    return factor < 0 ? (zm_range){ends.high, ends.low} : ends;
}

static zm_range product(zm_range a, zm_range b) {
    return zm_hull(scaled(a, b.low), scaled(a, b.high));
}

static zm_range lesser(zm_range a, zm_range b) {
    return (zm_range){zm_min64(a.low, b.low), zm_min64(a.high, b.high)};
}

static zm_range greater(zm_range a, zm_range b) { return negated(lesser(negated(a), negated(b))); }

/// All values that have no more significant bits than those of the range.
static zm_range same_bits(zm_range a) {
    int64_t ones = 0;
    while (ones < a.high || ~ones > a.low)
        ones = 2 * ones + 1;
    return (zm_range){a.low < 0 ? ~ones : 0, ones};
}

static zm_range common_bits(zm_range a, zm_range b) {
    if (a.low < 0 && b.low < 0)
        return same_bits(zm_hull(a, b));
    return (zm_range){0, zm_min64(a.low < 0 ? INT32_MAX : a.high, b.low < 0 ? INT32_MAX : b.high)};
}

static bool is_known_count(zm_range count) {
    return count.low == count.high && zm_range_fits(count, 5, false);
}

/// For the ops that depend on the sign, where the operands mean what they would as an i32.
static zm_range of_signed_op(zm_code code, zm_range a, zm_range b, zm_range c) {
    switch (code) {
    case ZM_CODE_MINIMUM:
    case ZM_CODE_FMIN: return lesser(a, b);
    case ZM_CODE_MAXIMUM:
    case ZM_CODE_FMAX: return greater(a, b);
    case ZM_CODE_CLIP: return lesser(greater(a, b), c);
    case ZM_CODE_ABS: return greater(zm_hull(a, negated(a)), zero);
    case ZM_CODE_SIGN: return (zm_range){-(a.low < 0), 1};
    case ZM_CODE_RIGHT_SHIFT_BY:
        return is_known_count(b) ? (zm_range){a.low >> b.low, a.high >> b.low} : zm_hull(a, zero);
    case ZM_CODE_FLOOR_DIVIDE_BY: return zm_hull(zm_hull(a, zero), b.low < 0 ? negated(a) : zero);
    case ZM_CODE_REMAINDER_BY: return zm_hull(b, zero);
    case ZM_CODE_FMOD_BY: return zm_hull(a, zero);
    default: return anything;
    }
}

zm_range zm_range_of_op(zm_code code, zm_dtype lanes, zm_range a, zm_range b, zm_range c) {
    switch (code) {
    case ZM_CODE_ADD: return sum(a, b);
    case ZM_CODE_SUBTRACT: return sum(a, negated(b));
    case ZM_CODE_NEGATIVE: return negated(a);
    case ZM_CODE_MULTIPLY:
    case ZM_CODE_SQUARE: return product(a, b);
    case ZM_CODE_FMA: return sum(product(a, b), c);
    case ZM_CODE_LEFT_SHIFT_BY:
        return is_known_count(b) ? scaled(a, (int64_t)1 << b.low) : anything;
    case ZM_CODE_INVERT:
    case ZM_CODE_LOGICAL_NOT: return (zm_range){~a.high, ~a.low};
    case ZM_CODE_BITWISE_AND:
    case ZM_CODE_LOGICAL_AND: return common_bits(a, b);
    case ZM_CODE_BITWISE_OR:
    case ZM_CODE_BITWISE_XOR:
    case ZM_CODE_LOGICAL_OR:
    case ZM_CODE_LOGICAL_XOR: return same_bits(zm_hull(a, b));
    case ZM_CODE_SELECT: return zm_hull(b, c);
    case ZM_CODE_LESS:
    case ZM_CODE_LESS_EQUAL:
    case ZM_CODE_EQUAL:
    case ZM_CODE_NOT_EQUAL:
    case ZM_CODE_GREATER_EQUAL:
    case ZM_CODE_GREATER: return mask;
    default: break;
    }
    const bool is_signed = lanes == ZM_I32 || zm_hull(a, zm_hull(b, c)).low >= 0;
    return is_signed ? of_signed_op(code, a, b, c) : anything;
}

static zm_range of_op(const zm_instruction *op, const zm_range *ranges) {
    const zm_range a = ranges[op->inputs[0]];
    const zm_range b = op->n_inputs > 1 ? ranges[op->inputs[1]] : a;
    const zm_range c = op->n_inputs > 2 ? ranges[op->inputs[2]] : b;
    return zm_range_of_op(op->code, op->lanes, a, b, c);
}

/// A narrow scalar reaches a pass already converted, by a pass of its own.
static zm_range of_scalar(const zm_pass *pass, int port) {
    const zm_node *node = &pass->region->nodes[pass->operands[port].node];
    return node->kind == ZM_NODE_CONVERT ? zm_range_of_dtype(node->lanes) : anything;
}

void zm_find_ranges(zm_range *ranges, const zm_program *program, const zm_pass *pass) {
    for (int k = 0; k < program->count; k++) {
        const zm_instruction *instruction = &program->instructions[k];
        zm_range range = anything;
        if (instruction->kind == ZM_DO_CONSTANT)
            range = (zm_range){instruction->constant.i32, instruction->constant.i32};
        else if (instruction->kind == ZM_DO_SPLAT)
            range = of_scalar(pass, instruction->port);
        else if (instruction->kind == ZM_DO_CONVERT)
            range = zm_range_of_dtype(instruction->lanes);
        else if (instruction->kind == ZM_DO_OP)
            range = of_op(instruction, ranges);
        ranges[k] = zm_range_fits(range, 32, true) ? range : anything;
    }
}
