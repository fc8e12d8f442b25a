// Moves index maps down from the outputs to the inputs. Where one cannot go on, or where they would
// repeat too much work, the node is stored in a temporary, and its own pieces start anew.
#include <stdlib.h>

#include "core/error.h"
#include "core/integer.h"
#include "plan/shape/gathers.h"
#include "plan/shape/sweeps.h"
#include "plan/tuning.h"

typedef enum outcome { MOVED, BLOCKED, NO_MEMORY } outcome;

/// The operands of a use, which have no maps yet. NULL for want of memory.
static zm_use *add_operands(zm_expansion *e, zm_use *use, int64_t count) {
    use->n_operands = (int)count;
    use->operands = ZM_NEW(e->arena, zm_use, count);
    e->n_uses += count;
    return use->operands;
}

static outcome set_operand(const zm_expansion *e, zm_use *use, int k, int32_t node,
                           const zm_index_map *map) {
    if (map != use->map)
        map = zm_compare_maps(map, use->map) ? zm_arena_copy(e->arena, map, 1, sizeof *map)
                                             : use->map;
    use->operands[k] = (zm_use){.region = use->region, .map = map, .node = node};
    return map ? MOVED : NO_MEMORY;
}

static outcome set_only_operand(zm_expansion *e, zm_use *use, int32_t node,
                                const zm_index_map *map) {
    return add_operands(e, use, 1) ? set_operand(e, use, 0, node, map) : NO_MEMORY;
}

static outcome move_through_broadcast(zm_expansion *e, zm_use *use, int n_operands) {
    const int32_t *operands = e->kernel->nodes[use->node].operands;
    outcome result = add_operands(e, use, n_operands) ? MOVED : NO_MEMORY;
    for (int k = 0; k < n_operands && result == MOVED; k++) {
        const zm_extents *extents = zm_extents_of(e, operands[k]);
        if (extents == zm_extents_of(e, use->node)) {
            result = set_operand(e, use, k, operands[k], use->map);
        } else {
            const zm_index_map map = zm_map_to_operand(use->map, extents);
            result = set_operand(e, use, k, operands[k], &map);
        }
    }
    return result;
}

static outcome move_through_view(zm_expansion *e, zm_use *use) {
    const int32_t *operands = e->kernel->nodes[use->node].operands;
    zm_index_map map;
    const int k = zm_map_through_view(&map, use->map, use->region->table.extents,
                                      &e->shapes->nodes[use->node], e->shapes->nodes, operands);
    return k < 0 ? BLOCKED : set_only_operand(e, use, operands[k], &map);
}

static outcome move_through_reshape(zm_expansion *e, zm_use *use) {
    const int32_t operand = e->kernel->nodes[use->node].operands[0];
    const zm_extents *extents = zm_extents_of(e, operand);
    const zm_index_map flat = zm_map_flatly(use->map, zm_extents_of(e, use->node), extents);
    zm_index_map map;
    if (zm_unflatten_map(&map, &flat, use->region->table.extents, extents))
        return set_only_operand(e, use, operand, &map);
    e->nodes[operand].is_stored |= !e->nodes[operand].is_flat;
    return set_only_operand(e, use, operand, &flat);
}

/// Each piece along the reduced axes takes axes of the region for its loops.
static outcome move_through_reduction(zm_expansion *e, zm_use *use) {
    const int32_t operand = e->kernel->nodes[use->node].operands[0];
    const zm_extents *extents = zm_extents_of(e, operand);
    const zm_seams seams =
        e->nodes[operand].is_stored ? (zm_seams){0} : e->nodes[use->node].reduced_seams;
    const zm_axis_set depths = zm_reduced_depths(&e->shapes->nodes[use->node]);
    const int64_t count = zm_count_pieces(extents, seams, depths);
    zm_reduced_piece *pieces = ZM_NEW(e->arena, zm_reduced_piece, count);
    if (!pieces || !add_operands(e, use, count))
        return NO_MEMORY;
    zm_axis_table table = use->region->table;
    for (int k = 0; k < count; k++) {
        zm_index_map map = zm_map_to_operand(use->map, extents);
        pieces[k].piece = zm_piece_at(extents, seams, depths, k);
        if (!zm_place_piece(&pieces[k].axes, &map, &table, &pieces[k].piece,
                            !e->kernel->uses_forms))
            return BLOCKED;
        if (set_operand(e, use, k, operand, &map) != MOVED)
            return NO_MEMORY;
    }
    use->pieces = pieces;
    use->region->table = table;
    return MOVED;
}

static outcome move_through_gather(zm_expansion *e, zm_use *use) {
    const zm_node *node = &e->kernel->nodes[use->node];
    zm_expanded_node *own = &e->nodes[use->node];
    own->table = own->table ? own->table : zm_find_table(e, use->node);
    outcome result = own->table && add_operands(e, use, node->n_operands - 1) ? MOVED : NO_MEMORY;
    for (int k = 1; k < node->n_operands && result == MOVED; k++) {
        const zm_index_map map = zm_map_to_indices(use->map, e->shapes->nodes[use->node].gathering,
                                                   zm_extents_of(e, node->operands[k]));
        result = set_operand(e, use, k - 1, node->operands[k], &map);
    }
    return result;
}

static outcome move_down(zm_expansion *e, zm_use *use) {
    switch (e->shapes->nodes[use->node].origin) {
    case ZM_ORIGIN_ELEMENTWISE:
        return move_through_broadcast(e, use, e->kernel->nodes[use->node].n_operands);
    case ZM_ORIGIN_BROADCAST: return move_through_broadcast(e, use, 1);
    case ZM_ORIGIN_MAPPING: return move_through_view(e, use);
    case ZM_ORIGIN_RESHAPE: return move_through_reshape(e, use);
    case ZM_ORIGIN_GATHER: return move_through_gather(e, use);
    // A reduction behind a sweep gets a region of its own, and so slabs that suit it.
    case ZM_ORIGIN_REDUCTION:
        return use->region->sweep.node ? BLOCKED : move_through_reduction(e, use);
    case ZM_ORIGIN_SWEEP:
        return zm_place_scan(e, use) ? move_through_broadcast(e, use, 1) : BLOCKED;
    default: return MOVED;
    }
}

static void file_use(const zm_expansion *e, zm_use *use) {
    use->next = e->nodes[use->node].uses;
    e->nodes[use->node].uses = use;
}

static void file_operands(const zm_expansion *e, const zm_use *use) {
    for (int k = 0; k < use->n_operands; k++)
        file_use(e, &use->operands[k]);
}

static int compare_uses(const void *left, const void *right) {
    const zm_use *a = *(zm_use *const *)left, *b = *(zm_use *const *)right;
    return a->region != b->region ? a->region->serial - b->region->serial
                                  : zm_compare_maps(a->map, b->map);
}

/// Leaves one of each set of equal uses in a node's list, and has the others refer to it.
static zm_status merge_uses(zm_use **list, zm_arena *arena) {
    size_t count = 0;
    for (const zm_use *use = *list; use; use = use->next)
        count++;
    if (count < 2)
        return ZM_OK;
    zm_use **sorted = ZM_NEW(arena, zm_use *, count);
    if (!sorted)
        return zm_out_of_memory();
    count = 0;
    for (zm_use *use = *list; use; use = use->next)
        sorted[count++] = use;
    qsort(sorted, count, sizeof(zm_use *), compare_uses);
    *list = NULL;
    while (count-- > 0) {
        if (*list && compare_uses(list, &sorted[count]) == 0) {
            sorted[count]->same = *list;
        } else {
            sorted[count]->next = *list;
            *list = sorted[count];
        }
    }
    return ZM_OK;
}

/// Whether a node is too large for the cache and outgrows every tensor of the kernel, as the
/// distances between two sets of points do.
static bool is_of_pairs(const zm_expansion *e, int32_t n) {
    int64_t largest = ZM_LARGEST_SLAB;
    for (int k = 0; k < e->kernel->n_inputs + e->kernel->n_outputs; k++)
        largest = zm_max64(largest, zm_tensor_count(&e->tensors[k]));
    return zm_count_all(zm_extents_of(e, n)) > largest;
}

/// Whether computing a node for each of its uses would cost more than a trip through memory.
static bool is_repeated_too_often(const zm_expansion *e, int32_t n) {
    const zm_origin origin = e->shapes->nodes[n].origin;
    if (!e->kernel->uses_forms || (origin != ZM_ORIGIN_ELEMENTWISE &&
                                   origin != ZM_ORIGIN_REDUCTION && origin != ZM_ORIGIN_GATHER))
        return false;
    double elements = 0;
    int count = 0;
    for (const zm_use *use = e->nodes[n].uses; use; use = use->next, count++)
        elements += (double)zm_size_along(use->region->table.extents, use->map->axes);
    const double repeats = elements / (double)zm_count_all(zm_extents_of(e, n)) - 1;
    return count > ZM_MOST_USES || (repeats * e->nodes[n].cost > (double)ZM_TEMPORARY_COST &&
                                    (repeats >= (double)ZM_MOST_REPEATS || !is_of_pairs(e, n)));
}

/// Has the uses of a node read a temporary, which new regions fill.
static zm_status store(zm_expansion *e, int32_t n) {
    zm_expanded_node *own = &e->nodes[n];
    own->is_stored = true;
    own->tensor = e->n_tensors++;
    ZM_TRY(zm_cut_roots(&own->roots, e, n, own->tensor, zm_extents_of(e, n), e->n_regions));
    for (zm_root *root = own->roots; root; root = root->next) {
        outcome result = move_down(e, &root->use);
        if (result == BLOCKED) { // a reduction, whose pieces have too many different extents
            e->nodes[e->kernel->nodes[n].operands[0]].is_stored = true;
            result = move_down(e, &root->use);
        }
        if (result != MOVED)
            return zm_out_of_memory();
        file_operands(e, &root->use);
    }
    return ZM_OK;
}

static zm_status store_sweep(zm_expansion *e, int32_t n) {
    zm_expanded_node *own = &e->nodes[n];
    own->is_stored = true;
    if (!own->is_output)
        own->tensor = e->n_tensors++;
    ZM_TRY(zm_root_sweep(e, n));
    file_operands(e, &own->roots->use);
    return ZM_OK;
}

static zm_status descend_through(zm_expansion *e, int32_t n) {
    zm_expanded_node *own = &e->nodes[n];
    ZM_TRY(merge_uses(&own->uses, e->arena));
    if (zm_sweeps_into_tensor(e, n))
        return store_sweep(e, n);
    outcome result = own->is_stored || is_repeated_too_often(e, n) ? BLOCKED : MOVED;
    for (zm_use *use = own->uses; use && result == MOVED; use = use->next)
        result = move_down(e, use);
    if (result != MOVED)
        return result == BLOCKED ? store(e, n) : zm_out_of_memory();
    for (const zm_use *use = own->uses; use; use = use->next)
        file_operands(e, use);
    return ZM_OK;
}

zm_status zm_descend(zm_expansion *e) {
    const zm_kernel *kernel = e->kernel;
    zm_root **end = &e->outputs;
    for (int k = 0; k < kernel->n_outputs; k++) {
        if (zm_claim_output(e, k))
            continue;
        ZM_TRY(zm_cut_roots(end, e, kernel->outputs[k].node, kernel->n_inputs + k,
                            e->shapes->outputs[k], 0));
        for (; *end; end = &(*end)->next)
            file_use(e, &(*end)->use);
    }
    for (int32_t n = kernel->n_nodes - 1; n >= 0; n--) {
        if (e->nodes[n].uses || e->nodes[n].is_table || e->nodes[n].is_output)
            ZM_TRY(descend_through(e, n));
        ZM_TRY(zm_check_expansion(e));
    }
    return ZM_OK;
}
