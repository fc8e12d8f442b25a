// How a sweep goes through its slabs, and how threads share them.
//
// A *track* is the slabs that follow each other along the swept axis, each of which is one *step*.
// Within a slab, a feed is dense, with the shape [outer, length, inner].
#ifndef ZM_PLAN_TILING_SWEEPS_H
#define ZM_PLAN_TILING_SWEEPS_H

#include "plan/tiling/tiling.h"
#include "simd/sweeps.h"

typedef struct zm_slab_shape {
    int64_t outer, length, inner;
} zm_slab_shape;

typedef struct zm_scan_plan {
    const zm_scan_loops *loops;
    bool by_rows;       ///< the lanes run along the swept axis, rather than across it
    bool regroups;      ///< into such rows or columns first, and back afterwards
    int64_t leaf;       ///< positions along the swept axis
    size_t array_bytes; ///< of the carries' values, and so on
} zm_scan_plan;

/// The steps are cut into *chunks*, each with tables of its own. That cut decides the order of a
/// float sum, so it follows from shapes alone. Where chunks are too few for the threads, the groups
/// are cut into *ranges* too, and the work for each range looks through all of a chunk's ids.
typedef struct zm_group_plan {
    const zm_group_loops *loops;
    int64_t n_chunks, n_ranges;
    int64_t n_copies; ///< of the table, for each chunk
    int64_t table_bytes;
} zm_group_plan;

typedef struct zm_sweep_plan {
    const zm_sweep *sweep;
    const zm_slabs *slabs;
    zm_slab_shape slab; ///< a whole one
    int64_t n_tracks, n_steps;
    /// The parts share units of work. But for groups, a unit is so many steps of one track.
    int64_t n_units, unit_steps;
    int n_parts;
    /// Parts may start within a track, so an earlier round finds what the units before them add.
    bool tallies;
    int n_finishing_parts; ///< that collect the groups, or fill the end of a filter; may be 0
    size_t shared_bytes, local_bytes; ///< that it needs besides its feeds
    size_t first_local;               ///< after the buffers of a slab
    union {
        zm_scan_plan scan;
        zm_group_plan groups;
        const zm_filter_loops *filter;
    };
} zm_sweep_plan;

/// `pass` is any that runs on the sweep's slabs, and `work` that of them all. Fails only if the
/// tables of groups could not fit any memory.
zm_status zm_plan_sweep(zm_sweep_plan *out, const zm_pass *pass, double work,
                        const zm_target *target);

#endif
