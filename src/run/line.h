// Running the steps of a pass on one line.
#ifndef ZM_RUN_LINE_H
#define ZM_RUN_LINE_H

#include "run/execution.h"

static inline zm_port *zm_copy_of_port(zm_stage *stages, const zm_port_use *use) {
    return (zm_port *)((char *)stages + use->place);
}

/// The elements before the first whole cache line of the leading port, if there is one, `line`
/// lines after the cursors. That port's step is a power of two.
static inline int64_t zm_head_of(const zm_worker *worker, const zm_pass_plan *plan, int64_t line) {
    const int port = plan->tiling.leading_port;
    if (port == ZM_NO_OPERAND)
        return 0;
    const zm_traversal *traversal = &plan->tiling.traversals[port];
    const uintptr_t start = (uintptr_t)(worker->cursors[port].line + line * traversal->line_step);
    return (int64_t)(-start % ZM_CACHE_LINE) >> __builtin_ctzll((uint64_t)traversal->step);
}

/// Whether an element may be computed twice, so that the blocks of a line may overlap.
bool zm_may_repeat(const zm_worker *worker, const zm_pass_plan *plan);

/// The worker's cursors say where the line is.
void zm_run_line(const zm_worker *worker, const zm_pass_plan *plan, int64_t length);

/// Runs a whole schedule that `is_tiny`. Its ports stay on their pads, so nothing else may run it.
void zm_run_tiny(const zm_execution *execution);

#endif
