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

#endif
