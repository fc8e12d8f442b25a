// Seeded random numbers and test values. A seed gives the same ones on every machine, provided that
// no expression draws twice: C leaves the order open.
#ifndef TRIAL_SAMPLES_H
#define TRIAL_SAMPLES_H

#include <zipmap/tensor.h>

#include "oracle/number.h"

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct dice {
    uint64_t state;
} dice;

/// Mixes 64 bits one to one.
uint64_t scramble_bits(uint64_t bits);
uint64_t roll_bits(dice *d);
/// From 0 to `n` - 1.
int roll(dice *d, int n);
bool one_in(dice *d, int n);
zm_dtype roll_dtype(dice *d);
#define ROLL_AMONG(d, array) ((array)[roll(d, LENGTH_OF(array))])

/// The values of a dtype at which code tends to go wrong; `index` wraps round.
int special_count(zm_dtype dtype);
cell special_value(zm_dtype dtype, int index);

typedef enum flavour {
    FLAVOUR_SMALL,     ///< whole numbers from -4 to 4: sums are exact, and extremes tie
    FLAVOUR_MODERATE,  ///< floats in [-2, 2), integers up to a few hundred
    FLAVOUR_POSITIVE,  ///< floats in [0.5, 2), integers from 1 to 9
    FLAVOUR_SPRINKLED, ///< moderate, with a rare special value
    FLAVOUR_UNITS,     ///< 1 and -1, with a rare 2 or 0: products stay in range
    FLAVOUR_SPARSE,    ///< 0, with a rare other value
    FLAVOUR_SCALED,    ///< moderate, times a power of two up to 2^12
    FLAVOUR_SPECIAL,
    FLAVOUR_BITS,
    FLAVOUR_END,
} flavour;

void store_sample(dice *d, void *element, zm_dtype dtype, flavour kind);
void fill_with_samples(dice *d, const zm_tensor *tensor, flavour kind);

#endif
