// Floats are converted by integer arithmetic. That rounds once between any two formats, and the
// caller's rounding and flush-to-zero modes cannot touch it.
#include "core/element.h"
#include "core/dtype.h"

#include <math.h>
#include <string.h>

typedef struct float_format {
    int exponent_bits, fraction_bits;
} float_format;

static const float_format formats[ZM_DTYPE_END] = {
    [ZM_F16] = {5, 10}, [ZM_BF16] = {8, 7}, [ZM_F32] = {8, 23}, [ZM_F64] = {11, 52}};

/// A number apart from any format: a finite one is `magnitude * 2^exponent`.
typedef struct number {
    enum { FINITE, INFINITE, NOT_A_NUMBER } class;
    bool negative;
    uint64_t magnitude;
    int exponent;
} number;

static uint64_t low_bits(int count) { return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX; }
static int bias_of(float_format format) { return (int)low_bits(format.exponent_bits - 1); }

static number decode(uint64_t bits, float_format format) {
    const uint64_t fraction = bits & low_bits(format.fraction_bits);
    const uint64_t field = (bits >> format.fraction_bits) & low_bits(format.exponent_bits);
    number out = {.negative = (bits >> (format.exponent_bits + format.fraction_bits)) & 1};
    if (field == low_bits(format.exponent_bits))
        out.class = fraction ? NOT_A_NUMBER : INFINITE;
    out.magnitude = field ? fraction | UINT64_C(1) << format.fraction_bits : fraction;
    out.exponent = (field ? (int)field : 1) - bias_of(format) - format.fraction_bits;
    return out;
}

/// `magnitude / 2^shift`, rounded to nearest even.
static uint64_t shift_rounding(uint64_t magnitude, int shift) {
    if (shift <= 0)
        return magnitude << -shift;
    if (shift >= 64) // only a float's magnitude is shifted so far, and it has 53 bits at most
        return 0;
    const uint64_t kept = magnitude >> shift;
    const uint64_t dropped = magnitude & low_bits(shift);
    return kept + (dropped + (kept & 1) > UINT64_C(1) << (shift - 1));
}

static uint64_t encode(number value, float_format format) {
    const uint64_t sign = (uint64_t)value.negative << (format.exponent_bits + format.fraction_bits);
    const uint64_t infinity = sign | low_bits(format.exponent_bits) << format.fraction_bits;
    if (value.class == NOT_A_NUMBER)
        return infinity | UINT64_C(1) << (format.fraction_bits - 1);
    if (value.magnitude == 0)
        return sign;
    const int bias = bias_of(format);
    const int top = 63 - __builtin_clzll(value.magnitude) + value.exponent;
    if (value.class == INFINITE || top > bias)
        return infinity;
    // The leading bit, and any carry out of the rounding, add to the exponent field.
    const int scale = top > 1 - bias ? top : 1 - bias;
    return sign + ((uint64_t)(scale + bias - 1) << format.fraction_bits) +
           shift_rounding(value.magnitude, scale - format.fraction_bits - value.exponent);
}

static number number_of(zm_scalar value) {
    if (value.kind == ZM_KIND_FLOAT)
        return decode(value.u, formats[ZM_F64]);
    const bool negative = value.kind == ZM_KIND_SIGNED && value.i < 0;
    return (number){.negative = negative, .magnitude = negative ? 0 - value.u : value.u};
}

/// Truncates and saturates.
static uint64_t float_to_integer(double value, const zm_dtype_traits *type) {
    if (isnan(value))
        return 0;
    if (type->kind == ZM_KIND_UNSIGNED) {
        const uint64_t wide = value >= 0x1p64 ? UINT64_MAX : value > 0 ? (uint64_t)value : 0;
        return wide < type->largest.u ? wide : type->largest.u;
    }
    if (value <= (double)type->lowest.i)
        return type->lowest.u;
    return value >= -(double)type->lowest.i ? type->largest.u : (uint64_t)(int64_t)value;
}

/// The bits of `value` as a `dtype`, of which those past the element's width mean nothing.
static uint64_t to_bits(zm_scalar value, zm_dtype dtype) {
    const zm_dtype_traits *type = zm_dtype_info(dtype);
    if (type->is_float)
        return encode(number_of(value), formats[dtype]);
    if (type->kind == ZM_KIND_BOOL)
        return number_of(value).magnitude != 0;
    return value.kind == ZM_KIND_FLOAT ? float_to_integer(value.f, type) : value.u;
}

static zm_scalar from_bits(uint64_t bits, zm_dtype dtype) {
    const zm_dtype_traits *type = zm_dtype_info(dtype);
    const uint64_t mask = low_bits((int)type->size * 8);
    zm_scalar out = {type->kind, .u = bits & mask};
    if (type->is_float)
        out.u = encode(decode(out.u, formats[dtype]), formats[ZM_F64]);
    else if (type->kind == ZM_KIND_BOOL)
        out.u = out.u != 0;
    else if (out.u > type->largest.u)
        out.u |= ~mask;
    return out;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an element is a word's first bytes");

zm_scalar zm_part_load(const void *element, zm_dtype dtype, zm_complex_part part) {
    const size_t size = zm_dtype_size(zm_part_dtype(dtype));
    uint64_t bits = 0;
    if (part == ZM_REAL_PART || zm_is_complex(dtype))
        memcpy(&bits, (const char *)element + part * size, size);
    return from_bits(bits, zm_part_dtype(dtype));
}

void zm_part_store(void *element, zm_dtype dtype, zm_complex_part part, zm_scalar value) {
    const size_t size = zm_dtype_size(zm_part_dtype(dtype));
    const uint64_t bits = to_bits(value, zm_part_dtype(dtype));
    memcpy((char *)element + part * size, &bits, size);
}

zm_scalar zm_element_load(const void *element, zm_dtype dtype) {
    if (zm_is_complex(dtype) &&
        number_of(zm_part_load(element, dtype, ZM_IMAGINARY_PART)).magnitude)
        return (zm_scalar){0};
    return zm_part_load(element, dtype, ZM_REAL_PART);
}

void zm_element_store(void *element, zm_dtype dtype, zm_scalar value) {
    zm_part_store(element, dtype, ZM_REAL_PART, value);
    if (zm_is_complex(dtype))
        zm_part_store(element, dtype, ZM_IMAGINARY_PART, zm_scalar_int(0));
}

zm_scalar zm_scalar_cast(zm_scalar value, zm_dtype dtype) {
    return from_bits(to_bits(value, zm_part_dtype(dtype)), zm_part_dtype(dtype));
}

bool zm_scalar_fits(zm_scalar value, zm_dtype dtype) {
    if (zm_is_float(zm_part_dtype(dtype)))
        return true;
    const number given = number_of(value);
    const number held = number_of(zm_scalar_cast(value, dtype));
    if (given.magnitude == 0)
        return true;
    if (given.class != FINITE || given.negative != held.negative || held.magnitude == 0)
        return false;
    const int given_zeros = __builtin_ctzll(given.magnitude);
    const int held_zeros = __builtin_ctzll(held.magnitude);
    return given.magnitude >> given_zeros == held.magnitude >> held_zeros &&
           given.exponent + given_zeros == held_zeros;
}

double zm_scalar_to_double(zm_scalar value) { return zm_scalar_cast(value, ZM_F64).f; }

static float widen(uint16_t bits, zm_dtype dtype) {
    float out = 0;
    zm_element_store(&out, ZM_F32, from_bits(bits, dtype));
    return out;
}

float zm_f16_to_float(zm_f16 bits) { return widen(bits, ZM_F16); }
float zm_bf16_to_float(zm_bf16 bits) { return widen(bits, ZM_BF16); }

zm_f16 zm_f16_from_double(double value) { return (zm_f16)to_bits(zm_scalar_float(value), ZM_F16); }

zm_bf16 zm_bf16_from_double(double value) {
    return (zm_bf16)to_bits(zm_scalar_float(value), ZM_BF16);
}
