// The C library rounds and reads back; digits pass to and from it without a decimal point, so that
// its locale does not matter.
#include "io/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 17 };

/// The number in printf's "12.50" or "1.250e+01", trailing zeros and all.
static zm_decimal scan(const char *text) {
    zm_decimal decimal = {0};
    bool past_point = false;
    for (; *text && *text != 'e'; text++) {
        if (*text >= '0' && *text <= '9') {
            decimal.digits = decimal.digits * 10 + (uint64_t)(*text - '0');
            decimal.exponent -= past_point;
        } else {
            past_point = true;
        }
    }
    if (*text)
        decimal.exponent += (int)strtol(text + 1, NULL, 10);
    return decimal;
}

static zm_decimal trim(zm_decimal decimal) {
    if (decimal.digits == 0)
        return (zm_decimal){0};
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    return decimal;
}

static double read_back(zm_decimal decimal, zm_dtype dtype) {
    char text[40];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    if (dtype == ZM_F32)
        return strtof(text, NULL);
    const double value = strtod(text, NULL);
    return dtype == ZM_F16 ? zm_f16_to_float(zm_f16_from_double(value)) : value;
}

/// Rounds to `count` significant digits, and tells whether they read back.
static bool round_to_digits(zm_decimal *out, double magnitude, zm_dtype dtype, int count) {
    char text[40];
    (void)snprintf(text, sizeof text, "%.*e", count - 1, magnitude);
    *out = scan(text);
    if (read_back(*out, dtype) == magnitude)
        return true;
    // Floats lie twice as far apart above a power of two, so there the farther decimal may do.
    const zm_decimal above = {out->digits + 1, out->exponent};
    int power = 0;
    if (frexp(magnitude, &power) != 0.5 || read_back(above, dtype) != magnitude)
        return false;
    *out = above;
    return true;
}

int zm_decimal_precision(zm_dtype dtype) {
    switch (dtype) {
    case ZM_F16: return 3;
    case ZM_F32: return 6;
    default: return 15;
    }
}

zm_decimal zm_decimal_shortest(double value, zm_dtype dtype) {
    const double magnitude = fabs(value);
    // In a normal number, anything shorter than the dtype's precision shows as trailing zeros.
    int count = magnitude < zm_dtype_info(dtype)->smallest.f ? 1 : zm_decimal_precision(dtype);
    zm_decimal decimal;
    while (!round_to_digits(&decimal, magnitude, dtype, count) && count < MOST_DIGITS)
        count++;
    return trim(decimal);
}

zm_decimal zm_decimal_significant(double value, zm_dtype dtype, int count) {
    zm_decimal decimal;
    (void)round_to_digits(&decimal, fabs(value), dtype, count);
    return trim(decimal);
}

zm_decimal zm_decimal_rounded(double value, int places) {
    zm_number_text out;
    (void)snprintf(out.text, sizeof out.text, "%.*f", places, fabs(value));
    return trim(scan(out.text));
}

int zm_decimal_order(zm_decimal decimal) {
    for (; decimal.digits >= 10; decimal.digits /= 10)
        decimal.exponent++;
    return decimal.exponent;
}

zm_number_text zm_format_positional(bool negative, zm_decimal decimal, int places) {
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, decimal.digits);
    const int order = decimal.exponent + count - 1;
    const int last = decimal.exponent < -places ? decimal.exponent : -places;
    zm_number_text out = {"-"};
    char *end = out.text + negative;
    for (int power = order > 0 ? order : 0; power >= last; power--) {
        *end = '0';
        if (power <= order && power >= decimal.exponent)
            *end = digits[order - power];
        end++;
        if (power == 0)
            *end++ = '.';
    }
    return out;
}

zm_number_text zm_format_scientific(bool negative, zm_decimal decimal, int places,
                                    int exponent_digits) {
    const int order = zm_decimal_order(decimal);
    decimal.exponent -= order;
    zm_number_text out = zm_format_positional(negative, decimal, places);
    const size_t length = strlen(out.text);
    (void)snprintf(out.text + length, sizeof out.text - length, "e%+.*d", exponent_digits, order);
    return out;
}

static zm_number_text format_finite(double value, zm_dtype dtype) {
    const zm_decimal decimal = zm_decimal_shortest(value, dtype);
    const double too_large = dtype == ZM_F64 ? 1e16 : pow(10, zm_decimal_precision(dtype));
    if (value == 0 || (fabs(value) >= 1e-4 && fabs(value) < too_large))
        return zm_format_positional(signbit(value), decimal, 1);
    zm_number_text out = zm_format_scientific(signbit(value), decimal, 0, 2);
    char *bare_point = strstr(out.text, ".e");
    if (bare_point)
        memmove(bare_point, bare_point + 1, strlen(bare_point));
    return out;
}

zm_number_text zm_format_scalar(zm_scalar value, zm_dtype dtype) {
    zm_number_text out = {""};
    switch (value.kind) {
    case ZM_KIND_BOOL: return value.u ? (zm_number_text){"True"} : (zm_number_text){"False"};
    case ZM_KIND_SIGNED: (void)snprintf(out.text, sizeof out.text, "%" PRId64, value.i); break;
    case ZM_KIND_UNSIGNED: (void)snprintf(out.text, sizeof out.text, "%" PRIu64, value.u); break;
    case ZM_KIND_FLOAT:
        if (isnan(value.f))
            return (zm_number_text){"nan"};
        if (isinf(value.f))
            return value.f < 0 ? (zm_number_text){"-inf"} : (zm_number_text){"inf"};
        return format_finite(value.f, dtype);
    case ZM_KIND_COMPLEX: break;
    }
    return out;
}

/// Unlike a float, a whole part has no point.
static zm_number_text format_part(zm_scalar value, zm_dtype dtype) {
    zm_number_text out = zm_format_scalar(value, dtype);
    char *point = strchr(out.text, '.');
    if (point && strcmp(point, ".0") == 0)
        *point = '\0';
    return out;
}

void zm_write_complex(FILE *stream, zm_scalar real, zm_scalar imag, zm_dtype parts, bool brief) {
    const zm_number_text second = format_part(imag, parts);
    if (brief && real.u == 0)
        (void)fprintf(stream, "%sj", second.text);
    else
        (void)fprintf(stream, "(%s%s%sj)", format_part(real, parts).text,
                      second.text[0] == '-' ? "" : "+", second.text);
}
