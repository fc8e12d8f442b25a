// What the steps of the partition phase share while they work on one region.
#ifndef ZM_PLAN_PARTITION_PARTITIONER_H
#define ZM_PLAN_PARTITION_PARTITIONER_H

#include "plan/partition/partition.h"

/// When a pass runs, relative to the slabs.
typedef enum zm_zone { ZM_BEFORE_SLABS, ZM_IN_SLABS, ZM_AFTER_SLABS, ZM_ZONE_END } zm_zone;

/// A node that a pass stores or, if it `reduces`, a REDUCE that the pass carries out.
typedef struct zm_sink {
    struct zm_sink *next;
    int32_t node;
    const zm_operand *to;
    bool reduces;
} zm_sink;

typedef struct zm_lifetime zm_lifetime;

/// A pass, before it has operands.
typedef struct zm_outline {
    struct zm_outline *next;
    zm_zone zone;
    int level; ///< how many reductions, one after another, it waits for
    int serial;
    zm_axis_set axes, reduced;
    const zm_axes *counted; ///< by its ARGMINs and ARGMAXs, in their order
    zm_sink *sinks;
    /// Of the buffers that it fills, and of those that it is the last to read.
    zm_lifetime *starting, *ending;
} zm_outline;

/// What is known of one node.
typedef struct zm_value_info {
    int uses, level;
    bool is_index;            ///< of a gather, which must find it in memory
    int cost;                 ///< of its longest chain of ops, back to reads and reductions
    int n_ops;                ///< at most so many lie behind it, back to the same
    int n_passes;             ///< at most so many need it
    uint64_t passes;          ///< a bit for each of them, by its serial modulo 64
    int depth;                ///< of the deepest inner pass among them
    bool is_inner;            ///< it is computed by an inner pass of each
    zm_zone zone;             ///< from which on it can be computed
    zm_outline *first, *last; ///< the passes that need it
    zm_axis_set needed_along; ///< their axes
    zm_outline *writer;       ///< the pass that puts it in memory, if one does
    const zm_operand *home;   ///< that memory
    const zm_pass *listed_in; ///< the latest pass that has it among its nodes
    int operand;              ///< of that pass, from which a reduction can take it
} zm_value_info;

/// Memory for buffers, which outlasts a region.
typedef struct zm_pool {
    size_t bytes;
    zm_lifetime *vacant[64]; ///< lifetimes that have ended, by the power of two of their size
} zm_pool;

/// A temporary has its memory from the first region that writes it to the last that reads it.
typedef struct zm_temporary {
    zm_lifetime *life;
    const zm_region *last;
} zm_temporary;

typedef struct zm_partitioner {
    const zm_regions *regions;
    const zm_region *region;
    zm_arena *arena;
    int order[ZM_MAX_RANK]; ///< the axes, from the innermost in memory
    const zm_slabs *slabs;
    zm_swept *swept;
    bool rows_fit;         ///< in the cache, so that any value may be kept from one pass to another
    bool is_series;        ///< of passes that would each repeat the work of all before them
    zm_value_info *infos;  ///< one for each node
    int32_t *stack, *list; ///< room for a number of each node, twice
    int n_inner_passes;
    zm_pool *shared, local;
    zm_temporary *temporaries; ///< by the number of their tensor
} zm_partitioner;

/// Decides whether to run in slabs, and cuts them. Gives whether rows fit the cache.
bool zm_cut_slabs(zm_slabs *out, const zm_region *region, const int *order);

/// The same for a region that has a sweep. It may replace the region with a copy that has a tally.
zm_status zm_cut_swept_slabs(zm_slabs *out, zm_partitioner *p);
zm_status zm_split_reductions(zm_slabs *slabs, zm_partitioner *p);

/// Tells the sweep where its feeds and its result are.
zm_status zm_finish_swept(const zm_partitioner *p, const zm_outline *outlines);

/// Whether a node is a reduction or a feed, whose value only later passes can read.
static inline bool zm_ends_pass(const zm_node *node) {
    return node->kind == ZM_NODE_REDUCE || node->kind == ZM_NODE_FORM;
}

/// The earliest zone for a pass that depends on values of the zone `ready`.
zm_zone zm_zone_for(const zm_partitioner *p, zm_zone ready, zm_axis_set kept);

/// Decides which values get a buffer and which pass fills it. Gives the passes in order.
zm_status zm_outline_passes(zm_outline **out, zm_partitioner *p);

/// Where a value is kept between the pass that computes it and those that use it.
typedef enum zm_keeping { ZM_NOWHERE, ZM_IN_BUFFER, ZM_IN_TILES } zm_keeping;

/// For a node whose users are all settled.
zm_keeping zm_choose_keeping(zm_partitioner *p, int32_t node);

/// An operand for a read or a store of the region.
zm_operand zm_tensor_operand(const zm_partitioner *p, const zm_access *access, int32_t node);

/// A buffer for a node's value, laid out in the inputs' order; NULL for want of memory. One that no
/// pass needs after the slabs holds one slab.
const zm_operand *zm_new_buffer(zm_partitioner *p, int32_t node);

/// Gives memory to the temporaries that the region writes, and takes it from those that it is the
/// last to read.
zm_status zm_start_temporaries(zm_partitioner *p);
void zm_end_temporaries(zm_partitioner *p);

/// Gives the buffers their addresses.
zm_status zm_place_buffers(zm_partitioner *p, zm_outline *outlines);

/// Lists the nodes, operands and reductions of a pass.
zm_status zm_complete_pass(zm_pass *out, zm_partitioner *p, const zm_outline *outline);

/// The inputs that a pass reads, itself or in its inner passes.
uint64_t zm_inputs_of(const zm_pass *pass);

/// Says which passes may overrun their rows. One that may write between them is moved ahead of the
/// passes that write there.
void zm_allow_overruns(zm_partition *partition, const zm_regions *regions);

/// Sets `reads` and `in_place` from the passes.
void zm_find_in_place(zm_partition *partition, int n_inputs);

/// Rules that out for what a sweep writes, and for what its feeders do, which may run twice.
void zm_forbid_in_place(zm_partition *partition, int n_inputs);

#endif
