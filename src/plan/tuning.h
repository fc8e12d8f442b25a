// The sizes that plans are cut to. They are constants rather than facts about the CPU, since some
// of them decide the order of a reduction.
#ifndef ZM_PLAN_TUNING_H
#define ZM_PLAN_TUNING_H

#include <stdint.h>

/// These shape reductions: changing one changes bits. All count elements.
enum {
    ZM_LEAF = 2048,     ///< in a tile of a reduction; tiles join pairwise
    ZM_TILE_UNIT = 128, ///< lines are cut to multiples of this, which are whole 32-bit blocks
    ZM_LEAF_LINES = 64, ///< rows that an outer axis sums in order
    ZM_SHORT_ROW = 16,  ///< rows under this sum in order, side by side in the lanes
    ZM_LONG_LINE = 512, ///< shorter rows share a line, and so a tail
    ZM_STRIP = 256,     ///< the least that a slab takes of each row, if it cannot take whole rows
    ZM_PATCH_WIDTH = 1024, ///< of a tile with a transposed operand
    ZM_LARGE_TILE = 16384, ///< in a tile that need not fit the L1 cache
    ZM_SLAB = 16384,       ///< in the rows that go through all passes together
    ZM_LARGEST_SLAB = 1 << 18,
    ZM_FEWEST_SLABS = 8, ///< fewer could not occupy the threads, so each pass is threaded instead
};

_Static_assert(64 * ZM_PATCH_WIDTH <= 1 << 16,
               "the largest tile's sum of 16-bit values fits 32 bits");

/// These shape scans and the sums of groups: changing one changes bits.
enum {
    ZM_SWEPT_SLAB = 4096,     ///< elements in a slab of a sweep
    ZM_SCAN_LEAF = 1024,      ///< elements along a row whose total is carried to those after them
    ZM_IDS_FOR_A_ROW = 8,     ///< that pay for clearing and collecting a row of one more table
    ZM_FEW_TABLES = 8,        ///< with more tables than this, a row needs as many times more ids
    ZM_HOT_TABLES = 32 << 10, ///< bytes in the tables that take turns, which stay in the L1 cache
    ZM_ALL_TABLES = 32 << 20, ///< bytes in those of all chunks, unless one alone has more
    ZM_CHUNK_STEPS = 4,       ///< slabs in a chunk, at the least
    ZM_MOST_CHUNKS = 64,
};

/// These change the speed of sweeps alone.
enum {
    ZM_SWEEPING_COST = 6,     ///< of an element, in the unit of cost.h
    ZM_FILTERED_ROW = 32,     ///< elements in the longest row that is filtered element by element
    ZM_COLD_TABLE_RATIO = 32, ///< a table of groups is slow from this fraction of the cache on
};

/// These decide which values get buffers, and so can change the loops of a reduction too. A cost
/// is in the unit of cost.h.
enum {
    ZM_COSTLY = 8,           ///< the cost of a math function or a user's, at the least
    ZM_REDUCING_COST = 2,    ///< of taking an element into a reduction
    ZM_HOIST_RATIO = 8,      ///< how much smaller a cheap value must be to get a pass of its own
    ZM_PASS_COST = 512,      ///< of starting a pass
    ZM_MOST_REPEATS = 4,     ///< passes that may each compute a costly value, however large it is
    ZM_RUNAWAY_COST = 16384, ///< that passes may repeat for a value of pairs before it is stored
    ZM_DEEPEST_INNER_PASS = 4,
    ZM_MOST_INNER_PASSES = 1024, ///< for one value
};

/// These decide where a view stops moving down, and the value behind it is stored instead.
enum {
    ZM_TEMPORARY_COST = 64, ///< that views may repeat for each element of a value
    ZM_MOST_USES = 1024,    ///< of a computed value, each at other elements
    ZM_MOST_PIECES = 128,   ///< into which joins may cut an operand
    ZM_SHORT_WINDOW = 8,    ///< the longest over a join that is taken position by position
};

/// A short axis is unrolled: each position along it becomes a piece, and the lanes run along
/// another.
enum {
    ZM_SHORT_AXIS = 4,            ///< the longest that is unrolled where it is innermost in memory
    ZM_SHORT_REDUCTION = 9,       ///< the most elements of a reduction that is unrolled
    ZM_MOST_UNROLLED_AXES = 2,    ///< behind one value
    ZM_MOST_UNROLLED_NODES = 512, ///< in a kernel that is unrolled at all
};

/// A kernel is refused if its pieces have more operands than this, with each piece counted as
/// ZM_PIECE_OPERANDS more. It keeps planning within about a second.
enum { ZM_MAX_EXPANSION = 1 << 20, ZM_PIECE_OPERANDS = 32 };

/// These change speed alone.
enum {
    ZM_SPAN_BYTES = 24 << 10,   ///< that the steps of a pass touch before they move on
    ZM_SHORT_SPAN_BYTES = 4096, ///< the same beyond the cache, where steps share the bus
    ZM_SHARING_LINES = 16,      ///< in a tile, if they all read the same packed line
    ZM_FEW_SHORT_LINES = 4,     ///< the fewest that make up for starting a tile
    ZM_LINE_START_COST = 256,   ///< or that of a tail, as elements that could be packed
    ZM_WIDEST_OVERRUN = 64, ///< elements between two rows that are cheaper to compute than to skip
    ZM_ALIGNED_LINE = 2048, ///< elements that make up for a head, in the cache
    ZM_RAGGED_STREAM_BYTES = 8192, ///< in a streamed line, that make up for edges that are cached
    ZM_REUSE_BYTES = 256 << 10,    ///< of a tensor that stay in the cache once they are read
    ZM_PACKED_BYTES = 16 << 10,    ///< of scratch for the operands that each tile packs anew
    ZM_COLUMN_STEP = 64,       ///< bytes between its elements, from which on an operand is a column
    ZM_MOST_COLUMNS = 32,      ///< that are packed together
    ZM_SCANNED_TILE = 1 << 16, ///< elements in a tile that is only read, as for a maximum
    ZM_MOST_PORTIONS = 16,     ///< of a part, which other threads can take over one by one
    ZM_AWAKE_RATIO = 16, ///< how much less than zm_grain is worth a thread that is awake already
    ZM_NARROWEST_SLICE = 64, ///< results that a thread joins
    ZM_FEW_INDICES = 48,     ///< in a row, too few to pay for a call of the back end's gather
    ZM_LARGE_TABLE_BYTES = 4 << 20, ///< from which on a gather beyond the cache prefetches its rows
    ZM_ROW_FETCH_BYTES = 1024,      ///< and by how much
    ZM_PATCH_PADDING = 80,          ///< elements between the packed lines of a transposed operand
    ZM_LARGE_PATCH_BYTES = 512 << 10, ///< of transposed operands in a tile, beyond the cache
};

/// The least work, in elements times their cost, that is worth a thread. Tests lower it.
extern int64_t zm_grain;

/// A pass over more bytes than this prefetches its inputs and streams its outputs. Tests lower it.
extern int64_t zm_cache_bytes;

/// ZM_SLAB, unless a test lowers it to give small tensors slabs and inner passes too.
extern int64_t zm_slab_size;

#endif
