// The result of the shape phase: a kernel on given shapes, as regions that run one after another.
//
// A region has one set of axes, and a graph of values along them. Nothing in it depends on a shape
// any more: its nodes are reads, gathers, counters, constants, element-wise work and reductions.
#ifndef ZM_PLAN_SHAPE_REGIONS_H
#define ZM_PLAN_SHAPE_REGIONS_H

#include "plan/shape/access.h"
#include "plan/shape/shapes.h"

/// The axes of a node. None has the extent 1.
typedef struct zm_node_axes {
    zm_axis_set varies;     ///< along which it can change
    zm_axis_set reduces;    ///< if it is a REDUCE
    bool follows_reduction; ///< it is one, or there is one behind it
} zm_node_axes;

/// Writes a node's value, repeated along those of `axes` that it lacks.
typedef struct zm_store {
    int32_t node;
    zm_axis_set axes;
    zm_access access;
} zm_store;

enum { ZM_MAX_STORES = 4 * ZM_MAX_OUTPUTS }; ///< of one region

/// A scan, a group or a filter, which goes along one of its region's axes in order. Each of its
/// feeds is a FORM node, which has the value of its operand in a buffer. A scan works in place, so
/// its feed is also its result. No reduction lies behind a feed.
typedef struct zm_sweep {
    const zm_node *node; ///< the kernel's; NULL if the region has no sweep
    zm_axis_set axes;    ///< of its values
    int axis;
    int n_feeds;
    int32_t feeds[ZM_FEED_END];
    zm_access result; ///< the dense tensor that a group or a filter writes, and
    int64_t length;   ///< its positions along `axis`, or 0 if it is empty
    bool counts;      ///< it sums one integer into its groups, so the values' feed has one element
} zm_sweep;

/// The feed that the last pass before a sweep writes.
static inline int32_t zm_last_feed(const zm_sweep *sweep) {
    return sweep->feeds[sweep->counts ? ZM_FEED_LABELS : ZM_FEED_VALUES];
}

typedef struct zm_region {
    zm_axis_set axes;
    int64_t extents[ZM_MAX_RANK];
    int n_nodes, n_accesses, n_stores;
    /// An INPUT or an INDEX has the number of its access in `input`. A REDUCE lists axes of the
    /// region, in the order in which ARGMIN and ARGMAX count along them.
    const zm_node *nodes;
    const zm_node_axes *node_axes;
    const zm_access *accesses;
    const zm_store *stores;
    zm_sweep sweep;
} zm_region;

typedef struct zm_tensor_size {
    int64_t element; ///< in bytes
    int64_t count;   ///< of the elements that it has memory for
    bool has_gaps;   ///< between them
} zm_tensor_size;

/// Tensors are numbered from the inputs on to the outputs, and then to the temporaries, in which
/// regions leave values for later ones.
typedef struct zm_regions {
    int count;
    const zm_region *regions;
    int n_inputs, n_outputs, n_tensors;
    const zm_tensor_size *tensors;
} zm_regions;

/// `tensors` are the inputs and then the outputs, the latter from zm_output_layout.
zm_status zm_make_regions(zm_regions *out, const zm_kernel *kernel, const zm_shapes *shapes,
                          const zm_tensor *tensors, zm_arena *arena);

static inline int64_t zm_region_size(const zm_region *region, zm_axis_set axes) {
    return zm_size_along(region->extents, axes);
}

#endif
