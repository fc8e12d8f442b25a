// A float product, which overflows or underflows only if its true value does.
//
// The factors are split into significands and exponents. The exponents add up exactly. A PROD
// multiplies the significands and drops each power of two that arises, so it stays from 1 to 2
// however it is grouped. The sum of their logarithms then tells how many powers were dropped. That
// is a whole number, and a logarithm is off by about 2^-45, so it takes trillions of factors for
// their errors to show.
//
// A zero, an infinity or a NaN acts through its exponent: -inf, inf or NaN.
#include "compile/lower.h"

/// Along the same axes as `product`.
static int32_t emit_reduction(zm_emitter *emitter, zm_reducer reducer, int32_t operand,
                              const zm_node *product) {
    zm_node node = *product;
    node.dtype = node.lanes = ZM_F64;
    node.operands = &operand;
    node.reduce.reducer = reducer;
    return zm_emit(emitter, &node);
}

static int32_t emit_log2(zm_emitter *emitter, int32_t significand) {
    return zm_emit_unary(emitter, ZM_CODE_LOG2_SIGNIFICAND, ZM_F64, significand);
}

int32_t zm_emit_float_product(zm_emitter *emitter, const zm_node *node) {
    const int32_t wide = zm_emit_resize(emitter, node->operands[0], node->lanes, ZM_F64);
    const int32_t significands = zm_emit_unary(emitter, ZM_CODE_SIGNIFICAND, ZM_F64, wide);
    const int32_t exponents = zm_emit_unary(emitter, ZM_CODE_EXPONENT, ZM_F64, wide);

    // A plan may join the products of a few pieces by plain multiplication.
    const int32_t product = emit_reduction(emitter, ZM_REDUCE_PROD, significands, node);
    const int32_t significand = zm_emit_unary(emitter, ZM_CODE_SIGNIFICAND, ZM_F64, product);

    const int32_t logarithm =
        emit_reduction(emitter, ZM_REDUCE_SUM, emit_log2(emitter, significands), node);
    const int32_t dropped = zm_emit_binary(emitter, ZM_CODE_SUBTRACT, ZM_F64, logarithm,
                                           emit_log2(emitter, significand));
    const int32_t exponent = zm_emit_binary(emitter, ZM_CODE_ADD, ZM_F64,
                                            emit_reduction(emitter, ZM_REDUCE_SUM, exponents, node),
                                            zm_emit_unary(emitter, ZM_CODE_RINT, ZM_F64, dropped));
    const int32_t result = zm_emit_binary(emitter, ZM_CODE_SCALE, ZM_F64, significand, exponent);
    return zm_emit_resize(emitter, result, ZM_F64, node->lanes);
}
