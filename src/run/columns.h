// Operands that take one element from each row, as the borders of a stencil do, share cache lines.
// They are packed together, a few rows at a time: one after another, each would find those lines
// gone.
#ifndef ZM_RUN_COLUMNS_H
#define ZM_RUN_COLUMNS_H

#include "run/tile.h"

/// Packs the inputs that are columns, and prefetches such outputs. Their cursors must be open.
void zm_pack_columns(const zm_walk *walk);

#endif
