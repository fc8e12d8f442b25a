// Cuts the loops of a pass into tiles. Long rows are lines of their own. Short ones share a line,
// which keeps the lanes full: whatever is not contiguous across them is then packed into scratch,
// unless that would cost more than starting a line for each.
#include <stdlib.h>

#include "plan/tiling/tiler.h"

/// A dim that is innermost for some operand, though not for the pass; 0 if there is none.
static int transposed_dim(const zm_tiling *tiling, const zm_pass *pass) {
    for (int k = 0; k < pass->n_ports; k++) {
        const int64_t *strides = tiling->traversals[k].strides;
        int inner = 0;
        for (int d = 1; d < tiling->n_dims && zm_has_memory(&pass->operands[k]); d++)
            if (strides[d] && llabs(strides[d]) < llabs(strides[inner]))
                inner = d;
        if (inner)
            return inner;
    }
    return 0;
}

static void move_second(int64_t *strides, int d) {
    const int64_t moved = strides[d];
    for (; d > 1; d--)
        strides[d] = strides[d - 1];
    strides[1] = moved;
}

static void make_second(zm_tiling *tiling, int n_operands, int dim) {
    const zm_dim moved = tiling->dims[dim];
    for (int d = dim; d > 1; d--)
        tiling->dims[d] = tiling->dims[d - 1];
    tiling->dims[1] = moved;
    for (int k = 0; k < n_operands; k++)
        move_second(tiling->traversals[k].strides, dim);
}

/// The mode that operand `k` would have in a line of `n_dims` dims.
static zm_mode mode_of(const zm_tiling *tiling, const zm_pass *pass, int k, int n_dims) {
    const zm_operand *operand = &pass->operands[k];
    switch (operand->role) {
    case ZM_ROLE_COUNTER: return ZM_MODE_COUNTER;
    case ZM_ROLE_TABLE: return ZM_MODE_TABLE;
    case ZM_ROLE_LINE: return ZM_MODE_LINE;
    default: break;
    }
    if (operand->only_indexes)
        return ZM_MODE_INDICES;
    if (operand->gather && zm_index_moves_along(tiling, operand, n_dims))
        return ZM_MODE_PACKED;
    bool contiguous = true;
    // A reduction needs a whole line, and a narrow dtype has no stage that takes a scalar.
    bool constant = k < pass->n_reads && !operand->n_reductions && operand->size >= 4;
    int64_t count = 1;
    for (int d = 0; d < n_dims; count *= tiling->dims[d++].extent) {
        if (tiling->dims[d].extent > 1) {
            contiguous &= tiling->traversals[k].strides[d] == count;
            constant &= tiling->traversals[k].strides[d] == 0;
        }
    }
    if (constant)
        return ZM_MODE_SCALAR;
    return contiguous ? ZM_MODE_DIRECT : ZM_MODE_PACKED;
}

/// Whether a line of `n_dims` dims would need scratch that grows with it.
static bool needs_packing(const zm_tiling *tiling, const zm_pass *pass, int n_dims) {
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_mode mode = mode_of(tiling, pass, k, n_dims);
        if (mode == ZM_MODE_PACKED || mode == ZM_MODE_COUNTER)
            return true;
    }
    return false;
}

/// The elements in the records of which operand `k` is a field, or 0 if shuffles would not pay.
static int count_fields(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const int64_t stride = tiling->traversals[k].strides[0];
    const bool is_field =
        zm_is_strided(&pass->operands[k]) && stride > 1 && stride <= ZM_MAX_FIELDS;
    return is_field && tiling->dims[0].extent >= ZM_SHORT_ROW ? (int)stride : 0;
}

/// Halves a tile until its packed operands, with `bytes` for each element, fit the L1 cache.
static int64_t area_within_scratch(int64_t area, int64_t bytes) {
    while (area * bytes > ZM_PACKED_BYTES && area > ZM_TILE_UNIT)
        area /= 2;
    return area;
}

/// The bytes of cache for each element of a widely spaced operand, if the next one packs from the
/// same cache lines, as the columns of a table do.
static int64_t shared_bytes(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_operand *operand = &pass->operands[k];
    const int64_t stride = llabs(tiling->traversals[k].strides[0]);
    for (int next = k + 1; next < zm_min64(pass->n_reads, k + ZM_MAX_INPUTS); next++)
        if (stride > ZM_MAX_FIELDS && zm_is_strided(operand) &&
            pass->operands[next].access->tensor == operand->access->tensor)
            return zm_min64(stride, ZM_CACHE_LINE / operand->size) * operand->size / 2;
    return 0;
}

/// The elements in a tile that is packed. Records are shuffled so fast that their fields must stay
/// in the L1 cache.
static int64_t packed_area(const zm_tiling *tiling, const zm_pass *pass) {
    int64_t bytes = 0;
    for (int k = 0; k < pass->n_ports && !pass->n_reductions; k++)
        bytes +=
            count_fields(tiling, pass, k) ? pass->operands[k].size : shared_bytes(tiling, pass, k);
    return area_within_scratch(2 * (int64_t)ZM_LEAF, bytes);
}

/// Whether the pass only reduces rows that are in memory, in ways whose order does not show.
static bool only_scans_rows(const zm_tiling *tiling, const zm_pass *pass) {
    if (pass->n_reductions != 1 || pass->n_ports != 1 || !tiling->dims[0].reduced)
        return false;
    return !zm_reduction_rounds(pass->reductions) && zm_has_memory(pass->operands) &&
           mode_of(tiling, pass, 0, 1) == ZM_MODE_DIRECT;
}

static bool suits_lines(const zm_tiling *tiling, const zm_pass *pass, bool transposed) {
    const int64_t length = tiling->dims[0].extent;
    if (length >= ZM_LONG_LINE || (transposed && length >= ZM_TILE_UNIT))
        return true;
    return length % ZM_TILE_UNIT == 0 && tiling->n_dims > 1 && needs_packing(tiling, pass, 2);
}

bool zm_suits_short_lines(const zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    if (tiling->by_lines || tiling->n_tile_dims < 2 || tiling->dims[0].per_position ||
        tiling->gathers || pass->n_reductions || zm_has_inner_pass(pass))
        return false;
    // Operands of several sizes tend to need several chains, which are slow to start.
    const int64_t size = pass->operands->size;
    int64_t n_packed = 0;
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_mode mode = mode_of(tiling, pass, k, 1);
        if ((mode != ZM_MODE_DIRECT && mode != ZM_MODE_SCALAR) || pass->operands[k].size != size)
            return false;
        n_packed += mode_of(tiling, pass, k, tiling->n_tile_dims) == ZM_MODE_PACKED &&
                    tiling->traversals[k].strides[1];
    }
    const int64_t length = tiling->dims[0].extent;
    const int64_t block = zm_block_of(target->backend, (size_t)size);
    const bool has_tail = length % block != 0;
    return tiling->dims[1].extent >= ZM_FEW_SHORT_LINES && (!has_tail || length > 2 * block) &&
           n_packed * length >= ZM_LINE_START_COST * (1 + (int64_t)has_tail);
}

static int64_t whole_blocks(int64_t count) {
    return zm_ceil_div(count, ZM_TILE_UNIT) * ZM_TILE_UNIT;
}

/// The most elements in a tile that leave each part several. No rounding may depend on it, and that
/// of an inner pass would.
static int64_t fair_tile(const zm_tiling *tiling, const zm_pass *pass) {
    if (tiling->n_parts == 1 || zm_has_inner_pass(pass) ||
        (pass->n_reductions && !only_scans_rows(tiling, pass)))
        return INT64_MAX;
    const int64_t count = zm_size_along(pass->extents, pass->axes) * tiling->n_slabs;
    return whole_blocks(zm_ceil_div(count, 8 * (int64_t)tiling->n_parts));
}

/// The elements in a tile with a transposed operand, which must have a cache line's worth of lines.
/// Memory is fast only in long runs, so beyond the cache it is as large as the L2 cache allows.
static int64_t patch_area(const zm_tiling *tiling, const zm_pass *pass, bool beyond_cache) {
    int64_t bytes = 0;
    int64_t lines = 1;
    for (int k = 0; k < pass->n_ports; k++) {
        if (mode_of(tiling, pass, k, 1) == ZM_MODE_PACKED) {
            bytes += pass->operands[k].size;
            lines = zm_max64(lines, 64 / pass->operands[k].size);
        }
    }
    const int64_t least = lines * ZM_PATCH_WIDTH;
    if (!beyond_cache || pass->n_reductions)
        return least;
    return zm_max64(ZM_LARGE_PATCH_BYTES / zm_max64(bytes, 1), least);
}

/// Whether all that is packed is the same for each line, so that more lines share the packing.
static bool packs_same_line(const zm_tiling *tiling, const zm_pass *pass) {
    bool packs = false;
    for (int k = 0; k < pass->n_ports; k++) {
        const bool packed = mode_of(tiling, pass, k, 1) == ZM_MODE_PACKED;
        if (pass->operands[k].inner || (packed && tiling->traversals[k].strides[1]))
            return false;
        packs |= packed;
    }
    return packs;
}

static void cut_lines(zm_tiling *tiling, const zm_pass *pass, bool transposed, bool beyond_cache) {
    zm_dim *inner = &tiling->dims[0];
    zm_dim *outer = &tiling->dims[1];
    const bool packs = needs_packing(tiling, pass, 1);
    const bool reduces = pass->n_reductions > 0;
    const bool scans = only_scans_rows(tiling, pass);
    int64_t area = packs ? packed_area(tiling, pass) : scans ? ZM_SCANNED_TILE : ZM_LARGE_TILE;
    area = transposed ? patch_area(tiling, pass, beyond_cache)
                      : zm_min64(area, fair_tile(tiling, pass));
    int64_t longest = packs || (reduces && !scans) ? ZM_LEAF : area;
    if (transposed)
        longest = zm_max64(whole_blocks(ZM_LEAF / outer->extent), ZM_PATCH_WIDTH);
    inner->tile = zm_min64(inner->extent, zm_min64(longest, area));
    tiling->n_tile_dims = 1;
    if (tiling->n_dims == 1)
        return;
    if (!inner->reduced && outer->reduced)
        outer->tile = packs ? zm_min64(area / inner->tile, ZM_LEAF_LINES) : ZM_LEAF_LINES;
    else if (transposed || (inner->tile == inner->extent && (!reduces || !outer->reduced)))
        outer->tile = (reduces && !inner->reduced && !transposed ? ZM_LEAF : area) / inner->tile;
    if (!outer->reduced && !transposed && packs_same_line(tiling, pass))
        outer->tile = zm_max64(outer->tile, ZM_SHARING_LINES);
    outer->tile = zm_min64(outer->tile, outer->extent);
    tiling->n_tile_dims += outer->tile > 1;
}

/// The tiles of reductions and of inner passes decide bits, and stay as they are.
static int64_t flat_area(const zm_tiling *tiling, const zm_pass *pass) {
    if (pass->n_reductions || zm_has_inner_pass(pass))
        return ZM_LEAF;
    int64_t bytes = 0;
    for (int k = 0; k < pass->n_ports; k++) {
        if (tiling->n_dims > 1 && tiling->traversals[k].strides[1] &&
            mode_of(tiling, pass, k, 2) == ZM_MODE_PACKED)
            bytes += pass->operands[k].size;
    }
    return area_within_scratch(ZM_LEAF, bytes);
}

// Only the last dim of such a tile is ever cut short, so a short tile is a prefix of a whole one.
static void cut_flat(zm_tiling *tiling, const zm_pass *pass) {
    const int64_t area = zm_min64(flat_area(tiling, pass), fair_tile(tiling, pass));
    int64_t count = 1;
    for (int d = 0; d < tiling->n_dims && (d == 0 || 2 * count <= area); d++) {
        zm_dim *dim = &tiling->dims[d];
        tiling->n_tile_dims++;
        // So many positions make whole blocks, which leave no tail.
        const int64_t even = ZM_TILE_UNIT / zm_min64(count & -count, ZM_TILE_UNIT);
        dim->tile = area / count;
        if (even * count <= 2 * area)
            dim->tile = zm_max64(dim->tile - dim->tile % even, even);
        if (dim->extent <= zm_max64(dim->tile, area / count))
            dim->tile = dim->extent;
        if (dim->tile < dim->extent || dim->per_position)
            break;
        count *= dim->extent;
    }
}

static void choose_mode(zm_tiling *tiling, const zm_pass *pass, int k) {
    zm_traversal *traversal = &tiling->traversals[k];
    zm_mode mode = mode_of(tiling, pass, k, zm_line_dims(tiling));
    if (tiling->overruns_inputs && mode != ZM_MODE_SCALAR)
        mode = zm_overrunning_mode(tiling, pass, k);
    const int64_t size = pass->operands[k].size;
    const bool has_lines = tiling->by_lines && tiling->n_tile_dims > 1;
    const int64_t line_stride = has_lines ? traversal->strides[1] : 0;
    const bool index_moves = has_lines && pass->operands[k].gather &&
                             tiling->traversals[pass->operands[k].indices].strides[1];
    traversal->mode = mode;
    traversal->n_fields = mode == ZM_MODE_PACKED ? count_fields(tiling, pass, k) : 0;
    tiling->has_records |= traversal->n_fields > 0;
    traversal->step =
        mode == ZM_MODE_SCALAR || mode == ZM_MODE_COUNTER || mode == ZM_MODE_INDICES ? 0 : size;
    if (mode == ZM_MODE_DIRECT || mode == ZM_MODE_SCALAR)
        traversal->line_step = line_stride * size;
    else if (mode == ZM_MODE_PACKED && (line_stride || index_moves))
        traversal->line_step = tiling->packed[1] * size;
}

void zm_cut_tiles(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    const int transposed = transposed_dim(tiling, pass);
    if (transposed && tiling->dims[0].extent >= ZM_SHORT_ROW)
        make_second(tiling, pass->n_operands, transposed);
    zm_lay_out_inner(tiling, pass, false);
    tiling->by_lines = target->takes_short_lines || suits_lines(tiling, pass, transposed);
    if (tiling->by_lines)
        cut_lines(tiling, pass, transposed, target->beyond_cache);
    else if (!zm_cut_overrunning(tiling, pass, zm_min64(ZM_LEAF, fair_tile(tiling, pass))))
        cut_flat(tiling, pass);
    zm_lay_out_inner(tiling, pass, true);

    tiling->n_tiles = 1;
    for (int d = 0; d < tiling->n_dims; d++) {
        if (!tiling->overruns_inputs || d >= tiling->n_tile_dims)
            tiling->packed[d] = d ? tiling->packed[d - 1] * tiling->dims[d - 1].tile : 1;
        // Lines of a transposed patch are written side by side, so they must not share cache sets.
        if (d == 1 && tiling->by_lines && transposed)
            tiling->packed[d] += ZM_PATCH_PADDING;
        if (!tiling->dims[d].reduced)
            tiling->n_tiles *= zm_ceil_div(tiling->dims[d].extent, tiling->dims[d].tile);
    }
    tiling->is_one_line =
        tiling->n_dims == 1 && tiling->n_tiles == 1 && !pass->n_reductions && !pass->cut;
    for (int k = 0; k < pass->n_ports; k++) {
        choose_mode(tiling, pass, k);
        const zm_mode mode = tiling->traversals[k].mode;
        tiling->is_one_line &= (mode == ZM_MODE_DIRECT || mode == ZM_MODE_SCALAR) &&
                               !pass->operands[k].inner && !pass->operands[k].gather;
        tiling->unpacks |= k >= pass->n_reads && mode == ZM_MODE_PACKED;
    }
}

static bool is_in_place(zm_mode mode) {
    return mode == ZM_MODE_DIRECT || mode == ZM_MODE_SCALAR || mode == ZM_MODE_FIELD;
}

void zm_enlarge_tiles(zm_tiling *tiling, const zm_pass *pass) {
    enum { TILES_FOR_EACH_PART = 8 };
    for (int k = 0; k < pass->n_ports; k++)
        if (!is_in_place(tiling->traversals[k].mode) || pass->operands[k].inner)
            return;
    if (!tiling->by_lines || tiling->gathers || pass->n_reductions)
        return;
    zm_dim *dim = &tiling->dims[tiling->n_tile_dims - 1];
    const int64_t inside = tiling->n_tile_dims > 1 ? tiling->dims[0].tile : 1;
    while (dim->tile < dim->extent && 2 * inside * dim->tile <= ZM_LARGE_TILE &&
           (tiling->n_parts == 1 ||
            tiling->n_tiles >= 2 * (int64_t)TILES_FOR_EACH_PART * tiling->n_parts)) {
        tiling->n_tiles /= zm_ceil_div(dim->extent, dim->tile);
        dim->tile = zm_min64(2 * dim->tile, dim->extent);
        tiling->n_tiles *= zm_ceil_div(dim->extent, dim->tile);
    }
}
