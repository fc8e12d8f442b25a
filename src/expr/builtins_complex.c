// The built-ins that make complex numbers or take them apart, in a text and in the builder.
#include <zipmap/complex_numbers.h>

#include "expr/builder.h"
#include "expr/builtins.h"
#include "expr/complex.h"
#include "expr/formula.h"

static const zm_term *real_part(zm_graph *graph, const zm_term *z) {
    return zm_term_part(graph, z, ZM_REAL_PART);
}

static const zm_term *imaginary_part(zm_graph *graph, const zm_term *z) {
    return zm_term_part(graph, z, ZM_IMAGINARY_PART);
}

static const zm_term *from_parts(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *imag = call->at[1].term;
    if (!imag && zm_is_complex(call->at[0].term->type.dtype))
        return call->at[0].term;
    return zm_term_complex(graph, call->at[0].term,
                           imag ? imag : zm_term_literal(graph, zm_scalar_int(0)));
}

static const zm_term *real(zm_graph *graph, const zm_call_arguments *call) {
    return real_part(graph, call->at[0].term);
}

static const zm_term *imag(zm_graph *graph, const zm_call_arguments *call) {
    return imaginary_part(graph, call->at[0].term);
}

static const zm_term *conjugate(zm_graph *graph, const zm_call_arguments *call) {
    return zm_term_conj(graph, call->at[0].term);
}

static const zm_term *angle(zm_graph *graph, const zm_call_arguments *call) {
    const zm_term *radians = zm_term_angle(graph, call->at[0].term);
    if (!call->at[1].number)
        return radians;
    return zm_expand_formula(graph, "x * (180/pi)", (zm_variable[]){{"x", radians}, {0}}, NULL);
}

// clang-format off
static const zm_builtin functions[] = {
    {"complex", "complex(x, y)", from_parts, 1, 2, {
        {"real", .kind = ZM_TAKES_VALUE},
        {"imag", .kind = ZM_TAKES_VALUE}}},
    {"angle", "angle(z)", angle, 1, 2, {
        {"z",   .kind = ZM_TAKES_VALUE},
        {"deg", .kind = ZM_TAKES_FLAG}}},
    {"real",      "real(z)",      real,      1, 1, {{"val", .kind = ZM_TAKES_VALUE}}},
    {"imag",      "imag(z)",      imag,      1, 1, {{"val", .kind = ZM_TAKES_VALUE}}},
    {"conj",      "conj(z)",      conjugate, 1, 1, {{"x",   .kind = ZM_TAKES_VALUE}}},
    {"conjugate", "conjugate(z)", conjugate, 1, 1, {{"x",   .kind = ZM_TAKES_VALUE}}},
};
// clang-format on

const zm_builtin *zm_complex_builtin_find(const zm_token *name) {
    for (size_t k = 0; k < sizeof functions / sizeof *functions; k++)
        if (zm_token_is(name, functions[k].name))
            return &functions[k];
    return NULL;
}

zm_value zm_complex(zm_graph *graph, zm_value real, zm_value imag) {
    const zm_term *parts[2];
    if (!zm_find_terms(parts, graph, "complex", (zm_value[]){real, imag}, 2))
        return (zm_value){0};
    return zm_value_of(graph, zm_term_complex(graph, parts[0], parts[1]));
}

zm_value zm_complex_literal(zm_graph *graph, zm_complex_scalar value) {
    const zm_value first = zm_imm(graph, value.real);
    return zm_complex(graph, first, zm_imm(graph, value.imag));
}

static zm_value apply(zm_graph *graph, const char *name, zm_value z,
                      const zm_term *(*function)(zm_graph *, const zm_term *)) {
    const zm_term *term = NULL;
    if (!zm_find_terms(&term, graph, name, &z, 1))
        return (zm_value){0};
    return zm_value_of(graph, function(graph, term));
}

zm_value zm_real(zm_graph *graph, zm_value z) { return apply(graph, "real", z, real_part); }
zm_value zm_imag(zm_graph *graph, zm_value z) { return apply(graph, "imag", z, imaginary_part); }
zm_value zm_conj(zm_graph *graph, zm_value z) { return apply(graph, "conj", z, zm_term_conj); }
zm_value zm_angle(zm_graph *graph, zm_value z) { return apply(graph, "angle", z, zm_term_angle); }
