// A region while it gains axes and nodes.
//
// If memory runs out, the arena remembers it and what is added is the node 0, so a caller checks
// once, at the end.
#ifndef ZM_PLAN_SHAPE_REGION_DRAFT_H
#define ZM_PLAN_SHAPE_REGION_DRAFT_H

#include "plan/shape/pieces.h"
#include "plan/shape/regions.h"

typedef struct zm_axis_table {
    zm_axis_set axes;
    int64_t extents[ZM_MAX_RANK];
    int8_t depths[ZM_MAX_RANK]; ///< of the loop that each axis was made for
} zm_axis_table;

typedef struct zm_region_draft {
    struct zm_region_draft *next;
    int serial;
    zm_arena *arena;
    zm_axis_table table;
    int n_roots, n_nodes, n_accesses, n_stores;
    zm_node *nodes;
    zm_node_axes *node_axes;
    zm_access *accesses;
    zm_store *stores;
    zm_sweep sweep;
} zm_region_draft;

/// Finds an axis for each loop of a piece, other than those of `map`, and adds the piece to `map`.
/// An axis of the same extent is shared, so that values which are needed twice have one map; with
/// `by_depth`, only one made for the same depth is. Lists the axes from the outermost. Fails if
/// there are too few, and may then have changed the table.
bool zm_place_piece(zm_axes *out, zm_index_map *map, zm_axis_table *table, const zm_piece *piece,
                    bool by_depth);

/// These give the number of a new node. Its operands are copied.
int32_t zm_add_node(zm_region_draft *region, zm_node node);
int32_t zm_add_read(zm_region_draft *region, zm_dtype dtype, const zm_access *access);
int32_t zm_add_constant(zm_region_draft *region, zm_dtype dtype, zm_lane value);
int32_t zm_add_op(zm_region_draft *region, zm_code code, zm_dtype dtype, zm_dtype lanes,
                  const int32_t *operands);
int32_t zm_add_binary(zm_region_draft *region, zm_code code, zm_dtype lanes, int32_t a, int32_t b);
int32_t zm_add_conversion(zm_region_draft *region, zm_dtype to, zm_dtype from, int32_t value);

/// Gives the number of a new access.
int zm_add_access(zm_region_draft *region, const zm_access *access);

void zm_add_store(zm_region_draft *region, const zm_store *store);

zm_region zm_finish_region(const zm_region_draft *draft);

#endif
