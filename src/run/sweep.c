#include "run/sweep.h"

static void locate(zm_sweeper *s) {
    const zm_slabs *slabs = s->plan->slabs;
    const zm_pass *pass = &s->round->passes->pass;
    const int64_t *extents = pass->region->extents;
    const int swept = s->plan->sweep->axis;
    zm_box *box = &s->box;
    int64_t track = s->track;
    for (zm_axis_set rest = slabs->axes & ~zm_only(swept); rest;) {
        const int axis = zm_last_axis(rest);
        const int64_t count = zm_ceil_div(extents[axis], pass->extents[axis]);
        box->at[axis] = track % count * pass->extents[axis];
        track /= count;
        rest &= ~zm_only(axis);
    }
    box->at[swept] = s->step * s->plan->slab.length;
    if (slabs->tally)
        box->at[zm_first_axis(slabs->tally)] = box->at[slabs->axis] / slabs->rows;

    const int64_t rows = zm_min64(slabs->rows, extents[slabs->axis] - box->at[slabs->axis]);
    box->extents[slabs->axis] = rows;
    s->shape = s->plan->slab;
    if (rows == slabs->rows)
        return;
    int64_t *shortened = zm_has(slabs->swept->inner, slabs->axis) ? &s->shape.inner
                         : slabs->axis == swept                   ? &s->shape.length
                                                                  : &s->shape.outer;
    *shortened = *shortened / slabs->rows * rows;
}

static void run_passes(const zm_sweeper *s, int first, int end) {
    for (int p = first; p < end; p++) {
        if (zm_is_skipped(s->plan->slabs->swept, p))
            continue;
        zm_walk walk;
        zm_walk_begin(&walk, s->worker, &s->round->passes[p], &s->box);
        zm_run_tiles(&walk, INT64_MAX);
    }
}

/// Lists the inputs that the passes of this round leave to the sweep to prefetch.
static void find_upcoming(zm_sweeper *s) {
    const bool tallies = s->round->kind == ZM_ROUND_TALLY;
    const int n_passes = tallies ? s->plan->slabs->swept->n_feeders : s->round->n_passes;
    s->next.count = 0;
    for (const zm_pass_plan *plan = s->round->passes; plan < s->round->passes + n_passes; plan++) {
        for (int k = 0; k < plan->pass.n_reads && s->next.count < ZM_MOST_UPCOMING; k++) {
            if (!plan->tiling.traversals[k].is_fetched_by_sweep)
                continue;
            const zm_walk walk = {.worker = s->worker, .plan = plan, .box = &s->box};
            const zm_operand *input = &plan->pass.operands[k];
            const int64_t end = zm_start_of(&walk, k) + s->shape.length;
            s->next.inputs[s->next.count].at =
                (uintptr_t)zm_origin_of(&walk, input) + (uintptr_t)(end * input->size);
            s->next.inputs[s->next.count++].size = input->size;
        }
    }
}

void zm_feed_slab(zm_sweeper *s, int64_t track, int64_t step) {
    s->track = track;
    s->step = step;
    locate(s);
    find_upcoming(s);
    run_passes(s, 0, s->plan->slabs->swept->n_feeders);
}

static int64_t offset_along(const zm_sweeper *s, const zm_access *access, zm_axis_set axes) {
    int64_t offset = 0;
    for (; axes; axes &= axes - 1)
        offset += s->box.at[zm_first_axis(axes)] * access->strides[zm_first_axis(axes)];
    return offset;
}

char *zm_feed_of(const zm_sweeper *s, zm_feed feed) {
    const zm_operand *buffer = s->plan->slabs->swept->feeds[feed];
    if (buffer->role == ZM_ROLE_LOCAL)
        return s->worker->locals + buffer->address;
    const int64_t offset =
        buffer->access->offset + offset_along(s, buffer->access, s->plan->slabs->axes);
    return zm_origin_of(&(zm_walk){.worker = s->worker}, buffer) + offset * buffer->size;
}

int64_t zm_track_offset(const zm_sweeper *s) {
    const zm_sweep *sweep = s->plan->sweep;
    return offset_along(s, &sweep->result, s->plan->slabs->axes & ~zm_only(sweep->axis));
}

char *zm_result_of(const zm_sweeper *s) {
    const zm_execution *execution = s->worker->execution;
    const zm_operand *result = &s->plan->slabs->swept->result;
    return result->role == ZM_ROLE_OUTPUT ? execution->tensors[result->access->tensor].data
                                          : execution->shared + result->address;
}

/// The units of a scan or a filter. No part starts after the last part's, so they need no tally.
static void run_units(zm_sweeper *s) {
    const zm_sweep_plan *plan = s->plan;
    const bool tallies = s->round->kind == ZM_ROUND_TALLY;
    const int n_parts = plan->n_parts;
    const int64_t count =
        tallies ? zm_share_start(plan->n_units, n_parts - 1, n_parts) : plan->n_units;
    const int64_t each = plan->n_units / plan->n_tracks;
    const int64_t end = zm_share_start(count, s->part + 1, n_parts);
    zm_progress progress = {0};
    for (int64_t unit = zm_share_start(count, s->part, n_parts); unit < end; unit++) {
        const int64_t first = unit % each * plan->unit_steps;
        for (int64_t step = first; step < zm_min64(first + plan->unit_steps, plan->n_steps);
             step++) {
            zm_feed_slab(s, unit / each, step);
            progress.is_known &= step > 0;
            if (plan->sweep->node->form->kind == ZM_FORM_SCAN)
                zm_scan_slab(s, &progress);
            else
                zm_filter_slab(s, &progress);
            progress.is_known = true;
            if (!tallies)
                run_passes(s, plan->slabs->swept->n_feeders, s->round->n_passes);
        }
    }
}

void zm_run_sweep(const zm_worker *worker, const zm_round *round, int part) {
    zm_sweeper s = {worker, round, round->sweep, .part = part};
    const bool groups = round->sweep->sweep->node->form->kind == ZM_FORM_GROUPS;
    if (round->kind == ZM_ROUND_FINISH)
        (groups ? zm_collect_groups : zm_fill_filter)(&s);
    else
        (groups ? zm_scatter_groups : run_units)(&s);
}
