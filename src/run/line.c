#include "run/line.h"

#include <string.h>

#include "simd/fpenv.h"

__attribute__((noinline)) static void run_call(const zm_step *step, const zm_port *ports,
                                               int64_t count) {
    const zm_node *node = step->call.node;
    const void *inputs[ZM_MAX_INPUTS];
    for (int k = 0; k < node->n_operands; k++)
        inputs[k] = ports[step->call.inputs[k]].at;
    node->call.block(ports[step->call.output].at, inputs, count, node->call.context);
}

static void run_copy(const zm_backend *backend, const zm_step *step, const zm_port *ports,
                     int64_t count) {
    const zm_port *to = &ports[step->copy.to];
    const size_t bytes = (size_t)count * step->copy.size;
    if (to->stream)
        backend->stream(to->at, ports[step->copy.from].at, bytes);
    else
        memmove(to->at, ports[step->copy.from].at, bytes);
}

static inline void run_steps(const zm_backend *backend, const zm_steps *steps, const zm_port *ports,
                             int64_t count) {
    const zm_step *end = steps->steps + steps->count;
    for (const zm_step *step = steps->steps; step < end; step++) {
        if (step->kind == ZM_STEP_CHAIN)
            step->chain.transfers->run_chain(step->chain.stages, ports, (size_t)count);
        else if (step->kind == ZM_STEP_CALL)
            run_call(step, ports, count);
        else
            run_copy(backend, step, ports, count);
    }
}

/// The inputs on which this run has put the output at `port`.
static uint64_t inputs_under(const zm_worker *worker, const zm_pass_plan *plan, int port) {
    return worker->execution->tensors[plan->pass.operands[port].access->tensor].lies_on;
}

/// Whether this run has put an output on an input that the steps read after they write it.
static bool is_held_back(const zm_worker *worker, const zm_pass_plan *plan, int port) {
    const uint64_t hazards = plan->steps.hazards[port];
    return hazards && plan->tiling.traversals[port].mode == ZM_MODE_DIRECT &&
           hazards & inputs_under(worker, plan, port);
}

/// An output that lies on an input is in the cache already.
static bool is_streamed(const zm_worker *worker, const zm_pass_plan *plan, int port) {
    return plan->tiling.traversals[port].streams && !inputs_under(worker, plan, port) &&
           (uintptr_t)worker->cursors[port].line % ZM_STREAM_ALIGNMENT == 0;
}

__attribute__((noinline)) static void run_spans(const zm_worker *worker, const zm_pass_plan *plan,
                                                int64_t length) {
    const int n_ports = plan->pass.n_ports;
    const int first_held = plan->steps.has_hazards ? plan->pass.n_reads : n_ports;
    const zm_traversal *traversals = plan->tiling.traversals;
    const zm_cursor *cursors = worker->cursors;
    zm_port *ports = worker->ports + plan->first_port;

    for (int64_t done = 0; done < length; done += plan->scratch.span) {
        const int64_t count = zm_min64(plan->scratch.span, length - done);
        for (int k = 0; k < n_ports; k++)
            ports[k].at = cursors[k].line + done * traversals[k].step;
        for (int k = first_held; k < n_ports; k++)
            if (is_held_back(worker, plan, k))
                ports[k].at = worker->scratch + plan->scratch.ports[k];
        run_steps(worker->backend, &plan->steps, ports, count);
        for (int k = first_held; k < n_ports; k++)
            if (is_held_back(worker, plan, k))
                memcpy(cursors[k].line + done * traversals[k].step, ports[k].at,
                       (size_t)(count * traversals[k].step));
    }
}

static void copy_tails_out(const zm_worker *worker, const zm_pass_plan *plan, int64_t done,
                           int64_t count) {
    const zm_port *ports = worker->ports + plan->first_port;
    for (int k = plan->pass.n_reads; k < plan->pass.n_ports; k++) {
        const zm_traversal *traversal = &plan->tiling.traversals[k];
        if (traversal->mode != ZM_MODE_DIRECT)
            continue;
        char *to = worker->cursors[k].line + done * traversal->step;
        if (is_streamed(worker, plan, k))
            worker->backend->stream(to, ports[k].at, (size_t)(count * traversal->step));
        else
            memcpy(to, ports[k].at, (size_t)(count * traversal->step));
    }
}

/// Less than a block runs on padded copies, so that nothing outside a tensor is touched.
__attribute__((noinline)) static void run_tail(const zm_worker *worker, const zm_pass_plan *plan,
                                               int64_t done, int64_t count) {
    const zm_traversal *traversal = plan->tiling.traversals;
    const zm_cursor *cursor = worker->cursors;
    const size_t *pad = plan->scratch.ports;
    zm_port *const ports = worker->ports + plan->first_port;
    const zm_port *const writes = ports + plan->pass.n_reads, *const end =
                                                                  ports + plan->pass.n_ports;
    for (zm_port *port = ports; port < end; port++, traversal++, cursor++, pad++) {
        char *at = cursor->line + done * traversal->step;
        const bool padded = traversal->mode == ZM_MODE_DIRECT;
        port->at = padded ? worker->scratch + *pad : at;
        port->stream = false;
        if (padded && port < writes)
            memcpy(port->at, at, (size_t)(count * traversal->step));
    }
    run_steps(worker->backend, &plan->steps, ports, count);
    copy_tails_out(worker, plan, done, count);
}

void zm_run_line(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    const int64_t whole = length & -(int64_t)worker->backend->block;
    const int n_ports = plan->pass.n_ports;
    const zm_cursor *cursors = worker->cursors;
    zm_port *ports = worker->ports + plan->first_port;
    for (int k = 0; k < n_ports; k++)
        ports[k].at = cursors[k].line;
    if (plan->tiling.streams)
        for (int k = plan->pass.n_reads; k < n_ports; k++)
            ports[k].stream = is_streamed(worker, plan, k);
    if (whole > plan->scratch.span || (plan->steps.has_hazards && whole > 0))
        run_spans(worker, plan, whole);
    else if (whole > 0)
        run_steps(worker->backend, &plan->steps, ports, whole);
    if (whole < length)
        run_tail(worker, plan, whole, length - whole);
}

void zm_run_tiny(const zm_execution *execution) {
    const zm_pass_plan *plan = execution->schedule.passes;
    const zm_port *ports = execution->workers->ports;
    const zm_port *port = ports;
    const zm_anchor *anchor = execution->anchors;
    for (const zm_port *end = ports + plan->pass.n_reads; port < end; port++, anchor++)
        memcpy(port->at, *anchor->base + anchor->offset, anchor->bytes);
    const zm_fpenv caller = zm_fpenv_enter();
    run_steps(execution->schedule.backend, &plan->steps, ports, plan->tiling.dims[0].extent);
    zm_fpenv_leave(caller);
    for (const zm_port *end = ports + plan->pass.n_ports; port < end; port++, anchor++)
        memcpy(*anchor->base + anchor->offset, port->at, anchor->bytes);
}
