#include "expr/types.h"

#include <inttypes.h>

#include "core/element.h"
#include "expr/complex.h"
#include "expr/forms.h"

/// What matters to promotion about some operands.
typedef struct mixture {
    zm_dtype floats;                   ///< the floats' common dtype, if there is one
    size_t signed_size, unsigned_size; ///< of the widest such integer, or 0
    bool any;
} mixture;

static void mix_in(mixture *mix, zm_dtype dtype) {
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    mix->any = true;
    if (traits->kind == ZM_KIND_SIGNED && traits->size > mix->signed_size)
        mix->signed_size = traits->size;
    if (traits->kind == ZM_KIND_UNSIGNED && traits->size > mix->unsigned_size)
        mix->unsigned_size = traits->size;
    if (!traits->is_float || dtype == mix->floats)
        return;
    if (mix->floats == ZM_DTYPE_INVALID)
        mix->floats = dtype;
    else
        mix->floats = dtype == ZM_F64 || mix->floats == ZM_F64 ? ZM_F64 : ZM_F32;
}

static bool has_integers(const mixture *mix) { return mix->signed_size || mix->unsigned_size; }

/// The smallest dtype that holds all the bools and integers.
static zm_dtype integer_dtype_of(const mixture *mix) {
    if (mix->signed_size == 0)
        return mix->unsigned_size ? zm_integer_dtype(mix->unsigned_size, false) : ZM_BOOL;
    const bool holds_unsigned = mix->signed_size > mix->unsigned_size;
    return zm_integer_dtype(holds_unsigned ? mix->signed_size : 2 * mix->unsigned_size, true);
}

static zm_type float_type_for(const mixture *typed) {
    if (!typed->any)
        return (zm_type){ZM_F64, ZM_WEAK};
    if (typed->signed_size <= 2 && typed->unsigned_size <= 2)
        return (zm_type){ZM_F32, ZM_TYPED};
    return (zm_type){ZM_F64, ZM_WEAK_F64};
}

static zm_type promote_parts(const zm_term *const *operands, int count, bool to_float) {
    mixture typed = {0}, weak = {0}, literals = {0};
    bool has_weak_f64 = false;
    for (int k = 0; k < count; k++) {
        const zm_type type = operands[k]->type;
        has_weak_f64 |= type.strength == ZM_WEAK_F64;
        if (type.strength == ZM_TYPED)
            mix_in(&typed, zm_part_dtype(type.dtype));
        else
            mix_in(zm_term_is_literal(operands[k]) ? &literals : &weak, zm_part_dtype(type.dtype));
    }

    if (typed.floats)
        return (zm_type){typed.floats, ZM_TYPED};
    if (has_weak_f64)
        return (zm_type){ZM_F64, ZM_WEAK_F64};
    if (to_float || weak.floats || literals.floats)
        return float_type_for(&typed);
    if (has_integers(&typed))
        return (zm_type){integer_dtype_of(&typed), ZM_TYPED};
    if (typed.any)
        return (zm_type){has_integers(&weak) || has_integers(&literals) ? ZM_I64 : ZM_BOOL,
                         ZM_TYPED};
    if (has_integers(&weak))
        return (zm_type){integer_dtype_of(&weak), ZM_WEAK};
    return (zm_type){literals.unsigned_size ? ZM_U64 : integer_dtype_of(&literals), ZM_WEAK};
}

zm_type zm_promote_to_complex(const zm_term *const *operands, int count) {
    const zm_type parts = promote_parts(operands, count, true);
    return (zm_type){parts.dtype == ZM_F64 ? ZM_C128 : ZM_C64, parts.strength};
}

zm_type zm_promote(const zm_term *const *operands, int count, bool to_float) {
    return zm_any_complex(operands, count) ? zm_promote_to_complex(operands, count)
                                           : promote_parts(operands, count, to_float);
}

const zm_term *zm_misfit(const zm_term *term, zm_dtype dtype) {
    if (!term->least)
        return NULL;
    if (!zm_scalar_fits(term->least->value, dtype))
        return term->least;
    return zm_scalar_fits(term->greatest->value, dtype) ? NULL : term->greatest;
}

const zm_term *zm_convert(zm_graph *graph, const zm_term *term, zm_dtype dtype) {
    if (zm_is_complex(dtype) || zm_is_complex(term->type.dtype))
        return zm_convert_complex(graph, term, dtype);
    return zm_graph_add(graph, &(zm_term){ZM_TERM_CAST, .type = {dtype, ZM_TYPED}, .n_operands = 1,
                                          .operands = &term});
}

const zm_term *zm_coerce(zm_graph *graph, const zm_term *term, zm_dtype dtype) {
    if (zm_is_half(dtype))
        dtype = ZM_F32;
    if (term->type.dtype == dtype)
        return term;
    const zm_term *misfit = zm_misfit(term, dtype);
    if (zm_term_is_length(term) && !zm_is_float(zm_part_dtype(dtype)))
        term = zm_term_checked(graph, ZM_FORM_FITTED, term, dtype);
    if (!misfit)
        return zm_convert(graph, term, dtype);
    const bool negative = misfit->value.kind == ZM_KIND_SIGNED && misfit->value.i < 0;
    return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                         "the literal %s%" PRIu64 " does not fit %s: cast the other operand to a "
                         "dtype that holds it",
                         negative ? "-" : "", negative ? 0 - misfit->value.u : misfit->value.u,
                         zm_dtype_name(dtype));
}

const zm_term *zm_refuse_mixed_signs(zm_graph *graph, const char *name) {
    return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                         "%s: no dtype holds both u64 and a signed integer: cast one, as in "
                         "i64(a), u64(a) or f64(a)",
                         name);
}

bool zm_is_rounded_half(const zm_term *term) {
    if (!zm_is_half(term->type.dtype))
        return false;
    if (term->kind == ZM_TERM_FORM)
        return term->is_rounded_half;
    if (term->kind == ZM_TERM_CALL)
        return term->callee->writes == term->type.dtype;
    return term->kind == ZM_TERM_INPUT || term->kind == ZM_TERM_CAST ||
           term->kind == ZM_TERM_CONSTANT;
}

void zm_inherit_literals(zm_term *term, const zm_term *source) {
    if (!source->least)
        return;
    if (!term->least || zm_exact_of(source->least->value) < zm_exact_of(term->least->value))
        term->least = source->least;
    if (!term->greatest ||
        zm_exact_of(source->greatest->value) > zm_exact_of(term->greatest->value))
        term->greatest = source->greatest;
}
