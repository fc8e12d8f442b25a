// Ops on complex terms: each is its formula, with the operands' parts as variables.
#include <math.h>

#include "core/complex_formulas.h"
#include "core/op.h"
#include "expr/complex.h"
#include "expr/formula.h"
#include "expr/types.h"

/// NumPy too multiplies out the whole powers below this.
enum { MULTIPLIED_POWERS = 100 };

static const struct {
    const char *name;
    double of_c64, of_c128;
} constants[] = {
    {"one", 1, 1},
    {"eps", 0x1p-23, 0x1p-52},
    {"huge", 0x1p125, 0x1p1021},
    {"tiny", 0x1p-103, 0x1p-970},
    {"ceiling", 80, 700},
};

/// Two operands with their parts, a third, and the constants.
enum { MAX_VARIABLES = 7 + sizeof constants / sizeof *constants };

static void add_constants(zm_variable *next, zm_graph *graph, const char *formula, zm_type type) {
    for (size_t k = 0; k < sizeof constants / sizeof *constants; k++) {
        if (!strstr(formula, constants[k].name))
            continue;
        const zm_scalar value =
            zm_scalar_float(type.dtype == ZM_C64 ? constants[k].of_c64 : constants[k].of_c128);
        *next++ = (zm_variable){constants[k].name,
                                type.strength == ZM_TYPED
                                    ? zm_term_constant(graph, zm_part_dtype(type.dtype), value)
                                    : zm_term_literal(graph, value)};
    }
}

/// Unless `converts`, the operands keep their types, so that a comparison is exact.
static const zm_term *expand(zm_graph *graph, const char *formula, const zm_term *const *operands,
                             int count, bool converts, const zm_term *condition) {
    static const char *const names[2][3] = {{"z", "x", "y"}, {"w", "u", "v"}};
    const zm_type type = zm_promote_to_complex(operands, count);
    zm_variable variables[MAX_VARIABLES + 1] = {{0}}, *next = variables;
    for (int k = 0; k < count && k < 2; k++) {
        const zm_term *z = converts ? zm_as_complex(graph, operands[k], type) : operands[k];
        const bool is_pair = z->kind == ZM_TERM_COMPLEX;
        *next++ = (zm_variable){names[k][0], z};
        *next++ = (zm_variable){names[k][1], is_pair ? z->operands[0] : z};
        *next++ = (zm_variable){names[k][2], is_pair ? z->operands[1]
                                                     : zm_term_literal(graph, zm_scalar_int(0))};
    }
    if (condition || count == 3)
        *next++ = (zm_variable){"t", condition ? condition : operands[2]};
    add_constants(next, graph, formula, type);
    return zm_expand_formula(graph, formula, variables, NULL);
}

static const zm_term *apply(zm_graph *graph, zm_op op, const zm_term *z, const zm_term *w) {
    return expand(graph, zm_complex_formulas[op], (const zm_term *[]){z, w}, w ? 2 : 1, true, NULL);
}

static const zm_term *whole_power(zm_graph *graph, const zm_term *z, int exponent) {
    if (exponent == 0)
        return expand(graph, "complex(x**0, y**0 - 1)", &z, 1, true, NULL);
    const unsigned times = (unsigned)(exponent < 0 ? -exponent : exponent);
    const zm_term *product = z;
    for (int bit = 30 - __builtin_clz(times); bit >= 0; bit--) {
        product = apply(graph, ZM_OP_MULTIPLY, product, product);
        if (times >> bit & 1)
            product = apply(graph, ZM_OP_MULTIPLY, product, z);
    }
    if (exponent > 0)
        return product;
    return apply(graph, ZM_OP_DIVIDE, zm_term_literal(graph, zm_scalar_int(1)), product);
}

/// A constant exponent may have a form that is faster, and exact more often.
static const zm_term *power(zm_graph *graph, const zm_term *const *operands) {
    const zm_term *z = zm_as_complex(graph, operands[0], zm_promote_to_complex(operands, 2));
    const zm_term *w = operands[1];
    const double exponent = w->kind == ZM_TERM_CONSTANT ? zm_scalar_to_double(w->value) : NAN;
    if (exponent == 0.5)
        return apply(graph, ZM_OP_SQRT, z, NULL);
    if (exponent == trunc(exponent) && fabs(exponent) < (double)MULTIPLIED_POWERS)
        return whole_power(graph, z, (int)exponent);
    return apply(graph, ZM_OP_POW, z, w);
}

const zm_term *zm_map_complex(zm_graph *graph, zm_op op, const zm_term *const *operands) {
    const int count = zm_op_info(op)->arity;
    const zm_rule rule = zm_op_rule(op);
    const char *formula = zm_complex_formulas[op];
    if (!formula)
        return zm_refuse_complex(graph, zm_promote_to_complex(operands, count).dtype);
    if (op == ZM_OP_SELECT)
        return expand(graph, formula, operands + 1, 2, true, operands[0]);
    if (op == ZM_OP_POW)
        return power(graph, operands);
    if (op == ZM_OP_DIVIDE && operands[1]->kind != ZM_TERM_COMPLEX)
        formula = zm_complex_over_real;
    return expand(graph, formula, operands, count, rule != ZM_RULE_COMPARE && rule != ZM_RULE_LOGIC,
                  NULL);
}
