// What the phases of planning hand to each other. zm_schedule_create calls them in this order.
#ifndef ZM_PLAN_PLANNER_H
#define ZM_PLAN_PLANNER_H

#include "plan/schedule.h"

/// When a pass runs, relative to the slabs.
typedef enum zm_zone { ZM_BEFORE_SLABS, ZM_IN_SLABS, ZM_AFTER_SLABS, ZM_ZONE_END } zm_zone;

/// A node that a pass writes to a buffer, or for a REDUCE, folds into one.
typedef struct zm_sink {
    struct zm_sink *next;
    int32_t node;
    const zm_buffer *buffer;
    bool folds;
} zm_sink;

typedef struct zm_lease zm_lease;

/// A pass, before it has loops and steps.
typedef struct zm_draft {
    struct zm_draft *next;
    zm_zone zone;
    int level; ///< how many reductions, one after another, it waits for
    int serial;
    zm_axis_set axes, over;
    bool folds;
    zm_sink *sinks;
    zm_lease *starting, *ending; ///< of the buffers that it fills, and that it is the last to read
} zm_draft;

typedef enum zm_item_kind {
    ZM_ITEM_READ,
    ZM_ITEM_CONSTANT,
    ZM_ITEM_INDEX,
    ZM_ITEM_OP,
    ZM_ITEM_CONVERT,
    ZM_ITEM_NARROW,
    ZM_ITEM_CALL,
    ZM_ITEM_WRITE,
} zm_item_kind;

/// A node within one pass.
typedef struct zm_item {
    struct zm_item *next;
    zm_item_kind kind;
    const zm_node *node;
    zm_code code;
    zm_dtype lanes;
    int n_inputs;
    struct zm_item **inputs;
    int uses;               ///< by items that have not been emitted yet
    int cost;               ///< of its whole tree
    bool visited;           ///< by the walk that orders the items
    struct zm_item *writes; ///< the WRITEs of its value, linked by `next` until they are ordered
    int operand;            ///< of a READ, an INDEX or a WRITE
    /// The ports that have it, or -1.
    int32_t memory, scalar;
} zm_item;

/// Where a node's value comes from.
typedef struct zm_place {
    int32_t same; ///< the node that has its value: itself, unless it is SHAPED
    bool is_constant;
    zm_lane constant;
    int uses, level;
    int cost;                 ///< of its longest chain of ops, back to inputs and reductions
    int n_ops;                ///< at most so many lie behind it, back to the same
    int n_passes;             ///< at most so many need it
    zm_zone zone;             ///< from which on it can be computed
    zm_draft *first, *last;   ///< the passes that need it
    zm_axis_set needed_along; ///< their axes
    const zm_buffer *buffer;  ///< that holds it, if one does
    zm_draft *writer;         ///< the pass that fills that buffer
    zm_item *item;            ///< its item in the pass `item_of`
    const zm_draft *item_of;
} zm_place;

typedef struct zm_planner {
    zm_schedule *schedule;
    const zm_kernel *kernel;
    const zm_space *space;
    zm_arena *arena;
    int threads;
    int order[ZM_MAX_RANK]; ///< the axes, from the innermost in memory
    double bytes;           ///< of the tensors in use
    bool beyond_cache;
    bool rows_fit;    ///< a value of any shape may be kept from one pass to another
    zm_place *places; ///< one for each node
    size_t scratch;   ///< bytes of each worker's that are taken
} zm_planner;

/// The items of a pass, in the order in which they run.
typedef struct zm_listing {
    zm_item *items;
    zm_item **roots; ///< the values that are written
    int n_roots;
    int n_items, n_inputs; ///< items, and the inputs of them all
    int64_t cost;          ///< of one element
} zm_listing;

/// Sorts `axes` from the innermost in memory, as most of the operands have them. Gives their count.
int zm_order_axes(int *order, zm_axis_set axes, const zm_operand *operands, int n_operands);

/// Finds whether the tensors in use are beyond the cache.
void zm_weigh_tensors(zm_planner *planner);

/// Decides whether to run in slabs, and cuts them.
void zm_cut_slabs(zm_planner *planner);

/// Decides which values get a buffer and which pass fills it. Gives the passes in order.
zm_status zm_draft_passes(zm_draft **drafts, zm_planner *planner);

/// Gives memory to the buffers that the passes fill.
zm_status zm_lease_memory(zm_planner *planner, zm_draft *drafts);

/// Lists what a pass computes, and sets its operands and folds.
zm_status zm_list_items(zm_listing *listing, zm_pass *pass, zm_planner *planner,
                        const zm_draft *draft);

/// Orders the items so that few values wait in slots, and fuses them.
zm_status zm_order_items(zm_listing *listing, const zm_planner *planner);

/// Makes one stage of an OP and those before it, where a pattern fits.
void zm_fuse(zm_item *item, const zm_backend *backend);

/// Sets the dims of a pass, and its operands' strides along them.
void zm_nest_loops(zm_pass *pass, const zm_planner *planner, const zm_draft *draft);

/// Cuts the dims into tiles, and decides how each operand is accessed.
void zm_cut_tiles(zm_pass *pass, bool beyond_cache);

/// Lays out the partial results of a pass's folds, and shares its tiles among its parts.
zm_status zm_arrange_folds(zm_pass *pass, zm_planner *planner);

/// Decides what a pass beyond the cache prefetches and streams.
void zm_plan_traffic(zm_pass *pass, const zm_planner *planner, bool in_slabs);

/// Turns the items into steps.
zm_status zm_emit_steps(zm_pass *pass, const zm_planner *planner, const zm_listing *listing);

/// Sets the span, and gives scratch to the operands and slots.
void zm_place_scratch(zm_pass *pass, zm_planner *planner);

/// The values of a counter over a line of a tile, from 0, laid out by the strides `layout`.
void *zm_tabulate(const zm_pass *pass, const zm_operand *counter, const int64_t *layout,
                  zm_arena *arena);

/// A buffer of `role` that holds nothing yet.
zm_buffer *zm_new_buffer(zm_arena *arena, zm_role role, int number, zm_dtype dtype);

/// A buffer for a node's value, laid out in the inputs' order; NULL for want of memory. One that no
/// pass needs after the slabs holds one slab.
zm_buffer *zm_new_value_buffer(zm_planner *planner, int32_t node);

/// Takes whole cache lines of each worker's scratch, and gives their offset.
static inline size_t zm_take_scratch(zm_planner *planner, size_t bytes) {
    const size_t offset = planner->scratch;
    planner->scratch += (bytes + 63) & ~(size_t)63;
    return offset;
}

/// How many dims make up a line.
static inline int zm_line_dims(const zm_pass *pass) {
    return pass->by_lines ? 1 : pass->n_tile_dims;
}

/// The elements in a line of a whole tile.
static inline int64_t zm_line_length(const zm_pass *pass) {
    const int last = zm_line_dims(pass) - 1;
    return pass->packed[last] * pass->dims[last].tile;
}

#endif
