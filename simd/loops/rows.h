// Takes a loop through the rows of a tile, and through the steps of each row.
#ifndef ZM_SIMD_LOOPS_ROWS_H
#define ZM_SIMD_LOOPS_ROWS_H

#include "simd/loops/lanes.h"

/// The output to whose cache lines the steps are aligned.
typedef struct leading_output {
    int port;
    int size, fields; ///< of its elements and in its records; 0 if there is no such output
} leading_output;

/// What the generator knows about a loop. These change its speed alone.
typedef struct loop_traits {
    int lane_bits; ///< 32, or fewer if all its values have small lanes
    int cost;      ///< of one element, in plain ops
    int most_live; ///< vectors that it needs at once, for each vector of a step
    leading_output leading;
    bool in_slabs;     ///< so that what it prefetches is needed much later
    bool reduces_rows; ///< so that a row's steps must start at its first element
    int usual_length;  ///< of a row, if that was short in the example; otherwise 0
} loop_traits;

typedef void (*step_fn)(const port *ports, void *const *reductions, step s);
typedef void (*row_fn)(const zm_loop_port *ports, void *const *batches, row r);

ALWAYS_INLINE port elements(zm_loop_port p, row r) {
    return (port){p.at + r.number * p.row_step, .ahead = p.ahead, .to_l1 = !r.in_slabs};
}

/// A cache line in which a row starts or ends is not streamed, and the stores behind it would wait
/// while it comes from memory.
ALWAYS_INLINE void fetch_if_shared(uintptr_t edge) {
    if (edge % CACHE_LINE)
        __builtin_prefetch((const char *)edge, 1, 3); // NOLINT(*-int-to-ptr)
}

/// `size` is that of a record.
ALWAYS_INLINE port output(zm_loop_port p, int size, row r) {
    char *at = p.at + r.number * p.row_step;
    if (r.is_far && p.streams) {
        fetch_if_shared((uintptr_t)at + (uintptr_t)(r.length * size));
        fetch_if_shared((uintptr_t)at + (uintptr_t)p.row_step);
    }
    return (port){at, .streams = p.streams && (uintptr_t)(at + r.head * size) % CACHE_LINE == 0};
}

ALWAYS_INLINE uint64_t bits_at(const char *at, int size) {
    union {
        uint8_t of1;
        uint16_t of2;
        uint32_t of4;
        uint64_t of8;
    } element;
    memcpy(&element, at, (size_t)size);
    return size == 1   ? element.of1
           : size == 2 ? element.of2
           : size == 4 ? element.of4
                       : element.of8;
}

ALWAYS_INLINE port scalar(zm_loop_port p, int size, row r) {
    return (port){.bits = bits_at(p.at + r.number * p.row_step, size)};
}

ALWAYS_INLINE port counter(zm_loop_port p, int size, row r) {
    return (port){.bits = bits_at(p.at, size) + (uint64_t)r.number * (uint64_t)p.row_step};
}

/// Streamed and cached stores that meet in a cache line are slower than either, so only the steps
/// within whole lines are far.
ALWAYS_INLINE bool is_far_at(int64_t at, row r) {
    const int64_t unit = r.granule > r.lanes ? r.granule : r.lanes;
    return r.is_far && at >= r.head && at < r.head + ((r.length - r.head) & -unit);
}

/// The whole vectors after the head.
ALWAYS_INLINE int64_t run_whole_steps(step_fn run, const port *ports, void *const *reductions,
                                      row r) {
    const int64_t size = (int64_t)r.vectors * r.lanes;
    const int64_t end = r.head + ((r.length - r.head) & -(size > r.granule ? size : r.granule));
    int64_t at = r.head;
    for (; at < end; at += size)
        run(ports, reductions, (step){at, r.vectors, .is_far = r.is_far, r.is_short});
    if (r.has_short_steps)
        for (; r.length - at >= r.lanes; at += r.lanes)
            run(ports, reductions, (step){at, 1, .is_far = is_far_at(at, r), r.is_short});
    return at;
}

/// The head and the tail go round the same loop, which spares a copy of the step.
ALWAYS_INLINE void run_steps(step_fn run, const port *ports, void *const *reductions, row r) {
    for (bool in_head = r.head > 0;; in_head = false) {
        const int64_t end = in_head ? r.head : r.length;
        int64_t at = in_head ? 0 : run_whole_steps(run, ports, reductions, r);
        for (; at < end; at += r.lanes) {
            const bool is_whole = r.overlaps || end - at >= r.lanes;
            const int64_t start = r.overlaps && at > r.length - r.lanes ? r.length - r.lanes : at;
            run(ports, reductions,
                (step){start, 1, true, .count = is_whole ? r.lanes : (int)(end - at),
                       .is_far = !r.has_short_steps && is_far_at(at, r), r.is_short});
        }
        if (!in_head)
            return;
    }
}

enum {
    REGISTERS = VECTOR_BYTES == 32 ? 16 : 32,
    LIGHT_LOOP = 24,   ///< the most that a loop may cost for its branches to matter
    ALIGNED_ROW = 512, ///< the least length that pays for a head: to stream, or in 32-bit elements
};

/// The portable back end is for correctness, and is kept quick to build. In a loop that is not
/// light, waiting for results costs more than spilling them.
ALWAYS_INLINE int vectors_for(loop_traits traits) {
    if (!V_HAS_FMA)
        return 1;
    const bool fits = traits.most_live * MOST_VECTORS <= REGISTERS;
    return fits || traits.cost > LIGHT_LOOP ? MOST_VECTORS : 2;
}

/// The records from `start` to the first that starts a cache line, if any does.
ALWAYS_INLINE int64_t head_of(uintptr_t start, leading_output output) {
    enum { THIRD = 43 }; // modulo any power of two up to 128
    const int64_t gap = (int64_t)(-start % CACHE_LINE) / output.size;
    return output.fields == 3 ? gap * THIRD % (CACHE_LINE / output.size) : gap / output.fields;
}

ALWAYS_INLINE void run_rows(row_fn run, const zm_loop_port *ports, void *const *batches,
                            loop_traits traits, zm_loop_tile tile, int vectors) {
    const int size = traits.leading.size;
    const int64_t length =
        tile.is_far || size >= LANE_BYTES ? tile.length : tile.length * size / LANE_BYTES;
    const bool aligns = size && !traits.reduces_rows && length >= ALIGNED_ROW;
    const int lanes = VECTOR_BYTES * 8 / traits.lane_bits;
    // Without masks, part of a vector is slow. But an overlap would touch lines that were streamed.
    const bool overlaps = VECTOR_BYTES < 64 && !traits.reduces_rows && tile.may_repeat &&
                          !tile.is_far && tile.length >= lanes;
    const zm_loop_port leading = ports[traits.leading.port];
    for (int64_t number = 0; number < tile.rows; number++) {
        const uintptr_t start = (uintptr_t)leading.at + (uintptr_t)(number * leading.row_step);
        run(ports, batches,
            (row){.number = number,
                  .length = tile.length,
                  .head = aligns ? head_of(start, traits.leading) : 0,
                  .granule = size && tile.is_far ? CACHE_LINE / size : 1,
                  .lanes = lanes,
                  .vectors = vectors,
                  .has_short_steps = vectors > 1 && traits.cost <= LIGHT_LOOP,
                  .is_short = traits.usual_length > 0,
                  .overlaps = overlaps,
                  .in_slabs = traits.in_slabs,
                  .is_last = number == tile.rows - 1,
                  .is_far = tile.is_far});
    }
}

/// The vectors of a step that fills a cache line of the output. A line that is streamed in two
/// steps can take twice as long.
ALWAYS_INLINE int vectors_in_line(loop_traits traits) {
    const int bytes = VECTOR_BYTES * 8 / traits.lane_bits * traits.leading.size;
    return bytes * MOST_VECTORS <= CACHE_LINE ? MOST_VECTORS
           : bytes < CACHE_LINE               ? CACHE_LINE / bytes
                                              : 1;
}

/// Each call here is a copy of the loop, in which some of the tile is constant. Memory is fastest
/// when loads and streamed stores alternate closely, so a light loop takes short steps there,
/// unless each would then wait for the store of the one before it.
ALWAYS_INLINE void run_tile(row_fn run, const zm_loop_port *ports, void *const *batches,
                            loop_traits traits, const zm_loop_tile *tile) {
    const int vectors = vectors_for(traits);
    const bool is_light = V_HAS_FMA && traits.cost <= LIGHT_LOOP;
    const bool alternates = is_light && traits.leading.size && !traits.in_slabs;
    const int64_t rows = tile->rows;
    if (is_light && traits.usual_length && tile->length == traits.usual_length)
        run_rows(run, ports, batches, traits,
                 (zm_loop_tile){rows, traits.usual_length, tile->is_far, tile->may_repeat},
                 vectors);
    else if (is_light && !tile->is_far)
        run_rows(run, ports, batches, traits,
                 (zm_loop_tile){rows, tile->length, false, tile->may_repeat}, vectors);
    else if (alternates && vectors_in_line(traits) != vectors && !tile->aliases)
        run_rows(run, ports, batches, traits, *tile, vectors_in_line(traits));
    else
        run_rows(run, ports, batches, traits, *tile, vectors);
    v_leave();
}

#endif
