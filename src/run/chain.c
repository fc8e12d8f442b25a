// One chain carries nothing from block to block, so it can start anywhere in a line. Its stages get
// their addresses once for each line, and the head and the tail are blocks at other offsets.
#include "run/chain.h"

#include "run/line.h"

/// An output that is streamed. Its edges would be misaligned, so they go to its seam first: a block
/// for the tail of one line, followed by a block for the head of the next.
typedef struct outlet {
    zm_port *port; ///< the store's own
    const zm_traversal *traversal;
    char *line, *seam; ///< the latter is where its two blocks meet
} outlet;

typedef struct chain_run {
    const zm_backend *backend;
    int64_t block, length;
    int n_outlets;
    outlet outlets[ZM_MAX_STORES];
} chain_run;

static int64_t block_of(const zm_worker *worker, const zm_pass_plan *plan) {
    return zm_block_of(worker->backend, (size_t)plan->steps.steps->chain.transfers->lane_bits / 8);
}

bool zm_suits_one_chain(const zm_worker *worker, const zm_pass_plan *plan, int64_t length) {
    const zm_tiling *tiling = &plan->tiling;
    if (plan->steps.count != 1 || plan->steps.steps->kind != ZM_STEP_CHAIN ||
        plan->pass.n_reductions || tiling->gathers)
        return false;
    for (int k = 0; k < plan->pass.n_ports; k++)
        if (tiling->traversals[k].mode == ZM_MODE_COUNTER)
            return false;
    const int64_t block = block_of(worker, plan);
    const bool head_fits = tiling->leading_port == ZM_NO_OPERAND ||
                           block * tiling->traversals[tiling->leading_port].step >= ZM_CACHE_LINE;
    return head_fits && length >= block && zm_may_repeat(worker, plan);
}

static void find_outlets(chain_run *run, const zm_worker *worker, const zm_pass_plan *plan) {
    run->n_outlets = 0;
    for (int k = 0; plan->tiling.streams && k < plan->steps.n_uses; k++) {
        const zm_port_use *use = &plan->steps.uses[k];
        const zm_traversal *traversal = &plan->tiling.traversals[use->port];
        if (traversal->streams)
            run->outlets[run->n_outlets++] = (outlet){
                zm_copy_of_port(worker->stages + plan->first_stage, use), traversal,
                worker->cursors[use->port].line,
                worker->scratch + plan->scratch.ports[use->port] + run->block * traversal->step};
    }
}

/// Sends the next block to the seams, `start` elements from their middle.
static void store_in_seams(const chain_run *run, int64_t start) {
    for (const outlet *o = run->outlets; o < run->outlets + run->n_outlets; o++) {
        o->port->at = o->seam + start * o->traversal->step;
        o->port->moves = 0;
        o->port->stream = false;
    }
}

static void store_in_place(const chain_run *run, int64_t line, int64_t head) {
    for (const outlet *o = run->outlets; o < run->outlets + run->n_outlets; o++) {
        char *at = o->line + line * o->traversal->line_step;
        o->port->at = at;
        o->port->moves = -1;
        o->port->stream = (uintptr_t)(at + head * o->traversal->step) % ZM_STREAM_ALIGNMENT == 0;
    }
}

/// Streams the head of `line` and the tail of the one before, together if they are neighbours.
static void empty_seams(const chain_run *run, int64_t line, int64_t tail, int64_t head) {
    for (const outlet *o = run->outlets; o < run->outlets + run->n_outlets; o++) {
        const int64_t step = o->traversal->step, line_step = o->traversal->line_step;
        const bool together = line_step == run->length * step;
        if (tail)
            run->backend->stream(o->line + (line - 1) * line_step + (run->length - tail) * step,
                                 o->seam - tail * step,
                                 (size_t)((together ? tail + head : tail) * step));
        if (head && !(tail && together))
            run->backend->stream(o->line + line * line_step, o->seam, (size_t)(head * step));
    }
}

void zm_run_chain_on_lines(const zm_worker *worker, const zm_pass_plan *plan, int64_t n_lines,
                           int64_t length) {
    const zm_transfers *transfers = plan->steps.steps->chain.transfers;
    const zm_port_use *uses = plan->steps.uses, *last_use = uses + plan->steps.n_uses;
    const int64_t block = block_of(worker, plan);
    zm_stage *stages = worker->stages + plan->first_stage;
    chain_run run;
    run.backend = worker->backend;
    run.block = block;
    run.length = length;
    find_outlets(&run, worker, plan);
    int64_t tail = 0;
    for (int64_t line = 0; line < n_lines; line++) {
        for (const zm_port_use *use = uses; use < last_use; use++)
            zm_copy_of_port(stages, use)->at = worker->cursors[use->port].line +
                                               line * plan->tiling.traversals[use->port].line_step;
        const int64_t head = zm_head_of(worker, plan, line);
        const int64_t end = head + ((length - head) & -block);
        if (head) {
            store_in_seams(&run, 0);
            transfers->run_chain(stages, 0, (size_t)block);
        }
        store_in_place(&run, line, head);
        transfers->run_chain(stages, (size_t)head, (size_t)end);
        // Reading a seam right after it is written would stall until all earlier stores are done.
        empty_seams(&run, line, tail, head);
        tail = length - end;
        if (tail) {
            store_in_seams(&run, -block);
            transfers->run_chain(stages, (size_t)(length - block), (size_t)length);
        }
    }
    empty_seams(&run, n_lines, tail, 0);
    store_in_place(&run, 0, 0); // as the next tile expects, whichever way it runs
}
