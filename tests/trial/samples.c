#include "samples.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "oracle/shapes.h"

// The mixer and increment of SplitMix64.
uint64_t scramble_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

uint64_t roll_bits(dice *d) { return scramble_bits(d->state += 0x9E3779B97F4A7C15); }
int roll(dice *d, int n) { return (int)((roll_bits(d) >> 32) * (uint64_t)n >> 32); }
bool one_in(dice *d, int n) { return roll(d, n) == 0; }
zm_dtype roll_dtype(dice *d) { return (zm_dtype)(1 + roll(d, REAL_DTYPE_END - 1)); }

// clang-format off
/// Each stands for itself and its negative, rounded to the dtype.
static const double special_reals[] = {
    0, 1, INFINITY, NAN, 0.5, 2, 3, 1.5, 2.5, 0.1, 7, 0.49999997, 89, 710, 127.5, 255.5, 2049,
    65504, 65520, 0x1p-24, 0x1p-25, 0x1.002002p0, 0x1.0020000001p0, 0x1.0100000001p0, 0x1p23 - 0.5,
    0x1p24 + 1, 0x1p31, 0x1p32, 0x1p52 - 0.5, 0x1p63, 0x1p64, 0x1.FEp127, 0x1p-133,
    FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
};

/// Likewise, wrapped to the dtype. The last ones round wrongly if they are rounded twice.
static const uint64_t special_integers[] = {
    0, 1, 2, 3, 7, 8, 15, 16, 31, 32, 33, 63, 64, 127, 128, 255, 256, 2049, 32767, 32768, 65520,
    0x1000001, 0x7FFFFFFF, 0x80000000, 0x100000000, 0x20000000000001, INT64_MAX,
    0x8000000000000000, 0x1010001, 0x1000001000000001, 0x1010000000000001, 0x8000008000000001,
};
// clang-format on

int special_count(zm_dtype dtype) {
    if (dtype == ZM_BOOL)
        return 2;
    return 2 * (is_real(dtype) ? LENGTH_OF(special_reals) : LENGTH_OF(special_integers));
}

cell special_value(zm_dtype dtype, int index) {
    const int place = index % special_count(dtype);
    const int sign = place % 2 == 0 ? 1 : -1;
    if (is_real(dtype))
        return real_cell(round_real(copysign(special_reals[place / 2], sign), dtype));
    const wide value = dtype == ZM_BOOL ? place : sign * (wide)special_integers[place / 2];
    return integer_cell(wrap_integer(value, dtype));
}

static double roll_fraction(dice *d) { return (double)(roll_bits(d) >> 11) * 0x1p-53; }

static double roll_number(dice *d, flavour kind, bool real) {
    switch (kind) {
    case FLAVOUR_SMALL: return roll(d, 9) - 4;
    case FLAVOUR_POSITIVE: return real ? 0.5 + 1.5 * roll_fraction(d) : 1 + roll(d, 9);
    case FLAVOUR_UNITS: return one_in(d, 300) ? 2 * !one_in(d, 8) : 1 - 2 * roll(d, 2);
    case FLAVOUR_SPARSE: return one_in(d, 200) ? roll(d, 9) - 4 : 0;
    default: break;
    }
    const double moderate = (4 * roll_fraction(d) - 2) * (real ? 1 : 150);
    return kind == FLAVOUR_SCALED ? ldexp(moderate, roll(d, 25) - 12) : moderate;
}

void store_sample(dice *d, void *element, zm_dtype dtype, flavour kind) {
    if (kind == FLAVOUR_BITS) {
        const uint64_t bits = roll_bits(d);
        memcpy(element, &bits, (size_t)bytes_of(dtype));
    } else if (kind == FLAVOUR_SPECIAL || (kind == FLAVOUR_SPRINKLED && one_in(d, 100))) {
        store_cell(element, special_value(dtype, roll(d, special_count(dtype))), dtype);
    } else if (is_real(dtype)) {
        store_cell(element, real_cell(round_real(roll_number(d, kind, true), dtype)), dtype);
    } else {
        // A bool keeps the whole byte: any but 0 is true.
        const int64_t number = (int64_t)roll_number(d, kind, false);
        store_cell(element, integer_cell(dtype == ZM_BOOL && number < -1 ? 0 : number), dtype);
    }
}

void fill_with_samples(dice *d, const zm_tensor *tensor, flavour kind) {
    walk w = walk_tensor(tensor);
    for (int64_t left = element_count(tensor->rank, tensor->shape); left > 0; left--)
        store_sample(d, (char *)tensor->data + walk_next(&w) * bytes_of(tensor->dtype),
                     tensor->dtype, kind);
}
