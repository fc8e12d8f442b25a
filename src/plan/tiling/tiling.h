// The result of the tiling phase: the loops of a pass, and how it reaches each operand.
//
// The loops, or dims, are cut into tiles. A tile is one or more lines, along which the vector lanes
// run, and the program of the pass runs on one line at a time.
#ifndef ZM_PLAN_TILING_TILING_H
#define ZM_PLAN_TILING_TILING_H

#include "plan/partition/partition.h"
#include "simd/abi.h"

/// One loop: one axis, or several merged. Dim 0 is the innermost.
typedef struct zm_dim {
    int64_t extent;
    int64_t tile;         ///< the extent of a whole tile
    int axis;             ///< the outermost of them
    int64_t per_position; ///< if not 0, `axis` is ragged, and the extent is this times its own
    bool reduced;
} zm_dim;

/// How the program sees an operand.
typedef enum zm_mode {
    ZM_MODE_DIRECT,  ///< in place, though an end of a line may go through padded scratch
    ZM_MODE_SCALAR,  ///< in place, and the same all along a line
    ZM_MODE_PACKED,  ///< copied to scratch before each tile, or from it after
    ZM_MODE_COUNTER, ///< as its value at the start of the line
    ZM_MODE_TABLE,
    ZM_MODE_LINE,
    ZM_MODE_INDICES, ///< not at all: gathers read it in place
    ZM_MODE_FIELD,   ///< through the port that leads its records, which stages move whole
} zm_mode;

/// Where an operand lies in records that it shares with others.
typedef struct zm_field {
    int leader;       ///< the port that has the lowest field in use
    int number, last; ///< its own field and the highest in use, counted from the leader's
    int count;        ///< of the fields in use
} zm_field;

/// How the loops move through an operand.
typedef struct zm_traversal {
    zm_mode mode;
    bool streams; ///< its stores bypass the cache
    bool repeats; ///< all blocks of its packed line are alike, so stages read the first alone
    zm_fetch fetch;
    bool is_fetched_by_sweep; ///< a slab ahead, and not by the pass
    bool is_column; ///< it is packed, or if written prefetched, along with the other columns
    int n_fields;   ///< if not 0, it is packed from records of so many elements, or to them
    zm_field field; ///< if it has a count, stages shuffle the records
    /// The traffic of packing is apart from that of the program, which sees scratch.
    bool streams_packed;
    zm_fetch packed_fetch;
    int32_t rows_ahead;           ///< the bytes of its next rows that a gather prefetches
    int64_t step, line_step;      ///< bytes to the next element and line, as the program sees them
    const char *table;            ///< of a TABLE, or of the position; NULL if it would be all zeros
    const char *fill;             ///< what a gather gives for an index that is out of range
    int64_t start;                ///< its offset at the start of all dims, some being reversed
    int64_t strides[ZM_MAX_RANK]; ///< by dim
} zm_traversal;

/// How a reduction takes in a tile.
typedef enum zm_strategy {
    // The tile is several lines, and each is a row that is reduced along the lanes.
    ZM_ROW_BY_ROW,    ///< each as soon as the program has run on it
    ZM_ROWS_AT_ONCE,  ///< all in one call, straight from memory
    ZM_ROWS_IN_CHAIN, ///< by the program itself, to ZM_PARTIALS values each, and those in one call
    // The tile is several lines, and each lane has a column of its own.
    ZM_COLUMNS,          ///< each line joins the result once the program has run on it
    ZM_COLUMNS_AT_ONCE,  ///< all lines in one call, straight from memory
    ZM_COLUMNS_IN_CHAIN, ///< the program itself joins each line to those before it
    // The tile is one line, of many short rows.
    ZM_SHORT_ROWS,             ///< each is reduced along the lanes
    ZM_SHORT_COLUMNS,          ///< they are reduced into one
    ZM_SHORT_COLUMNS_IN_CHAIN, ///< by the program itself, if they fill ZM_PARTIALS and none rounds
    ZM_REGROUPED,              ///< the values are copied into such columns first
} zm_strategy;

typedef struct zm_method {
    zm_strategy strategy;
    const zm_reducer_loops *loops; ///< within a tile
    const zm_reducer_loops *tree;  ///< between tiles: the same, unless the result is wider
    int64_t size, result_size;     ///< bytes in a value, and in the result
    bool gives_index;
    zm_narrow_extreme narrow; ///< takes in the values, if they are narrower than `size`
} zm_method;

/// The partial results of a pass's reductions. Each tile along the reduced dims is a leaf, and
/// leaves join pairwise. Threads take whole subtrees, so their number changes no bits.
typedef struct zm_tree {
    int64_t width;                  ///< results in a whole tile
    int64_t strides[ZM_MAX_RANK];   ///< among them, by dim
    int64_t regrouped[ZM_MAX_RANK]; ///< strides of the ZM_REGROUPED copy
    int64_t work_width;             ///< partial results that a tile has before they are joined
    int64_t n_leaves;
    int64_t subtree, n_subtrees; ///< leaves in a unit of work, a power of two, and such units
    /// Threads then share the joining of the subtrees, by slices of each tile along one kept dim.
    int sliced_dim, n_joining_parts;
    int64_t slice, n_slices;
    bool may_stop; ///< a leaf can decide all that the pass gives, as a true one does for ANY
} zm_tree;

typedef struct zm_tiling {
    int n_dims, n_tile_dims;
    bool by_lines;         ///< dim 1 counts a tile's lines; otherwise a tile is one line
    bool is_one_line;      ///< and all its operands are in place, so that it needs no loops
    bool unpacks, streams; ///< one of its operands does
    bool has_records;      ///< the same
    bool gathers;          ///< the same
    bool overruns_borders; ///< dim 0 is several rows, with the borders that other passes write
    bool overruns_inputs;  ///< a line is several rows, as far apart as in an input: see `packed`
    int n_parts;
    int leading_port;         ///< whose cache lines the blocks start on, or ZM_NO_OPERAND
    int first_column;         ///< the first port that is a column, or ZM_NO_OPERAND
    int64_t n_tiles;          ///< along the kept dims
    int64_t n_slabs;          ///< whose tiles the parts share: 1 unless the slabs are spread
    zm_traversal *traversals; ///< one for each operand
    zm_method *methods;       ///< one for each reduction
    zm_dim dims[ZM_MAX_RANK];
    int64_t packed[ZM_MAX_RANK]; ///< strides of a packed tile, by dim
    zm_tree tree;
} zm_tiling;

/// The elements in a block of lanes of `size` bytes.
static inline int64_t zm_block_of(const zm_backend *backend, size_t size) {
    return backend->block * (int64_t)sizeof(uint32_t) / (int64_t)size;
}

/// What the passes of a plan run on.
typedef struct zm_target {
    const zm_backend *backend;
    bool fast_math;
    int threads;
    double bytes; ///< of the tensors in use
    bool beyond_cache;
    bool takes_short_lines; ///< see zm_suits_short_lines
} zm_target;

zm_target zm_target_of(const zm_kernel *kernel, const zm_regions *regions, int threads);

/// Whether slabs that take `work` in all are too few to keep the threads busy. They are then
/// spread: all go through one pass before any goes through the next, and the threads share their
/// tiles. The tiles stay the same, and so do the bits.
bool zm_spreads_slabs(const zm_slabs *slabs, double work, int threads);

/// Whether stages would run short rows faster in place than packed, each as a line. The pass is
/// then tiled again. That depends on the back end, which the key of a compiled loop must not.
bool zm_suits_short_lines(const zm_tiling *tiling, const zm_pass *pass, const zm_target *target);

bool zm_has_inner_pass(const zm_pass *pass);

/// The inner pass of operand `k`, made to fill one tile of `outer`. Fails only for want of memory.
zm_status zm_fit_inner_pass(zm_pass *out, const zm_pass *outer, const zm_tiling *tiling, int k,
                            zm_arena *arena);

/// Fails only for want of memory.
zm_status zm_tile_pass(zm_tiling *out, const zm_pass *pass, bool spread, const zm_target *target,
                       zm_arena *arena);

/// Tiles were cut small for the sake of scratch. This undoes that, if all operands are now in
/// place.
void zm_enlarge_tiles(zm_tiling *tiling, const zm_pass *pass);

/// How many dims make up a line.
static inline int zm_line_dims(const zm_tiling *tiling) {
    return tiling->by_lines ? 1 : tiling->n_tile_dims;
}

/// The elements in a line of a whole tile, with those that each row may overrun.
static inline int64_t zm_line_length(const zm_tiling *tiling) {
    const int last = zm_line_dims(tiling) - 1;
    return tiling->packed[last] * tiling->dims[last].tile;
}

/// How many dims of a packed operand are in scratch: one line will do if all are alike.
static inline int zm_packed_dims(const zm_tiling *tiling, const zm_traversal *traversal) {
    return tiling->by_lines && !traversal->line_step ? 1 : tiling->n_tile_dims;
}

/// Whether the lines of a tile all go into the same results.
static inline bool zm_lines_reduce(const zm_tiling *tiling) {
    return tiling->by_lines && tiling->n_tile_dims > 1 && tiling->dims[1].reduced;
}

static inline bool zm_is_in_chain(const zm_method *method) {
    return method->strategy == ZM_ROWS_IN_CHAIN || method->strategy == ZM_COLUMNS_IN_CHAIN ||
           method->strategy == ZM_SHORT_COLUMNS_IN_CHAIN;
}

#endif
