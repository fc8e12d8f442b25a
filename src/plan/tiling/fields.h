// Operands that lie side by side in the records of one tensor, as the parts of complex numbers do.
// A program can read such records in place, and write them if it has all their fields.
#ifndef ZM_PLAN_TILING_FIELDS_H
#define ZM_PLAN_TILING_FIELDS_H

#include "plan/tiling/tiling.h"

/// A pass with more ports packs its records, which keeps planning quick.
enum { ZM_MOST_GROUPED_PORTS = 96 };

/// Groups port `k` with others that have `mode`. One with no such neighbour leads itself.
zm_field zm_field_of(const zm_tiling *tiling, const zm_pass *pass, int k, zm_mode mode);

/// For a pass that runs as stages: leaves records unpacked where stages can shuffle them.
void zm_leave_records_in_place(zm_tiling *tiling, const zm_pass *pass);

#endif
