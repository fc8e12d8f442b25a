// The planner's one estimate of work. Its unit is one plain op, such as an addition, on one
// element.
#ifndef ZM_PLAN_COST_H
#define ZM_PLAN_COST_H

#include "compile/kernel.h"
#include "core/integer.h"
#include "plan/tuning.h"

static inline int zm_cost_of_code(zm_code code) { return zm_codes[code].costly ? ZM_COSTLY : 1; }

static inline int zm_cost_of_node(const zm_node *node) {
    if (node->kind == ZM_NODE_OP)
        return zm_cost_of_code(node->code);
    return node->kind == ZM_NODE_CALL ? ZM_COSTLY : node->n_operands > 0;
}

/// Of loading or storing an element of `size` bytes.
static inline int64_t zm_cost_of_transfer(int64_t size) { return zm_max64(size / 2, 1); }

/// How many threads `work` can keep busy for long enough to pay for waking them.
static inline int zm_parts_for(double work, int64_t most) {
    const double worthwhile = work / (double)zm_max64(zm_grain, 1);
    return (int)(worthwhile < (double)most ? zm_max64((int64_t)worthwhile, 1) : most);
}

/// Into how many portions to cut each of the parts that share `work`.
static inline int zm_portions_for(double work, int n_parts) {
    return n_parts > 1 ? zm_parts_for(work / n_parts, ZM_MOST_PORTIONS) : 1;
}

/// Of joining one subtree's `width` results for each of `n_reductions`.
static inline double zm_cost_of_join(int64_t width, int n_reductions) {
    return (double)(n_reductions * (ZM_PASS_COST + 2 * width * ZM_REDUCING_COST));
}

#endif
