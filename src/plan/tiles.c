// Cuts the loops of a pass into tiles. Long rows are lines of their own. Short ones share a line,
// which keeps the lanes full: whatever is not contiguous across them is then packed into scratch.
#include <stdlib.h>

#include "plan/planner.h"
#include "plan/tuning.h"

static bool has_memory(const zm_operand *operand) {
    return operand->buffer && operand->buffer->role != ZM_ROLE_COUNTER;
}

/// A dim that is innermost for some operand, though not for the pass; 0 if there is none.
static int transposed_dim(const zm_pass *pass) {
    for (int k = 0; k < pass->n_operands; k++) {
        const int64_t *strides = pass->operands[k].strides;
        int inner = 0;
        for (int d = 1; d < pass->n_dims && has_memory(&pass->operands[k]); d++)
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

static void make_second(zm_pass *pass, int dim) {
    const zm_dim moved = pass->dims[dim];
    for (int d = dim; d > 1; d--)
        pass->dims[d] = pass->dims[d - 1];
    pass->dims[1] = moved;
    for (int k = 0; k < pass->n_operands; k++)
        move_second(pass->operands[k].strides, dim);
    for (int k = 0; k < pass->n_folds; k++)
        move_second(pass->folds[k].result.strides, dim);
    move_second(pass->folding.position.strides, dim);
}

static zm_access access_of(const zm_operand *operand, const zm_pass *pass, int n_dims) {
    if (!operand->buffer)
        return operand->writes ? ZM_ACCESS_LINE : ZM_ACCESS_TABLE;
    if (operand->buffer->role == ZM_ROLE_COUNTER)
        return ZM_ACCESS_COUNTER;
    bool contiguous = true;
    // A fold needs a whole line, and a narrow dtype has no stage that takes a scalar.
    bool constant = !operand->writes && !operand->n_folds && operand->size >= 4;
    int64_t count = 1;
    for (int d = 0; d < n_dims; count *= pass->dims[d++].extent) {
        if (pass->dims[d].extent > 1) {
            contiguous &= operand->strides[d] == count;
            constant &= operand->strides[d] == 0;
        }
    }
    if (constant)
        return ZM_ACCESS_SCALAR;
    return contiguous ? ZM_ACCESS_DIRECT : ZM_ACCESS_PACKED;
}

/// Whether a line of `n_dims` dims would need scratch that grows with it.
static bool needs_packing(const zm_pass *pass, int n_dims) {
    for (int k = 0; k < pass->n_operands; k++) {
        const zm_access access = access_of(&pass->operands[k], pass, n_dims);
        if (access == ZM_ACCESS_PACKED || access == ZM_ACCESS_COUNTER)
            return true;
    }
    return false;
}

static bool suits_lines(const zm_pass *pass, bool transposed) {
    const int64_t length = pass->dims[0].extent;
    if (length >= ZM_LONG_LINE || (transposed && length >= ZM_MAX_BLOCK))
        return true;
    return length % ZM_MAX_BLOCK == 0 && pass->n_dims > 1 && needs_packing(pass, 2);
}

static int64_t whole_blocks(int64_t count) { return zm_pieces(count, ZM_MAX_BLOCK) * ZM_MAX_BLOCK; }

/// The most elements in a tile that leave each part several. No reduction may depend on it.
static int64_t fair_tile(const zm_pass *pass) {
    if (pass->n_folds || pass->n_parts == 1)
        return INT64_MAX;
    int64_t count = 1;
    for (int d = 0; d < pass->n_dims; d++)
        count *= pass->dims[d].extent;
    return whole_blocks(zm_pieces(count, 8 * (int64_t)pass->n_parts));
}

/// The elements in a tile with a transposed operand, which must have a cache line's worth of lines.
/// Memory is fast only in long runs, so beyond the cache it is as large as the L2 cache allows.
static int64_t patch_area(const zm_pass *pass, bool beyond_cache) {
    int64_t bytes = 0;
    int64_t lines = 1;
    for (int k = 0; k < pass->n_operands; k++) {
        if (access_of(&pass->operands[k], pass, 1) == ZM_ACCESS_PACKED) {
            bytes += pass->operands[k].size;
            lines = zm_most(lines, 64 / pass->operands[k].size);
        }
    }
    const int64_t least = lines * ZM_PATCH_WIDTH;
    return beyond_cache && !pass->n_folds ? zm_most(ZM_LARGE_PATCH_BYTES / zm_most(bytes, 1), least)
                                          : least;
}

static void cut_lines(zm_pass *pass, bool transposed, bool beyond_cache) {
    zm_dim *inner = &pass->dims[0];
    zm_dim *outer = &pass->dims[1];
    const bool packs = needs_packing(pass, 1);
    int64_t area = packs ? 2 * ZM_LEAF : ZM_LARGE_TILE;
    area = transposed ? patch_area(pass, beyond_cache) : zm_least(area, fair_tile(pass));
    int64_t longest = packs || pass->n_folds ? ZM_LEAF : area;
    if (transposed)
        longest = zm_most(whole_blocks(ZM_LEAF / outer->extent), ZM_PATCH_WIDTH);
    inner->tile = zm_least(inner->extent, zm_least(longest, area));
    pass->n_tile_dims = 1;
    if (pass->n_dims == 1)
        return;
    if (!inner->reduced && outer->reduced)
        outer->tile = packs ? zm_least(area / inner->tile, ZM_LEAF_LINES) : ZM_LEAF_LINES;
    else if (transposed || (inner->tile == inner->extent && (!pass->n_folds || !outer->reduced)))
        outer->tile =
            (pass->n_folds && !inner->reduced && !transposed ? ZM_LEAF : area) / inner->tile;
    outer->tile = zm_least(outer->tile, outer->extent);
    pass->n_tile_dims += outer->tile > 1;
}

// Only the last dim of such a tile is ever cut short, so a short tile is a prefix of a whole one.
static void cut_flat(zm_pass *pass) {
    const int64_t area = zm_least(ZM_LEAF, fair_tile(pass));
    int64_t count = 1;
    for (int d = 0; d < pass->n_dims && (d == 0 || 2 * count <= area); d++) {
        zm_dim *dim = &pass->dims[d];
        pass->n_tile_dims++;
        // So many positions make whole blocks, which leave no tail.
        const int64_t even = ZM_MAX_BLOCK / zm_least(count & -count, ZM_MAX_BLOCK);
        dim->tile = area / count;
        if (even * count <= 2 * area)
            dim->tile = zm_most(dim->tile - dim->tile % even, even);
        if (dim->extent <= zm_most(dim->tile, area / count))
            dim->tile = dim->extent;
        if (dim->tile < dim->extent || dim->per_slab_row)
            break;
        count *= dim->extent;
    }
}

static void choose_access(zm_operand *operand, const zm_pass *pass) {
    const zm_access access = access_of(operand, pass, zm_line_dims(pass));
    const int64_t line_stride = pass->by_lines && pass->n_tile_dims > 1 ? operand->strides[1] : 0;
    operand->access = access;
    operand->step = access == ZM_ACCESS_SCALAR || access == ZM_ACCESS_COUNTER ? 0 : operand->size;
    if (access == ZM_ACCESS_DIRECT || access == ZM_ACCESS_SCALAR)
        operand->line_step = line_stride * operand->size;
    else if (access == ZM_ACCESS_PACKED && line_stride)
        operand->line_step = pass->packed[1] * operand->size;
}

void zm_cut_tiles(zm_pass *pass, bool beyond_cache) {
    const int transposed = transposed_dim(pass);
    if (transposed && pass->dims[0].extent >= ZM_SHORT_ROW)
        make_second(pass, transposed);
    pass->by_lines = suits_lines(pass, transposed);
    if (pass->by_lines)
        cut_lines(pass, transposed, beyond_cache);
    else
        cut_flat(pass);

    pass->n_tiles = 1;
    for (int d = 0; d < pass->n_dims; d++) {
        pass->packed[d] = d ? pass->packed[d - 1] * pass->dims[d - 1].tile : 1;
        // Lines of a transposed patch are written side by side, so they must not share cache sets.
        if (d == 1 && pass->by_lines && transposed)
            pass->packed[d] += ZM_PATCH_PADDING;
        if (!pass->dims[d].reduced)
            pass->n_tiles *= zm_pieces(pass->dims[d].extent, pass->dims[d].tile);
    }
    pass->is_one_line = pass->n_dims == 1 && pass->n_tiles == 1 && !pass->n_folds;
    for (int k = 0; k < pass->n_operands; k++) {
        zm_operand *operand = &pass->operands[k];
        choose_access(operand, pass);
        pass->is_one_line &= !operand->start && (operand->access == ZM_ACCESS_DIRECT ||
                                                 operand->access == ZM_ACCESS_SCALAR);
        pass->unpacks |= operand->writes && operand->access == ZM_ACCESS_PACKED;
    }
}
