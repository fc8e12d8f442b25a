// Takes a pass through the steps of the phase, and then fills the tables of its counters.
#include "core/error.h"
#include "plan/cost.h"
#include "plan/tiling/tiler.h"

/// The values of a counter over a line of a tile, from 0, laid out by the strides `layout`.
static const char *tabulate(const zm_tiling *tiling, const int64_t *strides, int64_t size,
                            const int64_t *layout, zm_arena *arena) {
    const zm_dim *dims = tiling->dims;
    const int64_t length = zm_line_length(tiling);
    void *table = zm_arena_take(arena, (size_t)(length + ZM_MAX_BLOCK), (size_t)size);
    for (int64_t row = 0; table && row < length / dims[0].tile; row++) {
        int64_t at = 0;
        int64_t value = 0;
        int64_t rest = row;
        for (int d = 1; d < zm_line_dims(tiling); rest /= dims[d++].tile) {
            at += rest % dims[d].tile * layout[d];
            value += rest % dims[d].tile * strides[d];
        }
        for (int64_t i = 0; i < dims[0].tile; i++) {
            if (size == sizeof(int64_t))
                ((int64_t *)table)[at + i * layout[0]] = value + i * strides[0];
            else
                ((uint32_t *)table)[at + i * layout[0]] = (uint32_t)(value + i * strides[0]);
        }
    }
    return table;
}

static bool moves_along_line(const zm_tiling *tiling, const zm_traversal *traversal) {
    for (int d = 0; d < zm_line_dims(tiling); d++)
        if (traversal->strides[d])
            return true;
    return false;
}

static void fill_tables(zm_tiling *tiling, const zm_pass *pass, zm_arena *arena) {
    for (int k = 0; k < pass->n_reads; k++) {
        const zm_traversal *counter = &tiling->traversals[k];
        if (counter->mode == ZM_MODE_COUNTER && moves_along_line(tiling, counter))
            tiling->traversals[k + 1].table =
                tabulate(tiling, counter->strides, pass->operands[k].size, tiling->packed, arena);
    }
    // Along a row that is a line of its own, the position rises in even steps.
    if (pass->position != ZM_NO_OPERAND && !(tiling->by_lines && tiling->dims[0].reduced)) {
        zm_traversal *position = &tiling->traversals[pass->position];
        const bool regrouped = tiling->methods->strategy == ZM_REGROUPED;
        position->table = tabulate(tiling, position->strides, sizeof(int64_t),
                                   regrouped ? tiling->tree.regrouped : tiling->packed, arena);
    }
}

bool zm_spreads_slabs(const zm_slabs *slabs, double work, int threads) {
    const int64_t parts = zm_parts_for(work, threads);
    const int64_t busiest = zm_ceil_div(slabs->count, parts);
    return busiest < 8 && 4 * busiest * parts > 5 * slabs->count;
}

zm_status zm_tile_pass(zm_tiling *out, const zm_pass *pass, bool spread, const zm_target *target,
                       zm_arena *arena) {
    *out =
        (zm_tiling){.n_parts = pass->cut && !spread ? 1 : zm_parts_for(pass->work, target->threads),
                    .n_slabs = spread ? pass->slabs->count : 1,
                    .traversals = ZM_NEW(arena, zm_traversal, pass->n_operands),
                    .methods = ZM_NEW(arena, zm_method, pass->n_reductions),
                    .tree = {.n_leaves = 1, .subtree = 1, .n_subtrees = 1}};
    if (!out->traversals || !out->methods)
        return zm_out_of_memory();
    ZM_TRY(zm_nest_loops(out, pass, arena));
    zm_cut_tiles(out, pass, target);
    if (pass->n_reductions)
        zm_arrange_reductions(out, pass, target->backend);
    out->n_parts = (int)zm_min64(out->n_parts, out->n_slabs * out->n_tiles * out->tree.n_subtrees);
    zm_find_columns(out, pass);
    zm_plan_traffic(out, pass, target);
    fill_tables(out, pass, arena);
    zm_prepare_gathers(out, pass, arena);
    return arena->failed ? zm_out_of_memory() : ZM_OK;
}
