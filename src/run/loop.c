#include "run/loop.h"

#include <string.h>

#include "run/line.h"
#include "run/reduction.h"

static void open_ports(zm_loop_port *ports, const zm_worker *worker, const zm_pass_plan *plan) {
    const zm_pass *pass = &plan->pass;
    for (int k = 0; k < plan->loop.n_ports; k++) {
        ports[k] = plan->loop.ports[k];
        if (k < pass->n_ports)
            ports[k].at = worker->cursors[k].line;
        // An output that lies on an input is in the cache already.
        if (ports[k].streams)
            ports[k].streams =
                !worker->execution->tensors[pass->operands[k].access->tensor].lies_on;
    }
}

/// Whether an input is just behind a streamed output in the low 12 bits of its address, which are
/// all that x86 compares at first. So is the left neighbour in a stencil.
static bool aliases(const zm_pass *pass, const zm_loop_port *ports) {
    enum { PERIOD = 4096, REACH = 2 * ZM_CACHE_LINE };
    for (int out = pass->n_reads; out < pass->n_ports; out++) {
        for (int in = 0; in < pass->n_reads && ports[out].streams; in++) {
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all ports are open
            const uintptr_t gap = ((uintptr_t)ports[out].at - (uintptr_t)ports[in].at) % PERIOD;
            if (gap > 0 && gap <= REACH)
                return true;
        }
    }
    return false;
}

static zm_loop_tile tile_of(const zm_worker *worker, const zm_pass_plan *plan,
                            const zm_loop_port *ports, int64_t rows, int64_t length) {
    return (zm_loop_tile){rows, length, plan->loop.is_far,
                          !plan->pass.n_reductions && zm_may_repeat(worker, plan),
                          plan->loop.is_far && aliases(&plan->pass, ports)};
}

void zm_run_loop(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    zm_loop_port ports[ZM_MAX_LOOP_PORTS];
    open_ports(ports, worker, plan);
    const zm_loop_tile tile = tile_of(worker, plan, ports, 1, length);
    plan->loop.run(&tile, ports);
}

void zm_run_loop_on_tile(const zm_walk *walk) {
    const zm_pass_plan *plan = walk->plan;
    zm_loop_port ports[ZM_MAX_LOOP_PORTS];
    open_ports(ports, walk->worker, plan);
    for (int k = 0; k < plan->pass.n_reductions; k++)
        ports[plan->pass.n_ports + k].at = zm_results_of_lines(walk, k);
    const zm_loop_tile tile = tile_of(walk->worker, plan, ports, walk->n_lines, walk->length);
    plan->loop.run(&tile, ports);
    for (int k = 0; k < plan->pass.n_reductions; k++)
        zm_take_results_of_lines(walk, k);
}

int64_t zm_run_loop_on_leaves(zm_walk *walk, int64_t leaf, int64_t most) {
    const zm_pass_plan *plan = walk->plan;
    const int64_t length = plan->tiling.dims[0].tile;
    const int64_t count =
        zm_min64(zm_min64(most, ZM_LEAVES_AT_ONCE), (walk->ends[0] - walk->at[0]) / length);
    if (count < 2)
        return 0;
    zm_loop_port ports[ZM_MAX_LOOP_PORTS];
    char results[ZM_REDUCTIONS_AT_ONCE][ZM_LEAVES_AT_ONCE * sizeof(zm_lane)];
    zm_walk_measure(walk);
    open_ports(ports, walk->worker, plan);
    for (int k = 0; k < plan->pass.n_ports; k++) {
        const zm_traversal *traversal = &plan->tiling.traversals[k];
        const zm_cursor *cursor = &walk->worker->cursors[k];
        if (traversal->mode == ZM_MODE_LINE)
            continue;
        ports[k].at = cursor->origin +
                      (cursor->start + zm_offset_of(walk, traversal)) * plan->pass.operands[k].size;
        ports[k].row_step = length * traversal->step;
    }
    for (int k = 0; k < plan->pass.n_reductions; k++)
        ports[plan->pass.n_ports + k].at = results[k];
    const zm_loop_tile tile = tile_of(walk->worker, plan, ports, count, length);
    plan->loop.run(&tile, ports);
    for (int64_t done = 0; done < count; done++) {
        if (done > 0)
            zm_push_partials(walk, leaf + done - 1);
        for (int k = 0; k < plan->pass.n_reductions; k++) {
            const int64_t size = plan->tiling.methods[k].size;
            memcpy(zm_results_of_lines(walk, k), results[k] + done * size, (size_t)size);
            zm_take_results_of_lines(walk, k);
        }
    }
    walk->at[0] += (count - 1) * length;
    return count;
}
