#include "run/loop.h"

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

void zm_run_loop(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    zm_loop_port ports[ZM_MAX_LOOP_PORTS];
    open_ports(ports, worker, plan);
    plan->loop.run(&(zm_loop_tile){1, length, plan->loop.is_far}, ports);
}

void zm_run_loop_on_tile(const zm_walk *walk) {
    const zm_pass_plan *plan = walk->plan;
    zm_loop_port ports[ZM_MAX_LOOP_PORTS];
    open_ports(ports, walk->worker, plan);
    for (int k = 0; k < plan->pass.n_reductions; k++)
        ports[plan->pass.n_ports + k].at = zm_results_of_lines(walk, k);
    plan->loop.run(&(zm_loop_tile){walk->n_lines, walk->length, plan->loop.is_far}, ports);
    for (int k = 0; k < plan->pass.n_reductions; k++)
        zm_take_results_of_lines(walk, k);
}
