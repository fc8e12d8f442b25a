// A line runs in whole blocks. Its head, which ends where a cache line starts, and its tail are
// each less than a block. Where it can, such an edge runs in place, as a block that overlaps its
// neighbour. chain.c has a quicker way for the commonest tiles of several lines.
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
                             const zm_stage *stages, int64_t count) {
    const zm_step *end = steps->steps + steps->count;
    for (const zm_step *step = steps->steps; step < end; step++) {
        if (step->kind == ZM_STEP_CHAIN)
            step->chain.transfers->run_chain(stages + step->chain.first, 0, (size_t)count);
        else if (step->kind == ZM_STEP_CALL)
            run_call(step, ports, count);
        else
            run_copy(backend, step, ports, count);
    }
}

/// Gives the stages what has changed in the ports of the pass, and runs the steps.
static void run_span(const zm_worker *worker, const zm_pass_plan *plan, const zm_port *ports,
                     int64_t count) {
    zm_stage *stages = worker->stages + plan->first_stage;
    const zm_port_use *use = plan->steps.uses;
    for (const zm_port_use *end = use + plan->steps.n_uses; use < end; use++) {
        const zm_port *port = &ports[use->port];
        zm_port *copy = zm_copy_of_port(stages, use);
        // One at a time, as they were written: a wider load would wait for those stores.
        copy->at = port->at;
        copy->stream = port->stream;
        copy->reduces = port->reduces;
    }
    run_steps(worker->backend, &plan->steps, ports, stages, count);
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
    return plan->tiling.traversals[port].streams && !inputs_under(worker, plan, port);
}

static char *element_at(const zm_worker *worker, const zm_pass_plan *plan, int port, int64_t i) {
    return worker->cursors[port].line + i * plan->tiling.traversals[port].step;
}

static zm_port *ports_at(const zm_worker *worker, const zm_pass_plan *plan, int64_t i) {
    zm_port *ports = worker->ports + plan->first_port;
    for (int k = 0, n_ports = plan->pass.n_ports; k < n_ports; k++)
        ports[k].at = element_at(worker, plan, k, i);
    return ports;
}

/// Runs the whole blocks from `done` to `end`, a span at a time.
static void run_blocks(const zm_worker *worker, const zm_pass_plan *plan, int64_t done,
                       int64_t end) {
    const int n_ports = plan->pass.n_ports;
    const int first_held = plan->steps.has_hazards ? plan->pass.n_reads : n_ports;
    for (; done < end; done += plan->scratch.span) {
        const int64_t count = zm_min64(plan->scratch.span, end - done);
        zm_port *ports = ports_at(worker, plan, done);
        for (int k = plan->pass.n_reads; plan->tiling.streams && k < n_ports; k++)
            ports[k].stream =
                is_streamed(worker, plan, k) && (uintptr_t)ports[k].at % ZM_STREAM_ALIGNMENT == 0;
        for (int k = first_held; k < n_ports; k++)
            if (is_held_back(worker, plan, k))
                ports[k].at = worker->scratch + plan->scratch.ports[k];
        run_span(worker, plan, ports, count);
        for (int k = first_held; k < n_ports; k++)
            if (is_held_back(worker, plan, k))
                memcpy(element_at(worker, plan, k, done), ports[k].at,
                       (size_t)(count * plan->tiling.traversals[k].step));
    }
}

/// Less than a block, at either end of a line.
typedef struct edge {
    int64_t first, count;
    int64_t block_start; ///< of the block that computes it
    bool is_padded;      ///< its operands are copied, since that block would not be safe in place
} edge;

static bool uses_pad(const zm_pass_plan *plan, int port, edge e) {
    const zm_traversal *traversal = &plan->tiling.traversals[port];
    return e.is_padded ? traversal->mode == ZM_MODE_DIRECT : traversal->streams;
}

__attribute__((noinline)) static void run_edge(const zm_worker *worker, const zm_pass_plan *plan,
                                               edge e) {
    const int n_reads = plan->pass.n_reads, n_ports = plan->pass.n_ports;
    const zm_traversal *traversals = plan->tiling.traversals;
    zm_port *ports = ports_at(worker, plan, e.block_start);
    for (int k = e.is_padded ? 0 : n_reads; k < n_ports; k++) {
        if (!uses_pad(plan, k, e))
            continue;
        char *pad = worker->scratch + plan->scratch.ports[k];
        if (k < n_reads)
            memcpy(pad, ports[k].at, (size_t)(e.count * traversals[k].step));
        ports[k].at = pad;
        ports[k].stream = false;
    }
    run_span(worker, plan, ports, e.is_padded ? e.count : plan->steps.block);
    for (int k = n_reads; k < n_ports; k++) {
        if (!uses_pad(plan, k, e))
            continue;
        char *to = element_at(worker, plan, k, e.first);
        const char *from = ports[k].at + (e.first - e.block_start) * traversals[k].step;
        if (is_streamed(worker, plan, k))
            worker->backend->stream(to, from, (size_t)(e.count * traversals[k].step));
        else
            memcpy(to, from, (size_t)(e.count * traversals[k].step));
    }
}

bool zm_may_repeat(const zm_worker *worker, const zm_pass_plan *plan) {
    for (int k = plan->pass.n_reads; k < plan->pass.n_ports; k++)
        if (plan->pass.operands[k].role == ZM_ROLE_OUTPUT && inputs_under(worker, plan, k))
            return false;
    return !plan->steps.runs_once;
}

/// Runs the head, if the line can have one, and gives its length.
static int64_t run_head(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    const int64_t block = plan->steps.block;
    const int64_t count = length < ZM_CACHE_LINE + block ? 0 : zm_head_of(worker, plan, 0);
    if (count == 0 || !zm_may_repeat(worker, plan))
        return 0;
    for (int64_t done = 0; done < count; done += block)
        run_edge(worker, plan, (edge){done, zm_min64(block, count - done), done, false});
    return count;
}

void zm_run_line(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    const int64_t block = plan->steps.block;
    const int64_t head = run_head(worker, plan, length);
    const int64_t end = head + ((length - head) & -block);
    run_blocks(worker, plan, head, end);
    if (end == length)
        return;
    const bool overlaps = length > block && zm_may_repeat(worker, plan);
    run_edge(worker, plan, (edge){end, length - end, overlaps ? length - block : end, !overlaps});
}

void zm_run_tiny(const zm_execution *execution) {
    const zm_pass_plan *plan = execution->schedule.passes;
    const zm_port *ports = execution->workers->ports;
    const zm_port *port = ports;
    const zm_anchor *anchor = execution->anchors;
    for (const zm_port *end = ports + plan->pass.n_reads; port < end; port++, anchor++)
        memcpy(port->at, *anchor->base + anchor->offset, anchor->bytes);
    const zm_fpenv caller = zm_fpenv_enter();
    run_steps(execution->schedule.backend, &plan->steps, ports, execution->workers->stages,
              plan->tiling.dims[0].extent);
    zm_fpenv_leave(caller);
    for (const zm_port *end = ports + plan->pass.n_ports; port < end; port++, anchor++)
        memcpy(*anchor->base + anchor->offset, port->at, anchor->bytes);
}
