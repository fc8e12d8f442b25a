// Running the tiles of one pass, on one worker.
#ifndef ZM_RUN_TILE_H
#define ZM_RUN_TILE_H

#include "plan/schedule.h"

/// One slab: its position along the axes that are cut, and its rows.
typedef struct zm_slab {
    int64_t at[ZM_MAX_RANK];
    int64_t rows;
} zm_slab;

/// A walk through the tiles of a pass.
typedef struct zm_walk {
    const zm_schedule *schedule;
    const zm_pass *pass;
    const zm_worker *worker;
    const zm_slab *slab;          ///< NULL outside the slabs
    int64_t ends[ZM_MAX_RANK];    ///< the dims' extents, in this slab
    int64_t at[ZM_MAX_RANK];      ///< where the tile starts
    int64_t extents[ZM_MAX_RANK]; ///< of the tile
    int64_t n_lines, length;
    int depth; ///< levels of partials on the folds' stacks
} zm_walk;

/// Starts at the first tile.
void zm_walk_begin(zm_walk *walk, const zm_schedule *schedule, const zm_pass *pass,
                   const zm_worker *worker, const zm_slab *slab);

/// Goes to the `index`th tile along the reduced dims, or along the kept ones.
void zm_walk_seek(zm_walk *walk, bool reduced, int64_t index);

/// Goes to the next such tile. After the last, goes back to the first and gives false.
static inline bool zm_walk_advance(zm_walk *walk, bool reduced) {
    for (int d = 0; d < walk->pass->n_dims; d++) {
        const zm_dim *dim = &walk->pass->dims[d];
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

/// Sets the extents, lines and length of the tile that the walk is at.
void zm_walk_measure(zm_walk *walk);

/// Where a buffer's element 0 is.
static inline char *zm_origin_of(const zm_walk *walk, const zm_buffer *buffer) {
    return buffer->role == ZM_ROLE_LOCAL ? walk->worker->scratch + buffer->scratch : buffer->data;
}

/// The offset of an operand's first element in this pass and slab.
int64_t zm_start_of(const zm_walk *walk, const zm_operand *operand);

/// The offset of its first element in this tile, from there.
static inline int64_t zm_offset_of(const zm_walk *walk, const zm_operand *operand) {
    int64_t offset = 0;
    for (int d = 0; d < walk->pass->n_dims; d++)
        offset += walk->at[d] * operand->strides[d];
    return offset;
}

/// Runs the steps on the tile that the walk is at. If the pass folds, the tile's partials are left
/// at the level `depth` of each stack.
void zm_run_tile(zm_walk *walk);

#endif
