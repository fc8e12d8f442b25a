// Splits a region into passes: one for each set of reductions that can run together, one for each
// shape that is stored, and one for each other value that is kept in a buffer.
#include <string.h>

#include "core/error.h"
#include "core/reducer.h"
#include "plan/cost.h"
#include "plan/partition/partitioner.h"

typedef struct outliner {
    zm_partitioner *p;
    zm_outline **lists; ///< for each zone and level, from the fewest axes to the most
    int n_levels, n_outlines;
    int n_inner_passes; ///< at the most
} outliner;

zm_zone zm_zone_for(const zm_partitioner *p, zm_zone ready, zm_axis_set kept) {
    const zm_axis_set cut = p->slabs->axes;
    if (ready != ZM_AFTER_SLABS && cut && (zm_covers(kept, cut) || kept & p->slabs->tally))
        return ZM_IN_SLABS;
    return ready == ZM_BEFORE_SLABS ? ZM_BEFORE_SLABS : ZM_AFTER_SLABS;
}

/// Whether a node would not be in memory, but for a gather that waits for it.
static bool is_computed(const zm_node *node) { return node->n_operands > 0 && !zm_ends_pass(node); }

/// Finds when each node can be computed, and at what cost. Gives the number of levels.
static int survey(zm_partitioner *p) {
    int n_levels = 1;
    for (int32_t n = 0; n < p->region->n_nodes; n++) {
        const zm_node *node = &p->region->nodes[n];
        zm_value_info *info = &p->infos[n];
        info->cost = zm_cost_of_node(node);
        info->n_ops = node->n_operands > 0;
        for (int k = 0; k < node->n_operands; k++) {
            const zm_value_info *operand = &p->infos[node->operands[k]];
            info->level = (int)zm_max64(info->level, operand->level);
            info->zone = operand->zone > info->zone ? operand->zone : info->zone;
            info->cost = (int)zm_max64(info->cost, operand->cost + zm_cost_of_node(node));
            info->n_ops = (int)zm_min64(info->n_ops + operand->n_ops, n);
        }
        if (node->kind == ZM_NODE_GATHER && is_computed(&p->region->nodes[node->operands[0]])) {
            p->infos[node->operands[0]].is_index = true;
            n_levels = (int)zm_max64(n_levels, ++info->level + 1);
        }
        if (zm_ends_pass(node)) {
            info->zone = zm_zone_for(p, info->zone, p->region->node_axes[n].varies);
            info->cost = info->n_ops = 0;
            n_levels = (int)zm_max64(n_levels, ++info->level + 1);
        }
    }
    const zm_sweep *sweep = &p->region->sweep;
    for (int k = 0; k < sweep->n_feeds; k++) {
        zm_value_info *last = &p->infos[zm_last_feed(sweep)];
        last->level = (int)zm_max64(last->level, p->infos[sweep->feeds[k]].level);
    }
    return n_levels;
}

static void count_uses(zm_partitioner *p) {
    const zm_region *region = p->region;
    for (int k = 0; k < region->n_stores; k++)
        p->infos[region->stores[k].node].uses++;
    for (int k = 0; k < region->sweep.n_feeds; k++)
        p->infos[region->sweep.feeds[k]].uses++;
    for (int32_t n = region->n_nodes - 1; n >= 0; n--)
        for (int k = 0; p->infos[n].uses && k < region->nodes[n].n_operands; k++)
            p->infos[region->nodes[n].operands[k]].uses++;
}

static bool precedes(const zm_outline *a, const zm_outline *b) {
    if (a->zone != b->zone)
        return a->zone < b->zone;
    if (a->level != b->level)
        return a->level < b->level;
    const int more_axes = zm_count_axes(a->axes) - zm_count_axes(b->axes);
    return more_axes ? more_axes < 0 : a->serial < b->serial;
}

/// A pass has one counter for the positions that ARGMIN and ARGMAX give.
static bool can_take(const zm_outline *outline, const zm_outline *wanted) {
    if (outline->axes != wanted->axes || (wanted->reduced && outline->reduced != wanted->reduced))
        return false;
    return !outline->counted || !wanted->counted ||
           memcmp(outline->counted, wanted->counted, sizeof(zm_axes)) == 0;
}

/// The first pass that can do what `wanted` does, which is added if there is none.
static zm_outline *find_pass(outliner *o, zm_outline wanted) {
    zm_outline **link = &o->lists[(int)wanted.zone * o->n_levels + wanted.level];
    wanted.serial = o->n_outlines;
    for (; *link && precedes(*link, &wanted); link = &(*link)->next)
        if (can_take(*link, &wanted))
            return *link;
    zm_outline *outline = ZM_NEW(o->p->arena, zm_outline, 1);
    if (outline) {
        *outline = wanted;
        outline->next = *link;
        *link = outline;
        o->n_outlines++;
    }
    return outline;
}

/// Has the passes that need `user` need `needed` too.
static void need_with(const outliner *o, zm_value_info *needed, const zm_value_info *user) {
    if (!needed->first || precedes(user->first, needed->first))
        needed->first = user->first;
    if (!needed->last || precedes(needed->last, user->last))
        needed->last = user->last;
    needed->needed_along |= user->needed_along;
    needed->passes |= user->passes;
    needed->depth = (int)zm_max64(needed->depth, user->depth);
    const int most = (needed->first == needed->last ? 1 : o->n_outlines) +
                     (needed->depth ? o->n_inner_passes : 0);
    needed->n_passes = (int)zm_min64(needed->n_passes + user->n_passes, most);
}

static void need_in(const outliner *o, zm_value_info *info, zm_outline *outline) {
    need_with(o, info,
              &(zm_value_info){.first = outline,
                               .last = outline,
                               .needed_along = outline->axes & ~o->p->slabs->tally,
                               .n_passes = 1,
                               .passes = (uint64_t)1 << outline->serial % 64});
}

static zm_status add_sink(zm_partitioner *p, zm_outline *outline, zm_sink wanted) {
    zm_sink *sink = ZM_NEW(p->arena, zm_sink, 1);
    if (!sink)
        return zm_out_of_memory();
    *sink = wanted;
    sink->next = outline->sinks;
    outline->sinks = sink;
    return ZM_OK;
}

// These come first, so that a pass has all its reduced axes before anything else joins it.
static zm_status outline_reductions(outliner *o) {
    const zm_region *region = o->p->region;
    for (int32_t n = 0; n < region->n_nodes; n++) {
        zm_value_info *info = &o->p->infos[n];
        const zm_node_axes *axes = &region->node_axes[n];
        const zm_node *node = &region->nodes[n];
        if (!zm_ends_pass(node) || !info->uses)
            continue;
        const zm_axes *counted = axes->reduces && zm_reducer_gives_index(node->reduce.reducer)
                                     ? node->reduce.axes
                                     : NULL;
        info->writer = find_pass(o, (zm_outline){.zone = info->zone,
                                                 .level = info->level - 1,
                                                 .axes = axes->varies | axes->reduces,
                                                 .reduced = axes->reduces,
                                                 .counted = counted});
        if (!info->writer)
            return zm_out_of_memory();
        if (counted)
            info->writer->counted = counted;
    }
    // A sweep reads its feeds once the last of them is written.
    const int32_t *feeds = region->sweep.feeds;
    for (int k = 0; k < region->sweep.n_feeds; k++)
        need_in(o, &o->p->infos[feeds[k]], o->p->infos[zm_last_feed(&region->sweep)].writer);
    return ZM_OK;
}

static zm_outline *last_pass_over(const outliner *o, zm_axis_set axes) {
    zm_outline *last = NULL;
    for (int list = 0; list < ZM_ZONE_END * o->n_levels; list++)
        for (zm_outline *outline = o->lists[list]; outline; outline = outline->next)
            if (outline->axes == axes)
                last = outline;
    return last;
}

// An output is written by the last pass of its shape, so that it can lie on an input. A reduction
// that is needed for nothing else puts its result there itself.
static zm_status outline_stores(outliner *o) {
    zm_partitioner *p = o->p;
    const zm_region *region = p->region;
    zm_operand *targets = ZM_NEW(p->arena, zm_operand, region->n_stores);
    if (!targets)
        return zm_out_of_memory();
    for (int k = 0; k < region->n_stores; k++) {
        const zm_store *store = &region->stores[k];
        zm_value_info *info = &p->infos[store->node];
        const zm_outline wanted = {.zone = zm_zone_for(p, info->zone, store->axes),
                                   .level = info->level,
                                   .axes = store->axes};
        targets[k] = zm_tensor_operand(p, &store->access, store->node);
        if (info->writer && info->uses == 1 && region->node_axes[store->node].varies == store->axes)
            info->home = &targets[k];
        else if (!find_pass(o, wanted))
            return zm_out_of_memory();
    }
    for (int k = 0; k < region->n_stores; k++) {
        const zm_store *store = &region->stores[k];
        if (p->infos[store->node].home == &targets[k])
            continue;
        zm_outline *outline = last_pass_over(o, store->axes);
        need_in(o, &p->infos[store->node], outline);
        ZM_TRY(add_sink(p, outline, (zm_sink){.node = store->node, .to = &targets[k]}));
    }
    return ZM_OK;
}

/// The pass that is to fill the buffer of a value that is no reduction.
static zm_outline *find_writer(outliner *o, const zm_value_info *info, zm_axis_set varies) {
    if (info->first->axes == varies && !info->is_index)
        return info->first;
    const zm_zone zone = zm_zone_for(o->p, info->zone, varies);
    return find_pass(o, (zm_outline){.zone = zone < info->first->zone ? zone : info->first->zone,
                                     .level = info->level,
                                     .axes = varies});
}

static zm_status keep_in_buffer(outliner *o, int32_t n) {
    zm_partitioner *p = o->p;
    zm_value_info *info = &p->infos[n];
    if (!info->writer)
        info->writer = find_writer(o, info, p->region->node_axes[n].varies);
    if (info->writer && !info->home)
        info->home = zm_new_buffer(p, n);
    if (!info->writer || !info->home)
        return zm_out_of_memory();
    const zm_node *node = &p->region->nodes[n];
    return add_sink(p, info->writer,
                    (zm_sink){.node = node->kind == ZM_NODE_FORM ? node->operands[0] : n,
                              .to = info->home,
                              .reduces = node->kind == ZM_NODE_REDUCE});
}

/// Settles one node, once all that use it are settled, and passes their needs on to its operands.
static zm_status settle(outliner *o, int32_t n) {
    zm_partitioner *p = o->p;
    const zm_node *node = &p->region->nodes[n];
    zm_value_info *info = &p->infos[n];
    const zm_keeping keeping = zm_choose_keeping(p, n);
    if (keeping == ZM_IN_BUFFER)
        ZM_TRY(keep_in_buffer(o, n));
    zm_value_info needs = *info;
    if (keeping == ZM_IN_TILES) {
        info->writer = NULL;
        info->is_inner = true;
        o->n_inner_passes += info->n_passes;
        needs.needed_along = p->region->node_axes[n].varies | p->region->node_axes[n].reduces;
        needs.depth++;
    }
    for (int k = 0; k < node->n_operands; k++) {
        zm_value_info *operand = &p->infos[node->operands[k]];
        if (info->writer)
            need_in(o, operand, info->writer);
        else
            need_with(o, operand, &needs);
    }
    return ZM_OK;
}

/// Links the passes that have something to do.
static zm_outline *link_passes(const outliner *o) {
    zm_outline *first = NULL;
    zm_outline **link = &first;
    for (int list = 0; list < ZM_ZONE_END * o->n_levels; list++) {
        for (zm_outline *outline = o->lists[list]; outline; outline = outline->next) {
            if (outline->sinks) {
                *link = outline;
                link = &outline->next;
            }
        }
    }
    *link = NULL;
    return first;
}

zm_status zm_outline_passes(zm_outline **out, zm_partitioner *p) {
    outliner o = {.p = p, .n_levels = survey(p)};
    o.lists = ZM_NEW(p->arena, zm_outline *, ZM_ZONE_END * o.n_levels);
    if (!o.lists)
        return zm_out_of_memory();
    count_uses(p);
    ZM_TRY(outline_reductions(&o));
    ZM_TRY(outline_stores(&o));
    for (int32_t n = p->region->n_nodes - 1; n >= 0; n--)
        if (p->infos[n].uses && p->region->nodes[n].n_operands > 0)
            ZM_TRY(settle(&o, n));
    *out = link_passes(&o);
    return ZM_OK;
}
