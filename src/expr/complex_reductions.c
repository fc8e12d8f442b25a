// Reductions and scans of complex terms. A sum is one of each part. A product is one of moduli and
// a sum of angles, in f64, so it overflows only where the true product does.
#include "expr/complex.h"
#include "expr/formula.h"
#include "expr/types.h"

// clang-format off
/// A factor x + yj is turned by quarters until it is p + qj, within 45 degrees of the real axis.
/// The quarters are counted exactly, so a factor on either axis adds no error to the angle.
#define TURNED "upright = abs(y) > abs(x); p = where(upright, y, x); q = where(upright, -x, y);"

static const struct {
    const char *name;
    zm_reducer reducer;
    const char *formula;
} shares[] = {
    {"modulus",  ZM_REDUCE_PROD, "hypot(x, y)"},
    {"angle",    ZM_REDUCE_SUM,  TURNED "atan2(where(p < 0, -q, q), abs(p))"},
    {"quarters", ZM_REDUCE_SUM,  TURNED "i64(upright) + 2*i64(p < 0)"},
    // The largest power of two that divides both parts, or the last place of p if that is larger.
    {"grain",    ZM_REDUCE_PROD, TURNED
        "unit = abs(p - nextafter(p, 0)); q = q/unit;"
        "bits = i64(p/unit) | where(q == rint(q), i64(q), 1); f64(bits & -bits) * unit"},
};

/// Both parts of the true product are multiples of the grain. Rounding to it removes all error
/// where they have few digits, as in a product of Gaussian integers.
static const char product[] =
    "s = sin(angle); a = modulus*cos(angle); b = where(s == 0, 0, modulus*s);"
    "coarse = (grain > modulus * 2.0**-48) & (grain < inf);"
    "a = where(coarse, rint(a/grain)*grain, a); b = where(coarse, rint(b/grain)*grain, b);"
    "odd = (quarters & 1) != 0; flip = where(quarters & 2, -1.0, 1.0);"
    "complex(where(odd, -b, a)*flip + 0, where(odd, a, b)*flip + 0)";
// clang-format on

enum { N_SHARES = sizeof shares / sizeof *shares };

static const zm_term *multiply_all(zm_graph *graph, const zm_term *z, zm_accumulator *accumulate,
                                   const void *context) {
    const zm_term *wide = zm_convert(graph, z, ZM_C128);
    zm_variable parts[] = {{.name = "x"}, {.name = "y"}, {0}}, totals[N_SHARES + 1] = {{0}};
    for (int part = 0; part < 2; part++)
        parts[part].term = zm_term_part(graph, wide, (zm_complex_part)part);
    for (int k = 0; k < N_SHARES; k++) {
        const zm_term *share = zm_expand_formula(graph, shares[k].formula, parts, NULL);
        totals[k] =
            (zm_variable){shares[k].name, accumulate(graph, shares[k].reducer, share, context)};
    }
    return zm_convert(graph, zm_expand_formula(graph, product, totals, NULL), z->type.dtype);
}

const zm_term *zm_accumulate_complex(zm_graph *graph, zm_reducer reducer, const zm_term *z,
                                     zm_accumulator *accumulate, const void *context) {
    if (reducer == ZM_REDUCE_PROD)
        return multiply_all(graph, z, accumulate, context);
    if (reducer != ZM_REDUCE_SUM && reducer != ZM_REDUCE_MEAN)
        return zm_refuse_complex(graph, z->type.dtype);
    const zm_term *parts[2];
    for (int part = 0; part < 2; part++)
        parts[part] =
            accumulate(graph, reducer, zm_term_part(graph, z, (zm_complex_part)part), context);
    return zm_join_parts(graph, parts);
}

static const zm_term *reduce(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                             const void *over) {
    return zm_term_reduce(graph, reducer, x, over, false);
}

const zm_term *zm_reduce_complex(zm_graph *graph, zm_reducer reducer, const zm_term *z,
                                 const zm_reduced_axes *over) {
    return zm_accumulate_complex(graph, reducer, z, reduce, over);
}
