#include "plan/program/scratch.h"

#include "core/error.h"
#include "core/integer.h"
#include "plan/tuning.h"

/// Takes whole cache lines, and gives their offset.
static size_t take(zm_scratch *scratch, size_t bytes) {
    const size_t offset = scratch->bytes;
    scratch->bytes += (bytes + 63) & ~(size_t)63;
    return offset;
}

/// So short that what one span leaves in scratch is still in the L1 cache for the next to reuse.
static int64_t span_of(const zm_pass *pass, const zm_tiling *tiling, const zm_steps *steps,
                       bool beyond_cache) {
    const int64_t least = zm_max64(steps->block, ZM_MAX_BLOCK);
    const int64_t line = zm_ceil_div(zm_line_length(tiling), least) * least;
    int64_t bytes = 0;
    for (int k = 0; k < steps->n_fixed_ports; k++)
        if (steps->fixed_ports[k].is_carried)
            bytes += (int64_t)zm_dtype_size(steps->fixed_ports[k].dtype);
    for (int k = 0; k < pass->n_ports; k++)
        if (steps->hazards[k])
            bytes += pass->operands[k].size;
    if (bytes == 0 && steps->count <= 1)
        return line;
    for (int k = 0; k < pass->n_ports; k++)
        bytes += tiling->traversals[k].step;
    // Beyond the cache the steps take turns often, so that loads and stores overlap.
    const bool takes_turns = beyond_cache && steps->count > 1;
    int64_t span = least << takes_turns;
    while (span < line && 2 * span * bytes <= (takes_turns ? ZM_SHORT_SPAN_BYTES : ZM_SPAN_BYTES))
        span *= 2;
    return zm_min64(span, line);
}

/// In elements of `size` bytes. A tail may run up to a block past the end of a line.
static int64_t room_for(const zm_traversal *traversal, int64_t size, const zm_tiling *tiling,
                        int64_t block) {
    const int64_t line = zm_line_length(tiling);
    const int64_t n_lines = tiling->dims[1].tile;
    switch (traversal->mode) {
    case ZM_MODE_DIRECT: return traversal->streams ? 2 * block : block; // a tail and a head
    case ZM_MODE_PACKED: return (traversal->line_step ? tiling->packed[1] * n_lines : line) + block;
    case ZM_MODE_LINE: return traversal->line_step / size * n_lines + line + block;
    case ZM_MODE_TABLE: return 0;
    default: return 1;
    }
}

static void place_ports(zm_scratch *scratch, const zm_pass *pass, const zm_tiling *tiling,
                        const zm_steps *steps) {
    for (int k = 0; k < pass->n_ports; k++) {
        const int64_t size = pass->operands[k].size;
        const int64_t room =
            room_for(&tiling->traversals[k], size, tiling, zm_max64(steps->block, ZM_MAX_BLOCK));
        const int64_t held_back = steps->hazards[k] ? scratch->span : 0;
        const int64_t record = zm_max64(tiling->traversals[k].step, size);
        scratch->ports[k] = take(scratch, (size_t)(zm_max64(room, held_back) * record));
    }
    for (int k = 0; k < steps->n_fixed_ports; k++) {
        const zm_fixed_port *slot = &steps->fixed_ports[k];
        const int64_t count = slot->is_carried ? scratch->span : steps->block;
        // A cache line more, so that slots do not all fall on the same sets.
        if (!slot->constant)
            scratch->ports[pass->n_ports + k] =
                take(scratch, (size_t)count * zm_dtype_size(slot->dtype) + 1);
    }
}

/// The bytes that `count` partial results take, padded to whole vectors and cache lines.
static size_t partials_bytes(const zm_method *method, int64_t count) {
    const size_t size = (size_t)zm_max64(method->size, method->result_size) << method->gives_index;
    return size * (((size_t)count + 31) & ~(size_t)15);
}

static void place_partials(zm_scratch *scratch, const zm_pass *pass, const zm_tiling *tiling) {
    const zm_tree *tree = &tiling->tree;
    const size_t levels = (size_t)(65 - __builtin_clzll((uint64_t)tree->n_leaves));
    const size_t n_units =
        tree->n_subtrees > 1 ? (size_t)(tiling->n_slabs * tiling->n_tiles * tree->n_subtrees) : 0;
    size_t work = 0;
    size_t work_bytes = 0;
    for (int k = 0; k < pass->n_reductions; k++) {
        const zm_method *method = &tiling->methods[k];
        const size_t level = partials_bytes(method, tree->width);
        const size_t stack = take(scratch, levels * level);
        // Reductions finish a tile of one line in turn, so they can work in the same place.
        if (tiling->by_lines || partials_bytes(method, tree->work_width) > work_bytes) {
            work_bytes = partials_bytes(method, tree->work_width);
            work = take(scratch, work_bytes);
        }
        scratch->partials[k] =
            (zm_partial_places){stack, work, scratch->subtree_bytes, level, work_bytes};
        scratch->subtree_bytes += n_units * level;
    }
}

zm_status zm_lay_out_scratch(zm_scratch *out, const zm_pass *pass, const zm_tiling *tiling,
                             const zm_steps *steps, bool beyond_cache, zm_arena *arena) {
    *out = (zm_scratch){.span = span_of(pass, tiling, steps, beyond_cache),
                        .ports = ZM_NEW(arena, size_t, pass->n_ports + steps->n_fixed_ports),
                        .partials = ZM_NEW(arena, zm_partial_places, pass->n_reductions)};
    if (!out->ports || !out->partials)
        return zm_out_of_memory();
    place_partials(out, pass, tiling);
    place_ports(out, pass, tiling, steps);
    return ZM_OK;
}
