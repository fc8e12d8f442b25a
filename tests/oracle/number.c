#include "number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    zm_kind kind;
    int bytes;
} dtypes[ZM_DTYPE_END] = {
#define ZM_DTYPE(ID, name, numpy_name, type, KIND, LANE) [ZM_##ID] = {ZM_KIND_##KIND, sizeof(type)},
#include <zipmap/dtypes.def>
};

/// A float's significant bits, and the exponent of its least normal value.
static const struct {
    int precision, least_exponent;
} formats[ZM_DTYPE_END] = {
    [ZM_F16] = {11, -14}, [ZM_BF16] = {8, -126}, [ZM_F32] = {24, -126}, [ZM_F64] = {53, -1022}};

zm_kind kind_of(zm_dtype dtype) { return dtypes[dtype].kind; }
int bits_of(zm_dtype dtype) { return 8 * dtypes[dtype].bytes; }
int64_t bytes_of(zm_dtype dtype) { return dtypes[dtype].bytes; }
bool is_real(zm_dtype dtype) { return kind_of(dtype) == ZM_KIND_FLOAT; }
bool is_half(zm_dtype dtype) { return is_real(dtype) && bits_of(dtype) < 32; }
zm_dtype working_dtype(zm_dtype dtype) { return is_half(dtype) ? ZM_F32 : dtype; }

zm_dtype dtype_with(zm_kind kind, int bits) {
    for (zm_dtype dtype = 1; dtype < (zm_dtype)ZM_DTYPE_END; dtype++)
        if (kind_of(dtype) == kind && bits_of(dtype) == bits)
            return dtype;
    return ZM_DTYPE_INVALID;
}

wide least_integer(zm_dtype dtype) {
    return kind_of(dtype) == ZM_KIND_SIGNED ? -((wide)1 << (bits_of(dtype) - 1)) : 0;
}

wide greatest_integer(zm_dtype dtype) {
    return dtype == ZM_BOOL ? 1 : least_integer(dtype) + ((wide)1 << bits_of(dtype)) - 1;
}

bool integer_fits(wide value, zm_dtype dtype) {
    return least_integer(dtype) <= value && value <= greatest_integer(dtype);
}

wide wrap_integer(wide value, zm_dtype dtype) {
    if (dtype == ZM_BOOL)
        return value != 0;
    const wide modulus = (wide)1 << bits_of(dtype);
    const wide rest = value & (modulus - 1);
    return rest > greatest_integer(dtype) ? rest - modulus : rest;
}

/// The exponent of the last place of a float dtype, for values of the given exponent.
static int last_place(int exponent, zm_dtype dtype) {
    const int least = formats[dtype].least_exponent;
    return (exponent < least ? least : exponent) - formats[dtype].precision + 1;
}

double round_real(double value, zm_dtype dtype) {
    if (dtype == ZM_F64 || !isfinite(value))
        return value;
    if (dtype == ZM_F32)
        return (float)value;
    const int place = last_place(ilogb(value), dtype);
    const double rounded = ldexp(rint(ldexp(value, -place)), place);
    const bool overflows = ilogb(rounded) > 1 - formats[dtype].least_exponent;
    return overflows ? copysign(INFINITY, value) : rounded;
}

long double spacing_at(long double value, zm_dtype dtype) {
    return ldexpl(1, last_place(ilogbl(value), dtype));
}

/// Rounds among integers, since a detour through a wider float would round twice.
static double round_integer(wide value, zm_dtype dtype) {
    const uint64_t magnitude = (uint64_t)(value < 0 ? -value : value);
    const int dropped = 64 - __builtin_clzll(magnitude | 1) - formats[dtype].precision;
    if (dropped <= 0)
        return round_real((double)(int64_t)value, dtype);
    const uint64_t half = (uint64_t)1 << (dropped - 1);
    const uint64_t rest = magnitude & (2 * half - 1);
    uint64_t kept = magnitude >> dropped;
    kept += rest > half || (rest == half && kept % 2 == 1);
    return round_real(ldexp(value < 0 ? -(double)kept : (double)kept, dropped), dtype);
}

static wide truncate_real(double value, zm_dtype dtype) {
    if (dtype == ZM_BOOL)
        return value != 0;
    if (isnan(value))
        return 0;
    const wide whole = (wide)fmax(-0x1p65, fmin(value, 0x1p65));
    if (integer_fits(whole, dtype))
        return whole;
    return whole < 0 ? least_integer(dtype) : greatest_integer(dtype);
}

bool is_below(double a, double b) { return a < b || (a == b && signbit(a) && !signbit(b)); }

cell integer_cell(wide value) { return (cell){.integer = value}; }
cell real_cell(double value) { return (cell){.low = value, .high = value}; }

// Neither a range, being upside down, nor an integer of 64 bits.
cell unknown_cell(void) { return (cell){.low = 2, .high = 1}; }
bool is_unknown(cell value) { return value.integer == unknown_cell().integer; }

bool is_exact(cell value, zm_dtype dtype) {
    return !is_unknown(value) && !(is_real(dtype) && is_below(value.low, value.high));
}

cell join_ranges(cell a, cell b) {
    if (is_unknown(a) || is_unknown(b) || !isnan(a.low) != !isnan(b.low))
        return unknown_cell();
    return (cell){.low = is_below(b.low, a.low) ? b.low : a.low,
                  .high = is_below(a.high, b.high) ? b.high : a.high};
}

bool cell_admits(cell expected, cell actual, zm_dtype dtype) {
    if (is_unknown(expected))
        return true;
    if (!is_real(dtype))
        return expected.integer == actual.integer;
    if (isnan(expected.low) || isnan(actual.low))
        return isnan(expected.low) && isnan(actual.low);
    return !is_below(actual.low, expected.low) && !is_below(expected.high, actual.low);
}

cell cast_cell(cell value, zm_dtype from, zm_dtype to) {
    if (is_unknown(value))
        return value;
    if (!is_real(from))
        return is_real(to) ? real_cell(round_integer(value.integer, to))
                           : integer_cell(wrap_integer(value.integer, to));
    if (is_real(to))
        return (cell){.low = round_real(value.low, to), .high = round_real(value.high, to)};
    const wide low = truncate_real(value.low, to);
    const bool may_be_false = to == ZM_BOOL && value.low < 0 && value.high > 0;
    return low == truncate_real(value.high, to) && !may_be_false ? integer_cell(low)
                                                                 : unknown_cell();
}

static double decode_half(uint64_t bits, zm_dtype dtype) {
    const int fraction_bits = formats[dtype].precision - 1;
    const int field = (int)(bits & 0x7FFF) >> fraction_bits;
    const int fraction = (int)bits & ((1 << fraction_bits) - 1);
    const int place = last_place(field - 1 + formats[dtype].least_exponent, dtype);
    double magnitude = ldexp(field == 0 ? fraction : fraction + (1 << fraction_bits), place);
    if (field == 0x7FFF >> fraction_bits)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return bits & 0x8000 ? -magnitude : magnitude;
}

static uint16_t encode_half(double value, zm_dtype dtype) {
    const int fraction_bits = formats[dtype].precision - 1;
    const int sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value))
        return (uint16_t)(sign |
                          (isnan(value) ? 0x7FFF : 0x7FFF >> fraction_bits << fraction_bits));
    const int place = last_place(ilogb(value), dtype);
    const int binades = place - last_place(formats[dtype].least_exponent, dtype);
    return (uint16_t)(sign | ((binades << fraction_bits) + (int)ldexp(fabs(value), -place)));
}

/// An element's bytes, on a little-endian machine.
typedef union element_bits {
    uint64_t bits;
    float f32;
    double f64;
} element_bits;

cell load_cell(const void *element, zm_dtype dtype) {
    element_bits stored = {0};
    memcpy(&stored, element, (size_t)bytes_of(dtype));
    if (!is_real(dtype))
        return integer_cell(wrap_integer(stored.bits, dtype));
    if (is_half(dtype))
        return real_cell(decode_half(stored.bits, dtype));
    return real_cell(dtype == ZM_F32 ? stored.f32 : stored.f64);
}

void store_cell(void *element, cell value, zm_dtype dtype) {
    element_bits stored = {.bits = (uint64_t)value.integer};
    if (is_half(dtype))
        stored.bits = encode_half(value.low, dtype);
    else if (dtype == ZM_F32)
        stored.f32 = (float)value.low;
    else if (dtype == ZM_F64)
        stored.f64 = value.low;
    memcpy(element, &stored, (size_t)bytes_of(dtype));
}

cell_text format_cell(cell value, zm_dtype dtype) {
    cell_text out = {"anything"};
    if (is_unknown(value))
        return out;
    if (!is_real(dtype))
        snprintf(out.text, sizeof out.text, "%s%llu", value.integer < 0 ? "-" : "",
                 (unsigned long long)(value.integer < 0 ? -value.integer : value.integer));
    else if (is_exact(value, dtype))
        snprintf(out.text, sizeof out.text, "%.17g", value.low);
    else
        snprintf(out.text, sizeof out.text, "%.17g to %.17g", value.low, value.high);
    return out;
}
