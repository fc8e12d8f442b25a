// A schedule: all that a run does, for one kernel on one set of shapes and strides.
//
// A run is a sequence of passes. A pass walks some axes of the iteration space in tiles; a tile is
// one or more lines of contiguous elements; and a line goes through the pass's steps, a span at a
// time. Where reductions feed more work, a few rows, a slab, go through several passes together.
#ifndef ZM_PLAN_SCHEDULE_H
#define ZM_PLAN_SCHEDULE_H

#include "plan/space.h"
#include "simd/abi.h"
#include "tensor/layout.h"

typedef enum zm_role {
    ZM_ROLE_INPUT,
    ZM_ROLE_OUTPUT,
    ZM_ROLE_SHARED,  ///< a value that one pass leaves for others
    ZM_ROLE_LOCAL,   ///< the same, for one slab, in its worker's scratch
    ZM_ROLE_COUNTER, ///< no memory: an element's offset is its value
} zm_role;

/// Elements, laid out along the axes of the iteration space.
typedef struct zm_buffer {
    zm_role role;
    int number; ///< of an input or an output; for other values, of their node
    zm_dtype dtype;
    zm_footprint footprint; ///< of an input or an output
    uint64_t lies_on;       ///< the inputs that an output is, in this run
    char *data;             ///< of a SHARED one; an input's or an output's is set for each run
    size_t scratch;         ///< where a LOCAL one starts
    int64_t size;           ///< bytes in an element
    int64_t strides[ZM_MAX_RANK];
} zm_buffer;

/// How the steps of a pass see a buffer.
typedef enum zm_access {
    ZM_ACCESS_DIRECT,  ///< in place, but for a line's tail, which goes through padded scratch
    ZM_ACCESS_SCALAR,  ///< in place, and the same all along a line
    ZM_ACCESS_PACKED,  ///< copied to scratch before each tile, or from it after
    ZM_ACCESS_COUNTER, ///< as its value at the start of the line
    ZM_ACCESS_TABLE,   ///< no buffer: what the counter before it adds along the line
    ZM_ACCESS_LINE,    ///< no buffer: a line of values in scratch, for a reduction to read
} zm_access;

typedef struct zm_operand {
    const zm_buffer *buffer;
    zm_access access;
    bool writes, streams;
    bool read_later;  ///< by another pass over the same slab
    int n_folds;      ///< that read it
    uint64_t hazards; ///< inputs that are read after it is written: on one, it waits in its pad
    zm_fetch fetch;
    int64_t size;
    int64_t step, line_step;      ///< bytes to the next element and line, as the steps see them
    size_t scratch;               ///< where its pad, packed tile, count or line is
    zm_stage_fn folding_store;    ///< for a LINE: a stage that can do its one fold's work
    char *table;                  ///< of a TABLE
    int64_t start;                ///< its offset at the start of all dims, some being reversed
    int64_t strides[ZM_MAX_RANK]; ///< by dim
} zm_operand;

/// One loop of a pass: one axis, or several merged. Dim 0 is the innermost.
typedef struct zm_dim {
    int64_t extent;
    int64_t tile;         ///< the extent of a whole tile
    int64_t per_slab_row; ///< if not 0, the extent is this times the rows of the slab
    bool reduced;
} zm_dim;

typedef enum zm_step_kind { ZM_STEP_CHAIN, ZM_STEP_CALL, ZM_STEP_COPY } zm_step_kind;

/// What a stage does, for zm_plan_explain.
typedef struct zm_note {
    const char *name;
    zm_form form;
} zm_note;

typedef struct zm_step {
    zm_step_kind kind;
    union {
        struct {
            const zm_transfers *transfers;
            const zm_stage *stages;
            const zm_note *notes;
        } chain;
        struct {
            const zm_node *node;
            const int32_t *inputs;
            int32_t output;
        } call;
        struct {
            int32_t from, to;
            size_t size;
        } copy;
    };
} zm_step;

/// A port that stays put while a pass runs: a constant, or a slot for a span of values.
typedef struct zm_fixture {
    zm_lane *constant;
    zm_dtype dtype;
    size_t scratch;
} zm_fixture;

/// A reduction that a pass takes of its lines.
typedef struct zm_fold {
    const zm_node *node;
    const zm_reduction *loops; ///< within a tile
    const zm_reduction *tree;  ///< between tiles: the same, unless the result is wider
    int source;                ///< the operand that has its values
    zm_operand result;         ///< with strides along the kept dims
    int64_t size;              ///< bytes in a value
    bool locates;              ///< it gives indices
    size_t stack;   ///< where its partials are, a level for each bit of the count of tiles
    size_t work;    ///< where it folds a tile
    char *subtrees; ///< a level for each unit of work, if the reduced tiles are shared out
} zm_fold;

/// How the reduced and the kept dims lie in a tile of one line.
typedef enum zm_grouping {
    ZM_REDUCED_INSIDE, ///< rows, each reduced along the lanes
    ZM_KEPT_INSIDE,    ///< rows, reduced into one
    ZM_REGROUPED,      ///< the same, once the values are copied into that order
} zm_grouping;

/// What the folds of a pass have in common.
typedef struct zm_folding {
    zm_grouping grouping;
    int64_t width;                  ///< results in a whole tile
    int64_t partial[ZM_MAX_RANK];   ///< strides among them, by dim
    int64_t regrouped[ZM_MAX_RANK]; ///< strides of the ZM_REGROUPED copy
    zm_operand position;            ///< a counter: the logical index that ARGMIN and ARGMAX give
    int64_t *positions;             ///< a table of it, laid out as the values that are folded
    int64_t work_width;             ///< partials that a tile has before they are folded
    int64_t n_leaves;               ///< tiles along the reduced dims
    int64_t subtree, n_subtrees;    ///< leaves in a unit of work, a power of two, and such units
} zm_folding;

typedef struct zm_pass {
    int n_dims, n_tile_dims;
    zm_dim dims[ZM_MAX_RANK];
    bool by_lines;               ///< dim 1 counts a tile's lines; otherwise a tile is one line
    int64_t packed[ZM_MAX_RANK]; ///< strides of a packed tile, by dim
    bool is_one_line;            ///< and all its operands are in place, so that it needs no walk
    bool unpacks, streams, has_hazards; ///< one of its operands does
    int64_t span;                       ///< elements that go through all steps before the next do
    int64_t n_tiles;                    ///< along the kept dims
    int n_parts;

    int n_operands, n_fixtures, n_steps, n_folds;
    zm_operand *operands; ///< the first ports
    zm_fixture *fixtures; ///< the other ports
    zm_step *steps;
    zm_fold *folds;
    zm_folding folding;
    size_t first_port; ///< among a worker's
} zm_pass;

/// The rows that go through the passes of a ZM_ROUND_SLABS together.
typedef struct zm_slabs {
    zm_axis_set axes; ///< that are cut; none if there are no slabs
    int axis;         ///< the one of them of which a slab has `rows` positions rather than one
    int64_t rows, count;
} zm_slabs;

typedef enum zm_round_kind {
    ZM_ROUND_PASS,
    ZM_ROUND_JOIN, ///< of the subtrees that the round before left
    ZM_ROUND_SLABS,
} zm_round_kind;

/// Work whose parts may run at the same time.
typedef struct zm_round {
    zm_round_kind kind;
    const zm_pass *passes;
    int n_passes, n_parts;
} zm_round;

/// Where an operand is in the tile that is running.
typedef struct zm_cursor {
    char *origin;   ///< the buffer's element 0
    int64_t start;  ///< the offset of the pass's first element from it
    int64_t offset; ///< the offset of the tile's
    char *line;     ///< what the steps see of the current line
    struct {
        int64_t offset, length, n_lines;
    } held; ///< what a packed input's scratch holds
} zm_cursor;

/// The memory of one part.
typedef struct zm_worker {
    char *scratch;
    zm_port *ports;
    zm_cursor *cursors;
} zm_worker;

typedef struct zm_schedule {
    const zm_kernel *kernel;
    const zm_backend *backend;
    zm_space space;
    zm_slabs slabs;
    zm_buffer *inputs, *outputs;       ///< one array
    uint64_t reads;                    ///< a bit for each input that a pass reads
    uint64_t in_place[ZM_MAX_OUTPUTS]; ///< the inputs that each output may lie exactly on
    bool streams;
    bool is_tiny; ///< it is one line, shorter than a block
    int n_passes, n_rounds, n_workers;
    zm_pass *passes;
    zm_round *rounds;
    zm_worker *workers;
} zm_schedule;

/// Plans for at most `threads` parts at a time. `tensors` are the inputs and then the outputs, the
/// latter from zm_output_layout. Fails only for want of memory.
zm_status zm_schedule_create(zm_schedule *schedule, const zm_kernel *kernel, const zm_space *space,
                             const zm_tensor *tensors, int threads, zm_arena *arena);

zm_status zm_schedule_explain(const zm_schedule *schedule, FILE *stream);

static inline int64_t zm_least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t zm_most(int64_t a, int64_t b) { return a > b ? a : b; }

/// How many pieces of `size` cover `count`.
static inline int64_t zm_pieces(int64_t count, int64_t size) {
    return count / size + (count % size != 0);
}

/// The bytes that `count` partials take, padded to whole vectors and cache lines. If there are
/// indices, they take the second half.
static inline size_t zm_partials_bytes(const zm_fold *fold, int64_t count) {
    const size_t size = (size_t)zm_most(fold->size, fold->result.size) << fold->locates;
    return size * (((size_t)count + 31) & ~(size_t)15);
}

#endif
