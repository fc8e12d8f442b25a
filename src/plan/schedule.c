// Takes the regions through the other three phases, and puts the passes into rounds.
#include "plan/schedule.h"

#include "core/error.h"
#include "plan/cost.h"
#include "plan/tiling/fields.h"

enum { SMALL_PAGE = 4096 };

typedef struct planner {
    zm_schedule *schedule;
    zm_target target;
    zm_arena *arena;
    zm_pass_plan *passes;
    zm_round *rounds;
    int32_t *numbers;      ///< room for one for each node of any region
    size_t bytes, cursors; ///< that the latest pass of a round takes, with its inner passes
    size_t buffer_bytes;   ///< that the buffers of a slab take
} planner;

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static void add_needs(planner *p, zm_pass_plan *plan) {
    zm_schedule *schedule = p->schedule;
    plan->first_port = schedule->n_ports;
    plan->first_stage = schedule->n_stages;
    plan->first_byte = p->bytes;
    plan->first_cursor = p->cursors;
    p->bytes += plan->scratch.bytes;
    p->cursors += (size_t)plan->pass.n_ports;
    schedule->n_ports += (size_t)(plan->pass.n_ports + plan->steps.n_fixed_ports);
    schedule->n_stages += (size_t)plan->steps.n_stages;
    schedule->n_cursors = larger(schedule->n_cursors, p->cursors);
    schedule->scratch_bytes = larger(schedule->scratch_bytes, p->bytes);
    schedule->subtree_bytes = larger(schedule->subtree_bytes, plan->scratch.subtree_bytes);
    schedule->streams |= plan->tiling.streams;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than ZM_DEEPEST_INNER_PASS

static zm_status plan_pass(planner *p, zm_pass_plan *plan, bool spread);

static zm_status plan_inner_passes(planner *p, zm_pass_plan *outer) {
    const zm_pass_plan **plans = NULL;
    for (int k = 0; k < outer->pass.n_reads; k++) {
        if (!outer->pass.operands[k].inner)
            continue;
        if (!plans)
            plans = ZM_NEW(p->arena, const zm_pass_plan *, outer->pass.n_ports);
        if (!plans)
            return zm_out_of_memory();
        zm_pass_plan *plan = &p->passes[p->schedule->n_passes++];
        plans[k] = plan;
        ZM_TRY(zm_fit_inner_pass(&plan->pass, &outer->pass, &outer->tiling, k, p->arena));
        const int64_t count = zm_size_along(plan->pass.extents, plan->pass.cut);
        plan->tile = p->bytes;
        p->bytes += (size_t)(zm_ceil_div(count, ZM_MAX_BLOCK) * ZM_MAX_BLOCK *
                             outer->pass.operands[k].size);
        ZM_TRY(plan_pass(p, plan, false));
    }
    outer->inner = plans;
    return ZM_OK;
}

static zm_status plan_pass(planner *p, zm_pass_plan *plan, bool spread) {
    const zm_pass *pass = &plan->pass;
    const zm_target *target = &p->target;
    zm_arena *arena = p->arena;
    ZM_TRY(zm_tile_pass(&plan->tiling, pass, spread, target, arena));
    ZM_TRY(zm_find_loop(&plan->loop, &plan->tiling, pass, p->schedule->kernel, target, p->numbers,
                        arena));
    plan->program = (zm_program){0};
    if (!plan->loop.run) {
        zm_target for_stages = *target;
        for_stages.takes_short_lines = zm_suits_short_lines(&plan->tiling, pass, target);
        if (for_stages.takes_short_lines)
            ZM_TRY(zm_tile_pass(&plan->tiling, pass, spread, &for_stages, arena));
        zm_leave_records_in_place(&plan->tiling, pass);
        ZM_TRY(zm_write_program(&plan->program, pass, &plan->tiling, p->numbers, arena));
    }
    ZM_TRY(zm_assemble_steps(&plan->steps, &plan->program, pass, &plan->tiling, target, arena));
    ZM_TRY(zm_lay_out_scratch(&plan->scratch, pass, &plan->tiling, &plan->steps,
                              target->beyond_cache, arena));
    add_needs(p, plan);
    return plan_inner_passes(p, plan);
}

// NOLINTEND(misc-no-recursion)

static void add_round(const planner *p, zm_round round, double work) {
    round.n_portions =
        (int)zm_min64(zm_portions_for(work, round.n_parts), round.n_units / round.n_parts);
    p->rounds[p->schedule->n_rounds++] = round;
    p->schedule->n_workers = (int)zm_max64(p->schedule->n_workers, round.n_parts);
}

static void add_pass_rounds(const planner *p, const zm_pass_plan *plan) {
    const zm_tree *tree = &plan->tiling.tree;
    const int64_t n_tiles = plan->tiling.n_slabs * plan->tiling.n_tiles;
    add_round(p,
              (zm_round){ZM_ROUND_PASS, plan, 1, plan->tiling.n_parts,
                         .n_units = n_tiles * tree->n_subtrees},
              plan->pass.work);
    if (tree->n_subtrees > 1)
        add_round(p,
                  (zm_round){ZM_ROUND_JOIN, plan, 1, tree->n_joining_parts,
                             .n_units = n_tiles * tree->n_slices},
                  0);
}

static zm_status add_sweep(const planner *p, const zm_pass_plan *passes, int n_passes,
                           double work) {
    zm_schedule *schedule = p->schedule;
    zm_sweep_plan *plan = ZM_NEW(p->arena, zm_sweep_plan, 1);
    if (!plan)
        return zm_out_of_memory();
    ZM_TRY(zm_plan_sweep(plan, &passes->pass, work, &p->target));
    plan->first_local = p->buffer_bytes;
    schedule->partition.local_bytes =
        larger(schedule->partition.local_bytes, plan->first_local + plan->local_bytes);
    schedule->subtree_bytes = larger(schedule->subtree_bytes, plan->shared_bytes);
    schedule->n_live_slabs =
        zm_max64(schedule->n_live_slabs, zm_max64(plan->n_parts, plan->n_finishing_parts));
    // A sweep shares out its own work, so each part is one unit of its round.
    const int n_parts[] = {plan->tallies ? plan->n_parts : 0, plan->n_parts,
                           plan->n_finishing_parts};
    for (zm_round_kind kind = ZM_ROUND_TALLY; kind <= ZM_ROUND_FINISH; kind++) {
        const int count = n_parts[kind - ZM_ROUND_TALLY];
        if (count > 0)
            add_round(p, (zm_round){kind, passes, n_passes, count, .n_units = count, .sweep = plan},
                      0);
    }
    return ZM_OK;
}

/// Plans the passes from `first` up to `end`, which are all that run on some slabs, or just one.
static zm_status plan_group(planner *p, int first, int end) {
    zm_schedule *schedule = p->schedule;
    const zm_slabs *slabs = schedule->partition.passes[first]->slabs;
    double work = 0;
    for (int k = first; k < end; k++)
        work += schedule->partition.passes[k]->work;
    const bool spread = slabs && !slabs->swept && zm_spreads_slabs(slabs, work, p->target.threads);
    for (int k = first; k < end; k++) {
        zm_pass_plan *plan = &p->passes[k];
        plan->pass = *schedule->partition.passes[k];
        p->bytes = p->cursors = 0;
        ZM_TRY(plan_pass(p, plan, spread));
        if (!slabs || spread)
            add_pass_rounds(p, plan);
    }
    if (!slabs)
        return ZM_OK;
    if (slabs->swept)
        return add_sweep(p, &p->passes[first], end - first, work);
    const int n_parts = zm_parts_for(work, zm_min64(p->target.threads, slabs->count));
    if (!spread)
        add_round(p,
                  (zm_round){ZM_ROUND_SLABS, &p->passes[first], end - first, n_parts,
                             .n_units = slabs->count},
                  work);
    schedule->n_live_slabs = zm_max64(schedule->n_live_slabs, spread ? slabs->count : n_parts);
    return ZM_OK;
}

static zm_status plan_passes(planner *p) {
    zm_schedule *schedule = p->schedule;
    const zm_partition *partition = &schedule->partition;
    int64_t most_nodes = 0;
    for (int k = 0; k < partition->n_passes; k++)
        most_nodes = zm_max64(most_nodes, partition->passes[k]->region->n_nodes);
    p->numbers = zm_arena_reserve(p->arena, (size_t)most_nodes, sizeof *p->numbers);
    p->passes =
        zm_arena_reserve(p->arena, (size_t)partition->n_passes + (size_t)partition->n_inner_passes,
                         sizeof *p->passes);
    p->rounds = ZM_NEW(p->arena, zm_round, 3 * partition->n_passes);
    if (!p->numbers || !p->passes || !p->rounds)
        return zm_out_of_memory();
    p->buffer_bytes = partition->local_bytes;
    schedule->passes = p->passes;
    schedule->rounds = p->rounds;
    schedule->n_passes = partition->n_passes;
    for (int first = 0, end = 0; first < partition->n_passes; first = end) {
        const zm_slabs *slabs = partition->passes[end++]->slabs;
        while (slabs && end < partition->n_passes && partition->passes[end]->slabs == slabs)
            end++;
        ZM_TRY(plan_group(p, first, end));
    }
    return ZM_OK;
}

zm_status zm_schedule_create(zm_schedule *out, const zm_kernel *kernel, const zm_regions *regions,
                             int threads, zm_arena *arena) {
    planner p = {out, zm_target_of(kernel, regions, threads), .arena = arena};
    *out = (zm_schedule){.kernel = kernel, .backend = p.target.backend};
    ZM_TRY(zm_partition_regions(&out->partition, regions, arena));
    ZM_TRY(plan_passes(&p));
    // A core's prefetcher runs on past the end of its buffers, and would take another's lines away.
    if (out->n_live_slabs > 1 && out->partition.local_bytes > 0)
        out->partition.local_bytes += SMALL_PAGE;
    out->is_tiny = out->n_passes == 1 && !out->passes->loop.run &&
                   out->passes->tiling.is_one_line &&
                   out->passes->tiling.dims[0].extent < out->backend->block;
    return ZM_OK;
}
