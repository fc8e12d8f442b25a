#include "expr/composites.h"

#include <stdlib.h>

#include "core/op.h"
#include "expr/complex.h"
#include "expr/formula.h"
#include "expr/types.h"

static const zm_statistic statistics[] = {
#define ZM_STATISTIC(name, of_floats, of_integers) {#name, of_floats, of_integers, NULL, false},
#define ZM_SPREAD(name, of_floats, of_integers, of_complex)                                        \
    {#name, of_floats, of_integers, of_complex, true},
#include <zipmap/statistics.def>
};

const zm_statistic *zm_statistic_find(const char *name, size_t length) {
    for (size_t k = 0; k < sizeof statistics / sizeof *statistics; k++)
        if (zm_spells(name, length, statistics[k].name))
            return &statistics[k];
    return NULL;
}

static const zm_term *or_literal(zm_graph *graph, const zm_term *given, zm_scalar fallback) {
    return given ? given : zm_term_literal(graph, fallback);
}

const zm_term *zm_term_statistic(zm_graph *graph, const zm_statistic *statistic, const zm_term *x,
                                 const zm_reduced_axes *over, const zm_term *ddof) {
    const bool is_complex = zm_is_complex(x->type.dtype);
    const bool is_float = zm_is_float(zm_part_dtype(x->type.dtype));
    const char *formula = is_float ? statistic->of_floats : statistic->of_integers;
    if (!formula || (is_float && x->type.strength != ZM_TYPED))
        x = zm_convert(graph, x, is_complex ? ZM_C128 : ZM_F64);
    if (is_complex && statistic->of_complex)
        formula = statistic->of_complex;
    const zm_variable variables[] = {
        {"x", x}, {"ddof", or_literal(graph, ddof, zm_scalar_int(0))}, {0}};
    return zm_expand_formula(graph, formula ? formula : statistic->of_floats, variables, over);
}

/// A 16-bit float with no more precision or range than its dtype, as NumPy would hold it.
static const zm_term *as_stored(zm_graph *graph, const zm_term *x) {
    return zm_is_half(x->type.dtype) ? zm_convert(graph, x, x->type.dtype) : x;
}

static const zm_term *round_real(zm_graph *graph, const zm_term *x, const void *places) {
    const int decimals = *(const int *)places;
    const zm_dtype dtype = x->type.dtype;
    if (decimals == 0 || (decimals > 0 && !zm_is_float(dtype)))
        return zm_term_map(graph, ZM_OP_RINT, &x, 1);
    const zm_variable variables[] = {
        {"x", zm_is_float(dtype) ? x : zm_convert(graph, x, ZM_F64)},
        {"decimals", zm_term_literal(graph, zm_scalar_int(llabs(decimals)))},
        {0}};
    const zm_term *rounded =
        zm_expand_formula(graph,
                          decimals > 0 ? "scale = 10.0**decimals; rint(x*scale) / scale"
                                       : "scale = 10.0**decimals; rint(x/scale) * scale",
                          variables, NULL);
    if (zm_is_float(dtype))
        return rounded;
    // An integer that is rounded up past its dtype wraps, as any other result does.
    return zm_convert(graph, dtype == ZM_U64 ? rounded : zm_convert(graph, rounded, ZM_I64), dtype);
}

const zm_term *zm_term_round(zm_graph *graph, const zm_term *x, int decimals) {
    return zm_part_by_part(graph, x, round_real, &decimals);
}

static const zm_term *replace_specials(zm_graph *graph, const zm_term *x, const void *terms) {
    const zm_term *const *replacements = terms;
    const zm_dtype_traits *traits = zm_dtype_info(x->type.dtype);
    if (!traits->is_float)
        return x;
    const zm_scalar fallbacks[] = {zm_scalar_float(0), traits->largest, traits->lowest};
    zm_variable variables[] = {
        {"x", as_stored(graph, x)}, {.name = "a"}, {.name = "b"}, {.name = "c"}, {0}};
    for (int k = 0; k < 3; k++)
        variables[k + 1].term = or_literal(graph, replacements[k], fallbacks[k]);
    const zm_term *replaced = zm_expand_formula(
        graph, "where(isnan(x), a, where(x == inf, b, where(x == -inf, c, x)))", variables, NULL);
    return replaced->type.dtype == x->type.dtype ? replaced
                                                 : zm_convert(graph, replaced, x->type.dtype);
}

const zm_term *zm_term_nan_to_num(zm_graph *graph, const zm_term *x,
                                  const zm_term *const replacements[3]) {
    return zm_part_by_part(graph, x, replace_specials, replacements);
}

// A power of 0 keeps the shape of its base, and no more of it.
const zm_term *zm_term_filled_like(zm_graph *graph, const zm_term *x, bool ones, zm_dtype dtype) {
    const zm_term *filled = zm_expand_formula(graph, ones ? "i32(x.real)**0" : "i32(x.real)**0 - 1",
                                              (zm_variable[]){{"x", x}, {0}}, NULL);
    return zm_term_cast(graph, filled, dtype ? dtype : x->type.dtype);
}
