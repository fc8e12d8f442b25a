// Cuts an output or a temporary into pieces, and finds a region for each.
#include "core/error.h"
#include "plan/shape/expansion.h"
#include "plan/tuning.h"

/// Regions that a piece is tried in, and axes that it may bring them to, which leaves some for
/// reductions.
enum { REGIONS_TRIED = 16, MOST_SHARED_AXES = ZM_MAX_RANK - 6 };

zm_status zm_check_expansion(const zm_expansion *e) {
    if (e->kernel->uses_forms && e->n_uses > ZM_MAX_EXPANSION)
        return zm_fail(ZM_ERROR_LIMIT,
                       "its views and joins expand the kernel past the limit of %d operands: run "
                       "it in several steps",
                       ZM_MAX_EXPANSION);
    return ZM_OK;
}

/// Pieces whose outermost loops are alike may share values and slabs.
static bool has_outer_loop(const zm_axis_table *table, const zm_piece *piece) {
    for (zm_axis_set axes = table->axes; piece->n_loops && axes; axes &= axes - 1)
        if (table->extents[zm_first_axis(axes)] == piece->loops[piece->n_loops - 1].extent)
            return true;
    return piece->n_loops == 0;
}

/// A kernel that uses no form has one region, with the axes of its iteration space.
static bool join_region(zm_index_map *map, zm_region_draft *region, const zm_piece *piece,
                        bool uses_forms) {
    const bool is_choosy = uses_forms && region->n_roots > 0;
    if (is_choosy && (region->n_roots == ZM_MAX_STORES || !has_outer_loop(&region->table, piece)))
        return false;
    zm_axis_table table = region->table;
    zm_axes axes;
    *map = (zm_index_map){0};
    if (!zm_place_piece(&axes, map, &table, piece, !uses_forms) ||
        (is_choosy && table.axes != region->table.axes &&
         zm_count_axes(table.axes) > MOST_SHARED_AXES))
        return false;
    region->table = table;
    region->n_roots++;
    return true;
}

zm_region_draft *zm_add_region(zm_expansion *e) {
    zm_region_draft *region = ZM_NEW(e->arena, zm_region_draft, 1);
    if (!region)
        return NULL;
    region->next = e->regions;
    region->serial = e->n_regions++;
    region->arena = e->arena;
    e->regions = region;
    return region;
}

/// Tries the latest regions whose serial is `first` or more, and else adds one. NULL for want of
/// memory.
static zm_region_draft *find_region(zm_index_map *map, zm_expansion *e, const zm_piece *piece,
                                    int first) {
    zm_region_draft *region = e->regions;
    for (int k = 0; region && region->serial >= first && k < REGIONS_TRIED; k++) {
        if (join_region(map, region, piece, e->kernel->uses_forms))
            return region;
        region = region->next;
    }
    region = zm_add_region(e);
    if (region)
        join_region(map, region, piece, e->kernel->uses_forms);
    return region;
}

zm_status zm_cut_roots(zm_root **out, zm_expansion *e, int32_t node, int tensor,
                       const zm_extents *extents, int first_region) {
    if (zm_count_all(extents) == 0)
        return ZM_OK;
    const bool is_temporary = tensor >= e->kernel->n_inputs + e->kernel->n_outputs;
    // Both parts of a complex output are cut at the seams of either, so that they share passes.
    const zm_node *whole = &e->kernel->nodes[node];
    const int n_parts = whole->kind == ZM_NODE_COMPLEX ? 2 : 1;
    const zm_seams seams =
        is_temporary || n_parts == 2 ? e->nodes[node].seams : zm_seams_of(e, node);
    const int64_t count = zm_count_pieces(extents, seams, ZM_ALL_DEPTHS);
    e->n_uses += ZM_PIECE_OPERANDS * (count < ZM_MAX_EXPANSION ? count : ZM_MAX_EXPANSION);
    ZM_TRY(zm_check_expansion(e));
    // A stored reduction must find axes for what it reduces, so its pieces share no region.
    const bool alone = is_temporary && e->shapes->nodes[node].origin == ZM_ORIGIN_REDUCTION;
    for (int64_t k = 0; k < count * n_parts; k++, out = &(*out)->next) {
        const zm_piece piece = zm_piece_at(extents, seams, ZM_ALL_DEPTHS, k / n_parts);
        const zm_complex_part part = (zm_complex_part)(k % n_parts);
        const int32_t value = n_parts == 2 ? whole->operands[part] : node;
        zm_index_map *maps = ZM_NEW(e->arena, zm_index_map, 2);
        *out = ZM_NEW(e->arena, zm_root, 1);
        if (!maps || !*out)
            return zm_out_of_memory();
        zm_region_draft *region = find_region(maps, e, &piece, alone ? e->n_regions : first_region);
        if (!region)
            return zm_out_of_memory();
        maps[1] = zm_map_to_operand(maps, zm_extents_of(e, value));
        **out =
            (zm_root){{.region = region, .map = &maps[1], .node = value}, tensor, maps, NULL, part};
    }
    return ZM_OK;
}
