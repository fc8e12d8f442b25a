#include "io/small_lanes.h"

#include "core/dtype.h"

static const zm_range anything = {INT32_MIN, INT32_MAX};

static zm_range range_of_bits(int bits, bool is_signed) {
    const int64_t count = (int64_t)1 << bits;
    return is_signed ? (zm_range){-count / 2, count / 2 - 1} : (zm_range){0, count - 1};
}

static zm_range operands_of(const zm_small_lanes *lanes, const zm_loop_term *term) {
    zm_range all = lanes->ranges[term->inputs[0]];
    for (int k = 1; k < ZM_TERM_INPUTS && term->inputs[k] >= 0; k++)
        all = zm_hull(all, lanes->ranges[term->inputs[k]]);
    return all;
}

bool zm_fits_signed_lanes(const zm_small_lanes *lanes, const zm_loop_term *term) {
    return zm_range_fits(operands_of(lanes, term), lanes->bits, true);
}

/// Whether small lanes hold the whole values of a term's operands.
static bool has_values(const zm_small_lanes *lanes, const zm_loop_term *term) {
    return zm_range_fits(operands_of(lanes, term), lanes->bits, false) ||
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
    if (extended)
        *out = range_of_bits(extended, term->lanes == ZM_I32);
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
    *out = zm_range_of_op((zm_code)term->detail, (zm_dtype)term->lanes, a, b, c);
    switch ((zm_code)term->detail) {
    case ZM_CODE_ADD:
    case ZM_CODE_SUBTRACT:
    case ZM_CODE_NEGATIVE:
    case ZM_CODE_MULTIPLY:
    case ZM_CODE_LOGICAL_NOT:
    case ZM_CODE_INVERT:
    case ZM_CODE_LOGICAL_AND:
    case ZM_CODE_BITWISE_AND:
    case ZM_CODE_LOGICAL_OR:
    case ZM_CODE_BITWISE_OR:
    case ZM_CODE_BITWISE_XOR: return true;
    case ZM_CODE_SELECT: return zm_range_fits(a, 1, true); // a mask
    case ZM_CODE_LEFT_SHIFT_BY: return shift_of(key, term, ZM_CODE_LEFT_SHIFT_BY) >= 0;
    case ZM_CODE_RIGHT_SHIFT_BY: return follow_right_shift(out, lanes, key, term);
    case ZM_CODE_FLOOR_DIVIDE_BY:
    case ZM_CODE_REMAINDER_BY: return follow_division(out, lanes, key, term);
    case ZM_CODE_ABS:
    case ZM_CODE_SIGN:
    case ZM_CODE_MINIMUM:
    case ZM_CODE_MAXIMUM:
    case ZM_CODE_CLIP:
    case ZM_CODE_LESS:
    case ZM_CODE_LESS_EQUAL:
    case ZM_CODE_EQUAL:
    case ZM_CODE_NOT_EQUAL:
    case ZM_CODE_GREATER_EQUAL:
    case ZM_CODE_GREATER: return has_values(lanes, term);
    default: return false;
    }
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
    case ZM_LISTED_CONVERT: *out = zm_range_of_dtype((zm_dtype)term->lanes); return true;
    case ZM_LISTED_OP: return follow_op(out, lanes, key, term);
    default: return false;
    }
}

void zm_find_small_lanes(zm_small_lanes *out, const zm_loop_key *key) {
    for (out->bits = 8; out->bits <= 16; out->bits *= 2) {
        int t = 0;
        for (; t < key->n_terms && follow(&out->ranges[t], out, key, &key->terms[t]); t++)
            if (!zm_range_fits(out->ranges[t], 32, true)) // it wraps
                out->ranges[t] = anything;
        if (t == key->n_terms)
            return;
    }
    out->bits = 0;
}
