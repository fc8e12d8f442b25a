// Making complex terms, and taking them apart.
#include "expr/complex.h"

#include "expr/composites.h"
#include "expr/formula.h"
#include "expr/types.h"

bool zm_any_complex(const zm_term *const *terms, int count) {
    for (int k = 0; k < count; k++)
        if (zm_is_complex(terms[k]->type.dtype))
            return true;
    return false;
}

/// A real term as a part of a value of the complex `type`.
static const zm_term *as_part(zm_graph *graph, const zm_term *term, zm_type type) {
    type.dtype = zm_part_dtype(type.dtype);
    if (term->type.dtype == type.dtype && term->type.strength == type.strength)
        return term;
    if (zm_term_is_literal(term) && type.strength == ZM_WEAK)
        return zm_term_literal(graph, zm_scalar_float(zm_scalar_to_double(term->value)));
    if (term->kind == ZM_TERM_CONSTANT && type.strength == ZM_TYPED)
        return zm_term_constant(graph, type.dtype, term->value);
    return zm_graph_add(graph,
                        &(zm_term){ZM_TERM_CAST, .type = type, .n_operands = 1, .operands = &term});
}

static const zm_term *add_pair(zm_graph *graph, zm_type type, const zm_term *real,
                               const zm_term *imag, bool parts_agree) {
    const zm_term *parts[2];
    parts[0] = as_part(graph, real, type);
    parts[1] = as_part(graph, imag, type);
    return zm_graph_add(graph, &(zm_term){ZM_TERM_COMPLEX, .type = type, .n_operands = 2,
                                          .operands = parts, .parts_agree = parts_agree});
}

const zm_term *zm_term_complex(zm_graph *graph, const zm_term *real, const zm_term *imag) {
    const zm_term *parts[] = {real, imag};
    if (zm_any_complex(parts, 2))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "complex takes two real parts: write a + 1j*b, or use real(z)");
    return add_pair(graph, zm_promote_to_complex(parts, 2), real, imag, false);
}

const zm_term *zm_join_parts(zm_graph *graph, const zm_term *const parts[2]) {
    return add_pair(graph, zm_promote_to_complex(parts, 2), parts[0], parts[1], true);
}

const zm_term *zm_complex_input(zm_graph *graph, int input, zm_dtype dtype, bool weak) {
    const zm_term *parts[2];
    for (int part = 0; part < 2; part++)
        parts[part] =
            zm_graph_add(graph, &(zm_term){ZM_TERM_INPUT, .type = {zm_part_dtype(dtype), ZM_TYPED},
                                           .input = input, .part = (zm_complex_part)part});
    const zm_type type = {weak ? ZM_C128 : dtype, weak ? ZM_WEAK : ZM_TYPED};
    return add_pair(graph, type, parts[0], parts[1], true);
}

const zm_term *zm_as_complex(zm_graph *graph, const zm_term *term, zm_type type) {
    if (term->kind != ZM_TERM_COMPLEX)
        return add_pair(graph, type, term, zm_term_literal(graph, zm_scalar_float(0)), false);
    if (term->type.dtype == type.dtype && term->type.strength == type.strength)
        return term;
    return add_pair(graph, type, term->operands[0], term->operands[1], term->parts_agree);
}

const zm_term *zm_convert_complex(zm_graph *graph, const zm_term *term, zm_dtype dtype) {
    if (zm_is_complex(dtype))
        return zm_as_complex(graph, term, (zm_type){dtype, ZM_TYPED});
    if (dtype == ZM_BOOL)
        return zm_expand_formula(graph, "bool(z != 0)", (zm_variable[]){{"z", term}, {0}}, NULL);
    return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                         "a cast from %s to %s would drop the imaginary part: take real(z) or "
                         "abs(z) first",
                         zm_dtype_name(term->type.dtype), zm_dtype_name(dtype));
}

const zm_term *zm_term_part(zm_graph *graph, const zm_term *z, zm_complex_part part) {
    if (z->kind != ZM_TERM_COMPLEX && part == ZM_REAL_PART)
        return z;
    if (zm_term_is_literal(z))
        return zm_term_literal(graph, (zm_scalar){z->value.kind, .u = 0});
    if (z->kind != ZM_TERM_COMPLEX)
        return zm_term_filled_like(graph, z, false, ZM_DTYPE_INVALID);
    const zm_term *operands[] = {z->operands[part], z->operands[1 - part]};
    if (z->parts_agree || operands[1]->kind == ZM_TERM_CONSTANT)
        return operands[0];
    return zm_graph_add(graph, &(zm_term){ZM_TERM_SHAPED, .type = operands[0]->type,
                                          .n_operands = 2, .operands = operands});
}

const zm_term *zm_term_conj(zm_graph *graph, const zm_term *z) {
    if (z->kind != ZM_TERM_COMPLEX)
        return z;
    const zm_term *negated = zm_term_map(graph, ZM_OP_NEGATIVE, &z->operands[1], 1);
    return add_pair(graph, z->type, z->operands[0], negated, z->parts_agree);
}

const zm_term *zm_term_angle(zm_graph *graph, const zm_term *z) {
    return zm_expand_formula(graph,
                             z->kind == ZM_TERM_COMPLEX ? "atan2(z.imag, z.real)" : "atan2(0, z)",
                             (zm_variable[]){{"z", z}, {0}}, NULL);
}

const zm_term *zm_part_by_part(zm_graph *graph, const zm_term *z, zm_real_function *function,
                               const void *context) {
    if (z->kind != ZM_TERM_COMPLEX)
        return function(graph, z, context);
    const zm_term *parts[2];
    for (int part = 0; part < 2; part++)
        parts[part] = function(graph, zm_term_part(graph, z, (zm_complex_part)part), context);
    return zm_join_parts(graph, parts);
}

const zm_term *zm_refuse_complex(zm_graph *graph, zm_dtype dtype) {
    return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                         "%s does not take %s: it needs real numbers, such as abs(z) or real(z)",
                         graph->site.name, zm_dtype_name(dtype));
}
