// A schedule with the memory that it runs in: all that changes from run to run.
#ifndef ZM_RUN_EXECUTION_H
#define ZM_RUN_EXECUTION_H

#include "plan/schedule.h"
#include "tensor/layout.h"

/// Where an input or an output is, in the run that is under way.
typedef struct zm_bound_tensor {
    char *data;
    uint64_t lies_on; ///< the inputs that an output is
    int64_t length;   ///< of an output that is `x[mask]`, once it is written
    zm_footprint footprint;
    uintptr_t misaligned; ///< the bits that must be 0 in its address
} zm_bound_tensor;

/// Where a port's elements are, for a pass that is one line: `bytes` of them at `*base + offset`.
typedef struct zm_anchor {
    char *const *base;
    int64_t offset;
    size_t bytes;
} zm_anchor;

/// Where a port is in the tile that is running.
typedef struct zm_cursor {
    char *line;     ///< what the steps see of the current line
    char *origin;   ///< the element 0 of its tensor or buffer
    int64_t start;  ///< the offset of the pass's first element from there
    int64_t offset; ///< the offset of the tile's
    struct {
        int64_t offset, length, n_lines;
    } held; ///< what a packed input's scratch holds
    /// If it is the first field of some records: the scratch of each field that is a port.
    char *fields[ZM_MAX_FIELDS];
    bool is_matched; ///< it is among the `fields` of a cursor
} zm_cursor;

typedef struct zm_execution zm_execution;

/// The memory of one part.
typedef struct zm_worker {
    const zm_execution *execution;
    const zm_backend *backend;
    char *scratch;
    char *locals; ///< the buffers of its slab
    char *tile;   ///< that it fills, while it runs an inner pass
    zm_port *ports;
    zm_stage *stages;
    zm_cursor *cursors;
    bool is_ready;
} zm_worker;

/// The next portion of a part that no thread has taken, counted on from round to round.
typedef struct zm_queue {
    _Alignas(64) atomic_int next;
} zm_queue;

struct zm_execution {
    zm_schedule schedule;
    zm_bound_tensor *tensors; ///< the inputs, then the outputs
    char *shared;             ///< the buffers that all workers see
    char *locals;             ///< those of each slab that is under way
    char *subtrees;
    zm_anchor *anchors; ///< numbered as a worker's ports are
    zm_worker *workers;
    zm_queue *queues;     ///< one for each part
    atomic_bool *decided; ///< for each pass: a worker has found its results, so the others may stop
};

/// Gives memory to an execution that has its schedule. It must not move afterwards.
zm_status zm_equip_execution(zm_execution *execution, const zm_tensor *tensors, zm_arena *arena);

/// Sets up a worker's memory. The thread that first uses it does so, so that it lies near that
/// core.
void zm_ready_worker(zm_worker *worker);

/// Forgets what the workers of the last run told each other.
void zm_reset_execution(const zm_execution *execution);

#endif
