// The reductions of a pass. Each has a stack of partial results, which works as a binary counter:
// a new leaf joins the levels below it as a carry would. That is a pairwise sum in log n memory.
#ifndef ZM_RUN_FOLD_H
#define ZM_RUN_FOLD_H

#include "run/tile.h"

/// Tells the steps whether to fold this line and those after it as they store them; the first two
/// lines of a tile need it. Gives true if zm_fold_line has nothing to do before the last line.
bool zm_folds_prepare(const zm_walk *walk, int64_t line);

/// Takes one line of the tile into the level `depth` of the fold's stack.
void zm_fold_line(const zm_walk *walk, const zm_fold *fold, int64_t line);

/// Pushes the level `depth`, which has the `leaf`th leaf of a subtree, on each stack.
void zm_folds_push(zm_walk *walk, int64_t leaf);

/// Empties the stacks into the results for the tile.
void zm_folds_deliver(zm_walk *walk);

/// Empties the stacks into the memory that all workers share for `unit`.
void zm_folds_save(zm_walk *walk, int64_t unit);

/// Puts what was saved for `unit` at the level `depth`.
void zm_folds_restore(const zm_walk *walk, int64_t unit);

#endif
