// The values that each instruction of a program can give, in 32-bit integer lanes.
#ifndef ZM_PLAN_PROGRAM_RANGES_H
#define ZM_PLAN_PROGRAM_RANGES_H

#include "plan/program/program.h"

/// Of the bits read as an i32, whatever the dtype. A mask is from -1 to 0.
typedef struct zm_range {
    int64_t low, high;
} zm_range;

static inline bool zm_range_fits(zm_range range, int bits, bool is_signed) {
    const int64_t low = is_signed ? -((int64_t)1 << (bits - 1)) : 0;
    return range.low >= low && range.high < low + ((int64_t)1 << bits);
}

zm_range zm_hull(zm_range a, zm_range b);
zm_range zm_range_of_dtype(zm_dtype dtype);

/// An op with fewer than three operands repeats one. The result may pass the limits of an i32.
zm_range zm_range_of_op(zm_code code, zm_dtype lanes, zm_range a, zm_range b, zm_range c);

/// Fills in a range for each instruction. The program must have no floats and no 64-bit values.
void zm_find_ranges(zm_range *ranges, const zm_program *program, const zm_pass *pass);

#endif
