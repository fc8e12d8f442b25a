// A loop's key lists all that it computes and how it reaches each operand, in terms that hold no
// pointer and no long extent. The generator prints the loop from it, and a plan compares it in
// full.
#ifndef ZM_PLAN_LOOP_LISTING_H
#define ZM_PLAN_LOOP_LISTING_H

#include "plan/loop/loop.h"

/// `dtype` and `lanes` are as in an instruction. `inputs` are earlier terms, and then -1.
typedef enum zm_listed_kind {
    ZM_LISTED_LOAD,     ///< from `port`; `detail` is a zm_spacing
    ZM_LISTED_SCALAR,   ///< the one element of `port` in this row
    ZM_LISTED_COUNTER,  ///< the value of `port` at the start of this row
    ZM_LISTED_POSITION, ///< of each element in its row
    ZM_LISTED_CONSTANT, ///< whose bits are `detail`
    ZM_LISTED_OP,       ///< whose zm_code is `detail`
    ZM_LISTED_CONVERT,
    ZM_LISTED_NARROW,
    ZM_LISTED_STORE,   ///< to `port`; several inputs are the fields of its records
    ZM_LISTED_ROWS,    ///< reduces each row to one result at `port`; its zm_reducer is `detail`
    ZM_LISTED_COLUMNS, ///< likewise each column
} zm_listed_kind;

/// Records lie `stride` elements apart. A load takes their field `field`, and may read up to the
/// field `last`.
typedef struct zm_spacing {
    int stride, field, last;
} zm_spacing;

static inline uint64_t zm_detail_of(zm_spacing spacing) {
    return (uint64_t)((uint8_t)spacing.stride | spacing.field << 8 | spacing.last << 16);
}

static inline zm_spacing zm_spacing_of(const zm_loop_term *load) {
    return (zm_spacing){(int8_t)load->detail, (uint8_t)(load->detail >> 8),
                        (uint8_t)(load->detail >> 16)};
}

static inline int zm_count_inputs(const zm_loop_term *term) {
    int count = 0;
    while (count < ZM_TERM_INPUTS && term->inputs[count] >= 0)
        count++;
    return count;
}

/// Sets the key and the ports of `loop`, or else its verdict. Fails only for want of memory.
zm_status zm_list_loop(zm_loop *loop, const zm_program *program, const zm_pass *pass,
                       const zm_tiling *tiling, const zm_kernel *kernel, zm_arena *arena);

#endif
