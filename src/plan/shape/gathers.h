// How the steps of the expansion treat a gather. Its *table* is the value that it picks from.
//
// A map moves down through a gather to its indices, as through an element-wise op. It never reaches
// the table, which is found in memory instead: in an input, or in a temporary.
#ifndef ZM_PLAN_SHAPE_GATHERS_H
#define ZM_PLAN_SHAPE_GATHERS_H

#include "plan/shape/expansion.h"

/// Where the elements of a table are.
typedef struct zm_table {
    int32_t node;     ///< an input, or a node that is stored
    zm_index_map map; ///< into that node, from the axes of the table
} zm_table;

/// Follows the table of a gather down through its views, and has it stored if they do not lead to
/// an input. NULL for want of memory.
const zm_table *zm_find_table(zm_expansion *e, int32_t gather);

/// The map of one of a gather's index operands, which has the shape `indices`.
zm_index_map zm_map_to_indices(const zm_index_map *map, const zm_gathering *gathering,
                               const zm_extents *indices);

/// The region's node for a use of a gather, whose operands have theirs. `table` is the access to
/// the table by its own axes.
int32_t zm_add_gather(const zm_expansion *e, const zm_use *use, const zm_access *table);

#endif
