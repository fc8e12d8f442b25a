// Runs the phases of planning, and then gives the passes their rounds and the workers their memory.
#include "plan/schedule.h"

#include <string.h>

#include "core/error.h"
#include "plan/planner.h"
#include "plan/tuning.h"

static zm_buffer buffer_of(const zm_tensor *tensor, const zm_space *space, zm_role role,
                           int number) {
    zm_buffer buffer = {.role = role,
                        .number = number,
                        .dtype = tensor->dtype,
                        .size = (int64_t)zm_dtype_size(tensor->dtype)};
    buffer.footprint = zm_footprint_of(tensor);
    for (int own = 0; own < tensor->rank; own++)
        if (tensor->shape[own] > 1)
            buffer.strides[own + space->rank - tensor->rank] = tensor->strides[own];
    return buffer;
}

static zm_status describe_tensors(zm_planner *planner, const zm_tensor *tensors) {
    zm_schedule *schedule = planner->schedule;
    const int n_inputs = planner->kernel->n_inputs;
    const int n_tensors = n_inputs + planner->kernel->n_outputs;
    zm_buffer *buffers = zm_arena_reserve(planner->arena, (size_t)n_tensors, sizeof *buffers);
    zm_operand *voters = zm_arena_reserve(planner->arena, (size_t)n_inputs, sizeof *voters);
    if (!buffers || !voters)
        return zm_out_of_memory();
    schedule->inputs = buffers;
    schedule->outputs = buffers + n_inputs;
    for (int k = 0; k < n_tensors; k++) {
        const bool writes = k >= n_inputs;
        buffers[k] = writes ? buffer_of(&tensors[k], planner->space, ZM_ROLE_OUTPUT, k - n_inputs)
                            : buffer_of(&tensors[k], planner->space, ZM_ROLE_INPUT, k);
        if (!writes)
            voters[k] = (zm_operand){.buffer = &buffers[k], .size = buffers[k].size};
        for (int input = 0; writes && input < n_inputs; input++)
            if (buffers[input].size == buffers[k].size &&
                !memcmp(buffers[input].strides, buffers[k].strides, sizeof buffers->strides))
                schedule->in_place[k - n_inputs] |= (uint64_t)1 << input;
    }
    zm_order_axes(planner->order, planner->space->axes, voters, n_inputs);
    return ZM_OK;
}

static int parts_for(double work, int64_t most) {
    const double worthwhile = work / (double)zm_most(zm_grain, 1);
    return (int)(worthwhile < (double)most ? zm_most((int64_t)worthwhile, 1) : most);
}

/// Adds the pass's elements times their cost to `work`.
static zm_status plan_pass(zm_pass *pass, double *work, zm_planner *planner,
                           const zm_draft *draft) {
    const bool in_slabs = draft->zone == ZM_IN_SLABS;
    zm_listing listing;
    ZM_TRY(zm_list_items(&listing, pass, planner, draft));
    const double own = (double)zm_space_size(planner->space, draft->axes) * (double)listing.cost;
    *work += own;
    pass->n_parts = in_slabs ? 1 : parts_for(own, planner->threads);
    zm_nest_loops(pass, planner, draft);
    zm_cut_tiles(pass, planner->beyond_cache);
    pass->folding.n_leaves = pass->folding.subtree = pass->folding.n_subtrees = 1;
    if (pass->n_folds)
        ZM_TRY(zm_arrange_folds(pass, planner));
    pass->n_parts = (int)zm_least(pass->n_parts, pass->n_tiles * pass->folding.n_subtrees);
    if (planner->beyond_cache)
        zm_plan_traffic(pass, planner, in_slabs);
    ZM_TRY(zm_emit_steps(pass, planner, &listing));
    zm_place_scratch(pass, planner);
    return ZM_OK;
}

static void add_round(zm_schedule *schedule, zm_round_kind kind, const zm_pass *pass, int n_parts) {
    schedule->rounds[schedule->n_rounds++] = (zm_round){kind, pass, 1, n_parts};
}

/// Gives the scratch that the largest pass needs; passes take turns with it.
static zm_status plan_passes(size_t *scratch, zm_planner *planner, const zm_draft *draft) {
    zm_schedule *schedule = planner->schedule;
    schedule->passes = ZM_NEW(planner->arena, zm_pass, schedule->n_passes);
    schedule->rounds = ZM_NEW(planner->arena, zm_round, 2 * schedule->n_passes);
    if (!schedule->passes || !schedule->rounds)
        return zm_out_of_memory();
    const size_t start = planner->scratch;
    zm_round *slabs = NULL;
    double slab_work = 0;
    for (zm_pass *pass = schedule->passes; draft; draft = draft->next, pass++) {
        double work = 0;
        planner->scratch = start;
        ZM_TRY(plan_pass(pass, draft->zone == ZM_IN_SLABS ? &slab_work : &work, planner, draft));
        *scratch = planner->scratch > *scratch ? planner->scratch : *scratch;
        if (draft->zone != ZM_IN_SLABS) {
            add_round(schedule, ZM_ROUND_PASS, pass, pass->n_parts);
            if (pass->folding.n_subtrees > 1)
                add_round(schedule, ZM_ROUND_JOIN, pass, 1);
        } else if (slabs) {
            slabs->n_passes++;
        } else {
            slabs = &schedule->rounds[schedule->n_rounds];
            add_round(schedule, ZM_ROUND_SLABS, pass, 1);
        }
    }
    if (slabs)
        slabs->n_parts = parts_for(slab_work, zm_least(planner->threads, schedule->slabs.count));
    return ZM_OK;
}

/// An output cannot lie on an input that is read after it is written. A pass can hold back its
/// own stores, but not the results of its folds.
static void restrict_in_place(zm_schedule *schedule) {
    for (int p = schedule->n_passes - 1; p >= 0; p--) {
        const zm_pass *pass = &schedule->passes[p];
        const uint64_t read_later = schedule->reads;
        for (int k = 0; k < pass->n_operands; k++) {
            const zm_buffer *buffer = pass->operands[k].buffer;
            if (buffer && buffer->role == ZM_ROLE_INPUT)
                schedule->reads |= (uint64_t)1 << buffer->number;
            if (buffer && buffer->role == ZM_ROLE_OUTPUT)
                schedule->in_place[buffer->number] &= ~read_later;
        }
        for (int k = 0; k < pass->n_folds; k++)
            if (pass->folds[k].result.buffer->role == ZM_ROLE_OUTPUT)
                schedule->in_place[pass->folds[k].result.buffer->number] &= ~schedule->reads;
    }
}

static void fix_ports(const zm_schedule *schedule, const zm_worker *worker) {
    for (int p = 0; p < schedule->n_passes; p++) {
        const zm_pass *pass = &schedule->passes[p];
        zm_port *ports = worker->ports + pass->first_port;
        for (int k = 0; k < pass->n_operands; k++)
            *ports++ = (zm_port){.at = worker->scratch + pass->operands[k].scratch,
                                 .size = (uint8_t)pass->operands[k].size,
                                 .ahead = pass->operands[k].fetch.ahead};
        for (int k = 0; k < pass->n_fixtures; k++) {
            const zm_fixture *fixture = &pass->fixtures[k];
            ports[k] = (zm_port){.at = fixture->constant ? (char *)fixture->constant
                                                         : worker->scratch + fixture->scratch};
        }
    }
}

static zm_status equip_workers(zm_schedule *schedule, size_t locals, size_t scratch,
                               zm_arena *arena) {
    size_t n_ports = 0;
    int64_t n_cursors = 0;
    for (int p = 0; p < schedule->n_passes; p++) {
        zm_pass *pass = &schedule->passes[p];
        pass->first_port = n_ports;
        n_ports += (size_t)(pass->n_operands + pass->n_fixtures);
        n_cursors = zm_most(n_cursors, pass->n_operands);
    }
    for (int r = 0; r < schedule->n_rounds; r++)
        schedule->n_workers = (int)zm_most(schedule->n_workers, schedule->rounds[r].n_parts);
    schedule->workers = ZM_NEW(arena, zm_worker, schedule->n_workers);
    for (int w = 0; w < schedule->n_workers && !arena->failed; w++) {
        zm_worker *worker = &schedule->workers[w];
        worker->scratch = zm_arena_reserve(arena, scratch, 1);
        worker->ports = zm_arena_reserve(arena, n_ports, sizeof(zm_port));
        worker->cursors = zm_arena_reserve(arena, (size_t)n_cursors, sizeof(zm_cursor));
        if (arena->failed)
            break;
        // The lanes past a tail compute on this, and nothing may depend on memory never written.
        memset(worker->scratch + locals, 0, scratch - locals);
        fix_ports(schedule, worker);
    }
    return arena->failed ? zm_out_of_memory() : ZM_OK;
}

zm_status zm_schedule_create(zm_schedule *schedule, const zm_kernel *kernel, const zm_space *space,
                             const zm_tensor *tensors, int threads, zm_arena *arena) {
    *schedule =
        (zm_schedule){.kernel = kernel, .backend = zm_backend_of(kernel->isa), .space = *space};
    zm_planner planner = {.schedule = schedule,
                          .kernel = kernel,
                          .space = space,
                          .arena = arena,
                          .threads = threads,
                          .places = ZM_NEW(arena, zm_place, kernel->n_nodes)};
    if (!planner.places)
        return zm_out_of_memory();
    ZM_TRY(describe_tensors(&planner, tensors));
    zm_weigh_tensors(&planner);
    zm_cut_slabs(&planner);
    zm_draft *drafts = NULL;
    ZM_TRY(zm_draft_passes(&drafts, &planner));
    ZM_TRY(zm_lease_memory(&planner, drafts));
    const size_t locals = planner.scratch;
    size_t scratch = locals;
    ZM_TRY(plan_passes(&scratch, &planner, drafts));
    restrict_in_place(schedule);
    schedule->is_tiny = schedule->n_passes == 1 && schedule->rounds->kind == ZM_ROUND_PASS &&
                        schedule->passes->is_one_line &&
                        schedule->passes->dims[0].extent < schedule->backend->block;
    return equip_workers(schedule, locals, scratch, arena);
}
