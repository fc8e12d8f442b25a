#include "expr/fold.h"

#include "core/element.h"
#include "core/op.h"
#include "simd/code.h"

// Stands for any result that is too large, and stays so under the sums that follow a product.
#define TOO_LARGE ((zm_exact)1 << 100)

static zm_exact magnitude(zm_exact x) { return x < 0 ? -x : x; }
static zm_exact lesser(zm_exact a, zm_exact b) { return a < b ? a : b; }
static zm_exact greater(zm_exact a, zm_exact b) { return a > b ? a : b; }

static zm_exact product(zm_exact a, zm_exact b) {
    return b != 0 && magnitude(a) > TOO_LARGE / magnitude(b) ? TOO_LARGE : a * b;
}

static zm_exact power(zm_exact base, zm_exact exponent) {
    zm_exact result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            result = product(result, base);
        base = product(base, base);
    }
    return result;
}

static zm_exact floor_quotient(zm_exact a, zm_exact b) {
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static zm_lane evaluate(zm_op op, zm_dtype dtype, const zm_scalar *literals) {
    zm_lane lanes[3] = {{0}};
    for (int k = 0; k < zm_op_info(op)->arity; k++)
        zm_element_store(&lanes[k], dtype, literals[k]);
    return zm_code_evaluate((zm_code)op, dtype, lanes);
}

/// The ops whose result in 64-bit lanes may not be the true one are spelled out.
zm_exact zm_integer_result(zm_op op, zm_dtype common, const zm_scalar *literals) {
    const int arity = zm_op_info(op)->arity;
    const zm_exact a = zm_exact_of(literals[0]);
    const zm_exact b = arity > 1 ? zm_exact_of(literals[1]) : 0;
    const zm_exact c = arity > 2 ? zm_exact_of(literals[2]) : 0;
    switch (op) {
    case ZM_OP_ADD: return a + b;
    case ZM_OP_SUBTRACT: return a - b;
    case ZM_OP_MULTIPLY: return product(a, b);
    case ZM_OP_FLOOR_DIVIDE: return floor_quotient(a, b);
    case ZM_OP_REMAINDER: return b == 0 ? 0 : a - floor_quotient(a, b) * b;
    case ZM_OP_FMOD: return b == 0 ? 0 : a % b;
    case ZM_OP_POW: return power(a, b);
    case ZM_OP_NEGATIVE: return -a;
    case ZM_OP_FMA: return product(a, b) + c;
    case ZM_OP_ABS: return magnitude(a);
    case ZM_OP_SQUARE: return product(a, a);
    case ZM_OP_FMIN:
    case ZM_OP_MINIMUM: return lesser(a, b);
    case ZM_OP_FMAX:
    case ZM_OP_MAXIMUM: return greater(a, b);
    case ZM_OP_CLIP: return lesser(greater(a, b), c);
    case ZM_OP_BITWISE_AND: return a & b;
    case ZM_OP_BITWISE_OR: return a | b;
    case ZM_OP_BITWISE_XOR: return a ^ b;
    case ZM_OP_INVERT: return common == ZM_BOOL ? !a : ~a;
    case ZM_OP_LEFT_SHIFT: return b < 0 ? 0 : product(a, power(2, b));
    case ZM_OP_RIGHT_SHIFT: return a >> (b < 0 ? 64 : lesser(b, 64));
    default: break;
    }
    return common == ZM_U64 ? (zm_exact)evaluate(op, ZM_U64, literals).u64
                            : (zm_exact)evaluate(op, ZM_I64, literals).i64;
}

static bool truth(zm_scalar literal) { return zm_scalar_cast(literal, ZM_BOOL).u; }

static bool compare(zm_op op, zm_dtype common, const zm_scalar *literals) {
    if (common == ZM_F64)
        return evaluate(op, ZM_F64, literals).u64 != 0;
    const zm_exact a = zm_exact_of(literals[0]), b = zm_exact_of(literals[1]);
    const zm_lane order[] = {{.i64 = a > b}, {.i64 = b > a}};
    return zm_code_evaluate((zm_code)op, ZM_I64, order).u64 != 0;
}

static bool combine_truths(zm_op op, const zm_scalar *literals) {
    zm_lane masks[2] = {{0}};
    for (int k = 0; k < zm_op_info(op)->arity; k++)
        masks[k].i64 = truth(literals[k]) ? -1 : 0;
    return zm_code_evaluate((zm_code)op, ZM_I64, masks).u64 != 0;
}

static const zm_term *fold_integers(zm_graph *graph, zm_op op, zm_dtype common,
                                    const zm_scalar *literals) {
    const zm_exact result = zm_integer_result(op, common, literals);
    if (common == ZM_BOOL)
        return zm_term_literal(graph, zm_scalar_bool(result != 0));
    if (result < INT64_MIN || result > UINT64_MAX)
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "%s of integer literals overflows 64 bits: write one as a float, "
                             "such as 2.0",
                             zm_op_name(op));
    return zm_term_literal(graph, result < 0 ? zm_scalar_int((int64_t)result)
                                             : zm_scalar_uint((uint64_t)result));
}

const zm_term *zm_fold(zm_graph *graph, zm_op op, zm_dtype common, const zm_term *const *operands) {
    zm_scalar literals[3] = {0};
    for (int k = 0; k < zm_op_info(op)->arity; k++)
        literals[k] = operands[k]->value;
    switch (zm_op_rule(op)) {
    case ZM_RULE_TEST:
        return zm_term_literal(graph, zm_scalar_bool(evaluate(op, ZM_F64, literals).u64 != 0));
    case ZM_RULE_COMPARE:
        return zm_term_literal(graph, zm_scalar_bool(compare(op, common, literals)));
    case ZM_RULE_LOGIC: return zm_term_literal(graph, zm_scalar_bool(combine_truths(op, literals)));
    case ZM_RULE_SELECT: {
        const zm_scalar chosen = literals[truth(literals[0]) ? 1 : 2];
        const bool as_it_is = common == ZM_U64 && chosen.kind == ZM_KIND_SIGNED;
        return zm_term_literal(graph, as_it_is ? chosen : zm_scalar_cast(chosen, common));
    }
    default: break;
    }
    if (common == ZM_F64 || (op == ZM_OP_POW && zm_exact_of(literals[1]) < 0))
        return zm_term_literal(graph, zm_scalar_float(evaluate(op, ZM_F64, literals).f64));
    return fold_integers(graph, op, common, literals);
}
