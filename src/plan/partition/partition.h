// The result of the partition phase: which values get memory, and the passes that compute them.
//
// A pass is one loop nest. Where a reduction feeds more work, a few rows, a slab, go through
// several passes before the next rows do, so that they are still in the cache. A value that
// is too large for a buffer has an inner pass, which computes it for one tile of its user at a
// time.
#ifndef ZM_PLAN_PARTITION_PARTITION_H
#define ZM_PLAN_PARTITION_PARTITION_H

#include "plan/shape/regions.h"

/// What is behind an operand.
typedef enum zm_role {
    ZM_ROLE_INPUT,
    ZM_ROLE_OUTPUT,
    ZM_ROLE_SHARED,  ///< a buffer in which one pass leaves a value for others
    ZM_ROLE_LOCAL,   ///< the same, but it holds one slab only
    ZM_ROLE_TILE,    ///< the result of an inner pass, in scratch, as that pass writes it
    ZM_ROLE_INNER,   ///< the same, as its outer pass reads it; the strides only mark its axes
    ZM_ROLE_COUNTER, ///< no memory: an element's offset is its value
    ZM_ROLE_TABLE,   ///< what the counter before it adds along a line
    ZM_ROLE_LINE,    ///< a line of values in scratch, for a reduction to read
} zm_role;

/// Something that a pass reads or writes.
typedef struct zm_operand {
    zm_role role;
    int32_t node;                ///< whose value it has
    int64_t size;                ///< bytes in an element
    const zm_access *access;     ///< all zeros for a TABLE or a LINE
    size_t address;              ///< of a buffer, in the memory that is shared or in that of a slab
    const struct zm_pass *inner; ///< that computes an INNER operand
    const zm_node *gather;       ///< if it is one; `access` then has the elements at index 0
    int indices;                 ///< the operand that has the indices of a gather
    bool only_indexes;           ///< gathers read it, and the program does not
    int n_reductions;            ///< that read it
    bool read_later;             ///< by another pass over the same slab
} zm_operand;

static inline bool zm_has_memory(const zm_operand *operand) {
    return operand->role <= ZM_ROLE_TILE;
}

/// Whether strides alone say where in memory its elements are.
static inline bool zm_is_strided(const zm_operand *operand) {
    return zm_has_memory(operand) && !operand->gather;
}

/// Whether `write` would replace each element of `read` at the position at which it is read, if the
/// one were an output that lay exactly on the other, an input.
bool zm_may_overwrite(const zm_operand *write, const zm_operand *read);

typedef struct zm_reduction {
    const zm_node *node;
    int source, result; ///< the operands that have its values, and that get its result
} zm_reduction;

/// What a sweep finds in the slabs that are cut for it.
typedef struct zm_swept {
    zm_axis_set inner, outer; ///< the axes of a slab that lie inside the swept one, and outside it
    int n_feeders;            ///< the passes on a slab that come before the sweep
    const zm_operand *feeds[ZM_FEED_END];
    uint32_t skipped;  ///< a bit for each feeder that is not run, as its feeds are read in place
    zm_operand result; ///< unless it is a scan
} zm_swept;

enum { ZM_SKIPPABLE_PASSES = 32 };

static inline bool zm_is_skipped(const zm_swept *swept, int pass) {
    return pass < ZM_SKIPPABLE_PASSES && swept->skipped >> pass & 1;
}

typedef struct zm_slabs {
    zm_axis_set axes; ///< that are cut; none if there are no slabs
    int axis;         ///< the one of them of which a slab has `rows` positions rather than one
    int64_t rows, count;
    const zm_swept *swept; ///< NULL unless the region has a sweep
    zm_axis_set tally;     ///< an axis with a position for each slab along `axis`, or none
} zm_slabs;

enum { ZM_NO_OPERAND = -1 };

typedef struct zm_pass {
    const zm_region *region;
    const zm_slabs *slabs;     ///< that it runs on, or NULL
    zm_axis_set axes, reduced; ///< that it loops over, and those of them that it reduces
    /// A slab, or a tile of its outer pass, has only part of the `cut` axes. Along the `ragged`
    /// ones the last may have less than the `extents` of a whole one.
    zm_axis_set cut, ragged;
    int64_t extents[ZM_MAX_RANK];
    double work; ///< its elements times their cost, over all slabs, with that of its inner passes
    uint64_t inner_reads;                               ///< the inputs that its inner passes read
    bool may_read_between_rows, may_write_between_rows; ///< see overruns.c

    int n_nodes;
    const int32_t *nodes; ///< that it reads or computes, each after its operands

    /// In this order: those that it reads, those that it writes element by element, the results of
    /// its reductions, and `position`. The first two kinds are its ports.
    const zm_operand *operands;
    int n_reads, n_ports, n_operands;
    int position; ///< the counter of what ARGMIN and ARGMAX give, or ZM_NO_OPERAND

    int n_reductions;
    const zm_reduction *reductions;
} zm_pass;

typedef struct zm_partition {
    int n_passes;
    int n_inner_passes;
    zm_pass **passes;                  ///< in the order in which they run
    size_t shared_bytes, local_bytes;  ///< that the buffers of each role take
    uint64_t reads;                    ///< a bit for each input that a pass reads
    uint64_t in_place[ZM_MAX_OUTPUTS]; ///< the inputs that each output may lie exactly on
} zm_partition;

/// Fails only for want of memory.
zm_status zm_partition_regions(zm_partition *out, const zm_regions *regions, zm_arena *arena);

#endif
