// Operands that lie side by side in the records of one tensor, as the parts of complex numbers do.
// A loop reads such records once for all their fields, and writes them whole.
#ifndef ZM_PLAN_LOOP_FIELDS_H
#define ZM_PLAN_LOOP_FIELDS_H

#include "plan/tiling/tiling.h"

typedef struct zm_field {
    int leader;       ///< the port that has the lowest field in use
    int number, last; ///< its own field and the highest in use, counted from the leader's
    int count;        ///< of the fields in use
} zm_field;

/// Groups port `k` with those that are in place. One that has no such neighbour leads itself.
zm_field zm_field_of(const zm_tiling *tiling, const zm_pass *pass, int k);

#endif
