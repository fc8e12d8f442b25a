// Running the tiles of one pass, on one worker.
#ifndef ZM_RUN_TILE_H
#define ZM_RUN_TILE_H

#include "run/execution.h"

/// A slab, or the tile that an inner pass fills: where it is along the axes that are cut.
typedef struct zm_box {
    int64_t at[ZM_MAX_RANK];
    int64_t in_slab[ZM_MAX_RANK]; ///< the same, from the start of its slab
    int64_t extents[ZM_MAX_RANK]; ///< along those that are ragged
} zm_box;

/// A walk through the tiles of a pass.
typedef struct zm_walk {
    const zm_worker *worker;
    const zm_pass_plan *plan;
    const zm_box *box; ///< NULL if the pass is not cut
    int64_t n_lines, length;
    int depth;                    ///< levels of partial results on the reductions' stacks
    int64_t ends[ZM_MAX_RANK];    ///< the dims' extents, in this box
    int64_t at[ZM_MAX_RANK];      ///< where the tile starts
    int64_t extents[ZM_MAX_RANK]; ///< of the tile
} zm_walk;

/// Starts at the first tile.
void zm_walk_begin(zm_walk *walk, const zm_worker *worker, const zm_pass_plan *plan,
                   const zm_box *box);

/// Goes to the `index`th tile along the reduced dims, or along the kept ones.
void zm_walk_seek(zm_walk *walk, bool reduced, int64_t index);

/// Goes to the next such tile. After the last, goes back to the first and gives false.
static inline bool zm_walk_advance(zm_walk *walk, bool reduced) {
    const zm_tiling *tiling = &walk->plan->tiling;
    for (int d = 0; d < tiling->n_dims; d++) {
        const zm_dim *dim = &tiling->dims[d];
        if (dim->reduced != reduced)
            continue;
        if (walk->ends[d] - walk->at[d] > dim->tile) {
            walk->at[d] += dim->tile;
            return true;
        }
        walk->at[d] = 0;
    }
    return false;
}

/// How many tiles there are along the kept dims.
int64_t zm_walk_count(const zm_walk *walk);

/// Sets the extents, lines and length of the tile that the walk is at.
void zm_walk_measure(zm_walk *walk);

/// Where the element 0 of an operand's tensor or buffer is; NULL if it has none.
static inline char *zm_origin_of(const zm_walk *walk, const zm_operand *operand) {
    const zm_execution *execution = walk->worker->execution;
    if (operand->role <= ZM_ROLE_OUTPUT)
        return execution->tensors[operand->access->tensor].data;
    if (operand->role == ZM_ROLE_SHARED)
        return execution->shared + operand->address;
    if (operand->role == ZM_ROLE_LOCAL)
        return walk->worker->locals + operand->address;
    return operand->role == ZM_ROLE_TILE ? walk->worker->tile : NULL;
}

/// An output that lies on an input is in the cache already.
static inline bool zm_streams_packed(const zm_walk *walk, int k) {
    return walk->plan->tiling.traversals[k].streams_packed &&
           !walk->worker->execution->tensors[walk->plan->pass.operands[k].access->tensor].lies_on;
}

/// The offset of the first element of operand `k` in this pass and box.
int64_t zm_start_of(const zm_walk *walk, int k);

/// The offset of an operand's first element in this tile, from there.
static inline int64_t zm_offset_of(const zm_walk *walk, const zm_traversal *traversal) {
    int64_t offset = 0;
    for (int d = 0; d < walk->plan->tiling.n_dims; d++)
        offset += walk->at[d] * traversal->strides[d];
    return offset;
}

/// Runs the steps on the tile that the walk is at. If the pass reduces, the tile's partial results
/// are left at the level `depth` of each stack.
void zm_run_tile(zm_walk *walk);

/// Runs leaves from where the walk is, until `count` are done or the reduced dims end.
void zm_run_leaves(zm_walk *walk, int64_t count);

/// Finishes tiles from where the walk is, until `count` are done or the kept dims end.
void zm_run_tiles(zm_walk *walk, int64_t count);

#endif
