// Finds out whether a loop on small integers gives the same results in lanes of 8 or 16 bits, from
// the range of each of its values.
#ifndef ZM_IO_SMALL_LANES_H
#define ZM_IO_SMALL_LANES_H

#include "plan/loop/listing.h"
#include "plan/program/ranges.h"

typedef struct zm_small_lanes {
    int bits; ///< 8 or 16, or 0 if the loop needs its own lanes
    zm_range ranges[ZM_MAX_LOOP_TERMS];
} zm_small_lanes;

void zm_find_small_lanes(zm_small_lanes *out, const zm_loop_key *key);

/// Whether the operands of a term all fit signed lanes. An op that needs their values and not just
/// their low bits otherwise finds them in unsigned ones.
bool zm_fits_signed_lanes(const zm_small_lanes *lanes, const zm_loop_term *term);

/// If the term is `x << n >> n`, which extends the low bits of x, how many bits those are; else 0.
int zm_extended_bits(const zm_loop_key *key, const zm_loop_term *term);

#endif
