// Axes, and accesses: how a position along some axes picks an element of a tensor.
#ifndef ZM_PLAN_SHAPE_ACCESS_H
#define ZM_PLAN_SHAPE_ACCESS_H

#include <zipmap/base.h>

/// One bit for each axis.
typedef uint32_t zm_axis_set;

static inline zm_axis_set zm_only(int axis) { return (zm_axis_set)1 << axis; }
static inline bool zm_has(zm_axis_set set, int axis) { return set >> axis & 1; }
static inline bool zm_covers(zm_axis_set set, zm_axis_set part) { return (part & ~set) == 0; }
static inline int zm_first_axis(zm_axis_set set) { return __builtin_ctz(set); }
static inline int zm_last_axis(zm_axis_set set) { return 31 - __builtin_clz(set); }
static inline int zm_count_axes(zm_axis_set set) { return __builtin_popcount(set); }

/// The number of positions along `axes`, or INT64_MAX if there are more.
int64_t zm_size_along(const int64_t *extents, zm_axis_set axes);

enum { ZM_NO_TENSOR = -1 };

/// At position `i` it is the element `offset + sum(i[axis] * strides[axis])`. Without a tensor it
/// is a counter, as for `iteridx`, and that number is its value.
typedef struct zm_access {
    int tensor;
    int64_t offset;
    int64_t strides[ZM_MAX_RANK];
} zm_access;

/// The axes along which an access moves.
zm_axis_set zm_axes_of_access(const zm_access *access);

/// Whether two accesses pick the elements of the same number, each in its own tensor.
bool zm_accesses_coincide(const zm_access *a, const zm_access *b);

/// An access's say in the order of loops.
typedef struct zm_voter {
    const int64_t *strides;
    int64_t weight;
} zm_voter;

/// Sorts `axes` from the innermost in memory, as most of the voters have them. Gives their count.
int zm_order_axes(int *order, zm_axis_set axes, const zm_voter *voters, int n_voters);

#endif
