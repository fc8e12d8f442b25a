#include "io/small_lanes.h"

#include "core/dtype.h"
#include "core/integer.h"

static const zm_range anything = {INT32_MIN, INT32_MAX}, mask = {-1, 0};

static zm_range range_of_bits(int bits, bool is_signed) {
    const int64_t count = (int64_t)1 << bits;
    return is_signed ? (zm_range){-count / 2, count / 2 - 1} : (zm_range){0, count - 1};
}

static bool is_within(zm_range a, zm_range b) { return a.low >= b.low && a.high <= b.high; }

static zm_range either(zm_range a, zm_range b) {
    return (zm_range){zm_min64(a.low, b.low), zm_max64(a.high, b.high)};
}

static zm_range product(zm_range a, zm_range b) {
    const zm_range low = {zm_min64(a.low * b.low, a.low * b.high),
                          zm_max64(a.low * b.low, a.low * b.high)};
    const zm_range high = {zm_min64(a.high * b.low, a.high * b.high),
                           zm_max64(a.high * b.low, a.high * b.high)};
    return either(low, high);
}

/// Of any bitwise op: its result needs no more bits than its operands do.
static zm_range same_bits(zm_range a, zm_range b) {
    const zm_range both = either(a, b);
    int bits = 1;
    while (!is_within(both, range_of_bits(bits, both.low < 0)))
        bits++;
    return range_of_bits(bits, both.low < 0);
}

static zm_range conjunction(zm_range a, zm_range b) {
    if (a.low < 0 && b.low < 0)
        return same_bits(a, b);
    return (zm_range){0, zm_min64(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)};
}

static zm_range operands_of(const zm_small_lanes *lanes, const zm_loop_term *term) {
    zm_range all = lanes->ranges[term->inputs[0]];
    for (int k = 1; k < ZM_TERM_INPUTS && term->inputs[k] >= 0; k++)
        all = either(all, lanes->ranges[term->inputs[k]]);
    return all;
}

bool zm_fits_signed_lanes(const zm_small_lanes *lanes, const zm_loop_term *term) {
    return is_within(operands_of(lanes, term), range_of_bits(lanes->bits, true));
}

/// Whether small lanes hold the whole values of a term's operands.
static bool has_values(const zm_small_lanes *lanes, const zm_loop_term *term) {
    const zm_range all = operands_of(lanes, term);
    return is_within(all, range_of_bits(lanes->bits, false)) ||
           (term->lanes == ZM_I32 && zm_fits_signed_lanes(lanes, term));
}

/// The constant by which a term shifts in the direction `code`, from 0 to 31; or else -1.
static int shift_of(const zm_loop_key *key, const zm_loop_term *term, zm_code code) {
    if (term->kind != ZM_LISTED_OP || term->detail != code)
        return -1;
    const zm_loop_term *count = &key->terms[term->inputs[1]];
    return count->kind == ZM_LISTED_CONSTANT && count->detail < 32 ? (int)count->detail : -1;
}

int zm_extended_bits(const zm_loop_key *key, const zm_loop_term *term) {
    const int count = shift_of(key, term, ZM_CODE_RIGHT_SHIFT_BY);
    return count > 0 && shift_of(key, &key->terms[term->inputs[0]], ZM_CODE_LEFT_SHIFT_BY) == count
               ? 32 - count
               : 0;
}

static bool follow_right_shift(zm_range *out, const zm_small_lanes *lanes, const zm_loop_key *key,
                               const zm_loop_term *term) {
    const int extended = zm_extended_bits(key, term);
    const int count = shift_of(key, term, ZM_CODE_RIGHT_SHIFT_BY);
    if (count < 0)
        return false;
    const zm_range a = lanes->ranges[term->inputs[0]];
    *out = extended ? range_of_bits(extended, term->lanes == ZM_I32)
                    : (zm_range){a.low >> count, a.high >> count};
    return extended ? extended <= lanes->bits : count < lanes->bits && has_values(lanes, term);
}

/// The compiler turns a division by a positive constant into a multiplication, but not of bytes.
static bool follow_division(zm_range *out, const zm_small_lanes *lanes, const zm_loop_key *key,
                            const zm_loop_term *term) {
    const zm_range a = lanes->ranges[term->inputs[0]];
    const int64_t divisor = lanes->ranges[term->inputs[1]].low;
    if (lanes->bits == 8 || key->terms[term->inputs[1]].kind != ZM_LISTED_CONSTANT || divisor <= 0)
        return false;
    *out = term->detail == ZM_CODE_REMAINDER_BY
               ? (zm_range){0, divisor - 1}
               : (zm_range){a.low / divisor - (a.low < 0), a.high / divisor};
    return has_values(lanes, term);
}

/// Sets the range of an op's result, and gives whether small lanes can compute its low bits.
static bool follow_op(zm_range *out, const zm_small_lanes *lanes, const zm_loop_key *key,
                      const zm_loop_term *term) {
    const zm_range a = lanes->ranges[term->inputs[0]];
    const zm_range b = term->inputs[1] < 0 ? a : lanes->ranges[term->inputs[1]];
    const zm_range c = term->inputs[2] < 0 ? a : lanes->ranges[term->inputs[2]];
    const int left = shift_of(key, term, ZM_CODE_LEFT_SHIFT_BY);
    switch ((zm_code)term->detail) {
    case ZM_CODE_ADD: *out = (zm_range){a.low + b.low, a.high + b.high}; return true;
    case ZM_CODE_SUBTRACT: *out = (zm_range){a.low - b.high, a.high - b.low}; return true;
    case ZM_CODE_NEGATIVE: *out = (zm_range){-a.high, -a.low}; return true;
    case ZM_CODE_MULTIPLY: *out = product(a, b); return true;
    case ZM_CODE_LOGICAL_NOT:
    case ZM_CODE_INVERT: *out = (zm_range){~a.high, ~a.low}; return true;
    case ZM_CODE_LOGICAL_AND:
    case ZM_CODE_BITWISE_AND: *out = conjunction(a, b); return true;
    case ZM_CODE_LOGICAL_OR:
    case ZM_CODE_BITWISE_OR:
    case ZM_CODE_BITWISE_XOR: *out = same_bits(a, b); return true;
    case ZM_CODE_SELECT: *out = either(b, c); return is_within(a, mask);
    case ZM_CODE_LEFT_SHIFT_BY:
        *out = left < 0 ? anything : product(a, (zm_range){(int64_t)1 << left, (int64_t)1 << left});
        return left >= 0;
    case ZM_CODE_RIGHT_SHIFT_BY: return follow_right_shift(out, lanes, key, term);
    case ZM_CODE_FLOOR_DIVIDE_BY:
    case ZM_CODE_REMAINDER_BY: return follow_division(out, lanes, key, term);
    case ZM_CODE_ABS: *out = (zm_range){0, zm_max64(-a.low, a.high)}; break;
    case ZM_CODE_SIGN: *out = (zm_range){-(a.low < 0), 1}; break;
    case ZM_CODE_MINIMUM:
        *out = (zm_range){zm_min64(a.low, b.low), zm_min64(a.high, b.high)};
        break;
    case ZM_CODE_MAXIMUM:
        *out = (zm_range){zm_max64(a.low, b.low), zm_max64(a.high, b.high)};
        break;
    case ZM_CODE_CLIP: *out = (zm_range){zm_min64(b.low, c.low), c.high}; break;
    case ZM_CODE_LESS:
    case ZM_CODE_LESS_EQUAL:
    case ZM_CODE_EQUAL:
    case ZM_CODE_NOT_EQUAL:
    case ZM_CODE_GREATER_EQUAL:
    case ZM_CODE_GREATER: *out = mask; break;
    default: return false;
    }
    return has_values(lanes, term);
}

static bool follow(zm_range *out, const zm_small_lanes *lanes, const zm_loop_key *key,
                   const zm_loop_term *term) {
    const int bits = 8 * (int)zm_dtype_size((zm_dtype)term->dtype);
    *out = anything;
    if (bits > 32 || zm_is_float((zm_dtype)term->dtype) || zm_is_float((zm_dtype)term->lanes))
        return false;
    switch (term->kind) {
    case ZM_LISTED_LOAD:
    case ZM_LISTED_STORE: return bits <= lanes->bits;
    case ZM_LISTED_SCALAR:
    case ZM_LISTED_NARROW: return bits <= lanes->bits || bits == 32;
    case ZM_LISTED_CONSTANT: out->low = out->high = (int32_t)term->detail; return true;
    case ZM_LISTED_CONVERT:
        *out = term->lanes == ZM_BOOL
                   ? mask
                   : range_of_bits(term->lanes == ZM_I8 || term->lanes == ZM_U8 ? 8 : 16,
                                   zm_is_signed((zm_dtype)term->lanes));
        return true;
    case ZM_LISTED_OP: return follow_op(out, lanes, key, term);
    default: return false;
    }
}

void zm_find_small_lanes(zm_small_lanes *out, const zm_loop_key *key) {
    for (out->bits = 8; out->bits <= 16; out->bits *= 2) {
        int t = 0;
        for (; t < key->n_terms && follow(&out->ranges[t], out, key, &key->terms[t]); t++)
            if (!is_within(out->ranges[t], anything)) // it wraps
                out->ranges[t] = anything;
        if (t == key->n_terms)
            return;
    }
    out->bits = 0;
}
