// What a back end offers the engine.
//
// A stage works on one block: eight vectors, which a bank of eight registers can hold. It
// tail-calls the next stage of its chain, and the last one, a store, returns. A chain has one lane
// width and runs block by block.
#ifndef ZM_SIMD_ABI_H
#define ZM_SIMD_ABI_H

#include <zipmap/isa.h>

#include "simd/code.h"

enum {
    ZM_BLOCK_VECTORS = 8,
    ZM_MAX_BLOCK = 128, ///< elements in the largest block of 32-bit lanes
    ZM_MAX_CHAIN = 32,  ///< bounds the stack where the compiler makes no tail calls
    ZM_STAGE_OPERANDS = 4,
    ZM_MAX_BANKS = 3,
    ZM_NO_PORT = -1,
    ZM_STREAM_ALIGNMENT = 16,
    ZM_CACHE_LINE = 64,
    ZM_MAX_FIELDS = 4,
    ZM_PARTIALS = 32, ///< a float sum or product sends element i of a row to partial i mod this
};

/// Where an operand's elements are, for the span that is running.
typedef struct zm_port {
    char *at;
    bool stream;   ///< stores bypass the cache; `at` is then aligned to ZM_STREAM_ALIGNMENT
    bool reduces;  ///< see zm_reducer_loops
    int8_t moves;  ///< a mask for a block's offset: 0 in a slot that all blocks take turns with
    uint8_t size;  ///< of an element, and
    int32_t ahead; ///< how many bytes ahead a `fetch` stage prefetches
} zm_port;

/// A stage's true type depends on its ISA's vectors.
typedef void (*zm_stage_fn)(void);

/// A stage has its own copy of each operand's port, which saves it a look-up for each block.
typedef struct zm_stage {
    zm_stage_fn run;                  ///< NULL after the last stage of a chain
    zm_port ports[ZM_STAGE_OPERANDS]; ///< by operand position
} zm_stage;

/// Where a stage takes an operand from, or leaves its result. Bank `n` is ZM_BANK + n.
typedef enum zm_location { ZM_ABSENT, ZM_MEMORY, ZM_SCALAR_PORT, ZM_BANK } zm_location;

typedef struct zm_form {
    uint8_t result, operands[ZM_STAGE_OPERANDS]; ///< each a zm_location
    /// The stage may call a library, or needs all the registers: only its result is left in them.
    bool loses_banks;
} zm_form;

typedef struct zm_variant {
    zm_form form;
    zm_stage_fn run; ///< NULL ends a list
} zm_variant;

typedef enum zm_body {
    ZM_BODY_FLOAT,
    ZM_BODY_INT,
    ZM_BODY_UINT,
    ZM_BODY_FAST,
    ZM_BODY_END
} zm_body;

/// An op's list starts with the form that takes the first bank first and memory after.
typedef const zm_variant *const zm_stage_table[ZM_CODE_END][ZM_BODY_END];

/// How a tensor beyond the cache is prefetched.
typedef struct zm_fetch {
    int32_t ahead; ///< in bytes, or 0 if it is not
    bool to_l1;    ///< rather than to the L2 cache
} zm_fetch;

/// The stages of the commonest ops that convert an operand of another size as they load it. The
/// other operand and the result are in the first bank. The ops are on floats if the elements are.
typedef struct zm_converting_ops {
    zm_stage_fn add, multiply, subtract, subtract_from;
} zm_converting_ops;

/// The stages that move blocks between memory and registers. Lists of them are by bank.
typedef struct zm_transfers {
    /// Runs a chain on the elements from `first` to `end`, in whole blocks.
    void (*run_chain)(const zm_stage *chain, size_t first, size_t end);
    zm_stage_fn load[ZM_MAX_BANKS], splat[ZM_MAX_BANKS], store[ZM_MAX_BANKS];
    zm_stage_fn move[ZM_MAX_BANKS][ZM_MAX_BANKS];    ///< to one bank from another
    zm_stage_fn fetch_l1, fetch_l2;                  ///< prefetch their ports that have a size
    zm_stage_fn convert[ZM_DTYPE_END][ZM_MAX_BANKS]; ///< loads, by the dtype in memory
    zm_converting_ops converting[ZM_DTYPE_END];
    zm_stage_fn narrow[ZM_DTYPE_END]; ///< a store of a smaller size, from the first bank
    int lane_bits, n_banks;
} zm_transfers;

/// The stages for records of 2 to ZM_MAX_FIELDS lanes, by that number and by the field that they
/// have in a bank. Their first port has the records, and each further one another field.
typedef struct zm_record_stages {
    zm_stage_fn load[ZM_MAX_BANKS]; ///< into that bank; it prefetches if its port asks
    /// From the first bank. The other field of a pair may be in a later one, which is the index.
    zm_stage_fn store[ZM_MAX_BANKS];
} zm_record_stages;

typedef const zm_record_stages zm_record_table[ZM_MAX_FIELDS + 1][ZM_MAX_FIELDS];

/// The stages that give p*q - r*s and p*s + r*q, by the factor that they take from the first bank.
typedef struct zm_rotations {
    zm_stage_fn holding_p, holding_r;
} zm_rotations;

/// Reductions under way, side by side, or values on their way into some.
typedef struct zm_partials {
    char *values;
    /// Only ARGMIN and ARGMAX have these, each `base` too low. Values that are taken in whole lines
    /// may go without: their indices then rise by `step` along the reduced direction.
    int64_t *indices;
    int64_t base, step;
    int64_t row_bytes; ///< from one row of values to the next
    zm_fetch fetch;    ///< of the values
} zm_partials;

static inline int64_t zm_index_at(const zm_partials *partials, int64_t i) {
    return partials->base + (partials->indices ? partials->indices[i] : i * partials->step);
}

typedef struct zm_reducer_loops {
    /// Reduces each of `rows` rows of `length` values. `from` has indices for one row, rising.
    void (*rows)(const zm_partials *to, const zm_partials *from, int64_t rows, int64_t length);
    /// Reduces each column of such rows. Only ARGMIN and ARGMAX have it.
    void (*columns)(const zm_partials *to, const zm_partials *from, int64_t rows, int64_t length);
    /// Combines `count` partials with the identity, which copies them but for a sum of -0.
    void (*start)(const zm_partials *to, const zm_partials *from, int64_t count);
    /// Combines `count` partials with as many later ones. `to` may be `a`. Its base must be 0.
    void (*join)(const zm_partials *to, const zm_partials *a, const zm_partials *b, int64_t count);
    /// Halves 8 times `count` partials three times, as three joins would. NULL for ARGMIN and
    /// ARGMAX.
    void (*join_eighths)(const zm_partials *to, const zm_partials *from, int64_t count);
    /// Stages that store a block or, if their port `reduces`, spare the loops from reading it back.
    /// The first leaves ZM_PARTIALS values that reduce as the row would, and the second as each of
    /// so many columns would. The third joins the block with what is there. All take it from the
    /// first bank and lose the others. NULL for ARGMIN and ARGMAX.
    zm_stage_fn store_row, store_short_columns, store_columns;
} zm_reducer_loops;

typedef const zm_reducer_loops zm_reducer_table[ZM_REDUCE_END][ZM_BODY_END];

/// MIN, MAX, ANY, ALL, ARGMIN or ARGMAX of integers or bools that are narrower than a lane.
typedef struct zm_narrow_extreme {
    uint8_t size; ///< of a value; 0 if there is no such reduction
    bool is_signed, is_least;
    bool is_truth; ///< any value but 0 counts as true
} zm_narrow_extreme;

/// Rows of values, and the direction in which to reduce them. Columns have at most 256 rows.
typedef struct zm_lines {
    int64_t count, length;
    bool by_columns;
} zm_lines;

/// A copy between records of 2 to ZM_MAX_FIELDS elements and an array for each of their fields.
typedef struct zm_records {
    int64_t size, n_fields, count;
    char *records;
    /// Any but the first may be NULL. Such a field is a gap, which is never written, nor read
    /// beyond the last field that is in use.
    char *fields[ZM_MAX_FIELDS];
    bool outwards, streams; ///< to the records, and past the cache
    zm_fetch fetch;
} zm_records;

/// A copy of `rows` by `columns` elements. Strides are in elements, and nothing overlaps.
typedef struct zm_move {
    int64_t size, columns, rows;
    int64_t to_column, to_row, from_column, from_row;
    bool outwards;  ///< from scratch to a tensor,
    bool streams;   ///< and past the cache, if its rows are whole cache lines
    zm_fetch fetch; ///< of contiguous rows
} zm_move;

/// Small lanes, of 8 or 16 bits, have some integer ops and no math or reductions.
typedef struct zm_width {
    zm_stage_table *ops, *math;
    zm_stage_table *common; ///< the ops that have stages for every bank; the others use the first
    const zm_transfers *transfers;
    zm_reducer_table *reductions;
    zm_record_table *records;
    const zm_rotations *rotations;
} zm_width;

struct zm_gather; // in simd/gather.h

typedef struct zm_backend {
    int block; ///< elements in a block of 32-bit lanes, and in two of 64-bit ones
    zm_width lanes8, lanes16, lanes32, lanes64;
    void (*move)(char *to, const char *from, const zm_move *move);
    void (*move_records)(const zm_records *records);
    /// Leaves partials in 32-bit lanes, with indices if `to` has room for them.
    void (*reduce_narrow)(zm_narrow_extreme extreme, const zm_partials *to, const zm_partials *from,
                          zm_lines lines);
    void (*gather)(char *to, const char *table, const char *indices,
                   const struct zm_gather *gather);
    /// A memcpy that bypasses the cache.
    void (*stream)(char *to, const char *from, size_t bytes);
    /// Makes this thread's streamed stores visible to others.
    void (*fence)(void);
} zm_backend;

/// NULL unless zm_isa_available(isa).
const zm_backend *zm_backend_of(zm_isa isa);

/// The fastest way for this CPU to prefetch each of `n_tensors` that are read side by side.
zm_fetch zm_preferred_fetch(int n_tensors);

/// Whether this CPU's own prefetcher falls behind even where each load instruction has one tensor.
bool zm_prefetcher_lags(void);

/// The kernels for lanes of `dtype`.
static inline const zm_width *zm_width_of(const zm_backend *backend, zm_dtype dtype) {
    switch (zm_dtype_size(dtype)) {
    case sizeof(uint8_t): return &backend->lanes8;
    case sizeof(uint16_t): return &backend->lanes16;
    case sizeof(uint32_t): return &backend->lanes32;
    default: return &backend->lanes64;
    }
}

/// The stages for `code` in lanes of `dtype`, or NULL if it has no body for them.
const zm_variant *zm_variants_of(const zm_backend *backend, zm_code code, zm_dtype dtype,
                                 bool fast_math);

/// Whether `code` has stages for every bank in lanes of `dtype`.
bool zm_is_common(const zm_backend *backend, zm_code code, zm_dtype dtype);

const zm_reducer_loops *zm_reducer_loops_of(const zm_backend *backend, zm_reducer reducer,
                                            zm_dtype dtype);

#endif
