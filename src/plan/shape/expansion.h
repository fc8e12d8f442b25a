// What the steps that turn a kernel into regions share.
//
// `survey` goes from the inputs to the outputs, and finds each node's seams. `descend` goes back:
// it cuts the outputs into pieces, and moves each piece's index map down through the nodes behind
// it. `populate` goes forwards again, and gives a region a node for each map that has reached one.
#ifndef ZM_PLAN_SHAPE_EXPANSION_H
#define ZM_PLAN_SHAPE_EXPANSION_H

#include "plan/shape/pieces.h"
#include "plan/shape/region_draft.h"

/// A region's need of a node, at the elements that `map` picks.
typedef struct zm_use {
    struct zm_use *next; ///< of the same node
    zm_region_draft *region;
    const zm_index_map *map;
    int32_t node;
    int32_t value;             ///< the region's node for it
    const struct zm_use *same; ///< an equal use that stands for it, if there is one
    /// One for each operand of an element-wise node, and for each piece that a reduction takes in.
    /// A view has just the one that it reads, and a gather those of its indices.
    struct zm_use *operands;
    int n_operands;
    const struct zm_reduced_piece *pieces;
} zm_use;

/// What a reduction's piece has besides its use: the axes of the region that its loops run along.
typedef struct zm_reduced_piece {
    zm_piece piece;
    zm_axes axes; ///< from the outermost
} zm_reduced_piece;

/// A piece of an output or of a temporary.
typedef struct zm_root {
    zm_use use;
    int tensor;
    const zm_index_map *map; ///< into that tensor, which the node may be broadcast to
    struct zm_root *next;
    zm_complex_part part; ///< that it writes, if the tensor is complex
} zm_root;

typedef struct zm_expanded_node {
    zm_seams seams;
    zm_seams reduced_seams; ///< of a reduction's operand, with those that unroll it
    zm_axis_set unrolled;   ///< the depths at which it or a node behind it is unrolled
    int n_views;            ///< that read it
    double cost;            ///< of an element, along its costliest path back to the inputs
    /// Its elements follow from their offsets in row-major order, so a reshape needs no seams.
    bool is_flat;
    bool is_stored; ///< in a temporary, which its uses read
    int tensor;     ///< that temporary
    bool is_table;  ///< a gather reads that temporary, so it is needed even with no uses
    bool is_output; ///< it is a group or a filter, and `tensor` is an output instead
    const struct zm_table *table; ///< of a gather
    zm_use *uses;
    zm_root *roots; ///< that compute it, if it is stored
} zm_expanded_node;

typedef struct zm_expansion {
    const zm_kernel *kernel;
    const zm_shapes *shapes;
    const zm_tensor *tensors; ///< the inputs, then the outputs
    zm_arena *arena;
    zm_expanded_node *nodes;
    zm_root *outputs;
    zm_region_draft
        *regions; ///< in the order in which they run, the reverse of that of their making
    int n_regions, n_tensors;
    int64_t n_uses;
} zm_expansion;

zm_status zm_survey(zm_expansion *e);
zm_status zm_descend(zm_expansion *e);
zm_status zm_populate(zm_expansion *e);

/// Lists the pieces of `tensor`, which is to hold `node` in the shape `extents`. They may join the
/// regions whose serial is `first_region` or more.
zm_status zm_cut_roots(zm_root **out, zm_expansion *e, int32_t node, int tensor,
                       const zm_extents *extents, int first_region);

/// Adds a region that runs before all others so far. NULL for want of memory.
zm_region_draft *zm_add_region(zm_expansion *e);

/// Refuses an expansion that has grown past the limit.
zm_status zm_check_expansion(const zm_expansion *e);

/// The region's node for a use of a reduction, whose operands have theirs.
int32_t zm_add_reduction(const zm_expansion *e, const zm_use *use);

static inline const zm_extents *zm_extents_of(const zm_expansion *e, int32_t node) {
    return e->shapes->nodes[node].extents;
}

/// A stored node has no seams for its uses, and is flat.
static inline zm_seams zm_seams_of(const zm_expansion *e, int32_t node) {
    return e->nodes[node].is_stored ? (zm_seams){0} : e->nodes[node].seams;
}

static inline bool zm_is_flat(const zm_expansion *e, int32_t node) {
    return e->nodes[node].is_stored || e->nodes[node].is_flat;
}

/// The depths that a reduction reduces.
static inline zm_axis_set zm_reduced_depths(const zm_shape *reduction) {
    zm_axis_set depths = 0;
    for (zm_axis_set axes = reduction->reduced; axes; axes &= axes - 1)
        depths |= zm_only(reduction->extents->rank - 1 - zm_first_axis(axes));
    return depths;
}

static inline int32_t zm_used_value(const zm_use *use) {
    return use->same ? use->same->value : use->value;
}

#endif
