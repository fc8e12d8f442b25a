// Fits an inner pass to the tiles of its outer one. Each dim that its result has is a single axis.
#include "core/error.h"
#include "plan/tiling/tiler.h"

bool zm_has_inner_pass(const zm_pass *pass) {
    for (int k = 0; k < pass->n_reads; k++)
        if (pass->operands[k].inner)
            return true;
    return false;
}

void zm_lay_out_inner(zm_tiling *tiling, const zm_pass *pass, bool in_tile) {
    for (int k = 0; k < pass->n_reads; k++) {
        int64_t count = 1;
        for (int d = 0; pass->operands[k].inner && d < tiling->n_dims; d++) {
            const zm_dim *dim = &tiling->dims[d];
            int64_t *stride = &tiling->traversals[k].strides[d];
            if (*stride) {
                *stride = count;
                count *= in_tile ? dim->tile : dim->extent;
            }
        }
    }
}

zm_status zm_fit_inner_pass(zm_pass *out, const zm_pass *outer, const zm_tiling *tiling, int k,
                            zm_arena *arena) {
    *out = *outer->operands[k].inner;
    zm_operand *operands =
        zm_arena_copy(arena, out->operands, (size_t)out->n_operands, sizeof *operands);
    zm_access *tile = ZM_NEW(arena, zm_access, 1);
    if (!operands || !tile)
        return zm_out_of_memory();
    tile->tensor = ZM_NO_TENSOR;
    for (zm_axis_set cut = out->cut; cut; cut &= cut - 1)
        out->extents[zm_first_axis(cut)] = 1;
    for (int d = 0; d < tiling->n_dims; d++) {
        const zm_dim *dim = &tiling->dims[d];
        if (!tiling->traversals[k].strides[d])
            continue;
        tile->strides[dim->axis] = tiling->traversals[k].strides[d];
        out->extents[dim->axis] = dim->tile;
        if (dim->per_position || dim->tile < dim->extent)
            out->ragged |= zm_only(dim->axis);
    }
    operands[out->n_reductions ? out->reductions->result : out->n_reads].access = tile;
    out->operands = operands;
    return ZM_OK;
}
