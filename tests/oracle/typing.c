#include "typing.h"

#include <stdlib.h>

/// Whether `dtype` holds the integer literals behind a weak value.
static bool literals_fit(const term *value, zm_dtype dtype) {
    return !value->weak || is_real(value->dtype) || is_real(dtype) ||
           (integer_fits(value->least, dtype) && integer_fits(value->greatest, dtype));
}

bool is_stored_half(const term *value) { return is_half(value->dtype) && value->is_stored; }

/// NumPy's promotion of two integers or bools; ZM_DTYPE_INVALID where it would give a float.
static zm_dtype promote_integers(zm_dtype a, zm_dtype b) {
    for (int bits = 8; bits <= 64; bits *= 2) {
        const zm_dtype choices[] = {ZM_BOOL, dtype_with(ZM_KIND_UNSIGNED, bits),
                                    dtype_with(ZM_KIND_SIGNED, bits)};
        for (int i = 0; i < 3; i++)
            if (integer_fits(least_integer(a), choices[i]) &&
                integer_fits(least_integer(b), choices[i]) &&
                integer_fits(greatest_integer(a), choices[i]) &&
                integer_fits(greatest_integer(b), choices[i]))
                return choices[i];
    }
    return ZM_DTYPE_INVALID;
}

static zm_dtype promote_reals(zm_dtype a, zm_dtype b) {
    if (a == ZM_DTYPE_INVALID || a == b)
        return b;
    return a == ZM_F64 || b == ZM_F64 ? ZM_F64 : ZM_F32;
}

/// What a set of operands brings to a promotion.
typedef struct mixture {
    zm_dtype real;       ///< the strong floats, promoted
    zm_dtype integer;    ///< the strong integers and bools, promoted
    int integer_bits;    ///< the widest of those
    bool integers_clash; ///< u64 with a signed type
    bool has_weak_real, has_weak_integer, has_weak_oddity, has_widened;
} mixture;

static mixture mix(const term *const *operands, int count) {
    mixture out = {.integer = ZM_BOOL};
    for (int i = 0; i < count; i++) {
        const zm_dtype dtype = operands[i]->dtype;
        if (operands[i]->weak) {
            out.has_weak_real |= is_real(dtype);
            out.has_widened |= operands[i]->from_wide_integer;
            out.has_weak_integer |= !is_real(dtype) && dtype != ZM_BOOL;
            out.has_weak_oddity |= dtype == ZM_BOOL || dtype == ZM_U64;
        } else if (is_real(dtype)) {
            out.real = promote_reals(out.real, dtype);
        } else {
            const zm_dtype promoted = promote_integers(out.integer, dtype);
            out.integers_clash |= promoted == ZM_DTYPE_INVALID;
            out.integer = promoted == ZM_DTYPE_INVALID ? ZM_I64 : promoted;
            out.integer_bits =
                bits_of(dtype) > out.integer_bits ? bits_of(dtype) : out.integer_bits;
        }
    }
    return out;
}

bool is_idle_bound(const term *map, int position, const term *operand) {
    if (map->op != ZM_OP_CLIP || map->weak || is_real(map->dtype) || !operand->is_literal ||
        !operand->weak)
        return false;
    return position == 1 ? operand->value.integer < least_integer(map->dtype)
                         : position == 2 && operand->value.integer > greatest_integer(map->dtype);
}

/// Sets the map's dtype and weakness to the operands' common ones.
static verdict promote(term *map, const term *const *operands, int count, bool to_real) {
    const mixture found = mix(operands, count);
    const bool all_weak = found.real == ZM_DTYPE_INVALID && found.integer_bits == 0;
    if (found.real != ZM_DTYPE_INVALID) {
        map->dtype = found.real;
    } else if (to_real || found.has_weak_real) {
        map->from_wide_integer = found.has_widened || found.integer_bits > 16;
        map->weak = all_weak || map->from_wide_integer;
        map->dtype = map->weak ? ZM_F64 : ZM_F32;
    } else {
        map->weak = all_weak;
        map->dtype = found.integer == ZM_BOOL && found.has_weak_integer ? ZM_I64 : found.integer;
    }
    // The rules do not say how True or a literal past i64 folds with other literals.
    if (all_weak && found.has_weak_oddity)
        return VERDICT_OPEN;
    if (found.integers_clash)
        return is_real(map->dtype) ? VERDICT_OPEN : VERDICT_BAD_DTYPE;
    for (int i = 0; i < count; i++)
        if (!literals_fit(operands[i], map->dtype) && !is_idle_bound(map, i, operands[i]))
            return VERDICT_BAD_DTYPE;
    return VERDICT_VALID;
}

static verdict type_comparison(term *map, const term *a, const term *b) {
    map->operand_dtype = ZM_F64;
    if (!is_real(a->dtype) && !is_real(b->dtype)) {
        map->operand_dtype = ZM_I64;
    } else if ((is_real(a->dtype) || a->weak) && (is_real(b->dtype) || b->weak)) {
        const zm_dtype real = mix((const term *[]){a, b}, 2).real;
        if (real != ZM_DTYPE_INVALID)
            map->operand_dtype = working_dtype(real);
    }
    const term *weak = a->weak ? a : b, *other = a->weak ? b : a;
    // Only a literal or an input is promised to be rounded to the 16 bits that it is compared with.
    const bool is_computed = weak->weak && !weak->is_literal && weak->kind != TERM_INPUT;
    return is_computed && is_stored_half(other) ? VERDICT_OPEN : VERDICT_VALID;
}

static verdict type_selection(term *map, const term *const *operands) {
    const term *a = operands[1], *b = operands[2];
    const verdict found = promote(map, operands + 1, 2, false);
    map->least = a->least < b->least ? a->least : b->least;
    map->greatest = a->greatest > b->greatest ? a->greatest : b->greatest;
    map->is_literal &= map->weak;
    return found;
}

static verdict type_promoted(term *map, const term *const *operands, typing_rule rule) {
    const bool to_real = rule == TYPING_FLOAT || rule == TYPING_TEST || rule == TYPING_STEP;
    verdict found = promote(map, operands, map->n_operands, to_real);
    const bool is_bitwise = rule == TYPING_BITWISE || rule == TYPING_SHIFT || rule == TYPING_COUNT;
    if ((rule == TYPING_NUMERIC && map->dtype == ZM_BOOL) || (is_bitwise && is_real(map->dtype)))
        found = found == VERDICT_OPEN ? found : VERDICT_BAD_DTYPE;
    if ((rule == TYPING_QUOTIENT || rule == TYPING_SHIFT) && map->dtype == ZM_BOOL)
        map->dtype = ZM_I8;
    return found;
}

verdict type_map(term *map, const term *const *operands) {
    const typing_rule rule = op_rows[map->op].rule;
    verdict found = VERDICT_VALID;
    if (rule == TYPING_COMPARE) {
        found = type_comparison(map, operands[0], operands[1]);
    } else if (rule == TYPING_LOGIC) {
        map->operand_dtype = ZM_BOOL;
    } else {
        found = rule == TYPING_SELECT ? type_selection(map, operands)
                                      : type_promoted(map, operands, rule);
        map->operand_dtype = rule == TYPING_STEP ? map->dtype : working_dtype(map->dtype);
    }
    if (rule == TYPING_COUNT) {
        map->dtype = ZM_U8;
        map->weak = map->is_literal = false;
    }
    if (rule == TYPING_COMPARE || rule == TYPING_LOGIC || rule == TYPING_TEST) {
        map->dtype = ZM_BOOL;
        map->weak = true;
        for (int i = 0; i < map->n_operands; i++)
            map->weak &= operands[i]->weak;
        map->from_wide_integer = false;
    }
    return found;
}

verdict type_view(term *added, const term *const *operands) {
    const term *viewed = operands[0];
    added->dtype = viewed->dtype;
    added->weak = viewed->weak;
    added->from_wide_integer = viewed->from_wide_integer;
    added->is_stored = viewed->is_stored;
    added->least = viewed->least;
    added->greatest = viewed->greatest;
    return VERDICT_VALID;
}

/// What a form has of each operand, once its dtype is known. Converting an operand rounds it.
static void inherit_from_pieces(term *added, const term *const *operands) {
    added->is_stored = true;
    for (int i = 0; i < added->n_operands; i++) {
        const term *piece = operands[i];
        added->is_stored &= piece->is_stored || piece->dtype != added->dtype;
        added->least = piece->least < added->least ? piece->least : added->least;
        added->greatest = piece->greatest > added->greatest ? piece->greatest : added->greatest;
    }
}

verdict type_join(term *added, const term *const *operands) {
    const verdict found = promote(added, operands, added->n_operands, false);
    inherit_from_pieces(added, operands);
    return found;
}

verdict type_diff(term *added, const term *const *operands) {
    type_view(added, operands);
    if (added->form.arguments[0].value != 0) {
        added->is_stored = false;
        added->least = added->greatest = 0;
    }
    return added->weak && added->dtype == ZM_U64 ? VERDICT_OPEN : VERDICT_VALID;
}

verdict type_pad(term *added, const term *const *operands) {
    type_view(added, operands);
    inherit_from_pieces(added, operands);
    const bool has_computed_constant = added->n_operands == 2 && !operands[1]->is_literal;
    if (added->weak && (added->dtype == ZM_BOOL || added->dtype == ZM_U64 || has_computed_constant))
        return VERDICT_OPEN;
    const bool fits = added->n_operands == 1 || literals_fit(operands[1], added->dtype);
    return fits ? VERDICT_VALID : VERDICT_BAD_DTYPE;
}

verdict type_arange(term *added, const term *const *operands) {
    (void)operands;
    return added->dtype == ZM_BOOL ? VERDICT_BAD_DTYPE : VERDICT_VALID;
}

verdict type_length(term *added, const term *const *operands) {
    (void)operands;
    added->dtype = ZM_I64;
    added->weak = added->is_length = true;
    return VERDICT_VALID;
}

verdict type_scan(term *added, const term *const *operands) {
    added->dtype = reduced_dtype(added->reducer, operands[0]->dtype);
    return VERDICT_VALID;
}

verdict type_groups(term *added, const term *const *operands) {
    added->dtype =
        added->n_operands == 1 ? ZM_I64 : reduced_dtype(added->reducer, operands[0]->dtype);
    return is_real(operands[added->n_operands - 1]->dtype) ? VERDICT_BAD_DTYPE : VERDICT_VALID;
}

verdict type_filter(term *added, const term *const *operands) {
    added->dtype = operands[0]->dtype;
    added->is_stored = operands[0]->is_stored;
    const bool fits = added->n_operands < 3 || literals_fit(operands[2], added->dtype);
    return fits ? VERDICT_VALID : VERDICT_BAD_DTYPE;
}

zm_dtype reduced_dtype(zm_reducer reducer, zm_dtype operand) {
    switch (reducer) {
    case ZM_REDUCE_SUM:
    case ZM_REDUCE_PROD:
        if (is_real(operand))
            return operand;
        return kind_of(operand) == ZM_KIND_UNSIGNED ? ZM_U64 : ZM_I64;
    case ZM_REDUCE_MEAN: return is_real(operand) ? operand : ZM_F64;
    case ZM_REDUCE_MIN:
    case ZM_REDUCE_MAX: return operand;
    case ZM_REDUCE_ANY:
    case ZM_REDUCE_ALL: return ZM_BOOL;
    case ZM_REDUCE_ARGMIN:
    case ZM_REDUCE_ARGMAX: return ZM_I64;
    case ZM_REDUCE_NONE: break;
    }
    abort(); // a row of reducers.def with no rule here
}
