// The reductions of a pass. Each has a stack of partial results, which works as a binary counter:
// a new leaf joins the levels below it as a carry would. That is a pairwise sum in log n memory.
#ifndef ZM_RUN_REDUCTION_H
#define ZM_RUN_REDUCTION_H

#include "run/tile.h"

/// Tells the steps whether to reduce this line and those after it as they store them; the first two
/// lines of a tile need it. Gives true if zm_reduce_line has nothing to do before the last line.
bool zm_prepare_reductions(const zm_walk *walk, int64_t line);

/// Takes one line of the tile into the level `depth` of the stack of reduction `k`.
void zm_reduce_line(const zm_walk *walk, int k, int64_t line);

/// For a tree that may stop: whether the leaf at the level `depth` makes all others needless.
bool zm_leaf_decides(const zm_walk *walk);

/// Puts such a leaf there.
void zm_set_deciding_leaf(const zm_walk *walk);

/// Where a compiled loop leaves the result of each row or column of the tile, for reduction `k`.
char *zm_results_of_lines(const zm_walk *walk, int k);

/// Takes those into the level `depth` of its stack.
void zm_take_results_of_lines(const zm_walk *walk, int k);

/// Pushes the level `depth`, which has the `leaf`th leaf of a subtree, on each stack.
void zm_push_partials(zm_walk *walk, int64_t leaf);

/// Empties the stacks into the results for the tile.
void zm_deliver_results(zm_walk *walk);

/// Empties the stacks into the memory that all workers share for `unit`.
void zm_save_subtree(zm_walk *walk, int64_t unit);

/// Puts what was saved for `unit` at the level `depth`, from its `first` result on.
void zm_restore_subtree(const zm_walk *walk, int64_t unit, int64_t first);

#endif
