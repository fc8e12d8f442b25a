// The shape of each node of a kernel for one set of inputs, and where a view finds its elements.
#ifndef ZM_PLAN_SHAPE_SHAPES_H
#define ZM_PLAN_SHAPE_SHAPES_H

#include "compile/kernel.h"
#include "core/arena.h"

/// Its product fits an int64_t. Nodes of one shape may share one.
typedef struct zm_extents {
    int rank;
    int64_t along[ZM_MAX_RANK];
} zm_extents;

/// The product of the extents along `axes`, which has a bit for each.
int64_t zm_count_along(const zm_extents *extents, uint32_t axes);

static inline int64_t zm_count_all(const zm_extents *extents) {
    return zm_count_along(extents, (1U << extents->rank) - 1);
}

/// A run of positions along an axis of a view, all taken from one operand.
typedef struct zm_segment {
    int64_t length;      ///< never 0
    int64_t start, step; ///< position `i` of the run is `start + i*step` of the operand's axis
    int operand;
} zm_segment;

typedef struct zm_view_axis {
    int source;     ///< the operand's axis that it moves along, or -1 if there is none
    int n_segments; ///< more than one for a join; 0 if the axis is empty
    const zm_segment *segments;
} zm_view_axis;

/// An element of a view lies in one segment of each axis. It comes from the operand with the
/// highest number among those segments, at `start` plus what each segment adds along its source.
/// An operand of one element, such as the constant of `pad`, gives that element at any position.
typedef struct zm_view_mapping {
    int64_t start[ZM_MAX_RANK];     ///< by the operand's axis: not 0 for `x[3]`
    zm_view_axis axes[ZM_MAX_RANK]; ///< by the view's axis; two may have one source, as in a window
} zm_view_mapping;

/// Where a gather finds an element in its first operand, the table.
typedef struct zm_gathering {
    int sources[ZM_MAX_RANK]; ///< by the gather's axis: the table's that it moves along, or -1
    int indexed[ZM_MAX_RANK]; ///< by index operand: the table's axis that it picks from
    int index_depth;          ///< how many of the gather's axes come after those of the indices
} zm_gathering;

/// Where a node's elements come from.
typedef enum zm_origin {
    ZM_ORIGIN_INPUT,
    ZM_ORIGIN_KNOWN,       ///< every element is `value`, which follows from the shapes alone
    ZM_ORIGIN_COUNTER,     ///< `arange` and `iteridx`
    ZM_ORIGIN_ELEMENTWISE, ///< the node's op on its operands, which broadcast to its shape
    ZM_ORIGIN_BROADCAST,   ///< its first operand, broadcast to its shape
    ZM_ORIGIN_REDUCTION,   ///< its operand, with the `reduced` axes left at extent 1
    ZM_ORIGIN_MAPPING,     ///< some of its operands, through `mapping`
    ZM_ORIGIN_RESHAPE,     ///< the elements of its first operand, in row-major order
    ZM_ORIGIN_GATHER,      ///< its first operand, at the indices that the others have
    ZM_ORIGIN_SWEEP,       ///< a scan, a group or a filter
} zm_origin;

/// Axes are numbered from 0, the outermost, in the node's own rank. To broadcast an operand of
/// lower rank, its axes are lined up with the last ones.
typedef struct zm_shape {
    zm_origin origin;
    const zm_extents *extents;
    union {
        zm_lane value; ///< in the node's dtype
        struct {
            int axis;
            int64_t start, step;
        } counter;
        uint32_t reduced; ///< a bit for each axis; never one that is empty, which makes it KNOWN
        const zm_view_mapping *mapping;
        const zm_gathering *gathering;
        struct {
            int axis;
            int64_t length; ///< the positions of its values along that axis that it takes in
        } sweep;
    };
} zm_shape;

typedef struct zm_shapes {
    const zm_shape *nodes;
    const zm_extents *outputs[ZM_MAX_OUTPUTS]; ///< to which each output's node is broadcast
} zm_shapes;

/// Checks the inputs, and all that the kernel asks of their shapes.
zm_status zm_infer_shapes(zm_shapes *out, const zm_kernel *kernel, const zm_tensor *inputs,
                          zm_arena *arena);

#endif
