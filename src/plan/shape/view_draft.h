// A mapping while it is being put together, one axis of the view after another.
//
// A draft keeps its first error, which zm_finish_view reports, so a rule checks once.
#ifndef ZM_PLAN_SHAPE_VIEW_DRAFT_H
#define ZM_PLAN_SHAPE_VIEW_DRAFT_H

#include "plan/shape/inference.h"

typedef struct zm_view_draft {
    const zm_inference *in;
    zm_extents extents;
    zm_view_mapping mapping;
    zm_segment *segments; ///< of the latest axis
    zm_status status;
} zm_view_draft;

/// Starts the view's next axis, so far empty, which moves along `source` of the operands.
void zm_open_axis(zm_view_draft *draft, int source);

/// Lengthens the latest axis. A segment may be empty, and one that continues the last joins it.
void zm_add_segment(zm_view_draft *draft, zm_segment segment);

/// Adds an axis that has the first `length` positions of `source`, in the first operand.
void zm_add_plain_axis(zm_view_draft *draft, int source, int64_t length);

zm_status zm_finish_view(zm_shape *out, const zm_view_draft *draft);

#endif
