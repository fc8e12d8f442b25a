// Running a sweep: what its scans, groups and filters share.
#ifndef ZM_RUN_SWEEP_H
#define ZM_RUN_SWEEP_H

#include "run/tile.h"

/// One part of one of a sweep's rounds, at one slab.
typedef struct zm_sweeper {
    const zm_worker *worker;
    const zm_round *round;
    const zm_sweep_plan *plan;
    int part;
    int64_t track, step;
    zm_box box;
    zm_slab_shape shape;
    zm_upcoming next;
} zm_sweeper;

/// `worker` has the buffers of a slab.
void zm_run_sweep(const zm_worker *worker, const zm_round *round, int part);

/// Goes to a slab, and runs the passes that fill its feeds.
void zm_feed_slab(zm_sweeper *s, int64_t track, int64_t step);

/// Where the slab starts in a feed.
char *zm_feed_of(const zm_sweeper *s, zm_feed feed);

/// Where the slab's track starts in the tensor that the sweep writes, counted in elements.
int64_t zm_track_offset(const zm_sweeper *s);

/// The element 0 of that tensor.
char *zm_result_of(const zm_sweeper *s);

/// What is carried from step to step of a scan or a filter.
typedef struct zm_progress {
    bool is_known; ///< so that the next step need not look at the tallies
    int64_t kept;  ///< the positions that a filter has chosen so far
} zm_progress;

/// These take a slab that has been fed, and tally it or sweep it as the round says.
void zm_scan_slab(zm_sweeper *s, zm_progress *progress);
void zm_filter_slab(const zm_sweeper *s, zm_progress *progress);

/// These do a whole part.
void zm_fill_filter(const zm_sweeper *s);
void zm_scatter_groups(zm_sweeper *s);
void zm_collect_groups(const zm_sweeper *s);

#endif
