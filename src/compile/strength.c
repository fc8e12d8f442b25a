// Cheaper forms of a power, quotient or remainder whose second operand is a constant. Each
// function gives -1 if it has none.
#include <math.h>

#include "compile/lower.h"
#include "core/element.h"

enum { LARGEST_INTEGER_POWER = 64 };

static int32_t multiply(zm_emitter *emitter, zm_dtype lanes, int32_t a, int32_t b) {
    return zm_emit_binary(emitter, ZM_CODE_MULTIPLY, lanes, a, b);
}

static int32_t repeated_product(zm_emitter *emitter, zm_dtype lanes, int32_t x, unsigned times) {
    if (times == 0) {
        const int32_t one = zm_emit_integer(emitter, lanes, 1);
        if (emitter->nodes[x].kind == ZM_NODE_CONSTANT)
            return one;
        return zm_emit(emitter, &(zm_node){ZM_NODE_SHAPED, lanes, lanes, 2,
                                           .operands = (const int32_t[]){one, x}});
    }
    int32_t product = x;
    for (int bit = 30 - __builtin_clz(times); bit >= 0; bit--) {
        product = multiply(emitter, lanes, product, product);
        if (times >> bit & 1)
            product = multiply(emitter, lanes, product, x);
    }
    return product;
}

/// Unlike sqrt, pow gives +0 for -0 and +inf for -inf.
static int32_t half_power(zm_emitter *emitter, zm_dtype lanes, int32_t x) {
    const int32_t root = zm_emit_unary(emitter, ZM_CODE_SQRT, lanes, x);
    const int32_t positive = zm_emit_unary(emitter, ZM_CODE_ABS, lanes, root);
    const int32_t lowest = zm_emit_float(emitter, lanes, -INFINITY);
    const int32_t is_lowest = zm_emit_binary(emitter, ZM_CODE_EQUAL, lanes, x, lowest);
    return zm_emit_select(emitter, lanes, is_lowest, zm_emit_float(emitter, lanes, INFINITY),
                          positive);
}

/// Within 1 ULP, which two plain products are not: the square's rounding error is added back.
static int32_t cube(zm_emitter *emitter, zm_dtype lanes, int32_t x) {
    const int32_t square = multiply(emitter, lanes, x, x);
    const int32_t error = zm_emit_ternary(emitter, ZM_CODE_FMA, lanes, x, x,
                                          zm_emit_unary(emitter, ZM_CODE_NEGATIVE, lanes, square));
    const int32_t correction = multiply(emitter, lanes, error, x);
    // A correction that overflows may have either sign, and the cube overflows without it.
    const int32_t is_finite = zm_emit_unary(emitter, ZM_CODE_ISFINITE, lanes, correction);
    // Where x*x underflows, its error is +0, so the correction keeps the sign of a zero result.
    return zm_emit_ternary(emitter, ZM_CODE_FMA, lanes, square, x,
                           zm_emit_select(emitter, lanes, is_finite, correction, x));
}

static int32_t float_power(zm_emitter *emitter, zm_dtype lanes, int32_t x, double exponent,
                           bool fast_math) {
    if (exponent == 0.5)
        return half_power(emitter, lanes, x);
    if (exponent == 3 && !fast_math)
        return cube(emitter, lanes, x);
    // Each product adds up to 1 ULP, and squaring doubles the error so far.
    const double least = fast_math ? -2 : -1, most = fast_math ? 4 : 2;
    if (!(exponent >= least && exponent <= most) || exponent != trunc(exponent))
        return -1;
    if (exponent < 0)
        x = zm_emit_binary(emitter, ZM_CODE_DIVIDE, lanes, zm_emit_integer(emitter, lanes, 1), x);
    return repeated_product(emitter, lanes, x, (unsigned)fabs(exponent));
}

static int32_t float_quotient(zm_emitter *emitter, zm_dtype lanes, int32_t x, double divisor) {
    int exponent = 0;
    if (fabs(frexp(divisor, &exponent)) != 0.5)
        return -1;
    const zm_scalar inverse = zm_scalar_cast(zm_scalar_float(1 / divisor), lanes);
    if (isinf(inverse.f) || fabs(inverse.f) < zm_dtype_info(lanes)->smallest.f)
        return -1;
    return multiply(emitter, lanes, x, zm_emit_constant(emitter, lanes, inverse));
}

static int32_t integer_form(zm_emitter *emitter, zm_op op, zm_dtype lanes, int32_t x,
                            zm_scalar constant) {
    const uint64_t y = constant.u;
    if (constant.kind == ZM_KIND_SIGNED && constant.i < 0)
        return -1;
    if (op == ZM_OP_POW)
        return y <= LARGEST_INTEGER_POWER ? repeated_product(emitter, lanes, x, (unsigned)y) : -1;
    if (y == 0 || (y & (y - 1)) != 0)
        return -1;
    if (op == ZM_OP_FLOOR_DIVIDE)
        return zm_emit_binary(emitter, ZM_CODE_RIGHT_SHIFT, lanes, x,
                              zm_emit_integer(emitter, lanes, __builtin_ctzll(y)));
    if (op == ZM_OP_REMAINDER)
        return zm_emit_binary(emitter, ZM_CODE_BITWISE_AND, lanes, x,
                              zm_emit_constant(emitter, lanes, zm_scalar_uint(y - 1)));
    return -1;
}

int32_t zm_emit_reduced(zm_emitter *emitter, zm_op op, zm_dtype lanes, const int32_t *operands,
                        bool fast_math) {
    zm_scalar y = {0};
    int32_t cheaper = -1;
    if (zm_op_info(op)->arity == 2 && zm_read_constant(emitter, operands[1], lanes, &y)) {
        if (!zm_is_float(lanes))
            cheaper = integer_form(emitter, op, lanes, operands[0], y);
        else if (op == ZM_OP_POW)
            cheaper = float_power(emitter, lanes, operands[0], y.f, fast_math);
        else if (op == ZM_OP_DIVIDE)
            cheaper = float_quotient(emitter, lanes, operands[0], y.f);
    }
    return cheaper >= 0 ? cheaper : zm_emit_op(emitter, (zm_code)op, lanes, operands);
}
