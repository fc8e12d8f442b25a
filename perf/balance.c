// Checks that each workload would keep many cores busy, by counting work rather than by timing it.
// The critical path of a plan is the sum, over its rounds, of the work of the busiest part.
#include <math.h>

#include "harness/inputs.h"
#include "harness/invocation.h"
#include "harness/workloads.h"
#include "plan/cost.h"
#include "run/plan.h"
#include "run/tile.h"

enum { THREADS = 64, SIZE = 1 << 24 };

static double work_per_element(const zm_pass *pass) {
    return pass->work / (double)zm_region_size(pass->region, pass->axes);
}

/// The elements in one unit of a pass. A slab counts as a whole one, even if it is short.
static int64_t elements_in(zm_walk *walk, int64_t unit) {
    const zm_tree *tree = &walk->plan->tiling.tree;
    zm_walk_seek(walk, false, unit / tree->n_subtrees % walk->plan->tiling.n_tiles);
    zm_walk_seek(walk, true, unit % tree->n_subtrees * tree->subtree);
    int64_t elements = 0;
    int64_t leaf = 0;
    do {
        zm_walk_measure(walk);
        elements += walk->n_lines * walk->length;
    } while (++leaf < tree->subtree && zm_walk_advance(walk, true));
    return elements;
}

static double work_in(const zm_execution *execution, const zm_round *round, int64_t unit) {
    const zm_tiling *tiling = &round->passes->tiling;
    const zm_tree *tree = &tiling->tree;
    if (round->kind == ZM_ROUND_JOIN)
        return (double)tree->n_subtrees * zm_cost_of_join(zm_ceil_div(tree->width, tree->n_slices),
                                                          round->passes->pass.n_reductions);
    if (round->kind == ZM_ROUND_PASS) {
        zm_walk walk;
        zm_walk_begin(&walk, execution->workers, round->passes, NULL);
        return (double)elements_in(&walk, unit) * work_per_element(&round->passes->pass);
    }
    double work = 0;
    for (int p = 0; p < round->n_passes; p++) {
        const zm_pass *pass = &round->passes[p].pass;
        work += (double)zm_size_along(pass->extents, pass->axes) * work_per_element(pass);
    }
    return work;
}

/// The busiest part of a round of a scan, a filter or groups, which share out their own units.
static double busiest_sweeper(const zm_round *round) {
    const zm_sweep_plan *plan = round->sweep;
    if (round->kind == ZM_ROUND_FINISH)
        return (double)zm_cost_of_transfer((int64_t)plan->shared_bytes) / round->n_parts;
    const int n_passes =
        round->kind == ZM_ROUND_TALLY ? plan->slabs->swept->n_feeders : round->n_passes;
    double work = 0;
    for (int p = 0; p < n_passes; p++)
        work += round->passes[p].pass.work;
    if (plan->sweep->node->form->kind == ZM_FORM_GROUPS)
        work *= (double)plan->groups.n_ranges;
    return work * (double)zm_ceil_div(plan->n_units, round->n_parts) / (double)plan->n_units;
}

/// Threads along one axis of a scan first add up what comes before their shares, so they do the
/// work before the scan twice. That is the price of threading it, and no imbalance can remove it.
static double limit_for(const zm_schedule *schedule) {
    for (int r = 0; r < schedule->n_rounds; r++)
        if (schedule->rounds[r].kind == ZM_ROUND_TALLY)
            return 2;
    return 1.25;
}

static double busiest_part(const zm_execution *execution, const zm_round *round) {
    if (round->sweep)
        return busiest_sweeper(round);
    double most = 0;
    for (int part = 0; part < round->n_parts; part++) {
        const int64_t end = zm_share_start(round->n_units, part + 1, round->n_parts);
        double work = 0;
        for (int64_t unit = zm_share_start(round->n_units, part, round->n_parts); unit < end;
             unit++)
            work += work_in(execution, round, unit);
        most = fmax(most, work);
    }
    return most;
}

/// The critical path over an even share of what one thread would do, which has no joins.
static double imbalance_of(const zm_execution *execution) {
    const zm_schedule *schedule = &execution->schedule;
    double path = 0, total = 0;
    for (int r = 0; r < schedule->n_rounds; r++)
        path += busiest_part(execution, &schedule->rounds[r]);
    for (int p = 0; p < schedule->partition.n_passes; p++)
        total += schedule->partition.passes[p]->work;
    return path / (total / THREADS);
}

static void check(const char *name, const char *expression, const char *description) {
    static inputs in;
    inputs_describe(&in, description, SIZE);
    zm_param params[ZM_MAX_INPUTS];
    for (int k = 0; k < in.count; k++)
        params[k] = (zm_param){.name = in.each[k].name, .dtype = in.views[k].dtype};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    require(zm_compile_text(&kernel, expression, params, in.count, NULL));
    require(zm_plan_create(&plan, kernel, in.views, in.count, NULL, zm_kernel_output_count(kernel),
                           THREADS));
    const double imbalance = imbalance_of(&plan->execution);
    printf("%-24s%6.2f\n", name, imbalance);
    if (!(imbalance > 0.999 && imbalance <= limit_for(&plan->execution.schedule)))
        complain(name, "the critical path is too far from an even share");
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

int main(void) {
    for (int i = 0; i < n_workloads; i++)
        if (workloads[i].group != PROBES)
            check(workloads[i].name, workloads[i].expression, workloads[i].inputs);
    check("wide columns", "sum(x, axis=0)", "x=f32[n/16384,16384]");
    check("located columns", "argmax(x, axis=0)", "x=f32[n/4096,4096]");
    check("few long rows", "x / sum(x, axis=1)", "x=f32[3,n/3]");
    check("bytes", "max(x)", "x=u8[n]");
    return complaint_count() > 0;
}
