// Cutting a value into pieces, in each of which all that lies behind it has plain accesses.
#ifndef ZM_PLAN_SHAPE_PIECES_H
#define ZM_PLAN_SHAPE_PIECES_H

#include "plan/shape/index_map.h"

/// A place along an axis where a single loop cannot go on.
typedef struct zm_seam {
    int depth;
    /// A cut is where a join goes on to its next segment. A split is where a reshape has merged two
    /// axes: it comes again every `at` positions, so the axis takes two loops.
    bool is_split;
    int64_t at;
} zm_seam;

/// Sorted by depth, then by position, with a split before a cut. None comes twice.
typedef struct zm_seams {
    int count;
    const zm_seam *seams;
} zm_seams;

/// A loop over part of a value: `extent` steps of `step` along its axis at `depth`.
typedef struct zm_piece_loop {
    int depth;
    int64_t step, extent;
} zm_piece_loop;

typedef struct zm_piece {
    int64_t start[ZM_MAX_RANK]; ///< by depth
    int n_loops;
    zm_piece_loop loops[ZM_MAX_RANK]; ///< from the innermost; none has the extent 1
} zm_piece;

/// How many pieces the axes at the `depths` of a value have together, or INT64_MAX if more.
int64_t zm_count_pieces(const zm_extents *extents, zm_seams seams, zm_axis_set depths);

/// One of them, in row-major order.
zm_piece zm_piece_at(const zm_extents *extents, zm_seams seams, zm_axis_set depths, int64_t index);

enum { ZM_ALL_DEPTHS = (1 << ZM_MAX_RANK) - 1 };

#endif
