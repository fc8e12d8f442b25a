// Operands that are fields of the same records, such as the channels of an image, are packed and
// unpacked together. Only a run can tell which those are, since they may be separate tensors.
#ifndef ZM_RUN_RECORDS_H
#define ZM_RUN_RECORDS_H

#include "run/tile.h"

/// Sets the `fields` of the walk's cursors, which must have their origins and starts.
void zm_match_fields(const zm_walk *walk);

/// For a port that is the first field of its records, moves all fields of the tile between scratch
/// and memory. For a later field it does nothing.
void zm_move_fields(const zm_walk *walk, int k);

#endif
