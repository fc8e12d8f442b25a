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

static inline void run_steps(const zm_backend *backend, const zm_pass *pass, const zm_port *ports,
                             int64_t count) {
    const zm_step *end = pass->steps + pass->n_steps;
    for (const zm_step *step = pass->steps; step < end; step++) {
        if (step->kind == ZM_STEP_CHAIN)
            step->chain.transfers->run_chain(step->chain.stages, ports, (size_t)count);
        else if (step->kind == ZM_STEP_CALL)
            run_call(step, ports, count);
        else
            run_copy(backend, step, ports, count);
    }
}

/// Whether this run has put an output on an input that the steps read after they write it.
static bool is_held_back(const zm_operand *operand) {
    return operand->hazards && operand->access == ZM_ACCESS_DIRECT &&
           operand->hazards & operand->buffer->lies_on;
}

/// An output that lies on an input is in the cache already.
static bool is_streamed(const zm_operand *operand, const zm_cursor *cursor) {
    return operand->streams && !operand->buffer->lies_on &&
           (uintptr_t)cursor->line % ZM_STREAM_ALIGNMENT == 0;
}

__attribute__((noinline)) static void run_spans(const zm_backend *backend, const zm_pass *pass,
                                                const zm_worker *worker, int64_t length) {
    const int n_operands = pass->n_operands;
    const zm_operand *operands = pass->operands;
    const zm_cursor *cursors = worker->cursors;
    zm_port *ports = worker->ports + pass->first_port;

    for (int64_t done = 0; done < length; done += pass->span) {
        const int64_t count = zm_least(pass->span, length - done);
        for (int k = 0; k < n_operands; k++)
            ports[k].at = cursors[k].line + done * operands[k].step;
        for (int k = 0; pass->has_hazards && k < n_operands; k++)
            if (is_held_back(&operands[k]))
                ports[k].at = worker->scratch + operands[k].scratch;
        run_steps(backend, pass, ports, count);
        for (int k = 0; pass->has_hazards && k < n_operands; k++)
            if (is_held_back(&operands[k]))
                memcpy(cursors[k].line + done * operands[k].step, ports[k].at,
                       (size_t)(count * operands[k].size));
    }
}

/// Less than a block runs on padded copies, so that nothing outside a tensor is touched.
__attribute__((noinline)) static void run_tail(const zm_backend *backend, const zm_pass *pass,
                                               const zm_worker *worker, int64_t done,
                                               int64_t count) {
    const zm_operand *operands = pass->operands;
    const zm_operand *end = operands + pass->n_operands;
    const zm_cursor *cursor = worker->cursors;
    zm_port *ports = worker->ports + pass->first_port;
    zm_port *port = ports;
    for (const zm_operand *operand = operands; operand < end; operand++, cursor++, port++) {
        char *at = cursor->line + done * operand->step;
        const bool padded = operand->access == ZM_ACCESS_DIRECT;
        port->at = padded ? worker->scratch + operand->scratch : at;
        port->stream = false;
        if (padded && !operand->writes)
            memcpy(port->at, at, (size_t)(count * operand->size));
    }
    run_steps(backend, pass, ports, count);
    // The operands that are written come last.
    for (const zm_operand *operand = end; operand > operands && operand[-1].writes;) {
        operand--, cursor--, port--;
        const size_t bytes = (size_t)(count * operand->size);
        if (is_streamed(operand, cursor))
            backend->stream(cursor->line + done * operand->size, port->at, bytes);
        else if (operand->access == ZM_ACCESS_DIRECT)
            memcpy(cursor->line + done * operand->size, port->at, bytes);
    }
}

void zm_run_line(const zm_backend *backend, const zm_pass *pass, const zm_worker *worker,
                 int64_t length) {
    const int64_t whole = length & -(int64_t)backend->block;
    const int n_operands = pass->n_operands;
    const zm_cursor *cursors = worker->cursors;
    zm_port *ports = worker->ports + pass->first_port;
    for (int k = 0; k < n_operands; k++)
        ports[k].at = cursors[k].line;
    for (int k = n_operands - 1; pass->streams && k >= 0 && pass->operands[k].writes; k--)
        ports[k].stream = is_streamed(&pass->operands[k], &cursors[k]);
    if (whole > pass->span || (pass->has_hazards && whole > 0))
        run_spans(backend, pass, worker, whole);
    else if (whole > 0)
        run_steps(backend, pass, ports, whole);
    if (whole < length)
        run_tail(backend, pass, worker, whole, length - whole);
}

void zm_run_tiny(const zm_schedule *schedule) {
    const zm_pass *pass = schedule->passes;
    const zm_operand *operand = pass->operands;
    const zm_port *ports = schedule->workers->ports;
    const zm_port *port = ports;
    const int64_t last = pass->dims[0].extent - 1;
    for (; !operand->writes; operand++, port++)
        memcpy(port->at, operand->buffer->data, (size_t)(last * operand->step + operand->size));
    const zm_fpenv caller = zm_fpenv_enter();
    run_steps(schedule->backend, pass, ports, last + 1);
    zm_fpenv_leave(caller);
    for (; port < ports + pass->n_operands; operand++, port++)
        memcpy(operand->buffer->data, port->at, (size_t)((last + 1) * operand->size));
}
