#include "plan/loop/view.h"

#include "core/integer.h"
#include "plan/loop/loop.h"
#include "plan/tiling/fields.h"
#include "plan/tuning.h"

enum {
    WIDEST_VECTOR = 16, ///< in 32-bit lanes
    RAGGED_ROW = 48,    ///< the shortest row that is worth a partial vector at its end
    SMALL_TILE = 256,   ///< one of fewer elements takes longer to start than to pack
};

/// The library is the faster where it takes narrow values straight from memory.
static bool loops_know_reducers(const zm_tiling *tiling, const zm_pass *pass) {
    for (int k = 0; k < pass->n_reductions; k++) {
        const zm_reducer reducer = pass->reductions[k].node->reduce.reducer;
        if (reducer != ZM_REDUCE_SUM && reducer != ZM_REDUCE_MIN && reducer != ZM_REDUCE_MAX &&
            reducer != ZM_REDUCE_ANY && reducer != ZM_REDUCE_ALL)
            return false;
        if (tiling->methods[k].narrow.size)
            return false;
    }
    return true;
}

/// Whether a tile that is one line of short rows can be taken row by row, with the same bits.
static bool suits_rows(const zm_tiling *tiling, const zm_pass *pass) {
    const zm_dim *dims = tiling->dims;
    if (pass->n_reductions)
        return loops_know_reducers(tiling, pass) && dims[0].reduced &&
               dims[0].tile >= ZM_SHORT_ROW &&
               (tiling->n_tile_dims == 1 || (tiling->n_tile_dims == 2 && !dims[1].reduced));
    if (tiling->n_tile_dims == 1)
        return true;
    // The tiles of an inner pass, and so the order of its reductions, follow from these.
    if (tiling->n_tile_dims > 2 &&
        (zm_has_inner_pass(pass) || dims[0].tile * dims[1].tile < SMALL_TILE))
        return false;
    return dims[0].tile % WIDEST_VECTOR == 0 || dims[0].tile >= RAGGED_ROW;
}

static void split_line(zm_tiling *tiling, const zm_pass *pass) {
    for (; tiling->n_tile_dims > 2; tiling->n_tile_dims--) {
        zm_dim *dim = &tiling->dims[tiling->n_tile_dims - 1];
        tiling->n_tiles = tiling->n_tiles / zm_ceil_div(dim->extent, dim->tile) * dim->extent;
        dim->tile = 1;
    }
    tiling->by_lines = true;
    for (int k = 0; k < pass->n_ports; k++) {
        zm_traversal *traversal = &tiling->traversals[k];
        const int64_t size = pass->operands[k].size;
        const int64_t stride = tiling->n_tile_dims > 1 ? traversal->strides[1] : 0;
        if (traversal->mode == ZM_MODE_DIRECT || traversal->mode == ZM_MODE_SCALAR)
            traversal->line_step = stride * size;
        else if (traversal->mode == ZM_MODE_PACKED && stride)
            traversal->line_step = tiling->packed[1] * size;
        else if (traversal->mode == ZM_MODE_COUNTER && !traversal->strides[0])
            traversal[1].table = NULL;
    }
}

static void leave_in_place(zm_tiling *tiling, const zm_pass *pass, int k) {
    zm_traversal *traversal = &tiling->traversals[k];
    const int64_t stride = traversal->strides[0];
    const int64_t size = pass->operands[k].size;
    traversal->mode = stride ? ZM_MODE_DIRECT : ZM_MODE_SCALAR;
    traversal->n_fields = 0;
    traversal->streams_packed = false;
    traversal->step = stride * size;
    traversal->line_step = tiling->n_tile_dims > 1 ? traversal->strides[1] * size : 0;
}

/// A loop writes records only whole, since their gaps must stay untouched.
static void leave_operands_in_place(zm_tiling *tiling, const zm_pass *pass, bool reduces) {
    zm_traversal packed[ZM_MAX_LOOP_PORTS];
    bool has_gaps[ZM_MAX_LOOP_PORTS] = {0};
    for (int k = 0; k < pass->n_ports; k++) {
        const int64_t stride = tiling->traversals[k].strides[0];
        packed[k] = tiling->traversals[k];
        if (packed[k].mode == ZM_MODE_PACKED && (reduces || !pass->operands[k].n_reductions) &&
            stride >= (k < pass->n_reads ? -1 : 1) && stride <= ZM_MAX_FIELDS)
            leave_in_place(tiling, pass, k);
    }
    for (int k = pass->n_reads; k < pass->n_ports; k++)
        has_gaps[k] = zm_field_of(tiling, pass, k, ZM_MODE_DIRECT).count < packed[k].strides[0];
    for (int k = pass->n_reads; k < pass->n_ports; k++)
        if (has_gaps[k])
            tiling->traversals[k] = packed[k];
}

/// A loop that leaves the reductions to the library stores their values as it would any others.
static void take_out_of_chain(zm_tiling *tiling, const zm_pass *pass) {
    for (int k = 0; k < pass->n_reductions; k++) {
        zm_method *method = &tiling->methods[k];
        if (method->strategy == ZM_SHORT_COLUMNS_IN_CHAIN) {
            method->strategy = ZM_SHORT_COLUMNS;
        } else if (zm_is_in_chain(method)) {
            method->strategy = tiling->dims[0].reduced ? ZM_ROW_BY_ROW : ZM_COLUMNS;
            tiling->traversals[pass->reductions[k].source].line_step = 0;
        }
    }
}

bool zm_view_as_rows(zm_tiling *tiling, const zm_pass *pass, const zm_target *target) {
    // Gathers find their elements one line at a time, so those lines stay as they are.
    if (!tiling->gathers && !tiling->by_lines && suits_rows(tiling, pass))
        split_line(tiling, pass);
    const bool has_rows = tiling->by_lines && !tiling->gathers;
    const bool reduces = pass->n_reductions && has_rows && loops_know_reducers(tiling, pass) &&
                         (tiling->dims[0].reduced || zm_lines_reduce(tiling));
    take_out_of_chain(tiling, pass);
    if (has_rows && pass->n_ports <= ZM_MAX_LOOP_PORTS)
        leave_operands_in_place(tiling, pass, reduces);
    tiling->unpacks = tiling->has_records = tiling->streams = false;
    for (int k = 0; k < pass->n_ports; k++) {
        zm_traversal *traversal = &tiling->traversals[k];
        const zm_operand *operand = &pass->operands[k];
        tiling->unpacks |= k >= pass->n_reads && traversal->mode == ZM_MODE_PACKED;
        traversal->streams = target->beyond_cache && operand->role == ZM_ROLE_OUTPUT &&
                             traversal->mode == ZM_MODE_DIRECT;
        tiling->has_records |= traversal->n_fields > 0;
        tiling->streams |= traversal->streams || traversal->streams_packed;
    }
    zm_enlarge_tiles(tiling, pass);
    return reduces;
}
