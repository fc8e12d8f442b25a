// Takes the regions through the other three phases, and puts the passes into rounds.
#include "plan/schedule.h"

#include "core/error.h"
#include "plan/cost.h"

static zm_status plan_pass(zm_pass_plan *plan, const zm_target *target, int32_t *numbers,
                           zm_arena *arena) {
    const zm_pass *pass = &plan->pass;
    ZM_TRY(zm_tile_pass(&plan->tiling, pass, target, arena));
    ZM_TRY(zm_write_program(&plan->program, pass, &plan->tiling, numbers, arena));
    ZM_TRY(zm_assemble_steps(&plan->steps, &plan->program, pass, &plan->tiling, target, arena));
    return zm_lay_out_scratch(&plan->scratch, pass, &plan->tiling, &plan->steps,
                              target->beyond_cache, arena);
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static void add_needs(zm_schedule *schedule, zm_pass_plan *plan) {
    plan->first_port = schedule->n_ports;
    schedule->n_ports += (size_t)(plan->pass.n_ports + plan->steps.n_fixed_ports);
    schedule->n_cursors = larger(schedule->n_cursors, (size_t)plan->pass.n_ports);
    schedule->scratch_bytes = larger(schedule->scratch_bytes, plan->scratch.bytes);
    schedule->subtree_bytes = larger(schedule->subtree_bytes, plan->scratch.subtree_bytes);
    schedule->streams |= plan->tiling.streams;
}

static zm_status plan_passes(zm_schedule *schedule, const zm_regions *regions,
                             const zm_target *target, zm_arena *arena) {
    int64_t most_nodes = 0;
    for (int r = 0; r < regions->count; r++)
        most_nodes = zm_max64(most_nodes, regions->regions[r].n_nodes);
    int32_t *numbers = zm_arena_reserve(arena, (size_t)most_nodes, sizeof *numbers);
    zm_pass_plan *plans = zm_arena_reserve(arena, (size_t)schedule->n_passes, sizeof *plans);
    if (!numbers || !plans)
        return zm_out_of_memory();
    schedule->passes = plans;
    for (int p = 0; p < schedule->n_passes; p++) {
        plans[p].pass = *schedule->partition.passes[p];
        ZM_TRY(plan_pass(&plans[p], target, numbers, arena));
        add_needs(schedule, &plans[p]);
    }
    return ZM_OK;
}

/// The round of all passes from `first` on that run on its slabs.
static zm_round slab_round(const zm_pass_plan *first, const zm_pass_plan *end, int threads) {
    const zm_slabs *slabs = first->pass.slabs;
    const zm_pass_plan *plan = first;
    double work = 0;
    for (; plan < end && plan->pass.slabs == slabs; plan++)
        work += plan->pass.work;
    return (zm_round){ZM_ROUND_SLABS, first, (int)(plan - first),
                      zm_parts_for(work, zm_min64(threads, slabs->count))};
}

static zm_status make_rounds(zm_schedule *schedule, int threads, zm_arena *arena) {
    zm_round *rounds = ZM_NEW(arena, zm_round, 2 * schedule->n_passes);
    if (!rounds)
        return zm_out_of_memory();
    schedule->rounds = rounds;
    const zm_pass_plan *end = schedule->passes + schedule->n_passes;
    for (const zm_pass_plan *plan = schedule->passes; plan < end;) {
        const zm_round round = plan->pass.slabs
                                   ? slab_round(plan, end, threads)
                                   : (zm_round){ZM_ROUND_PASS, plan, 1, plan->tiling.n_parts};
        rounds[schedule->n_rounds++] = round;
        if (plan->tiling.tree.n_subtrees > 1)
            rounds[schedule->n_rounds++] = (zm_round){ZM_ROUND_JOIN, plan, 1, 1};
        schedule->n_workers = (int)zm_max64(schedule->n_workers, round.n_parts);
        plan += round.n_passes;
    }
    return ZM_OK;
}

zm_status zm_schedule_create(zm_schedule *out, const zm_kernel *kernel, const zm_regions *regions,
                             int threads, zm_arena *arena) {
    const zm_target target = zm_target_of(kernel, regions, threads);
    *out = (zm_schedule){.kernel = kernel, .backend = target.backend};
    ZM_TRY(zm_partition_regions(&out->partition, regions, arena));
    out->n_passes = out->partition.n_passes;
    ZM_TRY(plan_passes(out, regions, &target, arena));
    out->is_tiny = out->n_passes == 1 && out->passes->tiling.is_one_line &&
                   out->passes->tiling.dims[0].extent < out->backend->block;
    return make_rounds(out, threads, arena);
}
