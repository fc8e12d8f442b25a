#include "run/execution.h"

#include <string.h>
#include <sys/mman.h>

#include "core/error.h"

static void set_anchors(zm_execution *execution, const zm_pass_plan *plan) {
    for (int k = 0; k < plan->pass.n_ports; k++) {
        const zm_operand *operand = &plan->pass.operands[k];
        const zm_traversal *traversal = &plan->tiling.traversals[k];
        const bool shared = operand->role == ZM_ROLE_SHARED;
        execution->anchors[plan->first_port + (size_t)k] = (zm_anchor){
            .base = shared ? &execution->shared : &execution->tensors[operand->access->tensor].data,
            .offset = (int64_t)operand->address + traversal->start * operand->size,
            .bytes = (size_t)((plan->tiling.dims[0].extent - 1) * traversal->step + operand->size)};
    }
}

static void set_ports(const zm_worker *worker, const zm_pass_plan *plan) {
    zm_port *port = worker->ports + plan->first_port;
    char *scratch = worker->scratch + plan->first_byte;
    const size_t *place = plan->scratch.ports;
    for (int k = 0; k < plan->pass.n_ports; k++)
        *port++ = (zm_port){.at = scratch + *place++,
                            .moves = plan->tiling.traversals[k].repeats ? 0 : -1,
                            .size = (uint8_t)plan->pass.operands[k].size,
                            .ahead = plan->tiling.traversals[k].fetch.ahead};
    for (int k = 0; k < plan->steps.n_fixed_ports; k++) {
        const zm_fixed_port *fixed = &plan->steps.fixed_ports[k];
        // A constant is only read.
        port[k] = (zm_port){.at = fixed->constant ? (char *)fixed->constant : scratch + place[k],
                            .moves = fixed->is_carried ? -1 : 0};
    }
}

static void set_stages(const zm_worker *worker, const zm_pass_plan *plan) {
    const zm_port *ports = worker->ports + plan->first_port;
    zm_stage *stages = worker->stages + plan->first_stage;
    for (int s = 0; s < plan->steps.n_stages; s++) {
        const zm_planned_stage *planned = &plan->steps.stages[s];
        stages[s].run = planned->run;
        for (int k = 0; k < ZM_STAGE_OPERANDS; k++)
            stages[s].ports[k] =
                zm_has_port(planned->form, k) ? ports[planned->ports[k]] : (zm_port){0};
    }
}

static zm_status equip_worker(zm_worker *worker, const zm_execution *execution, zm_arena *arena) {
    const zm_schedule *schedule = &execution->schedule;
    *worker =
        (zm_worker){.execution = execution,
                    .backend = schedule->backend,
                    .scratch = zm_arena_reserve(arena, schedule->scratch_bytes, 1),
                    .ports = zm_arena_reserve(arena, schedule->n_ports, sizeof(zm_port)),
                    .stages = zm_arena_reserve(arena, schedule->n_stages, sizeof(zm_stage)),
                    .cursors = zm_arena_reserve(arena, schedule->n_cursors, sizeof(zm_cursor))};
    return arena->failed ? zm_out_of_memory() : ZM_OK;
}

void zm_ready_worker(zm_worker *worker) {
    const zm_schedule *schedule = &worker->execution->schedule;
    // The lanes past a tail compute on this, and nothing may depend on memory never written.
    memset(worker->scratch, 0, schedule->scratch_bytes);
    for (int p = 0; p < schedule->n_passes; p++) {
        set_ports(worker, &schedule->passes[p]);
        set_stages(worker, &schedule->passes[p]);
    }
    worker->is_ready = true;
}

void zm_reset_execution(const zm_execution *execution) {
    for (int p = 0; p < execution->schedule.n_passes; p++)
        atomic_init(&execution->decided[p], false);
    for (int w = 0; w < execution->schedule.n_workers; w++)
        atomic_init(&execution->queues[w].next, 0);
}

/// The tables of groups are used in no order, so on small pages each access would miss the TLB.
static void advise_huge_pages(char *memory, size_t bytes) {
    const size_t page = 2 << 20, head = -(uintptr_t)memory % page;
    if (bytes >= head + page)
        (void)madvise(memory + head, (bytes - head) / page * page, MADV_HUGEPAGE); // only advice
}

zm_status zm_equip_execution(zm_execution *execution, const zm_tensor *tensors, zm_arena *arena) {
    const zm_schedule *schedule = &execution->schedule;
    const int n_tensors = schedule->kernel->n_inputs + schedule->kernel->n_outputs;
    execution->tensors = ZM_NEW(arena, zm_bound_tensor, n_tensors);
    execution->anchors = zm_arena_reserve(arena, schedule->n_ports, sizeof(zm_anchor));
    execution->workers = ZM_NEW(arena, zm_worker, schedule->n_workers);
    execution->decided = ZM_NEW(arena, atomic_bool, schedule->n_passes);
    execution->queues = zm_arena_reserve(arena, (size_t)schedule->n_workers, sizeof(zm_queue));
    execution->shared = zm_arena_reserve(arena, schedule->partition.shared_bytes, 1);
    execution->locals =
        zm_arena_reserve(arena, (size_t)schedule->n_live_slabs, schedule->partition.local_bytes);
    execution->subtrees = zm_arena_reserve(arena, schedule->subtree_bytes, 1);
    if (arena->failed)
        return zm_out_of_memory();
    advise_huge_pages(execution->subtrees, schedule->subtree_bytes);
    for (int k = 0; k < n_tensors; k++)
        execution->tensors[k] =
            (zm_bound_tensor){.footprint = zm_footprint_of(&tensors[k]),
                              .misaligned = zm_dtype_alignment(tensors[k].dtype) - 1};
    for (int p = 0; p < schedule->n_passes; p++)
        if (schedule->passes[p].tiling.is_one_line)
            set_anchors(execution, &schedule->passes[p]);
    for (int w = 0; w < schedule->n_workers; w++)
        ZM_TRY(equip_worker(&execution->workers[w], execution, arena));
    if (schedule->n_workers > 0)
        zm_ready_worker(execution->workers);
    return ZM_OK;
}
