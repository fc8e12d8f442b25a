// Splits a kernel into passes. A reduction needs a buffer for its result. So does a value that is
// much smaller than the passes that use it, or that several would repeat at a high cost. Every
// other value is computed where it is needed.
#include "core/error.h"
#include "plan/planner.h"
#include "plan/tuning.h"

typedef struct drafter {
    zm_planner *planner;
    zm_draft **lists; ///< for each zone and level, from the fewest axes to the most
    int n_levels, n_drafts;
} drafter;

static zm_place *place_of(const zm_planner *planner, int32_t node) {
    return &planner->places[planner->places[node].same];
}

/// The earliest zone for a pass that depends on values of the zone `ready`.
static zm_zone zone_for(const zm_planner *planner, zm_zone ready, zm_axis_set axes,
                        zm_axis_set over) {
    const zm_axis_set cut = planner->schedule->slabs.axes;
    if (ready != ZM_AFTER_SLABS && cut && zm_covers(axes & ~over, cut))
        return ZM_IN_SLABS;
    return ready == ZM_BEFORE_SLABS ? ZM_BEFORE_SLABS : ZM_AFTER_SLABS;
}

static zm_lane lane_of(int64_t value, zm_dtype dtype) {
    switch (dtype) {
    case ZM_F32: return (zm_lane){.f32 = (float)value};
    case ZM_F64: return (zm_lane){.f64 = (double)value};
    default: return (zm_lane){.i64 = value};
    }
}

/// Whether the node's value follows from the shapes alone, and if so, that value.
static bool find_constant(zm_lane *value, const zm_space *space, const zm_node *node,
                          const zm_shape *shape) {
    if (node->kind == ZM_NODE_CONSTANT)
        *value = node->constant;
    else if (node->kind == ZM_NODE_COUNT)
        *value = lane_of(zm_space_size(space, space->shapes[node->operands[0]].over), node->dtype);
    else if (node->kind != ZM_NODE_REDUCE || zm_space_size(space, shape->over) > 0)
        return false;
    else if (node->reduce.reducer == ZM_REDUCE_ALL)
        *value = lane_of(-1, node->dtype);
    else
        *value = lane_of(node->reduce.reducer == ZM_REDUCE_PROD, node->dtype);
    return true;
}

static int own_cost(const zm_node *node) {
    if (node->kind == ZM_NODE_CALL || (node->kind == ZM_NODE_OP && zm_codes[node->code].costly))
        return ZM_COSTLY;
    return node->n_operands > 0;
}

/// Finds when each node can be computed, and at what cost. Gives the number of levels.
static int survey(zm_planner *planner) {
    int n_levels = 1;
    for (int32_t n = 0; n < planner->kernel->n_nodes; n++) {
        const zm_node *node = &planner->kernel->nodes[n];
        const zm_shape *shape = &planner->space->shapes[n];
        zm_place *place = &planner->places[n];
        place->same = node->kind == ZM_NODE_SHAPED ? planner->places[node->operands[0]].same : n;
        place->is_constant = find_constant(&place->constant, planner->space, node, shape);
        if (place->is_constant || place->same != n)
            continue;
        place->cost = own_cost(node);
        place->n_ops = node->n_operands > 0;
        for (int k = 0; k < node->n_operands; k++) {
            const zm_place *operand = place_of(planner, node->operands[k]);
            place->level = (int)zm_most(place->level, operand->level);
            place->zone = operand->zone > place->zone ? operand->zone : place->zone;
            place->cost = (int)zm_most(place->cost, operand->cost + own_cost(node));
            place->n_ops = (int)zm_least(place->n_ops + operand->n_ops, n);
        }
        if (node->kind == ZM_NODE_INPUT)
            place->buffer = &planner->schedule->inputs[node->input];
        if (node->kind == ZM_NODE_REDUCE) {
            place->zone = zone_for(planner, place->zone, shape->axes | shape->over, shape->over);
            place->cost = place->n_ops = 0;
            n_levels = (int)zm_most(n_levels, ++place->level + 1);
        }
    }
    return n_levels;
}

/// Counts uses of values; a use of a shape alone is none.
static void count_uses(zm_planner *planner) {
    const zm_kernel *kernel = planner->kernel;
    for (int output = 0; output < kernel->n_outputs; output++)
        place_of(planner, kernel->outputs[output].node)->uses++;
    for (int n = kernel->n_nodes - 1; n >= 0; n--)
        if (planner->places[n].uses && !planner->places[n].is_constant)
            for (int k = 0; k < kernel->nodes[n].n_operands; k++)
                place_of(planner, kernel->nodes[n].operands[k])->uses++;
}

static bool precedes(const zm_draft *a, const zm_draft *b) {
    if (a->zone != b->zone)
        return a->zone < b->zone;
    if (a->level != b->level)
        return a->level < b->level;
    const int more_axes = __builtin_popcount(a->axes) - __builtin_popcount(b->axes);
    return more_axes ? more_axes < 0 : a->serial < b->serial;
}

/// The first pass that can do what `wanted` does, which is added if there is none.
static zm_draft *find_pass(drafter *d, zm_draft wanted) {
    zm_draft **link = &d->lists[(int)wanted.zone * d->n_levels + wanted.level];
    wanted.serial = d->n_drafts;
    for (; *link && precedes(*link, &wanted); link = &(*link)->next)
        if ((*link)->axes == wanted.axes && (!wanted.folds || (*link)->over == wanted.over))
            return *link;
    zm_draft *draft = ZM_NEW(d->planner->arena, zm_draft, 1);
    if (draft) {
        *draft = wanted;
        draft->next = *link;
        *link = draft;
        d->n_drafts++;
    }
    return draft;
}

/// Has the passes that need `user` need `needed` too.
static void need_with(const drafter *d, zm_place *needed, const zm_place *user) {
    if (!needed->first || precedes(user->first, needed->first))
        needed->first = user->first;
    if (!needed->last || precedes(needed->last, user->last))
        needed->last = user->last;
    needed->needed_along |= user->needed_along;
    const int most = needed->first == needed->last ? 1 : d->n_drafts;
    needed->n_passes = (int)zm_least(needed->n_passes + user->n_passes, most);
}

static void need_in(const drafter *d, zm_place *place, zm_draft *draft) {
    need_with(
        d, place,
        &(zm_place){.first = draft, .last = draft, .needed_along = draft->axes, .n_passes = 1});
}

static zm_status add_sink(zm_planner *planner, zm_draft *draft, zm_sink wanted) {
    zm_sink *sink = ZM_NEW(planner->arena, zm_sink, 1);
    if (!sink)
        return zm_out_of_memory();
    *sink = wanted;
    sink->next = draft->sinks;
    draft->sinks = sink;
    return ZM_OK;
}

static bool is_folded(const zm_planner *planner, int32_t node) {
    const zm_place *place = &planner->places[node];
    return planner->kernel->nodes[node].kind == ZM_NODE_REDUCE && place->uses &&
           !place->is_constant;
}

// These come first, so that a pass has all its reduced axes before anything else joins it.
static zm_status draft_reductions(drafter *d) {
    for (int32_t n = 0; n < d->planner->kernel->n_nodes; n++) {
        zm_place *place = &d->planner->places[n];
        const zm_shape *shape = &d->planner->space->shapes[n];
        if (!is_folded(d->planner, n))
            continue;
        place->writer = find_pass(d, (zm_draft){.zone = place->zone,
                                                .level = place->level - 1,
                                                .axes = shape->axes | shape->over,
                                                .over = shape->over,
                                                .folds = true});
        if (!place->writer)
            return zm_out_of_memory();
    }
    return ZM_OK;
}

static zm_draft *last_pass_over(const drafter *d, zm_axis_set axes) {
    zm_draft *last = NULL;
    for (int list = 0; list < ZM_ZONE_END * d->n_levels; list++)
        for (zm_draft *draft = d->lists[list]; draft; draft = draft->next)
            if (draft->axes == axes)
                last = draft;
    return last;
}

// An output is written by the last pass of its shape, so that it can lie on an input.
static zm_status draft_outputs(drafter *d) {
    zm_planner *planner = d->planner;
    const zm_kernel *kernel = planner->kernel;
    for (int output = 0; output < kernel->n_outputs; output++) {
        const int32_t node = kernel->outputs[output].node;
        const zm_axis_set axes = zm_output_axes(planner->space, kernel, output);
        zm_place *place = place_of(planner, node);
        const zm_zone zone = zone_for(planner, place->zone, axes, 0);
        if (is_folded(planner, node) && place->uses == 1)
            place->buffer = &planner->schedule->outputs[output];
        else if (!find_pass(d, (zm_draft){.zone = zone, .level = place->level, .axes = axes}))
            return zm_out_of_memory();
    }
    for (int output = 0; output < kernel->n_outputs; output++) {
        const int32_t node = planner->places[kernel->outputs[output].node].same;
        const zm_buffer *buffer = &planner->schedule->outputs[output];
        if (planner->places[node].buffer == buffer)
            continue;
        zm_draft *draft = last_pass_over(d, zm_output_axes(planner->space, kernel, output));
        need_in(d, &planner->places[node], draft);
        ZM_TRY(add_sink(planner, draft, (zm_sink){.node = node, .buffer = buffer}));
    }
    return ZM_OK;
}

static bool is_worth_a_buffer(const zm_planner *planner, const zm_place *place,
                              zm_axis_set varies) {
    const int64_t size = zm_space_size(planner->space, varies);
    const int64_t needed = zm_space_size(planner->space, place->needed_along);
    const bool costly = place->cost >= ZM_COSTLY;
    if (size == 0)
        return false;
    if (needed / size >= (costly ? 2 : ZM_HOIST_RATIO) && needed > ZM_PASS_COST / place->cost &&
        needed > ZM_MAX_BLOCK)
        return true;
    if (place->first == place->last)
        return false;
    const bool in_slab = place->first->zone == ZM_IN_SLABS && place->last->zone == ZM_IN_SLABS;
    const bool fits = planner->schedule->slabs.axes ? in_slab : planner->rows_fit;
    const int64_t repeated = (int64_t)place->n_ops * (place->n_passes - 1);
    return (costly && fits) || repeated >= ZM_RUNAWAY_COST;
}

/// The pass that is to fill the buffer of a value that is no reduction.
static zm_draft *find_writer(drafter *d, const zm_place *place, zm_axis_set varies) {
    if (place->first->axes == varies)
        return place->first;
    const zm_zone zone = zone_for(d->planner, place->zone, varies, 0);
    return find_pass(d, (zm_draft){.zone = zone < place->first->zone ? zone : place->first->zone,
                                   .level = place->level,
                                   .axes = varies});
}

/// Settles one node, once all that use it are settled, and passes their needs on to its operands.
static zm_status settle(drafter *d, int32_t n) {
    zm_planner *planner = d->planner;
    const zm_node *node = &planner->kernel->nodes[n];
    const zm_axis_set varies = planner->space->shapes[n].varies;
    zm_place *place = &planner->places[n];
    if (!place->writer && is_worth_a_buffer(planner, place, varies)) {
        place->writer = find_writer(d, place, varies);
        if (!place->writer)
            return zm_out_of_memory();
    }
    zm_draft *writer = place->writer;
    if (writer) {
        if (!place->buffer)
            place->buffer = zm_new_value_buffer(planner, n);
        if (!place->buffer)
            return zm_out_of_memory();
        ZM_TRY(add_sink(
            planner, writer,
            (zm_sink){.node = n, .buffer = place->buffer, .folds = node->kind == ZM_NODE_REDUCE}));
    }
    for (int k = 0; k < node->n_operands; k++) {
        zm_place *operand = place_of(planner, node->operands[k]);
        if (writer)
            need_in(d, operand, writer);
        else
            need_with(d, operand, place);
    }
    return ZM_OK;
}

/// Links the passes that have something to do.
static zm_draft *link_passes(const drafter *d) {
    zm_draft *first = NULL;
    zm_draft **link = &first;
    for (int list = 0; list < ZM_ZONE_END * d->n_levels; list++) {
        for (zm_draft *draft = d->lists[list]; draft; draft = draft->next) {
            if (draft->sinks && zm_space_size(d->planner->space, draft->axes) > 0) {
                *link = draft;
                link = &draft->next;
                d->planner->schedule->n_passes++;
            }
        }
    }
    *link = NULL;
    return first;
}

zm_status zm_draft_passes(zm_draft **drafts, zm_planner *planner) {
    drafter d = {.planner = planner, .n_levels = survey(planner)};
    d.lists = ZM_NEW(planner->arena, zm_draft *, ZM_ZONE_END * d.n_levels);
    if (!d.lists)
        return zm_out_of_memory();
    count_uses(planner);
    ZM_TRY(draft_reductions(&d));
    ZM_TRY(draft_outputs(&d));
    for (int32_t n = planner->kernel->n_nodes - 1; n >= 0; n--) {
        const zm_place *place = &planner->places[n];
        if (place->uses && !place->is_constant && planner->kernel->nodes[n].n_operands > 0)
            ZM_TRY(settle(&d, n));
    }
    *drafts = link_passes(&d);
    return ZM_OK;
}
