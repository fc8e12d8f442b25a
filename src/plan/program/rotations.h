// Rotations: p*q - r*s together with p*s + r*q. As separate stages, the two read each factor twice,
// and with one bank that is from memory.
#ifndef ZM_PLAN_PROGRAM_ROTATIONS_H
#define ZM_PLAN_PROGRAM_ROTATIONS_H

#include "plan/program/assembler.h"

/// Makes each such difference take p, q, r and s, and compute its `partner`, the sum, as well.
void zm_fuse_rotations(zm_machine_op *ops, int count, const zm_backend *backend);

/// Adds the stage of an op that has a partner.
void zm_emit_rotation(zm_assembler *a, zm_machine_op *op);

#endif
