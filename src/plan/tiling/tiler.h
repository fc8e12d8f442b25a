// The steps of the tiling phase, which zm_tile_pass takes in this order.
#ifndef ZM_PLAN_TILING_TILER_H
#define ZM_PLAN_TILING_TILER_H

#include "core/integer.h"
#include "plan/tiling/tiling.h"
#include "plan/tuning.h"

/// Sets the dims, and the operands' strides along them. Fails only for want of memory.
zm_status zm_nest_loops(zm_tiling *tiling, const zm_pass *pass, zm_arena *arena);

/// Cuts the dims into tiles, and gives each operand its mode.
void zm_cut_tiles(zm_tiling *tiling, const zm_pass *pass, const zm_target *target);

/// The most positions that are worth computing in vain, to get from a row of `length` to the next.
int64_t zm_widest_overrun(const zm_pass *pass, int64_t length);

/// Cuts short rows into tiles of about `area` that overrun their inputs, and sets `packed`. Gives
/// false, with nothing changed, if that would not pay.
bool zm_cut_overrunning(zm_tiling *tiling, const zm_pass *pass, int64_t area);

/// The mode of an operand in such a tile, unless it is a scalar.
zm_mode zm_overrunning_mode(const zm_tiling *tiling, const zm_pass *pass, int k);

/// Lays each INNER operand out densely, along the whole dims or along those of a tile.
void zm_lay_out_inner(zm_tiling *tiling, const zm_pass *pass, bool in_tile);

/// Whether the order in which it takes its values can show in its result.
bool zm_reduction_rounds(const zm_reduction *reduction);

/// Gives each reduction its strategy, and shares the leaves among the parts.
void zm_arrange_reductions(zm_tiling *tiling, const zm_pass *pass, const zm_backend *backend);

/// Whether the index of a gather changes along the first `n_dims` dims, so that it must be packed.
bool zm_index_moves_along(const zm_tiling *tiling, const zm_operand *gather, int n_dims);

/// Gives each gather its fill.
void zm_prepare_gathers(zm_tiling *tiling, const zm_pass *pass, zm_arena *arena);

/// The port to whose cache lines the blocks are aligned, or ZM_NO_OPERAND.
int zm_leading_port(const zm_tiling *tiling, const zm_pass *pass);

/// Marks the operands that are packed together, as columns.
void zm_find_columns(zm_tiling *tiling, const zm_pass *pass);

/// Decides what a pass aligns its blocks to and, beyond the cache, what it prefetches and streams.
void zm_plan_traffic(zm_tiling *tiling, const zm_pass *pass, const zm_target *target);

#endif
